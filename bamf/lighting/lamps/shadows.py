"""The visibility pass for lamps, which finds a scene's emitters and the shadow casters of each."""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.bvh import overlaps
from bamf.lighting.jit import BUFFER_FULL, Floats, Record, Records, doubled, helper, kernel
from bamf.lighting.lamps.casters import CASTER, init_caster, nearest_to_zero
from bamf.lighting.lamps.emitters import EMITTER, SECTORS, add_emitters
from bamf.lighting.lamps.horizon import (
    SECTOR_STARTS,
    build_visibility_polygon,
    farthest_in_shadow,
    is_hidden,
    occlude_horizon,
    reset_horizon,
)
from bamf.lighting.scene import Scene

Bounds = tuple[float, float, float, float]

# A BVH subtree of at most this many nodes is quicker to walk than to test against the horizon.
_SMALL_SUBTREE = 6


class Shadows(NamedTuple):
    """A scene's LAMP, EMITTER and CASTER records. Each emitter names its lamp and its range of casters."""

    lamps: Records
    emitters: Records
    casters: Records

    def max_casters(self) -> int:
        """Return the largest number of casters that one emitter has."""
        return int((self.emitters["end_caster"] - self.emitters["first_caster"]).max(initial=0))


class ShadowFinder:
    """A finder of emitters and casters. It reuses its arrays, so each result is valid only until the next call."""

    def __init__(self) -> None:
        self._emitters = np.empty(64, EMITTER)
        self._casters = np.empty(1024, CASTER)
        self._stack = np.empty((64, 4))
        self._horizon = np.empty(SECTORS)

    def find(self, scene: Scene, bounds: Bounds, skin: float) -> Shadows:
        """Return the emitters and casters of every lamp that reaches into (left, top, right, bottom) of the world."""
        bvh, lamps = scene.solids.bvh, scene.lamps
        while True:
            emitters, casters = self._emitters, self._casters
            count = _find_emitters(bvh, lamps, bounds, skin, emitters, self._stack)
            if count == BUFFER_FULL:
                self._emitters, self._stack = doubled(emitters), doubled(self._stack)
            elif _find_casters(bvh, lamps, skin, emitters[:count], casters, self._horizon) == BUFFER_FULL:
                self._casters = doubled(casters)
            else:
                return Shadows(lamps, emitters[:count], casters)


@kernel
def _find_emitters(bvh: Records, lamps: Records, bounds: Bounds, skin: float, emitters: Records, stack: Floats) -> int:
    """Write the emitters of every lit lamp that reaches the bounds, and return their number, or BUFFER_FULL."""
    count = 0
    for index in range(len(lamps)):
        lamp = lamps[index]
        dx = nearest_to_zero(bounds[0] - lamp.x, bounds[2] - lamp.x)
        dy = nearest_to_zero(bounds[1] - lamp.y, bounds[3] - lamp.y)
        if dx * dx + dy * dy < lamp.radius * lamp.radius and lamp.red + lamp.green + lamp.blue > 0:
            first = count
            count = add_emitters(bvh, lamp, skin, emitters, count, stack)
            if count == BUFFER_FULL:
                break
            for emitter in range(first, count):
                emitters[emitter].lamp = index
    return count


@kernel
def _find_casters(
    bvh: Records, lamps: Records, skin: float, emitters: Records, casters: Records, horizon: Floats
) -> int:
    """Write each emitter's casters, visibility polygon, bounds and signature.

    Return the number of casters, or BUFFER_FULL.
    """
    count = 0
    for index in range(len(emitters)):
        emitter = emitters[index]
        lamp = lamps[emitter.lamp]
        emitter.first_caster = count
        found = _gather_casters(bvh, lamp, emitter, skin, casters, horizon)
        if found == BUFFER_FULL:
            return BUFFER_FULL
        build_visibility_polygon(horizon, emitter.visibility)
        # Casters that were met early may be hidden by later ones, so test them again against the finished horizon.
        for i in range(emitter.first_caster, found):
            if not is_hidden(horizon, casters[i]):
                casters[i].far = farthest_in_shadow(emitter.visibility, casters[i], 2)
                casters[count] = casters[i]
                count += 1
        emitter.end_caster = count
        _set_bounds(emitter, lamp)
        _set_signature(emitter, lamp, casters)
    return count


