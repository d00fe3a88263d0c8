"""Times `find`, and measures the model player: its win rate, the spread of the grades, and how well they repeat.

python benchmarks/grades.py [GAME...] [--count 1000] [--workers 2]
"""

import argparse
import time

import winnable

GRADES = ("easy", "medium", "hard")
HEADINGS = ("Game", "Seeds tried", "Winnable", "Player wins", *map(str.title, GRADES), "Keep their grade", "Seconds")


def measure(name: str, count: int, workers: int) -> list[str]:
    game = winnable.game(name)
    winnable.find(game, count=1)
    started = time.perf_counter()
    deals = winnable.find(game, count=count, workers=workers)
    seconds = time.perf_counter() - started
    again = winnable.find(game, count=count, workers=workers, playout_seed=1)
    tried = deals[-1].seed
    shares = [
        count / tried,
        sum(deal.player_share for deal in deals) / tried,  # the player wins no deal that is not winnable
        *(sum(deal.difficulty == grade for deal in deals) / count for grade in GRADES),
        sum(one.difficulty == other.difficulty for one, other in zip(deals, again, strict=True)) / count,
    ]
    return [f"`{name}`", f"{tried:,}", *(f"{100 * share:.1f} %" for share in shares), f"{seconds:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=["klondike-3"])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=2)
    given = parser.parse_args()
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for name in given.games:
        print(f"| {' | '.join(measure(name, given.count, given.workers))} |", flush=True)


if __name__ == "__main__":
    main()
