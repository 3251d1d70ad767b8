"""The innermost loop of bounced light, which sums colours along links with all the channels in one SIMD vector."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_COLOR = ir.VectorType(ir.FloatType(), 4)
_LINK = ir.LiteralStructType([ir.IntType(32), ir.FloatType()])
_RESULT = types.UniTuple(types.float32, 3)


def _lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    links, colors = (
        context.make_array(kind)(context, builder, each) for kind, each in zip(signature.args, values, strict=True)
    )
    first_link, first_color = (
        builder.bitcast(links.data, _LINK.as_pointer()),
        builder.bitcast(colors.data, _COLOR.as_pointer()),
    )
    total, lane = cgutils.alloca_once_value(builder, _COLOR(None)), ir.IntType(32)
    with cgutils.for_range(builder, builder.extract_value(links.shape, 0)) as loop:
        link = builder.load(builder.gep(first_link, [loop.index]), align=4)
        color = builder.load(builder.gep(first_color, [builder.extract_value(link, 0)]), align=4)
        weight = builder.insert_element(_COLOR(None), builder.extract_value(link, 1), lane(0))
        weights = builder.shuffle_vector(weight, weight, ir.VectorType(lane, 4)(None))
        builder.store(builder.fadd(builder.load(total), builder.fmul(weights, color)), total)
    channels = [builder.extract_element(builder.load(total), lane(channel)) for channel in range(3)]
    return context.make_tuple(builder, _RESULT, channels)


@intrinsic  # type: ignore[untyped-decorator]
def weighted_sum(_: Any, links: Any, colors: Any) -> Any:
    """Return the red, green and blue sums of each LINK's weight times its site's row of four floats, in order."""
    assert links.is_c_contig
    assert colors.is_c_contig
    return _RESULT(links, colors), _lower
