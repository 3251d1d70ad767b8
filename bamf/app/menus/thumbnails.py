"""These functions give the menus a level's caption, and a thumbnail of where it begins."""

from functools import cache

import pygame

from bamf.art.cache import cached_picture
from bamf.geometry import TILE
from bamf.level import Level, load_level
from bamf.level.files import CAMPAIGN, level_path
from bamf.render.compose.cpu.compositor import CpuCompositor
from bamf.render.frame import RenderFrame
from bamf.render.painter import paint_still
from bamf.render.view import View
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

_TILES_ACROSS = 56


@cache
def shipped_level(name: str) -> Level:
    return load_level(level_path(name))


def caption_of(name: str) -> str:
    """Return a campaign level's number and title, or the stem of another level's file."""
    return f"{CAMPAIGN.index(name) + 1}. {shipped_level(name).title}" if name in CAMPAIGN else level_path(name).stem


def draw_thumbnail(level: Level, size: tuple[int, int], reveal: bool) -> pygame.Surface:
    """Render the part of a level around its start. With `reveal`, there is no cover."""
    runtime = LevelRuntime(level)
    scale = size[0] / _TILES_ACROSS
    x, y = (
        max(half, min(units / TILE, extent - half))
        for units, extent, half in zip(
            level.start.centre, (level.width, level.height), (pixels / scale / 2 for pixels in size), strict=True
        )
    )
    compositor = CpuCompositor(size)
    frame = RenderFrame(runtime, first_state(runtime))
    paint_still(compositor, View.around((x, y), size, scale), frame, lambda _: None, reveal)
    compositor.close()
    return compositor.picture()


@cached_picture
def shipped_thumbnail(name: str, size: tuple[int, int]) -> pygame.Surface:
    """Return a campaign level's thumbnail. It has no cover, since it is too small to give a route away."""
    return draw_thumbnail(shipped_level(name), size, reveal=True)
