"""The states that a search has reached, in a game whose moves have costs.

A game extends `Child` and `Visit` with a field `state`, and gives two kernels:

    code_of(problem, state)          a hash code, shared by any two states of which one may answer for the other
    handicap(problem, state, other)  the moves that `state` needs to become at least as good as `other`, or NEVER
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from winnable.jit.kernels import inlined, named
from winnable.jit.structs import narrow
from winnable.search.depth_first import Node
from winnable.search.table import NONE, Entry, Table, first

NEVER = 1 << 40
ANY_COST = 1 << 30  # of a state that any way of reaching is as good as
MOST_COST = (1 << 15) - 1
RETIRED = -1 << 31  # in an entry's code: its chain ignores this bit, and no state's code has it


class Child(Node):
    step: int  # the game's own name for the moves that led here, in 15 bits
    cost: int  # of those moves
    code: int


class Visit(Entry):
    parent: int = narrow(np.int32)
    cost: int = narrow(np.int16)  # of the whole way here
    step: int = narrow(np.int16)


def novelty(name: str, handicap: Callable[[Any, Any, Any], int]) -> Callable[[Any, Table, Any, int], bool]:
    """Makes `is_new(problem, table, child, cost)`: whether no state in the table answers for the child at this cost.

    It retires the entries that the child answers for, so the caller must store a child that is new, unless the cost
    is ANY_COST.
    """

    @inlined
    @named(name)
    def is_new(problem: Any, table: Table, child: Any, cost: int) -> bool:
        index = first(table, child.code)
        while index != NONE:
            known = table.entries[index]
            if known.code == child.code:
                if known.cost + handicap(problem, known.state, child.state) <= cost:
                    return False
                if cost + handicap(problem, child.state, known.state) <= known.cost:
                    known.code |= RETIRED
            index = known.next
        return True

    return is_new
