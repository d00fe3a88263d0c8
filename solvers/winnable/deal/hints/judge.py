"""Solves the positions that a hint asks about, in each layout of the unseen cards, on all workers."""

import functools
import itertools
import math
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from winnable.core.board import Board
from winnable.core.moves import REDEAL, unpack
from winnable.core.results import Limits, Outcome, Verdict
from winnable.core.rules import Rules
from winnable.deal.hints.unseen import filled
from winnable.games.registry import referee_of, verdict_engine
from winnable.workers.interrupts import interruptibly
from winnable.workers.order import solve_in_order
from winnable.workers.pools import MakeBoards, MakeEngine, Pool

NO_MOVE = -1
LARGEST_CHUNK = 8
FIRST_ROUND = 4  # layouts, when time is short


class Tally(NamedTuple):
    """What is known of one position: an element of each array for each layout."""

    won: Any
    undecided: Any
    length: Any  # of the solution that was found, or 0
    first_move: Any  # of that solution, or NO_MOVE

    @classmethod
    def lost(cls, layouts: int) -> "Tally":
        return cls(np.zeros(layouts, bool), np.zeros(layouts, bool), np.zeros(layouts, int), np.full(layouts, NO_MOVE))

    @classmethod
    def joined(cls, parts: Iterable["Tally"]) -> "Tally":
        """Of one position, each part among other layouts."""
        return cls(*map(np.maximum.reduce, zip(*parts, strict=True)))

    @property
    def wins(self) -> int:
        return int(self.won.sum())

    @property
    def unknown(self) -> int:
        return int(self.undecided.sum())

    def record(self, layout: int, outcome: Outcome) -> None:
        self.won[layout] = outcome.verdict == Verdict.WINNABLE
        self.undecided[layout] = outcome.verdict == Verdict.UNKNOWN
        if outcome.solution:
            self.length[layout], self.first_move[layout] = outcome.length, unpack(outcome.solution[:2])[0]


class _Hurried:
    """An engine that stops at a deadline, and leaves undecided what it has not solved by then."""

    def __init__(self, rules: Rules, limits: Limits, deadline: float) -> None:
        self._engine = verdict_engine(rules, limits)
        self._alarm = threading.Timer(min(deadline - time.monotonic(), threading.TIMEOUT_MAX), self._engine.stop)
        self._alarm.daemon = True
        self._alarm.start()

    def solve(self, boards: Any) -> list[Outcome]:
        outcomes = self._engine.solve(boards)
        return outcomes + [Outcome(Verdict.UNKNOWN, "", 0, 0.0)] * (len(boards) - len(outcomes))

    def stop(self) -> None:
        self._alarm.cancel()
        self._engine.stop()


class Judge:
    def __init__(self, rules: Rules, limits: Limits, layouts: Any, pool: Pool) -> None:
        self.rules = rules
        self.nodes = 0  # so far
        self._make_engine: MakeEngine = functools.partial(verdict_engine, rules, limits)
        self._limits, self._layouts, self._pool, self._deadline = limits, layouts, pool, math.inf

    def share_timeout(self, board: Board, seconds: float | None) -> None:
        """From now on the timeout is so many seconds, for all positions together. Loading the engine does not count."""
        if seconds is not None:
            engine = verdict_engine(self.rules, Limits(1, None, self._limits.memory))
            interruptibly(lambda: engine.solve(filled(board, self._layouts[:1])), engine.stop)
            self._deadline = time.monotonic() + seconds
            self._make_engine = functools.partial(_Hurried, self.rules, self._limits, self._deadline)

    def weigh(self, board: Board) -> tuple[Tally, dict[int, Tally]]:
        """The position's tally, and each move's. The moves may decide a layout that its own search did not."""
        if referee_of(self.rules).is_won(self.rules, board):
            return self.tally(board), {}
        befores, afters = [], []
        for among in self._rounds():
            befores.append(self.tally(board, among))
            afters.append(self._after_each_move(board, befores[-1]))
        before, after = Tally.joined(befores), {move: Tally.joined(each[move] for each in afters) for move in afters[0]}
        won, undecided = before.won.copy(), before.undecided & False
        for tally in after.values():
            won |= tally.won
            undecided |= tally.undecided
        return before._replace(won=won, undecided=undecided & ~won), after

    def _rounds(self) -> list[Any]:
        """Before a deadline the layouts are taken in growing rounds, so that every move has its turn in some."""
        numbers = np.arange(len(self._layouts))
        rounds = np.log2(1 + numbers // FIRST_ROUND).astype(int) * (self._deadline < math.inf)
        return [rounds == number for number in np.unique(rounds)]

    def tally(self, board: Board, among: Any = None) -> Tally:
        """Solves a numbered board in the layouts that `among` marks, or in all. The rest count as lost."""
        return self._tallies([(board, np.ones(len(self._layouts), bool) if among is None else among)])[0]

    def _after_each_move(self, board: Board, before: Tally) -> dict[int, Tally]:
        """No move saves a lost layout, and the first move of a solution keeps its win. The rest are solved."""
        referee = referee_of(self.rules)
        moves = referee.legal_moves(self.rules, board)
        alive = before.won | before.undecided
        questions = [(referee.play(self.rules, board, move), alive & (before.first_move != move)) for move in moves]
        tallies = dict(zip(moves, self._tallies(questions), strict=True))
        for move, tally in tallies.items():
            follows = before.first_move == move
            tally.won[follows], tally.length[follows] = True, before.length[follows] - (move != REDEAL)
        return tallies

    def _chunks(self, board: Board, rows: Any) -> Iterator[MakeBoards]:
        size = min(1 + len(rows) // LARGEST_CHUNK, LARGEST_CHUNK)
        for start in range(0, len(rows), size):
            yield functools.partial(filled, board, self._layouts[rows[start : start + size]])

    def _tallies(self, questions: Sequence[tuple[Board, Any]]) -> list[Tally]:
        tallies = [Tally.lost(len(among))._replace(undecided=among.copy()) for _, among in questions]
        asked = [np.flatnonzero(among) for _, among in questions]
        chunks = itertools.chain(*map(self._chunks, (board for board, _ in questions), asked))
        in_time = itertools.takewhile(lambda _: time.monotonic() < self._deadline, chunks)
        outcomes = solve_in_order(self._pool, self._make_engine, in_time)
        for tally, rows in zip(tallies, asked, strict=True):
            for layout, outcome in zip(rows.tolist(), outcomes, strict=False):
                tally.record(layout, outcome)
                self.nodes += outcome.nodes
        return tallies
