"""Layouts: a tree of cases which shows that the piles cannot hold the table as a given card leaves the waste.

A case is split on whether a card is at home, or on whether it is on its foundation, until it needs too many piles. The
count is the checker's, so that the tree can be written out.
"""

import numpy as np

from winnable.games.klondike.certificate.question import Question
from winnable.games.klondike.packed.sets import BLACK, CARDS, CLUBS, above, suit_up_to
from winnable.games.klondike.packed.strands import EVEN_RANKS
from winnable.games.klondike.rules import ALTERNATE, SAME_COLOUR, SAME_SUIT
from winnable.jit.bits import bit, count, highest, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array

MOST_CASES = 512  # in a tree
LEAF, ON_FOUNDATION = -1, 64  # a split is a card, with the second added if it is not about being at home


class Case(Struct):
    home: int
    hidden: int  # face down, or in the talon
    gone: int
    shown: int  # face up on the tableau or a foundation, unless hidden
    up: int
    down: int
    landing: int


class Tree(Struct):
    work: int  # in cases, for the caller to charge
    length: int
    split: Array[int] = array(np.int8, MOST_CASES)  # each case, and then the two that it is split into
    pending: Array[Case] = array(Case, 2 * 52 + 2)


@inlined
def _strands(build: int) -> tuple[int, int]:
    """The first strand and how many there are. A card lies only on one of its own strand."""
    if build == ALTERNATE:
        return BLACK & EVEN_RANKS | BLACK << 1 & ~EVEN_RANKS, 2
    if build == SAME_COLOUR:
        return BLACK, 2
    return (CLUBS, 4) if build == SAME_SUIT else (CARDS, 1)


@kernel
def _piles_needed(question: Question, case: Case) -> tuple[int, int]:
    """Also gives the cards that the count may have used as seats, though they need not be on the tableau."""
    down = case.home | case.hidden | case.down
    down |= above(down)
    if down & case.up:
        return 52, 0
    needed, usable = case.shown & ~case.hidden & down, question.deck & ~case.hidden & ~case.up
    bases, (strand, strands) = needed & case.home, _strands(question.build)
    piles, borrowed = count(bases), 0
    for _ in range(strands):
        riders = 0
        for shift in range(0, 52, 4):
            kind = strand & 15 << shift
            seats, least = min(riders, count(kind & usable)), count(kind & needed)
            piles += riders - seats
            borrowed |= kind if seats > least else 0
            riders = max(seats, least) - count(kind & bases) + count(kind & case.landing)
        piles += riders
        strand = strand << 1 if strands == 4 else CARDS & ~strand
    return piles, borrowed & usable & ~needed


@inlined
def _split_on_home(question: Question, card: int, stays: Case, leaves: Case) -> None:
    leaves.gone |= bit(card)
    leaves.shown |= bit(card) | question.uncovers[card] & CARDS
    stays.home |= bit(card)
    stays.hidden |= bit(card) & question.talon
    while question.uncovers[card] & CARDS:
        stays.hidden |= question.uncovers[card]
        card = lowest(question.uncovers[card])


@kernel
def has_no_layout(question: Question, tree: Tree, card: int, talon: int, gone: int) -> bool:
    """As `card` leaves, with at least `talon` in the talon and `gone` gone. False also if the tree grows too large."""
    rises, lands, shown = tree.pending[0], tree.pending[1], question.sight | gone
    covers = gone & ~question.talon
    while covers:
        shown |= question.uncovers[lowest(covers)]
        covers &= covers - 1
    rises.home, rises.hidden, rises.gone, rises.shown = talon, talon, gone | question.away, shown & CARDS
    rises.up = rises.down = rises.landing = 0
    tree.pending[1] = rises
    rises.up, lands.landing = suit_up_to(card) ^ bit(card), bit(card)
    tree.length, waiting = 0, 2
    while waiting and tree.length < MOST_CASES:
        case, split = tree.pending[waiting - 1], LEAF
        piles, borrowed = _piles_needed(question, case)
        undecided = (case.shown | question.talon) & ~case.gone & ~case.home & ~case.hidden & ~question.settled
        if piles <= count(question.floors):
            if not undecided | borrowed:
                break
            tree.pending[waiting] = case
            split = highest(undecided or borrowed)
            if undecided:
                _split_on_home(question, split, case, tree.pending[waiting])
            else:
                case.down |= bit(split)
                tree.pending[waiting].up |= suit_up_to(split)
                split += ON_FOUNDATION
        tree.split[tree.length] = split
        tree.length, waiting = tree.length + 1, waiting + (-1 if split == LEAF else 1)
    tree.work += tree.length
    return waiting == 0
