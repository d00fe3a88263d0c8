"""Reads users' text files, in whatever encoding an editor or a spreadsheet saved them, within stated limits."""

import codecs
import contextlib
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from winnable.core.errors import InputError

# The most characters in a deal, a file of rules or a line of a list of deals; and in a list of moves or a result.
DEAL_SIZE, MOVES_SIZE = 65_536, 1_048_576
OUTPUT_SIZE = 1_048_576  # a saved game or a program's log, which hold all the moves of a game besides its deal

Source = str | os.PathLike[str]  # a path, or "-" for standard input

_TOO_DEEP = "it is nested too deeply"
# Bytes of which none begins a character of several in UTF-8.
_SINGLE_BYTES = re.compile(rb"(?:[^\xc2-\xf4]|[\xc2-\xf4](?=[^\x80-\xbf]))*+")


def _as_cp1252(fault: Any) -> tuple[str, int]:
    """Western spreadsheets save in Windows-1252, and the first byte that shows it may come a million lines down a pipe.

    It takes all that it can at once, since a call for each byte would make a file of junk slow to refuse.
    """
    more = _SINGLE_BYTES.match(fault.object, fault.end)
    end = more.end() if more and fault.encoding == "utf-8" else fault.end
    return str(fault.object[fault.start : end], "cp1252", "replace"), end


codecs.register_error("cp1252", _as_cp1252)


@contextlib.contextmanager
def naming(place: Source) -> Iterator[None]:
    """Puts the name of a file, or of a place in one, before the message of any fault."""
    name = "standard input" if place == "-" else os.fspath(place)
    try:
        yield
    except InputError as fault:
        raise type(fault)(f"{name}: {fault}") from None
    except OSError as fault:
        raise InputError(f"{name}: {(fault.strerror or str(fault)).lower()}") from None
    except RecursionError:
        raise InputError(f"{name}: {_TOO_DEEP}") from None


def read_text(source: Source, most: int) -> str:
    with _opened(source) as file:
        text = file.read(most + 1)
    check_size(len(text), most)
    return text


def read_lines(source: Source, most: int) -> Iterator[str]:
    """One line at a time, since a list of deals may be long."""
    with _opened(source) as file:
        for number, line in enumerate(iter(lambda: file.readline(most + 1), ""), 1):
            if len(line) > most:
                raise InputError(f"line {number} is too long: the limit is {most:,} characters")
            yield line


def check_size(size: int, most: int) -> None:
    if size > most:
        raise InputError(f"the text is too long: the limit is {most:,} characters")


@contextlib.contextmanager
def _opened(source: Source) -> Iterator[io.TextIOWrapper]:
    if source == "-" and sys.stdin is None:
        raise InputError("it is closed")
    with contextlib.ExitStack() as stack:
        opened: Any = sys.stdin.buffer if source == "-" else stack.enter_context(open(source, "rb"))
        file = io.BufferedReader(getattr(opened, "raw", opened))  # a buffer beneath ours would wait until it was full
        stack.callback(file.detach)
        if file.peek().startswith(b"PK\x03\x04"):
            raise InputError("this is a workbook or an archive, not text: save it as CSV or plain text")
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek()), errors="cp1252")
        stack.callback(text.detach)
        yield text


def parse_json(text: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as fault:
        raise InputError(f"line {first_line + fault.lineno - 1}: this is not valid JSON: {fault.msg.lower()}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON holds a number that is too long") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values:
            raise InputError(f"the key {key[:40]!r} is given twice")
        values[key] = value
    return values
