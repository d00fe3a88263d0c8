"""The strength and the cost of the learned player at other settings than the default, beside what is published.

    python benchmarks/players.py --store players.db

No seed of any family takes part in training, and these took none in tuning. With a store, a run that is stopped goes
on where it was. The cost is timed afresh in each run, as the CPU time of one worker on a row's first deals.
"""

import argparse
import functools
import time
from typing import NamedTuple

from scripts import FRESH_SEED, positive, print_headings, print_row, run

import winnable

TIMED_DEALS = 200


class Row(NamedTuple):
    game: str
    sight: str = "top"
    effort: str = "normal"
    goal: str = "win"
    deals: int = 10_000
    published: str = ""


ROWS = [
    Row("klondike-3-unlimited", "stock", "strong", published="47.58 %, at 3 s"),
    Row("klondike-3-unlimited", "stock"),
    Row("klondike-3-unlimited", "stock", "fast"),
    Row("klondike-3-unlimited", effort="fast"),
    Row("klondike", goal="score", deals=20_000, published="9.81 cards"),
    Row("klondike-3", "packet", published="8.6 %"),
    Row("klondike-3", "packet", goal="score", published="10.07 cards"),
    Row("klondike-3", goal="score"),
    Row("four-packs-pysol", effort="fast"),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help="only the rows of these presets")
    parser.add_argument("--deals", type=positive, metavar="N", help="in place of each row's own number")
    parser.add_argument("--store", metavar="FILE")
    parser.add_argument("--workers", type=positive, metavar="N")
    options = parser.parse_args()
    print_headings("Game", "Sight", "Player", "Goal", "Deals", "Won, %", "Score", "Vegas", "ms a game", "Published")
    for row in (row for row in ROWS if row.game in (options.games or [row.game])):
        seeds = range(FRESH_SEED, FRESH_SEED + (options.deals or row.deals))
        play = functools.partial(winnable.odds, row.game, effort=row.effort, sight=row.sight, goal=row.goal)
        odds = play(seeds, store=options.store, workers=options.workers)
        play(seeds[:1])  # which loads the player, if the store had it all
        started = time.process_time()
        timed = play(seeds[: min(TIMED_DEALS, 1 + len(seeds) // 10)], workers=1).deals
        cost = (time.process_time() - started) / timed
        is_vegas = odds.vegas is not None and odds.game.rules["passes"] != "unlimited"
        print_row(
            *(f"`{row.game}`", f"`{row.sight}`", f"`{row.effort}`", row.goal, f"{odds.deals:,}"),
            spread(100 * odds.won / odds.deals, [100 * end for end in odds.interval], ".2f"),
            spread(odds.score, odds.score_interval, ".2f"),
            spread(odds.vegas, odds.vegas_interval, "+.1f") if is_vegas else "",
            f"{1000 * cost:.1f}",
            row.published,
        )
    return 0


def spread(mean: float, ends: list[float], style: str) -> str:
    return f"{mean:{style}} ± {(ends[1] - ends[0]) / 2:{style.lstrip('+')}}"


if __name__ == "__main__":
    run(main)
