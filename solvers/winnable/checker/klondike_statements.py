"""The statements that a Klondike certificate is made of. Each is true or false of any winning line.

A card is *at home* until it first moves. It then *leaves*: it *lands* on the tableau, or goes straight up. A card *goes
up* when it first reaches its foundation. A place is *in sight* once it has been bare and face up, or has gone up.
"""

from typing import NamedTuple

from winnable.checker.faults import BadInput, Rejected
from winnable.checker.klondike_table import Table
from winnable.checker.values import CARDS, listed, shown, whole

LEAVES, LANDS, GOES_UP = "", "v", "^"  # as they are written after a card
LAST_PASS = 12  # that a statement may name
LONGEST_TREE = 4_000  # characters


class Wait(NamedTuple):
    """The card does not make this move before one of the cards `up` has gone up, or a place of `sight` is in sight."""

    card: int
    move: str
    up: frozenset[int]
    sight: frozenset[int]


class Left(NamedTuple):
    """The line has a pass of this number, and the card is still at home as that begins."""

    number: int
    card: int


class Count(NamedTuple):
    """Of the stock's first `cards` cards, those that are `Left` make whole packets and `rest` more."""

    number: int
    cards: int
    rest: int


class Deadline(NamedTuple):
    """One of the cards has left before the stock's card of this number is first turned. None is later in the stock."""

    turned: int
    cards: frozenset[int]


Statement = Wait | Left | Count | Deadline


class Supposed(NamedTuple):
    """What is so of a line that breaks a clause."""

    true: list[Statement]
    false: list[Statement]

    def broken_waits(self) -> list[Wait]:
        """The move of each is made, and none of what it waits for has happened before that."""
        return [each for each in self.false if isinstance(each, Wait)]


def read_wait(table: Table, record: list[object]) -> Wait:
    _, move, reliefs = listed("a wait", record, 3, 3)
    moves, events = _words(move), _words(reliefs)
    if len(moves) != 1 or moves[0][2:] not in (LEAVES, LANDS, GOES_UP):
        raise BadInput(f"a move is written as in 7H, 7Hv or 7H^, not {shown(move)}")
    up = frozenset(read_card(table, event[:-1]) for event in events if event.endswith(GOES_UP))
    sight = frozenset(_place(table, event) for event in events if not event.endswith(GOES_UP))
    return Wait(read_card(table, moves[0][:2]), moves[0][2:], up, sight)


def read_left(table: Table, record: list[object]) -> Left:
    _, number, word = listed("a card that is left", record, 3, 3)
    return Left(whole("a pass", number, 2, LAST_PASS), read_card(table, word))


def read_count(table: Table, record: list[object]) -> Count:
    _, number, cards, rest = listed("a count", record, 4, 4)
    return Count(
        whole("a pass", number, 2, LAST_PASS),
        whole("the cards that are counted", cards, 1, len(CARDS)),
        whole("the rest of a count", rest, 0, len(CARDS)),
    )


def read_deadline(table: Table, record: list[object]) -> Deadline:
    _, number, text = listed("a deadline", record, 3, 3)
    turned, cards = whole("the cards that are turned", number, 1, len(table.stock)), read_cards(table, text)
    if not cards.issubset(table.stock[:turned]):
        raise Rejected(f"a card of the deadline is not among the first {turned} of the stock")
    return Deadline(turned, frozenset(cards))


def read_step(table: Table, value: object) -> tuple[int, list[str]]:
    word, tree = listed("a step", value, 2, 2)
    return read_card(table, word), _words(tree, LONGEST_TREE)


def read_cards(table: Table, text: object) -> set[int]:
    return {read_card(table, word) for word in _words(text)}


def _words(text: object, most: int = 500) -> list[str]:
    if not isinstance(text, str) or len(text) > most:
        raise BadInput(f"cards must be text of at most {most:,} characters, not {shown(text)}")
    return text.split()


def read_card(table: Table, word: object) -> int:
    if not isinstance(word, str) or word not in table.cards:
        raise BadInput(f"{shown(word)} is not a card of this game")
    return table.cards[word]


def _place(table: Table, word: str) -> int:
    return table.floors[word] if word in table.floors else read_card(table, word)
