"""These functions fill parts of a paint area with repeating drawings, and cut pictures to the shapes of cells."""

import math
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.vector import UNITS, load_drawing, quick_to_blit, rasterise
from bamf.geometry.masks import Mask

# A left, a top, a right and a bottom, in tiles.
Bounds = tuple[float, float, float, float]
_Value = TypeVar("_Value", bound=np.generic)


def pixels_of(area: PaintArea, bounds: Bounds) -> pygame.Rect:
    left, top = area.x(bounds[0]), area.y(bounds[1])
    return pygame.Rect(left, top, area.x(bounds[2]) - left, area.y(bounds[3]) - top)


def whole(area: PaintArea) -> Bounds:
    """Return bounds that cover all of an area."""
    columns, rows = area.columns(), area.rows()
    return columns.start, rows.start, columns.stop, rows.stop


def blank_like(area: PaintArea, part: pygame.Rect | None = None) -> PaintArea:
    """Return a clear area that shows the same place as another, or as a part of its pixels."""
    part = area.surface.get_rect() if part is None else part
    return PaintArea(pygame.Surface(part.size, pygame.SRCALPHA), area.left + part.x, area.top + part.y, area.scale)


def paste(source: PaintArea, target: PaintArea) -> None:
    target.surface.blit(source.surface, (source.left - target.left, source.top - target.top))


def fill_pattern(area: PaintArea, name: str, bounds: Bounds, origin: tuple[float, float] = (0, 0)) -> None:
    """Fill the bounds with repeats of a drawing, one of which has its top left corner at `origin`."""
    clip = pixels_of(area, bounds).clip(area.surface.get_rect())
    if not clip:
        return
    _, _, width, height = load_drawing(name).box
    picture = _repeat_picture(name, area.scale)
    left, top, right, bottom = whole(area)
    for y in _repeats(origin[1], height, max(bounds[1], top), min(bounds[3], bottom)):
        for x in _repeats(origin[0], width, max(bounds[0], left), min(bounds[2], right)):
            place = pixels_of(area, (x, y, x + width, y + height))
            if part := place.clip(clip):
                area.surface.blit(picture, part, part.move(-place.x, -place.y))


def fill_band(area: PaintArea, name: str, left: float, right: float, y: float) -> None:
    """Repeat a drawing from `left` to `right`, with its origin at the height `y`."""
    box = load_drawing(name).box
    fill_pattern(area, name, (left, y + box.y, right, y + box.y + box.h), (0, y + box.y))


def fill_column(area: PaintArea, name: str, x: float, top: float, bottom: float) -> None:
    """Repeat a drawing from `top` to `bottom`, with its origin at `x`."""
    box = load_drawing(name).box
    fill_pattern(area, name, (x + box.x, top, x + box.x + box.w, bottom), (x + box.x, 0))


def shade(area: PaintArea, bounds: Bounds, opacity: float) -> None:
    """Darken the bounds."""
    level = round(255 * (1 - opacity))
    if part := pixels_of(area, bounds).clip(area.surface.get_rect()):
        area.surface.fill((level, level, level), part, pygame.BLEND_RGB_MULT)


def draw_markup(area: PaintArea, markup: str, within: pygame.Rect | None = None) -> None:
    """Draw SVG shapes whose coordinates are the pixels of the area's surface. Knowing their bounds saves time."""
    part = area.surface.get_rect() if within is None else within.clip(area.surface.get_rect())
    if markup and part:
        area.surface.blit(rasterise(markup, part, UNITS, UNITS), part)


def window_of(cells: NDArray[_Value], area: PaintArea, margin: int = 0) -> NDArray[_Value]:
    """Return the cells of a map that are in the area or within `margin` of it. Beyond the map, they are 0."""
    rows, columns = area.rows(margin), area.columns(margin)
    window = np.zeros((len(rows), len(columns)), cells.dtype)
    down, across = area.cells(cells.shape, margin)
    part = cells[down, across]
    top, left = down.start - rows.start, across.start - columns.start
    if part.size:
        window[top : top + part.shape[0], left : left + part.shape[1]] = part
    return window


def runs_in(window: Mask, area: PaintArea, margin: int = 0) -> Iterator[Bounds]:
    """Yield the bounds of each run of cells along a row. The window is as `window_of` gives it."""
    left, top = area.columns(margin).start, area.rows(margin).start
    edges = np.zeros((len(window), window.shape[1] + 1), np.bool_)
    edges[:, :-1] = window
    edges[:, 1:] ^= window
    for row, start, _, stop in np.argwhere(edges).reshape(-1, 4).tolist():
        yield left + start, top + row, left + stop, top + row + 1


def stencil_of(area: PaintArea, window: Mask, path: str = "") -> PaintArea:
    """Return a picture that is opaque white in the window's cells and in an SVG path, and clear elsewhere."""
    stencil = blank_like(area)
    if path:
        stencil = stencil._replace(surface=rasterise(f'<path d="{path}"/>', area.surface.get_rect(), UNITS, UNITS))
        stencil.surface.fill("white", special_flags=pygame.BLEND_RGB_MAX)
    _fill_cells(stencil, window, "white")
    return stencil


def cut_to(area: PaintArea, window: Mask, path: str = "") -> None:
    """Clear all of a picture but the window's cells and an SVG path."""
    if path:
        area.surface.blit(stencil_of(area, window, path).surface, special_flags=pygame.BLEND_RGBA_MULT)
    else:
        _fill_cells(area, ~window, 0)


def _fill_cells(area: PaintArea, window: Mask, color: str | int) -> None:
    for run in runs_in(window, area):
        area.surface.fill(color, pixels_of(area, run).clip(area.surface.get_rect()))


def _repeats(origin: float, period: float, start: float, stop: float) -> list[float]:
    first, last = math.floor((start - origin) / period + 1e-6), math.ceil((stop - origin) / period - 1e-6)
    return [origin + index * period for index in range(first, last)]


@cached_picture
def _repeat_picture(name: str, scale: float) -> pygame.Surface:
    """Rasterise a drawing, stretched to whole pixels so that it meets its neighbours exactly."""
    markup, (x, y, width, height) = load_drawing(name)
    pixels = pygame.Rect(0, 0, math.ceil(width * scale), math.ceil(height * scale))
    moved = f'<g transform="translate({-x * UNITS:f} {-y * UNITS:f})">{markup}</g>'
    return quick_to_blit(rasterise(moved, pixels, pixels.w / width, pixels.h / height))
