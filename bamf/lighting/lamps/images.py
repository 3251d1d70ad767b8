"""Reflected light, by the image method.

A lamp that reaches a mirror has an image behind it, which is a lamp and emitters like any other but for two things. It
lights only what is in front of the mirror's line. Its casters are that line on either side of the mirror, which leaves
the mirror as an aperture, and then the solids on both legs of the path (legs.py).
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Record, Records, helper, kernel
from bamf.lighting.lamps.clusters import COARSE, EMITTER_GAP, MAX_CLUSTERS, ClusterScratch, add_clusters_among_panes
from bamf.lighting.lamps.emitters import EMITTER, SECTORS, Bounds, disc_radius, emitter_reach, end_of_lamp, reaches
from bamf.lighting.lamps.horizon import (
    build_visibility_polygon,
    drop_hidden,
    farthest_in_shadow,
    find_sectors,
    is_hidden,
    may_see_box,
    reset_horizon,
    sector_bits,
    set_bounds,
)
from bamf.lighting.lamps.legs import (
    FROM_MIRROR,
    TO_MIRROR,
    Frame,
    LegScratch,
    add_leg,
    append_edge,
    depth_in,
    distance_along,
    finish_outline,
    frame_of,
    reflected,
    to_world,
)
from bamf.lighting.lamps.shape_casters import SHAPE_CASTER, init_chain
from bamf.lighting.lamps.signatures import hash_emitter, hash_floats, hash_shape_caster, sign_emitter
from bamf.lighting.lamps.silhouettes import add_shape_casters, count_narrow
from bamf.lighting.lamps.slices import slice_disc
from bamf.lighting.solids.indexed import IndexedShapes

# A mirror sees a lamp that is in line with it nearly edge on. That takes thin slices, but their beams are narrow.
_SLICES_PER_RADIUS = 5


class ImageScratch(NamedTuple):
    """The scratch arrays for finding one image at a time."""

    sources: Records  # the emitters of a lamp that has been split afresh for a mirror
    aperture: Records  # one SHAPE_CASTER

    @classmethod
    def empty(cls) -> "ImageScratch":
        return cls(np.empty(MAX_CLUSTERS, EMITTER), np.empty(1, SHAPE_CASTER))


@kernel
def add_images(
    solids: IndexedShapes,
    panes: IndexedShapes,
    mirrors: tuple[Floats, Floats],
    bounds: Bounds,
    skin: float,
    lamps: Records,
    emitters: Records,
    counts: tuple[int, int],
    casters: Records,
    sectors: Ints,
    scratch: ImageScratch,
    legs: LegScratch,
    clusters: ClusterScratch,
) -> tuple[int, int]:
    """Append the images that reach the bounds to the lamps and the emitters, of which there are `counts` so far.

    `mirrors` is their ends and their colours. Return the new counts, or BUFFER_FULL twice.
    """
    (ends, colors), (lamp_count, count) = mirrors, counts
    first = 0
    while first < counts[1]:
        direct = emitters[first : end_of_lamp(emitters[: counts[1]], first)]
        index, first = direct[0].lamp, first + len(direct)
        lamp = lamps[index]
        for mirror in range(len(ends)):
            if not _may_light(lamp, direct, ends[mirror], skin):
                continue
            if lamp_count == len(lamps):
                return BUFFER_FULL, BUFFER_FULL
            frame, image = frame_of(ends[mirror], lamp.x, lamp.y), lamps[lamp_count]
            lamps[lamp_count] = lamp
            _reflect_lamp(image, frame, colors[mirror])
            if not reaches(image, bounds):
                continue
            sources, before = direct, count
            if not _can_reflect(direct, frame, skin):
                if len(direct) == 1 and direct[0].half_w == direct[0].half_h and lamp.size > 0:
                    disc = direct[0].x, direct[0].y, direct[0].half_w, direct[0].weight
                    found = slice_disc(disc, frame, _SLICES_PER_RADIUS, skin, scratch.sources)
                else:
                    found = add_clusters_among_panes(
                        solids[:2], panes[:2], lamp, index, frame, COARSE, skin, clusters, scratch.sources, 0
                    )
                if found == BUFFER_FULL:
                    return BUFFER_FULL, BUFFER_FULL
                sources = scratch.sources[:found]
            for source in range(len(sources)):
                if count == len(emitters):
                    return BUFFER_FULL, BUFFER_FULL
                emitter = emitters[count]
                own_frame = _reflect_emitter(emitter, sources[source], frame, skin)
                emitter.lamp, emitter.first_shape = lamp_count, emitters[count - 1].end_shape
                found = _gather_casters(
                    solids, image, index, emitter, own_frame, ends[mirror], skin, casters, scratch, legs
                )
                if found == BUFFER_FULL:
                    return BUFFER_FULL, BUFFER_FULL
                if found:
                    _finish_emitter(emitter, image, casters, sectors)
                    count += 1
            lamp_count += count > before
    return lamp_count, count


@helper
def _may_light(lamp: Record, emitters: Records, mirror: Floats, skin: float) -> bool:
    """Return whether a mirror may be in a lamp's reach, in its cone and in sight of one of its emitters."""
    x, y = (mirror[0] + mirror[2]) / 2, (mirror[1] + mirror[3]) / 2
    half_w, half_h = abs(mirror[2] - x), abs(mirror[3] - y)
    dx, dy, size = x - lamp.x, y - lamp.y, disc_radius(lamp, skin)
    if max(abs(dx) - half_w, abs(dy) - half_h) >= lamp.radius + size or half_w + half_h == 0:
        return False
    if 0 <= lamp.cone_cosine <= 1:
        ahead, aside = dx * lamp.aim_x + dy * lamp.aim_y, abs(dx * lamp.aim_y - dy * lamp.aim_x)
        outside = aside * lamp.cone_cosine - ahead * math.sqrt(1 - lamp.cone_cosine * lamp.cone_cosine)
        if outside > math.sqrt(half_w * half_w + half_h * half_h) + 2 * size:
            return False
    half_w, half_h = half_w + 3 * skin, half_h + 3 * skin  # A mirror lies in the umbra of its own skin.
    for i in range(len(emitters)):
        e = emitters[i]
        left, right = (x - half_w - e.x) / e.half_w, (x + half_w - e.x) / e.half_w
        if may_see_box(e.visibility, left, (y - half_h - e.y) / e.half_h, right, (y + half_h - e.y) / e.half_h):
            return True
    return False


