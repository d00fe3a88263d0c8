"""The one depth-first search. A game gives it a few kernels, and gets back a search with those compiled in.

The game keeps its states in `nodes`, an array of structs that extend `Node`, and puts the start in `nodes[0]`.
`problem` is whatever else its kernels need, such as its rules and its table.

    recall(problem, node)                     LOST or WON if that is known at no cost; DOUBTFUL; or else OPEN
    expand(problem, nodes, index, first)      writes the children of `nodes[index]` from `first` on, each with a
                                              score, and returns their end. A state with none is lost. It may
                                              return GAVE_UP, when a search inside it has run out of effort
    settle(problem, node, verdict)            the node is proved LOST or WON: store that, if it is worth storing
    reject(problem, nodes, index, first, end) `nodes[index]` has lost; its siblings are `nodes[first:end]`

Children are tried by falling score. A state is settled only once it is proved, so a search may be dropped at any
point and begun again in another order, and keep all that it has proved.
"""

from collections.abc import Callable
from typing import Any

from winnable.jit.kernels import inlined, kernel, named
from winnable.jit.structs import Array, Struct
from winnable.search.effort import LOST, MEMORY_LIMIT, OPEN, WON, Effort, spend

# No win was found, but only for a reason that depends on the way here. So the states above it are not settled.
DOUBTFUL = 3
GAVE_UP = -1
TRIED = -(1 << 62)  # the score of a child that has had its turn, or that `reject` has ruled out
END_OF_LINE = -1


class Node(Struct):
    score: int


class Frame(Struct):
    """A state on the present line. After a win, the frames' nodes up to END_OF_LINE are the winning line."""

    node: int
    first: int
    end: int
    verdict: int  # if none of its other children wins


Search = Callable[[Any, Array[Any], Array[Frame], Effort], int]


@inlined
def ignore_siblings(problem: Any, nodes: Array[Any], index: int, first: int, end: int) -> None:
    """The `reject` of a game that learns nothing from a lost sibling."""


@inlined
def _take_best(nodes: Array[Any], first: int, end: int) -> int:
    """The untried child with the highest score, which is marked as tried, or else `end`."""
    best, best_score = end, TRIED
    for index in range(first, end):
        if nodes[index].score > best_score:
            best, best_score = index, nodes[index].score
    if best != end:
        nodes[best].score = TRIED
    return best


def depth_first(
    name: str,
    *,
    recall: Callable[[Any, Any], int],
    expand: Callable[[Any, Array[Any], int, int], int],
    settle: Callable[[Any, Any, int], None],
    reject: Callable[[Any, Array[Any], int, int, int], None] = ignore_siblings,
    most_children: int,
) -> Search:
    """Makes `search(problem, nodes, frames, effort)`, which returns WON, LOST, DOUBTFUL, or OPEN if cut short."""

    @kernel
    @named(name)
    def search(problem: Any, nodes: Array[Any], frames: Array[Frame], effort: Effort) -> int:
        depth, index, free = 0, 0, 1
        while True:
            frame = frames[depth]
            frame.node = index
            verdict = recall(problem, nodes[index])
            if verdict == WON:
                frames[depth + 1].node = END_OF_LINE
                for above in range(depth):
                    settle(problem, nodes[frames[above].node], WON)
                return WON
            if verdict == OPEN:
                if free + most_children > len(nodes) or depth + 3 > len(frames):
                    effort.halt = MEMORY_LIMIT
                    return OPEN
                end = expand(problem, nodes, index, free) if spend(effort) else GAVE_UP
                if end == GAVE_UP:
                    return OPEN
                frame.first, frame.end, frame.verdict = free, end, LOST
            while True:  # climb until a state has a child left to try
                if verdict != OPEN:
                    if depth == 0:
                        return verdict
                    depth -= 1
                    frame = frames[depth]
                    if verdict == LOST:
                        reject(problem, nodes, frames[depth + 1].node, frame.first, frame.end)
                    else:
                        frame.verdict = DOUBTFUL
                index = _take_best(nodes, frame.first, frame.end)
                if index != frame.end:
                    break
                verdict = frame.verdict
                if verdict == LOST:
                    settle(problem, nodes[frame.node], LOST)
            depth, free = depth + 1, frame.end

    return search
