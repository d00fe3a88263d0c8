"""What the commands about many deals print alike."""

import sys
from collections.abc import Iterable

from winnable.cli.printing import new_console

_STYLES = {"  winnable": "green", "  unwinnable": "red", "  unknown": "yellow", "Win rate:": "bold", "Note:": "yellow"}


def warn(message: str) -> None:
    print(f"winnable: {_printable(message)}", file=sys.stderr, flush=True)


def _printable(line: str) -> str:
    """A name from a user's file or store must not send control characters to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)


def print_summaries(summaries: Iterable[object], to_stderr: bool = False) -> None:
    console = new_console()
    console.stderr = to_stderr
    for number, summary in enumerate(summaries):
        heading, *lines = map(_printable, str(summary).split("\n"))
        console.print("\n" * (number > 0) + heading, style="bold")
        for line in lines:
            console.print(line, style=next((style for start, style in _STYLES.items() if line.startswith(start)), None))
