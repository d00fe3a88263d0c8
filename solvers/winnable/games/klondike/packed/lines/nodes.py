"""A state as the depth-first search holds it, and how one follows from another."""

from winnable.games.klondike.packed.deadlines import Deadlines
from winnable.games.klondike.packed.safe import childless, safe_cards
from winnable.games.klondike.packed.shifting import Shifts
from winnable.games.klondike.packed.state import UNLIMITED, PackedGame, PackedState, Plan, foundable
from winnable.games.klondike.packed.stock import waste_size
from winnable.jit.bits import bit, count
from winnable.jit.kernels import inlined
from winnable.jit.structs import Array, Struct, array
from winnable.search.depth_first import Node

NEVER = 1 << 62


class Line(Node):
    state: PackedState
    parent: int
    card: int  # that left home on the way here
    landing: int  # what was founded as it landed
    distance: int  # how far the stock was turned for it: 64 for each redeal, and its position from 1; or else 0
    is_plain: bool  # see `founding_can_wait`
    is_forced: bool  # this state has one move worth making
    # See `lessons`.
    asleep: int
    has_slept: int
    blamed: int
    # In states expanded: when this one was, when to try kept proofs on it again, and when to ask the guide.
    expanded_at: int
    retry_at: int
    ask_at: int


class Walk(Struct):
    """What one depth-first search keeps beside its nodes."""

    tag: int  # its entries in the table carry this
    noise: int
    expanded: int
    script: Plan  # the order in which the cards must leave, if the tag says so
    sleep_blame: Array[int] = array(int, 52)
    pending: Array[int] = array(int, 4 * 52)  # a stack of foundations still to try
    shifts: Shifts
    deadlines: Deadlines


@inlined
def normalise(game: PackedGame, state: PackedState) -> None:
    """Safe riders go up, and what no longer matters is dropped."""
    if not state.stock:
        state.cursor = state.redeals = 0
    founded = state.founded | safe_cards(game, foundable(game, state.home)) & ~state.home
    while childless(game, founded) & ~state.home:
        founded |= childless(game, founded) & ~state.home
    state.founded = founded


@inlined
def follow(game: PackedGame, state: PackedState, card: int, founded: int, after_redeal: int, child: Line) -> None:
    """Makes `child` the state after `card` has landed with `founded` up, and scores it.

    Locked cards come first, the deepest first; then the stock cards that bury fewest. Founding counts against a move.
    """
    after = child.state
    showing = game.uncovers[card]
    after.home, after.founded = state.home & ~(bit(card) | showing & game.settled), founded
    after.tops = (state.tops | showing) & ~(bit(card) | game.settled)
    after.stock, after.cursor, after.redeals = state.stock, state.cursor, state.redeals
    score = -20 * count(founded & ~state.founded & ~bit(card))
    child.distance = 0
    if showing:
        score += 100 + 5 * game.depth[card]
    elif not game.free & bit(card):
        after.cursor = game.position[card]
        after.stock ^= bit(after.cursor)
        if game.redeals != UNLIMITED:
            redealt = after_redeal >> card & 1
            after.redeals += redealt
            score -= game.burial_cost * (waste_size(after) + 1 - waste_size(state) + redealt * count(state.stock))
        child.distance = 64 * after.redeals + after.cursor + 1
    child.card, child.landing, child.score = card, founded, score
    normalise(game, after)
