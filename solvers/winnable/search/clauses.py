"""Clause learning: a small SAT solver whose caller supplies the variables, the clauses and most of the decisions.

The caller explores a problem of its own under the present assignment, and hands over each thing that it finds out as
a clause. The solver propagates, learns from conflicts at the first unique implication point, and jumps back. Once
`status` is REFUTED, no assignment satisfies the clauses.

A literal is `2 * variable + 1` for "true" and `2 * variable` for "false".
"""

import numpy as np

from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array

MOST_VARIABLES, MOST_CLAUSES, MOST_LITERALS = 1 << 14, 1 << 16, 1 << 20
MOST_CAUSES = 1 << 16
HEADS = 2 * MOST_CLAUSES  # a literal's list of watches begins at this plus the literal
CONSISTENT, REFUTED, FULL = 0, 1, 2
TRUE, UNSET, FALSE = 1, 0, -1
# A clause may be forgotten; or is kept for good; or is kept, and also satisfied whenever the caller asks.
FACT, KEPT, DUTY = 0, 1, 2
NONE = -1
DECAY = 1.08
HOT = 2.0  # a variable is hot while its activity is that of so many fresh conflicts


class Clauses(Struct):
    status: int
    variables: int
    clauses: int
    assigned: int
    propagated: int
    level: int
    jumps: int  # how often assignments have been taken back
    untouched: int  # how much of the trail they have all left alone, since the caller last set this
    conflicts: int
    restarted_at: int  # in conflicts
    bump: float
    drafted: int
    duties: int
    draft: Array[int] = array(np.int32, MOST_VARIABLES)  # the clause being written
    truth: Array[int] = array(np.int8, 2 * MOST_VARIABLES)  # by literal
    marked: Array[int] = array(np.int8, MOST_VARIABLES)
    levels: Array[int] = array(np.int32, MOST_VARIABLES)
    reasons: Array[int] = array(np.int32, MOST_VARIABLES)
    last_true: Array[int] = array(np.int32, MOST_VARIABLES)  # in conflicts
    activity: Array[float] = array(float, MOST_VARIABLES)
    hot: Array[int] = array(np.int32, MOST_VARIABLES)  # for `deny_the_hot`
    trail: Array[int] = array(np.int32, MOST_VARIABLES)
    level_starts: Array[int] = array(np.int32, MOST_VARIABLES)
    # A clause watches its first two literals. Watch 2 * clause + k is in the list of the clause's literal k.
    next_watch: Array[int] = array(np.int32, HEADS + 2 * MOST_VARIABLES)
    blocker: Array[int] = array(np.int32, HEADS)  # by watch: another literal of the clause, tried before it is read
    is_kept: Array[int] = array(np.int8, MOST_CLAUSES)
    duty: Array[int] = array(np.int32, MOST_CLAUSES)
    used: Array[int] = array(np.int32, MOST_CLAUSES)  # in conflicts: when it was added, or last resolved with
    starts: Array[int] = array(np.int32, MOST_CLAUSES + 1)
    literals: Array[int] = array(np.int32, MOST_LITERALS)
    # For `cores`: the clause that was false at the end, and the clauses that each learnt one was resolved from.
    refuted: int
    caused: int
    cause_starts: Array[int] = array(np.int32, MOST_CLAUSES + 1)
    causes: Array[int] = array(np.int32, MOST_CAUSES + 1)


@kernel
def reset(store: Clauses) -> None:
    store.status = CONSISTENT
    store.variables = store.clauses = store.assigned = store.propagated = store.level = 0
    store.conflicts = store.drafted = store.duties = store.caused = 0
    store.restarted_at, store.bump = 0, 1.0


@kernel
def new_variable(store: Clauses) -> int:
    """The caller must first see that `store.variables` is below MOST_VARIABLES."""
    variable = store.variables
    store.variables += 1
    store.marked[variable] = store.last_true[variable] = 0
    store.activity[variable] = 0.0
    for literal in (2 * variable, 2 * variable + 1):
        store.truth[literal], store.next_watch[HEADS + literal] = UNSET, NONE
    return variable


@kernel
def write(store: Clauses, literal: int) -> None:
    """Appends a literal to the draft."""
    store.draft[store.drafted] = literal
    store.drafted += 1


