"""Checks every loss of a store, and notes each in a file beside it, so that a later run goes on from there."""

import contextlib
import functools
import hashlib
import os
import platform
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO

from winnable.core.results import Limits, Verdict
from winnable.core.rules import Rules
from winnable.core.version import __version__
from winnable.deal.game import Game
from winnable.deal.loss_checks import LossCheck, check_likely_loss
from winnable.store.connection import StorePath
from winnable.store.database import Database
from winnable.store.samples import deal_texts
from winnable.store.series import Series, rules_key
from winnable.workers.processes import in_processes

SUFFIX = ".proved"
_BY_CERTIFICATE, _BY_SECOND_ENGINE = "certificate", "engine"


@dataclass
class LossTally:
    certified: int = 0
    proved_again: int = 0  # by the second engine
    earlier: int = 0  # of those two, by an earlier run
    unproved: int = 0
    first_unproved: str = ""
    fault: str | None = None

    @property
    def done(self) -> int:
        return self.certified + self.proved_again + self.unproved

    def count(self, way: str) -> None:
        self.certified += way == _BY_CERTIFICATE
        self.proved_again += way == _BY_SECOND_ENGINE

    def describe(self) -> str:
        parts = {
            f"{self.certified:,} of {self.done:,} unwinnable certified": True,
            f"{self.proved_again:,} proved again by a second engine": self.proved_again,
            f"{self.earlier:,} of these in an earlier run": self.earlier,
            f"{self.unproved:,} not proved (as {self.first_unproved})": self.unproved,
        }
        return ", ".join(filter(parts.get, parts))


def check_stored_losses(
    path: StorePath, limits: Limits, workers: int | None, show: Callable[[int], None], warn: Callable[[str], None]
) -> LossTally:
    """Stops at the first that is rejected. `show` gets the number that are done."""
    tally, notes = LossTally(), os.fspath(path) + SUFFIX
    with Database(path) as database, _opened(notes, warn) as file:
        known = dict(words for words in map(str.split, file) if len(words) == 2)
        tasks = _tasks(database, limits, known, tally, show)
        with contextlib.closing(in_processes(tasks, workers)) as checks:
            for (name, digest), found in checks:
                if found.status == "rejected":
                    tally.fault = f"{name}: {found.reason}"
                    break
                if found.status == "confirmed":
                    way = _BY_CERTIFICATE if found.is_certified else _BY_SECOND_ENGINE
                    tally.count(way)
                    print(f"\n{digest} {way}", end="", file=file, flush=True)  # a torn line spoils no later one
                else:
                    tally.unproved += 1
                    tally.first_unproved = tally.first_unproved or f"{name}: {found.reason}"
                show(tally.done)
    return tally


def _opened(notes: str, warn: Callable[[str], None]) -> IO[str]:
    try:
        file = open(notes, "a+", encoding="ascii", errors="replace")
    except OSError as fault:
        warn(f"cannot write {notes} ({fault.strerror}), so this run cannot be resumed")
        file = open(os.devnull, "r+")
    file.seek(0)
    return file


def _tasks(
    database: Database, limits: Limits, known: dict[str, str], tally: LossTally, show: Callable[[int], None]
) -> Iterator[tuple[tuple[str, str], Callable[[], LossCheck]]]:
    """Notes that came with a store from another machine, folder or release match none of these digests."""
    here = platform.node(), os.path.realpath(database.path), __version__
    for series in Series.all_in(database):
        rules = series.rules()
        for records in series.read_all():
            keys = [key for key, record in records.items() if record.outcome.verdict is Verdict.UNWINNABLE]
            texts = deal_texts(rules, series.family, series.seeds(keys)) if series.family and keys else keys
            for key, text in zip(keys, texts, strict=True):
                digest = hashlib.sha256(ascii((*here, rules_key(rules), text)).encode()).hexdigest()[:24]
                if known.get(digest) in (_BY_CERTIFICATE, _BY_SECOND_ENGINE):
                    tally.count(known[digest])
                    tally.earlier += 1
                else:
                    yield (series.describe(key), digest), functools.partial(_check, rules, text, limits)
            show(tally.done)


def _check(rules: Rules, text: str, limits: Limits) -> LossCheck:
    return check_likely_loss(Game(rules.kind, rules).parse(text), limits)
