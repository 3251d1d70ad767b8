"""The OpenGL compositor draws the layers' lists, and runs compose.frag, face.frag and present.frag."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import moderngl
import numpy as np
import pygame

from bamf.lighting import BackendError, SceneError
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend, gl_failures
from bamf.lighting.gl.renderer import GlRenderer
from bamf.render.compose import shading
from bamf.render.compose.brightness import tone_table
from bamf.render.compose.compositor import Compositor, Layers
from bamf.render.compose.gl.batch import ShapeBatch
from bamf.render.compose.wall_faces import FACE_HARDNESS
from bamf.render.draw.draw_list import DrawList

# The atlas holds this many screens' worth of art. A frame shows about half as much.
_ATLAS_SCREENS = 10
_MIN_ATLAS_SCREEN, _MAX_ATLAS_SCREEN = 640 * 360, 2560 * 1440  # pixels


@contextmanager
def card_errors(gpu: Gpu) -> Iterator[None]:
    """Turn what goes wrong in GL, whether it is raised or only flagged, into a BackendError."""
    try:
        yield
        if (flag := gpu.call(lambda: gpu.gl.error)) != "GL_NO_ERROR":
            raise RuntimeError(flag)
    except (BackendError, SceneError):
        raise
    except Exception as error:
        raise BackendError(f"the graphics card ({gpu.name}) failed ({' '.join(str(error).split())})") from error


class GlCompositor(Compositor):
    """Composes frames in a texture, so that the light never leaves the GPU. It releases `gpu` on closing."""

    light: GlRenderer
    sight: GlRenderer

    def __init__(self, size: tuple[int, int], gpu: Gpu, art_shrink: int = 1) -> None:
        self._gpu = gpu
        self.art_shrink = art_shrink
        self._brightness: float | None = None  # that of the tone texture
        with gl_failures(gpu.release):
            light = GlRenderer(size, gpu.share())
            super().__init__(light, GlRenderer(size, gpu.share(), sibling=light))
            gpu.call(self._allocate)

    def close(self) -> None:
        try:
            with card_errors(self._gpu):
                # moderngl rebinds the last framebuffer that was used, which is an error once that has been released.
                if self._gpu.gl.screen:
                    self._gpu.call(self._gpu.gl.screen.use)
        finally:
            super().close()
            self._gpu.release()

    def compose(self, layers: Layers, meanwhile: Callable[[], None] = lambda: None) -> None:
        with card_errors(self._gpu):
            sight = self.sight.render(layers.sight, layers.view.tiles)
            self.light.render_in_sight(layers.light, sight)
        meanwhile()  # The cones read the bounced light that has just been worked out.
        origin = sight.light_map_origin
        with card_errors(self._gpu):
            self._gpu.call(self._draw_world, layers, origin)
            self._gpu.call(self._draw_faces_and_overlay, layers, origin)

    def show_only(self, layer: DrawList) -> None:
        with card_errors(self._gpu):
            self._gpu.call(self._draw_layer, self._frame, layer)

    def present(self, screen: moderngl.Framebuffer, size: tuple[int, int], area: pygame.Rect) -> None:
        """Stretch the frame over an area of a screen of that size, and make the rest black."""
        self._gpu.call(self._draw_on, screen, size, area)

    def picture(self) -> pygame.Surface:
        return pygame.image.frombytes(self._gpu.call(self._frame.texture.read), self.size, "RGBX")

    def _allocate(self) -> None:
        gpu = self._gpu
        self._frame = RenderTarget(gpu, self.size, "f1")
        self._frame.texture.filter = moderngl.LINEAR, moderngl.LINEAR
        self._frame.texture.repeat_x = self._frame.texture.repeat_y = False
        self._world, self._cover = RenderTarget(gpu, self.size, "f1"), RenderTarget(gpu, self.size, "f1")
        self._tone_texture = gpu.texture((256, 1), "f1")
        art_pixels = min(self.size[0] * self.size[1] // self.art_shrink**2, _MAX_ATLAS_SCREEN)
        self._batch = ShapeBatch(gpu, _ATLAS_SCREENS * max(art_pixels, _MIN_ATLAS_SCREEN))
        self._compose_pass = ShaderPass(gpu, "fullscreen.vert", "layers.glsl compose.frag")
        self._face_pass = ShaderPass(
            gpu, "face.vert", "layers.glsl face.frag", rim=4, air=4, art=4, depth=1, strip=1, own_light=1
        )
        self._present_pass = ShaderPass(gpu, "fullscreen.vert", "present.frag")

    def _draw_layer(self, target: RenderTarget, layer: DrawList) -> None:
        target.use(clear=True)
        self._batch.draw(layer)

    def _draw_world(self, layers: Layers, origin: tuple[int, int]) -> None:
        if layers.brightness != self._brightness:
            self._brightness = layers.brightness
            self._tone_texture.write(tone_table(layers.brightness).repeat(4))
        self._draw_layer(self._world, layers.world)
        self._draw_layer(self._cover, layers.cover)
        self._frame.use()
        blend(self._gpu.gl)
        self._compose_pass.draw(
            **self._shared_uniforms(origin),
            cover=self._cover.texture,
            rim_width=shading.rim_width(layers.view.scale),
            rim_shape=(shading.RIM_MIN_CONTRAST, shading.RIM_MAX_LIGHT, shading.RIM_GONE, shading.RIM_FADE),
            edge_color=shading.EDGE_COLOR,
            edge_shape=(shading.EDGE_MAJORITY, shading.EDGE_SLOPE, shading.EDGE_OPACITY),
        )

    def _draw_faces_and_overlay(self, layers: Layers, origin: tuple[int, int]) -> None:
        gl = self._gpu.gl
        blend(gl, moderngl.FUNC_ADD)
        gl.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        faces, shared = layers.faces.astype(np.float32), self._shared_uniforms(origin)
        self._face_pass.draw(faces, **shared, frame_size=self.size, hardness=FACE_HARDNESS)
        self._batch.draw(layers.overlay)

    def _shared_uniforms(self, origin: tuple[int, int]) -> dict[str, Any]:
        return {
            "world": self._world.texture,
            "light": self.light.texture,
            "sight": self.sight.texture,
            "light_map_origin": origin,
            "tones": self._tone_texture,
            "bands": (shading.DIM, shading.BRIGHT),
            "bright_step": shading.BRIGHT_STEP,
            "top_up_luma": shading.TOP_UP_LUMA,
            "band_blend": shading.BAND_BLEND,
            "shadow_tint": shading.SHADOW_TINT,
        }

    def _draw_on(self, screen: moderngl.Framebuffer, size: tuple[int, int], area: pygame.Rect) -> None:
        from_the_bottom = area.left, size[1] - area.bottom, *area.size
        screen.scissor = (0, 0, *size)
        screen.viewport = from_the_bottom
        screen.use()
        screen.clear()
        blend(self._gpu.gl)
        self._present_pass.draw(frame=self._frame.texture, area=from_the_bottom)
