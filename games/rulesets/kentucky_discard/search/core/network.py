"""A network with one hidden layer, whose inputs are small whole numbers.

Each input has a block of rows, and its value picks one. The hidden layer is the sum of those rows.
It is held as one LLVM vector, so that it stays in registers on any processor with enough of them.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from games.rulesets.kentucky_discard.search.core.bits import emitted

WIDTH = 64
ROWS = 64
"""In a block: every input is below this."""

# Where each group of inputs has its first block. The last block holds the output weights.
SITUATION, CARD, HOLDING, DISCARD, OUTPUTS = 0, 17, 28, 32, 39
SHAPE = (OUTPUTS + 1, ROWS, WIDTH)
PLAYING, DISCARDING = 0, 1
EXPERT, PLAIN = 0, 1

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(64)


class _LayerType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="DiscardLayer")


_LAYER = _LayerType()


@register_model(_LayerType)
class _LayerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _row(builder: Any, weights: Any, block: Any, value: Any) -> Any:
    row = builder.add(builder.mul(block, _INDEX(ROWS)), value)
    start = builder.gep(weights, [builder.mul(row, _INDEX(WIDTH))])
    return builder.load(builder.bitcast(start, _VECTOR.as_pointer()), align=4)


@emitted
def layer(typing: Any, net: Any, first_block: Any, inputs: Any) -> Any:
    """The sum of the rows that a tuple of inputs picks."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = context.make_array(net)(context, builder, args[0]).data
        values = cgutils.unpack_tuple(builder, args[2])
        rows = [_row(builder, weights, builder.add(args[1], _INDEX(n)), v) for n, v in enumerate(values)]
        total = rows[0]
        for row in rows[1:]:
            total = builder.fadd(total, row)
        return total

    return _LAYER(net, types.int64, types.UniTuple(types.int64, len(inputs))), emit


@emitted
def output(typing: Any, net: Any, head: Any, shared: Any, own: Any) -> Any:
    """The score of a choice, from the layer that all the choices share and its own."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = context.make_array(net)(context, builder, args[0]).data
        hidden, zero = builder.fadd(args[2], args[3]), _VECTOR(None)
        active = builder.select(builder.fcmp_ordered(">", hidden, zero), hidden, zero)
        terms = builder.fmul(active, _row(builder, weights, _INDEX(OUTPUTS), args[1]))
        return builder.fpext(_total(builder, terms), ir.DoubleType())

    return types.float64(net, types.int64, _LAYER, _LAYER), emit


def _total(builder: Any, vector: Any) -> Any:
    """By halves, in a fixed order, so that every processor gets the same answer."""
    while half := vector.type.count // 2:
        places = ir.VectorType(ir.IntType(32), half)
        parts = (builder.shuffle_vector(vector, vector, places(list(range(n, n + half)))) for n in (0, half))
        vector = builder.fadd(*parts)
    return builder.extract_element(vector, _INDEX(0))
