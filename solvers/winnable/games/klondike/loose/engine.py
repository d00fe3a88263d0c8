"""The engines for verdicts and for best scores: their memory, and the one entry that they share."""

from typing import Any

import numpy as np

from winnable.core.errors import RejectedSolution
from winnable.core.results import Limits, Outcome, Verdict, seconds_of
from winnable.engines.board_struct import BoardStruct
from winnable.engines.compiled import LIMIT_REASONS, REJECTED, Answer, CompiledEngine, answer_each
from winnable.games.klondike.loose.boards import read_board
from winnable.games.klondike.loose.moves import MOST_CHILDREN, next_move
from winnable.games.klondike.loose.prunings import PRUNINGS
from winnable.games.klondike.loose.relaxation import MOST_NODES, Relaxation, Setting, Settled, SketchNode
from winnable.games.klondike.loose.search import MOST_COST, PACE, Pace, Queued, Queues, Solver, best_score, search
from winnable.games.klondike.loose.state import LooseChild, LooseProblem, LooseState, set_rules
from winnable.games.klondike.rules import KlondikeRules
from winnable.games.klondike.simulator import score, step
from winnable.jit.bits import count
from winnable.jit.kernels import entry, inlined, kernel
from winnable.jit.structs import Array, Struct, array, new, new_array
from winnable.search.depth_first import Frame
from winnable.search.effort import INTERRUPTED, LOST, OPEN, WON, Effort
from winnable.search.table import new_table

EXHAUSTED = "every line of play gets stuck"
_VERDICTS = {WON: Verdict.WINNABLE, LOST: Verdict.UNWINNABLE, OPEN: Verdict.UNKNOWN}


class LooseAnswer(Answer):
    """Every one has a line to replay, if only of no moves, so its `verdict` is WON."""

    deal_verdict: int
    score: int
    upper_bound: int


class Writer(Struct):
    seeks_score: bool
    start: LooseState
    board: BoardStruct
    is_legal: bool
    steps: Array[int] = array(int, MOST_COST)


@kernel
def _write_line(solver: Solver, writer: Writer, board: BoardStruct, answer: LooseAnswer, line: Array[int]) -> None:
    """The way to the best state. The simulator makes each move, and so replays the line."""
    rules, steps, index = solver.problem.rules, 0, solver.queues.best
    while index:
        writer.steps[steps], steps = solver.table.entries[index].step, steps + 1
        index = solver.table.entries[index].parent
    writer.board, writer.is_legal, answer.moves, answer.score = board, True, 0, best_score(solver)
    while steps and writer.is_legal:
        move, is_last = next_move(rules.deals_to_piles, writer.board, writer.steps[steps - 1])
        line[answer.moves], answer.moves, steps = move, answer.moves + 1, steps - is_last
        writer.is_legal = step(rules, writer.board, move) and answer.moves < len(line)
    writer.is_legal &= score(rules, writer.board) == answer.score


@inlined
def _decide(both: tuple[Solver, Writer], board: BoardStruct, effort: Effort, answer: LooseAnswer, line: Any) -> int:
    solver, writer = both
    read_board(solver.problem, board, writer.start)
    cards = count(solver.problem.deck)
    answer.deal_verdict, answer.upper_bound = search(solver, writer.start, cards, effort), cards
    _write_line(solver, writer, board, answer, line)
    if writer.seeks_score and answer.deal_verdict == LOST:
        is_proved = search(solver, writer.start, answer.score + 1, effort) != OPEN
        if best_score(solver) > answer.score:
            _write_line(solver, writer, board, answer, line)
        answer.upper_bound = answer.score if is_proved else cards - 1
    answer.reason = effort.halt
    return OPEN if effort.halt == INTERRUPTED else WON


@inlined
def _replays(both: tuple[Solver, Writer], board: BoardStruct, line: Array[int], moves: int) -> bool:
    return both[1].is_legal


_solve = entry(answer_each("klondike_loose", decide=_decide, replays=_replays))  # type: ignore[arg-type]


class LooseEngine(CompiledEngine):
    _answer = LooseAnswer

    def __init__(self, rules: KlondikeRules, limits: Limits, off: frozenset[str], seeks_score: bool = False) -> None:
        super().__init__(limits)
        problem, self._writer = new(LooseProblem), new(Writer)
        set_rules(problem, rules)
        problem.prunings = sum(1 << index for index, name in enumerate(PRUNINGS) if name not in off)
        self._writer.seeks_score = seeks_score
        share = limits.memory // (16 if rules.deals_to_piles else 3)
        table, stack = new_table(Settled, share), (new_array(SketchNode, MOST_NODES), new_array(Frame, 64))
        self._solver = Solver(
            problem,
            np.array([PACE], new_array(Pace, 0).dtype)[0],
            new(Queues),
            new_table(Queued, limits.memory - share),
            new_array(LooseChild, MOST_CHILDREN),
            Relaxation(problem, new(Setting), table, *stack, self._effort),
        )

    def _run(self, boards: Any, effort: Effort, answers: Any, lines: Any) -> int:
        return _solve((self._solver, self._writer), boards, effort, answers, lines)

    def _explain(self, reason: int) -> str:
        return EXHAUSTED

    def _outcomes(self, answers: Any) -> list[Outcome]:
        outcomes, used = [], 0
        lines = self._lines.astype("<i2", copy=False)
        for replayed, halt, moves, length, nodes, elapsed, verdict, founded, bound in answers.tolist():
            if replayed == REJECTED:
                raise RejectedSolution
            is_open = founded < bound if self._writer.seeks_score else verdict == OPEN
            words = LIMIT_REASONS[halt] if is_open else self._explain(halt) if verdict == LOST else ""
            outcome = Outcome(_VERDICTS[verdict], words, nodes, seconds_of(elapsed))
            if self._writer.seeks_score or verdict == WON:
                outcome = outcome._replace(solution=lines[used : used + moves].tobytes(), length=length)
            outcomes.append(outcome._replace(score=founded, upper_bound=bound) if self._writer.seeks_score else outcome)
            used += moves
        return outcomes
