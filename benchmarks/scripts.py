"""What the scripts share: their flags for limits, their tables, and how they end."""

import argparse
import sys
from collections.abc import Callable
from typing import Any, NoReturn

FRESH_SEED = 2_000_001  # the players' efforts were tuned on seeds below 1,000,000


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)


def parser_with_limits(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--max-nodes", type=positive, metavar="N", help="our limit for each deal")
    parser.add_argument("--timeout", type=float, metavar="S", help="our limit for each deal, in seconds")
    parser.add_argument("--memory", metavar="SIZE", help="our limit for each worker, such as 2G")
    return parser


def limits_of(options: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in ("max_nodes", "timeout", "memory")}


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_headings(*headings: str) -> None:
    """Starts a Markdown table."""
    print()
    print_row(*headings)
    print(f"{'|---' * len(headings)}|")


def run(main: Callable[[], int]) -> NoReturn:
    """Bad input is one line and status 2, since status 1 is for a check that failed."""
    try:
        sys.exit(main())
    except (ValueError, OSError) as fault:
        print(f"error: {fault}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
