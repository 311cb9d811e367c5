"""LLVM vectors as numba values. LLVM maps them to whatever registers the processor has."""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from blokus.engine.compiler import intrinsic
from gameportal.core.compiler import Array, inner

Emitter = Callable[..., Any]
# Loops are cut to this many floats, so that their sums fit in the processor's registers.
REGISTER = 16 if binding.get_host_cpu_features().get("avx512f") else 8


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: str, length: int) -> None:
        self.element, self.length = element, length
        super().__init__(f"{element}x{length}")

    @property
    def llvm(self) -> Any:
        element = {"uint16": ir.IntType(16), "float32": ir.FloatType()}[self.element]
        return ir.VectorType(element, self.length)


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


register_model(Vector)(_VectorModel)


def emitting(signature: Any, emit: Emitter) -> tuple[Any, Emitter]:
    """What an intrinsic returns, from a function of the builder and the arguments."""
    return signature, lambda context, builder, _signature, arguments: emit(builder, *arguments)


def broadcast(builder: Any, vector: Vector, value: Any) -> Any:
    first = builder.insert_element(vector.llvm(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.length)(None))


def call(builder: Any, name: str, result: Any, argument: Any) -> Any:
    prototype = ir.FunctionType(result, [argument.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), [argument])


def accessors(vector: Vector) -> tuple[Emitter, Emitter]:
    """`load(array, i)` and `store(array, i, value)` for the i-th vector of a contiguous array."""

    def address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.gep(builder.bitcast(data, vector.llvm.as_pointer()), [arguments[1]])

    def load(typing: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(address(context, builder, signature, arguments), align=2)

        return vector(array, types.intp), emit

    def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            builder.store(arguments[2], address(context, builder, signature, arguments), align=2)
            return context.get_dummy_value()

        return types.void(array, types.intp, vector), emit

    return intrinsic(load), intrinsic(store)


def part_accessors(vector: Vector, width: int) -> tuple[Emitter, Emitter]:
    """The same for one part of a row, in an array whose rows have that width."""
    (load, store), parts = accessors(vector), width // vector.length

    def load_part(array: Array, row: int, part: int) -> Any:
        return load(array, parts * row + part)

    def store_part(array: Array, row: int, part: int, value: Any) -> None:
        store(array, parts * row + part, value)

    return inner(load_part), inner(store_part)


@intrinsic
def fence(typing: Any) -> Any:
    """Other threads see what was written before this no later than what is written after."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("acq_rel")
        return context.get_dummy_value()

    return types.void(), emit
