"""Klondike as a problem for the depth-first search."""

from typing import NamedTuple

from winnable.games.klondike.packed.dry_run import DryRun, stuck_cards
from winnable.games.klondike.packed.lines.candidates import candidates
from winnable.games.klondike.packed.lines.lessons import (
    asleep_in_dry_run,
    blame_for_dry_run,
    blame_for_sleep,
    learn,
    still_asleep,
)
from winnable.games.klondike.packed.lines.memory import UNKNOWN, foresee, look_up, store
from winnable.games.klondike.packed.lines.moves import add_moves, founding_can_wait
from winnable.games.klondike.packed.lines.nodes import NEVER, Line, Walk, normalise
from winnable.games.klondike.packed.ordering.clashes import Ordering
from winnable.games.klondike.packed.ordering.search import begin_ordering, search_orders
from winnable.games.klondike.packed.parts import DRY_RUN, GUIDE, ORDERING
from winnable.games.klondike.packed.safe import childless, safe_cards
from winnable.games.klondike.packed.state import ONE_WAY, UNLIMITED, Game, Plan, State, add_step, copy_state, foundable
from winnable.jit.bits import bit, count
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array
from winnable.search.depth_first import END_OF_LINE, GAVE_UP, TRIED, Frame, depth_first
from winnable.search.effort import LOST, MEMORY_LIMIT, OPEN, WON, Effort, random_below
from winnable.search.table import Table

MOST_CHILDREN = 1 << 13
MOST_NODES = 1 << 17
# The states to spend below a state before asking the guide about it. With limited passes it knows less,
# and with worry-back it costs more.
PATIENCE, MORE_PATIENCE = 300, 800
# The table's tags: for losses, for losses under a deal's one script, and for the states that the guide has won.
UNSCRIPTED, SCRIPTED, GUIDED_WINS = 0, 1, 2


class Lines(NamedTuple):
    game: Game
    walk: Walk
    run: DryRun
    guide: Ordering
    plan: Plan
    effort: Effort
    table: Table
    nodes: Array[Line]
    frames: Array[Frame]


@inlined
def _recall(lines: Lines, line: Line) -> int:
    if not line.state.home:
        return WON
    line.blamed = look_up(lines.game, lines.table, lines.walk.tag, line.state)
    return OPEN if line.blamed == UNKNOWN else LOST


@inlined
def _next_in_script(walk: Walk, home: int) -> int:
    step = 0
    while not home & bit(walk.script.card[step]):
        step += 1
    return bit(walk.script.card[step])


@inlined
def _is_worth_a_dry_run(game: Game, nodes: Array[Line], index: int, cards: int, asleep: int) -> bool:
    """Not if there is only one move, nor after a move that the parent's dry run has in effect made already."""
    line = nodes[index]
    if not game.parts & DRY_RUN or count(cards & ~line.asleep) < 2:
        return False
    parent = nodes[line.parent]
    return index == 0 or asleep != 0 or line.distance != 0 or line.landing != parent.state.founded or parent.is_forced


