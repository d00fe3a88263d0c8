"""Beam search: it keeps only the most promising states of each layer, so it can find a win but never prove a loss.

The game's states are structs that extend `Candidate`, with the start in `beam.kept[0]`. A child lies in a later layer
than its parent. States wait for the search to reach their layer, so those that are compared have come about as far.

    expand(problem, parent, children, first)  writes the children from `first` on, each with its layer, code and choice,
                                              and returns their end. A score may be UNRATED; the last may be GOAL, a win
    rate(problem, state)                      the score of an UNRATED state, higher for better; asked only if it matters
    accept(problem, choices, count)           whether the win that these choices lead to will do
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from winnable.jit.bits import bit, highest
from winnable.jit.kernels import inlined, kernel, named
from winnable.jit.structs import Array, Struct, dtype_of, narrow, new_array
from winnable.search.effort import Effort, random_below, spend

UNRATED, GOAL = -(1 << 20), 1 << 20  # every other score lies between
CHILDREN_PER_STATE = 4  # the room for a layer's children, on average; any more are dropped
NO_TRACE = -1
NO_LAYER = 1 << 30
NOISE_BITS, INDEX_BITS = 12, 28


class Candidate(Struct):
    code: int  # states with the same code count as one
    score: int = narrow(np.int32)
    layer: int = narrow(np.int32)
    choice: int = narrow(np.int32)  # the game's own name for the move that led here
    trace: int = narrow(np.int32)


class Trace(Struct):
    parent: int = narrow(np.int32)
    choice: int = narrow(np.int32)


class Beam(NamedTuple):
    kept: Array[Any]
    children: Array[Any]
    ranking: Array[int]
    codes: Array[int]
    traces: Array[Trace]
    choices: Array[int]


def new_beam(kind: type[Candidate], memory: int, *, layers: int, most_children: int) -> Beam:
    """A beam as wide as `memory` bytes allow, for lines of about `layers` choices. `len(beam.kept)` is that width."""
    size = dtype_of(kind).itemsize
    each = size + CHILDREN_PER_STATE * (size + 3 * 8) + layers * dtype_of(Trace).itemsize
    width = max(1, min(memory // each, (1 << 30) // layers))
    room = CHILDREN_PER_STATE * width + 2 * most_children
    return Beam(
        new_array(kind, width),
        new_array(kind, room),
        new_array(int, room),
        new_array(int, 2 * room),
        new_array(Trace, width * layers),
        new_array(int, layers),
    )


@inlined
def _drop_repeats(beam: Beam, count: int) -> int:
    """Lists in `ranking` the children whose code is new, and returns how many."""
    mask = bit(highest(count) + 1) - 1
    for slot in range(mask + 1):
        beam.codes[slot] = 0
    distinct = 0
    for index in range(count):
        code = beam.children[index].code | 1
        slot = code >> 32 & mask
        while beam.codes[slot] not in (0, code):
            slot = slot + 1 & mask
        beam.ranking[distinct] = index
        distinct += beam.codes[slot] == 0
        beam.codes[slot] = code
    return distinct


@kernel
def _bring_forward(keys: Array[int], count: int, wanted: int) -> None:
    """Moves the `wanted` highest of the first `count` keys to the front, by quickselect. The keys all differ."""
    low, high = 0, count
    while low < wanted < high:
        pivot = keys[(low + high) >> 1]
        keys[(low + high) >> 1] = keys[high - 1]
        split = low
        for index in range(low, high - 1):
            key = keys[index]
            keys[index], keys[split] = keys[split], key
            split += key > pivot
        keys[high - 1], keys[split] = keys[split], pivot
        low, high = (split + 1, high) if split < wanted else (low, split)


@kernel
def _trace_back(beam: Beam, goal: Candidate) -> int:
    """Writes the choices that lead to `goal`, and returns how many; or 0 if they are too many."""
    count, trace = 1, goal.trace
    while trace != NO_TRACE:
        count, trace = count + 1, beam.traces[trace].parent
    if count > len(beam.choices):
        return 0
    beam.choices[count - 1], trace = goal.choice, goal.trace
    for index in range(count - 2, -1, -1):
        beam.choices[index], trace = beam.traces[trace].choice, beam.traces[trace].parent
    return count


def beam_search(
    name: str,
    *,
    expand: Callable[[Any, Any, Array[Any], int], int],
    rate: Callable[[Any, Any], int],
    accept: Callable[[Any, Array[int], int], bool],
    most_children: int,
) -> Callable[[Any, Beam, int, Effort], bool]:
    """Makes `search(problem, beam, width, effort)`, which returns whether a win was accepted."""

    @inlined
    @named(name)
    def keep_best(problem: Any, beam: Beam, count: int, width: int, effort: Effort) -> int:
        count = _drop_repeats(beam, count)
        if count > width:
            for place in range(count):
                child = beam.children[beam.ranking[place]]
                if child.score == UNRATED:
                    child.score = rate(problem, child)
                noise = random_below(effort, bit(NOISE_BITS))
                beam.ranking[place] |= (child.score << NOISE_BITS | noise) << INDEX_BITS
            _bring_forward(beam.ranking, count, width)
        for place in range(min(count, width)):
            beam.kept[place] = beam.children[beam.ranking[place] & bit(INDEX_BITS) - 1]
        return min(count, width)

    @kernel
    @named(name)
    def search(problem: Any, beam: Beam, width: int, effort: Effort) -> bool:
        room = CHILDREN_PER_STATE * width + most_children
        kept, traces = 1, 0
        while kept and traces + kept <= len(beam.traces):
            layer, count = NO_LAYER, 0
            for index in range(kept):
                layer = min(layer, beam.kept[index].layer)
            for index in range(kept):
                parent = beam.kept[index]
                if count >= room or not spend(effort):
                    break
                if parent.layer > layer:
                    beam.children[count] = parent
                    count += 1
                    continue
                beam.traces[traces].parent, beam.traces[traces].choice = parent.trace, parent.choice
                first, count = count, expand(problem, parent, beam.children, count)
                for at in range(first, count):
                    beam.children[at].trace = traces if traces else NO_TRACE  # no choice led to the start
                    if beam.children[at].score == GOAL:
                        length = _trace_back(beam, beam.children[at])
                        if length and accept(problem, beam.choices, length):
                            return True
                        count = at  # a win is the last child
                traces += 1
            kept = keep_best(problem, beam, count, width, effort)
        return False

    return search
