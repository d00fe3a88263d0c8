"""The CPU time of whole commands on one deal, against that of importing numba.

python benchmarks/start_up.py [--seeds 11] [--baseline PYTHON]

Each figure is the median over the seeds, with the commands taken in turn and their code already compiled. With the
Python of another install, it also times the first `batch` of each, on an empty cache.
"""

import argparse
import compileall
import os
import statistics
import sys
import tempfile

from costs import cost_of, process_cost
from scripts import positive, print_headings, print_row, run

import winnable

GAMES = ("klondike", "klondike-3", "four-packs")
COMMANDS = [(name, game) for name in ("solve", "show", "play") for game in GAMES]
FIRST_COMMAND = ("-m", "winnable", "batch", "klondike", "--seeds", "1-10")  # as in the README, but for its many deals


def print_cached(seeds: int) -> None:
    for command in COMMANDS:
        cost_of(*command, "--seed", 1)
    imports, times = [], {command: [] for command in COMMANDS}
    for seed in range(1, seeds + 1):
        for index, command in enumerate(COMMANDS):
            if index % len(GAMES) == 0:
                imports.append(process_cost("numba", [sys.executable, "-c", "import numba"]).cpu)
            times[command].append(cost_of(*command, "--seed", seed).cpu)
    unit = statistics.median(imports)
    print_headings("Command", "CPU time", "Against `import numba`")
    print_row("`import numba`", f"{unit * 1000:.0f} ms", "1")
    for command, each in times.items():
        median = statistics.median(each)
        print_row(f"`{' '.join(command)}`", f"{median * 1000:.0f} ms", f"{median / unit:.2f}")


def first_run(*python: str) -> float:
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        return process_cost(python[0], [*python, *FIRST_COMMAND]).cpu


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=positive, default=11, metavar="N")
    parser.add_argument("--baseline", metavar="PYTHON", help="the Python of another install")
    options = parser.parse_args()
    compileall.compile_dir(winnable.__path__[0], quiet=1)  # as pip does, and has done for numba
    print_cached(options.seeds)
    if options.baseline:
        ours, theirs = first_run(sys.executable), first_run(options.baseline, "-I")
        print_headings("First `batch`", "The baseline's", "Ratio")
        print_row(f"{ours:.1f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}")
    return 0


if __name__ == "__main__":
    run(main)