@kernel
def add_draft(store: Clauses, role: int) -> None:
    """Adds the draft as a clause, whatever the present assignment makes of it, and propagates."""
    _choose_watches(store)
    store.is_kept[store.clauses] = role != FACT
    size, first, second = store.drafted, store.draft[0], store.draft[1]
    if size == 0 or (store.truth[first] == FALSE and store.levels[first >> 1] == 0):
        store.refuted = _attach(store)
        store.status = REFUTED
        return
    if role == DUTY:
        store.duty[store.duties] = store.clauses
        store.duties += 1
    if size > 1 and (store.truth[second] != FALSE or store.truth[first] == TRUE):
        _attach(store)
    elif size > 1 and store.truth[first] == FALSE and store.levels[first >> 1] == store.levels[second >> 1]:
        _learn(store, _attach(store))
    else:
        if store.truth[first] == FALSE:
            _count_conflict(store)
            for index in range(size):
                store.activity[store.draft[index] >> 1] += store.bump
        _assert_draft(store)
    _settle(store)


@kernel
def assume(store: Clauses, literal: int) -> None:
    """Decides that an unset literal holds, and propagates."""
    store.level_starts[store.level] = store.assigned
    store.level += 1
    _assign(store, literal, NONE)
    _settle(store)


@kernel
def jump_back(store: Clauses, level: int) -> None:
    if level >= store.level:
        return
    while store.assigned > store.level_starts[level]:
        store.assigned -= 1
        literal = store.trail[store.assigned]
        store.truth[literal] = store.truth[literal ^ 1] = UNSET
    store.level, store.propagated = level, store.assigned
    store.jumps += 1
    store.untouched = min(store.untouched, store.assigned)


@kernel
def open_option(store: Clauses, clause: int) -> int:
    """The clause's unset literal that was true most lately, or NONE if it is satisfied."""
    best = NONE
    for index in range(store.starts[clause], store.starts[clause + 1]):
        literal = store.literals[index]
        if store.truth[literal] == TRUE:
            return NONE
        if store.truth[literal] == UNSET and (best < 0 or store.last_true[literal >> 1] > store.last_true[best >> 1]):
            best = literal
    return best


@kernel
def deny_the_hot(store: Clauses) -> None:
    """Decides that the variables which recent conflicts were about are false, the hottest first."""
    jumps, hot = NONE, 0
    while store.status == CONSISTENT:
        if store.jumps != jumps:
            jumps, hot = store.jumps, 0
            for variable in range(store.variables):
                store.hot[hot] = variable
                hot += store.activity[variable] > HOT * store.bump
        hottest, heat, unset = NONE, 0.0, 0
        for place in range(hot):
            variable = store.hot[place]
            if store.truth[2 * variable] == UNSET:
                store.hot[unset] = variable
                unset += 1
                if store.activity[variable] > heat:
                    hottest, heat = variable, store.activity[variable]
        if hottest == NONE:
            return
        hot = unset
        assume(store, 2 * hottest)


@kernel
def assume_duties(store: Clauses) -> None:
    """Satisfies every clause that is a DUTY."""
    done = 0
    while done < store.duties and store.status == CONSISTENT:
        jumps, literal = store.jumps, open_option(store, store.duty[done])
        if literal != NONE:
            assume(store, literal)
        done = done + 1 if store.jumps == jumps else 0


@kernel
def _assign(store: Clauses, literal: int, reason: int) -> None:
    variable = literal >> 1
    store.truth[literal], store.truth[literal ^ 1] = TRUE, FALSE
    store.levels[variable], store.reasons[variable] = store.level, reason
    if literal & 1:
        store.last_true[variable] = store.conflicts
    store.trail[store.assigned] = literal
    store.assigned += 1


@kernel
def _choose_watches(store: Clauses) -> None:
    """Brings to the front of the draft the two literals that would be the last to be false."""
    for place in range(min(2, store.drafted)):
        best, latest = place, -1
        for index in range(place, store.drafted):
            literal = store.draft[index]
            truth = store.truth[literal]
            lateness = store.levels[literal >> 1] if truth == FALSE else MOST_VARIABLES + 1 + truth
            if lateness > latest:
                best, latest = index, lateness
        store.draft[place], store.draft[best] = store.draft[best], store.draft[place]


@kernel
def add_watch(store: Clauses, watch: int, literal: int, other: int) -> None:
    store.next_watch[watch], store.blocker[watch] = store.next_watch[HEADS + literal], other
    store.next_watch[HEADS + literal] = watch


@kernel
def _attach(store: Clauses) -> int:
    clause, start = store.clauses, store.starts[store.clauses]
    for index in range(store.drafted):
        store.literals[start + index] = store.draft[index]
    if store.drafted > 1:
        add_watch(store, 2 * clause, store.draft[0], store.draft[1])
        add_watch(store, 2 * clause + 1, store.draft[1], store.draft[0])
    store.used[clause] = store.conflicts
    store.clauses += 1
    store.starts[store.clauses], store.cause_starts[store.clauses] = start + store.drafted, store.caused
    if store.clauses + 2 >= MOST_CLAUSES or start + 3 * MOST_VARIABLES >= MOST_LITERALS:
        store.status = FULL
    store.drafted = 0
    return clause


