"""The win rates in a store."""

import functools
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from winnable.errors import InputError
from winnable.games.rules import Rules
from winnable.play.game import Game
from winnable.study.rows import Rows, joined
from winnable.study.samples import Sample, blocks
from winnable.study.store.catalogue import Entry, entries, unbroken_verdicts
from winnable.study.store.database import Database, StorePath
from winnable.study.store.series import Series
from winnable.study.studies import Report, Study


def report(store: StorePath) -> Report:
    """A study for each sample and set of rules that a batch was asked for.

    Each covers its sample up to the first deal that has no result. Its `to_frame` and `plot` read the store again.
    """
    return read_report(store, functools.partial(warnings.warn, stacklevel=4))


def read_report(store: StorePath, warn: Callable[[str], None]) -> Report:
    studies = []
    with Database(store) as database:
        for entry, rules in known_entries(database, warn):
            verdicts, series = np.frombuffer(unbroken_verdicts(entry), np.int8), entry.series
            where = database.path.absolute(), series.id, series.rules_key, entry.sample
            rows = functools.partial(_stored_rows, *where, len(verdicts))
            studies.append(Study._of(Game(entry.game, rules), entry.sample, entry.size, verdicts, rows))
    return Report(studies)


def known_entries(database: Database, warn: Callable[[str], None]) -> Iterator[tuple[Entry, Rules]]:
    """Leaves out those whose game or rule option came with a later release."""
    for entry in entries(database):
        try:
            rules = entry.series.rules()
        except InputError as fault:
            warn(f"{fault}; they are left out")
        else:
            yield entry, rules


def _stored_rows(path: Path, series_id: int, rules_key: str, sample: Sample, size: int) -> Rows:
    with Database(path) as database:
        series = Series(database, series_id, rules_key, sample.family)
        rows = joined([series.rows(sample.keys(start, stop)) for start, stop in blocks(0, size)])
        if len(rows) != size or series not in Series.all_in(database):
            raise InputError(f"{path} no longer has the results that it had: read it again")
    return rows
