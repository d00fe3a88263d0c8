"""From a board to a state, and back."""

from winnable.games.board_struct import BoardStruct
from winnable.games.four_packs.piles.state import (
    END,
    ONE_CARD,
    Layout,
    State,
    bottom_of,
    cards_left,
    flip,
    position_from,
    replace_pile,
    stock_size,
    talon_size,
)
from winnable.games.state_view import View
from winnable.jit.kernels import kernel
from winnable.moves import MAX_PILES


@kernel
def read_board(layout: Layout, board: BoardStruct, state: State) -> None:
    for place in range(MAX_PILES):
        state.piles[place] = 0
    for place in range(layout.piles):
        if board.sizes[place]:
            replace_pile(state, 0, ONE_CARD * board.sizes[place] + board.piles[place, 0])
    size = board.waste_size + board.stock_size
    state.early = state.late = 0
    for position in range(size):
        card = board.waste[position] if position < board.waste_size else board.stock[size - 1 - position]
        layout.talon_cards[position] = card
        flip(state, position)
    state.cursor, state.waste_closed = position_from(state, board.waste_size), board.waste_closed
    state.redeals = layout.passes - board.pass_number if layout.passes else 1


@kernel
def lay_out(layout: Layout, state: State, view: View) -> None:
    """The longest pile is first."""
    board = view.board
    board.pile_count, board.stock_size = layout.piles, stock_size(state)
    board.waste_size = talon_size(state) - board.stock_size
    for place in range(layout.piles):
        board.sizes[place], card = state.piles[place] // ONE_CARD, bottom_of(state.piles[place])
        for depth in range(board.sizes[place]):
            board.piles[place, depth], card = card, layout.wanted[ONE_CARD + card]
    index, position = 0, position_from(state, 0)
    while position != END:
        if index < board.waste_size:
            board.waste[index] = layout.talon_cards[position]
        else:
            board.stock[board.waste_size + board.stock_size - 1 - index] = layout.talon_cards[position]
        index, position = index + 1, position_from(state, position + 1)
    view.cards_left = cards_left(state)
    view.redeals_left = min(state.redeals, index) if layout.passes else index
