"""The lamps' light on patches, read as the probe reads it, and weighted by the cosine of its angle.

As in the tile cache, a chunk is lit again only when its emitters change, and lamps that move are kept apart.
"""

import math

import numpy as np

from bamf.lighting.bounce.envelope import diamond_angle
from bamf.lighting.bounce.layout import LAMPLIGHT, MOVING, SECTORS, STILL, WALL, Scale, Tables, Workers
from bamf.lighting.contents import SceneContents, lamps_alone
from bamf.lighting.jit import Floats, Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lamps.culling import Selection
from bamf.lighting.lamps.emitters import Bounds, reaches
from bamf.lighting.lamps.horizon import may_see_box, sectors_of_box
from bamf.lighting.lamps.shading import shade_point
from bamf.lighting.lamps.shadows import ShadowFinder, Shadows
from bamf.lighting.lamps.spans import work_array
from bamf.lighting.lights import Color

# A short patch is read at its middle, and a long one at two of these places along it. It is read at all four if the
# lamp is near, or if the two differ by more than this share, and this much besides.
_PLACES = np.array([-3, 3, -1, 1]) / 8
_UNEVEN, _NEGLIGIBLE = 0.25, 0.02
# Each emitter's light is rounded to steps of one over this, and capped, so that sums are exact in any order.
_STEPS, _BRIGHTEST = 2.0**20, 2.0**20
_STILL_AFTER = 120  # A lamp is still once it has stayed the same through this many scenes.
_FEW_EMITTERS = 4  # These are lit sooner than another thread could start.

Vector = tuple[float, float]


