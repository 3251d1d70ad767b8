"""Goals are the places that the thief knows he must reach: the objectives that are left, and the exits."""

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pygame import Vector2

from bamf.art.vector import Rgb
from bamf.geometry import TILE, Cell, Point
from bamf.level import Level
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw import colors
from bamf.render.frame import RenderFrame
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.world.objectives import exit_is_open

# The ring round an unseen objective has this radius in tiles, or this share of the level's longer side if that is more.
_RING_RADIUS, _RING_SHARE = 7, 0.035
# The objective is between these shares of the radius from the ring's centre.
_LEAST_OFFSET, _MOST_OFFSET = 0.35, 0.75
_ARC = 230  # degrees, about straight up, within which the centre lies
_DASHES = 14


class Goal(NamedTuple):
    """A goal, as well as the thief knows it. It lies within `radius` tiles of `place`, and is exact if that is 0."""

    cell: Cell  # This tells one goal from another, and is never drawn.
    kind: str
    name: str
    place: Point
    radius: float = 0

    @property
    def color(self) -> Rgb:
        return colors.SAFE if self.kind == "exit" else colors.GOLD


def is_time_to_leave(runtime: LevelRuntime, state: State) -> bool:
    """Return whether the thief should make for an exit, to win or to let out a captive."""
    return exit_is_open(runtime, state) or state.thief.captive is not None


def goals_of(frame: RenderFrame, explored: ExploredMap) -> list[Goal]:
    """Return the required objectives that are left, the keys seen lying about, and the exits. Never a secret."""
    level = frame.level
    goals = []
    for index, objective in enumerate(level.objectives):
        cell, is_seen = objective.cell, objective.cell in explored
        is_known_key = objective.kind == "key" and is_seen and index not in level.key_carriers
        if (objective.required or is_known_key) and not has(frame.state.taken, index):
            name = level.names.get(objective.glyph) or objective.kind.capitalize()
            goals.append(Goal(cell, objective.kind, name, *((cell.centre, 0) if is_seen else _ring(level, cell))))
    # Exit cells that touch are one exit.
    exits = frame.runtime.exits
    firsts = (cell for cell in level.exits if not {(cell[0] - 1, cell[1]), (cell[0], cell[1] + 1)} & exits)
    return goals + [Goal(cell, "exit", "Exit", cell.centre) for cell in firsts]


def ring_dashes(centres: ArrayLike, radius: float) -> NDArray[np.float64]:
    """Return the dashes of a ring round each centre, as polylines shaped (dashes, points, 2)."""
    angles = (np.arange(_DASHES)[:, None] + np.linspace(0, 0.6, 4)) * 2 * np.pi / _DASHES
    ring = radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.reshape(np.asarray(centres)[:, None, None] + ring, (-1, *ring.shape[1:]))


def _ring(level: Level, cell: Cell) -> tuple[Point, float]:
    """Return the centre and radius of a ring that holds a cell off centre. It is the same on every run."""
    radius = max(_RING_RADIUS, _RING_SHARE * max(level.width, level.height))
    # The centre is seldom much lower, or a thing that stands in a street would seem to be in the cellars.
    share, degrees = divmod(zlib.crc32(b"%d %d" % cell) % (100 * _ARC), _ARC)
    degrees -= 90 + _ARC // 2
    offset = Vector2(radius * (_LEAST_OFFSET + (_MOST_OFFSET - _LEAST_OFFSET) * share / 100), 0).rotate(degrees)
    # The centre is kept towards the map.
    x, y = (
        round((at + 0.5 + (step if 0 <= at + step < extent else -step)) * TILE)
        for at, step, extent in zip(cell, offset, (level.width, level.height), strict=True)
    )
    return (x, y), radius
