"""Lines of sight, straight and by mirror, many at a time and in tiles. bamf.sim.sight has the exact rule for one."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.geometry.masks import Mask
from bamf.lighting.grid import SKIN
from bamf.lighting.optics import Mirrors
from bamf.lighting.solids.collection import Solids
from bamf.render.draw import mirror_kernel
from bamf.render.draw.brush import Array
from bamf.render.draw.mirror_kernel import BEND_X, BEND_Y, CLEAR, DX, DY, LEG_COLUMNS, MIRROR, NO_MIRROR
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache

_SKIN = SKIN * tuning.LIGHT_TEXEL  # as the level's probe has it
_PIECE = 0.25  # A mirror is looked for in pieces of about this many tiles.


class SecondLegs(NamedTuple):
    """The part of each of some lines that follows its mirror. It goes `clear` times its direction from its bend.

    A line that meets no mirror has NO_MIRROR, and a `clear` of 0. For a fan, `mirror` is an index of the mirrors.
    """

    mirror: NDArray[np.intp]
    bends: Array
    directions: Array
    clear: Array

    @property
    def is_reflected(self) -> Mask:
        return np.not_equal(self.mirror, NO_MIRROR)


@lru_cache(maxsize=3)  # for what the thief sees in a tick and in a frame, and for what his teleport reaches
def unhidden_parts(mirrors: Mirrors, solids: Solids, eye: tuple[float, float]) -> Array:
    """Return, as rows of (x1, y1, x2, y2), parts of the mirrors that include all that an eye sees of them."""
    kept = np.empty_like(mirrors.ends)
    return kept[: mirror_kernel.cull_mirrors(solids.bvh, solids.shape_table(), mirrors.ends, eye, _SKIN, kept)]


@lru_cache(maxsize=3)  # The tick, the frame and the teleport's reach each have one.
def sight_test(mirrors: Mirrors, solids: Solids, eye: tuple[float, float]) -> Callable[[Array, Mask, bool], None]:
    """Return `mark_seen` for one eye. It is given groups of points, and sets a flag for each that the eye sees."""
    parts = unhidden_parts(mirrors, solids, eye) if len(mirrors) else None
    return partial(mirror_kernel.mark_seen, solids.bvh, solids.shape_table(), parts, eye, _SKIN)


def legs_towards(mirrors: Mirrors, solids: Solids, eye: tuple[float, float], points: Array) -> SecondLegs:
    """Return the bent line from an eye that gets nearest to each point. Its `clear` is 1 if it gets there."""
    table = _empty_table(len(points))
    points, parts = np.ascontiguousarray(points, np.float64), unhidden_parts(mirrors, solids, eye)
    mirror_kernel.aim_by_mirror(solids.bvh, solids.shape_table(), parts, eye, points, _SKIN, table)
    return _legs_in(table)


def legs_beyond(
    mirrors: Array, solids: Solids, eye: tuple[float, float], directions: Array, lengths: Array, limit: float
) -> SecondLegs:
    """Carry on each ray of a fan that ended on a mirror, until it meets a solid or the whole path reaches `limit`."""
    table, shapes = _empty_table(len(directions)), solids.shape_table()
    mirror_kernel.reflect_rays(solids.bvh, shapes, mirrors, eye, directions, lengths, float(limit), _SKIN, table)
    return _legs_in(table)


@runtime_cache(maxsize=1)
def mirrors_in_sight(
    runtime: LevelRuntime, mirrors: Mirrors, solids: Solids, eye: tuple[float, float]
) -> tuple[Array, SecondLegs]:
    """Return the two ends of each short piece of mirror that an eye sees, and the line that the piece reflects."""
    parts = unhidden_parts(mirrors, solids, eye)
    pieces = _pieces_of(parts)
    offsets = pieces.mean(axis=1) - eye
    distances, limit = np.hypot(*offsets.T), 2 * (runtime.level.width + runtime.level.height)
    directions = offsets / np.maximum(distances, _SKIN)[:, None]
    lengths = runtime.probe.cast_rays(solids, *eye, directions, limit)
    (seen,) = np.nonzero(abs(lengths - distances) < _PIECE / 2)
    legs = legs_beyond(parts, solids, eye, directions[seen], lengths[seen], limit)
    return pieces[seen[legs.is_reflected]], SecondLegs._make(column[legs.is_reflected] for column in legs)


def image_of(eye: tuple[float, float], mirror: Sequence[float]) -> tuple[float, float]:
    """Return where an eye appears to be behind a mirror. A bent line is as long as the straight one from there."""
    (x, y), (x1, y1, x2, y2) = eye, mirror
    dx, dy = x2 - x1, y2 - y1
    share = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)
    return 2 * (x1 + share * dx) - x, 2 * (y1 + share * dy) - y


def _pieces_of(lines: Array) -> Array:
    """Cut up some lines, given as (x1, y1, x2, y2), and return the two ends of each piece."""
    starts, along = lines[:, :2], lines[:, 2:] - lines[:, :2]
    counts = (np.hypot(*along.T) / _PIECE).astype(int) + 1
    line = np.repeat(np.arange(len(lines)), counts)
    places = np.arange(len(line)) - (np.cumsum(counts) - counts)[line]
    shares = (places[:, None] + np.arange(2)) / counts[line, None]
    pieces: Array = starts[line, None] + shares[..., None] * along[line, None]
    return pieces


def _empty_table(count: int) -> Array:
    table = np.zeros((count, LEG_COLUMNS))
    table[:, MIRROR] = NO_MIRROR
    return table


def _legs_in(table: Array) -> SecondLegs:
    bends, directions = table[:, BEND_X : BEND_Y + 1], table[:, DX : DY + 1]
    return SecondLegs(table[:, MIRROR].astype(np.intp), bends, directions, table[:, CLEAR])