class Lamplight:
    """The keeper of the LAMPLIGHT of some patches."""

    def __init__(self, scale: Scale, workers: Workers) -> None:
        self._scale, self._workers, self._finder = scale, workers, ShadowFinder()
        self._chunks, self._bounds = np.empty(0, np.int64), (0.0, 0.0, 0.0, 0.0)
        self._lamps, self._waits = np.empty((0, 0)), np.empty(0, np.int64)
        self._lit_for: dict[int, object] = {}  # the STILL and the MOVING lamps whose light the patches hold

    def set_patches(self, tables: Tables, patches: Ints) -> None:
        """Choose the patches to keep lit. Call this whenever the geometry changes too."""
        self._chunks, self._lit_for = np.flatnonzero(np.bincount(tables.patch_sites["chunk"][patches])), {}
        if len(patches):
            x, y = (tables.chunks[axis][self._chunks] * self._scale.chunk for axis in ("column", "row"))
            side, lift = self._scale.chunk + 2 * self._scale.lift, 2 * self._scale.lift
            self._bounds = float(x.min() - lift), float(y.min() - lift), float(x.max() + side), float(y.max() + side)

    def update(self, tables: Tables, scene: SceneContents) -> bool:
        """Bring the light on the patches up to date, and return whether any of it has changed."""
        rows = scene.lamps.view(np.float64).reshape(len(scene.lamps), scene.lamps.itemsize // 8)
        waits, near = np.empty(len(rows), np.int64), np.empty((2, len(rows)), np.int64)
        counts = _sort_lamps(self._lamps, self._waits, rows, scene.lamps, self._bounds, waits, near)
        self._lamps, self._waits, has_changed = rows, waits, False
        for layer in (MOVING, STILL) if len(self._chunks) else ():
            indices = near[layer, : counts[layer]]
            lit_for = rows.take(indices, axis=0).tobytes(), scene.ignores and (scene.ignores, indices.tobytes())
            if self._lit_for.get(layer) != lit_for:
                has_changed |= self._light(tables, lamps_alone(scene, indices), layer)
                self._lit_for[layer] = lit_for
        return has_changed

    def _light(self, tables: Tables, part: SceneContents, layer: int) -> bool:
        shadows = self._finder.find(part, self._bounds, self._scale.skin)
        most, workers = shadows.max_casters(), self._workers.size if len(shadows.emitters) > _FEW_EMITTERS else 1

        def light_share(worker: int) -> bool:
            scratch = np.empty(len(shadows.emitters), np.int64), Selection.for_casters(most), work_array(most)
            slots, copies = self._chunks[worker::workers].copy(), np.empty_like(shadows.emitters)
            return _light_chunks(tables, self._scale, layer, slots, shadows, shadows.shape_casters, copies, *scratch)

        return any(self._workers.run(light_share)) if workers > 1 else light_share(0)


@kernel
def _sort_lamps(
    last: Floats, last_waits: Ints, rows: Floats, lamps: Records, bounds: Bounds, waits: Ints, near: Ints
) -> tuple[int, int]:
    """Write how long each lamp must wait until it is still, and list the STILL and the MOVING that reach the bounds.

    `rows` are the lamps as plain numbers. Return the lengths of the two lists.
    """
    still = moving = 0
    for index in range(len(rows)):
        is_same = index < len(last)
        for field in range(rows.shape[1] if is_same else 0):
            is_same &= rows[index, field] == last[index, field]
        waits[index] = max(last_waits[index] - 1, 0) if is_same else _STILL_AFTER if len(last) else 0
        if not reaches(lamps[index], bounds):
            continue
        if waits[index]:
            near[MOVING, moving], moving = index, moving + 1
        else:
            near[STILL, still], still = index, still + 1
    return still, moving


@helper
def _may_light(emitter: Record, chunk: Record, scale: Scale) -> bool:
    """Return whether a chunk's sites overlap the emitter's bounding box and its visibility polygon."""
    left, top = chunk.column * scale.chunk - 2 * scale.lift, chunk.row * scale.chunk - 2 * scale.lift
    right, bottom = left + scale.chunk + 4 * scale.lift, top + scale.chunk + 4 * scale.lift
    if (right < emitter.left) | (left > emitter.right) | (bottom < emitter.top) | (top > emitter.bottom):
        return False
    left, right = (left - emitter.x) / emitter.half_w, (right - emitter.x) / emitter.half_w
    top, bottom = (top - emitter.y) / emitter.half_h, (bottom - emitter.y) / emitter.half_h
    return may_see_box(emitter.visibility, left, top, right, bottom)


@kernel
def _light_chunks(
    tables: Tables,
    scale: Scale,
    layer: int,
    slots: Ints,
    shadows: Shadows,
    shape_casters: Records | None,
    copies: Records,
    near: Ints,
    selection: Selection,
    work: Singles,
) -> bool:
    """Set the STILL or the MOVING light in those of some chunks whose emitters have changed. Return whether any had.

    `copies` takes this worker's own copy of the emitters, because lighting a patch narrows their ranges of casters.
    """
    has_changed = False
    for index in range(len(copies)):
        copies[index] = shadows.emitters[index]
    for slot in slots:
        chunk, count, signature = tables.chunks[slot], 0, np.uint64(0)
        for index in range(len(copies)):
            if _may_light(copies[index], chunk, scale):
                near[count], count, signature = index, count + 1, signature + copies[index].signature
        if signature == chunk.lamp_signatures[layer]:
            continue
        chunk.lamp_signatures[layer], has_changed = signature, True
        for at in range(chunk.first_patch, chunk.end_patch):
            patch, red, green, blue = tables.patches[at], 0.0, 0.0, 0.0
            site, kept = tables.sites[patch.site], tables.patch_sites[patch.site].lamplight
            for index in near[: count if patch.kind == WALL else 0]:
                emitter, given = copies[index], shadows.emitters[index]
                emitter.first_caster, emitter.end_caster = given.first_caster, given.end_caster
                more = _light_on_patch(emitter, shadows, shape_casters, site, patch, scale.cell, selection, work)
                red, green, blue = red + _in_steps(more[0]), green + _in_steps(more[1]), blue + _in_steps(more[2])
            for channel, total in enumerate((red, green, blue)):
                kept[layer, channel] = total
                tables.colors[LAMPLIGHT, patch.site, channel] = (total + kept[1 - layer, channel]) / _STEPS
    return has_changed


@helper
def _in_steps(light: float) -> float:
    return float(np.floor(min(light, _BRIGHTEST) * _STEPS + 0.5))


@helper
def _light_on_patch(
    emitter: Record,
    shadows: Shadows,
    shape_casters: Records | None,
    site: Record,
    patch: Record,
    cell: float,
    selection: Selection,
    work: Singles,
) -> Color:
    """Return the mean light of an emitter along a patch. This narrows the emitter's range of casters."""
    lamp, to_x, to_y = shadows.lamps[emitter.lamp], emitter.x - site.x, emitter.y - site.y
    dx, dy, height = patch.q_x - patch.p_x, patch.q_y - patch.p_y, to_x * site.normal_x + to_y * site.normal_y
    radius = site.normal_x * site.normal_x * emitter.half_w + site.normal_y * site.normal_y * emitter.half_h
    far, off_x, off_y = lamp.radius + (abs(dx) + abs(dy)) / 2, lamp.x - site.x, lamp.y - site.y
    if (height <= -radius) | (off_x * off_x + off_y * off_y > far * far):
        return 0.0, 0.0, 0.0
    if height < radius:  # This is near the mean height of the part that is in front of the patch, and so not in shadow.
        height = (height + radius) * (0.42 + 0.08 * height / radius)
    is_near = to_x * to_x + to_y * to_y < 4 * (dx * dx + dy * dy)
    samples = len(_PLACES) if is_near or 2 * (dx * dx + dy * dy) > cell * cell else 1
    red = green = blue = last = 0.0
    is_narrowed = False
    for turn in range(samples):
        along = _PLACES[turn] if samples > 1 else 0.0
        x, y = site.x + along * dx, site.y + along * dy
        light = (0.0, 0.0, 0.0)
        from_x, from_y = x - emitter.x, y - emitter.y
        if _may_see_point(emitter.visibility, from_x / emitter.half_w, from_y / emitter.half_h):
            if not is_narrowed:
                _narrow_casters(emitter, shadows, (-to_x, -to_y), (dx / 2, dy / 2))
                is_narrowed = True
            light = shade_point(emitter, shadows, shape_casters, x, y, selection, work)
        # Rays from across the emitter's width are on the whole a little longer than the one from its centre.
        cosine = height / math.sqrt(from_x * from_x + from_y * from_y + radius * radius / 4)
        red, green, blue = red + light[0] * cosine, green + light[1] * cosine, blue + light[2] * cosine
        total, faint = light[0] + light[1] + light[2], _NEGLIGIBLE * (lamp.red + lamp.green + lamp.blue)
        if turn == 1 and not is_near and abs(total - last) <= _UNEVEN * max(total, last) + faint:
            return red / 2, green / 2, blue / 2
        last = total
    return red / samples, green / samples, blue / samples


@helper
def _narrow_casters(emitter: Record, shadows: Shadows, middle: Vector, half: Vector) -> None:
    """Drop from both ends of an emitter's range the boxes that are clear of every ray from it to `middle` ± `half`."""
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    x, y, half_x, half_y = middle[0] * per_x, middle[1] * per_y, half[0] * per_x, half[1] * per_y
    sectors = sectors_of_box(x - abs(half_x), y - abs(half_y), x + abs(half_x), y + abs(half_y))
    left, right = min(x - abs(half_x), -1.0), max(x + abs(half_x), 1.0)
    top, bottom = min(y - abs(half_y), -1.0), max(y + abs(half_y), 1.0)
    width = 2 * max(math.sqrt(x * x + y * y), abs(x * half_y - y * half_x))
    first, end = emitter.end_caster, emitter.first_caster
    for index in range(emitter.first_caster, emitter.end_caster):
        if not shadows.sectors[np.uint64(index)] & sectors:
            continue
        box = shadows.casters[np.uint64(index)]
        aside = abs(x * (box.top + box.bottom) - y * (box.left + box.right))
        is_met = aside <= width + abs(x) * (box.bottom - box.top) + abs(y) * (box.right - box.left)
        if is_met & (box.left <= right) & (box.right >= left) & (box.top <= bottom) & (box.bottom >= top):
            first, end = min(first, index), index + 1
    emitter.first_caster, emitter.end_caster = min(first, end), end


@helper
def _may_see_point(visibility: Floats, x: float, y: float) -> bool:
    """Return whether a point may lie inside an emitter's visibility polygon, whose sectors start a quarter turn on."""
    farthest = visibility[int(diamond_angle(x, y + (x == 0 and y == 0))) - SECTORS // 4 & SECTORS - 1]
    return bool(x * x + y * y < farthest * farthest)
