"""Turns a function into an LLVM module that stands alone, so that it later loads without Numba.

This relies on Numba's internals, which any release may change. If it fails, native.py falls back
on an ordinary compile.
"""

import itertools
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import types
from numba.core.types.containers import BaseTuple

from .translation import dispatcher_of

# With no runtime and no wrappers, the code refers to nothing in Numba or Python.
_STANDALONE = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_WORD = ir.IntType(64)


def module_of(function: Callable[..., Any], arguments: tuple[Any, ...], entry: str) -> Any:
    """Compile the function for arguments of the same types as these, with that entry point."""
    (result,) = dispatcher_of(function, arguments, **_STANDALONE).overloads.values()
    module = llvm.parse_assembly(result.library.get_llvm_str())
    module.link_in(llvm.parse_assembly(str(_entry(result.target_context, result.fndesc, entry))))
    # LLVM would end the process on loading code that calls a function which isn't there.
    for each in module.functions:
        if each.is_declaration and each.name.startswith(("NRT_", "numba_", "Py")):
            raise NotImplementedError(f"the code needs Numba's runtime for {each.name}")
    return module


def _entry(context: Any, described: Any, name: str) -> Any:
    """A module with the entry point, which reads the function's arguments and calls it.

    Written as a second Numba function, it would have the first one optimised and compiled again.
    """
    module = context.create_module(name)
    entry = ir.Function(module, ir.FunctionType(_WORD, [_WORD.as_pointer()]), name)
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
