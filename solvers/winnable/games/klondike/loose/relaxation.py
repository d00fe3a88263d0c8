"""An easier game, in which it does not matter which card lies on which. A position that is lost there is lost.

A pile is a stack of runs. The lowest card of each is a *base*, unless it lies on the floor and could have been put
there. No move lays a card where it does not fit, so bases only ever leave. A card is *at home* while it is in the
talon, is a base, or is buried beneath one. Any other that is in play is a *rider*.

In the easier game a move founds any riders that are next in turn, and then takes one card from home, to the table or
to its foundation. It is allowed if the riders could then be laid out: those that their seats cannot hold must fit in
the spaces. A card from the talon is not yet a seat. With worry-back, each move starts again from empty foundations.
The stock may stop at any card, and is wholly free while a redeal is left. Every real position can be laid out, so each
real line gives a line here, once the moves that take no card from home are left out.

Founding can wait until a move needs it, since a later move may found all that this one could. So a state's children
found only what cures a crowd, and a lost state answers for those with more founded or drawn.
"""

from typing import NamedTuple

import numpy as np

from winnable.games.klondike.loose.crowds import crowd, parents_of
from winnable.games.klondike.loose.prunings import DEADLINES, DRY_RUN, SAFE, SUBSUMPTION
from winnable.games.klondike.loose.state import FIRST_FLOOR, LooseProblem, LooseState, is_built, survey
from winnable.games.klondike.packed.deadlines import Deadlines, begin_deadlines, reach_in_time
from winnable.games.klondike.packed.sets import above, suit_up_to
from winnable.games.klondike.piles.talon import talon_parts, waste_top
from winnable.jit.bits import bit, bits_below, count, lowest, within
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array, narrow
from winnable.search.depth_first import GAVE_UP, Frame, Node, depth_first
from winnable.search.effort import LOST, OPEN, WON, Effort, allow
from winnable.search.table import NONE, Entry, Table, add, clear, first, mix

MOST_CHILDREN = 256  # a state with more is left undecided
MOST_NODES = 54 * MOST_CHILDREN
MOST_PENDING = 52 * 52


class Sketch(Struct):
    home: int
    founded: int  # with worry-back, only those that are safe
    bases: int  # those that are not buried
    stocked: int  # the positions of the talon that have a card
    cursor: int  # the position of the waste's top card, or 0
    spaces: int  # the piles with no base


class SketchNode(Node):
    sketch: Sketch
    reach: int  # the positions of the talon that are worth playing from


class Settled(Entry):
    home: int
    founded: int
    cursor: int = narrow(np.int8)
    verdict: int = narrow(np.int8)
    to_beat: int = narrow(np.int8)


class Setting(Struct):
    to_beat: int  # a state is won if more cards than this could be founded. It may rise during a search, but not fall
    on_table: int  # at the start
    is_free: bool  # whether the talon is
    has_deadlines: bool  # they cost more than they save unless the talon holds most of the cards
    depth: Array[int] = array(int, 52)
    pending: Array[int] = array(int, MOST_PENDING, 2)  # foundations still to try, and the cards that they keep down
    deadlines: Deadlines  # its snapshots say what lies under each base, whether or not deadlines are used


class Relaxation(NamedTuple):
    problem: LooseProblem
    setting: Setting
    table: Table
    nodes: Array[SketchNode]
    frames: Array[Frame]
    effort: Effort


@inlined
def _is_base(problem: LooseProblem, card: int) -> bool:
    link = problem.piles.links[card]
    if FIRST_FLOOR <= link < 64:
        return not problem.rules.fillers & bit(card)
    return not is_built(problem.rules, card, link)


@kernel
def begin_relaxation(relaxation: Relaxation, start: LooseState) -> None:
    problem, setting, piles = relaxation.problem, relaxation.setting, relaxation.problem.piles
    clear(relaxation.table)
    survey(problem, start)
    setting.is_free, setting.on_table = talon_parts(start.talon)[2] > 0, 0
    deadlines, snapshots = setting.deadlines, setting.deadlines.snapshots
    begin_deadlines(deadlines, problem.rules.build, problem.pile_count, problem.deck)
    for position in range(52):
        deadlines.card_at[position] = bit(problem.talon_cards[position])
    for pile in range(piles.filled):
        run = base = beneath = 0
        for depth in range(piles.sizes[pile]):
            card = piles.cards[pile, piles.sizes[pile] - 1 - depth]
            if _is_base(problem, card):
                snapshots.uncovers[card], snapshots.next_top[card], snapshots.beneath[card] = run, base, beneath
                setting.depth[card], run, base = depth, 0, bit(card)
            run, beneath = run | bit(card), beneath | bit(card)
        setting.on_table |= beneath
    is_long = count(talon_parts(start.talon)[0]) > count(setting.on_table)
    setting.has_deadlines = is_long and not setting.is_free and problem.prunings & DEADLINES != 0


