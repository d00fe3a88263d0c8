"""The dry run."""

from winnable.games.klondike.packed.layout import Layout, State
from winnable.games.klondike.packed.seats import seated
from winnable.games.klondike.packed.sets import next_up, recoloured, twins
from winnable.jit.bits import bit, bits_below, count, deposit, highest, lowest
from winnable.jit.kernels import kernel


@kernel
def sticks(layout: Layout, state: State) -> bool:
    away, up, tops, spaces, redeals = layout.deck & ~state.home, state.founded, state.tops, state.spaces, state.redeals
    riders = away & ~up
    twin_first = twins(riders) | layout.under_twin
    no_seats = 0 if layout.rules.worry_back else up
    waste = state.stock & bits_below(state.cursor)
    undrawn, rigid, progress = state.stock ^ waste, -1, -1
    while tops or waste or undrawn:
        stuck, seats = riders & ~up, (away | tops) & ~no_seats
        held = recoloured(stuck & twins(stuck)) << 4 | recoloured(stuck | twins(stuck)) << 4 & ~twins(seats)
        rising = next_up(up) & ~held
        rivalled = twin_first & ~twins(up) & ~layout.kings | (
            0 if spaces > count(stuck & layout.kings) else layout.kings
        )
        able = rising | recoloured(seats & twins(seats)) >> 4 | seated(layout, seats, spaces) & ~rivalled
        leaving = able & tops
        top = bit(layout.stock_card[highest(waste)]) if waste else 0
        if not leaving and not rising & away:
            while not able & top:
                if not undrawn:
                    if redeals == layout.redeals or progress == count(away) + count(up) or not waste:
                        return True
                    played = state.stock ^ waste
                    rigid, progress = (played & -played) - 1, count(away) + count(up)
                    redeals += 1
                    waste, undrawn = 0, waste
                packet = (
                    deposit(bits_below(layout.rules.draw), undrawn & rigid) if undrawn & rigid else undrawn & -undrawn
                )
                waste |= packet
                undrawn ^= packet
                top = bit(layout.stock_card[highest(waste)])
        if able & top:
            away |= top
            waste ^= bit(highest(waste))
        away |= leaving
        up |= rising & away
        while leaving:
            card = lowest(leaving)
            leaving &= leaving - 1
            tops |= layout.uncovers[card]
            away |= layout.frees[card]
            spaces += layout.uncovers[card] == 0
        tops &= ~away
    return False
