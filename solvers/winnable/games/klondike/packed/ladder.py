"""The schedule: which searches try which games, in turns with growing budgets.

A *rung* is one search on one game. The ordering search's stock may be easier than the real one, and then only its
losses settle the deal. A game that lacks worry-back may be harder, and then only its wins do. A *ladder* is a list of
rungs, each begun when the one before has failed to settle the deal. One ladder searches lines of play and ends with the
real game. The other begins with the ordering search, and goes first where `talon` is the real stock.
"""

from typing import NamedTuple

from winnable.games.klondike.packed.dry_run import stuck_cards
from winnable.games.klondike.packed.lines.guide import begin_guide
from winnable.games.klondike.packed.lines.in_time import has_deadlines, set_deadlines
from winnable.games.klondike.packed.lines.memory import SCRIPTED, UNSCRIPTED
from winnable.games.klondike.packed.lines.search import Lines, search_lines
from winnable.games.klondike.packed.ordering.clashes import Ordering
from winnable.games.klondike.packed.ordering.search import begin_ordering, search_orders
from winnable.games.klondike.packed.ordering.worrying import Timeline, rule_out
from winnable.games.klondike.packed.prunings import DRY_RUN, MISSES, ORDERING, RESTARTS, TURNS
from winnable.games.klondike.packed.reasons import BY_ORDERS, BY_PLAY
from winnable.games.klondike.packed.state import ONE_WAY, UNLIMITED, WORRY_BACK, PackedGame, PackedState, recast
from winnable.jit.bits import lowest
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import CONSISTENT
from winnable.search.effort import LOST, OPEN, RUNNING, WON, allow, charge
from winnable.search.table import clear

BY_LINES, BY_ORDERS_FIRST = 0, 1  # the two ladders
PASSED = 4  # a rung's verdict, when it has ended without settling the deal
FIRST_BUDGET, LATE_BUDGET, SLOW_BUDGET, ENDLESS = 200, 1000, 2000, 1 << 48  # nodes in a turn
EVEN = 16  # the share of a rung that gets a turn's whole budget
NOISE, NOISE_WITH_LIMITED_PASSES = 800, 150
FOUNDATIONS_TO_A_NODE = 8
# After so many conflicts an ordering search is no likelier to end than any other, and its nodes have grown dear.
MANY_CONFLICTS, DEAR_SHARE = 50_000, EVEN // 4


class Rung(Struct):
    by_orders: bool  # the ordering search, rather than the search over lines
    foundations: int
    share: int  # of a turn's budget; see EVEN
    least_budget: int  # it sits out the turns whose budget is less
    most_budget: int  # and gives up its place in one whose budget is more
    turns: int


class Ladder(Struct):
    rungs: int
    reached: int
    rung: Array[Rung] = array(Rung, 3)


class Schedule(Struct):
    start: PackedState
    recast: PackedState  # the start of the game that is being searched
    reason: int
    ladder: Array[Ladder] = array(Ladder, 2)


class Solver(NamedTuple):
    lines: Lines
    schedule: Schedule
    ordering: Ordering
    timeline: Timeline


@kernel
def _add_rung(ladder: Ladder, by_orders: bool, foundations: int, share: int, least: int, most: int) -> None:
    rung = ladder.rung[ladder.rungs]
    rung.by_orders, rung.foundations, rung.share = by_orders, foundations, share
    rung.least_budget, rung.most_budget, rung.turns = least, most, 0
    ladder.rungs += 1


@kernel
def has_real_talon(game: PackedGame) -> bool:
    """Whether the stock of `talon` is the real one."""
    return game.rules.draw == 1 or game.redeals == 0


@kernel
def minds_packets(game: PackedGame) -> bool:
    return game.prunings & MISSES != 0 and game.rules.draw > 1 and game.redeals == UNLIMITED


@kernel
def orders_are_exact(game: PackedGame) -> bool:
    """Whether the real stock allows every plan. `misses` does not know that a forced ace stops the drawing."""
    return has_real_talon(game) or (minds_packets(game) and not game.rules.force_aces)


@kernel
def _tries_one_way(game: PackedGame) -> bool:
    """Few wins need worry-back, and either search is cheaper without it, so that goes first."""
    return not game.rules.worry_back or game.prunings & TURNS != 0


