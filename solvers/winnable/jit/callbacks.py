"""Users' functions, which kernels call by their addresses. So no kernel is compiled again for one."""

import math
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, register_jitable


class Callback:
    """`function(prepare(struct))`, compiled with bounds checks. It gives a float: NaN if the function raises.

    `example` is a struct of the kind that it will get. Numba's errors pass through, if it does not compile.
    """

    def __init__(self, function: Callable[[Any], Any], prepare: Callable[[Any], Any], example: Any) -> None:
        struct = numba.typeof(example)
        checked = numba.njit(boundscheck=True)(getattr(function, "py_func", function))

        @numba.njit(types.float64(struct))
        def convert(argument: Any) -> float:
            return checked(prepare(argument))

        def guard(argument: Any) -> float:
            try:
                return convert(argument)
            except Exception:
                return math.nan

        self._compiled = numba.cfunc(types.float64(struct))(guard)  # the code lives as long as this does
        self.address: int = self._compiled.address


def allocating(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """For the `prepare` of a callback: like a kernel, but it may make lists."""
    return register_jitable(function)


@intrinsic
def call_back(_: Any, address: Any, struct: Any) -> Any:
    """`call_back(callback.address, struct)`, in a kernel."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.DoubleType(), [arguments[1].type])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [arguments[1]])

    return types.float64(types.int64, struct), emit
