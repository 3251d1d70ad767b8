"""The kernel that turns the marks of vision cones into a brush's triangles, lines and dots."""

from bamf.geometry import TILE
from bamf.lighting.jit import Floats, helper, kernel
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, packed, put_vertex
from bamf.render.overlay.guards.cone_kernel import EDGE, FADE_X, FADE_Y, OWNER, RADIUS, STRENGTH, X0, X1, Y0, Y1
from bamf.sim import tuning

# The columns of a cone's style. Beyond DIM_RANGE, in tiles, its watcher makes out only what is bright.
COLOR, WAKE_COLOR, DIM_RANGE, IS_DOUBLE, STYLE_COLUMNS = range(5)
ARMS_LENGTH = tuning.SEEN_IN_THE_DARK / TILE  # Nearer than this, a mark is solid whatever the light.

_DIM, _BRIGHT = tuning.DIM, tuning.BRIGHT
_DARK_EDGE, _DARK_COLOR = 2 * HAIRLINE, packed(colors.NIGHT)
_ECHO_BEHIND = 0.45  # as a share of the wake's length


@kernel
def shape_marks(
    marks: Floats,
    light: Floats,
    styles: Floats,
    boldness: float,
    hairline: float,
    bands: Floats,
    lines: Floats,
    dots: Floats,
) -> tuple[int, int, int]:
    """Fill in the vertices that draw some marks, and return the numbers of triangles, lines and dots.

    `light` has a reading for each mark that is at least ARMS_LENGTH from its eye. A mark needs room for two triangles,
    two dots, and two lines in each half of `lines`, which are for the dark edges and for what goes over them.
    """
    band_count = line_count = dot_count = reading = 0
    for index in range(len(marks)):
        mark = marks[index]
        style, is_edge, is_solid = styles[int(mark[OWNER])], mark[RADIUS] == EDGE, True
        if mark[RADIUS] >= ARMS_LENGTH:
            is_solid = light[reading] >= (_DIM if mark[RADIUS] <= style[DIM_RANGE] else _BRIGHT)
            reading += 1
        strength, width = mark[STRENGTH] * boldness, (0.8 if is_edge else 1.7) * hairline
        if is_solid:
            opacity = strength * (0.3 if is_edge else 0.5 - 0.3 * style[IS_DOUBLE])
            _put_band(bands[band_count : band_count + 2], mark, opacity, style[COLOR if is_edge else WAKE_COLOR])
            band_count += 2
        for echo in range(2 if style[IS_DOUBLE] and not is_edge else 1):
            behind, radius = echo * _ECHO_BEHIND, 0.65 * width if echo else width
            if is_solid:
                # A solid mark lies over light, where only a dark edge makes it stand out.
                _put_line(
                    lines[0, line_count], mark, behind, radius + _DARK_EDGE, min(1.1 * strength, 0.9), _DARK_COLOR
                )
                _put_line(lines[1, line_count], mark, behind, radius, min(1.3 * strength, 1.0), style[COLOR])
                line_count += 1
            else:
                _put_point(dots[dot_count], mark, False, behind, 1.15 * radius, 0.85 * strength, style[COLOR])
                dot_count += 1
    return band_count, line_count, dot_count


@helper
def _put_band(triangles: Floats, mark: Floats, opacity: float, color: float) -> None:
    """Write the two triangles that fade out behind a mark."""
    for corner, (is_end, behind) in enumerate(((0, 0), (1, 0), (0, 1), (1, 0), (1, 1), (0, 1))):
        _put_point(triangles[corner // 3, corner % 3], mark, is_end > 0, behind, 0.0, opacity * (1 - behind), color)


@helper
def _put_line(line: Floats, mark: Floats, behind: float, radius: float, opacity: float, color: float) -> None:
    for end in range(2):
        _put_point(line[end], mark, end > 0, behind, radius, opacity, color)


@helper
def _put_point(
    vertex: Floats, mark: Floats, is_end: bool, behind: float, radius: float, opacity: float, color: float
) -> None:
    """Write one end of a mark, moved by a share of the width of its band."""
    x, y = (mark[X1], mark[Y1]) if is_end else (mark[X0], mark[Y0])
    put_vertex(vertex, x + behind * mark[FADE_X], y + behind * mark[FADE_Y], radius, opacity, color)
