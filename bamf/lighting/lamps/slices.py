"""The emitters that stand for a lamp which is in line with a mirror, so that its disc lies on both sides of the line.

The mirror then sees the lamp nearly edge on, and what matters is how its area is spread across the line. So the disc is
cut into thin slices along the line, and each becomes three small discs of the same weight, centroid and variance.
"""

import math

from bamf.lighting.jit import Record, Records, helper
from bamf.lighting.lamps.clusters import EMITTER_GAP
from bamf.lighting.lamps.legs import Frame, depth_in, distance_along, to_world

_SLICES_PER_RADIUS, _STRIPS = 5, 8


@helper
def slice_disc(disc: Record, frame: Frame, skin: float, slices: Records) -> int:
    """Write emitters that lie within a round emitter and clear of a mirror's line, and return their number."""
    size, middle, count = disc.half_w, distance_along(frame, disc.x, disc.y), 0
    for side in (-1.0, 1.0):
        centre = side * depth_in(frame, disc.x, disc.y)
        total = math.ceil((centre + size) / size * _SLICES_PER_RADIUS)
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
                part.weight = disc.weight * area / (3 * math.pi * size * size)
                count += radius >= skin / 4
    return count
