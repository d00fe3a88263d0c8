"""The decorators that make kernels.

A `kernel` is compiled into whichever kernel calls it, and is plain Python when Python calls it. An `entry` is the
door from Python: it is compiled on first use, cached on disk, and runs without the interpreter lock.

Kernels have no reference counts, which would cost more than most of them do. So they cannot allocate: Python
makes their arrays. They keep to signed ints, since numba turns a mix of int64 and uint64 into a float.
"""

import contextlib
import functools
import hashlib
import re
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core import event

from winnable.jit.linking import OPTIONS, EntryCompiler, register_part

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from winnable\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel(function: F) -> F:
    register_part(function, inline=False)
    return function


def inlined(function: F) -> F:
    """A kernel that is always inlined: for a hot one that takes many arguments, or arrays."""
    register_part(function, inline=True)
    return function


def named(name: str) -> Callable[[F], F]:
    """Names a kernel that a factory makes, so that a profile tells it from the factory's others."""

    def rename(function: F) -> F:
        function.__qualname__ = f"{name}.{function.__name__}"
        return function

    return rename


def entry(function: F) -> F:
    """A kernel for Python to call. It must be a module-level function, or the cache would never hit."""
    return cast(F, functools.wraps(function)(_Entry(function)))


class _Entry:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._dispatcher: Any = None
        self._lock = threading.Lock()

    def __call__(self, *arguments: Any) -> Any:
        if self._dispatcher is None:
            with self._lock:
                if self._dispatcher is None:
                    self._dispatcher = _load(self._function, tuple(map(numba.typeof, arguments)))
        return self._dispatcher(*arguments)


def _load(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    """Takes `function` from the disk cache, or compiles it. It gets this one signature."""
    # numba notices changes only in the function's own file, so the name carries a digest of all that it can call.
    function.__qualname__ = f"{function.__name__}_{_digest(Path(function.__code__.co_filename))}"
    dispatcher = numba.njit(nogil=True, pipeline_class=EntryCompiler, **OPTIONS)(function)
    with _cache_lock(dispatcher), event.install_listener("numba:compile", _Notice()):
        dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


@contextlib.contextmanager
def _cache_lock(dispatcher: Any) -> Iterator[None]:
    """Turns the cache on, and keeps other processes out of it: two that write at once can corrupt its index."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(RuntimeError, OSError):  # nowhere to write: compile on every run
            dispatcher.enable_caching()
            stack.enter_context(FileLock(Path(dispatcher.stats.cache_path) / f"{dispatcher.py_func.__name__}.lock"))
        yield


class _Notice(event.Listener):  # type: ignore[misc]
    """Tells the user, once, why nothing seems to happen."""

    given = False

    def on_start(self, _: Any) -> None:
        if not _Notice.given:
            _Notice.given = True
            print("winnable: compiling a part on its first use, which takes under a minute", file=sys.stderr)

    def on_end(self, _: Any) -> None:
        pass


def _digest(file: Path) -> str:
    """Of a source file and of all the package's files that it imports, however indirectly."""
    sources: dict[Path, str] = {}
    waiting = [file]
    while waiting:
        path = waiting.pop()
        if path in sources or not path.is_file():
            continue
        sources[path] = path.read_text(encoding="utf-8")
        for module, names in _IMPORT.findall(sources[path]):
            base = _PACKAGE.joinpath(*module.split("."))
            waiting += [base.with_suffix(".py"), *(base / f"{name}.py" for name in re.findall(r"\w+", names))]
    settings = f"boundscheck={numba.config.BOUNDSCHECK}"
    return hashlib.sha256("".join([settings, *sorted(sources.values())]).encode()).hexdigest()[:16]
