"""The counting game for rules under which the player may leave a move or a space alone.

It knows only which cards are in the row, and takes every link as made. The top card of the stock or the waste may be
taken if it gains a link below, or if the row has a place to spare. Every real line of play is a line here, so a loss
here is a real one.
"""

from typing import Any, NamedTuple

from winnable.games.four_packs.packed.burial import SHARED_SEATS, is_buried
from winnable.games.four_packs.packed.cards import (
    Cards,
    all_taken,
    draw_to,
    free_cards,
    has_slot,
    high_bit,
    key_of,
    linking_below,
    low_bit,
    may_redeal,
    open_slot,
    piles_of,
    redeal,
    safe_cards,
    take,
)
from winnable.games.four_packs.packed.setting import END, NO_SLOT, Setting, up
from winnable.jit.bits import bit
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array
from winnable.search.depth_first import Frame, Node, depth_first
from winnable.search.effort import OPEN, WON
from winnable.search.table import NONE, Entry, Table, add, first, mix

VERDICT_SHIFT = 62  # LOST or WON, above the key


class CountingNode(Node):
    cards: Cards
    asleep_low: int  # the slots that are proved to lose if they are taken before their twins
    asleep_high: int


class CountingEntry(Entry):
    low: int
    high: int


class CountingGame(NamedTuple):
    setting: Setting
    table: Table
    nodes: Array[CountingNode]
    frames: Array[Frame]


@inlined
def _recall(game: CountingGame, node: CountingNode) -> int:
    if all_taken(node.cards):
        return WON
    low, high = key_of(node.cards)
    index = first(game.table, mix(mix(0, low), high))
    while index != NONE:
        entry = game.table.entries[index]
        if entry.low == low and entry.high & ~bit(VERDICT_SHIFT) == high:
            return entry.high >> VERDICT_SHIFT
        index = entry.next
    return OPEN


@inlined
def _settle(game: CountingGame, node: CountingNode, verdict: int) -> None:
    low, high = key_of(node.cards)
    entry = game.table.entries[add(game.table, mix(mix(0, low), high))]
    entry.low, entry.high = low, high | verdict << VERDICT_SHIFT


@inlined
def _offers(setting: Setting, cards: Cards) -> tuple[int, int]:
    """The slots that may be taken, from the waste and from the stock. Either may be NO_SLOT."""
    from_stock = from_waste = linking_below(setting, cards.once, cards.twice)
    if piles_of(setting, cards.once, cards.twice) < setting.places:
        from_stock = setting.deck
        # While the stock refills the spaces, a waste card can only go on a pile, though it may take its twin's seat.
        from_waste = up(setting, cards.once) if setting.refill and cards.cursor != END else setting.deck
    waste, stock = open_slot(cards), cards.cursor
    return (
        waste if waste != NO_SLOT and from_waste & bit(setting.card_at[waste]) else NO_SLOT,
        stock if stock != END and from_stock & bit(setting.card_at[stock]) else NO_SLOT,
    )


@inlined
def _is_asleep(node: CountingNode, slot: int) -> bool:
    return slot != NO_SLOT and has_slot(node.asleep_low, node.asleep_high, slot)


@kernel
def _take(setting: Setting, node: CountingNode, slot: int) -> None:
    take(setting, node.cards, slot)
    twin = setting.twin_of[slot]
    if twin != NO_SLOT:
        node.asleep_low &= ~low_bit(twin)
        node.asleep_high &= ~high_bit(twin)


@kernel
def _pass_over(setting: Setting, node: CountingNode, slot: int) -> bool:
    """Notes that taking this card has lost. Returns whether anything else can still win.

    A first copy that gains a link now costs no place at any time before its twin is taken, so to take it later in that
    time is no better. It sleeps until its twin is in the row, which is never if the twin sleeps too or lies under it
    for good.
    """
    cards = node.cards
    free = free_cards(setting, cards.once, cards.twice) & ~cards.once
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
        return not is_buried(setting, cards, SHARED_SEATS)
    if not may_redeal(cards):
        return False
    redeal(cards)
    return True


@inlined
def _expand(game: CountingGame, nodes: Array[Any], index: int, start: int) -> int:
    setting, end = game.setting, start
    offers = _offers(setting, nodes[index].cards)
    nodes[start] = nodes[index]
    nodes[start].score = 0
    # A safe card never adds a pile, now or later, so any win that takes it later can take it now.
    safe = safe_cards(setting, nodes[index].cards) if setting.use_safe else 0
    for slot in offers:
        if slot != NO_SLOT and safe & bit(setting.card_at[slot]):
            asleep = _is_asleep(nodes[start], slot)
            _take(setting, nodes[start], slot)
            return start + (not asleep)
    for slot in offers:
        if slot != NO_SLOT and not _is_asleep(nodes[end], slot):
            nodes[end + 1] = nodes[end]
            _take(setting, nodes[end], slot)
            end += 1
            if not _pass_over(setting, nodes[end], slot):  # children are tried in this order, each after a loss
                return end
    return end + _turn(setting, nodes[end].cards)


search_counting = depth_first("four_packs.counting", recall=_recall, expand=_expand, settle=_settle, most_children=3)


@kernel
def start_counting(root: CountingNode, cards: Cards) -> None:
    root.cards = cards
    root.asleep_low = root.asleep_high = 0
