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
ONE = 256
"""Weights are 16-bit whole numbers: half the memory to read, and the same sums on every processor."""
ROWS = 64
"""In a block: every input is below this."""

# Where each group of inputs has its first block. The last block holds the output weights.
SITUATION, CARD, HOLDING, DISCARD, OUTPUTS = 0, 17, 28, 32, 39
SHAPE = (OUTPUTS + 1, ROWS, WIDTH)
PLAYING, DISCARDING = 0, 1
EXPERT, PLAIN = 0, 1

_VECTOR = ir.VectorType(ir.IntType(16), WIDTH)
_WIDE = ir.VectorType(ir.IntType(32), WIDTH)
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
    return builder.load(builder.bitcast(start, _VECTOR.as_pointer()), align=2)


@emitted
def layer(typing: Any, net: Any, first_block: Any, inputs: Any) -> Any:
    """The sum of the rows that a tuple of inputs picks."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = context.make_array(net)(context, builder, args[0]).data
        values = cgutils.unpack_tuple(builder, args[2])
        rows = [_row(builder, weights, builder.add(args[1], _INDEX(n)), v) for n, v in enumerate(values)]
        total = rows[0]
        for row in rows[1:]:
            total = builder.add(total, row)
        return total

    return _LAYER(net, types.int64, types.UniTuple(types.int64, len(inputs))), emit


@emitted
def output(typing: Any, net: Any, head: Any, shared: Any, own: Any) -> Any:
    """The score of a choice, from the layer that all the choices share and its own."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = context.make_array(net)(context, builder, args[0]).data
        hidden, zero = builder.add(args[2], args[3]), _VECTOR(None)
        active = builder.select(builder.icmp_signed(">", hidden, zero), hidden, zero)
        outputs = _row(builder, weights, _INDEX(OUTPUTS), args[1])
        terms = builder.mul(builder.sext(active, _WIDE), builder.sext(outputs, _WIDE))
        summing = ir.FunctionType(_WIDE.element, [_WIDE])
        add_up = cgutils.get_or_insert_function(
            builder.module, summing, f"llvm.vector.reduce.add.v{WIDTH}i32"
        )
        total = builder.sitofp(builder.call(add_up, [terms]), ir.DoubleType())
        return builder.fmul(total, total.type(1 / ONE**2))

    return types.float64(net, types.int64, _LAYER, _LAYER), emit
