"""Our win rates for Klondike and Trigon beside the published ones, as Markdown tables.

    python benchmarks/published.py --store published.db [--only 'draw-3*' --only trigon] [--scale 0.1]

The figures are from Charlie Blake and Ian P. Gent, "The Winnability of Klondike Solitaire and Many Other Patience
Games" (arXiv:1906.12314). With --store, a run that is stopped goes on from where it was.

The cells are draw-N and draw-N-no-worry-back for N from 1 to 9; BUILD/SPACES for any-suit, alternate and same-suit,
and any, kings and none; and trigon. Exits 1 if an interval misses the published one, as chance makes one in twenty
do, if a cell has 1 % unknown or more, or if worry-back loses a deal.
"""

import fnmatch
from typing import Any, NamedTuple

from scripts import limits_of, parser_with_limits, positive, print_headings, print_row, run

import winnable

FIRST_SEED = 100_001  # the lowest seeds run low, by chance
RARE, RARE_DEALS = 3, 50_000  # a rate under so many per cent takes so many deals
MOST_UNKNOWN = 0.01
UNSETTLED = "any-suit/none"  # Blake and Gent left 97 % of it undecided, so any share may be unknown

# Per cent, and half the 95 % interval. By draw: with worry-back, and without.
DRAWS = {
    1: ((90.480, 0.116), (90.204, 0.093)),
    2: ((88.620, 0.135), (88.289, 0.112)),
    3: ((81.945, 0.084), (81.524, 0.089)),
    4: ((69.337, 0.098), (68.723, 0.095)),
    5: ((53.434, 0.099), (52.638, 0.099)),
    6: ((35.854, 0.095), (34.982, 0.094)),
    7: ((23.779, 0.084), (22.952, 0.083)),
    8: ((12.276, 0.065), (11.703, 0.064)),
    9: ((7.670, 0.053), (7.214, 0.051)),
}
# Draw 3 with worry-back, by what may fill a space, then by the way to build.
VARIANTS = {
    "any": {"any-suit": (99.923, 0.006), "alternate": (94.959, 0.045), "same-suit": (40.762, 0.097)},
    "kings": {"any-suit": (99.855, 0.049), "alternate": (81.945, 0.084), "same-suit": (6.895, 0.050)},
    "none": {"any-suit": (51.135, 48.759), "alternate": (2.168, 0.121), "same-suit": (0.178, 0.009)},
}
TRIGON = 15.996  # taken as a point, which is the stricter test


class Cell(NamedTuple):
    name: str
    game: winnable.Game
    deals: int
    rate: float
    margin: float = 0

    def seeds(self, scale: float) -> range:
        deals = RARE_DEALS if self.rate < RARE else self.deals
        return range(FIRST_SEED, FIRST_SEED + max(1, round(scale * deals)))

    def faults(self, study: winnable.Study) -> list[str]:
        low, high = study.interval
        misses = 100 * high < self.rate - self.margin or 100 * low > self.rate + self.margin
        too_open = study.unknown >= MOST_UNKNOWN * study.deals and self.name != UNSETTLED
        return ["no overlap"] * misses + ["too many unknown"] * too_open


def klondike(**rules: Any) -> winnable.Game:
    return winnable.game("klondike-3-unlimited", **rules)


def draw_name(draw: int, worry_back: bool) -> str:
    return f"draw-{draw}" if worry_back else f"draw-{draw}-no-worry-back"


def all_tables() -> list[list[Cell]]:
    draws = [
        Cell(draw_name(draw, worry_back), klondike(draw=draw, worry_back=worry_back), 10_000, *figure)
        for draw, figures in DRAWS.items()
        for worry_back, figure in zip((True, False), figures, strict=True)
    ]
    variants = [
        Cell(f"{build}/{spaces}", klondike(build=build, spaces=spaces), 2_000, *figure)
        for spaces, figures in VARIANTS.items()
        for build, figure in figures.items()
    ]
    variants.sort(key=lambda cell: cell.name == UNSETTLED)  # the slowest goes last
    return [draws, [Cell("trigon", winnable.game("trigon"), 10_000, TRIGON), *variants]]


