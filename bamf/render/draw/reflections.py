"""Lines of sight by way of a mirror, many at a time and in tiles. bamf.sim.mirrors has the exact rule for one."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.grid import SKIN
from bamf.lighting.optics import Mirrors
from bamf.lighting.solids.collection import Solids
from bamf.render.draw import mirror_kernel
from bamf.render.draw.brush import Array
from bamf.render.draw.mirror_kernel import BEND_X, BEND_Y, CLEAR, DX, DY, LEG_COLUMNS, MIRROR, NO_MIRROR
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime

_SKIN = SKIN * tuning.LIGHT_TEXEL  # as the level's probe has it
_PIECE = 0.25  # A mirror is looked for in pieces of about this many tiles.


class SecondLegs(NamedTuple):
    """The part of each of some lines that follows its mirror. It goes `clear` times its direction from its bend.

    A line that meets no mirror has NO_MIRROR, and a `clear` of 0.
    """

    mirror: NDArray[np.intp]
    bends: Array
    directions: Array
    clear: Array

    @property
    def is_reflected(self) -> NDArray[np.bool_]:
        return np.not_equal(self.mirror, NO_MIRROR)


def legs_towards(mirrors: Mirrors, solids: Solids, eye: tuple[float, float], points: Array) -> SecondLegs:
    """Return the bent line from an eye that gets nearest to each point. Its `clear` is 1 if it gets there."""
    table = _empty_table(len(points))
    points = np.ascontiguousarray(points, np.float64)
    mirror_kernel.aim_by_mirror(solids.bvh, solids.shape_table(), mirrors.ends, eye, points, _SKIN, table)
    return _legs_in(table)


def legs_beyond(
    mirrors: Mirrors, solids: Solids, eye: tuple[float, float], directions: Array, lengths: Array, limit: float
) -> SecondLegs:
    """Carry on each ray of a fan that ended on a mirror, until it meets a solid or the whole path reaches `limit`."""
    table, shapes = _empty_table(len(directions)), solids.shape_table()
    mirror_kernel.reflect_rays(solids.bvh, shapes, mirrors.ends, eye, directions, lengths, float(limit), _SKIN, table)
    return _legs_in(table)


@lru_cache(maxsize=1)
def mirrors_in_sight(
    runtime: LevelRuntime, mirrors: Mirrors, solids: Solids, eye: tuple[float, float]
) -> tuple[Array, SecondLegs]:
    """Return the two ends of each short piece of mirror that an eye sees, and the line that the piece reflects."""
    pieces = _pieces_of(mirrors)
    offsets = pieces.mean(axis=1) - eye
    distances, limit = np.hypot(*offsets.T), 2 * (runtime.level.width + runtime.level.height)
    directions = offsets / np.maximum(distances, _SKIN)[:, None]
    lengths = runtime.probe.cast_rays(solids, *eye, directions, limit)
    (seen,) = np.nonzero(abs(lengths - distances) < _PIECE / 2)
    legs = legs_beyond(mirrors, solids, eye, directions[seen], lengths[seen], limit)
    return pieces[seen[legs.is_reflected]], SecondLegs._make(column[legs.is_reflected] for column in legs)


def images_of(eye: tuple[float, float], mirrors: Mirrors) -> Array:
    """Return where an eye appears to be behind each mirror. A bent line is as long as the straight one from there."""
    starts, along = mirrors.ends[:, :2], mirrors.ends[:, 2:] - mirrors.ends[:, :2]
    shares = ((eye - starts) * along).sum(axis=1) / (along * along).sum(axis=1)
    images: Array = 2 * (starts + shares[:, None] * along) - eye
    return images


@lru_cache(maxsize=4)
def _pieces_of(mirrors: Mirrors) -> Array:
    lines = mirrors.ends.reshape(-1, 2, 2)
    points = (np.linspace(start, end, int(np.hypot(*(end - start)) / _PIECE) + 2) for start, end in lines)
    return np.concatenate([np.stack([each[:-1], each[1:]], axis=1) for each in points])


def _empty_table(count: int) -> Array:
    table = np.zeros((count, LEG_COLUMNS))
    table[:, MIRROR] = NO_MIRROR
    return table


def _legs_in(table: Array) -> SecondLegs:
    bends, directions = table[:, BEND_X : BEND_Y + 1], table[:, DX : DY + 1]
    return SecondLegs(table[:, MIRROR].astype(np.intp), bends, directions, table[:, CLEAR])
