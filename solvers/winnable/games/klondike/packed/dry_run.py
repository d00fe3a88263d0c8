"""The dry run: plays a state out in a game where no move ever hurts, so that playing all that can be played is best.

A card that has been in sight stays a seat, and the only cards that take up room are those that must: the state's own
riders until they go up, and a card that lies over its twin in a pile. The stock is as in `talon`. At every draw this
game has played all that any real line can have played by then. So if it sticks, the state is lost, under any rules.
It *sticks* only if it stops short of the `goal`, which may be less than a win.
"""

from winnable.games.klondike.packed.goal import is_met
from winnable.games.klondike.packed.seats import FixedSeating, Seating, children, parents, rivals, room, uncontested
from winnable.games.klondike.packed.sets import ACES, CARDS, alternate_children, next_up
from winnable.games.klondike.packed.state import ONE_WAY, UNLIMITED, PackedGame, PackedState, in_sight, uncovered_by
from winnable.games.klondike.packed.talon import Talon, after_playing, draw_for, talon_of, top_of
from winnable.games.klondike.packed.waits import Waits, risen, waiting
from winnable.games.klondike.rules import ALTERNATE, KINGS
from winnable.jit.bits import bits_below, highest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array

USUAL_KINGS = ACES << 48


class Stall(Struct):
    """A moment at which nothing could be played without drawing. A run under waits can be taken up again from it."""

    refused: int  # the cards that were within reach, up to the next that could be played
    away: int
    up: int
    sight: int
    # Under waits: the cards that only a wait has kept from landing, or from going up, here or at an earlier stall.
    kept_off: int
    kept_down: int
    talon: Array[int] = array(int, len(Talon._fields))


class DryRun(Struct):
    # A run under waits gives up once one of these cards is up, or in sight. Giving up only ever proves less.
    enough_up: int
    enough_in_sight: int
    stalls: int  # under waits, only those count at which one more card is kept back
    last_away: int
    last_up: int  # this and the next: where it last stuck
    last_sight: int
    stall: Array[Stall] = array(Stall, 64)


@inlined
def allowed(game: PackedGame, seating: Seating, state: PackedState, up: int, sight: int) -> tuple[int, int, int]:
    """The cards that may land, those that may once a parent is in sight, and those that may go up in their turn.

    That is when `up` have gone up and `sight` have been seen. As those grow, so do these.
    """
    seats = sight & ~(state.founded if game.foundations == ONE_WAY else 0)
    riders, expected = seating.deck & ~state.home & ~up, game.over_twin & ~up
    landing, spared = room(seating, riders, seats, expected)
    return landing, uncontested(seating, riders | expected), spared & seating.deck


@inlined
def save(stall: Stall, away: int, up: int, sight: int, talon: Talon) -> None:
    stall.away, stall.up, stall.sight, saved = away, up, sight, stall.talon
    saved[0], saved[1], saved[2], saved[3], saved[4], saved[5] = talon


@inlined
def saved_in(stall: Stall) -> tuple[int, int, int, Talon]:
    saved = stall.talon
    return stall.away, stall.up, stall.sight, Talon(saved[0], saved[1], saved[2], saved[3], saved[4], saved[5])


