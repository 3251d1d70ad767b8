"""Handles are knobs on the map that set a thing's radius and angles. They follow from the types of its fields."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from bamf.editor.editing.entity_traits import RADIUS_FIELD, is_arc, is_direction
from bamf.editor.gui import theme
from bamf.level.field_types import Number
from bamf.level.parser.entries import Entry
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.view import Pixel

_GRIP = 8  # pixels
_FIRST_REACH, _NEXT_REACH = 52, 26  # pixels from the thing to its direction's knob, and from each knob to the next
_ANGLE_STEP = 5  # degrees
_ARC_COLORS = colors.WATCH, colors.AMBER


class Handle(NamedTuple):
    """A knob at a pixel, and the field's value for any pixel that it is dragged to."""

    field: str
    knob: Pixel
    value_at: Callable[[Pixel], float]


class Handles:
    """The handles of one thing, whose middle is at the pixel `centre` of a view with `scale` pixels a tile."""

    def __init__(self, entry: Entry, centre: Pixel, scale: float) -> None:
        fields, self._values = entry.type.fields, entry.values
        self._centre, self._scale = pygame.Vector2(centre), scale
        self._direction = next((name for name, field in fields.items() if is_direction(field)), None)
        self._arcs = [name for name, field in fields.items() if is_arc(field)] if self._direction else []
        self._angle = self._values[self._direction] if self._direction else 0
        self.all: list[Handle] = []
        if self._direction:
            self.all.append(Handle(self._direction, self._at(self._angle, _FIRST_REACH), self._angle_at))
        for index, name in enumerate(self._arcs, 1):
            knob = self._at(self._angle + self._values[name] / 2, _FIRST_REACH + index * _NEXT_REACH)
            self.all.append(Handle(name, knob, self._arc_at))
        if RADIUS_FIELD in fields and isinstance(limits := fields[RADIUS_FIELD].type, Number):
            knob = self._at(self._angle if self._values.get("cone", 360) < 360 else 90, self._radius)
            self.all.append(Handle(RADIUS_FIELD, knob, partial(self._radius_at, limits)))

    def under(self, pixel: Pixel, anywhere_on_ring: bool) -> Handle | None:
        """Return the handle that a press at a pixel takes hold of."""
        for handle in self.all:
            is_on_ring = handle.field == RADIUS_FIELD and abs(self._centre.distance_to(pixel) - self._radius) < _GRIP
            if math.dist(pixel, handle.knob) <= _GRIP or (anywhere_on_ring and is_on_ring):
                return handle
        return None

    def draw(self, ui: UiCanvas, active: str | None) -> None:
        """Draw the handles, and write the value of the field that is `active` beside its knob."""
        centre = self._centre.x, self._centre.y
        for field, knob, _ in self.all:
            color = theme.ACCENT
            if field == RADIUS_FIELD:
                ui.dot(color, centre, self._radius, 1)
            elif field in self._arcs:
                color = _ARC_COLORS[self._arcs.index(field) % len(_ARC_COLORS)]
                half, reach = self._values[field] / 2, math.dist(centre, knob)
                arc = [self._at(self._angle + each, reach) for each in np.linspace(-half, half, 49).tolist()]
                ui.line(color, [centre, *arc, centre] if half < 180 else arc)
            else:
                color = colors.GOLD
                ui.line(color, [centre, knob], 2)
            ui.dot(colors.NIGHT, knob, 7)
            ui.dot(colors.PAPER if field == active else color, knob, 5)
            if field == active:
                ui.label(f"{field} {self._values[field]:g}", (knob[0], knob[1] - 12), anchor="midbottom", size=11)

    @property
    def _radius(self) -> float:
        return float(self._values[RADIUS_FIELD] * self._scale)

    def _at(self, degrees: float, reach: float) -> Pixel:
        x, y = self._centre + pygame.Vector2(0, reach).rotate(-degrees)
        return x, y

    def _angle_at(self, pixel: Pixel) -> float:
        right, down = pixel - self._centre
        return _ANGLE_STEP * round(math.degrees(math.atan2(right, down)) / _ANGLE_STEP)

    def _arc_at(self, pixel: Pixel) -> float:
        return float(2 * abs((self._angle_at(pixel) - self._angle + 180) % 360 - 180))

    def _radius_at(self, limits: Number, pixel: Pixel) -> float:
        return min(round(2 * self._centre.distance_to(pixel) / self._scale) / 2, limits.high)  # to the nearest half