@inlined
def _expand(lines: Lines, nodes: Array[Line], index: int, first: int) -> int:
    game, walk, line = lines.game, lines.walk, nodes[index]
    state = line.state
    walk.expanded += 1
    line.expanded_at = walk.expanded
    line.ask_at = walk.expanded + (
        PATIENCE if game.redeals == UNLIMITED and game.foundations == ONE_WAY else MORE_PATIENCE
    )
    line.asleep = still_asleep(game, nodes[line.parent], line) if index else 0
    line.has_slept = nodes[line.parent].has_slept if index else 0
    rising = foundable(game, state.home)
    safe = state.home & (safe_cards(game, rising) | childless(game, state.founded))
    if walk.tag == SCRIPTED:
        cards, redealt, line.is_forced, line.ask_at = _next_in_script(walk, state.home), 0, False, NEVER
    else:
        cards, redealt, line.is_forced = candidates(game, state, rising, safe)
        asleep = asleep_in_dry_run(game, line)
        if _is_worth_a_dry_run(game, nodes, index, cards, asleep) and stuck_cards(game, state, asleep, lines.run):
            line.blamed = blame_for_dry_run(game, walk, state, asleep, lines.run)
            return first
    line.blamed = 0
    line.is_plain = founding_can_wait(game, walk, line, cards, safe)
    if not line.is_plain:
        line.asleep = 0
    line.blamed |= blame_for_sleep(walk, cards & line.asleep)
    end = add_moves(game, walk, line, cards & ~line.asleep, safe, redealt, nodes, first)
    if end == GAVE_UP:
        lines.effort.halt = MEMORY_LIMIT
    for child in range(first, end):
        foresee(lines.table, walk.tag, nodes[child].state)
        nodes[child].parent = index
        nodes[child].score += random_below(lines.effort, walk.noise)
    return end


@kernel
def _guide_loses(lines: Lines, line: Line) -> bool:
    """Asks the ordering search about a state, at a cost in step with what the state has cost so far."""
    game, walk, effort = lines.game, lines.walk, lines.effort
    spent = walk.expanded - line.expanded_at
    line.ask_at = NEVER
    if not (game.parts & GUIDE and game.parts & ORDERING):
        return False
    if look_up(game, lines.table, GUIDED_WINS, line.state) != UNKNOWN:
        return False
    redeals = game.redeals
    if line.state.redeals != redeals:  # before the last pass, unlimited ones make its runs far shorter for little loss
        game.redeals = UNLIMITED
    begin_ordering(lines.guide, line.state)
    verdict = search_orders(game, lines.guide, lines.plan, effort, effort.nodes + spent // 2)
    game.redeals = redeals
    if verdict == WON:
        store(game, lines.table, GUIDED_WINS, line.state, 0)
    elif verdict == OPEN:
        line.ask_at = walk.expanded + 3 * spent
    return verdict == LOST


@inlined
def _rule_out(nodes: Array[Line], first: int, end: int, distance: int) -> bool:
    """Drops the children from a distance on, and says whether any is left to try."""
    untried = False
    for child in range(first, end):
        if nodes[child].distance >= distance:
            nodes[child].score = TRIED
        untried |= nodes[child].score != TRIED
    return untried


@inlined
def _reject(lines: Lines, nodes: Array[Line], index: int, first: int, end: int) -> None:
    game, walk, parent = lines.game, lines.walk, nodes[nodes[index].parent]
    lost_from, untried = NEVER if walk.tag == SCRIPTED else learn(game, walk, parent, nodes[index]), False
    if lost_from != NEVER or walk.expanded >= parent.ask_at:
        untried = _rule_out(nodes, first, end, lost_from)
    if untried and walk.expanded >= parent.ask_at and _guide_loses(lines, parent):
        parent.blamed = game.deck
        _rule_out(nodes, first, end, 0)


@inlined
def _settle(lines: Lines, line: Line, verdict: int) -> None:
    if verdict == LOST and not line.is_forced:
        store(lines.game, lines.table, lines.walk.tag, line.state, line.blamed)


_search = depth_first(
    "klondike", recall=_recall, expand=_expand, settle=_settle, reject=_reject, most_children=MOST_CHILDREN
)


@kernel
def search_lines(lines: Lines, start: State) -> int:
    """Searches from `start` until its budget is spent. A win is left in `lines.plan`."""
    copy_state(start, lines.nodes[0].state)
    normalise(lines.game, lines.nodes[0].state)
    verdict = _search(lines, lines.nodes, lines.frames, lines.effort)
    if verdict == WON:
        lines.plan.steps = 0
        while lines.frames[lines.plan.steps + 1].node != END_OF_LINE:
            line = lines.nodes[lines.frames[lines.plan.steps + 1].node]
            add_step(lines.plan, line.card, line.landing)
    return verdict
