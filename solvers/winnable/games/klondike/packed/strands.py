"""Counts runs, without saying which card lies on which. Building on another suit is taken for building on any.

A *kind* is a set of cards that want the same seats. A *strand* has a place for the n-th card of one kind, for the n-th
of the kind that it lies on, and so on. Its places are four bits apart.
"""

from winnable.games.klondike.packed.sets import CLUBS, CLUBS_AND_HEARTS, recoloured
from winnable.games.klondike.rules import ALTERNATE, SAME_COLOUR, SAME_SUIT
from winnable.jit.bits import count
from winnable.jit.kernels import inlined

EVEN_RANKS = 0x0F0F0F0F0F0F0F


@inlined
def gathered(build: int, cards: int) -> int:
    """As many cards of each kind, but its first ones."""
    if build == SAME_SUIT:
        return cards
    one, two = (cards | cards >> 2) & CLUBS_AND_HEARTS, cards & cards >> 2 & CLUBS_AND_HEARTS
    if build == ALTERNATE or build == SAME_COLOUR:
        return one | two << 2
    least = (one | one >> 1) & CLUBS | ((two | two >> 1 | one & one >> 1) & CLUBS) << 1
    return least | ((two & one >> 1 | one & two >> 1) & CLUBS) << 2 | (two & two >> 1 & CLUBS) << 3


@inlined
def in_strands(build: int, cards: int) -> int:
    """The places that the cards take in the strands."""
    return gathered(build, cards & EVEN_RANKS | recoloured(cards & ~EVEN_RANKS) if build == ALTERNATE else cards)


@inlined
def fewest_runs(needed: int, usable: int) -> int:
    """No fewer runs fill these places of the strands, with any others of `usable`, which includes them.

    Each unbroken stretch of usable places that has a needed one ends in the base of a run.
    """
    for shift in (4, 8, 16, 32):
        needed |= usable & needed << shift
        usable &= usable << shift
    return count(needed & ~(needed >> 4))
