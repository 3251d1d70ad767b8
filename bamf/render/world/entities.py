"""This module finds the entities that are fixed to a cell, such as doors, switches and objectives, by place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from heapq import nsmallest
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import TILE, Box, Cell, Point, square_distance
from bamf.level import Level
from bamf.level.entity_types import ENTITY_TYPES
from bamf.level.mirrors import Reflector
from bamf.level.model import Door, GuardSpawn, LampDef, Lift, Objective, Placement, SecurityCamera
from bamf.render.draw.rays import Visibility
from bamf.render.view import View

_BUCKET_CELLS = 16
MAX_WIRES = 16  # the most that are drawn from or to one thing
# An entity with a material, such as a shut door, hides its own centre, so it is looked for just outside its cell.
_JUST_OUTSIDE = np.array([(-0.51, 0), (0.51, 0), (0, -0.51), (0, 0.51)])


class Entity(NamedTuple):
    """One cell of a placed thing. `kind` names its entity type, and `target` is its index in its tuple of `Level`."""

    kind: str
    target: int
    cell: Cell


class EntityIndex:
    """A spatial hash of a level's entities, so that a frame's cost follows what is in view."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.wire_ends = lru_cache(maxsize=64)(self._wire_ends)
        self._cells_in_view: object = None
        self._in_view: list[Entity] = []
        self._sight_points = _sight_points([])  # of those in view
        self._in_sight: list[Entity] = []
        self._sighted: object = None  # all that decides that list
        self._at: dict[Cell, Entity] = {}
        self._buckets: defaultdict[tuple[int, int], list[Entity]] = defaultdict(list)
        for entity in list_entities(level):
            self._buckets[_bucket_of(entity.cell)].append(entity)
            self._at.setdefault(entity.cell, entity)

    def in_view(self, view: View) -> Sequence[Entity]:
        """Return the entities on screen, and those near enough for their sprites to reach it."""
        cells = view.cells(margin=2)
        if cells != self._cells_in_view:
            self._cells_in_view, entities = cells, list(self._among(*cells))
            if entities != self._in_view:
                self._in_view, self._sight_points = entities, _sight_points(entities)
        return self._in_view

    def in_sight(self, view: View, sight: Visibility) -> list[Entity]:
        """Return the entities of `in_view` that are in sight."""
        entities = self.in_view(view)
        if (entities, sight.key) != self._sighted:
            self._sighted = entities, sight.key
            self._in_sight = list(compress(entities, sight.sees_groups(self._sight_points).tolist()))
        return self._in_sight

    def _among(self, columns: range, rows: range) -> Iterator[Entity]:
        for down in range(rows.start // _BUCKET_CELLS, rows.stop // _BUCKET_CELLS + 1):
            for across in range(columns.start // _BUCKET_CELLS, columns.stop // _BUCKET_CELLS + 1):
                bucket = self._buckets.get((across, down), ())
                yield from [entity for entity in bucket if entity.cell.column in columns and entity.cell.row in rows]

    def at(self, point: Point) -> Entity | None:
        """Return the entity whose cell holds the point."""
        return self._at.get(Cell(point[0] // TILE, point[1] // TILE))

    def _wire_ends(self, source: Cell, wires: tuple[str, ...]) -> list[Point]:
        """Return the centres of the things with those glyphs, but only the few that are nearest to `source`."""
        return nsmallest(MAX_WIRES, self.centres_of(wires), key=partial(square_distance, source.centre))

    def centres_of(self, wires: tuple[str, ...]) -> list[Point]:
        """Return the centres of all the things with those glyphs. A guard counts as being at his post."""
        level = self._level
        mounted: tuple[LampDef | SecurityCamera | GuardSpawn | Objective, ...]
        mounted = (*level.lamps, *level.cameras, *level.guards, *level.objectives)
        moving: tuple[Door | Lift | Reflector, ...] = (*level.doors, *level.lifts, *level.reflectors)
        ends = [each.cell.centre for each in mounted if each.glyph in wires]
        ends += [Box.from_rect(each.area).centre for each in moving if each.glyph in wires]
        ends += [each.cell.centre for each in chain(*_single_cells(level).values()) if each.glyph in wires]
        return ends


def _sight_points(entities: list[Entity]) -> NDArray[np.float64]:
    """Return four points for each entity, in tiles. It is in sight if any of them is."""
    rows = [(*entity.cell, ENTITY_TYPES[entity.kind].material is not None) for entity in entities]
    table = np.array(rows, np.float64).reshape(-1, 1, 3)
    return np.asarray(table[..., :2] + 0.5 + _JUST_OUTSIDE * table[..., 2:])


def _bucket_of(cell: Cell) -> tuple[int, int]:
    return cell.column // _BUCKET_CELLS, cell.row // _BUCKET_CELLS


def list_entities(level: Level) -> Iterator[Entity]:
    """Yield every entity that is fixed in place. One that covers several cells comes once for each."""
    for kind, cells in (("exit", level.exits), ("checkpoint", level.checkpoints), ("crumble", level.crumbles)):
        yield from (Entity(kind, index, cell) for index, cell in enumerate(cells))
    for index, door in enumerate(level.doors):
        yield from (Entity(door.kind, index, cell) for cell in Box.from_rect(door.area).cells())
    yield from (Entity(each.kind, index, each.cell) for index, each in enumerate(level.objectives))
    yield from (Entity(each.kind, index, each.cell) for index, each in enumerate(level.cameras))
    yield from (Entity(each.kind, index, cell) for index, each in enumerate(level.switches) for cell in each.cells)
    yield from (Entity("lamp", index, each.cell) for index, each in enumerate(level.lamps))
    for index, reflector in enumerate(level.reflectors):
        yield from (Entity("reflector", index, cell) for cell in Box.from_rect(reflector.area).cells())
    for kind, placements in _single_cells(level).items():
        yield from (Entity(kind, index, each.cell) for index, each in enumerate(placements))


def _single_cells(level: Level) -> dict[str, tuple[Placement, ...]]:
    """Return `Level.entities` without the cells of reflectors, which count as one thing for each case."""
    return {kind: placements for kind, placements in level.entities.items() if kind != "reflector"}
