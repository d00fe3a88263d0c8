"""`verify`, for a store too."""

import os

from winnable.games.text_files import Source, naming
from winnable.play import verify as results
from winnable.render.words import counted
from winnable.results import Limits
from winnable.study.store.database import Database
from winnable.study.store.series import Series

_SQLITE = b"SQLite format 3\0"


def verify(
    result: results.Checkable,
    *,
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> results.Verification:
    """Checks a `Result`, its dict, or the path of a JSON file of results or of a store.

    A win is replayed on the referee. A loss is proved again on a second engine, within the limits; in a store, it is
    only counted.
    """
    if isinstance(result, str | os.PathLike) and _is_store(result):
        Limits.of(max_nodes, timeout, memory)
        return _verify_store(result)
    return results.verify(result, max_nodes=max_nodes, timeout=timeout, memory=memory)


def _is_store(path: Source) -> bool:
    if path == "-" or not os.path.isfile(path):  # a pipe can be read only once
        return False
    with naming(path), open(path, "rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _verify_store(path: Source) -> results.Verification:
    from winnable.study.store.check import verify_store

    check = verify_store(path)
    with Database(path) as database:
        rules = dict.fromkeys(series.rules() for series in Series.all_in(database))
    games = tuple(f"{each.kind} ({each.describe()})" for each in rules)
    if check.fault:
        return results.Verification("rejected", check.fault, games)
    others = f"{check.unwinnable:,} unwinnable and {check.unknown:,} unknown were only counted"
    return results.Verification("confirmed", f"{counted(check.winnable, 'win')} replayed; {others}", games)
