"""Tables of `seed,verdict` rows, from a key or from a solver, and where they disagree."""

import csv
import itertools
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

VERDICTS = ("winnable", "unwinnable", "unknown")


class Row(NamedTuple):
    verdict: str
    seconds: float | None = None
    nodes: int | None = None


Table = dict[int, Row]  # by seed


def read_table(lines: Iterable[str], most: int | None = None) -> Table:
    """The first `most` rows. A header, if there is one, names the columns; without one they start seed, verdict."""
    names, table = ["seed", "verdict"], {}
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for number, line in itertools.takewhile(lambda _: len(table) != most, filled):
        try:
            cells = [cell.strip().lower() for cell in next(csv.reader([line]))]
            if not table and {"seed", "verdict"} <= set(cells):
                names = cells
                continue
            fields = dict(zip(names, cells, strict=False))
            seed, verdict, seconds = int(fields["seed"]), fields["verdict"], fields.get("seconds")
            row = Row(verdict, float(seconds) if seconds else None)
        except (KeyError, ValueError, csv.Error):
            raise ValueError(f"line {number} is not a row of seed,verdict: {line.strip()[:60]!r}") from None
        if verdict not in VERDICTS:
            raise ValueError(f"line {number}: the verdict {verdict[:20]!r} is none of {', '.join(VERDICTS)}")
        if seed in table:
            raise ValueError(f"line {number}: seed {seed} comes twice")
        table[seed] = row
    if not table:
        raise ValueError("there are no rows of seed,verdict")
    return table


def table_of(study: Any) -> Table:
    """Of what `winnable.estimate` gave."""
    if not study.complete:
        raise KeyboardInterrupt
    return {row.seed: Row(row.verdict, row.seconds, row.nodes) for row in study.to_frame().itertuples()}


def undecided(table: Table) -> list[int]:
    return [seed for seed, row in table.items() if row.verdict == "unknown"]


def slowest(table: Table) -> str:
    seed = max(table, key=lambda seed: table[seed].seconds or 0)
    return f"{table[seed].seconds:.3f} s (seed {seed})"


def disagreements(tables: Mapping[str, Table]) -> list[str]:
    """A line for each seed that one table calls winnable and another unwinnable. Unknown asserts nothing."""
    lines = []
    for seed in sorted(set().union(*tables.values())):
        said = {name: table[seed].verdict for name, table in tables.items() if seed in table}
        if {"winnable", "unwinnable"} <= set(said.values()):
            lines.append(f"seed {seed}: " + ", ".join(f"{name} says {verdict}" for name, verdict in said.items()))
    return lines


def report_disagreements(tables: Mapping[str, Table]) -> int:
    """Prints them, and gives the exit status."""
    lines = disagreements(tables)
    print(f"*** VERDICTS DISAGREE ON {len(lines)} OF THE DEALS ***" if lines else "No verdicts disagree.")
    for line in lines:
        print(f"*** {line}")
    return int(bool(lines))