def chosen_tables(only: list[str], skip: list[str]) -> list[list[Cell]]:
    tables = all_tables()
    names = [cell.name for table in tables for cell in table]

    def matching(patterns: list[str]) -> set[str]:
        for pattern in patterns:
            if not fnmatch.filter(names, pattern):
                raise ValueError(f"no cell matches {pattern!r}: the cells are {', '.join(names)}")
        return {name for pattern in patterns for name in fnmatch.filter(names, pattern)}

    wanted = matching(only or ["*"]) - matching(skip)
    return [cells for table in tables if (cells := [cell for cell in table if cell.name in wanted])]


def print_cell(cell: Cell, study: winnable.Study) -> None:
    published = f"{cell.rate:.3f} ± {cell.margin:.3f} %" if cell.margin else f"{cell.rate:.3f} %"
    unknown = f"{study.unknown:,} ({100 * study.unknown / study.deals:.2f} %)"
    check = ", ".join(f"**{fault}**" for fault in cell.faults(study)) or "overlaps"
    print_row(cell.name, f"{study.deals:,}", f"{study.winnable:,}", unknown, study.interval, published, check)


def print_gains(studies: dict[str, winnable.Study]) -> int:
    """What worry-back adds on the same deals. Gives the number that it loses, which must be none."""
    gains = {
        draw: winnable.Report([studies[draw_name(draw, False)], studies[draw_name(draw, True)]]).paired()[0]
        for draw in DRAWS
        if {draw_name(draw, False), draw_name(draw, True)} <= studies.keys()
    }
    if gains:
        print_headings("Draw", "Deals", "Won only with worry-back", "Only without", "Unknown", "Gain", "Published gain")
    for draw, gain in gains.items():
        (rate_with, _), (rate_without, _) = DRAWS[draw]
        points = f"{100 * gain.interval.low:+.3f} to {100 * gain.interval.high:+.3f}"
        lost = f"**{gain.lost}**" if gain.lost else 0
        print_row(draw, f"{gain.deals:,}", gain.gained, lost, gain.unknown, points, f"{rate_with - rate_without:+.3f}")
    return sum(gain.lost for gain in gains.values())


def main() -> int:
    parser = parser_with_limits(__doc__)
    parser.add_argument("--store", metavar="FILE", help="keeps the results, and solves only what it lacks")
    parser.add_argument("--only", action="append", default=[], metavar="CELL", help="may hold *, and be repeated")
    parser.add_argument("--skip", action="append", default=[], metavar="CELL", help="likewise")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every number of deals")
    parser.add_argument("--workers", type=positive, metavar="N", help="default: one for each core")
    options = parser.parse_args()
    if not 0 < options.scale <= 1e6:
        parser.error("--scale must be above 0, and a million at most")
    tables = chosen_tables(options.only, options.skip)
    settings = limits_of(options) | {"store": options.store, "workers": options.workers}

    print(f"Seeds from {FIRST_SEED:,}. Intervals are at 95 %, and gains are in points. Published: Blake and Gent.")
    studies, failures = {}, 0
    for cells in tables:
        print_headings("Cell", "Deals", "Winnable", "Unknown", "Our win rate", "Published", "Check")
        for cell in cells:
            study = studies[cell.name] = winnable.estimate(cell.game, cell.seeds(options.scale), **settings)
            if not study.complete:
                raise KeyboardInterrupt
            print_cell(cell, study)
            failures += bool(cell.faults(study))
    lost = print_gains(studies)
    print(f"\n{len(studies) - failures} of {len(studies)} cells pass.")
    if lost:
        print(f"*** WORRY-BACK LOSES {lost} OF THE DEALS THAT ARE WON WITHOUT IT: A VERDICT IS WRONG ***")
    return int(bool(failures or lost))


if __name__ == "__main__":
    run(main)
