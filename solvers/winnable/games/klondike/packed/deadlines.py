"""Deadlines: in the last pass, how far the stock can be drawn before each card of the waste has to have left.

As a card leaves the waste, the talon holds just the cards beneath it and those not yet drawn. If no `snapshot` with
that talon has a place for the card, on the table or on its foundation, it does not leave with the stock drawn so far.
And it leaves before those beneath it, so its deadline is no later than theirs. A win draws past no deadline.

Piles only get dug deeper, and what counts as founded stays so. So a state asks much what those before it asked: an
answer is kept, and serves while its snapshot can still be reached, or, if there was none, in any state
that has dug and founded no less.
"""

from winnable.games.klondike.packed.sets import suit_up_to
from winnable.games.klondike.packed.snapshots import Snapshots, find_snapshot
from winnable.jit.bits import bit, bits_below, highest, lowest, within
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.effort import Effort, charge
from winnable.search.table import mix

ANSWERS = 1 << 14
GUESSES_TO_A_NODE = 128
NEVER = -1  # as a set, it is within no set of cards


class Answer(Struct):
    search: int
    talon: int
    card: int
    # The last snapshot that was found.
    staying: int
    founded: int
    # The last state that had none.
    hopeless_locked: int
    hopeless_founded: int


class Deadlines(Struct):
    search: int  # is raised whenever the rest is set, which voids the answers
    card_at: Array[int] = array(int, 52)  # as a set: the card at each position of the talon
    snapshots: Snapshots
    answer: Array[Answer] = array(Answer, ANSWERS)


@inlined
def _can_leave(deadlines: Deadlines, talon: int, card: int) -> bool:
    """`card` is a set of one, and is in the talon."""
    snapshots, answer = deadlines.snapshots, deadlines.answer[mix(mix(0, talon), card) & ANSWERS - 1]
    locked, founded = snapshots.now.tops | snapshots.now.buried, snapshots.now.founded
    if answer.talon != talon or answer.card != card or answer.search != deadlines.search:
        answer.search, answer.talon, answer.card = deadlines.search, talon, card
        answer.staying = answer.hopeless_founded = NEVER
    if within(answer.staying, locked | talon) and within(founded, answer.founded):
        return True
    if within(locked, answer.hopeless_locked) and within(answer.hopeless_founded, founded):
        return False
    lower = suit_up_to(lowest(card)) ^ card
    if find_snapshot(snapshots, talon, 0, card) or find_snapshot(snapshots, talon, lower, 0):
        answer.staying, answer.founded = snapshots.found.staying, snapshots.found.founded
        return True
    answer.hopeless_locked, answer.hopeless_founded = locked, founded
    return False


@inlined
def _reach(deadlines: Deadlines, stocked: int, cursor: int) -> int:
    """It goes up from the bottom of the waste and on into the stock, while the deadline comes down to meet it."""
    positions, drawn, talon = stocked, stocked, 0
    while positions:
        position, positions = lowest(positions), positions & positions - 1
        card, least = deadlines.card_at[position], max(position, cursor)
        talon |= card
        while highest(drawn) >= least and not _can_leave(deadlines, talon, card):
            talon |= deadlines.card_at[highest(drawn)]
            drawn ^= bit(highest(drawn))
        if highest(drawn) < least:
            return stocked & bits_below(position) if position > cursor else 0
    return stocked


@kernel
def reach_in_time(deadlines: Deadlines, stocked: int, cursor: int, effort: Effort) -> int:
    """The positions of the talon from which its next card may be played, if the game is to be won.

    The table is as `snapshots.now` says. `stocked` are the positions that have a card, and `cursor` is that of the
    waste's top card, or 0.
    """
    reach, snapshots = _reach(deadlines, stocked, cursor), deadlines.snapshots
    charge(effort, snapshots.guesses // GUESSES_TO_A_NODE)
    snapshots.guesses %= GUESSES_TO_A_NODE
    return reach


@inlined
def begin_deadlines(deadlines: Deadlines, build: int, piles: int, deck: int) -> None:
    """Starts on a position afresh. The caller sets the arrays by card and by position."""
    snapshots = deadlines.snapshots
    snapshots.build, snapshots.piles, snapshots.deck, snapshots.guesses = build, piles, deck, 0
    deadlines.search += 1
