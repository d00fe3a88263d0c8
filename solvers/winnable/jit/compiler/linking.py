"""Compiles kernels as parts of one program, which is optimised and turned into machine code once, at its entry.

Left to itself numba does both for every function, together with all that the function calls, so the time grows with
the depth of the calls times their size: minutes for the Klondike engine. This module reaches into numba's
compiler to avoid that.
"""

import functools
from collections.abc import Callable
from typing import Any

from llvmlite.binding import Linkage
from numba import config, types
from numba.core import compiler, compiler_lock, utils
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from winnable.core.errors import InputError
from winnable.jit.bits import deposit
from winnable.jit.compiler import blocks, instructions, vectors  # noqa: F401  (each tells numba of its functions)
from winnable.jit.compiler.doors import door_module, type_of
from winnable.jit.compiler.haste import ShortPipeline, in_haste
from winnable.jit.kernels import IS_INLINED
from winnable.jit.kinds import Kind
from winnable.jit.programs import Program

# Kernels have no reference counts, and do not check for division by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_FROM_KERNELS_ONLY = {"nopython": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """One function's code, which is only ever linked into a program."""

    def finalize(self) -> None:
        self._finalized = True

    def with_callees(self) -> list[Any]:
        return list(dict.fromkeys([self, *self._linking_libraries]))


class _Whole(JITCodeLibrary):  # type: ignore[misc]
    """An entry with all that it calls, which becomes an object file and is never loaded by numba."""

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def program(self) -> Program:
        self.finalize()
        module = self._final_module
        symbols = [*module.functions, *module.global_variables]
        for symbol in symbols:
            if symbol.linkage == Linkage.linkonce_odr:
                symbol.linkage = Linkage.internal
        needs = [symbol.name for symbol in symbols if symbol.is_declaration and not symbol.name.startswith("llvm.")]
        return Program(self._codegen._tm.emit_object(module), needs)

    def is_portable(self) -> bool:
        """Not if it has addresses in this process, or if the settings for the processor came too late to be used."""
        return not self.has_dynamic_globals and self._codegen._tm_features == self._codegen._get_host_cpu_features()


@compiler_lock.global_compiler_lock
def compile_entry(function: Callable[..., Any], kind: Kind) -> tuple[Program, bool]:
    """Also says whether another process with the same settings may run it."""
    register_kernels()
    whole = _Whole(cpu_target.target_context.codegen(), function.__qualname__)
    with in_haste():
        result = _compile(function, tuple(map(type_of, kind.parts)), whole, inline=False)
    whole.add_ir_module(door_module(result.target_context, result.fndesc, kind))
    return whole.program(), whole.is_portable()


@compiler_lock.global_compiler_lock
def provide_helpers() -> None:
    """Lets LLVM find numba's C functions, which a few operations compile to."""
    cpu_target.target_context.refresh()


def _compile(function: Callable[..., Any], arguments: tuple[Any, ...], library: Any, inline: bool) -> Any:
    options = _OPTIONS | _FROM_KERNELS_ONLY | {"forceinline": inline}
    flags = cpu_target.options.parse_as_flags(compiler.Flags(), options)
    flags.no_compile = True
    typing, target = cpu_target.typing_context, cpu_target.target_context
    return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library, ShortPipeline)


def _widened(kind: Any) -> Any:
    """Every int is passed as an int64, so that a kernel is compiled once."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) else kind


def check_numba() -> None:
    if config.DISABLE_JIT:
        raise InputError("NUMBA_DISABLE_JIT is set, but the solvers run only as compiled code: unset it")


@compiler_lock.global_compiler_lock
def register_kernels() -> None:
    """Tells numba of the kernels that have been declared since it was last told."""
    for function, inline in IS_INLINED.copy().items():
        _register(function, inline)
    if not instructions.HAS_PDEP:
        _register(deposit, False)


@functools.cache
def _register(function: Callable[..., Any], inline: bool) -> None:
    """Lets compiled code call a plain Python function."""
    parameters = utils.pysignature(function)

    @functools.cache
    def compiled(arguments: tuple[Any, ...]) -> Any:
        return _compile(function, arguments, _Part(cpu_target.target_context.codegen(), function.__qualname__), inline)

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            ordered = parameters.bind(*arguments, **keywords).args
            return compiled(tuple(map(_widened, ordered))).signature.replace(pysig=parameters)

    infer_global(function, types.Function(Call))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = compiled(signature.args)
        context.add_linking_libs(part.library.with_callees())
        return context.call_internal(builder, part.fndesc, signature, arguments)
