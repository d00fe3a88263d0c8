"""The schedule: which searches try which games, in turns with growing budgets.

A *rung* is one search on one game, which may be easier than the real one (then a loss settles the deal) or harder
(then a win does). A *ladder* is a list of rungs, each begun when the one before has failed to settle the deal. One
ladder searches lines of play and ends with the real game. The other begins with the ordering search, and goes first
where that is exact.
"""

from typing import NamedTuple

from winnable.games.klondike.packed.dry_run import stuck_cards
from winnable.games.klondike.packed.lines.search import Lines, search_lines
from winnable.games.klondike.packed.ordering.clashes import Ordering
from winnable.games.klondike.packed.ordering.search import begin_ordering, search_orders
from winnable.games.klondike.packed.ordering.worrying import Timeline, rule_out
from winnable.games.klondike.packed.parts import DRY_RUN, LADDER, ORDERING, RESTARTS, TURNS
from winnable.games.klondike.packed.reasons import BY_ORDERS, BY_PLAY, WITH_FREE_CARDS
from winnable.games.klondike.packed.state import FORGOTTEN, ONE_WAY, UNLIMITED, WORRY_BACK, Game, State, ease
from winnable.games.klondike.rules import ANY_CARD
from winnable.jit.bits import count, lowest
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import CONSISTENT
from winnable.search.effort import LOST, OPEN, RUNNING, WON, allow, charge
from winnable.search.table import clear

WHOLE_STOCK = 52
FIRST_SCRIPT_TAG = 64  # a rung's tag in the table is its number of ordered cards; each script gets a new one
PASSED = 4  # a rung's verdict, when it has ended without settling the deal
NO_LIMIT = 1 << 62
FIRST_BUDGET, LATE_BUDGET, SLOW_BUDGET, LAST_BUDGET = 200, 1000, 10_000, 1 << 48  # nodes in a turn
EVEN = 16  # the share of a rung that gets a turn's whole budget
NOISE, NOISE_WITH_LIMITED_PASSES = 300, 150
FOUNDATIONS_TO_A_NODE = 8
BY_LINES, OTHERS = 0, 1  # the two ladders


class Rung(Struct):
    by_orders: bool  # the ordering search, rather than the search over lines
    foundations: int
    ordered: int  # how many stock cards are not free
    share: int  # of a turn's budget; see EVEN
    least_budget: int  # it sits out the turns whose budget is less
    turns: int


class Ladder(Struct):
    rungs: int
    reached: int
    rung: Array[Rung] = array(Rung, 8)


class Schedule(Struct):
    start: State
    eased: State
    reason: int
    scripts: int
    ladder: Array[Ladder] = array(Ladder, 2)


class Solver(NamedTuple):
    lines: Lines
    schedule: Schedule
    ordering: Ordering
    timeline: Timeline


@kernel
def _add_rung(ladder: Ladder, by_orders: bool, foundations: int, ordered: int, share: int, least_budget: int) -> None:
    rung = ladder.rung[ladder.rungs]
    rung.by_orders, rung.foundations, rung.ordered = by_orders, foundations, ordered
    rung.share, rung.least_budget, rung.turns = share, least_budget, 0
    ladder.rungs += 1


@kernel
def _orders_are_exact(game: Game) -> bool:
    """Whether the ordering search has the real stock; see `talon`."""
    return game.rules.draw == 1 or game.redeals == 0


@kernel
def _tries_one_way(game: Game) -> bool:
    """Few wins need worry-back, and either search is cheaper without it, so that goes first."""
    return not game.rules.worry_back or game.parts & TURNS != 0


@kernel
def _add_rungs_by_orders(game: Game, ladder: Ladder) -> None:
    share = 64 * EVEN if _orders_are_exact(game) else EVEN
    is_dear = game.redeals != UNLIMITED and not _orders_are_exact(game)
    if game.parts & ORDERING:
        if _tries_one_way(game):
            _add_rung(ladder, True, ONE_WAY, WHOLE_STOCK, share, LATE_BUDGET if is_dear else 0)
        if game.rules.worry_back:
            _add_rung(ladder, True, WORRY_BACK, WHOLE_STOCK, 4 * share, 0)


