"""What a whole process costs."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import IO, NamedTuple

RSS_PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e3


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def process_cost(name: str, command: Sequence[str], output: IO[str] | int = subprocess.DEVNULL) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise ValueError(f"{name} ended with status {process.returncode}")
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_PER_MEGABYTE)


def cost_of(*arguments: object) -> Cost:
    """Of one `winnable` command."""
    return process_cost(f"winnable {arguments[0]}", [sys.executable, "-m", "winnable", *map(str, arguments)])
