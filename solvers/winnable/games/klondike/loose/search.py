"""The search for a win or a score: best-first, in turns.

States with different numbers of cards in the stock are hard to compare, so each number has a queue of its own, and the
queues take turns. One keeps its turn while its disorder falls. So early choices stay open while late ones are tried.
No state is expanded twice, and none is dropped unless it is hopeless, so empty queues prove a loss.
"""

from typing import Any, NamedTuple

import numpy as np

from winnable.engines.compiled import LONGEST_LINE
from winnable.games.klondike.loose.heuristics import disorder
from winnable.games.klondike.loose.moves import DEAL, successors
from winnable.games.klondike.loose.prunings import RELAXATION
from winnable.games.klondike.loose.relaxation import Relaxation, begin_relaxation, is_hopeless
from winnable.games.klondike.loose.state import LooseProblem, LooseState, LooseVisit, code_of, handicap
from winnable.games.klondike.piles.talon import talon_parts
from winnable.jit.bits import bit, bits_below, count, highest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array, narrow
from winnable.jit.system import prefetch
from winnable.search.effort import LOST, MEMORY_LIMIT, OPEN, RUNNING, WON, Effort, allow, spend
from winnable.search.table import NONE, Table, add, clear, is_full
from winnable.search.visits import ANY_COST, novelty

MOST_COST = LONGEST_LINE // 2  # so that a line fits with its redeals
MOST_DISORDER = 1023
MOVES_TO_A_POINT = 8  # of disorder, which keeps a line from wandering
FOR_AN_ENDING = 2000  # the relaxation's nodes

_is_new = novelty("klondike.loose", handicap)


class Queued(LooseVisit):
    behind: int = narrow(np.int32)  # the next in its queue with the same disorder


class Queues(Struct):
    waiting: int  # the set of those that are not empty
    sizes: Array[int] = array(int, 52)
    least: Array[int] = array(int, 52)  # no state in it has less disorder
    heads: Array[int] = array(np.int32, 52, MOST_DISORDER + 1)  # the newest state with each disorder, or 0 for none
    best: int  # the entry with the fewest cards in play


class Pace(Struct):
    """How the nodes are shared with the relaxation."""

    calm: int  # it sits out so many expansions, which settle most deals
    for_start: int  # its nodes on the start, for each expansion
    for_others: int  # and on the states that are about to be expanded,
    at_a_time: int  # of which it may spend so many on one


PACE = (1000, 2, 1, 200)


class Solver(NamedTuple):
    problem: LooseProblem
    pace: Pace
    queues: Queues
    table: Table
    children: Any  # an array of `LooseChild`
    relaxation: Relaxation


