"""What each game's `referee.py` offers, and the replay of a line of moves."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from winnable.errors import IllegalMove, RejectedSolution
from winnable.games.board import Board
from winnable.games.registry import room
from winnable.games.rules import Rules
from winnable.moves import move_text


class Referee(Protocol):
    """The rules as written: plain Python, with no code that an engine shares."""

    def lay_out(self, rules: Any, cards: Sequence[int]) -> Board:
        """A fresh deal, from its cards in the order of its text."""

    def legal_moves(self, rules: Any, board: Board) -> list[int]: ...

    def play(self, rules: Any, board: Board, move: int) -> Board:
        """The board after the move. Raises `IllegalMove`, with the reason alone."""

    def is_won(self, rules: Any, board: Board) -> bool: ...


def referee_of(rules: Rules) -> Referee:
    return room(rules, "referee")


def replay(rules: Rules, board: Board, moves: Iterable[int]) -> Board:
    """The board after all the moves. Raises `IllegalMove`, naming the first that is."""
    referee = referee_of(rules)
    for number, move in enumerate(moves, 1):
        try:
            board = referee.play(rules, board, move)
        except IllegalMove as fault:
            raise IllegalMove(f"move {number}, {move_text(move)}, is illegal: {fault}") from None
    return board


def confirm_win(rules: Rules, board: Board, moves: Iterable[int]) -> None:
    """Raises `RejectedSolution` unless an engine's moves win."""
    try:
        end = replay(rules, board, moves)
    except IllegalMove as fault:
        raise RejectedSolution from fault
    if not referee_of(rules).is_won(rules, end):
        raise RejectedSolution
