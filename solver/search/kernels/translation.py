"""Compiles a kernel's function with Numba, through Numba's documented interface alone."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic


def dispatcher_of(function: Callable[..., Any], arguments: tuple[Any, ...], **options: Any) -> Any:
    """The function as Numba's, compiled for arguments of the same types as these."""
    options |= {"error_model": "numpy", "boundscheck": False}
    with _jit_enabled():
        dispatcher = _translated(function, "never", options)
        dispatcher.compile(tuple(map(numba.typeof, arguments)))
    return dispatcher


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """NUMBA_DISABLE_JIT is for debugging other code. Ours is partly LLVM, and can't obey it."""
    config: Any = numba.config
    config.reload_config()  # or the first compile would read the environment again
    disabled, config.DISABLE_JIT = config.DISABLE_JIT, 0
    try:
        yield
    finally:
        config.DISABLE_JIT = disabled


def _translated(function: Any, inline: str, options: dict[str, Any]) -> Any:
    """The function as Numba's, and likewise the `inlined` functions and operations it calls."""
    if hasattr(function, "operation"):
        return _intrinsic(function)
    scope = dict(function.__globals__)
    for name in function.__code__.co_names:
        if isinstance(callee := scope.get(name), FunctionType) and callee.__dict__:
            scope[name] = _translated(callee, "always", options)
    return numba.njit(inline=inline, **options)(FunctionType(function.__code__, scope))


def _intrinsic(emit: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, numba.types.Array)
            else context.cast(builder, value, kind, numba.int64)
            for kind, value in zip(signature.args, values, strict=True)
        ]
        result = emit(builder, *arguments)
        return ir.IntType(64)(0) if result is None else result

    @functools.wraps(emit)  # Numba reads the number of arguments from the signature
    def typed(_: Any, *kinds: Any) -> Any:
        return numba.int64(*kinds), generate

    return intrinsic(typed)
