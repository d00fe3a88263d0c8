"""The seed families of Four Packs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from winnable.cards import SUITS
from winnable.games.families import Family
from winnable.games.four_packs.rules import FourPacksRules
from winnable.shuffles.pysol import FIRST_SEED, LAST_SEED, SMALL_BELOW, pysol_orders
from winnable.shuffles.twister import twister_orders


def _ordered_decks(rules: FourPacksRules) -> Any:
    return np.array([4 * rank + SUITS.index(suit) for suit in "CSHD" * 2 for rank in range(rules.ranks)], np.int8)


def _mt19937(rules: FourPacksRules, seeds: Sequence[int]) -> Any:
    return _ordered_decks(rules)[twister_orders(seeds, 8 * rules.ranks)]


def _pysol(rules: FourPacksRules, seeds: Sequence[int]) -> Any:
    return _ordered_decks(rules)[pysol_orders(seeds, 8 * rules.ranks)]


FAMILIES = (
    Family("mt19937", 0, 2**32 - 1, _mt19937),
    Family("pysol", FIRST_SEED, LAST_SEED, _pysol, related_below=SMALL_BELOW),
)
