"""A row of 32 floats that compiled code keeps in registers.

Numba's own loops go through memory for every row that they add up, and the network does little else.
These functions exist only in compiled code, and check no bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numpy.typing import NDArray

from ludo.bots.network.layout import WIDTH

Floats = NDArray[np.float32]
Vector = Any

# Numba's hints give an intrinsic the arguments of its definition, which are not those of its calls.
_extending: Any = extending
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = _extending.intrinsic

_CACHE_LINE = 64
_FLOAT_BYTES = 4

_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_LANES, None)
_LANE_INDEX = ir.IntType(32)


def aligned_zeros(*shape: int) -> Floats:
    """An array of rows, none of which straddles more cache lines than it must."""
    size = int(np.prod(shape)) * WIDTH
    padded = np.zeros(size + _CACHE_LINE // _FLOAT_BYTES, np.float32)
    first = -padded.ctypes.data % _CACHE_LINE // _FLOAT_BYTES
    return padded[first : first + size].reshape(*shape, WIDTH)


class _VectorType(types.Type):
    pass


_VECTOR: Any = _VectorType("LudoVector")
_extending.register_model(_VectorType)(
    lambda manager, vector_type: _extending.models.PrimitiveModel(manager, vector_type, _LANES)
)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    def typing(context: Any) -> Any:
        return lambda left, right: _VECTOR if left == right == _VECTOR else None

    def lowering(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=["contract"])

    _extending.type_callable(operation)(typing)
    _extending.lower_builtin(operation, _VectorType, _VectorType)(lowering)


_define(operator.add, "fadd")
_define(operator.mul, "fmul")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _LANES.as_pointer()), [arguments[1]])


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_LANE_INDEX, len(lanes)), lanes))


@_intrinsic
def load(typing: Any, rows: Any, row: Any) -> Any:
    """`rows[row]`, of a contiguous float32 array."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=_FLOAT_BYTES)

    return _VECTOR(rows, types.intp), generate


@_intrinsic
def store(typing: Any, rows: Any, row: Any, vector: Any) -> Any:
    """`rows[row] = vector`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=_FLOAT_BYTES)
        return context.get_dummy_value()

    return types.void(rows, types.intp, _VECTOR), generate


@_intrinsic
def spread(typing: Any, number: Any) -> Any:
    """One number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _shuffled(builder, builder.insert_element(_ZEROS, arguments[0], _LANE_INDEX(0)), [0] * WIDTH)

    return _VECTOR(types.float32), generate


@_intrinsic
def where_positive(typing: Any, condition: Any, vector: Any) -> Any:
    """`vector` in the lanes where `condition` is above zero, and zero elsewhere."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[1], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR), generate


@_intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of the lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, half = arguments[0], WIDTH // 2
        while half:
            low, high = (_shuffled(builder, sums, list(range(first, first + half))) for first in (0, half))
            sums, half = builder.fadd(low, high), half // 2
        return builder.extract_element(sums, _LANE_INDEX(0))

    return types.float32(_VECTOR), generate
