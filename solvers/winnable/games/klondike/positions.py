"""What is true of every position that Klondike can reach, and so of every one that its engines are given."""

from itertools import pairwise

from winnable.cards import card_text
from winnable.games.board import Board, Cards
from winnable.games.klondike.referee import legal_moves
from winnable.games.klondike.rules import BUILDS, KlondikeRules
from winnable.moves import WASTE, encode

FOUNDATIONS = 4


def pile_fault(rules: KlondikeRules, index: int, cards: Cards, face_down: int) -> str | None:
    if face_down > index:
        return f"{face_down} card{'s are' if face_down > 1 else ' is'} face down, but it is dealt only {index}"
    for parent, card in pairwise(cards[face_down:]):
        if not _may_lie_on(rules, card, parent):
            return (
                f"{card_text(card)} cannot lie on a face-up {card_text(parent)}, as piles go down, "
                f"{BUILDS[rules.build]}"
            )
    return None


def _may_lie_on(rules: KlondikeRules, card: int, parent: int) -> bool:
    """Asks the referee, on a table that holds these two cards alone."""
    free = rules.changed({"piles": 1, "force_aces": False})
    return encode(card, WASTE, 0) in legal_moves(free, Board(((parent,),), (0,), (), (card,), (0,) * FOUNDATIONS))


def board_fault(rules: KlondikeRules, board: Board) -> str | None:
    return "the waste is never closed in klondike" if board.waste_closed else None
