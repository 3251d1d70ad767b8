"""This module checks a graphics card against the CPU, on a small level at launch and on patches of frames in play."""

import math
from collections.abc import Callable
from itertools import count
from random import Random
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.level import parse_level
from bamf.lighting import BackendError, Lamp
from bamf.lighting.gl.context import Gpu, RenderTarget
from bamf.render.compose.compositor import Compositor, Layers
from bamf.render.compose.cpu.compositor import CpuCompositor
from bamf.render.compose.gl.compositor import GlCompositor, card_errors
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.painter import paint_still
from bamf.render.view import View
from bamf.sim.light import scene_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

# Every shader draws a good share of this: lamps, daylight, soft shadows, wall faces and what is out of sight.
_SAMPLE_LEVEL = """bamf 1
sun: angle=60 intensity=0.3
sky: intensity=0.3
[map]
.........#####
..##.........#
.........*...#
.*.#.......#.#
......@......#
##############
"""
_SAMPLE_VIEW = View(0, 0, (224, 96), 16)
_MAX_ART_HEIGHT = 1440  # pixels; a taller window stretches its chunks, which saves memory and painting
_PATCH = 64  # pixels a side
_FRAMES_BETWEEN_PATCHES = 60
# Cards round in their own directions, and put an edge on one side of a pixel or the other.
_TOLERANCE = 8  # 255ths
_MAX_WRONG_IN_SAMPLE, _MAX_WRONG_IN_PATCH = 0.02, 0.2


def check_sample(gpu: Gpu) -> None:
    """Raise BackendError if the card errs or disagrees. This also compiles every kernel that the GL path uses."""
    size, runtime = _SAMPLE_VIEW.size, LevelRuntime(parse_level(_SAMPLE_LEVEL))
    frame = RenderFrame(runtime, first_state(runtime))
    on_cpu, on_gl = CpuCompositor(size), GlCompositor(size, gpu)
    for compositor in (on_cpu, on_gl):
        paint_still(compositor, _SAMPLE_VIEW, frame, _draw_sample_shapes)
    with card_errors(gpu):
        # A new lamp is drawn over the cached light, which takes a shader of its own.
        scene = scene_of(runtime, frame.state).with_lamps([Lamp(7, 3, intensity=0.3)])
        gl_light, cpu_light = (each.light.render(scene, _SAMPLE_VIEW.tiles).to_array() for each in (on_gl, on_cpu))
        # A hidden window's own pixels cannot be read.
        screen = gpu.call(RenderTarget, gpu, size, "f1")
        on_gl.present(screen.framebuffer, size, pygame.Rect((0, 0), size))
        shown = _pixels(gpu.call(screen.texture.read), size)[::-1]
    _compare(gpu, 255 * gl_light, 255 * cpu_light, _MAX_WRONG_IN_SAMPLE)
    _compare(gpu, shown, _frame_of(on_cpu), _MAX_WRONG_IN_SAMPLE)
    on_gl.close()
    on_cpu.close()


