"""These functions give the menus a thumbnail of where a level begins, or of a pack's cover."""

from contextlib import suppress
from pathlib import Path

import pygame
from PIL import ImageOps

from bamf.app.library import listed_level
from bamf.app.window.optics_kernels import OPTICS_KERNELS
from bamf.archive import file_stamp
from bamf.art.cache import cached_picture
from bamf.art.srgb import load_as_srgb
from bamf.geometry import TILE
from bamf.level import Level
from bamf.level.files import SUFFIX
from bamf.render.compose.cpu.compositor import CpuCompositor
from bamf.render.frame import RenderFrame
from bamf.render.painter import paint_still
from bamf.render.view import View
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

_MIN_TILES_ACROSS, _MAX_TILES_ACROSS = 24, 56


def draw_thumbnail(level: Level, size: tuple[int, int], reveal: bool) -> pygame.Surface:
    """Render the part of a level around its start. With `reveal`, there is no cover."""
    runtime = LevelRuntime(level)
    scale = size[0] / min(max(level.width, _MIN_TILES_ACROSS), _MAX_TILES_ACROSS)
    x, y = (
        min(max(units / TILE, half), extent - half) if extent > 2 * half else extent / 2
        for units, extent, half in zip(
            level.start.centre, (level.width, level.height), (pixels / scale / 2 for pixels in size), strict=True
        )
    )
    compositor = CpuCompositor(size)
    frame = RenderFrame(runtime, first_state(runtime))
    paint_still(compositor, View.around((x, y), size, scale), frame, lambda _: None, reveal)
    compositor.close()
    return compositor.picture()


def thumbnail_of(path: Path, size: tuple[int, int]) -> pygame.Surface:
    """Return a thumbnail of a level's file or of a picture's.

    It is blank if the file cannot be used, or while the kernels for a level are still being compiled.
    """
    level = listed_level(path) if path.suffix.lower() == SUFFIX else None
    if isinstance(level, Level) and not OPTICS_KERNELS.load_without_waiting(level):
        return pygame.Surface(size, pygame.SRCALPHA)
    return _thumbnail(path, file_stamp(path), size)


@cached_picture
def _thumbnail(path: Path, stamp: object, size: tuple[int, int]) -> pygame.Surface:
    with suppress(ValueError):  # A picture may have gone since it was checked.
        if path.suffix.lower() != SUFFIX:
            picture = ImageOps.fit(load_as_srgb(path), size)
            return pygame.image.frombytes(picture.tobytes("raw", "BGRA"), size, "BGRA")
        if isinstance(level := listed_level(path), Level):
            return draw_thumbnail(level, size, reveal=True)  # It is too small to give a route away.
    return pygame.Surface(size, pygame.SRCALPHA)
