"""Explains the first losses of a game, and gives how many cards the reasons name, and the CPU time.

    python benchmarks/reasons.py klondike --losses 1000 --shuffles 20

With `--shuffles`, the cards that a short reason does not name are dealt again that often. Exits 1 if that wins.
"""

import itertools
import random
import statistics

from certificates import is_won, losses_of, timed
from scripts import limits_of, parser_with_limits, positive, run

import winnable

FEW = 12  # cards


def shuffled(deal: winnable.Position, named: list[str], chance: random.Random) -> winnable.Position:
    cards = str(deal).split()
    others = [card for card in cards if card not in named]
    chance.shuffle(others)
    return deal.game.parse(" ".join(card if card in named else others.pop() for card in cards))


def main() -> int:
    parser = parser_with_limits(__doc__)
    parser.add_argument("game", help="a preset of the Klondike family, or a TOML file of rules")
    parser.add_argument("--losses", type=positive, default=1000, metavar="N")
    parser.add_argument("--from-seed", type=int, default=8_000_001, metavar="N")
    parser.add_argument("--shuffles", type=int, default=0, metavar="N")
    options = parser.parse_args()
    game, limits = winnable.game(options.game), limits_of(options)
    sizes, times, faults = [], [], []
    for seed in itertools.islice(losses_of(game, options.from_seed, limits), options.losses):
        deal, chance = game.deal(seed), random.Random(seed)
        why, seconds = timed(getattr, winnable.solve(deal, **limits), "why")
        sizes.append(len(why.cards) or len(str(deal).split()))
        times.append(1000 * seconds)
        if sizes[-1] <= FEW and any(is_won(shuffled(deal, why.cards, chance)) for _ in range(options.shuffles)):
            faults.append(f"*** seed {seed}: a deal with its cards in their places is won")

    few = sum(size <= FEW for size in sizes)
    print(f"{options.game}: {few:,} of {len(sizes):,} losses rest on {FEW} cards or fewer")
    print(f"Median: {statistics.median(sizes):g} cards, in {statistics.median(times):.0f} ms")
    print("\n".join(faults) or "No faults.")
    return int(bool(faults))


if __name__ == "__main__":
    run(main)
