"""What the games' simulators share. A simulator is the referee's one compiled twin, which the tests hold equal to it.

A *view* is a board with UNSEEN for each card that a player has not seen. Moves are made on it as on the board itself.
"""

from collections.abc import Callable
from typing import Any, Protocol

from winnable.core.cards import UNSEEN
from winnable.engines.board_struct import BoardStruct
from winnable.jit.kernels import kernel, named
from winnable.jit.structs import Array

# Besides the face-up cards a player sees the waste's top card, or each whole packet as it is drawn, or the stock too.
SIGHTS = ("top", "packet", "stock")
TOP, PACKET, WHOLE_STOCK = range(3)
MOST_MOVES = 512  # that are legal in one position


class Simulator(Protocol):
    """A game's `simulator.py`. Its kernels take the rules as `rules_struct` gives them."""

    def rules_struct(self, rules: Any) -> Any: ...

    def legal_moves(self, rules: Any, board: BoardStruct, moves: Array[int]) -> int:
        """Writes them into `moves`, in the referee's order, and returns how many there are."""

    def step(self, rules: Any, board: BoardStruct, move: int) -> bool:
        """Makes the move if it is legal, and says whether it was."""

    def is_won(self, rules: Any, board: BoardStruct) -> bool: ...

    def score(self, rules: Any, board: BoardStruct) -> int: ...

    def winning_lines(self, rules: Any, boards: Any, moves: Any, ends: Any) -> int:
        """How many lines win before one does not. They lie end to end in `moves`, and are played on `boards`."""


@kernel
def draw(count: int, board: BoardStruct) -> bool:
    turned = min(count, board.stock_size)
    for index in range(turned):
        board.waste[board.waste_size + index] = board.stock[board.stock_size - 1 - index]
    board.waste_size += turned
    board.stock_size -= turned
    board.waste_closed &= turned == 0
    return turned > 0


@kernel
def may_redeal(passes: int, board: BoardStruct) -> bool:
    """`passes` is 0 if they are unlimited."""
    return board.stock_size == 0 and board.waste_size > 0 and board.pass_number != passes


@kernel
def redeal(passes: int, board: BoardStruct) -> bool:
    if not may_redeal(passes, board):
        return False
    for index in range(board.waste_size):
        board.stock[index] = board.waste[board.waste_size - 1 - index]
    board.stock_size, board.waste_size, board.waste_closed = board.waste_size, 0, False
    board.pass_number += passes != 0
    return True


@kernel
def conceal(view: BoardStruct, packet: int, sight: int) -> None:
    """Turns a board into the view of a player who has seen just what must have been in sight on the way to it."""
    for pile in range(view.pile_count):
        for depth in range(view.face_down[pile]):
            view.piles[pile, depth] = UNSEEN
    misses_cards = sight == TOP and packet > 1
    for depth in range(view.waste_size - 1 if misses_cards else 0):
        view.waste[depth] = UNSEEN
    if sight != WHOLE_STOCK and (misses_cards or view.pass_number == 1):
        for depth in range(view.stock_size):
            view.stock[depth] = UNSEEN


@kernel
def observe(board: BoardStruct, view: BoardStruct, sight: int) -> None:
    """Writes into a view the cards that have come into sight, after the same move on both."""
    for pile in range(board.pile_count):
        top = max(view.sizes[pile] - 1, 0)
        if view.piles[pile, top] == UNSEEN and view.sizes[pile]:
            view.piles[pile, top] = board.piles[pile, top]
    depth = board.waste_size - 1
    while depth >= 0 and view.waste[depth] == UNSEEN:
        view.waste[depth] = board.waste[depth]
        depth = -1 if sight == TOP else depth - 1


def replayers(name: str, step: Callable[..., bool], is_won: Callable[..., bool]) -> tuple[Any, Any]:
    """Makes a simulator's `replays`, and the body of its `winning_lines`."""

    @kernel
    @named(name)
    def replays(rules: Any, board: BoardStruct, line: Array[int], moves: int) -> bool:
        """Whether the first `moves` of `line` are legal and win. It plays them on `board`."""
        for index in range(moves):
            if not step(rules, board, line[index]):
                return False
        return is_won(rules, board)

    @kernel
    @named(name)
    def winning_lines(rules: Any, boards: Any, moves: Any, ends: Any) -> int:
        start = 0
        for index in range(len(boards)):
            if not replays(rules, boards[index], moves[start : ends[index]], ends[index] - start):
                return index
            start = ends[index]
        return len(boards)

    return replays, winning_lines
