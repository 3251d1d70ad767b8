"""Daylight at single points, found by following each of its directions back from the point."""

import math
from collections.abc import Sequence

import numpy as np

from bamf.lighting.contents import SceneContents
from bamf.lighting.daylight.beams import mirror_surface
from bamf.lighting.daylight.edges import reflected_directions, sample_directions
from bamf.lighting.daylight.optics import NUDGE_X, NUDGE_Y, Optics, optics_of
from bamf.lighting.daylight.packets import NO_BOX, PACKET, escaping_rays
from bamf.lighting.jit import Floats, Record, Records, helper, kernel
from bamf.lighting.lights import Color, Daylight
from bamf.lighting.solids.indexed import IndexedShapes
from bamf.lighting.solids.rays import NO_LAMP, box_from, contains, edge_of, first_hit, span_in_box
from bamf.lighting.solids.table import BOX, ROUND, ShapeTable

_Ray = tuple[float, float, float, float]  # a point, and a unit vector
_NO_NORMALS = np.empty((0, 2))


def add_daylight(
    scene: SceneContents,
    skin: float,
    positions: Floats,
    light: Floats,
    normals: Floats = _NO_NORMALS,
    daylights: Sequence[Daylight] = (),
) -> None:
    """Add the sun and the sky to the light at each point, with no upper limit and the same bits on every machine.

    Given a unit normal for each point, every ray is weighted by max(0, cos) of its angle to that. Such a point must
    lie more than the skin off its surface. Any `daylights` stand in for the scene's own.
    """
    occluders = scene.occluders
    for sun in daylights or scene.daylights:
        mirrors = len(scene.mirrors) if sun.is_reflected else 0
        rays = sample_directions(sun), sun.color, skin, positions
        if scene.glass or mirrors or len(normals):
            optics = optics_of(occluders, scene.glass, scene.mirrors)
            _add_tinted_daylight(optics, mirrors, reflected_directions(sun), *rays, normals, light)
        else:
            add_white_daylight(occluders.bvh, occluders.shape_table(), *rays, light)


@kernel
def add_white_daylight(
    bvh: Records,
    shapes: ShapeTable | None,
    directions: Floats,
    color: Color,
    skin: float,
    positions: Floats,
    light: Floats,
) -> None:
    """Add one daylight to each point, by casting a shadow ray against each of the light's directions."""
    blocker = NO_BOX
    for point in range(len(positions)):
        x, y = positions[point, 0], positions[point, 1]
        escaped = 0
        for first in range(0, len(directions), PACKET):
            rays, blocker = escaping_rays(bvh, shapes, directions[first : first + PACKET], x, y, skin, blocker)
            while rays:
                escaped, rays = escaped + 1, rays & rays - 1
        for channel in range(3):
            light[point, channel] += color[channel] * escaped / len(directions)


@kernel
def _add_tinted_daylight(
    optics: Optics,
    mirrors: int,
    reflected: Floats,
    direct: Floats,
    color: Color,
    skin: float,
    positions: Floats,
    normals: Floats,
    light: Floats,
) -> None:
    """Do the work of `add_white_daylight` among glass and the first `mirrors`, with its bits where neither matters."""
    (bvh, shapes, _), blocker = optics.occluders, NO_BOX
    for point in range(len(positions)):
        x, y = positions[point, 0], positions[point, 1]
        red = green = blue = 0.0
        for mirror in range(-1, mirrors):  # The direct light comes first.
            directions = direct if mirror < 0 else reflected
            if mirror >= 0 and _misses_every_way(optics.mirror_ends[mirror], directions, skin, x, y):
                continue
            # Reflected rays leave for the sky from different points, so each is a packet by itself.
            size, rays = PACKET if mirror < 0 else 1, 0
            for index in range(len(directions)):
                dx, dy = directions[index, 0], directions[index, 1]
                ray, length, tint = (x, y, -dx, -dy), math.inf, (1.0, 1.0, 1.0)
                if mirror >= 0:
                    ray, length, along = _ray_to_mirror(optics.mirror_ends[mirror], dx, dy, skin, x, y)
                    if not (0 <= along < 1 and 0 < length < math.inf):
                        continue
                    colors = optics.mirror_colors
                    tint = colors[mirror, 0], colors[mirror, 1], colors[mirror, 2]
                # The leg to the sky is tried first, since indoors it is nearly always blocked.
                to_sky = (x + ray[2] * length, y + ray[3] * length, -dx, -dy) if mirror >= 0 else ray
                place = index & size - 1
                if place == 0:
                    packet = directions[index : index + size]
                    rays, blocker = escaping_rays(bvh, shapes, packet, to_sky[0], to_sky[1], skin, blocker)
                weight = ray[2] * normals[point, 0] + ray[3] * normals[point, 1] if len(normals) else 1.0
                if weight <= 0 or not rays >> place & 1:
                    continue
                if mirror >= 0:
                    if first_hit(bvh, shapes, NO_LAMP, ray, length, skin, False) < length:
                        continue
                    tint = _tinted(optics.panes, ray, length, skin, tint)
                tint = _tinted(optics.panes, to_sky, math.inf, skin, tint)
                weight *= len(direct) / len(directions)
                red, green, blue = red + tint[0] * weight, green + tint[1] * weight, blue + tint[2] * weight
        for channel, total in enumerate((red, green, blue)):
            light[point, channel] += color[channel] * total / len(direct)


