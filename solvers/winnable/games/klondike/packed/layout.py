"""The packed state, and what is known of a position before its search.

A card is *at home* until it first moves: locked in its pile, or in the stock or waste. A card that has left home and
is not founded is a *rider*: it lies on a *seat* (a face-up parent) or in a space.
"""

import numpy as np

from winnable.games.board_struct import BoardStruct
from winnable.games.klondike.packed.sets import ACES, CLUBS, twins
from winnable.games.klondike.replay import RulesStruct
from winnable.jit.bits import bit, bits_below
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.depth_first import Node

NO_CARD = 64  # what `lowest` gives for an empty set; arrays by card have a zero there


class State(Node):
    home: int
    founded: int
    tops: int  # the locked cards that are face up
    stock: int  # the cards of the stock and waste, by their positions at the start
    cursor: int  # the positions below this are in the waste
    redeals: int  # used so far; always 0 with unlimited passes
    spaces: int  # piles with no locked card
    # The move that led here: `card` left home, with `landing` on the foundations as it landed.
    card: int
    landing: int


class Layout(Struct):
    rules: RulesStruct
    parts: int
    deck: int
    kings: int
    redeals: int  # that are allowed from the start, or -1 for any number
    locked: int
    under_twin: int  # the locked cards with their twin higher in the same pile
    uncovers: Array[int] = array(int, NO_CARD + 1)  # the card beneath, if it becomes a top
    frees: Array[int] = array(int, NO_CARD + 1)  # the card beneath, if it already has its space
    depth: Array[int] = array(np.int8, 52)  # of a locked card: how many lie beneath it
    position: Array[int] = array(np.int8, 52)  # of a card in the stock or waste
    stock_card: Array[int] = array(np.int8, 52)  # at a position
    packet_ends: Array[int] = array(int, 53)  # for a waste of w cards: bits w - 1, w - 1 + draw, and so on


@kernel
def prepare(layout: Layout) -> None:
    """Fills in what depends on the rules alone."""
    layout.deck = bits_below(4 * layout.rules.ranks)
    layout.kings = ACES << 4 * (layout.rules.ranks - 1)
    for waste in range(53):
        layout.packet_ends[waste] = 0
        for size in range(waste, 53, layout.rules.draw):
            layout.packet_ends[waste] |= bit(size) >> 1


@kernel
def _read_pile(layout: Layout, board: BoardStruct, pile: int, start: State) -> None:
    beneath = 0
    locked = 0
    for depth in range(min(board.face_down[pile] + 1, board.sizes[pile])):
        card = board.piles[pile, depth]
        # A king at the bottom of its pile is the same as a king that has moved to a space.
        settled = depth == 1 and beneath & layout.kings != 0
        layout.uncovers[card], layout.frees[card] = (0, beneath) if settled else (beneath, 0)
        layout.depth[card] = depth
        layout.under_twin |= locked & twins(bit(card))
        beneath = bit(card)
        locked |= beneath
    if locked == beneath and locked & ~layout.kings == 0:
        start.spaces += 1
    else:
        layout.locked |= locked
        start.tops |= beneath


@kernel
def read_board(layout: Layout, board: BoardStruct, start: State) -> None:
    layout.locked = layout.under_twin = 0
    start.tops = start.spaces = start.founded = start.redeals = 0
    for pile in range(board.pile_count):
        _read_pile(layout, board, pile, start)
    for suit in range(4):
        start.founded |= CLUBS << suit & bits_below(4 * board.foundations[suit])
    size = board.waste_size + board.stock_size
    start.home, start.stock, start.cursor = layout.locked, bits_below(size), board.waste_size
    for position in range(size):
        card = board.waste[position] if position < board.waste_size else board.stock[size - 1 - position]
        layout.stock_card[position], layout.position[card] = card, position
        start.home |= bit(card)
    # A redeal is only ever made to play a card, so as many redeals as cards are as good as any number.
    left = layout.rules.passes - board.pass_number
    layout.redeals = left if layout.rules.passes and left < size else -1