@helper
def _reflect_lamp(lamp: Record, frame: Frame, color: Floats) -> None:
    lamp.x, lamp.y = reflected(frame, lamp.x, lamp.y)
    lamp.aim_x, lamp.aim_y = reflected((0.0, 0.0, frame[2], frame[3]), lamp.aim_x, lamp.aim_y)
    lamp.red, lamp.green, lamp.blue = lamp.red * color[0], lamp.green * color[1], lamp.blue * color[2]


@helper
def _can_reflect(emitters: Records, frame: Frame, skin: float) -> bool:
    """Return whether every emitter is clear of a mirror's line, and has a reflection with level and upright axes."""
    for i in range(len(emitters)):
        e = emitters[i]
        if e.half_w != e.half_h and frame[2] * frame[3] != 0:
            return False
        if abs(depth_in(frame, e.x, e.y)) < (e.half_w if frame[2] else e.half_h) + 0.99 * EMITTER_GAP * skin:
            return False
    return True


@helper
def _reflect_emitter(emitter: Record, source: Record, frame: Frame, skin: float) -> Frame:
    """Make an emitter the reflection of another, and return the mirror's frame with that other in front."""
    side = 1.0 if depth_in(frame, source.x, source.y) > 0 else -1.0
    emitter.x, emitter.y = reflected(frame, source.x, source.y)
    emitter.half_w, emitter.half_h, emitter.weight = source.half_w, source.half_h, source.weight
    emitter.first_caster = emitter.end_caster = emitter.first_pane = emitter.end_pane = 0
    emitter.clip_x, emitter.clip_y = side * frame[2], side * frame[3]
    emitter.clip_level = emitter.clip_x * frame[0] + emitter.clip_y * frame[1] + skin
    return frame[0], frame[1], emitter.clip_x, emitter.clip_y


