"""The art of stained glass, mirror walls and the cases of reflectors. Each is a few drawings stacked in a cell."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import draw_markup, pixels_of
from bamf.art.scenery.tints import in_bytes
from bamf.art.vector import UNITS, Rgb, Tint, load_drawing, rasterise
from bamf.geometry import Box, Cell, Rect
from bamf.level import Level
from bamf.lighting.lights import Color

# The step to each side of a cell. A drawing is made for the top, and takes one more quarter turn for each side after.
SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
# The metal of frames and cases, which is brass in any other theme.
_METALS = {"foundry": (196, 120, 76), "observatory": (188, 164, 104), "palace": (236, 192, 84)}
_BRASS = 212, 164, 80
_DIAL_SHARE, _DIAL_MARKS = 0.36, 24  # Its radius is that share of the case's shorter side.


class Part(NamedTuple):
    """A drawing in `assets/art/optics`, turned to a side of its cell, and perhaps flipped along that side."""

    name: str
    side: int = 0
    is_flipped: bool = False


class Stack(NamedTuple):
    """The parts that cover a cell, from back to front, and the colour that tints them."""

    parts: tuple[Part, ...]
    color: Rgb


class Stacks:
    """Some cells, each with its stack of drawings."""

    def __init__(self, stacks: dict[Cell, Stack]) -> None:
        self._stacks = list(stacks.items())
        self._cells = np.reshape(list(stacks), (-1, 2))

    def within(self, columns: range, rows: range) -> list[tuple[Cell, Stack]]:
        if not self._stacks:
            return []
        is_within = (self._cells >= (columns.start, rows.start)) & (self._cells < (columns.stop, rows.stop))
        return [self._stacks[index] for index in np.flatnonzero(is_within.all(axis=1))]

    def paint(self, area: PaintArea) -> None:
        for (column, row), stack in self.within(area.columns(), area.rows()):
            if box := pixels_of(area, (column, row, column + 1, row + 1)):
                area.surface.blit(stack_picture(stack, box.size), box)


class Optics:
    """A level's stained glass, mirror walls and reflectors' cases. `faces` has the silver for each of `SIDES`.

    A face lies within a wall's trim, and the back is the same everywhere, so one side tells nothing of another.
    """

    def __init__(self, level: Level) -> None:
        self.metal = _METALS.get(level.theme, _BRASS)
        mirrors = {each.cell for each in level.entities["mirror"]}
        self.panes = Stacks(dict(_pane_stacks(level)))
        self.faces = [Stacks(dict(_face_stacks(level, mirrors, side, self.metal))) for side in range(len(SIDES))]
        self._backs = Stacks(dict.fromkeys(mirrors, Stack((Part("mirror-back"),), self.metal)))
        self._areas = [each.area for each in level.reflectors]
        cases = (_framed({*Box.from_rect(area).cells()}, (), "case", self.metal) for area in self._areas)
        self._cases = Stacks({cell: stack for case in cases for cell, stack in case})

    def paint(self, area: PaintArea) -> None:
        for stacks in (self.panes, self._backs, *self.faces, self._cases):
            stacks.paint(area)
        for case in self._areas:
            _paint_dial(area, case, self.metal)


@cached_picture
def stack_picture(stack: Stack, size: tuple[int, int]) -> pygame.Surface:
    """Return a stack of drawings, stretched over a cell of that many pixels."""
    markup = ""
    for name, side, is_flipped in stack.parts:
        flip = f"matrix(-1 0 0 1 {UNITS} 0)" if is_flipped else ""
        turn = f"rotate({90 * side} {UNITS // 2} {UNITS // 2})"
        markup += f'<g transform="{turn} {flip}">{load_drawing(f"optics/{name}").markup}</g>'
    return rasterise(Tint(stack.color).apply(markup), pygame.Rect((0, 0), size), *size)


def color_of_glass(color: Color) -> Rgb:
    """Return the colour to paint a pane. A dark one is lifted, so that its hue and its leading still show."""
    peak = max(color)
    lifted = 0.3 + 0.7 * peak**0.5
    red, green, blue = (channel / peak * lifted if peak else lifted for channel in color)
    return in_bytes((red, green, blue))


def _pane_stacks(level: Level) -> Iterator[tuple[Cell, Stack]]:
    for cells, glass in level.panes:
        yield from _framed({*cells}, (Part(f"pane-{level.theme}"),), "lead", color_of_glass(glass.color))


def _framed(cells: set[Cell], filling: tuple[Part, ...], frame: str, color: Rgb) -> Iterator[tuple[Cell, Stack]]:
    """Yield a stack for each cell of a region, with a frame on those of its sides that are the region's edge."""
    for cell in cells:
        edges = (Part(frame, side) for side in range(len(SIDES)) if _beside(cell, side) not in cells)
        yield cell, Stack((*filling, *edges), color)


def _face_stacks(level: Level, mirrors: set[Cell], side: int, metal: Rgb) -> Iterator[tuple[Cell, Stack]]:
    """Yield the silver on one side of each mirror wall that is exposed there, with a cap at each end of a face."""
    exposed = {cell for cell in mirrors if _beside(cell, side) not in level.opaque}
    for cell in exposed:
        ends = [Part("mirror-end", side, turn > 0) for turn in (-1, 1) if _beside(cell, side + turn) not in exposed]
        glint = [Part("mirror-glint", side)] if len(ends) == 2 or sum(cell) % 2 else []
        yield cell, Stack((Part("mirror-face", side), *glint, *ends), metal)


def _beside(cell: Cell, side: int) -> Cell:
    across, down = SIDES[side % len(SIDES)]
    return Cell(cell.column + across, cell.row + down)


def _paint_dial(area: PaintArea, case: Rect, metal: Rgb) -> None:
    """Paint the graduated ring that a reflector turns on."""
    box = pixels_of(area, (case.x, case.y, case.x + case.w, case.y + case.h))
    if not box.colliderect(area.surface.get_rect()):
        return
    radius, width = _DIAL_SHARE * min(box.size), 0.07 * area.scale
    marks = "".join(
        f'<path d="M{radius:f} 0H{0.82 * radius:f}" transform="rotate({360 * mark / _DIAL_MARKS})"/>'
        for mark in range(_DIAL_MARKS)
    )
    place = f'transform="translate({box.x + box.w / 2} {box.y + box.h / 2})"'
    pen = f'fill="none" stroke="rgb{metal}" stroke-width="{width:f}"'
    draw_markup(area, f'<g {place} {pen}><circle r="{radius:f}"/>{marks}</g>', box)