@kernel
def _assert_draft(store: Clauses) -> None:
    """Goes back to where all but the draft's first literal were false, and makes that one true."""
    literal = store.draft[0]
    jump_back(store, store.levels[store.draft[1] >> 1] if store.drafted > 1 else 0)
    clause = _attach(store)
    if store.truth[literal] == UNSET:
        _assign(store, literal, clause)


@kernel
def _settle(store: Clauses) -> None:
    while store.status == CONSISTENT and store.propagated < store.assigned:
        store.propagated += 1
        conflict = _falsify(store, store.trail[store.propagated - 1] ^ 1)
        if conflict != NONE:
            _learn(store, conflict)


@kernel
def _falsify(store: Clauses, literal: int) -> int:
    """Visits the clauses that watch a literal that has become false. Returns one that is all false, or NONE."""
    before = HEADS + literal
    while store.next_watch[before] != NONE:
        watch = store.next_watch[before]
        if store.truth[store.blocker[watch]] == TRUE:
            before = watch
            continue
        clause = watch >> 1
        start, end = store.starts[clause], store.starts[clause + 1]
        other = store.blocker[watch] = store.literals[start + (~watch & 1)]
        spare = start + 2
        if store.truth[other] != TRUE:
            while spare < end and store.truth[store.literals[spare]] == FALSE:
                spare += 1
            if spare < end:
                store.next_watch[before] = store.next_watch[watch]
                add_watch(store, watch, store.literals[spare], other)
                store.literals[start + (watch & 1)], store.literals[spare] = store.literals[spare], literal
                continue
            if store.truth[other] == FALSE:
                return clause
            _assign(store, other, clause)
        before = watch
    return NONE


@kernel
def _count_conflict(store: Clauses) -> None:
    store.conflicts += 1
    store.bump *= DECAY
    if store.bump > 1e100:
        for variable in range(store.variables):
            store.activity[variable] /= store.bump
        store.bump = 1.0


@inlined
def _note_cause(store: Clauses, clause: int) -> None:
    store.causes[min(store.caused, MOST_CAUSES)] = clause
    store.caused, store.used[clause] = store.caused + 1, store.conflicts


@kernel
def _mark(store: Clauses, clause: int, level: int) -> int:
    """Takes in a clause's false literals: drafts those of lower levels, and counts the new ones of this level."""
    _note_cause(store, clause)
    found = 0
    for index in range(store.starts[clause], store.starts[clause + 1]):
        literal = store.literals[index]
        variable = literal >> 1
        if store.truth[literal] == FALSE and store.levels[variable] and not store.marked[variable]:
            store.marked[variable] = 1
            store.activity[variable] += store.bump
            if store.levels[variable] == level:
                found += 1
            else:
                write(store, literal)
    return found


@inlined
def _is_implied(store: Clauses, reason: int) -> bool:
    for index in range(store.starts[reason], store.starts[reason + 1]):
        variable = store.literals[index] >> 1
        if store.levels[variable] and not store.marked[variable]:
            return False
    return True


@inlined
def _shorten(store: Clauses) -> None:
    """Drops each literal of the draft that those still in it make false, and clears the marks."""
    size, store.drafted = store.drafted, 0
    for index in range(size):
        literal = store.draft[index]
        reason = store.reasons[literal >> 1]
        if reason != NONE and _is_implied(store, reason):
            store.marked[literal >> 1] = 0
            _note_cause(store, reason)
        else:
            write(store, literal)
    for index in range(store.drafted):
        store.marked[store.draft[index] >> 1] = 0


@kernel
def _learn(store: Clauses, conflict: int) -> None:
    """Resolves a false clause with the reasons of its literals until one of its highest level is left."""
    level = 0
    for index in range(store.starts[conflict], store.starts[conflict + 1]):
        level = max(level, store.levels[store.literals[index] >> 1])
    if level == 0:
        store.refuted, store.status = conflict, REFUTED
        return
    _count_conflict(store)
    waiting, place = _mark(store, conflict, level), store.assigned
    while waiting:
        place -= 1
        variable = store.trail[place] >> 1
        if store.marked[variable]:
            store.marked[variable] = 0
            waiting -= 1
            if waiting:
                waiting += _mark(store, store.reasons[variable], level)
    _shorten(store)
    write(store, store.trail[place] ^ 1)
    store.is_kept[store.clauses] = False
    _choose_watches(store)
    _assert_draft(store)
