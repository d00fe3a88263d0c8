"""How long the commands that read a store take on a large one.

python benchmarks/report.py [--deals 1000000] [--store FILE]

It first fills the store with `klondike-3` at a low node limit. A store that is named is kept for the next run.
"""

import argparse
import tempfile
from pathlib import Path

from costs import cost_of
from scripts import run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000_000)
    parser.add_argument("--store", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:
        store = options.store or Path(folder, "store.db")
        batch = ["batch", "klondike-3", "--seeds", f"1-{options.deals}", "--max-nodes", 200, "--store", store]
        cost_of(*batch)
        print(f"{options.deals} rows in {store.stat().st_size / 1e6:.1f} MB")
        commands = {
            "--version": ["--version"],
            "report": ["report", store],
            "report --plot": ["report", store, "--plot", Path(folder, "plot.png")],
            "batch, all stored": batch,
            "verify": ["verify", store],
            "export to Parquet": ["export", store, Path(folder, "rows.parquet")],
        }
        for name, arguments in commands.items():
            cost = min(cost_of(*arguments) for _ in range(2))
            print(f"{name:<18}{cost.wall:8.2f} s{cost.cpu:8.2f} s of CPU{cost.megabytes:7.0f} MB")
    return 0


if __name__ == "__main__":
    run(main)
