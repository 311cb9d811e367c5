"""A set of squares as one 256-bit vector: 16 rows of 16 bits, the board with an empty border.

A square's number is `16 * row + column`.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from blokus.engine.compiler import intrinsic
from blokus.engine.vectors import Vector, accessors, broadcast, call, emitting
from gameportal.core.compiler import Array, inner

Plane = Any
ROWS = 16
SQUARES = ROWS * ROWS

_PLANE = Vector("uint16", ROWS)
_ROW = ir.IntType(16)
_WORD = ir.IntType(64)
_WORDS = ir.VectorType(_WORD, 4)

load, store = accessors(_PLANE)


def planes(*shape: int) -> tuple[type, tuple[int, ...]]:
    """The type of a struct's field that holds planes."""
    return np.uint16, (*shape, ROWS)


def _each_row(builder: Any, value: Any) -> Any:
    return broadcast(builder, _PLANE, builder.trunc(value, _ROW))


def _rows_from(builder: Any, plane: Any, offset: int) -> Any:
    rows = [row + offset if 0 <= row + offset < ROWS else ROWS for row in range(ROWS)]
    order = ir.VectorType(ir.IntType(32), ROWS)(rows)
    return builder.shuffle_vector(plane, _PLANE.llvm(None), order)


@intrinsic
def filled(typing: Any, row: Any) -> Any:
    return emitting(_PLANE(types.int64), _each_row)


@intrinsic
def east(typing: Any, plane: Any, steps: Any) -> Any:
    return emitting(_PLANE(_PLANE, types.int64), lambda b, p, n: b.shl(p, _each_row(b, n)))


@intrinsic
def west(typing: Any, plane: Any, steps: Any) -> Any:
    return emitting(_PLANE(_PLANE, types.int64), lambda b, p, n: b.lshr(p, _each_row(b, n)))


@intrinsic
def north(typing: Any, plane: Any) -> Any:
    return emitting(_PLANE(_PLANE), lambda b, p: _rows_from(b, p, -1))


@intrinsic
def south(typing: Any, plane: Any) -> Any:
    return emitting(_PLANE(_PLANE), lambda b, p: _rows_from(b, p, 1))


@intrinsic
def count(typing: Any, plane: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        per_word = call(builder, "llvm.ctpop.v4i64", _WORDS, builder.bitcast(value, _WORDS))
        return call(builder, "llvm.vector.reduce.add.v4i64", _WORD, per_word)

    return emitting(types.int64(_PLANE), emit)


@intrinsic
def word(typing: Any, plane: Any, index: Any) -> Any:
    signature = types.int64(_PLANE, types.int64)
    return emitting(signature, lambda b, p, i: b.extract_element(b.bitcast(p, _WORDS), i))


@intrinsic
def _both(typing: Any, first: Any, second: Any) -> Any:
    return emitting(_PLANE(_PLANE, _PLANE), lambda b, p, q: b.and_(p, q))


@intrinsic
def _either(typing: Any, first: Any, second: Any) -> Any:
    return emitting(_PLANE(_PLANE, _PLANE), lambda b, p, q: b.or_(p, q))


@intrinsic
def _others(typing: Any, plane: Any) -> Any:
    return emitting(_PLANE(_PLANE), lambda b, p: b.not_(p))


overload(operator.and_)(lambda p, q: (lambda p, q: _both(p, q)) if p == _PLANE else None)
overload(operator.or_)(lambda p, q: (lambda p, q: _either(p, q)) if p == _PLANE else None)
overload(operator.invert)(lambda p: (lambda p: _others(p)) if p == _PLANE else None)


@inner
def beside(plane: Plane) -> Plane:
    return east(plane, 1) | west(plane, 1) | north(plane) | south(plane)


@inner
def diagonal_to(plane: Plane) -> Plane:
    sideways = east(plane, 1) | west(plane, 1)
    return north(sideways) | south(sideways)


@intrinsic
def _bit_count(typing: Any, bits: Any) -> Any:
    return emitting(types.int64(types.int64), lambda b, n: b.ctpop(n))


@inner
def list_squares(plane: Plane, base: int, found: Array, length: int) -> int:
    """Appends `base + square` for each square, and returns the new length.

    It writes four at a time, and so up to four too many, to spare the processor wrong guesses.
    """
    for index in range(4):
        bits, at = word(plane, index), length
        length += _bit_count(bits)
        while True:
            for step in range(4):
                found[np.uint64(at + step)] = base + 64 * index + trailing_zeros(bits)
                bits &= bits - 1
            at += 4
            if not bits:
                break
    return length
