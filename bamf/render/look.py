"""Looking far: the view pans while the cursor is near an edge, and stays near what the thief sees or has seen."""

import math

import numpy as np

from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.brush import Array
from bamf.render.draw.rays import in_tiles
from bamf.render.draw.reflections import mirrors_in_sight
from bamf.render.frame import RenderFrame
from bamf.render.framing import Axis, TilePoint

LOOK_TILES_ACROSS = 96
_SPEED = 140.0  # tiles a second, with the cursor at the very edge
_DEAD_ZONE = 0.85  # the share of the screen in which the cursor does not pan
_MAX_STRAY = 0.35  # how far the middle of the view can be from a known place, as a share of half the view
_SEARCH_RADIUS = 1.7  # how far from that middle such a place is looked for, in the same measure
_ANGLES = np.linspace(0, math.tau, 2048, endpoint=False)
_RING = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)


def pan_velocity(cursor: tuple[float, float]) -> TilePoint:
    """Return the tiles a second by which the view pans, for a cursor given from 0 to 1 across the screen and down."""
    depths = (max(min(abs(2 * axis - 1), 1) - _DEAD_ZONE, 0) / (1 - _DEAD_ZONE) for axis in cursor)
    # The speed starts gently, so that a target just inside the edge does not slide from under the cursor.
    x, y = (math.copysign(depth**3 * _SPEED, axis - 0.5) for depth, axis in zip(depths, cursor, strict=True))
    return x, y


def near_known(centre: TilePoint, axes: tuple[Axis, Axis], frame: RenderFrame, explored: ExploredMap) -> TilePoint:
    """Pull the centre of a view to within reach of the nearest place that is in sight or explored.

    Pulling makes the view slide along a slanting line of sight, where merely stopping it would not.
    """
    half = axes[0].half, axes[1].half
    reach = half[0] * _SEARCH_RADIUS, half[1] * _SEARCH_RADIUS
    places = np.concatenate([_in_sight(centre, reach, frame), _explored(centre, reach, explored)])
    # A place near the map's edge counts as reached once the view is as near to it as the map allows. Since the place
    # is already off centre then, the view may stray less from it.
    centres = places.clip([axis.on_the_map.low for axis in axes], [axis.on_the_map.high for axis in axes])
    strays = _MAX_STRAY * (1 - np.abs((places - centres) / half).max(axis=1)).clip(0)
    distances = np.hypot(*((centres - centre) / half).T)
    nearest = (distances - strays).argmin()
    if distances[nearest] <= strays[nearest]:
        return centre
    x, y = centres[nearest] + (centre - centres[nearest]) * strays[nearest] / distances[nearest]
    return float(x), float(y)


def _explored(centre: TilePoint, half: TilePoint, explored: ExploredMap) -> Array:
    """Return the middles of the explored cells in a view."""
    columns, rows = (range(int(mid - reach), int(mid + reach)) for mid, reach in zip(centre, half, strict=True))
    cells = np.argwhere(explored.tiles(columns, rows))[:, ::-1]
    middles: Array = cells + np.array([columns.start, rows.start]) + 0.5
    return middles


def _in_sight(centre: TilePoint, half: TilePoint, frame: RenderFrame) -> Array:
    """Return the point nearest to a view's centre on each of many sight lines. They find gaps narrower than a cell."""
    eye, cast, occluders = in_tiles(frame.thief.eye), frame.runtime.probe.cast_rays, frame.sight.occluders
    ring = centre + _RING * half
    lines = [(np.array([eye]), ring - eye, cast(occluders, *eye, ring - eye, 2))]
    if frame.terrain.mirrors.lines:
        _, legs = mirrors_in_sight(frame.runtime, frame.terrain.mirrors.for_lighting, occluders, eye)
        lines.append((legs.bends, legs.directions, legs.clear))
    return np.concatenate([_nearest_on(*each, centre, half, frame) for each in lines])


def _nearest_on(
    starts: Array, directions: Array, lengths: Array, centre: TilePoint, half: TilePoint, frame: RenderFrame
) -> Array:
    """Return the point of each ray that is nearest to a view's centre."""
    # A line of sight that leaves the map shows nothing more, however far it goes.
    edges = np.where(directions > 0, (frame.level.width, frame.level.height), 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        lengths = np.fmin(lengths, np.where(directions, (edges - starts) / directions, np.inf).min(axis=1)).clip(0)
    scaled = directions / half
    nearest = (scaled * (centre - starts) / half).sum(axis=1) / np.maximum((scaled**2).sum(axis=1), 1e-9)
    points: Array = starts + directions * np.clip(nearest, 0, lengths)[:, None]
    return points
