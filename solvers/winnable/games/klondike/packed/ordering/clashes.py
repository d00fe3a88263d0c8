"""Clashes: sets of moves that cannot all be made before one of certain things has happened.

In a winning line, the last of a clash's moves comes after one of those things. So each clash is a clause: at least
one of its moves waits. A move that the line never makes can wait at no cost.
"""

from typing import Protocol

import numpy as np

from winnable.games.klondike.packed.dry_run import DryRun
from winnable.games.klondike.packed.forgetting import Pending, obstacle
from winnable.games.klondike.packed.ordering.record import Record
from winnable.games.klondike.packed.ordering.widening import WIDE, Widening
from winnable.games.klondike.packed.seats import one_crowd, parents
from winnable.games.klondike.packed.state import ONE_WAY, PackedGame, PackedState
from winnable.games.klondike.packed.waits import Waits, append, append_from, index_of, unrelieved
from winnable.jit.bits import lowest
from winnable.jit.blocks import BLOCK, meeting
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import FULL, KEPT, MOST_VARIABLES, NONE, Clauses, add_draft, new_variable, write
from winnable.search.thinning import Renumbering


class Clash(Struct):
    clause: int
    landed: int  # this and the next: its moves that were made before the start
    gone_up: int


class Ordering(Struct):
    """All that an ordering search has found out about one state."""

    start: PackedState
    synced: int  # how much of the solver's trail is in `waits`
    waits: Waits  # those that are true
    variable: Array[int] = array(np.int32, MOST_VARIABLES)  # of each of them
    record: Record
    run: DryRun
    trial: DryRun
    binding: Array[int] = array(int, MOST_VARIABLES // BLOCK)  # for `blame`
    widening: Widening
    pending: Pending
    clashes: Waits  # here `landing` and `rising` may each have several cards
    clash: Array[Clash] = array(Clash, MOST_VARIABLES)
    meaning: Waits  # of each variable
    minds_packets: bool  # for this and the next three, see `misses`
    strict: int  # the stock cards that a playout takes only where the real stock offers them
    misses: Waits  # only to know each one again
    miss_clause: Array[int] = array(np.int32, MOST_VARIABLES)
    store: Clauses
    thinned_at: int  # in conflicts
    renumbering: Renumbering


class Ledger(Protocol):
    """What the certifier's search has in common with an `Ordering`."""

    meaning: Waits
    clashes: Waits
    misses: Waits
    store: Clauses


@kernel
def variable_of(ordering: Ledger, landing: int, rising: int, until_up: int, until_in_sight: int) -> int:
    """Equal waits share a variable."""
    variable = index_of(ordering.meaning, landing, rising, until_up, until_in_sight)
    if variable == ordering.meaning.end:
        append(ordering.meaning, landing, rising, until_up, until_in_sight)
        new_variable(ordering.store)
    return variable


@kernel
def write_wait(ordering: Ledger, landing: int, rising: int, until_up: int, until_in_sight: int) -> None:
    """Appends a wait to the clause being drafted."""
    write(ordering.store, 2 * variable_of(ordering, landing, rising, until_up, until_in_sight) + 1)


@kernel
def has_room(ordering: Ledger) -> bool:
    """Whether one more clause of waits fits. If not, the search is over."""
    if max(ordering.store.variables + 2 * 52, ordering.clashes.end + 1, ordering.misses.end + 1) > MOST_VARIABLES:
        ordering.store.status = FULL
    return ordering.store.status != FULL


@kernel
def known_clash(ordering: Ledger, landed: int, gone_up: int, up: int, sight: int) -> int:
    """A clash whose moves are all among these while `up` and `sight` bring it no relief, or NONE."""
    clashes = ordering.clashes
    for block in range(0, clashes.end, BLOCK):
        unmade = meeting(clashes.landing, block, ~landed) | meeting(clashes.rising, block, ~gone_up)
        complete = unrelieved(clashes, block, up, sight) & ~unmade
        if complete:
            return block + lowest(complete)
    return NONE


@inlined
def write_clash(
    ordering: Ledger, landing: int, rising: int, until_up: int, until_in_sight: int, worry_back: bool
) -> None:
    """Lists a clash, and drafts its clause. With worry-back it is leaving home that waits."""
    append(ordering.clashes, landing, rising, until_up, until_in_sight)
    while rising:
        write_wait(ordering, 0, rising & -rising, until_up, until_in_sight)
        rising &= rising - 1
    while landing:
        card = landing & -landing
        write_wait(ordering, card, card if worry_back else 0, until_up, until_in_sight)
        landing ^= card


@kernel
def _add_clash(
    game: PackedGame, ordering: Ordering, landing: int, rising: int, until_up: int, until_in_sight: int
) -> None:
    """What was done before the start cannot wait. Nor need a settled card: it brings its own space."""
    start, clash = ordering.start, ordering.clash[ordering.clashes.end]
    clash.clause, clash.landed, clash.gone_up = ordering.store.clauses, landing & ~start.home, rising & start.founded
    landing, rising = landing & start.home & ~game.settled, rising & ~start.founded
    write_clash(ordering, landing, rising, until_up, until_in_sight, game.foundations != ONE_WAY)
    add_draft(ordering.store, KEPT)


@kernel
def lodgings(game: PackedGame, cards: int) -> int:
    """The seats and spaces that these cards could use."""
    return parents(game, cards) | (game.spaces if cards & game.fillers else 0)


@kernel
def add_one_way_clash(game: PackedGame, ordering: Ordering, crowds: int, riders: int, gone_up: int, sight: int) -> None:
    """A crowd has landed and some of its parents have gone up, before any of it went up or more room came in sight."""
    crowd = one_crowd(game, crowds, riders)
    places = lodgings(game, crowd)
    _add_clash(game, ordering, crowd, places & gone_up, crowd, places & ~gone_up & ~sight)


@kernel
def add_worry_clash(game: PackedGame, ordering: Ordering, cards: int, sight: int, foundable: int) -> None:
    """`cards` have left home, and no foundations let them be laid out. The fewer that are named, the more it says."""
    untried = cards
    while untried:
        fewer = obstacle(game, cards & ~(untried & -untried), sight, foundable, ordering.pending)
        cards = fewer if fewer else cards
        untried &= untried - 1 & cards
    untried = lodgings(game, cards) & ~sight
    while untried:
        if obstacle(game, cards, sight | untried & -untried, foundable, ordering.pending):
            sight |= untried & -untried
        untried &= untried - 1
    untried = cards & ~foundable
    while untried:
        if obstacle(game, cards, sight, foundable | untried & -untried, ordering.pending):
            foundable |= untried & -untried
        untried &= untried - 1
    _add_clash(game, ordering, cards, 0, cards & ~foundable, lodgings(game, cards) & ~sight)


@kernel
def sync_waits(ordering: Ordering) -> None:
    """Appends to the waits those that have become true."""
    store, waits = ordering.store, ordering.waits
    for index in range(ordering.synced, store.assigned):
        literal = store.trail[index]
        if literal & 1 and not ordering.meaning.until_up[literal >> 1] & WIDE:
            ordering.variable[waits.end] = literal >> 1
            append_from(waits, ordering.meaning, literal >> 1)
    ordering.synced = store.assigned
