from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
import pygame

from bamf.lighting.gl.context import Gpu, Pass, Target, blend, gl_failures
from bamf.lighting.gl.renderer import GlRenderer
from bamf.render.compositor import CHALK_FROM, EDGE_OF_SIGHT, Compositor, Layers
from bamf.render.faces import LEAST_LIGHT
from bamf.render.tone import tone_table


class GlCompositor(Compositor):
    """The light never leaves the GPU. Takes over `gpu`, and releases it on closing."""

    light: GlRenderer
    sight: GlRenderer

    def __init__(self, size: tuple[int, int], gpu: Gpu) -> None:
        self._gpu = gpu
        with gl_failures(gpu.release):
            super().__init__(GlRenderer(size, gpu.share()), GlRenderer(size, gpu.share()))
            gpu.call(self._allocate)
        self._overlay = pygame.Surface(size, pygame.SRCALPHA)

    def close(self) -> None:
        super().close()
        self._gpu.release()

    def compose(self, layers: Layers, draw_overlay: Callable[[pygame.Surface], None]) -> None:
        origin = self.light.render(layers.light, layers.view.tiles).sheet_origin
        self.sight.render(layers.sight, layers.view.tiles)
        # Blending onto black gives premultiplied colours, except where alpha is 0: there pygame only copies.
        self._overlay.fill((0, 0, 0, 1))
        draw_overlay(self._overlay)
        self._gpu.call(self._draw_layers, layers, origin)

    def show_only(self, picture: pygame.Surface) -> None:
        self._gpu.call(self._start_frame)
        self._gpu.call(self._draw_picture, picture)

    def present(self, window_size: tuple[int, int], corner: tuple[int, int]) -> None:
        """Draw the frame in the window, that far from its bottom left corner."""
        screen = self._gpu.gl.screen
        screen.scissor = (0, 0, *window_size)
        screen.viewport = (*corner, *self.size)
        screen.use()
        screen.clear()
        blend(self._gpu.gl)
        self._present.draw(frame=self._frame.texture, corner=corner)

    def picture(self) -> pygame.Surface:
        return pygame.image.frombytes(self._gpu.call(self._frame.texture.read), self.size, "RGBX")

    def _allocate(self) -> None:
        gpu = self._gpu
        self._frame = Target(gpu, self.size, "f1")
        self._world, self._sheet = gpu.texture(self.size, "f1"), gpu.texture(self.size, "f1")
        self._cover, self._tones = gpu.texture(self.size, "f1"), gpu.texture((256, 1), "f1")
        self._compose = Pass(gpu, "cover.vert", "layers.glsl compose.frag")
        self._faces = Pass(gpu, "face.vert", "layers.glsl face.frag", rim=4, air=4)
        self._picture = Pass(gpu, "cover.vert", "picture.frag")
        self._present = Pass(gpu, "cover.vert", "present.frag")

    def _start_frame(self) -> None:
        self._frame.use()
        blend(self._gpu.gl)

    def _draw_layers(self, layers: Layers, origin: tuple[int, int]) -> None:
        view, gl = layers.view, self._gpu.gl
        self._cover.write(layers.cover.get_view("0"))
        self._tones.write(tone_table(layers.brightness).repeat(4))
        self._world.write(layers.world.get_view("0"))
        shared: dict[str, Any] = {
            "world": self._world,
            "light": self.light.texture,
            "sight": self.sight.texture,
            "sheet_origin": origin,
            "tones": self._tones,
        }
        self._start_frame()
        self._compose.draw(**shared, cover=self._cover, chalk_from=CHALK_FROM, edge_of_sight=EDGE_OF_SIGHT)
        blend(gl, moderngl.FUNC_ADD)
        gl.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        faces = layers.faces.astype(np.float32)
        self._faces.draw(faces, **shared, frame_size=self.size, depth=view.scale, least_light=LEAST_LIGHT)
        gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._draw_picture(self._overlay)

    def _draw_picture(self, picture: pygame.Surface) -> None:
        self._sheet.write(picture.get_view("0"))
        self._picture.draw(picture=self._sheet)
