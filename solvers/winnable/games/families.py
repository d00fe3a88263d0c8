"""Seed families: each turns a number into the same deal as some other program does.

A game lists its own in `FAMILIES` in its folder's `deals.py`, the default first.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from winnable.errors import InputError
from winnable.games.registry import room
from winnable.games.rules import Rules


@dataclass(frozen=True)
class Family:
    name: str
    first: int
    last: int
    # (rules, seeds) -> an int8 array with a row of cards for each seed, in the order of the deal's text
    shuffle: Callable[[Any, Sequence[int]], Any]
    related_below: int = 0  # neighbouring seeds below this give related deals, which are a poor sample

    def check(self, seed: int) -> None:
        if not self.first <= seed <= self.last:
            raise InputError(f"seed {seed} is outside the {self.name} family, which has {self.first} to {self.last}")

    def deals(self, rules: Rules, seeds: Sequence[int]) -> Any:
        if len(seeds):
            self.check(min(seeds))
            self.check(max(seeds))
        return self.shuffle(rules, seeds)


def family_of(rules: Rules, name: str | None = None) -> Family:
    families: Sequence[Family] = room(rules, "deals").FAMILIES
    for family in families:
        if name in (None, family.name):
            return family
    known = ", ".join(family.name for family in families)
    raise InputError(f"{rules.kind} has no seed family {name!r}: its families are {known}")
