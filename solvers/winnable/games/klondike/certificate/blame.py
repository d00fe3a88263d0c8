"""The blame for a playout that sticks: a minimal set of literals under which the dry run sticks too."""

from winnable.games.klondike.certificate.dry_run import FIRST_REDEAL, TURNING, Run, hold, release, sticks
from winnable.games.klondike.certificate.proof import STUCK, Proof, add_by_lemma
from winnable.games.klondike.packed.waits import Waits
from winnable.jit.bits import lowest
from winnable.jit.kernels import inlined, kernel
from winnable.search.clauses import FACT, NONE, write
from winnable.search.effort import Effort, charge


@inlined
def _binds(run: Run, meaning: Waits, literal: int) -> bool:
    """False only if the run, which has stuck, would have been the same without the literal."""
    variable = literal >> 1
    if meaning.until_up[variable] == TURNING:  # once it has held the run back, nothing can relieve it
        return literal & 1 != 0 and not meaning.until_in_sight[variable] & run.away
    if literal & 1:
        return meaning.landing[variable] & run.kept_off | meaning.rising[variable] & run.kept_down != 0
    redeal = lowest(meaning.until_up[variable] >> FIRST_REDEAL)
    if redeal < run.redeals:
        return meaning.until_in_sight[variable] & run.missed[redeal] != 0
    return redeal == run.redeals and meaning.landing[variable] & ~run.away != 0


@kernel
def _sticks_without(proof: Proof, suspects: int, spared: int) -> bool:
    release(proof.run)
    for index in range(suspects):
        if index != spared:
            hold(proof.run, proof.meaning, proof.suspects[index])
    return sticks(proof.question, proof.run)


@kernel
def _keep_binding(proof: Proof, suspects: int, spared: int) -> tuple[int, int]:
    """How many suspects are kept, and how many of them come before the one that is spared."""
    kept = before = 0
    for index in range(suspects):
        if index != spared and _binds(proof.run, proof.meaning, proof.suspects[index]):
            proof.suspects[kept] = proof.suspects[index]
            kept, before = kept + 1, before + (index < spared)
    return kept, before


@kernel
def blame(proof: Proof, effort: Effort) -> None:
    """Adds the clause against those literals. Later ones are dropped first, so that the solver jumps back far.

    Those that are true for good cost the solver nothing, and are kept; but not a deadline, whose proof is long.
    """
    store = proof.store
    for index in range(store.assigned):
        proof.suspects[index] = store.trail[index]
    if not _sticks_without(proof, store.assigned, NONE):
        return
    suspects, untried = _keep_binding(proof, store.assigned, store.assigned)
    while untried:
        untried -= 1
        variable = proof.suspects[untried] >> 1
        if not store.levels[variable] and proof.meaning.until_up[variable] != TURNING:
            continue
        charge(effort, 1)
        if _sticks_without(proof, suspects, untried):
            suspects, untried = _keep_binding(proof, suspects, untried)
    for index in range(suspects):
        write(store, proof.suspects[index] ^ 1)
    add_by_lemma(proof, STUCK, 0, FACT)
