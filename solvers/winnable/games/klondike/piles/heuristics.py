"""Estimates of the moves left. The admissible ones add up moves of different kinds, so that none counts twice.

Every card must go to its foundation, and every card of the stock must be drawn. Any other move is a *detour*: a card
that leaves its place before a lower one of its suit does cannot go straight up.
"""

from winnable.games.klondike.piles.state import (
    FACE_DOWN,
    MOST_PATTERNS,
    NO_CARD,
    Layout,
    State,
    above,
    cards_at,
    rider_on,
    talon_parts,
    unfounded,
)
from winnable.games.piles_engine import Shipped
from winnable.jit.bits import bit, count, lowest
from winnable.jit.kernels import inlined, kernel

BLIND, CARDS_LEFT, DRAWS, DETOURS, DEFAULT, DIGGER = range(6)
HEURISTICS = {
    "blind": Shipped(BLIND, admissible=True),
    "cards-left": Shipped(CARDS_LEFT, admissible=True),
    "draws": Shipped(DRAWS, admissible=True),
    "detours": Shipped(DETOURS, admissible=True),
    "default": Shipped(DEFAULT, admissible=True),
    "digger": Shipped(DIGGER, admissible=False),
}


@kernel
def _fewest_detours(layout: Layout, pattern: int) -> int:
    """In a game of the piles alone, where any base may leave: for nothing, if it is the lowest of its suit there."""
    present = 0
    for pile in range(layout.piles):
        for index in range(_height(layout, pattern, pile)):
            present |= bit(layout.dealt[pile, index]) | bit(layout.dealt[pile, index + 1])
    fewest = 52
    for pile in range(layout.piles):
        height = _height(layout, pattern, pile)
        if height:
            detour = above(present) >> layout.dealt[pile, height] & 1
            fewest = min(fewest, detour + layout.detours[pattern - layout.place_values[pile]])
    return fewest


@kernel
def _height(layout: Layout, pattern: int, pile: int) -> int:
    return (
        pattern // layout.place_values[pile] % (count(layout.face_down[pile]) + 1) if layout.place_values[pile] else 0
    )


@kernel
def tabulate_detours(layout: Layout) -> None:
    """For every pattern of numbers of face-down cards. A pile for which the table has no room is left out."""
    patterns = 1
    for pile in range(layout.piles):
        more = patterns * (count(layout.face_down[pile]) + 1)
        layout.place_values[pile], patterns = (patterns, more) if more <= MOST_PATTERNS else (0, patterns)
    for pattern in range(1, patterns):
        layout.detours[pattern] = _fewest_detours(layout, pattern)


@inlined
def _table_detours(layout: Layout, state: State) -> int:
    """A run with a rider above a lower face-down card of its suit needs a detour, which may take its base too."""
    face_down = cards_at(state, FACE_DOWN)
    pattern = detours = 0
    for pile in range(layout.piles):
        buried = face_down & layout.face_down[pile]
        height, blocked = count(buried), above(buried) & state.riders
        card = layout.dealt[pile, height]
        while blocked and card != NO_CARD:
            card = rider_on(state, card)
            if card != NO_CARD and blocked & bit(card):
                height, detours, blocked = height - 1, detours + 1, 0
        pattern += height * layout.place_values[pile]
    return detours + layout.detours[pattern]


@inlined
def _talon_detours(layout: Layout, state: State) -> int:
    """The waste, and each packet still to be drawn, is a stack whose cards leave from the top in this pass.

    A card above a lower one of its suit then makes a detour, unless it waits for the next pass with all beneath it,
    where each card takes its share of a draw. Costs are in such shares.
    """
    positions, waste, redeals = talon_parts(state)
    total, size = 0, waste
    while positions:
        shares = beneath = 0
        for height in range(1, min(size, count(positions)) + 1):
            card = layout.talon_cards[lowest(positions)]
            positions &= positions - 1
            shares += layout.draw * (above(beneath) >> card & 1)
            shares = min(shares, height) if redeals else shares
            beneath |= bit(card)
        total, size = total + shares, layout.draw
    return (total + layout.draw - 1) // layout.draw


@kernel
def estimate(layout: Layout, state: State) -> int:
    if layout.heuristic == BLIND:
        return 0
    positions, waste, _ = talon_parts(state)
    moves = count(unfounded(state))
    if layout.heuristic == DIGGER:
        return moves + 4 * count(cards_at(state, FACE_DOWN)) + 2 * count(positions) + waste
    if layout.heuristic >= DRAWS:
        moves += (count(positions) - waste + layout.draw - 1) // layout.draw
    if layout.heuristic >= DETOURS:
        moves += _table_detours(layout, state)
    if layout.heuristic >= DEFAULT:
        moves += _talon_detours(layout, state)
    return moves
