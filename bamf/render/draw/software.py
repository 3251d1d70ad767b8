"""This module draws a draw list on the CPU, with pygame's blits and the brush's kernels."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pygame

from bamf.render.draw.blit_kernel import ROW_LENGTH, blit_table, picture_row, premultiply, rectangle_row
from bamf.render.draw.brush_kernel import blend_discs, blend_lines, blend_triangles
from bamf.render.draw.draw_list import (
    COLUMNS,
    Discs,
    DrawList,
    Item,
    Picture,
    PlacedMosaic,
    Rectangle,
    Strokes,
    Triangles,
)
from bamf.render.draw.surfaces import pixel_rows


def blit_items(target: pygame.Surface, items: Iterable[Item]) -> None:
    """Draw the items on a surface of 32 bits a pixel. Only pictures at their own size suit a transparent one."""
    for item in items:
        _DRAWERS[type(item)](target, item)


def flattened(layer: DrawList) -> pygame.Surface:
    """Return a list as one picture, which is clear wherever nothing is drawn."""
    picture = pygame.Surface(layer.size, pygame.SRCALPHA)
    blit_items(picture, layer.items)
    return picture


def prepare_kernels() -> None:
    """Compile the kernels before the first frame.

    Compiling in mid-frame would keep the callers' views of surfaces alive, and so leave the surfaces locked.
    """
    pixels, transform = np.empty((1, 1), np.uint32), (0.0, 0.0, 1.0)
    blend_lines(pixels, transform, np.empty((0, 2, COLUMNS)), False, 0.0, 0.0)
    blend_discs(pixels, transform, np.empty((0, COLUMNS)), 0.0, 0.0)
    blend_triangles(pixels, transform, np.empty((0, 3, COLUMNS)))
    blit_table(pixels, np.empty((0, ROW_LENGTH), np.int64))
    premultiply(pixels[0])


def _draw_picture(target: pygame.Surface, picture: Picture) -> None:
    surface, place, clip, opacity = picture
    if surface.size != place.size:
        sources: list[pygame.Surface] = []
        blit_table(pixel_rows(target), np.array([picture_row(picture, sources)], np.int64))
        return
    if opacity < 1:
        surface = surface.copy()
        surface.set_alpha(round(255 * opacity))
    target.blit(surface, clip, clip.move(-place.x, -place.y))


def _draw_mosaic(target: pygame.Surface, placed: PlacedMosaic) -> None:
    for surface, place, clip, opacity in placed.pictures():
        if shown := clip.clip(target.get_rect()):
            _draw_picture(target, Picture(surface, place, shown, opacity))


def _draw_rectangle(target: pygame.Surface, rectangle: Rectangle) -> None:
    blit_table(pixel_rows(target), np.array([rectangle_row(rectangle)], np.int64))


def _draw_strokes(target: pygame.Surface, strokes: Strokes) -> None:
    vertices, transform, capped, softness, shadow = strokes
    blend_lines(pixel_rows(target), transform, vertices, capped, softness, shadow)


def _draw_discs(target: pygame.Surface, discs: Discs) -> None:
    blend_discs(pixel_rows(target), discs.transform, discs.vertices, discs.softness, discs.hole)


def _draw_triangles(target: pygame.Surface, triangles: Triangles) -> None:
    blend_triangles(pixel_rows(target), triangles.transform, triangles.vertices)


_DRAWERS: dict[type, Callable[[pygame.Surface, Any], None]] = {
    Picture: _draw_picture,
    PlacedMosaic: _draw_mosaic,
    Rectangle: _draw_rectangle,
    Strokes: _draw_strokes,
    Discs: _draw_discs,
    Triangles: _draw_triangles,
}
