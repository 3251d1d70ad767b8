"""This module draws a draw list with pygame alone, for the menus that show before the kernels are compiled."""

import pygame

from bamf.render.draw.draw_list import (
    COLOR,
    RADIUS,
    Discs,
    DrawList,
    Item,
    Picture,
    PlacedMosaic,
    Rectangle,
    Strokes,
    X,
    Y,
)
from bamf.render.draw.software import blit_items
from bamf.render.draw.surfaces import opaque_surface


def plain_picture(layer: DrawList) -> pygame.Surface:
    """Return a list drawn over black. Lines and discs are solid and sharp, and triangles are left out."""
    target = opaque_surface(layer.size)
    for item in layer.items:
        _draw(target, item)
    return target


def _draw(target: pygame.Surface, item: Item) -> None:
    match item:
        case Picture(surface, place) if surface.size == place.size:
            blit_items(target, [item])
        case Picture(surface, place, clip, opacity):
            _draw(target, Picture(pygame.transform.scale(surface, place.size), place, clip, opacity))
        case PlacedMosaic(mosaic, offset):
            for part in mosaic.pictures:
                _draw(target, part._replace(place=part.place.move(offset), clip=part.clip.move(offset)))
        case Rectangle(place, color, opacity):
            sheet = opaque_surface(place.size)
            sheet.fill(color)
            _draw(target, Picture(sheet, place, place, opacity))
        case Strokes(lines, (left, top, scale)):
            for line in lines:
                points = (line[:, [X, Y]] * scale - (left, top)).tolist()
                pygame.draw.lines(target, int(line[0, COLOR]), False, points, round(2 * scale * line[0, RADIUS]))
        case Discs(discs, (left, top, scale), _, hole):
            for x, y, radius, packed in discs[:, [X, Y, RADIUS, COLOR]].tolist():
                width = max(round(radius * scale * (1 - hole)), 1) if hole else 0
                pygame.draw.aacircle(target, int(packed), (x * scale - left, y * scale - top), radius * scale, width)
