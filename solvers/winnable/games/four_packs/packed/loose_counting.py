"""The counting game for rules under which the player may leave a move or a space alone.

It knows only which cards are in the row, and takes every link as made. The top card of the stock or the waste may be
taken if it gains a link below, or if the row has a place to spare. Every real line of play is a line here, so a loss
here is a real one.
"""

from typing import Any, NamedTuple

from winnable.games.four_packs.packed.burial import is_buried
from winnable.games.four_packs.packed.cards import (
    Cards,
    all_taken,
    draw_to,
    fewest_piles,
    has_slot,
    high_bit,
    linking_above,
    linking_below,
    low_bit,
    may_redeal,
    open_slot,
    redeal,
    safe_cards,
    take,
)
from winnable.games.four_packs.packed.setting import END, NO_SLOT, Setting, up
from winnable.games.four_packs.packed.talon_table import look_up, store
from winnable.jit.bits import bit
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array
from winnable.search.depth_first import Frame, Node, depth_first
from winnable.search.effort import WON, Effort
from winnable.search.table import Table


class LooseNode(Node):
    cards: Cards
    asleep_low: int  # the slots that are proved to lose if they are taken before their twins
    asleep_high: int


class LooseGame(NamedTuple):
    setting: Setting
    table: Table
    nodes: Array[LooseNode]
    frames: Array[Frame]


@inlined
def _recall(game: LooseGame, node: LooseNode) -> int:
    return WON if all_taken(node.cards) else look_up(game.table, node.cards)


@inlined
def _settle(game: LooseGame, node: LooseNode, verdict: int) -> None:
    store(game.table, node.cards, verdict)


@inlined
def _offers(setting: Setting, cards: Cards) -> tuple[int, int]:
    """The slots that may be taken, from the waste and from the stock. Either may be NO_SLOT."""
    from_stock = from_waste = linking_below(setting, cards)
    if fewest_piles(setting, cards) < setting.places:
        from_stock = setting.deck
        # While the stock refills the spaces, a waste card can only go on a pile, though it may take its twin's seat.
        from_waste = up(setting, cards.once) if setting.refill and cards.cursor != END else setting.deck
    waste, stock = open_slot(cards), cards.cursor
    return (
        waste if waste != NO_SLOT and from_waste & bit(setting.card_at[waste]) else NO_SLOT,
        stock if stock != END and from_stock & bit(setting.card_at[stock]) else NO_SLOT,
    )


@inlined
def _is_asleep(node: LooseNode, slot: int) -> bool:
    return slot != NO_SLOT and has_slot(node.asleep_low, node.asleep_high, slot)


@kernel
def _take(setting: Setting, node: LooseNode, slot: int) -> None:
    take(setting, node.cards, slot)
    twin = setting.twin_of[slot]
    if twin != NO_SLOT:
        node.asleep_low &= ~low_bit(twin)
        node.asleep_high &= ~high_bit(twin)


@kernel
def _pass_over(setting: Setting, node: LooseNode, slot: int) -> bool:
    """Notes that taking this card has lost. Returns whether anything else can still win.

    A first copy that gains a link now would gain it at any later time before its twin is taken, so to take it then is no
    better. It sleeps until its twin is in the row. That never happens if the twin sleeps too, or lies under it for good.
    """
    cards = node.cards
    free = (linking_below(setting, cards) | linking_above(setting, cards)) & ~cards.once
    if not setting.use_sleep or not free & bit(setting.card_at[slot]):
        return True
    node.asleep_low |= low_bit(slot)
    node.asleep_high |= high_bit(slot)
    twin = setting.twin_of[slot]
    return not _is_asleep(node, twin) and not (cards.redeals == 0 and twin < slot < cards.cursor)


@inlined
def _turn(setting: Setting, cards: Cards) -> bool:
    if cards.cursor != END:
        draw_to(cards, cards.cursor)
        return not is_buried(setting, cards)
    if not may_redeal(cards):
        return False
    redeal(cards)
    return True


@inlined
def _expand(game: LooseGame, nodes: Array[Any], index: int, first: int) -> int:
    setting, end = game.setting, first
    offers = _offers(setting, nodes[index].cards)
    nodes[first] = nodes[index]
    nodes[first].score = 0
    # A safe card never adds a pile, now or later, so any win that takes it later can take it now.
    safe = safe_cards(setting, nodes[index].cards) if setting.use_safe else 0
    for slot in offers:
        if slot != NO_SLOT and safe & bit(setting.card_at[slot]):
            asleep = _is_asleep(nodes[first], slot)
            _take(setting, nodes[first], slot)
            return first + (not asleep)
    for slot in offers:
        if slot != NO_SLOT and not _is_asleep(nodes[end], slot):
            nodes[end + 1] = nodes[end]
            _take(setting, nodes[end], slot)
            end += 1
            if not _pass_over(setting, nodes[end], slot):  # children are tried in this order, each after a loss
                return end
    return end + _turn(setting, nodes[end].cards)


_search = depth_first("four_packs.loose", recall=_recall, expand=_expand, settle=_settle, most_children=3)


@kernel
def count_loosely(game: LooseGame, cards: Cards, effort: Effort) -> int:
    """WON, LOST, or OPEN if cut short."""
    root = game.nodes[0]
    root.cards = cards
    root.asleep_low = root.asleep_high = 0
    return _search(game, game.nodes, game.frames, effort)
