"""A game, and a position in it."""

from dataclasses import dataclass
from typing import Any

from winnable.cards import parse_card
from winnable.games import registry
from winnable.games.board import Board
from winnable.games.families import family_of
from winnable.games.referees import referee_of, replay
from winnable.games.rules import Rules
from winnable.moves import move_text, parse_move


@dataclass(frozen=True)
class Game:
    """A set of rules, under the name that it was asked for by. Make one with `winnable.game`."""

    name: str
    _rules: Rules

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule option and its value."""
        return self._rules.to_dict()

    def deal(self, seed: int, family: str | None = None) -> "Position":
        """The deal with this number."""
        cards = family_of(self._rules, family).deals(self._rules, [seed])[0].tolist()
        return Position(self, referee_of(self._rules).lay_out(self._rules, cards))

    def parse(self, text: str) -> "Position":
        """A deal from its text."""
        cards = [parse_card(word) for word in text.split()]
        return Position(self, referee_of(self._rules).lay_out(self._rules, cards))


@dataclass(frozen=True)
class Position:
    """A fresh deal, or a game in progress. It never changes: `play` gives another."""

    game: Game
    _board: Board

    @property
    def legal_moves(self) -> list[str]:
        rules = self.game._rules
        return [move_text(move) for move in referee_of(rules).legal_moves(rules, self._board)]

    @property
    def is_won(self) -> bool:
        return referee_of(self.game._rules).is_won(self.game._rules, self._board)

    def play(self, *moves: str) -> "Position":
        """The position after these moves. Raises `IllegalMove`, naming the first that is."""
        return Position(self.game, replay(self.game._rules, self._board, map(parse_move, moves)))


def game(name: str, **rules: Any) -> Game:
    """A preset, with any of its rules changed: `game("klondike", draw=3, passes="unlimited")`."""
    return Game(name, registry.preset(name).changed(rules))
