"""Many games side by side, each moved by one numbered action at a time: the kernel of the Gymnasium environment.

The arrays of an observation are written from a game's view alone, so they hold no unseen card.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from winnable.engines.board_struct import BoardStruct
from winnable.engines.simulator import MOST_MOVES, Simulator, conceal, observe
from winnable.jit.bits import bits_below
from winnable.jit.kernels import entry, inlined, kernel, named
from winnable.jit.structs import Array, Struct, array
from winnable.jit.vectors import Lanes, choose, is_below, load, related, store

HIDDEN, NO_CARD = 52, 53  # in an observation
MOST_REDEALS = 255  # shown for any more than that
MOVE_CODES = 1 << 14
SPILL = 32  # cards are written so many at a time: each row runs over into the next, and the last into spare bytes
_LAST_LANE = SPILL - 1


class House(Struct):
    """What all the games share."""

    sight: int
    packet: int
    passes: int  # 0 for unlimited
    pays_score: bool  # or else only a win is rewarded
    most_steps: int  # or less than 1 for no limit
    dealt: int  # how many boards have been taken from the shoe
    over: int  # how many games the last call ended
    actions: Array[int] = array(np.int16, MOVE_CODES)  # the number of each move


class Episode(Struct):
    board: BoardStruct
    seen: BoardStruct
    is_running: bool  # if not, the next step deals afresh
    steps: int
    score: int
    legal_count: int
    legal: Array[int] = array(np.int16, MOST_MOVES)


@inlined
def _shown(cards: Lanes, present: int) -> Lanes:
    return choose(present, choose(is_below(cards, 0), HIDDEN, cards), NO_CARD)


@inlined
def _show_cards(cards: Any, count: int, shown: Any, width: int) -> None:
    for start in range(0, width, SPILL):
        store(shown, start, _shown(load(cards, start, SPILL), bits_below(min(max(count - start, 0), SPILL))))


@inlined
def _show_from_top(cards: Any, count: int, shown: Any, width: int) -> None:
    """It reads up to SPILL bytes before `cards`, which in a board are other cards."""
    for start in range(0, width, SPILL):
        left = max(count - start, 0)
        backwards = related(load(cards, left - SPILL, SPILL), 0, _LAST_LANE)
        store(shown, start, _shown(backwards, bits_below(min(left, SPILL))))


@kernel
def _show(passes: int, view: BoardStruct, observation: Any, game: int) -> None:
    piles, stock, waste, foundations, redeals, waste_closed = observation
    for pile in range(view.pile_count):
        _show_cards(view.piles[pile], view.sizes[pile], piles[game, pile], piles.shape[2])
    _show_from_top(view.stock, view.stock_size, stock[game], stock.shape[1])
    _show_from_top(view.waste, view.waste_size, waste[game], waste.shape[1])
    for suit in range(4):
        foundations[game, suit] = view.foundations[suit]
    redeals[game, 0] = min(passes - view.pass_number, MOST_REDEALS) if passes else MOST_REDEALS
    waste_closed[game, 0] = view.waste_closed


def stepper(name: str, simulator: Simulator) -> Callable[..., bool]:
    """Makes the entry that takes one step in every game. It does nothing, and says so, if an action is out of range."""
    legal_moves, step, is_won, score = simulator.legal_moves, simulator.step, simulator.is_won, simulator.score

    @kernel
    @named(name)
    def act(rules: Any, house: House, episode: Episode, action: int) -> bool:
        episode.steps += 1
        for index in range(episode.legal_count):
            move = episode.legal[index]
            if house.actions[move] == action:
                step(rules, episode.board, move)
                step(rules, episode.seen, move)
                observe(episode.board, episode.seen, house.sight)
                return True
        return False

    @kernel
    @named(name)
    def advance(rules: Any, house: House, episode: Episode, shoe: Any, action: int, results: Any, game: int) -> None:
        rewards, terminated, truncated, masks, scores, wins, illegal = results
        is_fresh = not episode.is_running
        if is_fresh:
            episode.board, episode.seen, episode.steps = shoe[house.dealt], shoe[house.dealt], 0
            conceal(episode.seen, house.packet, house.sight)
            house.dealt += 1
        illegal[game] = not (is_fresh or act(rules, house, episode, action))
        won, before, episode.score = is_won(rules, episode.board), episode.score, score(rules, episode.board)
        episode.legal_count = 0 if won else legal_moves(rules, episode.seen, episode.legal)
        for index in range(episode.legal_count):
            masks[game, house.actions[episode.legal[index]]] = 1
        scores[game], wins[game] = episode.score, won
        rewards[game] = (
            0 if is_fresh else episode.score - before if house.pays_score else int(won and not illegal[game])
        )
        terminated[game] = not is_fresh and episode.legal_count == 0
        truncated[game] = not is_fresh and episode.steps == house.most_steps
        episode.is_running = not (terminated[game] or truncated[game])

    @entry
    @named(name)
    def step_all(
        rules: Any, houses: Any, episodes: Any, shoe: Any, actions: Any, observation: Any, results: Any
    ) -> bool:
        """The masks must come zeroed, and the shoe must have a board for each game that is not running.

        Each array of the observation must be followed by SPILL bytes that may be written.
        """
        house, action_count = houses[0], results[3].shape[1]
        for game in range(len(episodes)):
            if episodes[game].is_running and not 0 <= actions[game] < action_count:
                return False
        house.over = 0
        for game in range(len(episodes)):
            advance(rules, house, episodes[game], shoe, actions[game], results, game)
            _show(house.passes, episodes[game].seen, observation, game)
            house.over += not episodes[game].is_running
        return True

    return step_all
