"""The core of a refutation: some of the clauses that the caller added, which contradict each other by themselves."""

import numpy as np

from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import FALSE, MOST_CAUSES, MOST_CLAUSES, Clauses


class Core(Struct):
    has: Array[int] = array(np.int8, MOST_CLAUSES)  # by clause
    waiting: Array[int] = array(np.int32, MOST_CLAUSES)


@inlined
def _include(core: Core, clause: int, waiting: int) -> int:
    is_new = not core.has[clause]
    core.has[clause], core.waiting[waiting] = 1, clause
    return waiting + is_new


@kernel
def find_core(store: Clauses, core: Core) -> bool:
    """Goes back from the clause that was false at the end. False if the refutation was too long to be recorded.

    A learnt clause follows from its causes, and from the reasons for their literals that are false at level 0.
    """
    if store.caused > MOST_CAUSES:
        return False
    for clause in range(store.clauses):
        core.has[clause] = 0
    waiting = _include(core, store.refuted, 0)
    while waiting:
        waiting -= 1
        clause = core.waiting[waiting]
        for index in range(store.cause_starts[clause], store.cause_starts[clause + 1]):
            waiting = _include(core, store.causes[index], waiting)
        for index in range(store.starts[clause], store.starts[clause + 1]):
            literal = store.literals[index]
            if store.truth[literal] == FALSE and store.levels[literal >> 1] == 0:
                waiting = _include(core, store.reasons[literal >> 1], waiting)
    for clause in range(store.clauses):
        if store.cause_starts[clause] != store.cause_starts[clause + 1]:
            core.has[clause] = 0
    return True
