"""Replays many lines at once. Each game's `line_check.py` gives its referee's compiled twin this loop."""

from collections.abc import Callable
from typing import Any

from winnable.games.board_struct import BoardStruct
from winnable.jit.kernels import kernel, named
from winnable.jit.structs import Array


def check_each(
    name: str, replays: Callable[[Any, BoardStruct, Array[int], int], bool]
) -> Callable[[Any, Any, Any, Any], int]:
    @kernel
    @named(name)
    def winning_lines(rules: Any, boards: Any, moves: Any, ends: Any) -> int:
        """How many lines win before one does not. They lie end to end in `moves`, and may be played on `boards`."""
        start = 0
        for index in range(len(boards)):
            if not replays(rules, boards[index], moves[start : ends[index]], ends[index] - start):
                return index
            start = ends[index]
        return len(boards)

    return winning_lines
