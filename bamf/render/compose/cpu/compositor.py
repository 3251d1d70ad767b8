"""The CPU compositor draws the layers' lists with blits, and combines them with numba kernels."""

import math
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial

import numpy as np
import pygame

from bamf.lighting.cpu.renderer import CpuRenderer
from bamf.lighting.jit import thread_count
from bamf.render.compose.brightness import tone_table
from bamf.render.compose.compositor import Compositor, Layers
from bamf.render.compose.cpu.culling import Culler
from bamf.render.compose.cpu.face_kernel import light_faces
from bamf.render.compose.cpu.sight_kernel import (
    SPAN,
    apply_tone_table,
    draw_edge_of_sight,
    fill_sight_mask,
    light_world,
)
from bamf.render.compose.cpu.upscale import upscale
from bamf.render.compose.shading import EDGE_REACH, rim_width
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import blit_items, prepare_kernels
from bamf.render.draw.surfaces import opaque_surface, pixel_rows
from bamf.render.view import View

_Work = Callable[[], None]

# The second thread needs the GIL for a moment between kernels, and by default would wait 5 ms for it each time.
_SWITCH_SECONDS = 0.00005
_BANDS = 4  # A frame is upscaled in this many bands of rows, which the two threads share.


@cache
def prepare_compositor() -> None:
    """Compile the kernels that only some frames call."""
    prepare_kernels()
    layer, culler = DrawList((1, 1)), Culler((1, 1))
    layer.fill((0, 0, 0))
    culler.cull(layer, (0, 0), culler.blocks_near(np.zeros((1, 1), np.uint8), 1, (0, 0)))
    pixel, view = np.zeros((1, 1), np.uint32), View(0, 0, (1, 1), 1)
    upscale(pixel, view, pixel, view)
    apply_tone_table(pixel[:0], np.zeros((1, 1), np.uint8), tone_table(0))


class CpuCompositor(Compositor):
    """Composes frames into a pygame surface."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(CpuRenderer(size), CpuRenderer(size))
        self.render_scale = 1.0  # Live frames draw all but the overlay at this share of their width and height.
        self.shows_world = True  # whether the last frame had a world, and so took longer for a larger `render_scale`
        self._frame = opaque_surface(size)
        self._second_thread = ThreadPoolExecutor(1, "bamf-compose")  # It starts with the first live frame.
        self._allocate(size)

    def close(self) -> None:
        self._second_thread.shutdown()
        super().close()

    def world_view(self, view: View) -> View:
        share = self.render_scale
        if share == 1 or not self.is_live:
            return view
        # One more pixel covers what is lost in rounding the corner down.
        width, height = (math.ceil(side * share) + 1 for side in view.size)
        return View(math.floor(view.left * share), math.floor(view.top * share), (width, height), view.scale * share)

    def compose(self, layers: Layers, meanwhile: _Work = lambda: None) -> None:
        prepare_compositor()
        self.shows_world = True
        view = layers.view
        if view.size != self.light.size:
            super().close()
            bounce_cache = self.light.bounce_cache
            self.light, self.sight = CpuRenderer(view.size), CpuRenderer(view.size)
            self.light.bounce_cache = bounce_cache
            self._allocate(view.size)
        draw_world = self._plan_world(layers)
        bands: list[_Work] = [
            partial(self._upscale, layers, band) for band in range(_BANDS) if self._composed is not self._frame
        ]
        if self.is_live and thread_count() > 1:
            self._overlap(meanwhile, draw_world, bands)
        else:
            for work in (meanwhile, draw_world, *bands):
                work()
        blit_items(self._frame, layers.overlay.items)

    def _allocate(self, size: tuple[int, int]) -> None:
        self._world = opaque_surface(size)
        self._composed = self._frame if size == self.size else opaque_surface(size)
        self._world_culler, self._cover_culler = Culler(size), Culler(size)
        self._seen = np.zeros((size[1] + 2 * EDGE_REACH, size[0] + 2 * EDGE_REACH), np.uint8)
        self._light_scratch = np.zeros_like(self._seen), np.empty((3, SPAN), np.uint16)
        self._edge_scratch = np.empty_like(self._seen[0])

    def _overlap(self, python: _Work, kernels: _Work, afterwards: Sequence[_Work]) -> None:
        """Run `kernels` on the second thread while this one runs `python`. Both threads share the work `afterwards`."""
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        first, *rest = jobs = [self._second_thread.submit(work) for work in (kernels, *afterwards)]
        try:
            python()
            first.result()
            for job, work in zip(rest[::-1], afterwards[::-1], strict=True):
                if job.cancel():
                    work()
                else:
                    job.result()
        finally:
            wait(jobs)
            sys.setswitchinterval(usual)

    def _upscale(self, layers: Layers, band: int) -> None:
        shown, (top, bottom) = (
            layers.overlay_view or layers.view,
            (self.size[1] * each // _BANDS for each in (band, band + 1)),
        )
        target = pixel_rows(self._frame)[top:bottom]
        upscale(target, shown._replace(top=shown.top + top), pixel_rows(self._composed), layers.view)

    def _plan_world(self, layers: Layers) -> _Work:
        """Render the light and cull the lists. Return a function that draws the cover, and the lit world over it."""
        view, seen, tones = layers.view, self._seen, tone_table(layers.brightness)
        sight = self.sight.render(layers.sight, view.tiles)
        self.light.render_in_sight(layers.light, sight)
        light_map, origin, corner = self.light.read_light_map(), sight.light_map_origin, (view.left, view.top)
        fill_sight_mask(seen, self.sight.read_light_map(), origin)
        # The world is needed only in sight and in the wall faces beside that, and the cover only out of sight.
        in_sight = self._world_culler.blocks_near(seen, 1, corner, view.scale)
        shown_world = self._world_culler.cull(layers.world, corner, in_sight)
        shown_cover = self._cover_culler.cull(layers.cover, corner, self._cover_culler.blocks_near(seen, 0, corner))

        def draw() -> None:
            shown_cover.draw(self._composed)
            shown_world.draw(self._world)
            frame, world = pixel_rows(self._composed), pixel_rows(self._world)
            light_world(frame, world, seen, light_map, origin, rim_width(view.scale), *self._light_scratch)
            draw_edge_of_sight(frame, seen, self._edge_scratch)
            if layers.brightness:
                apply_tone_table(frame, seen, tones)
            light_faces(frame, world, seen, light_map, origin, layers.faces, tones)

        return draw

    def show_only(self, layer: DrawList) -> None:
        self.shows_world = False
        self._frame.fill(0)
        blit_items(self._frame, layer.items)

    def picture(self) -> pygame.Surface:
        return self._frame
