"""Fine hatching marks what the thief sees but cannot teleport to: whatever is beyond mesh or a keyhole."""

import math
from functools import lru_cache

import numpy as np

from bamf.geometry import TILE, Box, Point
from bamf.lighting.solids.collection import Solids
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Array, Brush
from bamf.render.draw.rays import in_tiles
from bamf.render.draw.reflections import add_shown, unhidden_parts
from bamf.render.frame import RenderFrame
from bamf.render.view import MAX_TILES_ACROSS
from bamf.sim.runtime import LevelRuntime
from bamf.sim.terrain import Terrain

# Each line is tested at points this far apart in x and in y, and the lines are so many of those steps apart.
_STEP, _STEPS_APART = 0.25, 3
_OPACITY = 0.3
_RAYS = 1536
_ANGLES = (np.arange(_RAYS) + 0.5) * math.tau / _RAYS - math.pi
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)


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


@lru_cache(maxsize=4)
def _see_through_barriers(runtime: LevelRuntime, keyhole_door: Box | None) -> Solids:
    rectangles: list[tuple[float, float, float, float]] = list(runtime.level.terrain["mesh"].rectangles())
    if keyhole_door:
        left, top, right, bottom = (edge / TILE for edge in keyhole_door)
        rectangles.append((left, top, right - left, bottom - top))
    return Solids(rectangles)


@lru_cache(maxsize=1)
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
    has_mirrors = (
        bool(terrain.mirrors.lines) and len(unhidden_parts(terrain.mirrors.for_lighting, occluders, (x, y))) > 0
    )
    is_needed = (near < reach) | has_mirrors
    far[is_needed] = runtime.probe.cast_rays(occluders, x, y, _DIRECTIONS[is_needed], reach)
    if not (has_mirrors or (far > near).any()):
        return np.empty((0, 2, 2))

    spacing = _STEPS_APART * step
    sums = spacing * np.arange((columns.start + rows.start) // spacing, (columns.stop + rows.stop) // spacing + 1)
    ys = step * np.arange(rows.start // step, rows.stop // step + 1)
    dx, dy = (sums[:, None] - ys - x).astype(np.float32), (ys - y).astype(np.float32)  # Along a line, x + y is fixed.
    rays = ((np.arctan2(dy, dx) + math.pi) * (_RAYS / math.tau)).astype(int) % _RAYS
    distances = np.sqrt(dx * dx + dy * dy)
    is_hatched = (near[rays] < distances) & (distances < far[rays])
    if has_mirrors:
        # A place with no free straight line is hatched if a mirror shows it, unless one also gives a free way there.
        xs, mirrors = sums[:, None] - ys, terrain.mirrors.for_lighting
        in_doubt = np.nonzero((columns.start <= xs) & (xs <= columns.stop) & (distances > np.minimum(near, far)[rays]))
        points, is_shown = np.stack([xs[in_doubt], ys[in_doubt[1]]], axis=-1), is_hatched[in_doubt]
        add_shown(mirrors, occluders, (x, y), points, is_shown)
        is_plain = ~is_shown
        add_shown(mirrors, terrain.barrier_rects, (x, y), points, is_plain)
        is_hatched[in_doubt] = ~is_plain
    line, index = np.nonzero(np.diff(is_hatched, axis=1, prepend=False, append=False))
    ends = ys[np.stack([index[::2], index[1::2] - 1], axis=1)]
    lines: Array = np.stack([sums[line[::2], None] - ends, ends], axis=-1)[ends[:, 0] < ends[:, 1]]
    return lines
