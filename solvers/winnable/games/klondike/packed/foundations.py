"""Safe cards, and what worrying back can do to the foundations."""

from winnable.games.klondike.packed.layout import Layout, State
from winnable.games.klondike.packed.parts import SAFE
from winnable.games.klondike.packed.seats import crowded
from winnable.games.klondike.packed.sets import above, next_up, recoloured, twins
from winnable.jit.bits import bit, lowest
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array

MOST_WORRYINGS = 14**4


@kernel
def safe_cards(layout: Layout, missing: int) -> int:
    if not layout.parts & SAFE:
        return 0
    blocked = above(missing)
    other = recoloured(blocked)
    return layout.deck & ~(blocked | (other | twins(other)) << 4 | twins(blocked) << 8)


@kernel
def childless(layout: Layout, founded: int) -> int:
    if not layout.parts & SAFE:
        return 0
    return next_up(founded) & recoloured(founded & twins(founded)) << 4 & layout.deck


class Worryings(Struct):
    size: int
    founded: Array[int] = array(int, MOST_WORRYINGS)
    source: Array[int] = array(int, MOST_WORRYINGS)
    lowest: Array[int] = array(int, MOST_WORRYINGS)


@kernel
def worry(layout: Layout, state: State, found: Worryings) -> None:
    away, fixed = layout.deck & ~state.home, safe_cards(layout, state.home)
    found.size, found.founded[0], found.source[0] = 1, state.founded, -1
    index = 0
    while index < found.size:
        founded = found.founded[index]
        found.lowest[index] = True
        toggles = next_up(founded) & away | founded & ~(founded >> 4) & ~fixed
        while toggles:
            changed = founded ^ bit(lowest(toggles))
            toggles &= toggles - 1
            riders = away & ~changed
            if crowded(layout, riders, riders | state.tops, state.spaces):
                continue
            if changed < founded:
                found.lowest[index] = False
            known = 0
            while known < found.size and found.founded[known] != changed:
                known += 1
            if known == found.size:
                found.founded[known], found.source[known] = changed, index
                found.size += 1
        index += 1
