"""Proves of most losses that no true reason names only a few cards.

    python benchmarks/least_reasons.py klondike --losses 200 --cards 12

A reason is true if the deal is lost wherever the other cards lie. So it names one of the cards that were moved, in any
rearrangement that is won. For each loss this gathers such rearrangements, until no set of so few cards meets them all.
That rests on replayed wins alone.
"""

import itertools
from collections import Counter
from typing import Any

import numpy as np
from certificates import losses_of
from scripts import limits_of, parser_with_limits, positive, run

import winnable
from winnable.core.cards import parse_card
from winnable.core.intervals import win_rate
from winnable.core.results import Limits
from winnable.deal.game import rules_of
from winnable.engines.board_struct import deal_boards
from winnable.games.registry import verdict_engine

NODES = 600  # to win a rearrangement
ROUNDS, WINS_A_ROUND, SHUFFLES = 20, 8, (24, 100, 1000)
ENOUGH, TOO_FEW, UNDECIDED = "are enough: `why` names no more", "are proved too few", "may or may not be enough"


def meeting_all(sets: list[int], most: int) -> int | None:
    """At most so many cards, with one of each set. None only if there are no such cards."""
    if not sets:
        return 0
    sets, used, apart = sorted(sets, key=int.bit_count), 0, 0
    for cards in sets:
        if not cards & used:
            used, apart = used | cards, apart + 1
    untried, tried = sets[0] if apart <= most else 0, 0
    while untried:
        card = untried & -untried
        rest = meeting_all([cards & ~tried for cards in sets if not cards & card], most - 1)
        if rest is not None:
            return rest | card
        untried, tried = untried ^ card, tried | card
    return None


class Rearranger:
    """Each row of an array is a deal, as its cards in order."""

    def __init__(self, deal: winnable.Position) -> None:
        self._rules, self._cards = rules_of(deal.game), np.array([parse_card(card) for card in str(deal).split()])
        self._engine, self._chance = verdict_engine(self._rules, Limits(NODES)), np.random.default_rng(0)

    def _are_won(self, deals: Any) -> Any:
        outcomes = self._engine.solve(deal_boards(self._rules, deals))
        return np.array([outcome.verdict == "winnable" for outcome in outcomes], bool)

    def moved(self, deals: Any) -> set[int]:
        return set(((deals != self._cards) << self._cards).sum(axis=1).tolist())

    def won_by_a_swap(self) -> Any:
        one, other = np.triu_indices(len(self._cards), 1)
        deals, rows = np.tile(self._cards, (len(one), 1)), np.arange(len(one))
        deals[rows, one], deals[rows, other] = self._cards[other], self._cards[one]
        return deals[self._are_won(deals)]

    def won_keeping(self, kept: int) -> Any:
        """With those cards in their places, and as many others as is easily done."""
        free = np.flatnonzero(kept >> self._cards & 1 == 0)
        for count in SHUFFLES:
            deals = np.tile(self._cards, (count, 1))
            deals[:, free] = self._chance.permuted(deals[:, free], axis=1)
            if len(won := deals[self._are_won(deals)]):
                return self._restored(self._restored(self._chance.choice(won, WINS_A_ROUND)))
        return won

    def _restored(self, deals: Any) -> Any:
        """Swaps each card back to its place, where the win survives that."""
        for places in self._chance.random(deals.shape).argsort().T:
            rows = np.flatnonzero(deals[np.arange(len(deals)), places] != self._cards[places])
            trials, each, home = deals[rows], np.arange(len(rows)), places[rows]
            away = (trials == self._cards[home, None]).argmax(axis=1)
            trials[each, away], trials[each, home] = trials[each, home], self._cards[home]
            won = self._are_won(trials)
            deals[rows[won]] = trials[won]
        return deals


def judged(deal: winnable.Position, most: int) -> str:
    if 0 < len(winnable.solve(deal).why.cards) <= most:
        return ENOUGH
    rearranger = Rearranger(deal)
    moved = rearranger.moved(rearranger.won_by_a_swap())
    for _ in range(ROUNDS):
        if (kept := meeting_all(list(moved), most)) is None:
            return TOO_FEW
        # The more that are kept, the more a win rules out.
        often = Counter(card for cards in moved for card in range(52) if (cards & ~kept) >> card & 1)
        kept |= sum(1 << card for card, _ in often.most_common(most - kept.bit_count()))
        moved |= rearranger.moved(rearranger.won_keeping(kept))
    return UNDECIDED


def main() -> int:
    parser = parser_with_limits(__doc__)
    parser.add_argument("game", help="a preset of the Klondike family, or a TOML file of rules")
    parser.add_argument("--losses", type=positive, default=200, metavar="N")
    parser.add_argument("--from-seed", type=int, default=8_000_001, metavar="N")
    parser.add_argument("--cards", type=positive, default=12, metavar="N")
    options = parser.parse_args()
    game = winnable.game(options.game)
    seeds = itertools.islice(losses_of(game, options.from_seed, limits_of(options)), options.losses)
    counts = Counter(judged(game.deal(seed), options.cards) for seed in seeds)
    for finding in (ENOUGH, TOO_FEW, UNDECIDED):
        low, high = win_rate(counts[finding], options.losses - counts[finding], 0)
        share = f"{counts[finding]} of {options.losses} losses ({100 * low:.0f} to {100 * high:.0f} %)"
        print(f"For {share}, {options.cards} cards {finding}")
    return 0


if __name__ == "__main__":
    run(main)
