"""Klondike as a problem for the depth-first search."""

from typing import NamedTuple

from winnable.games.klondike.packed.dry_run import DryRun, stuck_cards
from winnable.games.klondike.packed.lines.candidates import candidates
from winnable.games.klondike.packed.lines.guide import Guide, guide_loses, is_due, loses_at_once, plan_questions
from winnable.games.klondike.packed.lines.in_time import has_deadlines, in_time
from winnable.games.klondike.packed.lines.lessons import (
    asleep_in_dry_run,
    blame_for_dry_run,
    blame_for_sleep,
    learn,
    still_asleep,
)
from winnable.games.klondike.packed.lines.memory import SCRIPTED, UNKNOWN, foresee, look_up, store
from winnable.games.klondike.packed.lines.moves import add_moves, founding_can_wait
from winnable.games.klondike.packed.lines.nodes import NEVER, Line, Walk, normalise
from winnable.games.klondike.packed.prunings import DRY_RUN
from winnable.games.klondike.packed.safe import childless, safe_cards
from winnable.games.klondike.packed.score.tally import Tally, try_ending
from winnable.games.klondike.packed.state import PackedGame, PackedState, Plan, add_step, copy_state, foundable
from winnable.jit.bits import bit, count
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array
from winnable.search.depth_first import END_OF_LINE, GAVE_UP, TRIED, Frame, depth_first
from winnable.search.effort import LOST, MEMORY_LIMIT, OPEN, WON, Effort, random_below
from winnable.search.table import Table

MOST_CHILDREN = 1 << 13
MOST_NODES = 1 << 17


class Lines(NamedTuple):
    game: PackedGame
    walk: Walk
    run: DryRun
    guide: Guide
    plan: Plan
    effort: Effort
    table: Table
    nodes: Array[Line]
    frames: Array[Frame]
    tally: Tally | None  # where the best score is sought


@inlined
def _recall(lines: Lines, line: Line) -> int:
    if not line.state.home:
        return WON
    line.blamed = look_up(lines.game, lines.table, lines.walk.tag, line.state)
    return OPEN if line.blamed == UNKNOWN else LOST


@inlined
def _next_in_script(walk: Walk, home: int) -> int:
    for step in range(walk.script.steps):
        if home & bit(walk.script.card[step]):
            return bit(walk.script.card[step])
    return 0


@inlined
def _is_hopeless(lines: Lines, nodes: Array[Line], index: int) -> bool:
    """By the dry run or by a kept proof. There is no dry run after a move that the parent's has in effect made."""
    game, line = lines.game, nodes[index]
    parent, asleep = nodes[line.parent], asleep_in_dry_run(game, line)
    is_new = index == 0 or asleep != 0 or line.distance != 0 or line.landing != parent.state.founded or parent.is_forced
    if game.prunings & DRY_RUN and is_new and stuck_cards(game, line.state, asleep, lines.run):
        line.blamed = blame_for_dry_run(game, lines.walk, line.state, asleep, lines.run)
        return True
    line.blamed = game.deck
    return loses_at_once(game, lines.guide, line.state)


@inlined
def _expand(lines: Lines, nodes: Array[Line], index: int, first: int) -> int:
    game, walk, line = lines.game, lines.walk, nodes[index]
    state = line.state
    walk.expanded += 1
    plan_questions(game, lines.guide, line, walk.expanded)
    line.asleep = still_asleep(game, nodes[line.parent], line) if index else 0
    line.has_slept = nodes[line.parent].has_slept if index else 0
    rising = foundable(game, state.home)
    safe = state.home & (safe_cards(game, rising) | childless(game, state.founded))
    blamed = 0
    if walk.tag == SCRIPTED:
        cards, redealt, line.is_forced = _next_in_script(walk, state.home), 0, False
        line.retry_at = line.ask_at = NEVER
    else:
        cards, redealt, line.is_forced = candidates(game, state, rising, safe)
        if has_deadlines(game, state.redeals) and not line.is_forced:
            cards, blamed = cards & in_time(game, walk.deadlines, state, lines.effort), game.deck
            line.retry_at = line.ask_at = NEVER  # the guide knows no deadlines, and seldom adds to them
        if count(cards & ~line.asleep) > 1 and _is_hopeless(lines, nodes, index):
            return first
    line.blamed = blamed | try_ending(lines.tally, game, walk, nodes, index)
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
    asks = is_due(parent, walk.expanded)
    if lost_from != NEVER or asks:
        untried = _rule_out(nodes, first, end, lost_from)
    if untried and asks and guide_loses(game, lines.guide, lines.table, lines.effort, parent, walk.expanded):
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
def search_lines(lines: Lines, start: PackedState) -> int:
    """Searches from `start` until its budget is spent. A win is left in `lines.plan`."""
    copy_state(start, lines.nodes[0].state)
    normalise(lines.game, lines.nodes[0].state)
    verdict = _search(lines, lines.nodes, lines.frames, lines.effort)
    if verdict == WON:
        lines.plan.steps, lines.plan.ending = 0, lines.game.deck
        while lines.frames[lines.plan.steps + 1].node != END_OF_LINE:
            line = lines.nodes[lines.frames[lines.plan.steps + 1].node]
            add_step(lines.plan, line.card, line.landing)
    return verdict
