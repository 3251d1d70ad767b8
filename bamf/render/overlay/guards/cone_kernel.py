"""The kernel that lays vision cones out, in tiles, as marks: short steps along their edges and their ripples.

Overlapping cones merge. Each place ripples from the nearest eye that sees it, and only the outer edges are marked.
What a mirror shows a watcher is a cone of its own, from his image behind the mirror, whose rays start at the mirror.
"""

import math

from bamf.lighting.jit import BUFFER_FULL, Floats, helper, kernel

# The columns of a cone. Its angles are in radians, as for `RayFan`, and PHASE is how far its ripples have spread.
EYE_X, EYE_Y, DIRECTION, HALF_ANGLE, REACH, RAYS, PHASE, JAG, CONE_COLUMNS = range(9)
# The columns of a mark. It runs from one point to another, and a band behind it fades out over (FADE_X, FADE_Y).
X0, Y0, X1, Y1, FADE_X, FADE_Y, STRENGTH, OWNER, RADIUS, MARK_COLUMNS = range(10)
STARTS, ENDS = range(2)  # the rows of a cone's spans, which are distances from its eye
EDGE = -1  # the RADIUS of a mark that is no ripple

_STEP = 0.3
_CLEAR_OF_THE_EYE, _TIE = 0.5, 0.15
_ALWAYS_EDGED = 2.4  # This much of each side is marked even inside another cone, to show whose gaze is whose.
_EDGE_WIDTH, _WAKE_LENGTH = 0.7, 0.55
_RIPPLE_SPACING, _MAX_RIPPLES = 2.6, 20

_Box = tuple[float, float, float, float]  # a left, a top, a right and a bottom
_Point = tuple[float, float]


@kernel
def lay_marks(cones: Floats, spans: Floats, screen: _Box, marks: Floats) -> int:
    """List the marks that are on screen, and return their number. `spans` has each cone's rays, as STARTS and ENDS."""
    count = 0
    for owner in range(len(cones)):
        cone = cones[owner]
        # A ray may be an edge on both sides. No edge or ripple has more steps than the longest could.
        rays, length = int(cone[RAYS]), int(cone[REACH] / _STEP) + 3
        if count + length * (2 * rays + (_MAX_RIPPLES + 1) * (2 * cone[HALF_ANGLE] + 1)) > len(marks):
            return BUFFER_FULL
        longest = 0.0
        for ray in range(rays):
            longest = max(longest, spans[owner, ENDS, ray])
            for side in range(-1, 2, 2):
                count = _lay_edge(cones, spans, owner, ray, side, screen, marks, count)
        count = _lay_rim(cones, spans, owner, screen, marks, count)
        spacing = max(_RIPPLE_SPACING, cone[REACH] / _MAX_RIPPLES)
        radius = _CLEAR_OF_THE_EYE + cone[PHASE] % spacing
        while radius < longest:
            count = _lay_ripple(cones, spans, owner, radius, screen, marks, count)
            radius += spacing
    return count


@helper
def _lay_edge(
    cones: Floats, spans: Floats, owner: int, ray: int, side: int, screen: _Box, marks: Floats, count: int
) -> int:
    """Mark a ray wherever nothing beside it is watched: it is a side of the cone, or passes the corner of a wall."""
    cone = cones[owner]
    lengths = spans[owner, ENDS]
    beside = lengths[ray + side] if 0 <= ray + side < cone[RAYS] else 0
    # Rays that meet one floor differ in length too, but by less than this.
    if lengths[ray] < 1.6 * beside:
        return count
    angle = cone[DIRECTION] + cone[HALF_ANGLE] * (2 * ray / (cone[RAYS] - 1) - 1)
    for step in range(int(max(beside, spans[owner, STARTS, ray]) / _STEP) + 1, int(lengths[ray] / _STEP)):
        distance = step * _STEP
        start = _point_at(cone, angle, distance)
        if _is_in(screen, start) and (
            distance < _ALWAYS_EDGED or not _is_watched(cones, spans, owner, start, math.inf)
        ):
            width = side * _band_width(cone, lengths, ray, side, distance)
            strength = min(distance / (2 * _CLEAR_OF_THE_EYE), 1) * (0.55 + 0.45 / (1 + distance / 4))
            end, fade = _point_at(cone, angle, distance + _STEP), (-width * math.cos(angle), width * math.sin(angle))
            _put(marks[count], start, end, fade, strength, owner, EDGE)
            count += 1
    return count


