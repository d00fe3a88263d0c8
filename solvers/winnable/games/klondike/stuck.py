"""A quick proof that no unseen card can be reached, for games whose cards can be moved about in very many ways.

It gathers all that could ever happen before a card turns up, as if no move used anything up: a card that can once be
on top of a pile stays there for all to lie on. By induction on a real line of moves, each is among those gathered. So
if none of them moves a card off a face-down one or shows an unseen card of the stock, no real move does.
"""

from itertools import accumulate, pairwise

from winnable.core.board import Board
from winnable.core.cards import UNSEEN
from winnable.games.klondike.rules import KlondikeRules


def _turning_shows(rules: KlondikeRules, board: Board, moving: set[int]) -> set[int]:
    """The cards that can be on top of the waste, if only those that are `moving` ever leave it.

    Such a card ends a packet or the stock, or the next has left. In this pass the packets stay as they are. In a later
    one the nth card ends a packet only if at least n mod `draw` have left from before it.
    """
    talon, step = board.waste + board.stock, rules.draw
    gone = accumulate((card in moving for card in talon[:-1]), initial=0)
    later = [card for (n, card), before in zip(enumerate(talon, 1), gone, strict=False) if n % step <= before]
    uncovered = [card for card, following in pairwise(talon) if following in moving]
    return {*board.waste[-1:], *board.stock[step - 1 :: step], *talon[-1:], *later, *uncovered}


def is_plainly_stuck(rules: KlondikeRules, board: Board) -> bool:
    if rules.deals_to_piles and board.stock:  # those cards come to the table without having to land
        return False
    runs = [(pile[hidden:], hidden) for pile, hidden in zip(board.piles, board.face_down, strict=True) if pile]
    under = {card: parent for run, _ in runs for parent, card in pairwise(run)}
    face_up = {card for run, _ in runs for card in run}
    founded = {4 * rank + suit for suit, height in enumerate(board.foundations) for rank in range(height)}
    tops, has_space = {run[-1] for run, _ in runs}, len(runs) < rules.piles
    rising: set[int] = set()  # the cards that can go to a foundation, beside those that are there now
    moving: set[int] = set()  # and those that can leave the place where they are now
    at_hand = _turning_shows(rules, board, moving)

    def can_land(card: int) -> bool:
        """Anywhere but where it is."""
        fills = rules.spaces == "any" or (rules.spaces == "kings" and card // 4 == rules.ranks - 1)
        return (has_space and fills) or any(top != under.get(card) and rules.may_lie_on(card, top) for top in tops)

    size = -1
    while size != (size := len(tops) + len(at_hand) + len(rising) + len(moving) + has_space):
        if UNSEEN in at_hand or any(hidden and run[0] in moving for run, hidden in runs):
            return False
        falling = {card for card in founded if rules.worry_back and card + 4 not in founded - moving}
        landing = set(filter(can_land, face_up | at_hand | falling))
        rising |= {card for card in (tops | at_hand) - founded if card < 4 or card - 4 in founded | rising}
        moving |= landing | rising
        tops |= (landing - face_up) | {under[card] for card in moving & under.keys()}
        has_space = has_space or any(run[0] in moving for run, _ in runs)
        at_hand = _turning_shows(rules, board, moving)
    return True
