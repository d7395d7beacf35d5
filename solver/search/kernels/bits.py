"""Machine operations on bit sets, for compiled code.

A bit set is a stretch of a flat byte array, and is worked on a word or a block at a time. LLVM
maps blocks to whatever vector registers the processor has. Nothing here checks bounds, so every
array ends in a spare block.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int64]

BLOCK = 32  # bytes
KEY_BYTES = 12  # that `block_lookup` reads
LANES = 16  # patterns that `matches_none` tries at once
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(ir.IntType(8), BLOCK)


def _operation(emit: Callable[..., Any]) -> Callable[..., int]:
    """Mark `emit(builder, *arguments)`, which writes LLVM code. Arrays arrive as pointers."""
    emit.__dict__["operation"] = True
    return emit


def _pointer(builder: Any, array: Any, offset: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array, [offset]), kind.as_pointer())


def _load(builder: Any, array: Any, offset: Any, kind: Any = _VECTOR) -> Any:
    return builder.load(_pointer(builder, array, offset, kind), align=1)


def _store(builder: Any, array: Any, offset: Any, value: Any) -> None:
    builder.store(value, _pointer(builder, array, offset, value.type), align=1)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, values)


@_operation
def item(builder: Any, array: Any, index: Any) -> Any:
    """array.flat[index], without the test for a negative index. It reads numbers as signed."""
    return builder.sext(builder.load(builder.gep(array, [index])), _WORD)


@_operation
def put(builder: Any, array: Any, index: Any, value: Any) -> None:
    """array.flat[index] = value"""
    builder.store(builder.trunc(value, array.type.pointee), builder.gep(array, [index]))


@_operation
def word(builder: Any, array: Any, offset: Any) -> Any:
    """The 64 bits that start at any byte."""
    return _load(builder, array, offset, _WORD)


@_operation
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


@_operation
def bit_count(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_operation
def block_without(builder: Any, sets: Any, to: Any, source: Any, masks: Any, mask: Any) -> None:
    """sets[to] = sets[source] & ~masks[mask]"""
    kept = builder.not_(_load(builder, masks, mask))
    _store(builder, sets, to, builder.and_(_load(builder, sets, source), kept))


@_operation
def block_within(builder: Any, sets: Any, to: Any, masks: Any, mask: Any) -> Any:
    """sets[to] &= masks[mask]. Gives 0 if nothing is left."""
    left = builder.and_(_load(builder, sets, to), _load(builder, masks, mask))
    _store(builder, sets, to, left)
    whole = builder.bitcast(left, ir.IntType(8 * BLOCK))
    return builder.zext(builder.icmp_unsigned("!=", whole, whole.type(0)), _WORD)


@_operation
def block_merge(builder: Any, sets: Any, to: Any, masks: Any, mask: Any) -> None:
    """sets[to] |= masks[mask]"""
    _store(builder, sets, to, builder.or_(_load(builder, sets, to), _load(builder, masks, mask)))


@_operation
def tally_reset(builder: Any, tally: Any, offset: Any, bits: Any) -> None:
    """A byte for each of the low 32 bits: 0 where it is set and 255 where it is clear."""
    clear = builder.trunc(builder.not_(bits), ir.IntType(BLOCK))
    flags = builder.bitcast(clear, ir.VectorType(ir.IntType(1), BLOCK))
    _store(builder, tally, offset, builder.sext(flags, _VECTOR))


@_operation
def tally_add(builder: Any, tally: Any, offset: Any, marks: Any, mark: Any) -> None:
    """Add a block of bytes, stopping at 255."""
    terms = _load(builder, tally, offset), _load(builder, marks, mark)
    _store(builder, tally, offset, _call(builder, f"llvm.uadd.sat.v{BLOCK}i8", _VECTOR, *terms))


@_operation
def tally_least(builder: Any, tally: Any, offset: Any) -> Any:
    name = f"llvm.vector.reduce.umin.v{BLOCK}i8"
    return builder.zext(_call(builder, name, ir.IntType(8), _load(builder, tally, offset)), _WORD)


@_operation
def block_both(builder: Any, sets: Any, to: Any, one: Any, other: Any) -> None:
    """sets[to] = sets[one] & sets[other]"""
    _store(builder, sets, to, builder.and_(_load(builder, sets, one), _load(builder, sets, other)))


@_operation
def block_lookup(
    builder: Any, sets: Any, to: Any, tables: Any, at: Any, low: Any, high: Any
) -> None:
    """sets[to] = the intersection of table[k][byte k], over 8 bytes of `low` and 4 of `high`."""
    table, common = builder.gep(tables, [at]), _VECTOR([-1] * BLOCK)
    for k in range(KEY_BYTES):
        byte = builder.and_(builder.lshr(high if k >= 8 else low, _WORD(k % 8 * 8)), _WORD(255))
        offset = builder.add(builder.mul(byte, _WORD(BLOCK)), _WORD(k * 256 * BLOCK))
        common = builder.and_(common, _load(builder, table, offset))
    _store(builder, sets, to, common)


@_operation
def matches_none(builder: Any, bits: Any, patterns: Any, at: Any) -> Any:
    """1 unless the low 32 bits match a pattern. At `at` lie LANES masks, then their values."""
    lanes = ir.VectorType(ir.IntType(32), LANES)
    masks = _load(builder, patterns, at, lanes)
    values = _load(builder, patterns, builder.add(at, _WORD(LANES)), lanes)
    one = builder.insert_element(lanes(None), builder.trunc(bits, lanes.element), _WORD(0))
    every = builder.shuffle_vector(one, one, lanes(None))
    equal = builder.icmp_unsigned("==", builder.and_(every, masks), values)
    flags = builder.bitcast(equal, ir.IntType(LANES))
    return builder.zext(builder.icmp_unsigned("==", flags, flags.type(0)), _WORD)


@_operation
def shifted(builder: Any, bits: Any, places: Any) -> Any:
    """bits >> places, filling with zeros."""
    return builder.lshr(bits, places)
