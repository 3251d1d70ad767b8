"""The innermost loop of painting bounced light, which steps a row of lanes down a column in 16-bit integers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from bamf.lighting.lamps.lanes import LANES

_INTS, _SHORTS = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.IntType(16), LANES)


def _product(builder: Any, a: Any, b: Any) -> Any:
    """Multiply two vectors of 16-bit fractions."""
    wide = builder.mul(builder.zext(a, _INTS), builder.zext(b, _INTS))
    return builder.trunc(builder.lshr(wide, _INTS([16] * LANES)), _SHORTS)


def _lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    texels, stride, rows, *lanes = values
    start = context.make_array(signature.args[0])(context, builder, texels).data
    first, step = (builder.trunc(builder.fptosi(each, _INTS), _SHORTS) for each in lanes)
    fill = cgutils.alloca_once_value(builder, first)
    with cgutils.for_range(builder, rows) as loop:
        row = builder.bitcast(builder.gep(start, [builder.mul(loop.index, stride)]), _SHORTS.as_pointer())
        light = builder.load(row, align=2)
        dark = builder.not_(light)
        more = _product(builder, _product(builder, dark, dark), builder.load(fill))
        builder.store(builder.add(light, more), row, align=2)
        builder.store(builder.add(builder.load(fill), step), fill)
    return context.get_dummy_value()


@intrinsic  # type: ignore[untyped-decorator]
def blend_ramp(_: Any, light: Any, stride: Any, rows: Any, first: Any, step: Any) -> Any:
    """Add `(1 - light)² x (first + row x step)` to some rows of a light map that are `stride` apart.

    The lanes `first` and `step` are in the light map's units, and are rounded towards zero.
    """
    return types.void(light, types.intp, types.intp, first, step), _lower
