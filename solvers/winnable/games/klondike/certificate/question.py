"""What is to be proved: that no line from a position plays every card, or any of certain cards.

Some cards may be *wild*. A wild card is taken to have left home at the start, to be a seat, and to need none. No place
in the deal could make it more helpful, so what is proved then holds wherever the wild cards lie.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from winnable.core.board import Board
from winnable.core.moves import MAX_PILES
from winnable.games.klondike.packed.seats import FixedSeating
from winnable.games.klondike.packed.sets import CARDS
from winnable.games.klondike.rules import KlondikeRules
from winnable.jit.bits import bit, count, highest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array

FLOOR = 52  # among the places in sight, bit FLOOR + p says that no dealt card is left in pile p
MOST_PASSES, UNLIMITED = 10, -1  # more passes are taken as unlimited


class Question(Struct):
    build: int
    space_rule: int
    deck: int
    fillers: int  # the cards that may fill a space
    floors: int
    worry_back: bool
    draw: int
    redeals: int  # that are left, or UNLIMITED
    packet_ends: Array[int] = array(int, 53)  # for a waste of w cards: positions w - 1, w - 1 + draw, and so on
    talon: int  # the cards of the stock and the waste
    sizes: Array[int] = array(int, MAX_PILES)  # this and the next are of `dealt_piles`
    piles: Array[int] = array(np.int8, MAX_PILES, 52)

    named: int  # the cards that are not wild
    wanted: int  # if any, a line need only play one of these
    unseen: int  # wanted stock cards that count as played once they show, and so need no place
    minds_packets: bool  # whether a line must keep to the real packets, rather than the dry run's
    minds_deadlines: bool
    settled: int  # the piles' bottom cards, if each is to count as having landed on its own floor
    away: int  # this and the next two, at the start
    up: int
    sight: int
    uncovers: Array[int] = array(int, 52)  # by card: the place that its leaving brings into sight, as a set
    depth: Array[int] = array(int, 52)  # of a card in a pile

    stock: int  # all positions, with those of the waste first
    left: int  # those of the named cards
    cursor: int  # the positions below this are in the waste
    in_stock: int  # the named cards there
    position: Array[int] = array(int, 52)
    card_before: Array[int] = array(int, 53)  # as a set: the card at the position before this one


def set_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def members(cards: int) -> list[int]:
    return [card for card in range(cards.bit_length()) if cards >> card & 1]


def dealt_piles(board: Board) -> list[tuple[int, ...]]:
    """The cards of each pile that are taken to be at home: up to the first that is face up."""
    return [pile[: face_down + 1] for pile, face_down in zip(board.piles, board.face_down, strict=True)]


def set_position(question: Any, rules: KlondikeRules, board: Board) -> None:
    talon, deck = board.waste + board.stock, (1 << 4 * rules.ranks) - 1
    redeals = MOST_PASSES if rules.passes is None else rules.passes - board.pass_number
    question.build, question.space_rule, question.deck = rules.build_code, rules.spaces_code, deck
    question.fillers = {"kings": deck & ~(deck >> 4), "any": deck, "none": 0}[rules.spaces]
    question.floors, question.worry_back = (1 << rules.piles) - 1 << FLOOR, rules.worry_back
    question.draw, question.redeals = rules.draw, redeals if redeals < MOST_PASSES else UNLIMITED
    stride = set_of(range(0, 53, rules.draw))
    question.packet_ends = [stride << waste >> 1 & CARDS for waste in range(53)]
    question.up = set_of(4 * rank + suit for suit, height in enumerate(board.foundations) for rank in range(height))
    question.stock, question.cursor = (1 << len(talon)) - 1, len(board.waste)
    question.talon = set_of(talon)
    question.wanted = question.unseen = question.settled = question.uncovers = question.depth = 0
    question.minds_deadlines = False
    for index, pile in enumerate(dealt_piles(board)):
        question.sizes[index], question.piles[index, : len(pile)] = len(pile), pile
    question.position[list(talon)] = range(len(talon))
    question.card_before[1 : len(talon) + 1] = [1 << card for card in talon]


def mind_the_piles(question: Any, rules: KlondikeRules, board: Board) -> None:
    """Allows the lemmas for games in which any card fills a space, so that piles are what is scarce.

    They do not know of wild cards.
    """
    question.minds_deadlines = rules.passes == 1
    question.settled = 0 if rules.worry_back else set_of(pile[0] for pile in board.piles if pile)


@kernel
def pose(question: Question, named: int) -> None:
    """Makes all other cards wild."""
    home = tops = 0
    for pile in range(count(question.floors)):
        showing = bit(FLOOR + pile)
        for depth in range(question.sizes[pile]):
            card = question.piles[pile, depth]
            if named >> card & 1:
                question.uncovers[card], question.depth[card], showing = showing, depth, bit(card)
                home |= showing
        tops |= showing
    question.named, question.in_stock, question.left = named, question.talon & named, 0
    for position in range(count(question.stock)):
        question.left |= bit(position) if question.card_before[position + 1] & named else 0
    question.away = question.deck & ~home & ~question.in_stock
    question.sight = question.away | tops
    knows_packets = question.redeals == UNLIMITED or not question.cursor  # `counts` needs whole passes
    question.minds_packets = question.draw > 1 and question.left == question.stock and knows_packets


@inlined
def seating(question: Question) -> FixedSeating:
    return FixedSeating(question.build, question.space_rule, question.deck, question.fillers)


@inlined
def is_answered(question: Question, away: int) -> bool:
    return away & question.wanted != 0 if question.wanted else away == question.deck


@inlined
def top_of(question: Question, waste: int) -> int:
    """The last card at these positions, as a set."""
    return question.card_before[highest(waste) + 1]


@inlined
def cards_at(question: Question, positions: int) -> int:
    cards = 0
    while positions:
        cards |= top_of(question, positions & -positions)
        positions &= positions - 1
    return cards
