"""What an engine offers to the layers above, and how to get one."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from winnable.errors import InputError
from winnable.games.registry import room
from winnable.games.rules import Rules
from winnable.results import Limits, Outcome

T = TypeVar("T")


class Engine(Protocol):
    """A solver with its own memory, for one thread at a time."""

    def solve(self, boards: Any) -> list[Outcome]:
        """An outcome for each `BoardStruct`, with every win replayed. After `stop`, only for those finished by then."""

    def stop(self) -> None:
        """Ends the present `solve` within milliseconds, and every later one. Any thread may call it."""


def parts_of(rules: Rules) -> dict[str, str]:
    """The prunings and rungs of this game's verdict engine that can be switched off, each with a line about it."""
    return room(rules, "packed.parts").PARTS


def verdict_engine(rules: Rules, limits: Limits, off: Collection[str] = ()) -> Engine:
    """The engine that says whether a position can be won, less the parts named in `off`."""
    for name in set(off) - parts_of(rules).keys():
        raise InputError(f"{rules.kind} has no part {name!r} to switch off: it has {', '.join(parts_of(rules))}")
    return room(rules, "packed.engine").PackedEngine(rules, limits, frozenset(off))


def deal_boards(rules: Rules, deals: Any) -> Any:
    """The boards that `Engine.solve` takes, from an array with a row of cards for each fresh deal."""
    from winnable.games.board_struct import deal_structs

    return deal_structs(room(rules, "referee").lay_out(rules, range(len(rules.deck))), deals)


def interruptibly(work: Callable[[], T], stop: Callable[[], None]) -> T:
    """Runs kernels on another thread, since Python sees Ctrl-C only on the main one and only between kernels."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    try:
        thread.start()
        while thread.is_alive():
            thread.join(0.2)  # Windows cannot interrupt a wait that has no timeout
    except BaseException:
        stop()
        raise
    return future.result()