@inlined
def _push(solver: Solver, index: int) -> None:
    queues, visit = solver.queues, solver.table.entries[index]
    positions, waste, _ = talon_parts(visit.state.talon)
    queue = count(positions) - waste
    value = min(disorder(solver.problem, visit.state) + visit.cost // MOVES_TO_A_POINT, MOST_DISORDER)
    visit.behind, queues.heads[queue, value] = queues.heads[queue, value], index
    queues.least[queue] = min(queues.least[queue], value)
    queues.sizes[queue], queues.waiting = queues.sizes[queue] + 1, queues.waiting | bit(queue)


@inlined
def _pop(solver: Solver, queue: int) -> int:
    queues = solver.queues
    while not queues.heads[queue, queues.least[queue]]:
        queues.least[queue] += 1
    index = queues.heads[queue, queues.least[queue]]
    queues.heads[queue, queues.least[queue]] = solver.table.entries[index].behind
    queues.sizes[queue] -= 1
    queues.waiting &= ~(int(queues.sizes[queue] == 0) << queue)
    return index


@inlined
def _begin(solver: Solver, start: LooseState) -> None:
    queues = solver.queues
    clear(solver.table)
    queues.waiting = queues.best = 0
    for queue in range(len(queues.sizes)):
        queues.sizes[queue], queues.least[queue] = 0, MOST_DISORDER
        for value in range(MOST_DISORDER + 1):
            queues.heads[queue, value] = 0
    visit = solver.table.entries[add(solver.table, code_of(solver.problem, start))]
    visit.state, visit.parent, visit.cost = start, NONE, 0


@inlined
def _expand(solver: Solver, index: int, effort: Effort) -> None:
    problem, queues, table, children = solver.problem, solver.queues, solver.table, solver.children
    parent = table.entries[index]
    end = successors(problem, parent.state, children, 0)
    for child in children[:end]:
        child.code = code_of(problem, child.state)
        prefetch(table.heads, child.code & table.usage.mask)
    for child in children[:end]:
        if _is_new(problem, table, child, ANY_COST):
            if is_full(table) or parent.cost + child.cost > MOST_COST:
                effort.halt = MEMORY_LIMIT
                return
            stored = add(table, child.code)
            visit = table.entries[stored]
            visit.state, visit.parent, visit.cost, visit.step = child.state, index, parent.cost + child.cost, child.step
            _push(solver, stored)
            if count(child.state.in_play) < count(table.entries[queues.best].state.in_play):
                queues.best = stored


@inlined
def best_score(solver: Solver) -> int:
    return count(solver.problem.deck & ~solver.table.entries[solver.queues.best].state.in_play)


@inlined
def _is_lost_ending(solver: Solver, index: int) -> bool:
    """A deal to the piles makes new bases, so the relaxation begins afresh on each state that follows the last one."""
    visit = solver.table.entries[index]
    if index == 0 or visit.step != DEAL or talon_parts(visit.state.talon)[0]:
        return False
    begin_relaxation(solver.relaxation, visit.state)
    return is_hopeless(solver.relaxation, visit.state, FOR_AN_ENDING)


@kernel
def search(solver: Solver, start: LooseState, least_wanted: int, effort: Effort) -> int:
    """WON, or LOST if no line beats `best_score` and scores what is wanted, or OPEN. `queues.best` ends the line.

    The relaxation takes up the start each time that the expansions have doubled, and goes on alone if memory fills.
    """
    problem, pace, queues, relaxation = solver.problem, solver.pace, solver.queues, solver.relaxation
    _begin(solver, start)
    begin_relaxation(relaxation, start)
    is_dealing = problem.rules.deals_to_piles and talon_parts(start.talon)[0] != 0
    relaxes = problem.prunings & RELAXATION != 0 and not is_dealing
    index = queue = value = expanded = 0
    credit, next_try = -pace.calm * pace.for_others, pace.calm
    while best_score(solver) < count(problem.deck):
        relaxation.setting.to_beat = max(best_score(solver), least_wanted - 1)
        is_cramped = effort.halt == MEMORY_LIMIT
        if relaxes and (is_cramped or expanded == next_try):
            effort.halt, next_try = RUNNING, 2 * next_try
            if is_hopeless(relaxation, start, effort.max_nodes if is_cramped else expanded * pace.for_start // 2):
                return LOST
            effort.halt = MEMORY_LIMIT if is_cramped and effort.halt == RUNNING else effort.halt
        if effort.halt != RUNNING:
            return OPEN
        state, before = solver.table.entries[index].state, effort.nodes
        is_lost = relaxes and is_hopeless(relaxation, state, pace.at_a_time if credit > 0 else 0)
        if is_dealing and problem.prunings & RELAXATION:
            is_lost = _is_lost_ending(solver, index)
        credit -= effort.nodes - before
        allow(effort, 1)
        if spend(effort) and not is_lost:
            _expand(solver, index, effort)
            expanded, credit = expanded + 1, credit + pace.for_others
        if effort.halt == RUNNING:
            if not queues.waiting:
                return LOST
            if queues.least[queue] >= value:
                queue = highest(queues.waiting & bits_below(queue) or queues.waiting)
            index = _pop(solver, queue)
            value = queues.least[queue]
    return WON
