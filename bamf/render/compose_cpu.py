import math
from collections.abc import Callable

import numpy as np
import pygame

from bamf.lighting.cpu.renderer import CpuRenderer
from bamf.lighting.jit import Ints, helper, kernel
from bamf.lighting.pixels import FULL, Pixels, Sheet, lit_pixel
from bamf.render.compositor import Compositor, Layers
from bamf.render.faces import LEAST_LIGHT

_MASKS = 0xFF0000, 0xFF00, 0xFF, 0


def blank(size: tuple[int, int]) -> pygame.Surface:
    """An opaque surface in the byte order that both compositors read."""
    return pygame.Surface(size, 0, 32, _MASKS)


class CpuCompositor(Compositor):
    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(CpuRenderer(size), CpuRenderer(size))
        self._frame = blank(size)

    def compose(self, layers: Layers, draw_overlay: Callable[[pygame.Surface], None]) -> None:
        view = layers.view
        light, sight = self.light.render(layers.light, view.tiles), self.sight.render(layers.sight, view.tiles)
        sheets = light.sheet(), sight.sheet(), light.sheet_origin
        columns, rows = view.cells(margin=1)
        red, green, blue = layers.cover.astype(np.uint32).transpose(2, 0, 1)[:3]
        frame, world = _rows_of(self._frame), _rows_of(layers.world)
        corner, first_cell = (view.left, view.top), (columns.start, rows.start)
        _cover(frame, red << 16 | green << 8 | blue, corner, first_cell, float(view.scale), layers.stripe)
        _light_what_is_seen(frame, world, *sheets)
        _light_faces(frame, world, *sheets, layers.faces, float(view.scale), round(LEAST_LIGHT * FULL))
        del frame  # Its view keeps the surface locked.
        draw_overlay(self._frame)

    def show_only(self, picture: pygame.Surface) -> None:
        self._frame.blit(picture)

    def picture(self) -> pygame.Surface:
        return self._frame


def _rows_of(surface: pygame.Surface) -> Pixels:
    return np.asarray(surface.get_view("2")).T


@kernel
def _cover(
    frame: Pixels, cover: Pixels, corner: tuple[int, int], first_cell: tuple[int, int], scale: float, stripe: int
) -> None:
    width = frame.shape[1]
    for y in range(len(frame)):
        cell = math.floor((y + corner[1] + 0.5) / scale) - first_cell[1]
        row, start = frame[y], 0
        for column in range(cover.shape[1]):
            end = min(max(math.ceil((column + 1 + first_cell[0]) * scale - 0.5) - corner[0], 0), width)
            row[start:end] = cover[cell, column]
            start = end
        phase = (corner[0] + corner[1] + y) % (2 * stripe)
        for start in range(stripe - phase, width, 2 * stripe):
            run = row[max(start, 0) : max(start + stripe, 0)]
            for x in range(len(run)):
                run[x] -= run[x] >> 3 & 0x1F1F1F


@kernel
def _light_what_is_seen(frame: Pixels, world: Pixels, light: Sheet, sight: Sheet, origin: tuple[int, int]) -> None:
    width = frame.shape[1]
    unwrapped = min(width, light.shape[2] - origin[0])
    for y in range(len(frame)):
        row = (origin[1] + y) % light.shape[1]
        for start, end, column in ((0, unwrapped, origin[0]), (unwrapped, width, 0)):
            out, art, seen = frame[y, start:end], world[y, start:end], sight[0, row, column:]
            red, green, blue = light[0, row, column:], light[1, row, column:], light[2, row, column:]
            for x in range(len(out)):
                lit, covered = lit_pixel(art[x], red[x], green[x], blue[x]), out[x]
                out[x] = lit if seen[x] > FULL // 2 else covered


@kernel
def _light_faces(
    frame: Pixels,
    world: Pixels,
    light: Sheet,
    sight: Sheet,
    origin: tuple[int, int],
    faces: Ints,
    depth: float,
    least: int,
) -> None:
    per_square = 256 / (depth * depth)
    for face in range(len(faces)):
        left, top, right, bottom = faces[face, 0], faces[face, 1], faces[face, 2], faces[face, 3]
        for y in range(top, bottom):
            near_y = min(max(y, faces[face, 5]), faces[face, 7] - 1)
            row = (origin[1] + near_y) % light.shape[1]
            for x in range(left, right):
                near_x = min(max(x, faces[face, 4]), faces[face, 6] - 1)
                column = origin[0] + near_x
                column -= light.shape[2] if column >= light.shape[2] else 0
                if sight[0, row, column] > FULL // 2:
                    share = 256 - int(((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y)) * per_square)
                    red, green = _raised(light[0, row, column], least), _raised(light[1, row, column], least)
                    blue = _raised(light[2, row, column], least)
                    lit = lit_pixel(world[y, x], red, green, blue)
                    frame[y, x] = _mix(frame[y, x], int(lit), max(share, 0))


@helper
def _raised(light: int, least: int) -> np.uint16:
    return np.uint16(min(light + least, FULL))


@helper
def _mix(under: int, over: int, share: int) -> int:
    """`share` is out of 256. Red and blue are far enough apart to be multiplied together."""
    red_blue = (under & 0xFF00FF) * (256 - share) + (over & 0xFF00FF) * share + 0x800080
    green = (under & 0xFF00) * (256 - share) + (over & 0xFF00) * share + 0x8000
    return red_blue >> 8 & 0xFF00FF | green >> 8 & 0xFF00