@kernel
def _sketch(relaxation: Relaxation, state: LooseState, sketch: Sketch) -> None:
    problem, piles = relaxation.problem, relaxation.problem.piles
    survey(problem, state)
    positions, waste, _ = talon_parts(state.talon)
    riders = sketch.bases = 0
    for pile in range(piles.filled):
        for index in range(piles.sizes[pile]):
            card = piles.cards[pile, index]
            if _is_base(problem, card):
                sketch.bases |= bit(card)
                break
            riders |= bit(card)
    sketch.home, sketch.spaces = state.in_play & ~riders, problem.pile_count - count(sketch.bases)
    sketch.founded = 0 if problem.rules.worry_back else problem.deck & ~state.in_play
    sketch.stocked = positions
    sketch.cursor = waste_top(positions, waste) if waste and not relaxation.setting.is_free else 0
    sketch.founded |= _safe_cards(problem, sketch) & ~sketch.home


@inlined
def _safe_cards(problem: LooseProblem, sketch: Sketch) -> int:
    """The most cards that could be founded once away, if with each of them its children and its lower cards can be.

    To found those too spoils no layout, since they are seats only for one another.
    """
    if not problem.prunings & SAFE:
        return 0
    unsafe, fewer = above(sketch.home) & problem.deck, 0
    while unsafe != fewer:
        fewer = unsafe
        unsafe |= (parents_of(problem.rules, unsafe) | unsafe << 4) & problem.deck & ~sketch.founded
    return problem.deck & ~unsafe


@inlined
def _follow(relaxation: Relaxation, sketch: Sketch, card: int, position: int, founded: int, child: SketchNode) -> None:
    """A card leaves its position in the talon, or with NONE its pile. Bases come first, then the nearest cards."""
    problem, setting, after = relaxation.problem, relaxation.setting, child.sketch
    child.sketch = sketch
    child.score = -20 * count(founded & ~sketch.founded & ~bit(card)) * (not problem.rules.worry_back)
    after.home ^= bit(card)
    if position == NONE:
        snapshots = setting.deadlines.snapshots
        after.home &= ~snapshots.uncovers[card] | snapshots.next_top[card]
        after.bases ^= bit(card) | snapshots.next_top[card]
        after.spaces += snapshots.next_top[card] == 0
        child.score += 100 - 5 * setting.depth[card]
    else:
        after.stocked ^= bit(position)
        if not setting.is_free:
            child.score -= 30 * count(sketch.stocked & bits_below(position) & -bit(sketch.cursor))
            waste = count(after.stocked & bits_below(position))
            after.cursor = waste_top(after.stocked, waste) if waste else 0
    after.founded = sketch.founded if problem.rules.worry_back else founded
    after.founded |= _safe_cards(problem, after) & ~after.home


@kernel
def _add_ways(relaxation: Relaxation, sketch: Sketch, card: int, position: int, end: int, limit: int) -> int:
    """A child for each least way to make room for the card, and perhaps for some others. It stops at `limit`.

    Founding takes seats away, so a crowd shrinks only if one of its own riders is founded.
    """
    problem, pending = relaxation.problem, relaxation.setting.pending
    away, seats = problem.deck & ~sketch.home | bit(card), problem.deck & ~sketch.home | sketch.bases
    foundable = ~above(sketch.home)
    pending[0, 0], pending[0, 1], size = sketch.founded, 0, 1
    while size and end < limit:
        size -= 1
        founded, kept = pending[size, 0], pending[size, 1]
        crowded = crowd(problem.rules, away & ~founded, seats & ~founded, sketch.spaces)
        if not crowded:
            _follow(relaxation, sketch, card, position, founded, relaxation.nodes[end])
            end, size = end + 1, 0 if problem.rules.worry_back else size
        crowded &= foundable
        while crowded:
            rider, crowded = lowest(crowded), crowded & crowded - 1
            if not suit_up_to(rider) & kept:
                pending[size, 0], pending[size, 1], size = founded | suit_up_to(rider), kept, size + 1
            kept |= bit(rider)
    return end


