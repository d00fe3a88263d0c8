"""Times `hint` on fresh deals whose face-down cards are unseen, after start-up.

python benchmarks/hints.py [--game klondike-3] [--deals 20] [--layouts 200] [--workers 2]
"""

import argparse
import re
import statistics
import time

import winnable


def face_down_unseen(game: winnable.Game, seed: int) -> winnable.Position:
    """The position after one draw, or after any other first move that the rules demand."""
    deal = game.deal(seed)
    position = deal.play("draw" if "draw" in deal.legal_moves else deal.legal_moves[0])
    return game.parse(re.sub(r"<..>", "??", str(position)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="klondike-3")
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--layouts", type=int, default=200)
    parser.add_argument("--workers", type=int, default=2)
    given = parser.parse_args()
    game = winnable.game(given.game)
    winnable.hint(face_down_unseen(game, 0), layouts=2)
    seconds, undecided = [], 0
    for seed in range(1, given.deals + 1):
        position, started = face_down_unseen(game, seed), time.perf_counter()
        hints = winnable.hint(position, layouts=given.layouts, workers=given.workers)
        seconds.append(time.perf_counter() - started)
        undecided += sum(each.chance.unknown for each in hints.moves if each.chance)
    print(f"{given.game}: {given.deals} hints with {hints.unseen} unseen cards and {given.layouts} layouts")
    print(f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s; {undecided} layouts undecided")


if __name__ == "__main__":
    main()
