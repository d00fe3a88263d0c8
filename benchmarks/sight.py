"""What sight is worth: the same deals of each preset, solved with every card in view and played face down.

    python benchmarks/sight.py --store sight.db --plot docs/sight.png

No seed takes part in training, and these took none in tuning. With a store, a run that is stopped goes on where it
was. The status is 1 if a player wins a deal that the solver calls unwinnable.
"""

import argparse
from typing import NamedTuple

from matplotlib.figure import Figure
from scripts import FRESH_SEED, positive, print_headings, print_row, run

import winnable

DEALS = {  # fewer where the learned player takes longer over a game
    "klondike": 100_000,
    "klondike-3": 100_000,
    "klondike-1-unlimited": 20_000,
    "klondike-3-unlimited": 20_000,
    "four-packs": 20_000,
    "four-packs-pysol": 500,
    "trigon": 100_000,
    "thumb-and-pouch": 500,
    "westcliff": 2_000,
    "westcliff-american": 2_000,
    "pas-seul": 2_000,
    "blind-alleys": 2_000,
    "northwest-territory": 20_000,
    "thirty-six": 2_000,
    "easthaven": 2_000,
    "whitehead": 2_000,
}


class Row(NamedTuple):
    game: str
    solved: winnable.Study
    learned: winnable.Odds
    simple: winnable.Odds

    def false_losses(self) -> list[int]:
        """The seeds that the solver calls unwinnable and a player wins."""
        solved = self.solved.to_frame()
        won = self.learned.to_frame()["won"] | self.simple.to_frame()["won"]
        return list(solved["seed"][won & (solved["verdict"] == "unwinnable")])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help="only these presets")
    parser.add_argument("--deals", type=positive, metavar="N", help="in place of each preset's own number")
    parser.add_argument("--store", metavar="FILE")
    parser.add_argument("--plot", metavar="FILE")
    parser.add_argument("--workers", type=positive, metavar="N")
    options = parser.parse_args()
    if strangers := [game for game in options.games if game not in DEALS]:
        parser.error(f"{strangers[0]} is not a preset")
    print_headings("Game", "Deals", "With sight", "Unknown", "Learned player", "Simple player")
    rows = []
    for game in options.games or DEALS:
        rows.append(row := measure(game, options.deals or DEALS[game], options.store, options.workers))
        solved, players = row.solved, (per_cent(odds.interval) for odds in (row.learned, row.simple))
        print_row(f"`{game}`", f"{solved.deals:,}", per_cent(solved.interval), solved.unknown, *players)
        if seeds := row.false_losses():
            print(f"A player wins these seeds of {game}, which the solver calls unwinnable: {seeds}")
            return 1
    if options.plot:
        plot(rows).savefig(options.plot, dpi=110)
    return 0


def measure(game: str, deals: int, store: str | None, workers: int | None) -> Row:
    seeds = range(FRESH_SEED, FRESH_SEED + deals)
    return Row(
        game,
        winnable.estimate(game, seeds, store=store, workers=workers),
        winnable.odds(game, seeds, store=store, workers=workers),
        winnable.odds(game, seeds, player="simple", store=store, workers=workers),
    )


def per_cent(interval: winnable.Interval) -> str:
    return f"{50 * (interval.high + interval.low):.2f} ± {50 * (interval.high - interval.low):.2f}"


def plot(rows: list[Row]) -> Figure:
    rows = sorted(rows, key=lambda row: sum(row.solved.interval))
    figure = Figure(figsize=(7, 1.4 + 0.27 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for label, marker, intervals in (
        ("simple player", "s", [row.simple.interval for row in rows]),
        ("learned player", "D", [row.learned.interval for row in rows]),
        ("with sight", "o", [row.solved.interval for row in rows]),
    ):
        middles = [50 * (high + low) for low, high in intervals]
        errors = [50 * (high - low) for low, high in intervals]
        axes.errorbar(middles, [row.game for row in rows], xerr=errors, fmt=marker, markersize=5, label=label)
    axes.set(xlabel="deals won, %, with 95 % intervals", xlim=(0, 102))
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title("What sight is worth")
    figure.legend(frameon=False, loc="outside lower center", ncols=3)
    return figure


if __name__ == "__main__":
    run(main)
