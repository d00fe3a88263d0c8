"""A loss proved again, by a search that shares no state, no move and no relaxation with the verdict engine."""

from winnable.games.board import Board
from winnable.games.board_struct import to_structs
from winnable.games.engines import interruptibly
from winnable.games.piles_engine import DEEPEST_FIRST, PilesEngine
from winnable.games.rules import Rules
from winnable.results import Limits, Outcome

RELAXATIONS = ("dry-run",)


def second_opinion(rules: Rules, board: Board, limits: Limits) -> Outcome:
    """Unwinnable if every line was tried; winnable, with its moves, if there is a win after all; or else unknown."""
    engine = PilesEngine(rules, limits, DEEPEST_FIRST, off=RELAXATIONS)
    return interruptibly(lambda: engine.solve(to_structs([board]))[0], engine.stop)
