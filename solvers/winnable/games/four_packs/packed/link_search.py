"""The exhaustive search of the link game. It goes only where the counting game can still be won."""

from typing import Any, NamedTuple

import numpy as np

from winnable.games.compiled_engine import LONGEST_LINE
from winnable.games.four_packs.packed.cards import key_of, may_redeal, open_slot
from winnable.games.four_packs.packed.links import (
    JOIN,
    ON_PILE,
    ON_SPACE,
    WAITED,
    Links,
    is_won,
    joinable,
    make,
    makes_ring,
    owed_joins,
    turn_step,
    wanted,
)
from winnable.games.four_packs.packed.loose_counting import LooseGame, count_loosely
from winnable.games.four_packs.packed.setting import ACES, END, NO_SLOT, Setting, is_strict
from winnable.games.four_packs.packed.table_moves import Plan, find_moves
from winnable.jit.bits import bit, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, narrow
from winnable.moves import MAX_PILES
from winnable.search.depth_first import DOUBTFUL, GAVE_UP, Frame, Node, depth_first
from winnable.search.effort import LOST, OPEN, WON, Effort
from winnable.search.table import NONE, Entry, Table, add, first, mix

MOST_CHILDREN = MAX_PILES + 3


class LinkNode(Node):
    links: Links
    depth: int = narrow(np.int16)
    step: int = narrow(np.int16)  # the one that led here
    chosen: bool  # whether a choice has been made since the counting game was last asked
    branches: bool  # only such a state is worth a place in the table


class LinkEntry(Entry):
    """A lost state."""

    low: int
    high: int
    once: int
    twice: int


class DeadEnd(Struct):
    depth: int  # the present line has no table moves for this many steps


class LinkGame(NamedTuple):
    setting: Setting
    table: Table
    nodes: Array[LinkNode]
    frames: Array[Frame]
    plan: Plan
    dead_end: DeadEnd
    effort: Effort
    loose: LooseGame


@inlined
def _key(links: Links) -> tuple[int, int, int, int, int]:
    """The hash code, and the fields of an entry."""
    low, high = key_of(links.cards)
    once = links.once | links.twists
    return mix(mix(mix(mix(0, low), high), once), links.twice), low, high, once, links.twice


@inlined
def _is_lost(table: Table, links: Links) -> bool:
    code, low, high, once, twice = _key(links)
    index = first(table, code)
    while index != NONE:
        entry = table.entries[index]
        if entry.low == low and entry.high == high and entry.once == once and entry.twice == twice:
            return True
        index = entry.next
    return False


@inlined
def _settle(game: LinkGame, node: LinkNode, verdict: int) -> None:
    if verdict == LOST and node.branches:
        code, low, high, once, twice = _key(node.links)
        entry = game.table.entries[add(game.table, code)]
        entry.low, entry.high, entry.once, entry.twice = low, high, once, twice


@inlined
def _recall(game: LinkGame, node: LinkNode) -> int:
    """A win needs table moves. Whether it has any depends on the way here, so without them it is DOUBTFUL."""
    plan, dead_end = game.plan, game.dead_end
    if node.depth > dead_end.depth:
        return DOUBTFUL
    dead_end.depth = LONGEST_LINE
    if node.depth:
        plan.steps[node.depth - 1] = node.step
    if not is_won(node.links):
        return OPEN
    plan.length = node.depth
    if find_moves(game.setting, plan):
        return WON
    dead_end.depth = plan.followed + 1
    return DOUBTFUL


@inlined
def _add(nodes: Array[Any], end: int, step: int) -> int:
    nodes[end].step = step
    return end + 1


@inlined
def _add_joins(setting: Setting, links: Links, joins: int, nodes: Array[Any], end: int) -> int:
    while joins:
        if not makes_ring(setting, links, lowest(joins), False):
            end = _add(nodes, end, JOIN | lowest(joins))
        joins &= joins - 1
    return end


@inlined
def _add_steps(setting: Setting, links: Links, nodes: Array[Any], end: int) -> int:
    """Writes the legal steps, in the order in which the counting games try them."""
    joins, top = joinable(setting, links), open_slot(links.cards)
    # A card's second link has no rival and no twist. If it is owed, or only frees a place, it may as well come first.
    if joins & links.once and setting.use_second_links and (setting.compulsory or not setting.refill):
        return _add(nodes, end, JOIN | lowest(joins & links.once))
    owed = owed_joins(setting, links) if setting.compulsory else 0
    if top != NO_SLOT:
        card = setting.card_at[top]
        if wanted(setting, links) & bit(card):
            owed |= bit(card) & ~ACES if setting.compulsory else 0
            if not makes_ring(setting, links, card, True):
                end = _add(nodes, end, ON_PILE | card)
    end = _add_joins(setting, links, joins & ~ACES, nodes, end)
    if top != NO_SLOT and links.piles < setting.places:
        end = _add(nodes, end, ON_SPACE | setting.card_at[top])
    end = _add_joins(setting, links, joins & ACES, nodes, end)
    if not owed and (links.cards.cursor != END or may_redeal(links.cards)):
        end = _add(nodes, end, turn_step(setting, links))
    return end


@kernel
def ask_counting(game: LinkGame, links: Links) -> int:
    """LOST if the counting game is, OPEN if it was cut short, or else WON."""
    if not game.setting.use_counting or is_strict(game.setting):
        return WON
    return count_loosely(game.loose, links.cards, game.effort)


@inlined
def _expand(game: LinkGame, nodes: Array[Any], index: int, start: int) -> int:
    node = nodes[index]
    node.branches = False
    if node.chosen and node.step <= WAITED:
        verdict = ask_counting(game, node.links)
        if verdict != WON:
            return start if verdict == LOST else GAVE_UP
        node.chosen = False
    end = _add_steps(game.setting, node.links, nodes, start)
    if end > start + 1:
        if _is_lost(game.table, node.links):
            return start
        node.branches = True
    for at in range(start, end):
        child = nodes[at]
        child.links = node.links
        child.score, child.depth, child.chosen = 0, node.depth + 1, node.chosen or node.branches
        make(game.setting, child.links, child.step)
    return end


_search = depth_first("four_packs.links", recall=_recall, expand=_expand, settle=_settle, most_children=MOST_CHILDREN)


@kernel
def search_links(game: LinkGame, links: Links) -> int:
    """WON, with the moves in the plan; LOST; or OPEN if cut short."""
    root = game.nodes[0]
    root.links = links
    root.depth, root.chosen = 0, False
    game.dead_end.depth = LONGEST_LINE
    verdict = _search(game, game.nodes, game.frames, game.effort)
    return LOST if verdict == DOUBTFUL else verdict  # every line has been tried, and none has table moves
