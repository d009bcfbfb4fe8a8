"""The ways to compile a function, and the processor's instructions for counting bits."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, overload, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
Array = np.ndarray[Any, Any]

_MAY_BE_ZERO = ir.IntType(1)(0)


def entry(function: Function) -> Function:
    """Compile a function that Python calls."""
    return cast(Function, njit(nogil=True, cache=True, error_model="numpy")(function))


def inner(function: Function) -> Function:
    """Compile a function into its callers. It allocates nothing, and so need not count references."""
    return register_jitable(_nrt=False, error_model="numpy")(function)


def inlined(function: Function) -> Function:
    """As `inner`, for a function whose call would cost as much as its work."""
    return register_jitable(_nrt=False, error_model="numpy", forceinline=True)(function)


def emitted(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that writes its own LLVM code."""
    return intrinsic(function)


def count(mask: int) -> int:
    return int(mask).bit_count()


def lowest(mask: int) -> int:
    return highest(mask & -mask)


def highest(mask: int) -> int:
    """-1 for an empty mask."""
    return int(mask).bit_length() - 1


def _compile_as(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    @emitted
    def instruction(typing: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    overload(function, jit_options={"forceinline": True})(lambda mask: lambda mask: instruction(mask))


_compile_as(count, lambda builder, mask: builder.ctpop(mask))
_compile_as(lowest, lambda builder, mask: builder.cttz(mask, _MAY_BE_ZERO))
_compile_as(highest, lambda builder, mask: builder.sub(mask.type(63), builder.ctlz(mask, _MAY_BE_ZERO)))