@helper
def _band_width(cone: Floats, lengths: Floats, ray: int, side: int, distance: float) -> float:
    """Return the width of an edge's band. It narrows near the eye and through a slit, or two would fill like a beam."""
    apart, opening = distance * 2 * cone[HALF_ANGLE] / (cone[RAYS] - 1), 0.0
    while opening < 4 * _EDGE_WIDTH and 0 <= ray - side < cone[RAYS] and lengths[ray - side] > distance:
        ray, opening = ray - side, opening + apart
    return min(opening / 4, _EDGE_WIDTH)


@helper
def _lay_rim(cones: Floats, spans: Floats, owner: int, screen: _Box, marks: Floats, count: int) -> int:
    """Mark the end of a cone's range, wherever no wall comes first."""
    cone = cones[owner]
    reach, steps = cone[REACH], int(2 * cone[HALF_ANGLE] * cone[REACH] / _STEP) + 1
    turn = 2 * cone[HALF_ANGLE] / steps
    for step in range(steps):
        aside = step * turn - cone[HALF_ANGLE]
        if _covers(cone, spans[owner], aside + turn / 2, reach - 1e-6):
            angle = cone[DIRECTION] + aside
            start = _point_at(cone, angle, reach)
            if _is_in(screen, start) and not _is_watched(cones, spans, owner, start, math.inf):
                fade = -_EDGE_WIDTH * math.sin(angle), -_EDGE_WIDTH * math.cos(angle)
                _put(marks[count], start, _point_at(cone, angle + turn, reach), fade, 0.55, owner, EDGE)
                count += 1
    return count


@helper
def _lay_ripple(
    cones: Floats, spans: Floats, owner: int, radius: float, screen: _Box, marks: Floats, count: int
) -> int:
    cone = cones[owner]
    strength = min(radius - _CLEAR_OF_THE_EYE, cone[REACH] - radius, 1 - 0.3 * radius / cone[REACH])
    # Steps are counted outward from the middle, so that none jumps as the ripple grows.
    turn = _STEP / radius
    most = int(cone[HALF_ANGLE] / turn)
    for step in range(-most, most):
        if _covers(cone, spans[owner], (step + 0.5) * turn, radius):
            angle, jag = cone[DIRECTION] + step * turn, cone[JAG] if step % 2 else -cone[JAG]
            start = _point_at(cone, angle, radius + jag)
            if _is_in(screen, start) and not _is_watched(cones, spans, owner, start, radius):
                fade = -_WAKE_LENGTH * math.sin(angle + turn / 2), -_WAKE_LENGTH * math.cos(angle + turn / 2)
                _put(marks[count], start, _point_at(cone, angle + turn, radius - jag), fade, strength, owner, radius)
                count += 1
    return count


@helper
def _is_watched(cones: Floats, spans: Floats, owner: int, point: _Point, within: float) -> bool:
    """Return whether a point is in any cone but the owner's, and nearer than `within` to that cone's eye."""
    for other in range(len(cones)):
        cone = cones[other]
        x, y = point[0] - cone[EYE_X], point[1] - cone[EYE_Y]
        # Of two guards in one place, the first keeps his marks.
        farthest = min(within + (_TIE if other < owner else -_TIE), cone[REACH] - _TIE)
        if other != owner and x * x + y * y < farthest * farthest:
            aside = (math.atan2(x, y) - cone[DIRECTION] + math.pi) % math.tau - math.pi
            if abs(aside) < cone[HALF_ANGLE] - 1e-3 and _covers(cone, spans[other], aside, math.hypot(x, y)):
                return True
    return False


@helper
def _covers(cone: Floats, spans: Floats, aside: float, distance: float) -> bool:
    """Return whether the ray that is nearest to an angle from the cone's middle spans a distance from the eye."""
    ray = int((aside / cone[HALF_ANGLE] + 1) / 2 * (cone[RAYS] - 1) + 0.5)
    return bool(spans[STARTS, ray] <= distance < spans[ENDS, ray])


@helper
def _point_at(cone: Floats, angle: float, distance: float) -> _Point:
    return cone[EYE_X] + distance * math.sin(angle), cone[EYE_Y] + distance * math.cos(angle)


@helper
def _is_in(box: _Box, point: _Point) -> bool:
    return box[0] < point[0] < box[2] and box[1] < point[1] < box[3]


@helper
def _put(mark: Floats, start: _Point, end: _Point, fade: _Point, strength: float, owner: int, radius: float) -> None:
    mark[X0], mark[Y0] = start
    mark[X1], mark[Y1] = end
    mark[FADE_X], mark[FADE_Y] = fade
    mark[STRENGTH], mark[OWNER], mark[RADIUS] = strength, owner, radius
