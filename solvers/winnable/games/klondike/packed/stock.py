"""Which stock cards can be reached. The search never draws: its move is "play the card at this position"."""

from winnable.games.klondike.packed.layout import Layout, State
from winnable.jit.bits import bit, bits_below, count, deposit, highest
from winnable.jit.kernels import kernel


@kernel
def waste_size(state: State) -> int:
    return count(state.stock & bits_below(state.cursor))


@kernel
def any_order(layout: Layout) -> bool:
    """Whether every stock card can be had at any time."""
    return layout.rules.draw == 1 and layout.redeals < 0


@kernel
def reachable(layout: Layout, stock: int, waste: int) -> int:
    """The positions that come to the top of a waste of this size in the rest of the pass."""
    return deposit(layout.packet_ends[waste], stock) | bit(highest(stock)) if stock else 0


@kernel
def draws_to(layout: Layout, waste: int, redeals: int, to_waste: int, to_redeals: int, size: int) -> bool:
    """Whether drawing alone leads from one size of waste to another, perhaps with passes to spare."""
    if redeals > to_redeals:
        return False
    if to_waste == size or to_waste == waste or layout.packet_ends[waste] & bit(to_waste) >> 1:
        return True
    return (redeals < to_redeals or layout.redeals < 0) and (
        to_waste == 0 or layout.packet_ends[0] & bit(to_waste) >> 1 != 0
    )
