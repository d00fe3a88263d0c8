"""Replays many lines of Four Packs at once."""

from typing import Any

from winnable.games.four_packs.replay import new_replay, replays
from winnable.games.four_packs.rules import FourPacksRules
from winnable.games.line_check import check_each
from winnable.jit.kernels import entry

_loop = check_each("four_packs", replays)


@entry
def _check_lines(rules: Any, boards: Any, moves: Any, ends: Any) -> int:
    return _loop(rules, boards, moves, ends)


def winning_lines(rules: FourPacksRules, boards: Any, moves: Any, ends: Any) -> int:
    return _check_lines(new_replay(rules), boards, moves, ends)
