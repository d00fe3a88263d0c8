"""Spares numba work that no kernel needs. The code that comes out is the same."""

import contextlib
import functools
import gc
import operator
from collections.abc import Callable, Iterator
from typing import Any

from numba.core import compiler
from numba.core.registry import cpu_target

# These are for inner functions, `with`, `literally`, expressions on whole arrays, and inlining before LLVM does.
_NEEDLESS_PASSES = {
    *("InlineClosureLikes", "MakeFunctionToJitFunction", "WithLifting", "FindLiterallyCalls", "LiteralUnroll"),
    *("LiteralPropagationSubPipelinePass", "NopythonRewrites", "InlineInlinables", "InlineOverloads"),
}
_OPERATORS = """add sub mul floordiv mod lshift rshift and_ or_ xor invert neg not_ eq ne lt le gt ge
iadd isub iand ior ixor getitem setitem"""
_COMMON_FUNCTIONS = [*(getattr(operator, name) for name in _OPERATORS.split()), bool, min, max, range]


class ShortPipeline(compiler.CompilerBase):  # type: ignore[misc]
    """numba's, without the passes for what no kernel has."""

    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.passes = [each for each in manager.passes if each[0].__name__ not in _NEEDLESS_PASSES]
        return [manager]


def _remembering(call_type: Callable[..., Any]) -> Callable[..., Any]:
    remembered = functools.cache(lambda context, arguments: call_type(context, arguments, {}))
    return lambda context, arguments, keywords: (
        call_type(context, arguments, keywords) if keywords else remembered(context, tuple(arguments))
    )


@contextlib.contextmanager
def in_haste() -> Iterator[None]:
    """For one compile, under numba's lock.

    numba would try all its rules for `&` on two ints each time that it met one. And a compile keeps most of what it
    makes, so it is slow to search that for cycles again and again.
    """
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()
    with contextlib.ExitStack() as undo:
        undo.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(100_000, 1000, 1000)
        for function in _COMMON_FUNCTIONS:
            kind = cpu_target.typing_context.resolve_value_type(function)
            kind.get_call_type = _remembering(kind.get_call_type)
            undo.callback(delattr, kind, "get_call_type")
        yield
