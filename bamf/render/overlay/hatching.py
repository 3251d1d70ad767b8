"""Fine hatching marks what the thief sees but cannot teleport to: whatever is beyond mesh or a keyhole."""

import math

import numpy as np

from bamf.geometry import TILE, Box, Point
from bamf.geometry.masks import Mask
from bamf.lighting.jit import kernel
from bamf.lighting.solids.collection import Solids
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Array, Brush
from bamf.render.draw.rays import in_tiles
from bamf.render.draw.reflections import sight_test, unhidden_parts
from bamf.render.frame import RenderFrame
from bamf.render.view import MAX_TILES_ACROSS
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.terrain import Terrain

# Each line is tested at points this far apart in x and in y, and the lines are so many of those steps apart.
_STEP, _STEPS_APART = 0.25, 3
_OPACITY = 0.3
_RAYS = 1536
# The rays are evenly spaced round a diamond, so that finding the one nearest to a point takes no arctangent.
_TURNS = (np.arange(_RAYS) + 0.5) * 4 / _RAYS
_DIAMOND = np.stack([abs(_TURNS - 2) - 1, 1 - abs((_TURNS + 1) % 4 - 2)], axis=1)
_DIRECTIONS = _DIAMOND / np.hypot(*_DIAMOND.T)[:, None]


def draw_hatching(brush: Brush, frame: RenderFrame) -> None:
    """Hatch the part of the view that is in sight but out of the teleport's reach."""
    view, sight = brush.view, frame.sight
    barriers = _see_through_barriers(frame.runtime, sight.keyhole.door if sight.keyhole else None)
    if not len(barriers):
        return
    step = _STEP * math.ceil(round(view.tiles.w) / MAX_TILES_ACROSS)
    lines = _lines(frame.runtime, frame.terrain, sight.eye, sight.occluders, barriers, *view.cells(), step)
    if len(lines):
        # A pale line with a dark edge shows on a wall of any tone.
        brush.line(colors.PAPER, lines, 0.8 * HAIRLINE * step / _STEP, _OPACITY, shaded=True)


@runtime_cache(maxsize=4)
def _see_through_barriers(runtime: LevelRuntime, keyhole_door: Box | None) -> Solids:
    rectangles: list[tuple[float, float, float, float]] = list(runtime.level.terrain["mesh"].rectangles())
    if keyhole_door:
        left, top, right, bottom = (edge / TILE for edge in keyhole_door)
        rectangles.append((left, top, right - left, bottom - top))
    return Solids(rectangles)


@runtime_cache(maxsize=1)
def _lines(
    runtime: LevelRuntime,
    terrain: Terrain,
    eye: Point,
    occluders: Solids,
    barriers: Solids,
    columns: range,
    rows: range,
    step: float,
) -> Array:
    """Return the two ends of each stretch of hatching. The lines are fixed in the world, and rise to the right."""
    x, y = in_tiles(eye)
    reach = math.hypot(max(x - columns.start, columns.stop - x), max(y - rows.start, rows.stop - y))
    # Along each ray from the eye, the hatching runs from the first barrier to the end of sight.
    near, far = runtime.probe.cast_rays(barriers, x, y, _DIRECTIONS, reach), np.zeros(_RAYS)
    mirrors = terrain.mirrors.for_lighting
    has_mirrors = len(mirrors) > 0 and len(unhidden_parts(mirrors, occluders, (x, y))) > 0
    is_needed = (near < reach) | has_mirrors
    far[is_needed] = runtime.probe.cast_rays(occluders, x, y, _DIRECTIONS[is_needed], reach)
    if not (has_mirrors or (far > near).any()):
        return np.empty((0, 2, 2))

    spacing = _STEPS_APART * step
    sums = spacing * np.arange((columns.start + rows.start) // spacing, (columns.stop + rows.stop) // spacing + 1)
    ys = step * np.arange(rows.start // step, rows.stop // step + 1)
    samples, is_hatched = np.empty((len(sums) * len(ys), 1, 2)), np.empty(len(sums) * len(ys), np.bool_)
    span = float(columns.start), float(columns.stop)
    count = _sample(sums, ys, span, (x, y), near, far, has_mirrors, samples, is_hatched)
    samples, is_hatched = samples[:count], is_hatched[:count]
    if has_mirrors:
        # A place with no free straight line is hatched if a mirror shows it, unless one also gives a free way there.
        sight_test(mirrors, occluders, (x, y))(samples, is_hatched, False)
        is_plain = ~is_hatched
        sight_test(mirrors, terrain.barrier_rects, (x, y))(samples, is_plain, False)
        is_hatched = ~is_plain
    lines = np.empty((count, 2, 2))
    return lines[: _join(samples, is_hatched, step, lines)]


@kernel
def _sample(
    sums: Array,
    ys: Array,
    span: tuple[float, float],
    eye: tuple[float, float],
    near: Array,
    far: Array,
    has_mirrors: bool,
    samples: Array,
    is_hatched: Mask,
) -> int:
    """List the points of the lines that may be hatched, with whether a straight look makes them so. Return how many.

    Along a line, x + y is one of the `sums`, and x is within the `span`.
    """
    count = 0
    for total in sums:
        for y in ys:
            if span[0] <= total - y <= span[1]:
                dx, dy = total - y - eye[0], y - eye[1]
                share = dy / max(abs(dx) + abs(dy), 1e-9)
                ray = int((2 - share if dx < 0 else 4 + share) * (_RAYS / 4)) % _RAYS
                square = dx * dx + dy * dy
                is_past_a_barrier, is_in_sight = square > near[ray] * near[ray], square < far[ray] * far[ray]
                if (is_past_a_barrier or not is_in_sight) if has_mirrors else (is_past_a_barrier and is_in_sight):
                    samples[count, 0, 0], samples[count, 0, 1], is_hatched[count] = total - y, y, is_in_sight
                    count += 1
    return count


@kernel
def _join(samples: Array, is_hatched: Mask, step: float, lines: Array) -> int:
    """List the two ends of each run of hatched samples that are a step apart, and return how many there are."""
    count, is_running = 0, False
    for index in range(1, len(samples)):
        before, point = samples[index - 1, 0], samples[index, 0]
        is_next = point[0] == before[0] - step and point[1] == before[1] + step
        is_joined = is_next and is_hatched[index - 1] and is_hatched[index]
        if is_joined and not is_running:
            lines[count, 0, 0], lines[count, 0, 1] = before[0], before[1]
            count += 1
        if is_joined:
            lines[count - 1, 1, 0], lines[count - 1, 1, 1] = point[0], point[1]
        is_running = is_joined
    return count