@inlined
def _play_on(
    game: PackedGame,
    seating: Seating,
    has_waste: bool,
    state: PackedState,
    asleep: int,
    waits: Waits | None,
    run: DryRun,
) -> int:
    """Plays from the position in the run's next stall, and returns the cards that never leave home.

    Room and waits are dear to work out, and only ever allow more. So the inner loop plays on by what they last allowed,
    and the stock is drawn only when a fresh look at them finds no move.

    A sleeping card cannot move until a rival has left home or a parent has gone up; see `lines.lessons`.
    """
    stalls = run.stalls
    away, up, sight, talon = saved_in(run.stall[stalls & 63])
    kept_down, kept_off, enough_up, enough_in_sight = 0, 0, run.enough_up, run.enough_in_sight
    if waits is not None and stalls:
        kept_down, kept_off = run.stall[stalls - 1 & 63].kept_down, run.stall[stalls - 1 & 63].kept_off
    wakers, unseaters = rivals(seating, asleep) & state.home, parents(seating, asleep) & ~state.founded
    while True:
        landing, easy, spared = allowed(game, seating, state, up, sight)
        if waits is not None:
            no_landing, no_rising = waiting(waits, risen(game, away, up), sight)
        else:
            if away & wakers | up & unseaters:
                asleep &= ~(rivals(seating, away & wakers) | children(seating, up & unseaters))
                wakers, unseaters = wakers & ~away, unseaters & ~up
            no_landing = no_rising = asleep
        rising = next_up(up) & spared
        able = (landing & ~no_landing | rising & ~no_rising) & ~away
        top = top_of(game, talon.waste) if has_waste else 0
        leaving = able & (sight | talon.open | top)
        if not leaving | rising & ~no_rising & away:
            stall = run.stall[stalls & 63]
            if waits is not None:
                save(stall, away, up, sight, talon)
            else:
                stall.away, stall.up, stall.sight = away, up, sight
            talon, refused = draw_for(game, state, talon, able) if has_waste else (talon, talon.open)
            if waits is not None:
                stall.kept_off = kept_off | landing & ~away & (refused | sight)
                stall.kept_down = kept_down | rising & (refused | sight)
                stalls += stall.kept_off ^ kept_off | stall.kept_down ^ kept_down != 0
                kept_off, kept_down = stall.kept_off, stall.kept_down
            else:
                stall.refused = refused
                stalls += 1
            top = top_of(game, talon.waste) if has_waste else 0
            leaving = able & top
            if not leaving:
                run.stalls, run.last_away, run.last_up, run.last_sight = stalls, away, up, sight
                return 0 if is_met(game.goal, up, sight) else game.deck & ~away
        # With a pass in hand and no card locked, it hardly ever sticks. Giving up early only prunes less.
        goal = game.locked if waits is None and talon.redeals != game.redeals else seating.deck
        landing, easy, spared, waste = landing & ~no_landing, easy & ~no_landing, spared & ~no_rising, talon.waste
        rising &= spared
        while True:
            if has_waste:
                waste &= bits_below(highest(waste)) if leaving & top else -1
                top = top_of(game, waste)
            shown = leaving | uncovered_by(game, leaving & game.locked)
            sight |= shown
            away |= leaving | shown & game.settled
            up |= rising & away
            if not goal & ~away or (waits is not None and up & enough_up | sight & enough_in_sight):
                return 0
            landing, rising = landing | alternate_children(shown) & easy, next_up(up) & spared
            leaving = (landing | rising) & ~away & (sight | talon.open | top)
            if not leaving | rising & away:
                break
        talon = after_playing(game, state, talon, waste, away)


@inlined
def _play_by_the_rules(game: PackedGame, state: PackedState, asleep: int, waits: Waits | None, run: DryRun) -> int:
    """The usual rules get loops of their own, which are a good deal shorter."""
    if game.build == ALTERNATE and game.fillers == USUAL_KINGS:
        usual = FixedSeating(ALTERNATE, KINGS, CARDS, USUAL_KINGS)
        if game.redeals == UNLIMITED:
            return _play_on(game, usual, False, state, asleep, waits, run)
        return _play_on(game, usual, True, state, asleep, waits, run)
    seating = FixedSeating(game.build, game.space_rule, game.deck, game.fillers)
    return _play_on(game, seating, True, state, asleep, waits, run)


@inlined
def first_stall(game: PackedGame, state: PackedState, stall: Stall) -> None:
    save(stall, game.deck & ~state.home, state.founded, in_sight(game, state), talon_of(game, state))


@inlined
def rewind(game: PackedGame, state: PackedState, run: DryRun) -> None:
    """Makes the run start from the state."""
    run.stalls = 0
    first_stall(game, state, run.stall[0])


@kernel
def stuck_cards(game: PackedGame, state: PackedState, asleep: int, run: DryRun) -> int:
    """The cards that never leave home. None, if the dry run meets the goal."""
    rewind(game, state, run)
    return _play_by_the_rules(game, state, asleep, None, run)


@kernel
def sticks_under(game: PackedGame, state: PackedState, waits: Waits, run: DryRun) -> bool:
    """Whether the dry run sticks under the waits, going on from the position in its next stall."""
    return _play_by_the_rules(game, state, 0, waits, run) != 0


@inlined
def held_back(game: PackedGame, stall: Stall) -> tuple[int, int]:
    """The cards that had a parent or a space in sight but did not land, and those next to go up that did not."""
    at_hand = stall.refused | stall.sight
    hosted = children(game, stall.sight) | (game.fillers if stall.sight & game.spaces else 0)
    return at_hand & ~stall.away & hosted, at_hand & next_up(stall.up) & game.deck
