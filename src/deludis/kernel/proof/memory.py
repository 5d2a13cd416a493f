"""Memory by its address: for tables that are mapped from files, or shared between threads."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types

from deludis.kernel.bits import I64, operation

_I8, _I32 = ir.IntType(8), ir.IntType(32)


def _word(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, I64.as_pointer())


def _publish(builder: Any, address: Any, word: Any) -> Any:
    builder.store_atomic(word, _word(builder, address), "release", 8)
    return word


def _swap_if(builder: Any, address: Any, old: Any, new: Any) -> Any:
    result = builder.cmpxchg(_word(builder, address), old, new, "acquire", "monotonic")
    return builder.zext(builder.extract_value(result, 1), I64)


def _prefetch(builder: Any, address: Any) -> Any:
    kind = ir.FunctionType(ir.VoidType(), [_I8.as_pointer(), _I32, _I32, _I32])
    hint = builder.module.declare_intrinsic("llvm.prefetch", [_I8.as_pointer()], kind)
    builder.call(hint, [builder.inttoptr(address, _I8.as_pointer()), _I32(0), _I32(3), _I32(1)])
    return address


acquire = operation(lambda b, address: b.load_atomic(_word(b, address), "acquire", 8))
publish = operation(_publish)
swap_if = operation(_swap_if)
prefetch = operation(_prefetch)
bytes_at: Callable[[int], Any] = operation(
    lambda b, address: b.inttoptr(address, _I8.as_pointer()), types.CPointer(types.int8)
)
