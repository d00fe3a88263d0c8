"""Proofs of loss, kept from one state to be tried on others of the same deal.

The core of a refutation has three kinds of clause: clashes, links, and *dead ends*, the sets of waits under which the
dry run sticks. If each of them holds in another state, that state is lost too, with no search.

In that state, call a wait obeyed if its relief has come, and broken if its move has been made without it. Of any
other wait, a winning line says which it is.

- A clash's clause leaves out the moves that had been made at the start. It holds wherever those have been made too:
  unless relief has come, some of its moves are still to be made, and the last of them waits.
- A link holds anywhere: what relieves a wait relieves the wider one, and what breaks the wider one breaks it.
- A dead end's clause holds if one of its waits is broken, or if the dry run from this state sticks under them.
"""

import numpy as np

from winnable.games.klondike.packed.dry_run import DryRun, Stall, first_stall, sticks_under
from winnable.games.klondike.packed.ordering.clashes import Ordering
from winnable.games.klondike.packed.state import PackedGame, PackedState
from winnable.games.klondike.packed.waits import MOST_WAITS, Waits, append_from, risen, waiting
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import Clauses
from winnable.search.cores import Core, find_core

MOST_PROOFS, MOST_DEAD_ENDS = 64, 128
WAITS_TO_A_PROOF = MOST_WAITS // MOST_PROOFS


class Proof(Struct):
    foundations: int  # of the game that it is about
    landed: int  # this and the next: the moves that its clashes take as made
    gone_up: int
    dead_ends: int
    weakest: int  # the dead end that last failed to hold, which is tried first
    starts: Array[int] = array(np.int16, MOST_DEAD_ENDS + 1)  # of each dead end, among the waits of all proofs


class Proofs(Struct):
    length: int
    recent: Array[int] = array(np.int8, MOST_PROOFS)  # indices of `proof`, from the one last used
    proof: Array[Proof] = array(Proof, MOST_PROOFS)
    core: Core
    start: Stall
    waits: Waits
    run: DryRun


@kernel
def _bring_forward(proofs: Proofs, place: int) -> None:
    moved = proofs.recent[place]
    for index in range(place, 0, -1):
        proofs.recent[index] = proofs.recent[index - 1]
    proofs.recent[0] = moved


@kernel
def _is_small(store: Clauses, core: Core) -> bool:
    clauses = literals = 0
    for clause in range(store.clauses):
        clauses += core.has[clause]
        literals += core.has[clause] * (store.starts[clause + 1] - store.starts[clause])
    return clauses <= MOST_DEAD_ENDS and literals <= WAITS_TO_A_PROOF


@kernel
def keep_proof(game: PackedGame, ordering: Ordering, proofs: Proofs) -> None:
    """Keeps what an ordering search with no misses or duties has just proved, in place of the stalest proof."""
    store, core = ordering.store, proofs.core
    if not find_core(store, core):
        return
    landed = gone_up = 0
    for index in range(ordering.clashes.end):
        clash = ordering.clash[index]
        if core.has[clash.clause]:
            landed, gone_up = landed | clash.landed, gone_up | clash.gone_up
    for clause in range(store.clauses):  # only the dead ends are left
        core.has[clause] &= store.is_kept[clause] ^ 1
    if not _is_small(store, core):
        return
    if proofs.length < MOST_PROOFS:
        proofs.recent[proofs.length] = proofs.length
        proofs.length += 1
    _bring_forward(proofs, proofs.length - 1)
    proof, waits = proofs.proof[proofs.recent[0]], proofs.waits
    proof.starts[0] = waits.end = WAITS_TO_A_PROOF * proofs.recent[0]
    proof.foundations, proof.landed, proof.gone_up = game.foundations, landed, gone_up
    proof.dead_ends = proof.weakest = 0
    for clause in range(store.clauses - 1, -1, -1):
        if core.has[clause]:
            for index in range(store.starts[clause], store.starts[clause + 1]):
                append_from(waits, ordering.meaning, store.literals[index] >> 1)
            proof.dead_ends += 1
            proof.starts[proof.dead_ends] = waits.end


@inlined
def _is_dead_end(game: PackedGame, state: PackedState, proof: Proof, dead_end: int, proofs: Proofs) -> bool:
    start, waits = proofs.start, proofs.waits
    waits.first, waits.end = proof.starts[dead_end], proof.starts[dead_end + 1]
    no_landing, no_rising = waiting(waits, risen(game, start.away, start.up), start.sight)
    if no_landing & start.away | no_rising & start.up:
        return True
    run = proofs.run
    run.stalls, run.stall[0], run.enough_up, run.enough_in_sight = 0, start, 0, 0
    for index in range(waits.first, waits.end):  # a run that relieves one of them will hardly stick
        run.enough_up |= waits.until_up[index] & ~start.up
        run.enough_in_sight |= waits.until_in_sight[index] & ~start.sight
    return sticks_under(game, state, waits, run)


@kernel
def _holds(game: PackedGame, state: PackedState, proof: Proof, proofs: Proofs) -> bool:
    first_stall(game, state, proofs.start)
    for _ in range(proof.dead_ends):
        if not _is_dead_end(game, state, proof, proof.weakest, proofs):
            return False
        proof.weakest = proof.weakest + 1 if proof.weakest + 1 < proof.dead_ends else 0
    return True


@kernel
def is_proved_lost(game: PackedGame, state: PackedState, proofs: Proofs, tries: int) -> bool:
    """Tries so many of the proofs whose clashes hold here, from the one last used."""
    for place in range(proofs.length):
        proof = proofs.proof[proofs.recent[place]]
        if proof.foundations == game.foundations and not proof.landed & state.home | proof.gone_up & ~state.founded:
            if _holds(game, state, proof, proofs):
                _bring_forward(proofs, place)
                return True
            tries -= 1
            if not tries:
                break
    return False