@kernel
def _build_ladders(game: PackedGame, by_lines: Ladder, other: Ladder) -> None:
    by_lines.rungs = by_lines.reached = other.rungs = other.reached = 0
    worry_back, has_orders = game.rules.worry_back, game.prunings & ORDERING != 0
    share = EVEN // 4 if has_deadlines(game, 0) else 64 * EVEN if has_real_talon(game) else EVEN
    if _tries_one_way(game):
        _add_rung(by_lines, False, ONE_WAY, EVEN, 0, SLOW_BUDGET if worry_back else ENDLESS)
        if has_orders:
            is_dear = game.redeals != UNLIMITED and not has_real_talon(game)
            _add_rung(other, True, ONE_WAY, share, LATE_BUDGET if is_dear else 0, ENDLESS)
    if worry_back:
        _add_rung(by_lines, False, WORRY_BACK, EVEN, 0, ENDLESS)
        if has_orders:
            _add_rung(other, True, WORRY_BACK, 4 * share, 0, ENDLESS)
        if _tries_one_way(game):  # a slow deal is likely lost, which only the real game can prove; but it may not be
            _add_rung(other, False, ONE_WAY, EVEN // 4, SLOW_BUDGET, ENDLESS)


@kernel
def realise(solver: Solver) -> int:
    """Looks for real foundations that let the cards leave in the order of the plan, first without worrying back."""
    lines, schedule = solver.lines, solver.schedule
    game, walk = lines.game, lines.walk
    walk.script, walk.noise, walk.tag = lines.plan, 0, SCRIPTED
    allow(lines.effort, ENDLESS)
    verdict = LOST
    for foundations in (ONE_WAY, WORRY_BACK):
        if verdict == LOST:
            recast(game, foundations, True, schedule.start, schedule.recast)
            verdict = search_lines(lines, schedule.recast)
    return PASSED if verdict == LOST else verdict


@kernel
def _climb_by_orders(solver: Solver, rung: Rung) -> int:
    lines, ordering, schedule = solver.lines, solver.ordering, solver.schedule
    game, plan = lines.game, lines.plan
    if rung.turns == 0:
        begin_ordering(ordering, schedule.recast, minds_packets(game))
    verdict = search_orders(game, ordering, plan, lines.effort, ENDLESS)
    while verdict == WON and rung.foundations == WORRY_BACK:
        if not rule_out(game, ordering, plan, solver.timeline, lines.walk.shifts):
            return realise(solver) if orders_are_exact(game) else PASSED
        charge(lines.effort, solver.timeline.work // FOUNDATIONS_TO_A_NODE)
        verdict = search_orders(game, ordering, plan, lines.effort, ENDLESS)
    if ordering.store.conflicts > MANY_CONFLICTS:
        rung.share = DEAR_SHARE
    schedule.reason = BY_ORDERS
    if verdict == LOST and _tries_one_way(game):  # and so is the first rung by lines, which is no easier
        schedule.ladder[BY_LINES].reached = max(schedule.ladder[BY_LINES].reached, 1)
    if verdict == WON and not orders_are_exact(game):
        schedule.ladder[BY_ORDERS_FIRST].reached += game.rules.worry_back  # the next rung is easier still
        return PASSED
    return PASSED if verdict == OPEN and ordering.store.status != CONSISTENT else verdict


@kernel
def noise_for(game: PackedGame) -> int:
    """In the move order, after a restart."""
    noise = NOISE if game.redeals == UNLIMITED else NOISE_WITH_LIMITED_PASSES
    return noise if game.prunings & RESTARTS else 0


@kernel
def _climb_by_lines(solver: Solver, rung: Rung) -> int:
    lines = solver.lines
    lines.walk.tag = UNSCRIPTED
    lines.walk.noise = noise_for(lines.game) if rung.turns else 0
    solver.schedule.reason = BY_PLAY
    return search_lines(lines, solver.schedule.recast)


@kernel
def _climb(solver: Solver, rung: Rung) -> int:
    """WON or LOST for the deal, PASSED, or OPEN if the rung has not ended."""
    game, schedule = solver.lines.game, solver.schedule
    recast(game, rung.foundations, False, schedule.start, schedule.recast)
    verdict = _climb_by_orders(solver, rung) if rung.by_orders else _climb_by_lines(solver, rung)
    rung.turns += 1
    return PASSED if verdict == LOST and rung.foundations == ONE_WAY and game.rules.worry_back else verdict


@kernel
def _take_turn(solver: Solver, ladder: Ladder, budget: int) -> int:
    """WON or LOST for the deal, or else OPEN."""
    while ladder.reached < ladder.rungs and budget >= ladder.rung[ladder.reached].least_budget:
        rung = ladder.rung[ladder.reached]
        allow(solver.lines.effort, budget * rung.share // EVEN)
        verdict = _climb(solver, rung) if budget <= rung.most_budget else PASSED
        if verdict != PASSED:
            return verdict
        ladder.reached += 1
    return OPEN


@kernel
def decide(solver: Solver) -> int:
    """The verdict on `schedule.start`: WON with `lines.plan`, LOST with `schedule.reason`, or OPEN at a limit."""
    lines, schedule = solver.lines, solver.schedule
    game, effort = lines.game, lines.effort
    set_deadlines(game, lines.walk.deadlines)
    stuck = stuck_cards(game, schedule.start, 0, lines.run) if game.prunings & DRY_RUN else 0
    if stuck:
        effort.nodes, schedule.reason = 1, lowest(stuck)
        return LOST
    clear(lines.table)
    begin_guide(lines.guide)
    _build_ladders(game, schedule.ladder[BY_LINES], schedule.ladder[BY_ORDERS_FIRST])
    first = BY_LINES if game.prunings & TURNS and not has_real_talon(game) else BY_ORDERS_FIRST
    verdict, budget, turn = OPEN, FIRST_BUDGET if game.prunings & TURNS else ENDLESS, first
    while verdict == OPEN and effort.halt == RUNNING:
        verdict = _take_turn(solver, schedule.ladder[turn], budget)
        turn = 1 - turn
        if turn == first:
            budget = min(budget + budget // 4, ENDLESS)
    return verdict
