"""Klondike's seed families."""

from collections.abc import Sequence
from typing import Any

from winnable.games.families import Family
from winnable.games.klondike.rules import KlondikeRules
from winnable.shuffles.twister import twister_orders


def _solvitaire(rules: KlondikeRules, seeds: Sequence[int]) -> Any:
    """The tableau is dealt backwards from its last card, each row from right to left; the stock follows."""
    order: list[int] = []
    for width in range(rules.piles, 0, -1):
        end = rules.tableau_size - len(order)
        order += range(end - width, end)
    return twister_orders(seeds, 4 * rules.ranks)[:, [*order, *range(rules.tableau_size, 4 * rules.ranks)]]


FAMILIES = (Family("solvitaire", 0, 2**31 - 1, _solvitaire),)
