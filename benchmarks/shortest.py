"""Shortest solutions of full draw-3 deals, against pyksolve (`pip install pyksolve`), on one core.

Both sides get the same deals and the same seconds for each. Exits 1 if a solution that we call optimal is longer than
pyksolve's, if we prove fewer deals optimal, or if we are under three times as fast on the deals that both prove.
"""

import argparse
import multiprocessing
import statistics
import sys
import time
from typing import Any, NamedTuple

from pyksolve import solver

import winnable

CARDS_TURNED_UP = 21  # which pyksolve counts as moves
WANTED_RATIO = 3


class Run(NamedTuple):
    length: int | None
    optimal: bool
    seconds: float  # of CPU time


def ours(deal: Any, cap: float) -> Run:
    started = time.process_time()
    result = winnable.solve(deal, shortest=True, timeout=cap)
    return Run(result.length, result.optimal, time.process_time() - started)


def _pyksolve(digits: str, pipe: Any) -> None:
    game = solver.Solitaire()
    game.load_solitaire(digits)
    game.reset_game(3)
    pipe.send("ready")
    started = time.process_time()
    result = game.solve_minimal()
    optimal = result == solver.SolveResult.SolvedMinimal
    solved = optimal or result == solver.SolveResult.SolvedMayNotBeMinimal
    length = game.moves_made_normalized_count - CARDS_TURNED_UP if solved else None
    pipe.send(Run(length, optimal, time.process_time() - started))


def theirs(deal: Any, cap: float) -> Run:
    """It has no timeout, so it runs in a process that can be ended."""
    here, there = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_pyksolve, args=("".join(deal.to_text("digits").split()), there))
    process.start()
    there.close()
    try:
        here.recv()
        return here.recv() if here.poll(cap) else Run(None, False, cap)
    finally:
        process.kill()
        process.join()


def cell(run: Run) -> str:
    return f"{run.length or '-':>5}{'*' if run.optimal else ' '} {run.seconds:7.2f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=50, help="seeds 1 to this (default 50)")
    parser.add_argument("--seconds", type=float, default=5, help="the cap for each deal and side (default 5)")
    options = parser.parse_args()
    game = winnable.game("klondike-3-unlimited")
    winnable.solve(game.deal(seed=2), shortest=True, max_nodes=10_000)  # compiles, or loads
    print(f"{game}\nat most {options.seconds:g} s a deal; * is proved optimal\nseed         winnable         pyksolve")
    pairs = []
    for seed in range(1, options.deals + 1):
        deal = game.deal(seed=seed)
        pairs.append((ours(deal, options.seconds), theirs(deal, options.seconds)))
        print(f"{seed:4}", *map(cell, pairs[-1]), flush=True)

    proved = [sum(run.optimal for run in side) for side in zip(*pairs, strict=True)]
    totals = [sum(run.seconds for run in side) for side in zip(*pairs, strict=True)]
    compared = [our.length - their.length for our, their in pairs if our.optimal and their.length]
    longer, shorter = sum(gap > 0 for gap in compared), sum(gap < 0 for gap in compared)
    print(f"proved optimal: winnable {proved[0]}, pyksolve {proved[1]}")
    print(f"of {len(compared)} optimal solutions that it also solved, {longer} are longer and {shorter} shorter")
    print(f"all deals: {totals[0]:.1f} s against {totals[1]:.1f} s, {totals[1] / totals[0]:.1f} times as fast")
    both = [(our.seconds, their.seconds) for our, their in pairs if our.optimal and their.optimal]
    if not both:
        print("no deal was proved by both: raise --seconds")
        return 1
    ratio = sum(their for _, their in both) / sum(our for our, _ in both)
    median = statistics.median(their / our for our, their in both)
    print(f"the {len(both)} deals that both proved: {ratio:.1f} times as fast in all, {median:.1f} at the median")
    return int(longer > 0 or proved[0] < proved[1] or ratio < WANTED_RATIO)


if __name__ == "__main__":
    sys.exit(main())
