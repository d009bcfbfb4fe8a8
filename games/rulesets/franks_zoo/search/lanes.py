"""Sixty-four floats as one value, with + - * and /: a layer of the network, or one number for each style.

Numba's own loops would keep such short sums in memory. These stay in the processor's vector registers.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import lower_builtin, models, register_model, type_callable

WIDTH = 64
Lanes = Any
intrinsic: Any = extending.intrinsic

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _define(operation: Any, instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(operation, _LANES, _LANES)(lambda _, code, __, args: getattr(code, instruction)(*args))


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


def _address(context: Any, code: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, code, args[0]).data
    return code.gep(code.bitcast(data, _VECTOR.as_pointer()), [args[1]])


def _shuffle(code: Any, vector: Any, order: list[int]) -> Any:
    return code.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order))


@intrinsic
def load(_: Any, matrix: Any, row: Any) -> Any:
    """A row of a contiguous float32 matrix that is `WIDTH` wide."""
    return _LANES(matrix, types.intp), lambda *call: call[1].load(_address(*call), align=4)


@intrinsic
def store(_: Any, matrix: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, code: Any, signature: Any, args: Any) -> None:
        code.store(args[2], _address(context, code, signature, args), align=4)

    return types.void(matrix, types.intp, _LANES), emit


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        return _shuffle(code, code.insert_element(_ZEROS, args[0], ir.IntType(32)(0)), [0] * WIDTH)

    return _LANES(types.float32), emit


@intrinsic
def where_positive(_: Any, test: Any, lanes: Any) -> Any:
    """`lanes` where `test` is above zero, and zero elsewhere."""

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        return code.select(code.fcmp_ordered(">", args[0], _ZEROS), args[1], _ZEROS)

    return _LANES(_LANES, _LANES), emit


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """The sum, taken in a fixed order so that every processor gives the same."""

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        vector = args[0]
        while half := vector.type.count // 2:
            low, high = list(range(half)), list(range(half, 2 * half))
            vector = code.fadd(_shuffle(code, vector, low), _shuffle(code, vector, high))
        return code.extract_element(vector, ir.IntType(32)(0))

    return types.float32(_LANES), emit
