"""Thins out a solver's clauses, so that a long search neither slows down nor fills the store.

To forget a clause only leaves more assignments open, so a refutation that is found later is still one.
"""

import numpy as np

from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import HEADS, MOST_CAUSES, MOST_CLAUSES, NONE, Clauses, add_watch, jump_back


class Renumbering(Struct):
    clause: Array[int] = array(np.int32, MOST_CLAUSES)  # by its old number; NONE if it is forgotten


@kernel
def _move(store: Clauses, clause: int, target: int) -> None:
    """A clause keeps its watches, which are as good at level 0 as they were."""
    start, size = store.starts[clause], store.starts[clause + 1] - store.starts[clause]
    for index in range(size):
        store.literals[store.starts[target] + index] = store.literals[start + index]
    store.starts[target + 1], store.used[target] = store.starts[target] + size, store.used[clause]
    store.is_kept[target] = store.is_kept[clause]
    for place in range(2 if size > 1 else 0):
        first = store.starts[target]
        add_watch(store, 2 * target + place, store.literals[first + place], store.literals[first + 1 - place])


@kernel
def thin(store: Clauses, patience: int, renumbering: Renumbering) -> None:
    """Goes back to level 0, and forgets each FACT whose size times its idle conflicts is over `patience`.

    The others get new numbers, and the refutation will have no core.
    """
    jump_back(store, 0)
    numbers = renumbering.clause
    for literal in range(2 * store.variables):
        store.next_watch[HEADS + literal] = NONE
    kept = 0
    for clause in range(store.clauses):
        size, numbers[clause] = store.starts[clause + 1] - store.starts[clause], NONE
        if store.is_kept[clause] or size * (store.conflicts - store.used[clause]) <= patience:
            _move(store, clause, kept)
            numbers[clause], kept = kept, kept + 1
    store.clauses, store.caused = kept, MOST_CAUSES + 1
    for duty in range(store.duties):
        store.duty[duty] = numbers[store.duty[duty]]
