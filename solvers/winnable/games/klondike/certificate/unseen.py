"""A proof by the certifier that no line shows an unseen card.

One in a pile shows when the card on it leaves home. One in the stock shows just when it could be played, if it needed
no place. Until then it does not matter which card each is, so they are named in any order.
"""

from dataclasses import replace
from itertools import pairwise

from winnable.core.board import Board
from winnable.core.cards import UNSEEN
from winnable.core.results import Limits
from winnable.games.klondike.certificate.certifier import is_proved, proof_about
from winnable.games.klondike.certificate.question import set_of
from winnable.games.klondike.rules import KlondikeRules
from winnable.notation.turned_cards import missing_cards

NODES = 20_000


def shows_no_card(rules: KlondikeRules, view: Board) -> bool:
    """False if that is not proved. The view must have an unseen card."""
    missing = missing_cards(rules, view)
    names = iter(missing)
    stock, waste, *piles = (
        tuple(next(names) if card == UNSEEN else card for card in cards)
        for cards in (view.stock, view.waste, *view.piles)
    )
    covers = (card for pile in piles for under, card in pairwise(pile) if under in missing)
    with proof_about(rules, replace(view, piles=tuple(piles), stock=stock, waste=waste)) as proof:
        proof.question.unseen = unseen = set_of(stock + waste) & set_of(missing)
        proof.question.wanted = unseen | set_of(covers)
        return is_proved(proof, Limits(NODES))
