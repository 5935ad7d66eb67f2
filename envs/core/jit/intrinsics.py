"""CPU operations that Numba does not offer. Each function's body is the fallback for plain Python."""

from typing import Any

import numpy as np
from llvmlite.ir import FunctionType, VoidType
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable

from .compiler import kernel
from .records import Array, Record, named, records


def prefetch(array: Array, row: int, offset: int) -> None:
    """Prefetch the memory `offset` bytes into a row. It changes nothing, and is safe out of bounds."""


def fetch_add(counters: Array, index: int, amount: int) -> int:
    """Add to an int64 and return what it was. Compiled, it is atomic between threads."""
    counters[index] += amount
    return int(counters[index]) - amount


def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit. `bits` must not be 0."""
    return int(bits & -bits).bit_length() - 1


@kernel
def take_lowest(bits: int) -> tuple[int, int]:
    """Return the index of the lowest set bit, and `bits` with that bit cleared.

    Looping with `while bits: index, bits = take_lowest(bits)` is faster than testing each bit in turn.
    """
    return lowest_bit(bits), bits & (bits - 1)


def scratch(dtype: np.dtype[Any]) -> Record:
    """Give a kernel a zeroed record to work in. It lives on the stack, so it must not be returned."""
    return named(records(1, dtype))[0]


type_callable(scratch)(lambda context: lambda dtype: dtype.dtype)
type_callable(lowest_bit)(lambda context: lambda bits: types.int64)
type_callable(prefetch)(lambda context: lambda array, row, offset: types.none)
type_callable(fetch_add)(lambda context: lambda counters, index, amount: types.int64)


def _element(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.gep(context.make_array(signature.args[0])(context, builder, args[0]).data, [args[1]])


@lower_builtin(prefetch, types.Array, types.int64, types.int64)
def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    start, word = (
        builder.bitcast(_element(context, builder, signature, args), cgutils.voidptr_t),
        cgutils.int32_t,
    )
    kind = FunctionType(VoidType(), [cgutils.voidptr_t, word, word, word])
    hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    for_reading, into_second_level, of_data = word(0), word(2), word(1)
    builder.call(hint, [builder.gep(start, [args[2]]), for_reading, into_second_level, of_data])
    return context.get_dummy_value()


@lower_builtin(fetch_add, types.Array, types.int64, types.int64)
def _fetch_add(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.atomic_rmw("add", _element(context, builder, signature, args), args[2], "seq_cst")


@lower_builtin(lowest_bit, types.Integer)
def _lowest_bit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.cttz(context.cast(builder, args[0], signature.args[0], types.int64), cgutils.false_bit)


@lower_builtin(scratch, types.DType)
def _scratch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.return_type
    with builder.goto_entry_block():
        memory = builder.alloca(context.get_data_type(kind))
    memory.align = kind.dtype.alignment
    cgutils.memset(builder, memory, cgutils.intp_t(kind.size), 0)
    return memory
