"""Holds the search over lines to the `deadlines`, where any card fills a space, so that piles are what is scarce."""

from winnable.games.klondike.packed.deadlines import Deadlines, begin_deadlines, reach_in_time
from winnable.games.klondike.packed.prunings import DEADLINES
from winnable.games.klondike.packed.state import ONE_WAY, PackedGame, PackedState
from winnable.games.klondike.packed.stock import cards_at
from winnable.games.klondike.rules import ANY_CARD, OTHER_SUIT
from winnable.jit.bits import bit, bits_below, count, highest, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.search.effort import Effort


@inlined
def has_deadlines(game: PackedGame, redeals: int) -> bool:
    """Once so many redeals have been made. They say nothing of a score, and `strands` cannot count other suits."""
    if game.space_rule != ANY_CARD or game.build == OTHER_SUIT or not game.prunings & DEADLINES:
        return False
    return redeals == game.redeals and game.goal.to_beat == count(game.deck) - 1


@kernel
def set_deadlines(game: PackedGame, deadlines: Deadlines) -> None:
    """Starts on a deal afresh."""
    if not has_deadlines(game, game.redeals):
        return
    snapshots = deadlines.snapshots
    begin_deadlines(deadlines, game.build, count(game.spaces), game.deck)
    for position in range(52):
        deadlines.card_at[position] = game.card_before[position + 1]
    for card in range(52):
        lower, beneath = bit(card) & game.locked, 0
        while lower:
            lower = game.uncovers[lowest(lower)] & game.deck
            beneath |= lower
        snapshots.beneath[card], snapshots.uncovers[card] = beneath, game.uncovers[card] & game.deck
        snapshots.next_top[card] = snapshots.uncovers[card] & ~game.settled


@kernel
def in_time(game: PackedGame, deadlines: Deadlines, state: PackedState, effort: Effort) -> int:
    """The cards that may leave home next in a win."""
    if not state.stock:
        return game.deck
    now, locked = deadlines.snapshots.now, state.home & game.locked
    now.tops, now.buried = locked & state.tops, locked & ~state.tops
    now.founded = state.founded if game.foundations == ONE_WAY else 0
    reach = reach_in_time(deadlines, state.stock, max(highest(state.stock & bits_below(state.cursor)), 0), effort)
    return cards_at(game, reach) | locked if reach else 0
