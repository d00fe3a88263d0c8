"""The checker's dry run, a step at a time: a card lands once a parent has been in sight, unless something holds it.

It is never less generous than the checker's, so where it sticks, that sticks too.
"""

from winnable.games.klondike.certificate.question import (
    MOST_PASSES,
    UNLIMITED,
    Question,
    cards_at,
    is_answered,
    seating,
    top_of,
)
from winnable.games.klondike.packed.seats import children
from winnable.games.klondike.packed.sets import next_up
from winnable.games.klondike.packed.waits import Waits, append_from, waiting
from winnable.jit.bits import bit, bits_below, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array

FIRST_REDEAL = 52  # among the cards that are up, bit FIRST_REDEAL + n says that there have been n + 1 redeals
TURNING = 1 << 62  # and this, which is never among them, marks a wait that is a deadline


class Run(Struct):
    away: int
    up: int
    sight: int
    left: int  # this and the next two are sets of positions
    waste: int
    stops: int  # those at which the drawing may yet stop in this pass
    stop: int  # the position of the last one that it made
    offer: int  # the stock cards that can be played without drawing
    redeals: int
    # What has held the run back: the cards that were kept from landing or going up, and the stops that it wanted.
    kept_off: int
    kept_down: int
    missed: Array[int] = array(int, MOST_PASSES)
    # What holds it. By redeal: the cards that must have left before it, and the stops that the pass after it lacks.
    due: Array[int] = array(int, MOST_PASSES)
    skipped: Array[int] = array(int, MOST_PASSES)
    waits: Waits


@inlined
def release(run: Run) -> None:
    run.waits.end = 0
    for redeal in range(MOST_PASSES):
        run.due[redeal] = run.skipped[redeal] = 0


@inlined
def hold(run: Run, meaning: Waits, literal: int) -> None:
    """Makes the run obey a literal. See `counts` for the false ones that say something."""
    variable = literal >> 1
    redeal = meaning.until_up[variable] >> FIRST_REDEAL
    if literal & 1:
        if meaning.landing[variable] | meaning.rising[variable]:
            append_from(run.waits, meaning, variable)
    elif redeal and meaning.until_up[variable] != TURNING:
        run.due[lowest(redeal)] |= meaning.landing[variable]
        run.skipped[lowest(redeal)] |= meaning.until_in_sight[variable]


@inlined
def _with_last(question: Question, stops: int) -> int:
    return stops & question.stock | question.stock ^ question.stock >> 1


@kernel
def _later_stops(question: Question, left: int) -> int:
    """A packet can end n places later than at first only if n cards have gone from up to there."""
    stops, gone, shift = question.packet_ends[0], question.stock & ~left, 1
    while gone and shift < question.draw:
        stops |= question.packet_ends[shift] & -(gone & -gone)
        gone, shift = gone & gone - 1, shift + 1
    return _with_last(question, stops)


@kernel
def _open_offer(question: Question, left: int) -> int:
    """With unlimited passes every stop comes round again, and so does each card whose next has gone."""
    stops = question.packet_ends[question.cursor] | _later_stops(question, left) | (question.stock & ~left) >> 1
    return question.in_stock & ~cards_at(question, left & ~stops)


@inlined
def _make_offer(question: Question, run: Run) -> None:
    run.offer = _open_offer(question, run.left) if question.redeals == UNLIMITED else top_of(question, run.waste)


@inlined
def rewind(question: Question, run: Run) -> None:
    run.away, run.up, run.sight = question.away, question.up, question.sight
    run.left, run.waste = question.left, question.left & bits_below(question.cursor)
    run.stops = 0 if question.redeals == UNLIMITED else _with_last(question, question.packet_ends[question.cursor])
    run.redeals = run.kept_off = run.kept_down = 0
    for redeal in range(MOST_PASSES):
        run.missed[redeal] = 0
    _make_offer(question, run)


@inlined
def hosted(question: Question, run: Run) -> int:
    """The cards at home that have had a parent or a space in sight."""
    fillers = question.fillers if run.sight & question.floors else 0
    return (children(seating(question), run.sight) | fillers | question.unseen) & ~run.away


@inlined
def unheld(question: Question, run: Run) -> tuple[int, int]:
    """The cards that nothing keeps from landing, and from going up."""
    no_landing, no_rising = waiting(run.waits, run.up | bits_below(run.redeals) << FIRST_REDEAL, run.sight)
    return question.deck & ~no_landing, question.deck & ~no_rising


@inlined
def take(question: Question, run: Run, cards: int) -> None:
    """These cards leave home."""
    run.away, run.sight, from_stock = run.away | cards, run.sight | cards, cards & question.in_stock
    while cards:
        card = lowest(cards)
        run.sight |= question.uncovers[card]
        run.left &= ~((from_stock >> card & 1) << question.position[card])
        cards &= cards - 1
    if from_stock:
        run.waste &= run.left
        _make_offer(question, run)


@inlined
def draw_for(question: Question, run: Run, able: int, fitting: int) -> tuple[bool, int]:
    """Draws until an `able` card is on top, if one is in this pass. Also returns the cards that were passed over.

    The `fitting` cards would be able but for the waits.
    """
    passed, skipped = run.offer, run.skipped[run.redeals - 1] if run.redeals else 0
    while run.stops:
        stop = lowest(run.stops)
        run.stops ^= bit(stop)
        waste = run.left & bits_below(stop + 1)
        top = top_of(question, waste)
        if skipped & bit(stop):
            run.missed[run.redeals - 1] |= bit(stop) if top & fitting else 0
        elif top & able:
            run.waste, run.offer, run.stop = waste, top, stop
            return True, passed
        passed |= top
    return False, passed


@inlined
def may_redeal(question: Question, run: Run) -> bool:
    return run.redeals < question.redeals and not run.due[run.redeals] & ~run.away


@inlined
def redeal(question: Question, run: Run) -> None:
    run.stops = _later_stops(question, run.left)
    run.waste, run.offer, run.redeals = 0, 0, run.redeals + 1


@kernel
def sticks(question: Question, run: Run) -> bool:
    """Plays all that it can before each draw. It also sticks at a redeal for which a card is overdue."""
    rewind(question, run)
    while not is_answered(question, run.away):
        may_land, may_rise = unheld(question, run)
        moved = False
        while True:  # what is unheld stays so, and is dear to work out
            landing, rising = hosted(question, run), next_up(run.up)
            able = (landing & may_land | rising & may_rise) & ~run.away
            leaving, risers = able & (run.sight | run.offer), rising & may_rise & run.away
            if not leaving | risers:
                break
            take(question, run, leaving)
            run.up, moved = run.up | rising & may_rise & run.away, True
        if not moved:
            found, passed = draw_for(question, run, able, landing | rising)
            run.kept_off |= landing & (run.sight | passed)
            run.kept_down |= rising & (run.sight | passed)
            if not found:
                if not may_redeal(question, run):
                    return True
                redeal(question, run)
    return False
