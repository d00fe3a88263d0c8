"""The packed engine and the search with real piles, in turns.

With one pass, spaces for any card and no deadlines, the packed engine is slow on some deals that the other is not.
"""

import itertools
from dataclasses import replace
from typing import Any

from winnable.core.results import Limits, Outcome, Verdict
from winnable.engines.compiled import LIMIT_REASONS, CompiledEngine
from winnable.games.klondike.loose.engine import LooseEngine
from winnable.games.klondike.packed.engine import PackedEngine
from winnable.games.klondike.rules import KlondikeRules
from winnable.search.effort import MEMORY_LIMIT, NODE_LIMIT, TIME_LIMIT

FIRST_TURN, GROWTH = 5000, 3  # in nodes. Each turn begins afresh


class RelayEngine:
    def __init__(self, rules: KlondikeRules, limits: Limits, off: frozenset[str]) -> None:
        self._limits, half = limits, replace(limits, memory=limits.memory // 2)
        self._engines: list[CompiledEngine] = [PackedEngine(rules, half, off), LooseEngine(rules, half, off)]

    def stop(self) -> None:
        for engine in self._engines:
            engine.stop()

    def solve(self, boards: Any) -> list[Outcome]:
        packed, limits = self._engines[0], self._limits
        packed.limit_to(replace(limits, max_nodes=min(FIRST_TURN, limits.max_nodes)))
        outcomes = (self._finish(boards[index : index + 1], each) for index, each in enumerate(packed.solve(boards)))
        return list(itertools.takewhile(bool, outcomes))  # type: ignore[arg-type]

    def _finish(self, board: Any, outcome: Outcome) -> Outcome | None:
        """None if it is stopped. An engine that has filled its memory leaves the rest to the other."""
        limits, engines, budget = self._limits, self._engines[::-1], FIRST_TURN
        while outcome.verdict == Verdict.UNKNOWN and engines:
            nodes, seconds = limits.max_nodes - outcome.nodes, limits.timeout and limits.timeout - outcome.seconds
            if nodes <= 0 or (seconds is not None and seconds <= 0):
                return outcome._replace(reason=LIMIT_REASONS[NODE_LIMIT if nodes <= 0 else TIME_LIMIT])
            engine, budget = engines.pop(0), budget * GROWTH
            engine.limit_to(replace(limits, max_nodes=min(budget, nodes), timeout=seconds))
            if not (found := engine.solve(board)):
                return None
            spent = outcome.nodes + found[0].nodes, round(outcome.seconds + found[0].seconds, 6)
            outcome = found[0]._replace(nodes=spent[0], seconds=spent[1])
            engines += [engine] * (outcome.reason != LIMIT_REASONS[MEMORY_LIMIT])
        return outcome
