"""The emitters that stand for a lamp whose disc lies on both sides of a line, such as a mirror's.

The disc is cut into slices along the line, and each becomes three small discs of the same weight, centroid and
variance.
"""

import math

from bamf.lighting.jit import Records, helper
from bamf.lighting.lamps.clusters import EMITTER_GAP
from bamf.lighting.lamps.legs import Frame, depth_in, distance_along, to_world

_STRIPS = 32


@helper
def slice_disc(
    disc: tuple[float, float, float, float], frame: Frame, per_radius: int, skin: float, slices: Records
) -> int:
    """Write emitters that lie within a disc of (x, y, radius, weight) and clear of a line, and return their number."""
    x, y, size, weight = disc
    middle, count = distance_along(frame, x, y), 0
    for side in (-1.0, 1.0):
        centre = side * depth_in(frame, x, y)
        total = math.ceil((centre + size) / size * per_radius)
        for index in range(total):
            thickness = (centre + size) / total
            area = moment = 0.0
            for strip in range(_STRIPS):
                depth = (index + (strip + 0.5) / _STRIPS) * thickness
                chord = 2 * math.sqrt(max(size * size - (depth - centre) * (depth - centre), 0.0))
                area, moment = area + chord * thickness / _STRIPS, moment + depth * chord * thickness / _STRIPS
            if area == 0:
                continue
            depth, length, fitting = moment / area, area / thickness, thickness / math.sqrt(3)
            spacing = math.sqrt(max(length * length - thickness * thickness, 0.0) / 8)
            for aside in (-spacing, 0.0, spacing):
                room = size - math.sqrt(aside * aside + (depth - centre) * (depth - centre))
                radius, part = min(fitting, depth - EMITTER_GAP * skin, room), slices[count]
                part.x, part.y = to_world(frame, middle + aside, side * depth)
                part.half_w = part.half_h = radius
                part.weight = weight * area / (3 * math.pi * size * size)
                count += radius >= skin / 4
    return count
