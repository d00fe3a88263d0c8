"""Klondike's rules and deal, as the checker's lemmas see them.

A *place* is what a card can lie on: another card, or the floor of a pile. Pile p, from 0, has the floor FLOOR + p.
"""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from winnable.checker.faults import BadInput
from winnable.checker.values import CARDS, refuse_other_rules, shown, switch, whole

FLOOR, MOST_PILES = len(CARDS), 10

# Whether a card of one suit may lie on one of another.
BUILDS = {
    "alternate": lambda suit, other: suit % 2 != other % 2,
    "same-suit": lambda suit, other: suit == other,
    "any-suit": lambda suit, other: True,
    "other-suit": lambda suit, other: suit != other,
    "same-colour": lambda suit, other: suit % 2 == other % 2,
}
_RULES = ("ranks", "piles", "passes", "draw", "worry_back", "force_aces", "build", "spaces")
_USUAL = {"layout": "triangle", "face_up": "top", "aces_founded": False, "groups": "runs", "draw_to": "waste"}


class Table:
    """Forced aces and groups of one suit only forbid moves, so the lemmas hold with them and need not look at them."""

    def __init__(self, rules: Mapping[str, Any], deal: str) -> None:
        rules = {**_USUAL, **rules}
        refuse_other_rules(rules, (*_RULES, *_USUAL))
        switch("force_aces", rules["force_aces"])
        _one_of(rules, "groups", "runs", "same-suit")
        _one_of(rules, "draw_to", "waste")
        heights = _heights(rules)
        _one_of(rules, "face_up", "top", *["all"] * (max(heights) == 1))

        self.deck = range(4 * whole("ranks", rules["ranks"], 2, 13))
        self.cards = {CARDS[card]: card for card in self.deck}  # this and the next, by name
        self.floors = {f"t{pile + 1}": FLOOR + pile for pile in range(len(heights))}
        self.draw = whole("draw", rules["draw"], 1, len(CARDS))
        self.passes = math.inf if rules["passes"] == "unlimited" else whole("passes", rules["passes"], 1, 1_000_000)
        self.worry_back = switch("worry_back", rules["worry_back"])
        self.founded = frozenset(range(4) if switch("aces_founded", rules["aces_founded"]) else ())

        cards = self._cards_of(deal, sum(heights))
        self.beneath: dict[int, int] = {}  # for each card that is dealt to a pile, the place that it lies on
        self.tops = list(self.floors.values())
        for row in range(max(heights)):
            for pile, height in enumerate(heights):
                if row < height:
                    card = cards.pop(0)
                    self.beneath[card], self.tops[pile] = self.tops[pile], card
        self.stock = cards  # the first to be drawn is first
        self.hides = {card: {card} for card in self.stock}  # what is out of sight while a card is at home
        for card, place in self.beneath.items():
            self.hides[card] = {place, *self.hides.get(place, ())}

        fits = BUILDS[_one_of(rules, "build", *BUILDS)]
        spaces = _one_of(rules, "spaces", "kings", "any", "none")
        fillers = {"kings": self.deck[-4:], "any": self.deck, "none": range(0)}[spaces]
        self.guests = {floor: set(fillers) for floor in self.floors.values()}  # the cards that may lie on a place
        for place in self.deck:
            rank_below = self.deck[: place - place % 4][-4:]
            self.guests[place] = {card for card in rank_below if fits(card % 4, place % 4)}
        # A strand is a set of cards for each rank, from the aces up. No card may lie on one of another strand.
        count, twist = {"alternate": (2, 1), "same-colour": (2, 0), "same-suit": (4, 0)}.get(rules["build"], (1, 0))
        members = [{card for card in self.deck if (card + card // 4 * twist) % count == n} for n in range(count)]
        self.strands = [[cards & {*range(club, club + 4)} for club in self.deck[::4]] for cards in members]

    def _cards_of(self, deal: str, in_piles: int) -> list[int]:
        words, wanted = deal.split(), [CARDS[card] for card in self.deck if card not in self.founded]
        if in_piles > len(wanted):
            raise BadInput(f"the piles take {in_piles} cards, but only {len(wanted)} are dealt")
        if sorted(words) != sorted(wanted):
            raise BadInput(f"the deal must be a fresh one: the {len(wanted)} cards, each once, as in 'TH 2S 7C'")
        return [CARDS.index(word) for word in words]

    def places_for(self, cards: set[int]) -> set[int]:
        return {place for place, guests in self.guests.items() if guests & cards}

    def and_higher(self, cards: Iterable[int]) -> set[int]:
        """These cards, and all that are higher in their suits."""
        return {higher for card in cards for higher in self.deck[card::4]}


def _one_of(rules: Mapping[str, Any], name: str, *choices: str) -> str:
    if rules[name] not in choices:
        raise BadInput(f"the checker does not cover {name} = {shown(rules[name])}")
    return str(rules[name])


def _heights(rules: Mapping[str, Any]) -> list[int]:
    piles, layout = whole("piles", rules["piles"], 1, MOST_PILES), rules["layout"]
    if layout == "triangle":
        return list(range(1, piles + 1))
    if not isinstance(layout, str) or not re.fullmatch(",".join(["[1-9][0-9]?"] * piles), layout):
        raise BadInput(f"layout must be 'triangle', or the cards in each of the {piles} piles, not {shown(layout)}")
    return [int(height) for height in layout.split(",")]
