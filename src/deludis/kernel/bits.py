"""Machine operations on 64-bit words that Python has no spelling for.

Every word is a signed int64, because Numba turns a mix of signed and unsigned into floats.
These are portable LLVM operations, and can be called from compiled code only.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from deludis.kernel.jit import step

I64 = ir.IntType(64)
_BYTES = ir.VectorType(ir.IntType(8), 8)
EACH_BYTE = 0x0101010101010101


def operation(build: Callable[..., Any], returns: Any = types.int64) -> Callable[..., int]:
    """An intrinsic on one, two or three words, from a function that emits its LLVM."""

    def typed(arity: int) -> Any:
        return returns(*[types.int64] * arity), lambda _c, builder, _s, args: build(builder, *args)

    by_arity: dict[int, Callable[..., Any]] = {
        1: lambda _context, a: typed(1),
        2: lambda _context, a, b: typed(2),
        3: lambda _context, a, b, c: typed(3),
    }
    return cast(Callable[..., int], intrinsic(by_arity[build.__code__.co_argcount - 1]))


def _bytes_above(builder: Any, row: Any, count: Any) -> Any:
    counts = builder.bitcast(builder.mul(count, I64(EACH_BYTE)), _BYTES)
    truths = builder.icmp_unsigned(">", builder.bitcast(row, _BYTES), counts)
    return builder.zext(builder.bitcast(truths, ir.IntType(8)), I64)


def _rotate(builder: Any, word: Any, places: Any) -> Any:
    funnel = builder.module.declare_intrinsic("llvm.fshl", [I64], ir.FunctionType(I64, [I64] * 3))
    return builder.call(funnel, [word, word, places])


count_bits = operation(lambda b, word: b.ctpop(word))
lowest_bit = operation(lambda b, word: b.cttz(word, ir.IntType(1)(0)))
highest_bit = operation(lambda b, word: b.sub(I64(63), b.ctlz(word, ir.IntType(1)(0))))
reverse_bits = operation(lambda b, word: b.bitreverse(word))
rotate = operation(_rotate)
# Numba lets LLVM assume that + and * never wrap, and its >> copies the sign.
plus = operation(lambda b, word, other: b.add(word, other))
times = operation(lambda b, word, other: b.mul(word, other))
shift_down = operation(lambda b, word, places: b.lshr(word, places))
# Without a branch, for choices that the processor cannot predict.
either = operation(lambda b, test, yes, no: b.select(b.icmp_signed("!=", test, I64(0)), yes, no))
# Bit i of the result speaks of byte i of the row.
bytes_above = operation(_bytes_above)
words_at: Callable[[int], Any] = operation(
    lambda b, at: b.inttoptr(at, I64.as_pointer()), types.CPointer(types.int64)
)

# The places of each byte's set bits, four bits apiece: it can be loaded before n is known.
_SET_BITS = np.array(
    [
        sum(bit << 4 * n for n, bit in enumerate(b for b in range(8) if byte >> b & 1))
        for byte in range(256)
    ],
    np.int64,
)


@step
def nth_bit(word: int, n: int) -> int:
    """The place of a word's nth set bit, counting from 0."""
    if word >> 8 == 0:
        return (int(_SET_BITS[word & 255]) >> 4 * n) & 7
    place = 0
    for width in (32, 16, 8):
        below = count_bits((word >> place) & ((1 << width) - 1))
        beyond = n >= below
        place += either(beyond, width, 0)
        n -= either(beyond, below, 0)
    return place + ((int(_SET_BITS[(word >> place) & 255]) >> 4 * n) & 7)


@step
def mix(first: int, second: int, third: int) -> int:
    """A hash of three words. Its high bits are the good ones."""
    folded = (
        times(first, 0x2545F4914F6CDD1D) ^ rotate(times(second, 0x5851F42D4C957F2D), 29) ^ third
    )
    return times(folded ^ shift_down(folded, 32), 0x61C8864680B583EB)


@step
def next_random(state: int) -> int:
    """The next state of Knuth's 64-bit congruential generator."""
    return plus(times(state, 6364136223846793005), 1442695040888963407)


@step
def below(state: int, bound: int) -> int:
    """A number from 0 to bound - 1, drawn from the high half of a generator's state."""
    return (shift_down(state, 32) * bound) >> 32