@kernel
def _build_ladders(game: Game, by_lines: Ladder, others: Ladder, stock_size: int) -> None:
    by_lines.rungs = by_lines.reached = others.rungs = others.reached = 0
    worry_back = game.rules.worry_back
    easiest = FORGOTTEN if worry_back or game.space_rule == ANY_CARD else ONE_WAY
    if _tries_one_way(game):
        _add_rung(by_lines, False, ONE_WAY, WHOLE_STOCK, EVEN, 0)
    if game.parts & LADDER and worry_back:
        _add_rung(by_lines, False, FORGOTTEN, WHOLE_STOCK, EVEN, 0)
    if worry_back:
        _add_rung(by_lines, False, WORRY_BACK, WHOLE_STOCK, EVEN, 0)
    _add_rungs_by_orders(game, others)
    if game.parts & LADDER and not _orders_are_exact(game):
        for ordered in (6, 12):
            if ordered < stock_size:
                _add_rung(others, False, easiest, ordered, EVEN // 4, SLOW_BUDGET)
    if worry_back and game.parts & TURNS:  # for the deals that are easy with worry-back and hard without
        _add_rung(others, False, WORRY_BACK, WHOLE_STOCK, EVEN // 8, SLOW_BUDGET)


@kernel
def _realise(solver: Solver) -> int:
    """Looks for real foundations that let the cards leave in the order of the plan, first without worrying back."""
    lines, schedule = solver.lines, solver.schedule
    game, walk = lines.game, lines.walk
    if schedule.scripts == FIRST_SCRIPT_TAG:
        clear(lines.table)
        schedule.scripts = 0
    walk.script, walk.is_scripted, walk.noise, walk.tag = lines.plan, True, 0, FIRST_SCRIPT_TAG + schedule.scripts
    schedule.scripts += 1
    allow(lines.effort, NO_LIMIT)
    verdict = LOST
    for foundations in range(ONE_WAY, WORRY_BACK + game.rules.worry_back):
        if verdict == LOST:
            ease(game, foundations, 0, schedule.start, schedule.eased)
            verdict = search_lines(lines, schedule.eased)
    return verdict


@kernel
def _climb_by_orders(solver: Solver, rung: Rung) -> int:
    lines, ordering, schedule = solver.lines, solver.ordering, solver.schedule
    game, plan = lines.game, lines.plan
    if rung.turns == 0:
        begin_ordering(ordering, schedule.eased)
    verdict = search_orders(game, ordering, plan, lines.effort, NO_LIMIT)
    while verdict == WON and rung.foundations == WORRY_BACK:
        if not rule_out(game, ordering, plan, solver.timeline, lines.walk.shifts):
            break
        charge(lines.effort, solver.timeline.work // FOUNDATIONS_TO_A_NODE)
        verdict = search_orders(game, ordering, plan, lines.effort, NO_LIMIT)
    schedule.reason = BY_ORDERS
    if verdict == LOST and _tries_one_way(game):  # and so is the first rung by lines, which is no easier
        schedule.ladder[BY_LINES].reached = max(schedule.ladder[BY_LINES].reached, 1)
    if verdict == WON and not _orders_are_exact(game):
        if rung.foundations == ONE_WAY and game.rules.worry_back:  # the next rung is easier still
            schedule.ladder[OTHERS].reached += 1
        return PASSED
    return PASSED if verdict == OPEN and ordering.store.status != CONSISTENT else verdict


@kernel
def _climb_by_lines(solver: Solver, rung: Rung) -> int:
    lines, is_eased = solver.lines, rung.ordered != WHOLE_STOCK
    noise = NOISE if lines.game.redeals == UNLIMITED else NOISE_WITH_LIMITED_PASSES
    lines.walk.is_scripted, lines.walk.tag = False, rung.ordered
    lines.walk.noise = noise if rung.turns and lines.game.parts & RESTARTS else 0
    verdict = search_lines(lines, solver.schedule.eased)
    solver.schedule.reason = WITH_FREE_CARDS + rung.ordered if is_eased else BY_PLAY
    return PASSED if verdict == WON and is_eased else verdict


@kernel
def _climb(solver: Solver, rung: Rung) -> int:
    """WON or LOST for the deal, PASSED, or OPEN if the rung has not ended."""
    game, schedule = solver.lines.game, solver.schedule
    ease(game, rung.foundations, rung.ordered, schedule.start, schedule.eased)
    verdict = _climb_by_orders(solver, rung) if rung.by_orders else _climb_by_lines(solver, rung)
    rung.turns += 1
    if verdict == WON and (rung.foundations == FORGOTTEN or (rung.by_orders and rung.foundations == WORRY_BACK)):
        verdict = _realise(solver)
        return PASSED if verdict == LOST else verdict
    return PASSED if verdict == LOST and rung.foundations == ONE_WAY and game.rules.worry_back else verdict


@kernel
def _take_turn(solver: Solver, ladder: Ladder, budget: int) -> int:
    """WON or LOST for the deal, or else OPEN."""
    effort = solver.lines.effort
    while ladder.reached < ladder.rungs and budget >= ladder.rung[ladder.reached].least_budget:
        rung = ladder.rung[ladder.reached]
        allow(effort, budget * rung.share // EVEN)
        verdict = _climb(solver, rung)
        if verdict != PASSED:
            return verdict
        ladder.reached += 1
    return OPEN


@kernel
def decide(solver: Solver) -> int:
    """The verdict on `schedule.start`: WON with `lines.plan`, LOST with `schedule.reason`, or OPEN at a limit."""
    lines, schedule = solver.lines, solver.schedule
    game, effort = lines.game, lines.effort
    stuck = stuck_cards(game, schedule.start, 0, lines.run) if game.parts & DRY_RUN else 0
    if stuck:
        effort.nodes, schedule.reason = 1, lowest(stuck)
        return LOST
    clear(lines.table)
    schedule.scripts = 0
    _build_ladders(game, schedule.ladder[BY_LINES], schedule.ladder[OTHERS], count(schedule.start.stock))
    first = BY_LINES if game.parts & TURNS and not _orders_are_exact(game) else OTHERS
    verdict, budget, turn = OPEN, FIRST_BUDGET if game.parts & TURNS else LAST_BUDGET, first
    while verdict == OPEN and effort.halt == RUNNING:
        verdict = _take_turn(solver, schedule.ladder[turn], budget)
        turn = 1 - turn
        if turn == first:
            budget = min(budget + budget // 4, LAST_BUDGET)
    return verdict
