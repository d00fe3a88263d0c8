"""Counts riders and seats."""

from winnable.games.klondike.packed.layout import Layout
from winnable.games.klondike.packed.sets import recoloured, twins
from winnable.jit.bits import bit, count
from winnable.jit.kernels import kernel


@kernel
def crowded(layout: Layout, riders: int, seats: int, spaces: int) -> int:
    """The riders of every kind that has more riders than seats."""
    hosted = recoloured(seats) >> 4
    short = riders & (~(hosted | twins(hosted)) | twins(riders) & ~(hosted & twins(hosted)))
    return short if count(riders & layout.kings) > spaces else short & ~layout.kings


@kernel
def rivals(layout: Layout, card: int) -> int:
    """The cards that want the same seats, with the card itself."""
    return layout.kings if bit(card) & layout.kings else bit(card) | bit(card ^ 2)


@kernel
def seated(layout: Layout, seats: int, spaces: int) -> int:
    """The cards that have a parent among `seats`, or a space."""
    return recoloured(seats | twins(seats)) >> 4 | (layout.kings if spaces else 0)
