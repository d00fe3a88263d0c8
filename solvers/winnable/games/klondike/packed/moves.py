"""Move generation."""

from winnable.games.klondike.packed.foundations import Worryings, childless, safe_cards, worry
from winnable.games.klondike.packed.layout import Layout, State
from winnable.games.klondike.packed.seats import crowded, rivals, seated
from winnable.games.klondike.packed.sets import above, suit_up_to
from winnable.games.klondike.packed.stock import any_order, reachable, waste_size
from winnable.jit.bits import bit, bits_below, count, lowest, within
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array

MOST_CHILDREN = 2048


class Game(Struct):
    layout: Layout
    worry_back: bool
    noise: int
    pending: Array[int] = array(int, 256)
    worryings: Worryings


@kernel
def normalise(game: Game, state: State) -> None:
    layout = game.layout
    if not state.stock or any_order(layout):
        state.cursor = state.redeals = 0
    state.founded |= safe_cards(layout, state.home) & ~state.home
    while not game.worry_back and childless(layout, state.founded) & ~state.home:
        state.founded |= childless(layout, state.founded) & ~state.home


@kernel
def _add_child(game: Game, state: State, card: int, redeals: int, founded: int, child: State) -> None:
    layout = game.layout
    child.home, child.founded, child.redeals = state.home ^ bit(card), founded, redeals
    child.tops, child.spaces, child.stock, child.cursor = state.tops, state.spaces, state.stock, state.cursor
    child.card, child.landing = card, founded
    child.score = -20 * count(founded & ~state.founded & ~bit(card))
    if layout.locked & bit(card):
        child.home &= ~layout.frees[card]
        child.tops ^= bit(card) | layout.uncovers[card]
        child.spaces += layout.uncovers[card] == 0
        child.score += 100 + 5 * layout.depth[card]
    else:
        child.cursor = layout.position[card]
        child.stock ^= bit(child.cursor)
        if layout.redeals >= 0:
            buried = waste_size(child) + 1 - waste_size(state) + (redeals - state.redeals) * count(state.stock)
            child.score -= 30 * buried // layout.rules.draw
    normalise(game, child)


@kernel
def _make_room(
    game: Game, nodes: Array[State], index: int, card: int, redeals: int, start: int, first: int, end: int
) -> int:
    layout, state = game.layout, nodes[index]
    away, may_found = layout.deck & ~state.home | bit(card), ~above(state.home)
    game.pending[0], waiting = start, 1
    while waiting:
        waiting -= 1
        founded = game.pending[waiting]
        riders = away & ~founded
        short = crowded(layout, riders, (riders & ~bit(card) | state.tops) & ~founded, state.spaces)
        if not short:
            _add_child(game, state, card, redeals, founded, nodes[end])
            sibling = first
            while not within(nodes[sibling].founded, nodes[end].founded):
                sibling += 1
            end += sibling == end
            continue
        rising = rivals(layout, lowest(short)) & riders & may_found
        while rising:
            game.pending[waiting] = founded | suit_up_to(lowest(rising))
            waiting += 1
            rising &= rising - 1
    return end


@kernel
def children(game: Game, nodes: Array[State], index: int, end: int) -> int:
    layout, state = game.layout, nodes[index]
    in_sight = layout.deck & ~state.home | state.tops
    hopeful = state.home & (~above(state.home) | seated(layout, in_sight, state.spaces))
    safe = state.home & (safe_cards(layout, state.home) | (0 if game.worry_back else childless(layout, state.founded)))
    tops, now, later = state.tops, 0, 0
    if safe & tops:
        tops = bit(lowest(safe & tops))
    else:
        now = reachable(layout, state.stock, waste_size(state))
        later = 0 if state.redeals == layout.redeals else reachable(layout, state.stock, 0) & ~now
        harmless, cards = 0, safe & ~layout.locked
        while cards and (layout.rules.draw == 1 or state.redeals == layout.redeals):
            harmless |= now & bit(layout.position[lowest(cards)])
            cards &= cards - 1
        if harmless:
            nearest = lowest(harmless)
            now, later = now & bits_below(nearest + 1), 0
            if any_order(layout) or within(state.stock & bits_below(nearest), bits_below(state.cursor)):
                tops, now = 0, bit(nearest)
    cards, positions = tops, now | later
    while positions:
        cards |= bit(layout.stock_card[lowest(positions)])
        positions &= positions - 1
    cards &= hopeful
    starts = game.worryings
    starts.size, starts.founded[0], starts.lowest[0] = 1, state.founded, True
    if game.worry_back and cards & ~safe:
        worry(layout, state, starts)
    while cards:
        card, first = lowest(cards), end
        cards &= cards - 1
        redeals = state.redeals + (
            layout.redeals > 0 and not layout.locked & bit(card) and later & bit(layout.position[card]) != 0
        )
        if safe & bit(card):
            end = _make_room(game, nodes, index, card, redeals, state.founded | bit(card), first, end)
            continue
        for start in range(starts.size):
            if starts.lowest[start]:
                end = _make_room(game, nodes, index, card, redeals, starts.founded[start], first, end)
    return end
