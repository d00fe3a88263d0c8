"""The open list of a best-first search: a heap with four children to a parent, which share a cache line."""

import numpy as np

from winnable.jit.kernels import inlined
from winnable.jit.structs import Array, Struct, narrow

FAN = 4


class Waiting(Struct):
    priority: float  # the least is first
    cost: int = narrow(np.int32)  # among equals, the one that has come farthest
    visit: int = narrow(np.int32)


@inlined
def _precedes(priority: float, cost: int, other: Waiting) -> bool:
    return priority < other.priority or (priority == other.priority and cost >= other.cost)


@inlined
def push(heap: Array[Waiting], size: int, priority: float, cost: int, visit: int) -> None:
    """Adds to a heap that has `size` items."""
    place = size
    while place and _precedes(priority, cost, heap[(place - 1) // FAN]):
        heap[place] = heap[(place - 1) // FAN]
        place = (place - 1) // FAN
    item = heap[place]
    item.priority, item.cost, item.visit = priority, cost, visit


@inlined
def drop_first(heap: Array[Waiting], size: int) -> None:
    last, place = heap[size - 1], 0
    while FAN * place + 1 < size - 1:
        best = FAN * place + 1
        for child in range(best + 1, min(best + FAN, size - 1)):
            if _precedes(heap[child].priority, heap[child].cost, heap[best]):
                best = child
        if _precedes(last.priority, last.cost, heap[best]):
            break
        heap[place] = heap[best]
        place = best
    heap[place] = last
