"""This module remembers how each thing looked when the thief last saw it."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import numpy as np

from bamf.data import ASSETS
from bamf.geometry import TILE, Cell, Point
from bamf.geometry.masks import Mask
from bamf.level import Level
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.entities import Entity, EntityIndex, list_entities
from bamf.render.world.entity_styles import is_untaken_objective, style_of
from bamf.sim.bitset import has
from bamf.sim.state import ItemKind

# A thing's type, its index, and for a thing that is fixed in place the foot of one of its cells.
_Key = tuple[str, int, Point | None]
# A sandbag on a lift has a new look in every frame, so only so many are kept for each thing.
_MAX_SIGHTINGS = 32


class Look(NamedTuple):
    """How a thing appears, and where."""

    foot: Point
    sprite: str | None
    has_character: bool = False
    is_turned: bool = False  # for a reflector


class _Sighting(NamedTuple):
    tick: int
    look: Look


_Stored = list[tuple[_Key, list[_Sighting]]]


class LastSeen:
    """The looks that things have been seen with.

    Earlier looks are kept too, so that a retry or a rewind takes back what the thief has not yet done.
    """

    def __init__(self, level: Level) -> None:
        self.entities = EntityIndex(level)
        entities = list(list_entities(level))
        self._boards = [each for each in entities if each.kind == "boards"]
        self._doors = [each for each in entities if each.kind in ("door", "shutter")]
        self._sightings: dict[_Key, list[_Sighting]] = {}
        self._items: set[_Key] = set()
        self._watched: list[tuple[Entity, Look | None]] = []  # what is in sight, and how it is remembered
        self._watched_key: object = None
        self._tick = 0
        self.revision = 0  # rises whenever a look changes

    def look_of(self, entity: Entity) -> Look | None:
        """Return how an entity last looked, or None if it has never been seen."""
        sightings = self._sightings.get(_key_of(entity))
        return sightings[-1].look if sightings else None

    def item_looks(self) -> Iterator[Look]:
        """Yield the sandbags and lanterns, where they were last seen."""
        return (self._sightings[key][-1].look for key in sorted(self._items))

    def broken_boards(self) -> frozenset[Cell]:
        """Return the cells of the boards that were broken when they were last seen."""
        looks = ((entity.cell, self.look_of(entity)) for entity in self._boards)
        return frozenset(cell for cell, look in looks if look and look.sprite != "boards")

    def open_doorways(self) -> frozenset[Cell]:
        """Return the cells of the doors and shutters that were open when they were last seen."""
        looks = ((entity, self.look_of(entity)) for entity in self._doors)
        return frozenset(entity.cell for entity, look in looks if look and look.sprite == f"{entity.kind}-open")

    def observe(self, frame: RenderFrame, view: View) -> None:
        """Record whatever is in sight and does not look as it is remembered."""
        if frame.state.tick < self._tick:
            self._go_back(frame.state.tick)
        self._tick = frame.state.tick
        in_view, in_sight = self.entities.in_view(view), self.entities.in_sight(view, Visibility(frame))
        if (key := (in_view, in_sight, self.revision)) != self._watched_key:
            # A door is several cells, and to see one is to see them all.
            seen = {entity[:2] for entity in in_sight}
            self._watched = [(entity, self.look_of(entity)) for entity in in_view if entity[:2] in seen]
            self._watched_key = key
        for entity, remembered in self._watched:
            if (look := _look_now(frame, entity)) != remembered:
                self._record(_key_of(entity), look)
        self._observe_items(frame, view)

    def assume(self, frame: RenderFrame, cells: Mask) -> None:
        """Take the things in these cells to have been seen as they are now."""
        for entity in self.entities.in_view(View(0, 0, (frame.level.width, frame.level.height), 1)):
            if cells[entity.cell.row, entity.cell.column]:
                self._record(_key_of(entity), _look_now(frame, entity))
        for key, look in _item_looks_now(frame).items():
            column, row = look.foot[0] // TILE, (look.foot[1] - 1) // TILE
            if 0 <= row < frame.level.height and 0 <= column < frame.level.width and cells[row, column]:
                self._record(key, look)

    def pack(self) -> str:
        """Return the looks as JSON, for a save."""
        return msgspec.json.encode(list(self._sightings.items())).decode()

    def unpack(self, packed: str) -> bool:
        """Take up the looks that `pack` recorded, and return whether they could all be used."""
        try:
            stored = msgspec.json.decode(packed, type=_Stored)
        except msgspec.DecodeError:
            return False
        sprites = {None, *(path.stem for path in (ASSETS / "art" / "sprites").iterdir())}
        if not all(seen and all(each.look.sprite in sprites for each in seen) for _, seen in stored):
            return False
        self._sightings, self.revision = dict(stored), self.revision + 1
        self._items = {key for key in self._sightings if key[2] is None}
        self._tick = max((seen[-1].tick for _, seen in stored), default=0)
        return True

    def _observe_items(self, frame: RenderFrame, view: View) -> None:
        """Record the loose items that are in sight, and forget one that is not where it was left."""
        now = _item_looks_now(frame)

        def shows(look: Look) -> bool:
            return view.shows(look.foot) and bool(Visibility(frame).sees(np.divide(look.foot, TILE) - (0, 0.3)))

        for key in self._items | now.keys():
            was = self._sightings[key][-1].look if key in self._items else None
            if now.get(key) == was:
                continue
            if key in now and shows(now[key]):
                self._record(key, now[key])
            elif was and was.sprite and shows(was):
                self._record(key, was._replace(sprite=None))

    def _record(self, key: _Key, look: Look) -> None:
        """Add a sighting. If that makes too many, drop the briefest one after the first."""
        self.revision += 1
        sightings = self._sightings.setdefault(key, [])
        sightings.append(_Sighting(self._tick, look))
        if key[2] is None:
            self._items.add(key)
        if len(sightings) > _MAX_SIGHTINGS:
            del sightings[1 + np.diff([each.tick for each in sightings[1:]]).argmin()]

    def _go_back(self, tick: int) -> None:
        """Drop the sightings after a tick. A thing that was first seen later keeps its first look."""
        self.revision += 1
        for sightings in self._sightings.values():
            sightings[:] = [each for each in sightings if each.tick <= tick] or [_Sighting(tick, sightings[0].look)]


def _key_of(entity: Entity) -> _Key:
    return entity.kind, entity.target, entity.cell.foot


def _look_now(frame: RenderFrame, entity: Entity) -> Look:
    style = style_of(entity.kind)
    has_character = style.is_character and is_untaken_objective(frame, entity)
    is_turned = entity.kind == "reflector" and has(frame.state.devices.turned, entity.target)
    return Look(entity.cell.foot, style.sprite(frame, entity), has_character, is_turned)


def _item_looks_now(frame: RenderFrame) -> dict[_Key, Look]:
    """Return the look of each sandbag and lantern that is lying on something."""
    lying = (each for each in frame.state.loose if each.item.kind != ItemKind.BODY and not each.is_airborne)
    return {
        (each.item.kind.value, each.item.target, None): Look((each.x, each.y), each.item.kind.value) for each in lying
    }
