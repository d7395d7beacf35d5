"""Turns a function into an LLVM module that stands alone. Only this file imports Numba."""

import itertools
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import BaseTuple, StarArgTuple
from numba.extending import intrinsic

from .native import ENTRY

# With no runtime and no wrappers, the code refers to nothing in Numba or Python.
_OPTIONS = {
    "error_model": "numpy",
    "boundscheck": False,
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
_WORD = ir.IntType(64)


def module_of(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """Compile the function for arguments of the same types as these."""
    translated = _translated(function, inline="never")
    translated.compile(tuple(map(numba.typeof, arguments)))
    (result,) = translated.overloads.values()
    module = llvm.parse_assembly(result.library.get_llvm_str())
    module.link_in(llvm.parse_assembly(str(_entry(result.target_context, result.fndesc))))
    return module


def _translated(function: Any, inline: str = "always") -> Any:
    """The function as Numba's, and likewise the marked functions that it calls."""
    if hasattr(function, "operation"):
        return _intrinsic(function)
    scope = dict(function.__globals__)
    for name in function.__code__.co_names:
        if isinstance(callee := scope.get(name), FunctionType) and callee.__dict__:
            scope[name] = _translated(callee)
    return numba.njit(inline=inline, **_OPTIONS)(FunctionType(function.__code__, scope))


def _intrinsic(emit: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        values = cgutils.unpack_tuple(builder, packed[0])
        arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(signature.args[0], values, strict=True)
        ]
        result = emit(builder, *arguments)
        return _WORD(0) if result is None else result

    def typed(_: Any, *arguments: Any) -> Any:
        return types.int64(StarArgTuple.from_types(arguments)), generate

    return intrinsic(typed)


def _entry(context: Any, described: Any) -> Any:
    """A module with the entry point, which reads the function's arguments and calls it.

    Written as a second Numba function, it would have the first one optimised and compiled again.
    """
    module = context.create_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(_WORD, [_WORD.as_pointer()]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    words = (builder.load(builder.gep(*entry.args, [_WORD(k)]), align=1) for k in itertools.count())

    def read(kind: Any) -> Any:
        if isinstance(kind, BaseTuple):
            return context.make_tuple(builder, kind, [read(part) for part in kind])
        if kind is types.none:
            return context.get_dummy_value()
        if not isinstance(kind, types.Array):
            return context.cast(builder, next(words), types.int64, kind)
        array = context.make_array(kind)(context, builder)
        data = builder.inttoptr(next(words), array.data.type)
        shape = list(itertools.islice(words, kind.ndim))
        strides = [_WORD(kind.dtype.bitwidth // 8)]
        for length in reversed(shape[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()

    kinds, returned = described.argtypes, described.restype
    function = context.declare_function(module, described)
    arguments = [read(kind) for kind in kinds]
    _, value = context.call_conv.call_function(builder, function, returned, kinds, arguments)
    builder.ret(context.cast(builder, value, returned, types.int64))
    return module
