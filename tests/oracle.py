"""Plain search over a referee's moves: the truth for short decks."""

import heapq
import math

from winnable.core.scores import score_of
from winnable.games.registry import referee_of


def unordered(board):
    """The board, less the order of its piles, which no rule of Klondike depends on."""
    piles = tuple(sorted(zip(board.piles, board.face_down, strict=True)))
    return piles, board.stock, board.waste, board.pass_number, board.waste_closed


def plainly_winnable(rules, board, key=unordered, most_boards=math.inf):
    """None if it meets more boards than the most. It takes the most advanced first only to come to a win sooner."""
    referee = referee_of(rules)
    seen, waiting = {key(board)}, [(0, 0, board)]
    while waiting:
        *_, board = heapq.heappop(waiting)
        if referee.is_won(rules, board):
            return True
        for move in reversed(referee.legal_moves(rules, board)):
            after = referee.play(rules, board, move)
            if (found := key(after)) not in seen:
                seen.add(found)
                heapq.heappush(waiting, (sum(after.face_down) - score_of(after), -len(seen), after))
        if len(seen) > most_boards:
            return None
    return False