@helper
def _gather_casters(
    solids: IndexedShapes,
    image: Record,
    lamp_index: int,
    emitter: Record,
    frame: Frame,
    mirror: Floats,
    skin: float,
    casters: Records,
    scratch: ImageScratch,
    legs: LegScratch,
) -> int:
    """Write an image's casters and visibility polygon. Return 1, or 0 if it lights nothing, or else BUFFER_FULL."""
    (reach, limit), horizon, aperture = emitter_reach(emitter, image), legs.horizon, scratch.aperture[0]
    one, other = distance_along(frame, mirror[0], mirror[1]), distance_along(frame, mirror[2], mirror[3])
    far = 2 * (reach + max(emitter.half_w, emitter.half_h))
    start, end = max(min(one, other), -far), min(max(one, other), far)
    if start >= end:
        return 0
    reset_horizon(horizon, max(limit[0], limit[1]), limit[0], limit[1])
    count = append_edge(frame, (-far, 0.0), (start, 0.0), legs.outline, 0)
    finish_outline(legs.shape[0], legs.outline, append_edge(frame, (end, 0.0), (far, 0.0), legs.outline, count))
    emitter.end_shape = emitter.first_shape
    # The aperture has no skin, so that two mirrors end to end reflect as one.
    if not add_shape_casters(legs.shape[0], legs.outline, emitter, limit, 0.0, casters, horizon):
        return BUFFER_FULL
    first_solid = emitter.end_shape

    for corner, along in enumerate((start, end)):
        x, y = to_world(frame, along, 0.0)
        aperture.points[corner, 0] = (x - emitter.x) / emitter.half_w
        aperture.points[corner, 1] = (y - emitter.y) / emitter.half_h
    aperture.edges = 1
    if aperture.points[0, 0] == aperture.points[1, 0] and aperture.points[0, 1] == aperture.points[1, 1]:
        return 0
    init_chain(aperture)
    find_sectors(aperture)
    for sector in range(aperture.last_sector + 1, aperture.first_sector + SECTORS):
        horizon[sector & (SECTORS - 1)] = 0

    for leg in range(TO_MIRROR, FROM_MIRROR + 1, 2):
        if not add_leg(solids, image, lamp_index, emitter, frame, leg, skin, legs, casters):
            return BUFFER_FULL
        if is_hidden(horizon, aperture):
            return 0
    build_visibility_polygon(horizon, emitter.visibility)
    # The horizon is closed outside the beam only because of the aperture's casters, so it may not cull them.
    for i in range(emitter.first_shape, first_solid):
        casters[i].far = farthest_in_shadow(emitter.visibility, casters[i], 2)
    emitter.end_shape = drop_hidden(emitter, casters, first_solid, emitter.end_shape, horizon)
    return 1


@helper
def _finish_emitter(emitter: Record, image: Record, casters: Records, sectors: Ints) -> None:
    """Write an image's bounds and signatures, and the sectors of its casters."""
    set_bounds(emitter, image)
    seed = hash_floats(hash_emitter(emitter, image), emitter.clip_x, emitter.clip_y, emitter.clip_level, 0.0)
    signature = seed
    for i in range(emitter.first_shape, emitter.end_shape):
        signature += hash_shape_caster(seed, casters[i])
        sectors[~i] = sector_bits(casters[i].first_sector, casters[i].last_sector)
    emitter.narrow_shapes = count_narrow(casters[emitter.first_shape : emitter.end_shape])
    sign_emitter(emitter, image, signature)
