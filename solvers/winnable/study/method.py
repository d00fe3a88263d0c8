"""How a batch solves each deal."""

import dataclasses
from dataclasses import dataclass

from winnable.games.engines import Engine, verdict_engine
from winnable.games.rules import Rules
from winnable.results import LEAST_MEMORY, Limits
from winnable.study.store.records import Settings
from winnable.version import __version__


@dataclass(frozen=True)
class Method:
    """Calling it makes an engine, on whichever worker it was sent to."""

    rules: Rules
    limits: Limits
    shortest: bool
    off: frozenset[str]

    def __call__(self) -> Engine:
        if self.shortest:
            from winnable.games.shortest import shortest_engine

            return shortest_engine(self.rules, self.limits)
        return verdict_engine(self.rules, self.limits, self.off)

    def check(self) -> None:
        """Refuses rules or parts that the engine lacks, before anything is stored or sent."""
        dataclasses.replace(self, limits=Limits(memory=LEAST_MEMORY))()

    @property
    def settings(self) -> Settings:
        limits, off = self.limits, ",".join(sorted(self.off))
        return Settings(__version__, limits.max_nodes, limits.timeout, limits.memory, self.shortest, off)
