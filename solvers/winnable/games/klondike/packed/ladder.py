"""The schedule: which searches try which games, in turns with growing budgets.

A *rung* is one search on one game, which may be easier than the real one (then a loss settles the deal) or harder
(then a win does). A *ladder* is a list of rungs, each begun when the one before has failed to settle the deal. There
are two ladders, and the last rung of one of them is the real game.
"""

from typing import NamedTuple

from winnable.games.klondike.packed.dry_run import stuck_cards
from winnable.games.klondike.packed.lines.search import Lines, search_lines
from winnable.games.klondike.packed.ordering.clashes import Ordering
from winnable.games.klondike.packed.ordering.search import begin_ordering, search_orders
from winnable.games.klondike.packed.ordering.worrying import Timeline, rule_out
from winnable.games.klondike.packed.parts import DRY_RUN, LADDER, ORDERING, RESTARTS
from winnable.games.klondike.packed.reasons import BY_ORDERS, BY_PLAY, WITH_FREE_CARDS
from winnable.games.klondike.packed.state import FORGOTTEN, ONE_WAY, WORRY_BACK, Game, State, ease
from winnable.games.klondike.rules import ANY_CARD
from winnable.jit.bits import count, lowest
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import CONSISTENT
from winnable.search.effort import LOST, OPEN, RUNNING, WON, allow, charge
from winnable.search.table import clear

WHOLE_STOCK = 52
FIRST_SCRIPT_TAG = 64
PASSED = 4  # a rung's verdict, when it has ended without settling the deal
NO_LIMIT = 1 << 62
FIRST_BUDGET, SLOW_BUDGET = 200, 4000
NOISE = 100


class Rung(Struct):
    by_orders: bool  # the ordering search, rather than the search over lines
    foundations: int
    ordered: int  # how many stock cards are not free
    share: int  # of the nodes, in sixteenths of the turn's budget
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
def _add_rung(ladder: Ladder, by_orders: bool, foundations: int, ordered: int, share: int, least: int) -> None:
    rung = ladder.rung[ladder.rungs]
    rung.by_orders, rung.foundations, rung.ordered = by_orders, foundations, ordered
    rung.share, rung.least_budget, rung.turns = share, least, 0
    ladder.rungs += 1


@kernel
def _orders_are_exact(game: Game) -> bool:
    """Whether the ordering search has the real stock; see `talon`."""
    return game.rules.draw == 1 or game.redeals == 0


@kernel
def _build_ladders(game: Game, schedule: Schedule) -> None:
    """The first ladder is the likelier to settle a deal, and begins without worry-back, which few wins need."""
    first, second = schedule.ladder[0], schedule.ladder[1]
    first.rungs = first.reached = second.rungs = second.reached = 0
    worry_back, has_orders = game.rules.worry_back, game.parts & ORDERING != 0
    real = WORRY_BACK if worry_back else ONE_WAY
    easiest = FORGOTTEN if worry_back or game.space_rule == ANY_CARD else ONE_WAY
    if has_orders and _orders_are_exact(game):
        _add_rung(first, True, ONE_WAY, WHOLE_STOCK, 1024, 0)
        if worry_back:
            _add_rung(first, True, WORRY_BACK, WHOLE_STOCK, 1024, 0)
        _add_rung(second, False, real, WHOLE_STOCK, 16, 0)
        return
    _add_rung(first, False, ONE_WAY, WHOLE_STOCK, 16, 0)
    if has_orders:
        _add_rung(second, True, FORGOTTEN if worry_back else ONE_WAY, WHOLE_STOCK, 16, 0)
    if game.parts & LADDER and easiest == FORGOTTEN:
        _add_rung(first, False, FORGOTTEN, WHOLE_STOCK, 16, 0)
    if game.parts & LADDER and not _orders_are_exact(game):
        for ordered in (6, 12):
            if ordered < count(schedule.start.stock):
                _add_rung(second, False, easiest, ordered, 4, SLOW_BUDGET)
    if worry_back and has_orders:
        _add_rung(second, True, WORRY_BACK, WHOLE_STOCK, 4, 4 * SLOW_BUDGET)
    if game.parts & LADDER and easiest == FORGOTTEN:
        _add_rung(second, False, FORGOTTEN, WHOLE_STOCK, 4, SLOW_BUDGET)
    if worry_back:
        _add_rung(first, False, WORRY_BACK, WHOLE_STOCK, 16, 0)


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
    lines, ordering = solver.lines, solver.ordering
    game, plan = lines.game, lines.plan
    if rung.turns == 0:
        begin_ordering(ordering, solver.schedule.eased)
    verdict = search_orders(game, ordering, plan, lines.effort, NO_LIMIT)
    while verdict == WON and rung.foundations == WORRY_BACK:
        if not rule_out(game, ordering, plan, solver.timeline, lines.walk.shifts):
            break
        charge(lines.effort, solver.timeline.work // 8)
        verdict = search_orders(game, ordering, plan, lines.effort, NO_LIMIT)
    solver.schedule.reason = BY_ORDERS
    if verdict == WON and not _orders_are_exact(game):
        return PASSED
    return PASSED if verdict == OPEN and ordering.store.status != CONSISTENT else verdict


@kernel
def _climb_by_lines(solver: Solver, rung: Rung) -> int:
    lines, is_eased = solver.lines, rung.ordered != WHOLE_STOCK
    lines.walk.is_scripted, lines.walk.tag = False, rung.ordered
    lines.walk.noise = NOISE if rung.turns and lines.game.parts & RESTARTS else 0
    verdict = search_lines(lines, solver.schedule.eased)
    solver.schedule.reason = WITH_FREE_CARDS + rung.ordered if is_eased else BY_PLAY
    return PASSED if verdict == WON and is_eased else verdict


@kernel
def _take_turn(solver: Solver, rung: Rung) -> int:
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
    _build_ladders(game, schedule)
    budget = FIRST_BUDGET
    while True:
        for index in range(2):
            ladder = schedule.ladder[index]
            verdict = PASSED
            while verdict == PASSED and ladder.reached < ladder.rungs and effort.halt == RUNNING:
                rung = ladder.rung[ladder.reached]
                if budget < rung.least_budget:
                    break
                allow(effort, budget * rung.share // 16)
                verdict = _take_turn(solver, rung)
                ladder.reached += verdict == PASSED
            if verdict in (WON, LOST):
                return verdict
            if effort.halt != RUNNING:
                return OPEN
        budget += budget // 4