@helper
def _gather_casters(bvh: Records, lamp: Record, emitter: Record, skin: float, casters: Records, horizon: Floats) -> int:
    """Traverse the BVH within the lamp's reach, and append each solid that the horizon does not hide yet.

    Each new caster brings the horizon in, so whole subtrees behind it are culled. Return the index after the last
    caster, or BUFFER_FULL.
    """
    off_x, off_y = lamp.x - emitter.x, lamp.y - emitter.y
    reach = max(lamp.radius, lamp.size) + math.sqrt(off_x * off_x + off_y * off_y)
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    # Clipping solids to a little over the reach keeps a huge one from costing precision.
    limit_x, limit_y = reach * per_x + 2, reach * per_y + 2
    reset_horizon(horizon, max(limit_x, limit_y), limit_x, limit_y)
    count = int(emitter.first_caster)
    i = 0
    while i < len(bvh):
        node = bvh[i]
        if not overlaps(node, emitter.x - reach, emitter.y - reach, emitter.x + reach, emitter.y + reach):
            i = node.skip
            continue
        if count == len(casters):
            return BUFFER_FULL
        is_solid = node.skip == i + 1
        left, right = (node.left - skin - emitter.x) * per_x, (node.right + skin - emitter.x) * per_x
        top, bottom = (node.top - skin - emitter.y) * per_y, (node.bottom + skin - emitter.y) * per_y
        # An inner node's box is tested as if it were one solid, provided that it is clear of the emitter.
        if is_solid or (node.skip - i > _SMALL_SUBTREE and max(left, -right, top, -bottom) > 1):
            caster = casters[count]
            init_caster(caster, max(left, -limit_x), max(top, -limit_y), min(right, limit_x), min(bottom, limit_y))
            if is_hidden(horizon, caster):
                i = node.skip
                continue
            if is_solid:
                occlude_horizon(horizon, caster)
                count += 1
        i += 1
    return count


@helper
def _set_bounds(emitter: Record, lamp: Record) -> None:
    """Set the emitter's box in world space to that of its visibility polygon, clipped to the lamp's reach."""
    left = top = right = bottom = 0.0
    for sector in range(SECTORS):
        x, y = (
            SECTOR_STARTS[sector, 0] * emitter.visibility[sector],
            SECTOR_STARTS[sector, 1] * emitter.visibility[sector],
        )
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    emitter.left = max(emitter.x + left * emitter.half_w, lamp.x - lamp.radius)
    emitter.top = max(emitter.y + top * emitter.half_h, lamp.y - lamp.radius)
    emitter.right = min(emitter.x + right * emitter.half_w, lamp.x + lamp.radius)
    emitter.bottom = min(emitter.y + bottom * emitter.half_h, lamp.y + lamp.radius)


@helper
def _set_signature(emitter: Record, lamp: Record, casters: Records) -> None:
    """Hash all that the emitter's light depends on. Casters are summed, since their order changes nothing."""
    signature = _hash(np.uint64(1), emitter.x, emitter.y, emitter.half_w, emitter.half_h)
    signature = _hash(signature, lamp.x, lamp.y, lamp.radius, lamp.falloff)
    signature = _hash(signature, lamp.red, lamp.green, lamp.blue, emitter.weight)
    signature = seed = _hash(signature, lamp.aim_x, lamp.aim_y, lamp.cone_cosine, 0.0)
    for i in range(emitter.first_caster, emitter.end_caster):
        signature += _hash(seed, casters[i].left, casters[i].top, casters[i].right, casters[i].bottom)
    emitter.signature = signature


@helper
def _hash(state: np.uint64, a: float, b: float, c: float, d: float) -> np.uint64:
    for value in (a, b, c, d):
        state = mix_bits(state ^ np.float64(value).view(np.uint64))
    return state


@helper
def mix_bits(bits: np.uint64) -> np.uint64:
    """Mix a 64-bit hash by xorshift and multiply, so that every input bit changes about half of the output bits."""
    odd = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
    bits = (bits ^ bits >> np.uint64(32)) * odd
    bits = (bits ^ bits >> np.uint64(29)) * odd
    return bits ^ bits >> np.uint64(32)
