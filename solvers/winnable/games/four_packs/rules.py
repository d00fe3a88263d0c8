"""The options of Four Packs, and its presets."""

from dataclasses import dataclass

from winnable.games.rules import Rules, option
from winnable.moves import MAX_PILES


@dataclass(frozen=True)
class FourPacksRules(Rules):
    kind = "four-packs"
    decks = 2

    ranks: int = option(13, "Ranks in a suit; fewer than 13 make a short game.", bounds=(3, 13))
    piles: int = option(10, "Piles on the table.", bounds=(4, MAX_PILES))
    passes: int | None = option(2, "Trips through the stock.", bounds=(1, 1_000_000), may_be_unlimited=True)
    refill: bool = option(True, "Whether a space is refilled at once from the stock.")
    compulsory: bool = option(True, "Whether the moves that are owed must be made before a card is turned.")
    waste_replay: bool = option(True, "Whether a waste card that is uncovered may be played.")

    def describe(self) -> str:
        words = [
            "two decks built up in suit",
            self.describe_passes(),
            "spaces are refilled from the stock" if self.refill else "spaces wait for a waste card",
            "moves are compulsory" if self.compulsory else "moves are optional",
            "uncovered waste cards may be played" if self.waste_replay else "only the card just turned may be played",
        ]
        if (self.ranks, self.piles) != (13, 10):
            words.append(f"{self.ranks} ranks, {self.piles} piles")
        return ", ".join(words)


PRESETS = {
    "four-packs": FourPacksRules(),
    "four-packs-pysol": FourPacksRules(refill=False, compulsory=False),
}
