"""Widens the waits of a dead end, so that one clause rules out many sets of waits that stop play in the same place.

A move is usually in several clashes, and so has several waits. If the stuck run never relieves one of them, any other
that it never relieves holds the move back just as well. So the dead end names instead the *wide* wait, for any of
their reliefs, under which the run is the very same. A line that obeys one of those waits obeys the wide one, and each
such *link* is a clause.

A wide wait has a variable of its own, which no clash names. Playouts ignore it, and obey the waits that it stands for.
"""

import numpy as np

from winnable.games.klondike.packed.state import EMPTY
from winnable.games.klondike.packed.waits import Waits, append
from winnable.jit.bits import bit, count, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import (
    CONSISTENT,
    KEPT,
    MOST_VARIABLES,
    NONE,
    TRUE,
    Clauses,
    add_draft,
    new_variable,
    write,
)

WIDE = bit(60)  # among the cards that a wait waits to be up, this marks it as wide
MOST_WIDE = 1000  # more would slow the solver down by more than they save


class Widening(Struct):
    """For each card, a list of the variables of its other waits and one of its wide waits, from the newest."""

    listed: int  # variables
    wide: int  # of those
    newest: Array[int] = array(np.int32, 2, EMPTY + 1)
    older: Array[int] = array(np.int32, MOST_VARIABLES)
    linked: Array[int] = array(np.int32, MOST_VARIABLES)  # of a wide wait: the newest wait that was tried for a link


@inlined
def _list_new(widening: Widening, meaning: Waits) -> None:
    if not widening.listed:
        widening.wide = 0
        for card in range(EMPTY + 1):
            widening.newest[0, card] = widening.newest[1, card] = NONE
    for variable in range(widening.listed, meaning.end):
        is_wide, card = meaning.until_up[variable] // WIDE, lowest(meaning.landing[variable] | meaning.rising[variable])
        widening.older[variable], widening.newest[is_wide, card] = widening.newest[is_wide, card], variable
        widening.wide += is_wide
    widening.listed = meaning.end


@inlined
def _holds_back(meaning: Waits, variable: int, other: int, up: int, sight: int) -> bool:
    """Whether a wait holds back all that another does, and these cards do not relieve it."""
    free = meaning.landing[other] & ~meaning.landing[variable] | meaning.rising[other] & ~meaning.rising[variable]
    return not free | meaning.until_up[variable] & up | meaning.until_in_sight[variable] & sight


@inlined
def _implies(meaning: Waits, variable: int, other: int) -> bool:
    return _holds_back(meaning, variable, other, ~meaning.until_up[other], ~meaning.until_in_sight[other])


@kernel
def _link(store: Clauses, variable: int, wide: int) -> None:
    if store.status == CONSISTENT:
        write(store, 2 * wide + 1)
        write(store, 2 * variable)
        add_draft(store, KEPT)


@inlined
def _widest_known(widening: Widening, meaning: Waits, narrow: int, card: int, up: int, sight: int) -> int:
    """Of the wide waits that `narrow` implies and these cards do not relieve, the one with most reliefs; or itself."""
    wide, widest, most = widening.newest[1, card], narrow, 0
    while wide != NONE:
        reliefs = count(meaning.until_up[wide]) + count(meaning.until_in_sight[wide])
        if _holds_back(meaning, wide, narrow, up, sight) & _implies(meaning, narrow, wide) & (reliefs > most):
            widest, most = wide, reliefs
        wide = widening.older[wide]
    return widest


@kernel
def widened(widening: Widening, meaning: Waits, store: Clauses, narrow: int, up: int, sight: int) -> int:
    """The variable to name in place of one whose wait these cards, up and in sight, do not relieve.

    A new wide wait is linked to the widest known one, which saves it most of its other links.
    """
    _list_new(widening, meaning)
    card = lowest(meaning.landing[narrow] | meaning.rising[narrow])
    variable, until_up, until_in_sight, holding = widening.newest[0, card], WIDE, 0, 0
    while variable != NONE:
        holds = -_holds_back(meaning, variable, narrow, up, sight)
        until_up |= meaning.until_up[variable] & holds
        until_in_sight |= meaning.until_in_sight[variable] & holds
        variable, holding = widening.older[variable], holding - holds
    if holding == 1:
        return narrow
    wide = known = _widest_known(widening, meaning, narrow, card, up, sight)
    is_wider = until_up & ~meaning.until_up[known] | until_in_sight & ~meaning.until_in_sight[known] != 0
    covered = NONE
    if is_wider and widening.wide < MOST_WIDE:
        append(meaning, meaning.landing[narrow], meaning.rising[narrow], until_up, until_in_sight)
        wide = new_variable(store)
        widening.linked[wide] = NONE
        if known != narrow:
            _link(store, known, wide)
            covered = widening.linked[known]
    if wide == narrow:
        return narrow
    variable = widening.newest[0, card]
    while variable > widening.linked[wide]:
        if _implies(meaning, variable, wide) and not (variable <= covered and _implies(meaning, variable, known)):
            _link(store, variable, wide)
        variable = widening.older[variable]
    widening.linked[wide] = widening.newest[0, card]
    # A link that was added while its wide wait was true for a later reason may since have been overlooked.
    if store.truth[2 * narrow + 1] == TRUE and store.truth[2 * wide + 1] != TRUE:
        _link(store, narrow, wide)
    return wide