@helper
def _ray_to_mirror(ends: Floats, dx: float, dy: float, skin: float, x: float, y: float) -> tuple[_Ray, float, float]:
    """Return the ray back along the reflection of (dx, dy), its length to the mirror's line, and where it meets that.

    The mirror itself runs from 0 to 1.
    """
    x1, y1, x2, y2, out_x, out_y = mirror_surface(ends, dx, dy, skin)
    across = (x2 - x1) * out_y - (y2 - y1) * out_x
    length, along = (
        ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / across,
        ((x - x1) * out_y - (y - y1) * out_x) / across,
    )
    return (x, y, -out_x, -out_y), length, along


@helper
def _misses_every_way(ends: Floats, directions: Floats, skin: float, x: float, y: float) -> bool:
    """Return whether the two outermost directions show that a mirror reflects none between them to a point."""
    _, length, along = _ray_to_mirror(ends, directions[0, 0], directions[0, 1], skin, x, y)
    _, last_length, last_along = _ray_to_mirror(ends, directions[-1, 0], directions[-1, 1], skin, x, y)
    if length > 0 and last_length > 0:
        return max(along, last_along) < 0 or min(along, last_along) > 1
    return length < 0 and last_length < 0


@helper
def _tinted(panes: IndexedShapes, ray: _Ray, length: float, skin: float, tint: Color) -> Color:
    """Return a tint times the colour of each pane that a ray meets."""
    (bvh, shapes, colors), (red, green, blue) = panes, tint
    x, y, dx, dy = ray = ray[0] - NUDGE_X * skin, ray[1] - NUDGE_Y * skin, ray[2], ray[3]
    i = 0
    while i < len(bvh):
        node = bvh[i]
        enters, leaves = span_in_box(box_from(node, x, y, 0.0), dx, dy, length)
        if enters > leaves:  # They are equal for a pane of no thickness.
            i = node.skip
            continue
        if node.skip == i + 1 and _meets(shapes.of_node[i], shapes.vertices, ray, length):
            red, green, blue = red * colors[i, 0], green * colors[i, 1], blue * colors[i, 2]
        i += 1
    return red, green, blue


@helper
def _meets(shape: Record, vertices: Floats, ray: _Ray, length: float) -> bool:
    """Return whether a ray that meets a shape's bounding box meets the shape."""
    x, y, dx, dy = ray
    if shape.kind == BOX:
        return True
    if shape.kind == ROUND:
        nearest = min(max((shape.x - x) * dx + (shape.y - y) * dy, 0.0), length)
        return contains(shape, vertices, x + dx * nearest, y + dy * nearest)
    for index in range(shape.first, shape.end):
        p_x, p_y, q_x, q_y = edge_of(shape, vertices, index)
        p_aside, q_aside = dx * (p_y - y) - dy * (p_x - x), dx * (q_y - y) - dy * (q_x - x)
        if (p_aside > 0) != (q_aside > 0):
            p_ahead, q_ahead = dx * (p_x - x) + dy * (p_y - y), dx * (q_x - x) + dy * (q_y - y)
            if 0 <= p_ahead + (q_ahead - p_ahead) * p_aside / (p_aside - q_aside) <= length:
                return True
    return contains(shape, vertices, x, y)