class CheckedCompositor(GlCompositor):
    """A window's GL compositor, which now and then compares a patch of its frame with the CPU's.

    An error or a disagreement is kept in `failure`, so that whoever is drawing a frame need not handle it.
    """

    def __init__(self, size: tuple[int, int], gpu: Gpu) -> None:
        super().__init__(size, gpu, art_shrink=math.ceil(size[1] / _MAX_ART_HEIGHT))
        self.failure: BackendError | None = None
        self._on_cpu = CpuCompositor((min(_PATCH, size[0]), min(_PATCH, size[1])))
        self._on_cpu.light.bounce_cache = self.light.bounce_cache  # The card has no part in working that out.
        self._frames = count(1)
        self._rng = Random(0)

    def close(self) -> None:
        self._on_cpu.close()
        super().close()

    def compose(self, layers: Layers, meanwhile: Callable[[], None] = lambda: None) -> None:
        try:
            super().compose(layers, meanwhile)
        except BackendError as error:
            self.failure = self.failure or error

    def show_only(self, layer: DrawList) -> None:
        try:
            super().show_only(layer)
        except BackendError as error:
            self.failure = self.failure or error

    def _draw_world(self, layers: Layers, origin: tuple[int, int]) -> None:
        super()._draw_world(layers, origin)
        checks, frames_since = divmod(next(self._frames), _FRAMES_BETWEEN_PATCHES)
        if not frames_since:
            self._check_patch(layers, self._choose_patch(layers, at_the_eye=bool(checks % 2)))

    def _choose_patch(self, layers: Layers, at_the_eye: bool) -> pygame.Rect:
        """Return a random patch, or the one at the thief's eye, since most of a frame is usually covered and unlit."""
        view, patch = layers.view, pygame.Rect((0, 0), self._on_cpu.size)
        patch.center = self._rng.randrange(self.size[0]), self._rng.randrange(self.size[1])
        if at_the_eye and isinstance(eye := layers.sight.lights[0], Lamp):
            patch.center = eye.x * view.scale - view.left, eye.y * view.scale - view.top
        return patch.clamp((0, 0), self.size)

    def _check_patch(self, layers: Layers, patch: pygame.Rect) -> None:
        """Compare a patch with what the CPU makes of the card's own world and cover, before wall faces and overlay."""
        view = layers.view
        world, cover = DrawList(patch.size), DrawList(patch.size)
        for layer, target in ((world, self._world), (cover, self._cover)):
            layer.picture(pygame.image.frombytes(_read(target, patch), patch.size, "RGBX"))
        part = View(view.left + patch.left, view.top + patch.top, patch.size, view.scale)
        self._on_cpu.compose(
            Layers(
                part,
                world,
                layers.light,
                layers.sight,
                cover,
                layers.faces[:0],
                DrawList(patch.size),
                layers.brightness,
            )
        )
        drawn = _pixels(_read(self._frame, patch), patch.size)
        _compare(self._gpu, drawn, _frame_of(self._on_cpu), _MAX_WRONG_IN_PATCH)


def _read(target: RenderTarget, patch: pygame.Rect) -> bytes:
    return target.framebuffer.read((*patch.topleft, *patch.size), components=4)


def _draw_sample_shapes(ui: UiCanvas) -> None:
    """Draw every kind of thing that a draw list can hold."""
    brush = Brush(ui.layer, _SAMPLE_VIEW)
    ui.panel(pygame.Rect(4, 4, 40, 24), 0.6)
    ui.layer.rectangle(colors.SAFE, (4, 32, 40, 24), 0.7)
    brush.line(colors.PAPER, [(4, 1), (8, 0.6)], [0.6, 0.4], shaded=True)
    brush.discs(colors.GOLD, (12, 2), 1.3, 0.8)
    brush.fan(colors.DANGER, [(1, 6), (1, 4), (6, 4), (6, 6)], [1, 1, 0.5, 0.5])


def _pixels(rgbx: bytes, size: tuple[int, int]) -> NDArray[np.uint8]:
    return np.frombuffer(rgbx, np.uint8).reshape(size[1], size[0], 4)[..., :3]


def _frame_of(compositor: Compositor) -> NDArray[np.uint8]:
    return _pixels(pygame.image.tobytes(compositor.picture(), "RGBX"), compositor.size)


def _compare(gpu: Gpu, drawn: NDArray[Any], expected: NDArray[Any], max_wrong: float) -> None:
    """Raise BackendError if more than the share `max_wrong` of the pixels differ."""
    # Written this way round so that a NaN counts as wrong.
    wrong = 1 - (abs(drawn.astype(np.float32) - expected) <= _TOLERANCE).all(axis=2).mean()
    if wrong > max_wrong:
        raise BackendError(f"the graphics card ({gpu.name}) drew {wrong:.0%} of a test picture wrongly")
