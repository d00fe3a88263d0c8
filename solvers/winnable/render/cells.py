"""Cells of the CSV files that we write."""

import re
from collections.abc import Iterable

_FORMULA = re.compile(r"[\t\r]|[\s\x00-\x1f\u200b\ufeff]*[=+\-@＝＋－＠]")
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')  # a spreadsheet may be set to split at any of these


def cell(value: object) -> str:
    """A value as one cell. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if not isinstance(value, str):
        return "" if value is None else f"{value:.6f}" if isinstance(value, float) else str(value).lower()
    text = "'" + value if _FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def csv_line(values: Iterable[object]) -> str:
    return ",".join(map(cell, values)) + "\n"
