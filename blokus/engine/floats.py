"""Arithmetic on vectors of floats, of any length."""

from typing import Any

from numba import types

from blokus.engine.compiler import intrinsic
from blokus.engine.vectors import broadcast, emitting

_FAST = ["fast"]


@intrinsic
def plus(typing: Any, first: Any, second: Any) -> Any:
    return emitting(first(first, first), lambda b, p, q: b.fadd(p, q, flags=_FAST))


@intrinsic
def add_product(typing: Any, total: Any, first: Any, second: Any) -> Any:
    def emit(builder: Any, start: Any, left: Any, right: Any) -> Any:
        return builder.fadd(start, builder.fmul(left, right, flags=_FAST), flags=_FAST)

    return emitting(total(total, total, total), emit)


@intrinsic
def add_scaled(typing: Any, total: Any, row: Any, scale: Any) -> Any:
    def emit(builder: Any, start: Any, left: Any, factor: Any) -> Any:
        product = builder.fmul(left, broadcast(builder, total, factor), flags=_FAST)
        return builder.fadd(start, product, flags=_FAST)

    return emitting(total(total, total, types.float32), emit)


@intrinsic
def where_positive(typing: Any, gate: Any, values: Any) -> Any:
    """The values where the gate is above zero, and zero elsewhere."""

    def emit(builder: Any, tested: Any, kept: Any) -> Any:
        zero = gate.llvm(None)
        return builder.select(builder.fcmp_ordered(">", tested, zero, flags=_FAST), kept, zero)

    return emitting(gate(gate, gate), emit)
