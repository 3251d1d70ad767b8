"""A SIMD vector of sixteen 32-bit floats, for kernels.

Lanes have the operators `+ - * / < <= > >=`, and a number on either side stands for that number in every lane.
Comparing gives a mask, which has `& |`. Each operation is one instruction of LLVM, which splits it to fit the
processor's registers. All but `multiply_add` round as IEEE 754 says, and so give the same bits on every machine.

A loop that the compiler vectorises by itself does every step for every texel. With a row of texels in lanes, whatever
depends only on the column or only on the row is worked out once, and a branch can skip a whole row.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16

Lanes = Any
Mask = Any

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTS, _SHORTS = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.IntType(16), LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    """Numba's type for lanes or for a mask."""


_LANES, _MASK = _VectorType("Lanes"), _VectorType("Mask")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, _FLOATS if kind == _LANES else _INTS)


def _lowering(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Return a code generator that calls `emit` with the builder, and then a vector or an address for each argument."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def operand(kind: Any, value: Any) -> Any:
            if isinstance(kind, _VectorType):
                return value
            if isinstance(kind, types.Array):
                assert kind.is_c_contig
                return context.make_array(kind)(context, builder, value).data
            number = context.cast(builder, value, kind, types.float32)
            first = builder.insert_element(_FLOATS(None), number, _INTS.element(0))
            return builder.shuffle_vector(first, first, _INTS(None))

        return emit(builder, *map(operand, signature.args, values))

    return lower


def _define_operator(function: Callable[..., Any], result: _VectorType, emit: Callable[..., Any]) -> None:
    def typer(a: Any, b: Any) -> _VectorType | None:
        return result if isinstance(a, _VectorType) or isinstance(b, _VectorType) else None

    type_callable(function)(lambda _: typer)
    for other in (_VectorType, types.Number):
        for pair in {(_VectorType, other), (other, _VectorType)}:
            lower_builtin(function, *pair)(_lowering(emit))


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.fcmp_ordered(symbol, a, b), _INTS)


def _flags(builder: Any, mask: Any) -> Any:
    """Return a bit for each lane of a mask. Masks are held as 32-bit lanes, which is what comparisons give."""
    return builder.icmp_signed("<", mask, _INTS(None))


def _call(builder: Any, name: str, *vectors: Any) -> Any:
    kind = ir.FunctionType(vectors[0].type, [vector.type for vector in vectors])
    return builder.call(get_or_insert_function(builder.module, kind, f"llvm.{name}"), vectors)


_define_operator(operator.add, _LANES, ir.IRBuilder.fadd)
_define_operator(operator.sub, _LANES, ir.IRBuilder.fsub)
_define_operator(operator.mul, _LANES, ir.IRBuilder.fmul)
_define_operator(operator.truediv, _LANES, ir.IRBuilder.fdiv)
_define_operator(operator.lt, _MASK, _comparison("<"))
_define_operator(operator.le, _MASK, _comparison("<="))
_define_operator(operator.gt, _MASK, _comparison(">"))
_define_operator(operator.ge, _MASK, _comparison(">="))
_define_operator(operator.and_, _MASK, ir.IRBuilder.and_)
_define_operator(operator.or_, _MASK, ir.IRBuilder.or_)


def _operation(result: Any, emit: Callable[..., Any]) -> Any:
    """Return a function for kernels. `emit` takes the builder and up to three operands."""

    def typed(*kinds: Any) -> Any:
        return result(*kinds), _lowering(emit)

    typers = (lambda _: typed(), lambda _, a: typed(a), lambda _, a, b: typed(a, b), lambda _, a, b, c: typed(a, b, c))
    return intrinsic(typers[emit.__code__.co_argcount - 1])


def _load(builder: Any, row: Any, vector: Any = _FLOATS) -> Any:
    return builder.load(builder.bitcast(row, vector.as_pointer()), align=2)


def _store(builder: Any, row: Any, lanes: Any) -> None:
    builder.store(lanes, builder.bitcast(row, lanes.type.as_pointer()), align=2)


def _add_low_bits(builder: Any, row: Any, lanes: Any) -> None:
    more = builder.trunc(builder.bitcast(lanes, _INTS), _SHORTS)
    _store(builder, row, _call(builder, "uadd.sat.v16i16", _load(builder, row, _SHORTS), more))


def _any(builder: Any, mask: Any) -> Any:
    bits = ir.IntType(LANES)
    return builder.icmp_unsigned("!=", builder.bitcast(_flags(builder, mask), bits), bits(0))


def _halve_bits(builder: Any, lanes: Any, minuend: Any) -> Any:
    halved = builder.ashr(builder.bitcast(lanes, _INTS), _INTS([1] * LANES))
    return builder.bitcast(builder.sub(builder.bitcast(minuend, _INTS), halved), _FLOATS)


# These take a contiguous row of LANES float32s.
load = _operation(_LANES, lambda builder, row: _load(builder, row))
store = _operation(types.void, _store)
# This adds the low 16 bits of each lane to a row of uint16s, and stops at the largest.
add_low_bits = _operation(types.void, _add_low_bits)

where = _operation(_LANES, lambda builder, mask, a, b: builder.select(_flags(builder, mask), a, b))
no_lanes = _operation(_MASK, lambda _: _INTS(None))
any_lane = _operation(types.boolean, _any)
minimum = _operation(_LANES, lambda builder, a, b: _call(builder, "minnum.v16f32", a, b))
maximum = _operation(_LANES, lambda builder, a, b: _call(builder, "maxnum.v16f32", a, b))
absolute = _operation(_LANES, lambda builder, a: _call(builder, "fabs.v16f32", a))
with_sign = _operation(_LANES, lambda builder, a, sign: _call(builder, "copysign.v16f32", a, sign))
# This is a * b + c. It rounds once on some machines and twice on others, so the probe's results may not depend on that.
multiply_add = _operation(_LANES, lambda builder, a, b, c: _call(builder, "fmuladd.v16f32", a, b, c))
root = _operation(_LANES, lambda builder, a: _call(builder, "sqrt.v16f32", a))
# This reads both operands' bits as integers, and takes half the first from the second.
subtract_half_of_bits = _operation(_LANES, _halve_bits)
