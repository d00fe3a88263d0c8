"""Snapshots: whether the table could be laid out at all, at the moment when a given card leaves the waste.

The talon is known. What is open is how far each pile has been dug, and what has been founded. Those are decided one
by one, and a guess is dropped once its cards take too many runs, whichever of the undecided ones join them. Runs are
counted as if any card could fill a space and any run could move, so every real position is among the snapshots.
"""

from winnable.games.klondike.packed.sets import above, suit_up_to
from winnable.games.klondike.packed.strands import fewest_runs, in_strands
from winnable.jit.bits import bit, count, highest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array

MOST_GUESSES = 4096  # for one question, which is then given the benefit of the doubt


class Guess(Struct):
    staying: int  # the cards that are still at home
    bases: int  # those of them that are face up, each with a pile of its own
    tops: int  # the locked cards that have come face up, and may or may not have left
    buried: int  # the cards beneath those
    kept: int  # the cards that could be founded, but are not
    founded: int


class Snapshots(Struct):
    build: int
    piles: int
    deck: int
    # By locked card: what its leaving brings into play, which of that is locked in its turn, and all that is under it.
    uncovers: Array[int] = array(int, 52)
    next_top: Array[int] = array(int, 52)
    beneath: Array[int] = array(int, 52)
    guesses: int  # counts the work, for the caller to charge
    now: Guess  # `tops`, `buried` and `founded` as they are in the state, which comes before any snapshot
    found: Guess
    pending: Array[Guess] = array(Guess, 2 * 52 + 1)


@inlined
def _could_hold(snapshots: Snapshots, cards: int, usable: int, landing: int) -> bool:
    """Whether the piles could hold the cards, with any others that are usable, and have a place for one that lands.

    Unless there is a space, its parents must outnumber the cards of its kind.
    """
    needed, places = in_strands(snapshots.build, cards), in_strands(snapshots.build, usable)
    runs = fewest_runs(needed, places)
    if runs != snapshots.piles or not landing:
        return runs <= snapshots.piles
    seat = (in_strands(snapshots.build, cards | landing) ^ needed) << 4
    return seat & places != 0 and fewest_runs(needed | seat, places) <= snapshots.piles


@inlined
def _holds(snapshots: Snapshots, cards: int, bases: int, landing: int) -> bool:
    """A base is no rider, and a card that is landing is not yet a seat."""
    riders, seats = in_strands(snapshots.build, cards & ~bases | landing), in_strands(snapshots.build, cards)
    return count(riders & ~(seats >> 4)) + count(bases) <= snapshots.piles


@inlined
def _decide_top(snapshots: Snapshots, stays: Guess, leaves: Guess) -> None:
    """Parts two equal guesses."""
    top = highest(stays.tops)
    stays.tops, leaves.tops = stays.tops ^ bit(top), leaves.tops ^ bit(top) | snapshots.next_top[top]
    stays.staying |= bit(top) | snapshots.beneath[top]
    stays.bases |= bit(top)
    stays.buried &= ~snapshots.beneath[top]
    leaves.buried &= ~snapshots.uncovers[top]


@kernel
def find_snapshot(snapshots: Snapshots, talon: int, founded: int, landing: int) -> bool:
    """Whether there may be one with these cards in the talon, at least these founded, and a place for `landing`.

    That is a set of one card of the talon, or of none. What the snapshot supposes is left in `found`.
    """
    pending, size, last = snapshots.pending, 1, snapshots.guesses + MOST_GUESSES
    pending[0] = snapshots.now
    pending[0].staying, pending[0].founded = talon, snapshots.now.founded | founded
    while size:
        snapshots.guesses += 1
        guess = pending[size - 1]
        usable = snapshots.deck & ~guess.staying & ~guess.founded | guess.bases
        cards = usable & above(guess.staying) & ~guess.buried | guess.bases | guess.kept
        if guess.staying & guess.founded or not _could_hold(snapshots, cards, usable, landing):
            size -= 1
        elif snapshots.guesses > last or (not guess.tops and _holds(snapshots, cards, guess.bases, landing)):
            snapshots.found.staying, snapshots.found.founded = guess.staying, snapshots.deck & ~cards & ~guess.staying
            return True
        elif guess.tops:
            pending[size] = guess
            _decide_top(snapshots, guess, pending[size])
            size += 1
        elif usable != cards:
            pending[size] = guess
            pending[size].kept |= bit(highest(usable ^ cards))
            guess.founded |= suit_up_to(highest(usable ^ cards))
            size += 1
        else:
            size -= 1
    return False