@inlined
def _expand(relaxation: Relaxation, nodes: Array[SketchNode], index: int, first: int) -> int:
    """A safe card that is at hand is the only move, and one in the stock is not drawn past."""
    problem, sketch = relaxation.problem, nodes[index].sketch
    safe, end, limit = _safe_cards(problem, sketch), first, first + MOST_CHILDREN
    bases, positions = sketch.bases, nodes[index].reach
    if bases & safe:
        _follow(relaxation, sketch, lowest(bases & safe), NONE, sketch.founded, nodes[first])
        return first + 1
    while positions:
        position, positions = lowest(positions), positions & positions - 1
        card = problem.talon_cards[position]
        if safe & bit(card):
            is_at_hand = relaxation.setting.is_free or position == lowest(sketch.stocked & -bit(sketch.cursor))
            _follow(relaxation, sketch, card, position, sketch.founded, nodes[first if is_at_hand else end])
            if is_at_hand:
                return first + 1
            end, positions = end + 1, 0
        else:
            end = _add_ways(relaxation, sketch, card, position, end, limit - 1)
    while bases:
        end, bases = _add_ways(relaxation, sketch, lowest(bases), NONE, end, limit - 1), bases & bases - 1
    return end if end < limit - 1 else GAVE_UP


@inlined
def _reach(relaxation: Relaxation, sketch: Sketch) -> int:
    problem, setting = relaxation.problem, relaxation.setting
    if not setting.has_deadlines or setting.to_beat < count(problem.deck) - 1:
        return sketch.stocked
    now = setting.deadlines.snapshots.now
    now.tops, now.buried, now.founded = sketch.bases, sketch.home & setting.on_table & ~sketch.bases, sketch.founded
    return reach_in_time(setting.deadlines, sketch.stocked, sketch.cursor, relaxation.effort)


@inlined
def _beats_score(relaxation: Relaxation, home: int) -> bool:
    return count(relaxation.problem.deck & ~(home | above(home))) > relaxation.setting.to_beat


@kernel
def _sticks(relaxation: Relaxation, sketch: Sketch) -> bool:
    """The dry run, for an empty talon: a card that leaves home takes up no room, so no move does harm.

    When a line first moves a card that the run cannot, it has no more seats and spaces than the run ends with, and
    still has the riders that the run cannot found. So that card has no room, and there is no such line.
    """
    problem, snapshots = relaxation.problem, relaxation.setting.deadlines.snapshots
    home, bases, spaces, before = sketch.home, sketch.bases, sketch.spaces, 0
    while home != before and not _beats_score(relaxation, home):
        cards, before = bases, home
        while cards:
            card, cards = lowest(cards), cards & cards - 1
            riders, seats = (~sketch.home | bit(card)) & above(home), (~home | bases) & ~sketch.founded
            if not crowd(problem.rules, riders & problem.deck, seats & problem.deck, spaces):
                base = snapshots.next_top[card]
                home &= ~(bit(card) | snapshots.uncovers[card]) | base
                bases, spaces = bases ^ bit(card) | base, spaces + (base == 0)
    return not _beats_score(relaxation, home)


@inlined
def _recall(relaxation: Relaxation, node: SketchNode) -> int:
    sketch, table, to_beat = node.sketch, relaxation.table, relaxation.setting.to_beat
    if _beats_score(relaxation, sketch.home):
        return WON
    index, subsumes = first(table, mix(0, sketch.home)), relaxation.problem.prunings & SUBSUMPTION
    while index != NONE:
        known = table.entries[index]
        if known.home == sketch.home:
            is_better = within(known.founded, sketch.founded) and known.cursor <= sketch.cursor
            is_worse = within(sketch.founded, known.founded) and known.cursor >= sketch.cursor
            if known.verdict == LOST and is_better and (is_worse or subsumes):
                return LOST
            if known.verdict == WON and is_worse and known.to_beat == to_beat:
                return WON
        index = known.next
    if relaxation.problem.prunings & DRY_RUN and not sketch.stocked and _sticks(relaxation, sketch):
        return LOST
    node.reach = _reach(relaxation, sketch) & -bit(sketch.cursor)
    return LOST if sketch.stocked and not node.reach else OPEN


@inlined
def _settle(relaxation: Relaxation, node: SketchNode, verdict: int) -> None:
    known = relaxation.table.entries[add(relaxation.table, mix(0, node.sketch.home))]
    known.home, known.founded, known.cursor = node.sketch.home, node.sketch.founded, node.sketch.cursor
    known.verdict, known.to_beat = verdict, relaxation.setting.to_beat


_search = depth_first("klondike.relaxed", recall=_recall, expand=_expand, settle=_settle, most_children=MOST_CHILDREN)


@kernel
def is_hopeless(relaxation: Relaxation, state: LooseState, budget: int) -> bool:
    """Whether the easier game proves, within so many nodes, that the state cannot beat the score."""
    _sketch(relaxation, state, relaxation.nodes[0].sketch)
    allow(relaxation.effort, budget)
    return _search(relaxation, relaxation.nodes, relaxation.frames, relaxation.effort) == LOST
