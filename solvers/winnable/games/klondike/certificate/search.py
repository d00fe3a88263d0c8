"""The loop of the certifier's search."""

from winnable.games.klondike.certificate.blame import blame
from winnable.games.klondike.certificate.counts import count_positions
from winnable.games.klondike.certificate.playout import play_out
from winnable.games.klondike.certificate.proof import Proof, keep_hints
from winnable.games.klondike.certificate.question import UNLIMITED, top_of
from winnable.games.klondike.packed.ordering.clashes import has_room
from winnable.games.klondike.packed.ordering.search import decide_hottest
from winnable.jit.bits import lowest
from winnable.jit.kernels import kernel
from winnable.search.clauses import CONSISTENT, REFUTED, jump_back, reset
from winnable.search.effort import LOST, OPEN, WON, Effort, begin, charge, spend

CASES_TO_A_NODE = 512


@kernel
def _mind_the_slip(proof: Proof) -> None:
    """The stock is held to its real packets a little at a time, from its start, where the clauses are shortest."""
    if proof.question.redeals == UNLIMITED:
        proof.strict |= top_of(proof.question, proof.slipped & -proof.slipped)
    else:
        jump_back(proof.store, 0)
        count_positions(proof, lowest(proof.slipped) + 1)


@kernel
def seek_proof(proof: Proof, effort: Effort) -> int:
    """LOST with a refutation in the store, WON with the last playout in `proof.run`, or OPEN at a limit."""
    store, tree = proof.store, proof.deadlines.tree
    begin(effort)
    reset(store)
    proof.meaning.end = proof.clashes.end = proof.misses.end = proof.jams.end = 0
    proof.deadlines.search += 1
    proof.strict = proof.counted = proof.hinted = tree.work = 0
    while store.status == CONSISTENT and has_room(proof) and spend(effort):
        decide_hottest(store)
        verdict = play_out(proof) if store.status == CONSISTENT else OPEN
        if verdict == WON:
            if not proof.slipped:
                return WON
            _mind_the_slip(proof)
        elif verdict == LOST and store.status == CONSISTENT:
            blame(proof, effort)
        keep_hints(proof)
        charge(effort, tree.work // CASES_TO_A_NODE)
        tree.work %= CASES_TO_A_NODE
    return LOST if store.status == REFUTED else OPEN
