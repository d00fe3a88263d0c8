"""A position as a user's heuristic or policy sees it, in either game."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from winnable.core.moves import MAX_PILES
from winnable.engines.board_struct import LONGEST_PILE, MOST_CARDS, BoardStruct
from winnable.jit.bits import bits_below, lowest
from winnable.jit.callbacks import Convention
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array

ALL_PILES = -1  # as a set of bits


class Card(Struct):
    """One that has not been seen has the rank 0 and the suit -1, and is not red."""

    rank: int  # 1 for the ace
    suit: int  # 0 to 3: clubs, hearts, spades, diamonds
    red: bool


class HeuristicState(NamedTuple):
    """What a heuristic is given. Every row of cards runs from the bottom to the top."""

    cards_left: int
    piles: list[Any]
    face_down: Any
    stock: Any
    waste: Any
    foundations: Any
    redeals_left: int
    ranks: int
    draw: int


class View(Struct):
    """The memory behind a `HeuristicState`. A game's `lay_out` writes from `board` to `foundation_count`."""

    parameters: int  # the address of the function's
    board: BoardStruct
    cards_left: int
    redeals_left: int
    ranks: int
    draw: int
    foundation_count: int
    pile_count: int
    face_down: Array[int] = array(np.int64, MAX_PILES)
    foundations: Array[int] = array(np.int64, 4)
    stock_size: int
    waste_size: int
    sizes: Array[int] = array(np.int64, MAX_PILES)
    stock: Array[Card] = array(Card, MOST_CARDS)
    waste: Array[Card] = array(Card, MOST_CARDS)
    piles: Array[Any] = array(Card, MAX_PILES, LONGEST_PILE)


@inlined
def spell_card(card: Card, code: int) -> None:
    card.rank, card.suit = (code >> 2) + 1, code & 3 | code >> 7
    card.red = code & 0x81 == 1


@inlined
def _spell_row(cards: Any, codes: Any, before: int, size: int) -> int:
    """A move changes a row only at its top. So of the cards that it had `before`, only one can differ."""
    for index in range(max(min(before, size) - 1, 0), size):
        spell_card(cards[index], codes[index])
    return size


@kernel
def spell_out(view: View, board: BoardStruct, piles: int) -> None:
    """Fills in the rest of a view. If it shows the board as it was one move ago, `piles` may be those that changed."""
    kept = piles != ALL_PILES
    view.pile_count = board.pile_count
    view.stock_size = _spell_row(view.stock, board.stock, view.stock_size * kept, board.stock_size)
    view.waste_size = _spell_row(view.waste, board.waste, view.waste_size * kept, board.waste_size)
    piles &= bits_below(board.pile_count)
    while piles:
        pile, piles = lowest(piles), piles & piles - 1
        view.sizes[pile] = _spell_row(view.piles[pile], board.piles[pile], view.sizes[pile] * kept, board.sizes[pile])
        view.face_down[pile] = board.face_down[pile]
    for suit in range(4):
        view.foundations[suit] = board.foundations[suit]


def state_of(view: Any) -> HeuristicState:
    """Each array has its true length, so that an index beyond it is an error."""
    piles = [view.stock[:0]] * view.pile_count  # which takes memory once, where a list that grows would several times
    for pile in range(view.pile_count):
        piles[pile] = view.piles[pile, : view.sizes[pile]]
    rest = state_without_piles(view)
    return HeuristicState(rest[0], piles, *rest[2:])


@inlined
def state_without_piles(view: Any) -> HeuristicState:
    """Their list costs more than all the rest. A function that reads them does not compile with this."""
    return HeuristicState(
        view.cards_left,
        None,  # type: ignore[arg-type]
        view.face_down[: view.pile_count],
        view.stock[: view.stock_size],
        view.waste[: view.waste_size],
        view.foundations[: view.foundation_count],
        view.redeals_left,
        view.ranks,
        view.draw,
    )


def _arguments(view: Any, state: HeuristicState) -> tuple[Any, ...]:
    return (state,)


def _caller(heuristic: Callable[..., float]) -> Callable[[Any, HeuristicState, Any], float]:
    return lambda view, state, parameters: heuristic(state, *parameters)


HEURISTIC = Convention(View, (state_of,), _arguments, _caller)
