"""The geometry of lamp light, which both back ends and the probe share: who shines, and what is in the way."""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.bvh import overlaps
from bamf.lighting.jit import OUT_OF_ROOM, Floats, Record, Records, doubled, helper, kernel
from bamf.lighting.lamps.casters import CASTER, nearest, shape_shadow
from bamf.lighting.lamps.emitters import EMITTER, SECTORS, add_emitters
from bamf.lighting.lamps.horizon import SECTOR_STARTS, draw_in, farthest_in_shadow, is_hidden, open_horizon, trace_rim
from bamf.lighting.scene import Scene

Bounds = tuple[float, float, float, float]

# Solids grow by this share of a texel, so that no rounding opens a crack between two that touch.
SEAL = 1 / 1024
_SMALL_SUBTREE = 6


class Shadows(NamedTuple):
    lamps: Records
    emitters: Records
    casters: Records

    def most_casters(self) -> int:
        """The largest number that one emitter has."""
        return int((self.emitters["last"] - self.emitters["first"]).max(initial=0))


class ShadowFinder:
    """Keeps its room from call to call, so each result is good until the next."""

    def __init__(self) -> None:
        self._emitters = np.empty(64, EMITTER)
        self._casters = np.empty(1024, CASTER)
        self._boxes = np.empty((64, 4))
        self._horizon = np.empty(SECTORS)

    def find(self, scene: Scene, bounds: Bounds, seal: float) -> Shadows:
        """The emitters and casters of every lamp that reaches into (left, top, right, bottom)."""
        bvh, lamps = scene.solids.bvh, scene.lamps
        while True:
            emitters, casters = self._emitters, self._casters
            count = _find_emitters(bvh, lamps, bounds, seal, emitters, self._boxes)
            if count == OUT_OF_ROOM:
                self._emitters, self._boxes = doubled(emitters), doubled(self._boxes)
            elif _find_casters(bvh, lamps, seal, emitters[:count], casters, self._horizon) == OUT_OF_ROOM:
                self._casters = doubled(casters)
            else:
                return Shadows(lamps, emitters[:count], casters)


@kernel
def _find_emitters(bvh: Records, lamps: Records, bounds: Bounds, seal: float, emitters: Records, boxes: Floats) -> int:
    count = 0
    for index in range(len(lamps)):
        lamp = lamps[index]
        dx = nearest(bounds[0] - lamp.x, bounds[2] - lamp.x)
        dy = nearest(bounds[1] - lamp.y, bounds[3] - lamp.y)
        if dx * dx + dy * dy < lamp.radius * lamp.radius and lamp.red + lamp.green + lamp.blue > 0:
            first, count = count, add_emitters(bvh, lamp, seal, emitters, count, boxes)
            if count == OUT_OF_ROOM:
                break
            for emitter in range(first, count):
                emitters[emitter].lamp = index
    return count


@kernel
def _find_casters(
    bvh: Records, lamps: Records, seal: float, emitters: Records, casters: Records, horizon: Floats
) -> int:
    count = 0
    for index in range(len(emitters)):
        emitter = emitters[index]
        lamp = lamps[emitter.lamp]
        emitter.first = count
        found = _gather(bvh, lamp, emitter, seal, casters, horizon)
        if found == OUT_OF_ROOM:
            return OUT_OF_ROOM
        trace_rim(horizon, emitter.rim)
        for i in range(emitter.first, found):
            if not is_hidden(horizon, casters[i]):
                casters[i].far = farthest_in_shadow(emitter.rim, casters[i], 2)
                casters[count] = casters[i]
                count += 1
        emitter.last = count
        _bound(emitter, lamp)
        _sign(emitter, lamp, casters)
    return count


@helper
def _gather(bvh: Records, lamp: Record, emitter: Record, seal: float, casters: Records, horizon: Floats) -> int:
    """Walk the solids within the lamp's reach, skipping those that the ones met so far already hide."""
    off_x, off_y = lamp.x - emitter.x, lamp.y - emitter.y
    reach = max(lamp.radius, lamp.size) + math.sqrt(off_x * off_x + off_y * off_y)
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    # Cutting solids down to a little over the reach keeps a huge one from costing precision.
    limit_x, limit_y = reach * per_x + 2, reach * per_y + 2
    open_horizon(horizon, max(limit_x, limit_y), limit_x, limit_y)
    count, i = int(emitter.first), 0
    while i < len(bvh):
        node = bvh[i]
        if not overlaps(node, emitter.x - reach, emitter.y - reach, emitter.x + reach, emitter.y + reach):
            i = node.after
            continue
        if count == len(casters):
            return OUT_OF_ROOM
        is_solid = node.after == i + 1
        left, right = (node.left - seal - emitter.x) * per_x, (node.right + seal - emitter.x) * per_x
        top, bottom = (node.top - seal - emitter.y) * per_y, (node.bottom + seal - emitter.y) * per_y
        if is_solid or (node.after - i > _SMALL_SUBTREE and max(left, -right, top, -bottom) > 1):
            caster = casters[count]
            shape_shadow(caster, max(left, -limit_x), max(top, -limit_y), min(right, limit_x), min(bottom, limit_y))
            if is_hidden(horizon, caster):
                i = node.after
                continue
            if is_solid:
                draw_in(horizon, caster)
                count += 1
        i += 1
    return count


@helper
def _bound(emitter: Record, lamp: Record) -> None:
    left = top = right = bottom = 0.0
    for sector in range(SECTORS):
        x, y = SECTOR_STARTS[sector, 0] * emitter.rim[sector], SECTOR_STARTS[sector, 1] * emitter.rim[sector]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    emitter.left = max(emitter.x + left * emitter.half_w, lamp.x - lamp.radius)
    emitter.top = max(emitter.y + top * emitter.half_h, lamp.y - lamp.radius)
    emitter.right = min(emitter.x + right * emitter.half_w, lamp.x + lamp.radius)
    emitter.bottom = min(emitter.y + bottom * emitter.half_h, lamp.y + lamp.radius)


@helper
def _sign(emitter: Record, lamp: Record, casters: Records) -> None:
    """Hash all that the emitter's light depends on. Casters are summed, since their order changes nothing."""
    signature = _hash(np.uint64(1), emitter.x, emitter.y, emitter.half_w, emitter.half_h)
    signature = _hash(signature, lamp.x, lamp.y, lamp.radius, lamp.falloff)
    signature = _hash(signature, lamp.red, lamp.green, lamp.blue, emitter.weight)
    signature = seed = _hash(signature, lamp.aim_x, lamp.aim_y, lamp.cone_cosine, 0.0)
    for i in range(emitter.first, emitter.last):
        signature += _hash(seed, casters[i].left, casters[i].top, casters[i].right, casters[i].bottom)
    emitter.signature = signature


@helper
def _hash(state: np.uint64, a: float, b: float, c: float, d: float) -> np.uint64:
    for value in (a, b, c, d):
        state = stir(state ^ np.float64(value).view(np.uint64))
    return state


@helper
def stir(bits: np.uint64) -> np.uint64:
    """Let every bit change about half of the others."""
    odd = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
    bits = (bits ^ bits >> np.uint64(32)) * odd
    bits = (bits ^ bits >> np.uint64(29)) * odd
    return bits ^ bits >> np.uint64(32)
