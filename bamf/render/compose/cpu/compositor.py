"""The CPU compositor draws the layers' lists with blits, and combines them with numba kernels."""

import math
from functools import cache

import numpy as np
import pygame

from bamf.lighting.cpu.renderer import CpuRenderer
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


@cache
def prepare_compositor() -> None:
    """Compile the kernels that only some frames call."""
    prepare_kernels()
    Culler((1, 1)).prepare()
    pixel, view = np.zeros((1, 1), np.uint32), View(0, 0, (1, 1), 1)
    upscale(pixel, view, pixel, view)


class CpuCompositor(Compositor):
    """Composes frames into a pygame surface."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(CpuRenderer(size), CpuRenderer(size))
        self.render_scale = 1.0  # Live frames draw all but the overlay at this share of their width and height.
        self._frame = opaque_surface(size)
        self._allocate(size)

    def world_view(self, view: View) -> View:
        share = self.render_scale
        if share == 1 or not self.is_live:
            return view
        # One more pixel covers what is lost in rounding the corner down.
        width, height = (math.ceil(side * share) + 1 for side in view.size)
        return View(math.floor(view.left * share), math.floor(view.top * share), (width, height), view.scale * share)

    def compose(self, layers: Layers) -> None:
        prepare_compositor()
        view = layers.view
        if view.size != self.light.size:
            self.close()
            self.light, self.sight = CpuRenderer(view.size), CpuRenderer(view.size)
            self._allocate(view.size)
        self._compose_world(layers)
        if self._composed is not self._frame:
            upscale(pixel_rows(self._frame), layers.overlay_view or view, pixel_rows(self._composed), view)
        blit_items(self._frame, layers.overlay.items)

    def _allocate(self, size: tuple[int, int]) -> None:
        self._world = opaque_surface(size)
        self._composed = self._frame if size == self.size else opaque_surface(size)
        self._culler = Culler(size)
        self._seen = np.zeros((size[1] + 2 * EDGE_REACH, size[0] + 2 * EDGE_REACH), np.uint8)
        self._light_scratch = np.zeros_like(self._seen), np.empty((3, SPAN), np.uint16)
        self._edge_scratch = np.empty_like(self._seen[0])

    def _compose_world(self, layers: Layers) -> None:
        """Draw the cover, and the lit world over it."""
        view, culler = layers.view, self._culler
        light, sight = self.light.render(layers.light, view.tiles), self.sight.render(layers.sight, view.tiles)
        origin, seen, tones = light.light_map_origin, self._seen, tone_table(layers.brightness)
        fill_sight_mask(seen, sight.light_map(), origin)
        # The world is needed only in sight and in the wall faces beside that, and the cover only out of sight.
        corner = view.left, view.top
        blit_items(self._world, culler.cull(layers.world, corner, culler.blocks_near(seen, 1, corner, view.scale)))
        blit_items(self._composed, culler.cull(layers.cover, corner, culler.blocks_near(seen, 0, corner)))
        frame, world = pixel_rows(self._composed), pixel_rows(self._world)
        light_world(frame, world, seen, light.light_map(), origin, rim_width(view.scale), *self._light_scratch)
        draw_edge_of_sight(frame, seen, self._edge_scratch)
        apply_tone_table(frame, seen, tones, len(frame) if layers.brightness else 0)
        light_faces(frame, world, seen, light.light_map(), origin, layers.faces, tones)

    def show_only(self, layer: DrawList) -> None:
        self._frame.fill(0)
        blit_items(self._frame, layer.items)

    def picture(self) -> pygame.Surface:
        return self._frame
