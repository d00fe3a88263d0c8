"""Decides one position."""

import contextlib
import threading
from collections.abc import Callable, Collection, Hashable, Iterator

from winnable.errors import InputError
from winnable.games.board import Board
from winnable.games.engines import Engine, interruptibly, verdict_engine
from winnable.games.notation import refuse_unseen
from winnable.games.referees import referee_of, replay
from winnable.moves import unpack
from winnable.play.game import Position
from winnable.results import Limits, Outcome, Result, Verdict, result_of

_KEPT_ENGINES = 2
_idle: dict[Hashable, Engine] = {}  # so that a loop over deals sets up its table once
_idle_lock = threading.Lock()


def solve(
    deal: Position,
    *,
    shortest: bool = False,
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    off: Collection[str] = (),
) -> Result:
    """Whether a player who knows where every card is can win: with the moves, or with what proved the loss.

    The verdict is unknown if a limit is hit: `max_nodes`, `timeout` in seconds, or `memory` such as "500M".
    `shortest` seeks the fewest moves. `off` names prunings to switch off, which changes only the effort.
    """
    if not isinstance(deal, Position):
        raise InputError(f"solve takes a position, as from game.deal(seed) or game.parse(text), not {repr(deal)[:40]}")
    rules, board, limits = deal.game._rules, deal._board, Limits.of(max_nodes, timeout, memory)
    refuse_unseen(board)
    parts = frozenset([off] if isinstance(off, str) else off)
    with _borrowed((rules, limits, parts), lambda: verdict_engine(rules, limits, parts)) as engine:
        outcome = _outcome(engine, board)
    if outcome.verdict == Verdict.WINNABLE:
        assert referee_of(rules).is_won(rules, replay(rules, board, unpack(outcome.solution)))
    return result_of(outcome, deal.game.name, deal.game.rules, str(deal), shortest)


def _outcome(engine: Engine, board: Board) -> Outcome:
    from winnable.games.board_struct import to_structs

    return interruptibly(lambda: engine.solve(to_structs([board])), engine.stop)[0]


@contextlib.contextmanager
def _borrowed(key: Hashable, make: Callable[[], Engine]) -> Iterator[Engine]:
    """An engine that no other thread is using. One that is interrupted stays stopped, so it is not kept."""
    with _idle_lock:
        engine = _idle.pop(key, None)
    engine = engine or make()
    yield engine
    with _idle_lock:
        _idle[key] = engine
        if len(_idle) > _KEPT_ENGINES:
            del _idle[next(iter(_idle))]
