"""Reads a level's lamps, and refuses those that would move through a wall."""

import math
from collections.abc import Iterator
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_

from bamf.geometry import TILE, Box, Cell, CellGrid
from bamf.level.entity_types import ENTITY_TYPES, Role, types_with_role
from bamf.level.lamp_motion import LampMotion, Position
from bamf.level.materials import MATERIALS
from bamf.level.model import LampDef
from bamf.level.parser.entries import Entry
from bamf.level.parser.tilemap import TileMap
from bamf.lighting import Lamp
from bamf.textfile import Errors

MAX_CHANGING_LAMPS = 256
_MAX_STOPS = 256
# These lengths are in tiles.
_LONGEST_CORD = 24
_LONGEST_PATH = 512
_CLEARANCE = 0.3  # between a wall and a moving bulb's centre, or its `size` if more, so that none of it pokes through
_STEP = 0.25  # between the places that are checked, which must be less than the clearance
_PLATFORM_DEPTH = 0.25

_LIGHT_FIELDS = ("radius", "size", "color", "intensity", "falloff", "direction", "cone")


def read_lamps(tilemap: TileMap, errors: Errors) -> tuple[LampDef, ...]:
    """Return the lamps in reading order. One whose motion is in error stays still."""
    surroundings, lamps = _Surroundings(tilemap), []
    changing, in_error = 0, set()
    for cell, glyph, entry in tilemap.things(*types_with_role(Role.LAMP)):
        values, motion = entry.values, None
        field = next((name for name in ("path", "swing", "flicker") if values[name]), None)
        if field and glyph not in in_error:
            try:
                if (changing := changing + 1) > MAX_CHANGING_LAMPS:
                    raise ValueError(f"the map is over the limit of {MAX_CHANGING_LAMPS} lamps that flicker or move")
                motion = _motion(cell, entry, tilemap, surroundings)
            except ValueError as error:
                errors.add(*entry.place_of(field), f"{field}: {error}")
                in_error.add(glyph)
        light = Lamp(*_centre(cell), **{name: values[name] for name in _LIGHT_FIELDS})
        lamps.append(LampDef(cell, glyph, values["on"], values["fragile"], light, motion))
    return tuple(lamps)


class _Surroundings:
    """What a lamp can hang from or run into. Most levels never ask."""

    def __init__(self, tilemap: TileMap) -> None:
        self._tilemap = tilemap

    @cached_property
    def _walls(self) -> CellGrid:
        return reduce(or_, (self._tilemap.terrain_grid(name) for name, row in MATERIALS.items() if row.blocks_bodies))

    @cached_property
    def _platforms(self) -> CellGrid:
        return self._tilemap.terrain_grid("platform")

    @cached_property
    def _obstacles(self) -> CellGrid:
        """The walls, and all that can be a wall for a time, such as doors and boards."""
        kinds = (kind for kind, row in ENTITY_TYPES.items() if row.material and row.role is not Role.TERRAIN)
        return self._walls.with_filled(cell.box for cell, _, _ in self._tilemap.things(*kinds))

    def cord_from(self, cell: Cell) -> float:
        """Return the distance from a cell's centre up to the ceiling or the platform over it."""
        for rise in range(1, _LONGEST_CORD + 1):
            above = cell.column, cell.row - rise
            if above in self._walls:
                return rise - 0.5
            if above in self._platforms:
                return rise + 0.5 - _PLATFORM_DEPTH
        raise ValueError(f"the lamp has nothing to hang from; put a wall or a platform up to {_LONGEST_CORD} above it")

    def check_clear(self, places: Iterator[Position], size: float, remedy: str) -> None:
        margin = round(max(size, _CLEARANCE) * TILE)
        remedy = f"its size needs {size:g} tiles of room on every side; {remedy}" if size > 0.5 else remedy
        for x, y in places:
            centre = round(x * TILE), round(y * TILE)
            box = Box(*centre, *centre).grown(margin, margin)
            if self._obstacles.overlaps(box):
                column, row = next(cell for cell in box.cells() if cell in self._obstacles)
                raise ValueError(f"the lamp would run into the wall or door at {column}:{row}; {remedy}")


def _motion(cell: Cell, entry: Entry, tilemap: TileMap, surroundings: _Surroundings) -> LampMotion:
    values, rest = entry.values, _centre(cell)
    if values["swing"] and values["path"]:
        raise ValueError("a lamp cannot both swing and follow a path; keep one")
    if values["fragile"] and (values["swing"] or values["path"]):
        raise ValueError("a lamp that moves cannot be fragile; wire it to a switch instead")
    if len(values["path"]) > _MAX_STOPS:
        raise ValueError(f"the round is over the limit of {_MAX_STOPS} places; shorten it")
    stops = [_centre(stop) for stop in tilemap.places(values["path"])]
    route = (rest, *stops, rest) if any(stop != rest for stop in stops) else ()
    # The seed goes by the distance from the middle, so that a mirrored level plays mirrored.
    seed = cell.row * 2048 + abs(2 * cell.column + 1 - tilemap.width)
    cord = surroundings.cord_from(cell) if values["swing"] else 0
    motion = LampMotion(values["flicker"], seed, values["swing"], cord, values["period"], route, values["speed"])
    if motion.swing:
        steps = math.ceil(math.radians(abs(motion.swing)) * cord / _STEP) or 1
        arc = (motion.swung(rest, motion.swing * step / steps) for step in range(-steps, steps + 1))
        surroundings.check_clear(arc, values["size"], "give it a smaller swing or more room")
    if sum(math.dist(*leg) for leg in pairwise(route)) > _LONGEST_PATH:
        raise ValueError(f"the round is over the limit of {_LONGEST_PATH} tiles; shorten it")
    for start, end in pairwise(route):
        remedy = "it goes straight to each place and then straight back to its own, so add a place that leads it round"
        surroundings.check_clear(_places_along(start, end), values["size"], remedy)
    return motion


def _places_along(start: Position, end: Position) -> Iterator[Position]:
    steps = math.ceil(math.dist(start, end) / _STEP)
    for step in range(steps):
        yield start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps


def _centre(cell: Cell) -> Position:
    return cell.column + 0.5, cell.row + 0.5
