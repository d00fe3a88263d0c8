"""Sits a player at a table. The table holds the cards and makes the moves; the player is handed a view, and no more."""

from collections.abc import Callable, Iterator
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np

from winnable.core.errors import RejectedSolution
from winnable.core.moves import REDEAL
from winnable.core.results import Outcome, Verdict, seconds_of
from winnable.core.rules import Rules
from winnable.engines.board_struct import BoardStruct
from winnable.engines.compiled import BUFFERED_MOVES, LONGEST_LINE
from winnable.engines.simulator import SIGHTS, Simulator, conceal, observe
from winnable.jit.kernels import kernel, named
from winnable.jit.structs import Array, Struct, array, new, new_array
from winnable.jit.system import nanoseconds


class Proposal(Struct):
    """A player's next moves. Only the last of them may bring a card into sight."""

    seen: BoardStruct  # the player's own copy of the view, which it may change
    is_first: bool  # of a game
    is_last: bool  # the player has no more to play
    nodes: int  # the positions that it has valued in this game
    chance: float  # to win after these moves, if the player has an idea of it
    count: int
    moves: Array[int] = array(np.int16, LONGEST_LINE)


class Table(Struct):
    sight: int
    packet: int  # the cards turned at a time
    only_asks: bool  # the cards are elsewhere: the player is asked once about `proposal.seen`, and no move is made
    interrupted: bool  # Python sets this, from another thread
    board: BoardStruct
    seen: BoardStruct
    proposal: Proposal


class Tally(Struct):
    is_legal: bool
    won: bool
    score: int
    moves: int
    length: int
    nodes: int
    nanoseconds: int


@kernel
def propose_move(proposal: Proposal, move: int) -> None:
    proposal.moves[min(proposal.count, LONGEST_LINE - 1)] = move
    proposal.count += proposal.count < LONGEST_LINE


def play_each(name: str, simulator: Simulator, propose: Callable[[Any, Proposal], None]) -> Callable[..., int]:
    """Makes the body of a player's entry. `propose(player, proposal)` starts with no moves in the proposal."""
    step, is_won, score = simulator.step, simulator.is_won, simulator.score

    @kernel
    @named(name)
    def play(rules: Any, table: Table, player: Any, tally: Tally, line: Array[int]) -> None:
        proposal = table.proposal
        tally.is_legal, tally.moves, tally.length = True, 0, 0
        proposal.is_first, proposal.is_last, proposal.nodes = True, False, 0
        while not (proposal.is_last or table.interrupted or is_won(rules, table.board)):
            proposal.seen, proposal.count = table.seen, 0
            propose(player, proposal)
            proposal.is_first = False
            for index in range(proposal.count):
                move = proposal.moves[index]
                if tally.moves == LONGEST_LINE:
                    return
                line[tally.moves] = move
                tally.moves, tally.length = tally.moves + 1, tally.length + (move != REDEAL)
                if not (step(rules, table.board, move) and step(rules, table.seen, move)):
                    tally.is_legal = False
                    return
                observe(table.board, table.seen, table.sight)

    @kernel
    @named(name)
    def loop(rules: Any, table: Table, player: Any, boards: Any, results: Any, lines: Any) -> int:
        """Returns how many games it played: not all, if it is interrupted or `lines` fills up."""
        if table.only_asks:
            propose(player, table.proposal)
            return 0
        used = 0
        for index in range(len(boards)):
            if used + LONGEST_LINE > len(lines):
                return index
            tally, started = results[index], nanoseconds()
            table.board, table.seen = boards[index], boards[index]
            conceal(table.seen, table.packet, table.sight)
            play(rules, table, player, tally, lines[used:])
            if table.interrupted:
                return index
            tally.won, tally.score = is_won(rules, table.board), score(rules, table.board)
            tally.nodes, tally.nanoseconds = table.proposal.nodes, nanoseconds() - started
            used += tally.moves
        return len(boards)

    return loop


class Plan(NamedTuple):
    """A `Proposal`, for Python."""

    moves: list[int]
    is_last: bool
    chance: float


class SeatedPlayer:
    """An `Engine` that plays. A game that it wins is winnable, and of any other deal it says nothing: unknown."""

    def __init__(self, run: Callable[..., int], simulator: Simulator, rules: Rules, sight: str, player: Any) -> None:
        """`run` is an entry made with `play_each`."""
        self._run, self._rules, self._player = run, simulator.rules_struct(rules), player
        self._table, self._lines = new(Table), new_array(np.int16, BUFFERED_MOVES)
        self._table.packet, self._table.sight = rules.packet, SIGHTS.index(sight)

    def stop(self) -> None:
        self._table.interrupted = True

    def propose(self, view: Any, is_first: bool = True) -> Plan:
        """What it would do, seeing this `BoardStruct`. Unless `is_first`, its last proposal led here."""
        proposal: Any = self._table.proposal
        proposal.seen, proposal.is_first, proposal.count, self._table.only_asks = view, is_first, 0, True
        self._run(self._rules, self._table, self._player, new_array(BoardStruct, 0), new_array(Tally, 0), self._lines)
        self._table.only_asks = False
        chance = min(max(float(proposal.chance), 0.0), 1.0)  # an estimate less its luck may stray outside
        return Plan(proposal.moves[: proposal.count].tolist(), bool(proposal.is_last), chance)

    def solve(self, boards: Any) -> list[Outcome]:
        outcomes: list[Outcome] = []
        while len(outcomes) < len(boards) and not self._table.interrupted:
            left = boards[len(outcomes) :]
            results = new_array(Tally, len(left))
            count = self._run(self._rules, self._table, self._player, left, results, self._lines)
            outcomes += self._outcomes(results[:count])
        return outcomes

    def _outcomes(self, tallies: Any) -> Iterator[Outcome]:
        """A column at a time, as a quick player's game takes little longer than Python would to read its tally."""
        if not tallies["is_legal"].all():
            raise RejectedSolution
        ends = [0, *(2 * tallies["moves"].cumsum()).tolist()]
        played = self._lines[: ends[-1] // 2].astype("<i2").tobytes()
        lines = [played[start:end] for start, end in pairwise(ends)]
        verdicts = map((Verdict.UNKNOWN, Verdict.WINNABLE).__getitem__, tallies["won"].tolist())
        nodes, lengths, scores = (tallies[name].tolist() for name in ("nodes", "length", "score"))
        seconds: Any = seconds_of(tallies["nanoseconds"])
        return map(Outcome, verdicts, repeat(""), nodes, seconds.tolist(), lines, lengths, repeat(None), scores)
