"""The loop of the ordering search."""

from winnable.games.klondike.packed.ordering.blame import blame
from winnable.games.klondike.packed.ordering.clashes import Ordering, has_room
from winnable.games.klondike.packed.ordering.playout import play_out
from winnable.games.klondike.packed.state import PackedGame, PackedState, Plan, copy_state
from winnable.jit.kernels import inlined, kernel
from winnable.search.clauses import CONSISTENT, REFUTED, Clauses, assume_duties, deny_the_hot, jump_back, reset
from winnable.search.effort import LOST, OPEN, WON, Effort, spend
from winnable.search.thinning import thin

# Most deals are settled by deciding clashes as play meets them. After this many conflicts, the hottest go first.
CALM_CONFLICTS = 300
CONFLICTS_TO_A_RESTART = 100
CONFLICTS_TO_A_THINNING, LEAST_PATIENCE = 1000, 20_000


@kernel
def begin_ordering(ordering: Ordering, state: PackedState, minds_packets: bool) -> None:
    copy_state(state, ordering.start)
    reset(ordering.store)
    ordering.clashes.end = ordering.meaning.end = ordering.misses.end = 0
    ordering.record.moves = ordering.widening.listed = 0
    ordering.minds_packets, ordering.strict, ordering.thinned_at = minds_packets, 0, 0


@kernel
def _thin(ordering: Ordering) -> None:
    """It forgets less as the search goes on. So the search still ends, if only by filling the store."""
    store, numbers = ordering.store, ordering.renumbering.clause
    ordering.thinned_at = store.conflicts
    thin(store, LEAST_PATIENCE + store.conflicts // 4, ordering.renumbering)
    for clash in range(ordering.clashes.end):
        ordering.clash[clash].clause = numbers[ordering.clash[clash].clause]
    for miss in range(ordering.misses.end):
        ordering.miss_clause[miss] = numbers[ordering.miss_clause[miss]]


@inlined
def decide_hottest(store: Clauses) -> None:
    if store.conflicts > CALM_CONFLICTS:
        if store.conflicts >= store.restarted_at + CONFLICTS_TO_A_RESTART:
            store.restarted_at = store.conflicts
            jump_back(store, 0)
        deny_the_hot(store)


@kernel
def begin_round(ordering: Ordering) -> bool:
    """Makes the decisions that come before a playout. False if the search is then over."""
    store = ordering.store
    if store.conflicts >= ordering.thinned_at + CONFLICTS_TO_A_THINNING:
        _thin(ordering)
    decide_hottest(store)
    assume_duties(store)
    return store.status == CONSISTENT


@kernel
def search_orders(game: PackedGame, ordering: Ordering, plan: Plan, effort: Effort, node_limit: int) -> int:
    """Goes on until it has a plan (WON), has proved that there is none (LOST), or must stop (OPEN).

    The plan's stock is that of `talon`, or the real one if it minds packets. Its foundations are one-way or
    forgotten, as the game says.
    """
    store = ordering.store
    while store.status == CONSISTENT and has_room(ordering) and effort.nodes < node_limit and spend(effort):
        if not begin_round(ordering):
            break
        verdict = play_out(game, ordering, plan)
        if verdict == WON:
            return WON
        if verdict == LOST and store.status == CONSISTENT:
            blame(game, ordering, effort)
    return LOST if store.status == REFUTED else OPEN
