"""Replays many lines of Klondike at once."""

from typing import Any

from winnable.games.klondike.replay import replays, rules_struct
from winnable.games.klondike.rules import KlondikeRules
from winnable.games.line_check import check_each
from winnable.jit.kernels import entry

_loop = check_each("klondike", replays)


@entry
def _check_lines(rules: Any, boards: Any, moves: Any, ends: Any) -> int:
    return _loop(rules, boards, moves, ends)


def winning_lines(rules: KlondikeRules, boards: Any, moves: Any, ends: Any) -> int:
    return _check_lines(rules_struct(rules), boards, moves, ends)
