"""What the single and the vectorised environment share: the games' state, their spaces, and their deals."""

import functools
import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from winnable.core.board import Board
from winnable.core.errors import InputError
from winnable.core.rules import Rules
from winnable.deal.best_score import GOALS
from winnable.deal.game import Game, Position, as_game, board_of, one_of, rules_of
from winnable.engines.board_struct import from_struct, to_structs
from winnable.engines.episodes import MOST_REDEALS, NO_CARD, SPILL, Episode, House, stepper
from winnable.engines.simulator import SIGHTS
from winnable.environment.actions import action_count, action_numbers
from winnable.games.registry import SPECS, family_of, spec_of
from winnable.jit.structs import new_array
from winnable.notation.layouts import fresh_layout, has_unseen
from winnable.render.terminal import drawn_table
from winnable.store.samples import seed_boards

Arrays = dict[str, Any]


@functools.cache
def _stepper(kind: str) -> Callable[..., bool]:
    return stepper(kind.replace("-", "_"), SPECS[kind].simulator())


@functools.cache
def _rules_struct(rules: Rules) -> Any:
    return spec_of(rules).simulator().rules_struct(rules)


def _observation_space(rules: Rules) -> spaces.Dict:
    """In the order in which the kernel takes them."""
    talon = max(len(fresh_layout(rules).stock), 1)
    parts = [
        ("piles", NO_CARD, (rules.piles, rules.longest_pile)),
        ("stock", NO_CARD, (talon,)),
        ("waste", NO_CARD, (talon,)),
        ("foundations", rules.ranks, (4,)),
        ("redeals", MOST_REDEALS, (1,)),
        ("waste_closed", 1, (1,)),
    ]
    return spaces.Dict([(name, spaces.Box(0, highest, shape, np.uint8)) for name, highest, shape in parts])


class Tables:
    """So many games of one kind. A game that is over takes the next board of the shoe at its next step."""

    def __init__(self, count: int, game: Game | str, sight: str, goal: str, family: str | None, steps: int = 0) -> None:
        self.game = as_game(game)
        self.rules = rules = rules_of(self.game)
        self._family = family_of(rules, family)
        self.action_count, self.observation_space = action_count(rules), _observation_space(rules)
        self._shapes = {name: (count, *(space.shape or ())) for name, space in self.observation_space.items()}
        *starts, self._block_size = accumulate((math.prod(shape) + SPILL for shape in self._shapes.values()), initial=0)
        self._parts = list(zip(self._shapes, self._shapes.values(), starts, strict=True))
        self._houses, self._episodes = new_array(House, 1), new_array(Episode, count)
        house = self._houses[0]
        house.sight = SIGHTS.index(one_of("sight", sight, SIGHTS))
        house.pays_score = one_of("goal", goal, GOALS) == "score"
        house.packet, house.passes, house.most_steps = rules.packet, rules.passes or 0, steps
        house.actions[:] = action_numbers(rules)
        self._shoe: Any = None

    def numbered(self, first: int, count: int) -> Any:
        """The boards of the deals from this seed on. Seeds outside the family wrap round into it."""
        family = self._family
        size = family.last - family.first + 1
        seeds = [family.first + (seed - family.first) % size for seed in range(first, first + count)]
        return seed_boards(self.rules, family.name, seeds)

    def shuffled(self, generator: np.random.Generator, count: int) -> Any:
        return seed_boards(self.rules, self._family.name, self._family.random_seeds(generator, count))

    def given(self, deals: Sequence[Any]) -> Any:
        """The boards of positions, or of their texts."""
        boards = []
        for deal in deals:
            if isinstance(deal, Position) and rules_of(deal.game) != self.rules:
                raise InputError(f"this deal is of {deal.game}, but the environment plays {self.game}")
            board = board_of(deal if isinstance(deal, Position) else self.game.parse(deal))
            if has_unseen(board):
                raise InputError("some cards are unseen (??), and a game cannot be played out without them")
            self._check_room(board)
            boards.append(board)
        return to_structs(boards)

    def _check_room(self, board: Board) -> None:
        if len(board.stock) + len(board.waste) > self._shapes["stock"][1]:
            raise InputError("the stock and the waste hold more cards than a deal of this game leaves for them")

    def begin(self, boards: Any) -> tuple[Arrays, Arrays]:
        """Starts each game on its board, and gives the observation and the info."""
        self._episodes["is_running"] = False
        self.load(boards)
        observation, *_, info = self.step(np.zeros(len(boards), np.int64))
        return observation, info

    def load(self, shoe: Any) -> None:
        self._shoe, self._houses["dealt"] = shoe, 0

    def check_begun(self) -> None:
        if self._shoe is None:
            raise ResetNeeded("there is no game yet: call reset first")

    @property
    def lacks_boards(self) -> bool:
        """Whether more games are over than the shoe can start again."""
        return self._houses["over"][0] + self._houses["dealt"][0] > len(self._shoe)

    def step(self, actions: Any) -> tuple[Arrays, Any, Any, Any, Arrays]:
        """Every array is new, as a caller may keep them."""
        count = len(actions)
        block = np.empty(self._block_size, np.uint8)
        observation = {name: np.ndarray(shape, np.uint8, block, start) for name, shape, start in self._parts}
        rewards, scores = np.empty(count), np.empty(count, np.int64)
        masks = np.zeros((count, self.action_count), np.int8)
        terminated, truncated, won, illegal = np.empty((4, count), bool)
        results = rewards, terminated, truncated, masks, scores, won, illegal
        state = _rules_struct(self.rules), self._houses, self._episodes, self._shoe
        if not _stepper(self.rules.kind)(*state, actions, tuple(observation.values()), results):
            raise InputError(f"an action must be a whole number from 0 to {self.action_count - 1}")
        info = {"action_mask": masks, "score": scores, "won": won, "illegal": illegal}
        return observation, rewards, terminated, truncated, info

    def legal_moves(self, index: int) -> dict[int, int]:
        """By their actions."""
        episode = self._episodes[index]
        return {int(action_numbers(self.rules)[move]): move for move in episode.legal[: episode.legal_count].tolist()}

    def seen(self, index: int) -> Board:
        return from_struct(self._episodes[index].seen, self.rules.foundations)

    def drawn(self, index: int) -> str:
        return drawn_table(self.rules, self.seen(index), fancy=False).plain + "\n"


def option(options: Any, name: str) -> Any:
    """The value of the one option that `reset` takes, or None."""
    if options is not None and not (isinstance(options, dict) and options.keys() <= {name}):
        raise InputError(f'the options of reset must be {{"{name}": …}}, not {repr(options)[:40]}')
    return (options or {}).get(name)
