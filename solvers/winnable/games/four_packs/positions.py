"""What is true of every position that Four Packs can reach, and so of every one that its engines are given."""

from itertools import pairwise

from winnable.cards import card_text
from winnable.games.board import Board, Cards
from winnable.games.four_packs.rules import FourPacksRules

FOUNDATIONS = 0


def pile_fault(rules: FourPacksRules, index: int, cards: Cards, face_down: int) -> str | None:
    if face_down:
        return "a card is face down, but this game deals every card face up"
    for below, card in pairwise(cards):
        if card != (below + 4) % (4 * rules.ranks):
            return f"{card_text(card)} cannot lie on {card_text(below)}, as piles go up in suit"
    return None


def board_fault(rules: FourPacksRules, board: Board) -> str | None:
    if rules.refill and board.stock and () in board.piles:
        return f"pile {board.piles.index(()) + 1} is empty, but a space is refilled at once while the stock lasts"
    if board.waste_closed and rules.waste_replay:
        return "the waste is closed only in a game without waste-replay"
    return "an empty waste cannot be closed" if board.waste_closed and not board.waste else None
