"""The CPU compositor, whose numba kernels do what compose.frag and face.frag do on GL.

The light and sight buffers wrap round (toroidal addressing), and `origin` is where the frame's corner lies in them.
"""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.lighting.cpu.renderer import CpuRenderer
from bamf.lighting.jit import Ints, helper, kernel
from bamf.lighting.pixels import FULL_LIGHT, LightMap, Pixels, lit_pixel
from bamf.render.compose.brightness import tone_table
from bamf.render.compose.compositor import EDGE_OF_SIGHT, FOG_GLOW_THRESHOLD, Compositor, Layers
from bamf.render.compose.upscale import lerp_pixels, upscale
from bamf.render.compose.wall_faces import MIN_FACE_LIGHT
from bamf.render.draw.brush import packed
from bamf.render.draw.culling import Culler
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import blit_items, prepare_kernels
from bamf.render.draw.surfaces import opaque_surface, pixel_rows
from bamf.render.view import View

_Bytes = NDArray[np.uint8]

# A row is composed in spans of this many pixels, since most are far from all that is in sight and are skipped.
_SPAN = 128


class CpuCompositor(Compositor):
    """Composes frames into a pygame surface."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(CpuRenderer(size), CpuRenderer(size))
        self.render_scale = 1.0  # Live frames draw all but the overlay at this share of their width and height.
        self._frame = opaque_surface(size)
        self._allocate(size)
        prepare_kernels()
        self._culler.prepare()
        pixel, view = np.zeros((1, 1), np.uint32), View(0, 0, (1, 1), 1)
        upscale(pixel, view, pixel, view)

    def world_view(self, view: View) -> View:
        share = self.render_scale
        if share == 1 or not self.is_live:
            return view
        # One more pixel covers what is lost in rounding the corner down.
        width, height = (math.ceil(side * share) + 1 for side in view.size)
        return View(math.floor(view.left * share), math.floor(view.top * share), (width, height), view.scale * share)

    def compose(self, layers: Layers) -> None:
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
        # 1 for each pixel in sight, with a border of 0.
        self._seen = np.zeros((size[1] + 2, size[0] + 2), np.uint8)

    def _compose_world(self, layers: Layers) -> None:
        """Draw the fog, and the lit world over it."""
        view, culler = layers.view, self._culler
        light, sight = self.light.render(layers.light, view.tiles), self.sight.render(layers.sight, view.tiles)
        origin, seen, tones = light.light_map_origin, self._seen, tone_table(layers.brightness)
        _fill_sight_mask(seen, sight.light_map(), origin)
        # The world is needed only in sight, and in the wall faces beside that.
        corner, depth = (view.left, view.top), float(view.scale)
        blit_items(self._world, culler.cull(layers.world, corner, culler.blocks_near(seen, corner, depth)))
        blit_items(self._composed, culler.cull(layers.cover, corner))
        frame, world = pixel_rows(self._composed), pixel_rows(self._world)
        _compose(frame, world, seen, light.light_map(), origin, FOG_GLOW_THRESHOLD, packed(EDGE_OF_SIGHT))
        _apply_tone_table(frame, seen, tones, len(frame) if layers.brightness else 0)
        min_light = round(MIN_FACE_LIGHT * FULL_LIGHT)
        _light_faces(frame, world, seen, light.light_map(), origin, layers.faces, depth, min_light, tones)

    def show_only(self, layer: DrawList) -> None:
        self._frame.fill(0)
        blit_items(self._frame, layer.items)

    def picture(self) -> pygame.Surface:
        return self._frame


@kernel
def _fill_sight_mask(seen: _Bytes, sight: LightMap, origin: tuple[int, int]) -> None:
    """Threshold the sight buffer into `seen`."""
    height, width = seen.shape[0] - 2, seen.shape[1] - 2
    unwrapped = min(width, sight.shape[2] - origin[0])
    for y in range(height):
        row = (origin[1] + y) % sight.shape[1]
        for start, end, column in ((0, unwrapped, origin[0]), (unwrapped, width, 0)):
            out, amounts = seen[y + 1, start + 1 : end + 1], sight[0, row, column:]
            for x in range(len(out)):
                out[x] = amounts[x] > FULL_LIGHT // 2


@kernel
def _compose(
    frame: Pixels,
    world: Pixels,
    seen: _Bytes,
    light: LightMap,
    origin: tuple[int, int],
    glow_threshold: int,
    edge: int,
) -> None:
    """Write the world times the light where `seen` is set, on a frame that holds the fog."""
    width, u32 = frame.shape[1], np.uint32
    unwrapped = min(width, light.shape[2] - origin[0])
    for y in range(len(frame)):
        row, end = (origin[1] + y) % light.shape[1], 0
        while end < width:
            start, end = end, min(end + _SPAN, unwrapped if end < unwrapped else width)
            out, art = frame[y, start:end], world[y, start:end]
            above, level, below = seen[y, start + 1 :], seen[y + 1, start:], seen[y + 2, start + 1 :]
            near_sight = np.uint8(level[len(out)] | level[len(out) + 1])
            for x in range(len(out)):
                near_sight = np.uint8(near_sight | above[x] | level[x] | below[x])
            if not near_sight:
                continue
            column = origin[0] + start if start < unwrapped else start - unwrapped
            red, green, blue = light[0, row, column:], light[1, row, column:], light[2, row, column:]
            for x in range(len(out)):
                brightest = u32(max(red[x], green[x], blue[x]) >> 8)
                threshold = u32(brightest + u32(glow_threshold))
                lit = _with_fog_glow(lit_pixel(art[x], red[x], green[x], blue[x]), out[x], threshold)
                on_the_edge = above[x] | below[x] | level[x] | level[x + 2]
                fogged = u32(out[x] + (u32(edge) if on_the_edge else u32(0)))
                out[x] = lit if level[x + 1] else fogged


@kernel
def _apply_tone_table(frame: Pixels, seen: _Bytes, tones: _Bytes, rows: int) -> None:
    """Apply the brightness setting to the pixels in sight, in the first `rows` rows.

    It is called even with no rows to do, so that it compiles at launch and not when the setting first changes.
    """
    for y in range(rows):
        out, in_sight = frame[y], seen[y + 1, 1:]
        for x in range(len(out)):
            if in_sight[x]:
                out[x] = _tone_mapped(out[x], tones)


@kernel
def _light_faces(
    frame: Pixels,
    world: Pixels,
    seen: _Bytes,
    light: LightMap,
    origin: tuple[int, int],
    faces: Ints,
    depth: float,
    min_light: int,
    tones: _Bytes,
) -> None:
    """Light each wall face with the light of the nearest pixel of air, fading out over `depth` pixels."""
    per_square = 256 / (depth * depth)
    for face in range(len(faces)):
        left, top, right, bottom = faces[face, 0], faces[face, 1], faces[face, 2], faces[face, 3]
        if not _is_any_air_seen(seen, faces, face):
            continue
        for y in range(top, bottom):
            near_y = min(max(y, faces[face, 5]), faces[face, 7] - 1)
            row = (origin[1] + near_y) % light.shape[1]
            for x in range(left, right):
                near_x = min(max(x, faces[face, 4]), faces[face, 6] - 1)
                column = origin[0] + near_x
                column -= light.shape[2] if column >= light.shape[2] else 0
                if seen[near_y + 1, near_x + 1]:
                    share = 256 - int(((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y)) * per_square)
                    red = _saturating_add(light[0, row, column], min_light)
                    green = _saturating_add(light[1, row, column], min_light)
                    blue = _saturating_add(light[2, row, column], min_light)
                    lit = _tone_mapped(lit_pixel(world[y, x], red, green, blue), tones)
                    frame[y, x] = lerp_pixels(frame[y, x], np.uint32(lit), np.uint32(max(share, 0)))


@helper
def _is_any_air_seen(seen: _Bytes, faces: Ints, face: int) -> bool:
    """Return whether any of the pixels that light a face is in sight. Most faces are out of sight."""
    left = min(max(faces[face, 0], faces[face, 4]), faces[face, 6] - 1)
    right = min(max(faces[face, 2] - 1, faces[face, 4]), faces[face, 6] - 1)
    top = min(max(faces[face, 1], faces[face, 5]), faces[face, 7] - 1)
    bottom = min(max(faces[face, 3] - 1, faces[face, 5]), faces[face, 7] - 1)
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            if seen[y + 1, x + 1]:
                return True
    return False


@helper
def _with_fog_glow(lit: np.uint32, fog: np.uint32, threshold: np.uint32) -> np.uint32:
    """Let the fog's bright lines show through a dark pixel, in a cold grey (red, green and blue as 3:4:5)."""
    u32 = np.uint32
    glow = u32(max(u32(fog >> 8 & 255), threshold) - threshold)
    red = max(u32(lit & 0xFF0000), u32(u32(glow - u32(glow >> 2)) << 16))
    green = max(u32(lit & 0xFF00), u32(glow << 8))
    blue = max(u32(lit & 0xFF), u32(glow + u32(glow >> 2)))
    return u32(red | green | blue)


@helper
def _tone_mapped(pixel: np.uint32, tones: _Bytes) -> int:
    return int(tones[pixel >> 16 & 255]) << 16 | int(tones[pixel >> 8 & 255]) << 8 | int(tones[pixel & 255])


@helper
def _saturating_add(light: int, min_light: int) -> np.uint16:
    return np.uint16(min(light + min_light, FULL_LIGHT))
