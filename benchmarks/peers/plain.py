"""The textbook multi-pass method on headless GL.

For each sample point of each light, it clears a mask, draws extruded shadow quads into it and adds the unmasked light.
"""

import math
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from bamf.bench.scenes import VIEW, BenchScene
from bamf.lighting import Lamp, Light, Sky, Sun
from benchmarks.peers.gl import missing_gl, read_picture, time_frames
from benchmarks.peers.lamps import linear_lamp
from benchmarks.peers.result import EngineRun

LAMP_PASSES = 16
SUN_PASSES = 16
SKY_PASSES = 160

_SHADERS = Path(__file__).with_name("plain_shaders")
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

Boxes = NDArray[np.float32]
"""A row of left, top, right and bottom for each solid."""
Source = tuple[float, float, float]
"""A point (x, y, 1), or the direction (x, y, 0) of one infinitely far away."""


def run(frames: Sequence[BenchScene], size: tuple[int, int]) -> EngineRun:
    gl = _headless_context()
    try:
        renderer = _MultiPassRenderer(gl, size)
        milliseconds = time_frames(gl, renderer.draw, frames)
        device = f"{gl.info['GL_RENDERER']}, moderngl {version('moderngl')}"
        return EngineRun(device, milliseconds, read_picture(renderer.total))
    finally:
        gl.release()


class _MultiPassRenderer:
    def __init__(self, gl: moderngl.Context, size: tuple[int, int]) -> None:
        self._gl = gl
        self._size = size
        self.total = gl.framebuffer(gl.texture(size, 4, dtype="f2"))
        mask = gl.texture(size, 1)
        mask.use()
        self._mask = gl.framebuffer(mask)
        self._boxes = gl.buffer(reserve=16, dynamic=True)
        self._shadows = gl.vertex_array(_program(gl, "shadow"), [(self._boxes, "4f/i", "solid")])
        self._light = gl.vertex_array(_program(gl, "light"), [])
        gl.blend_func = moderngl.ONE, moderngl.ONE

    def draw(self, scene: BenchScene) -> None:
        boxes = np.array(scene.solids, np.float32).reshape(-1, 4)
        boxes[:, 2:] += boxes[:, :2]
        self.total.scissor = (0, 0, *self._size)
        self.total.clear()
        for light in scene.lights:
            if isinstance(light, Sun | Sky):
                self._add_daylight(light, boxes)
            else:
                self._add_lamp(linear_lamp(light, "the plain method"), boxes)

    def _add_lamp(self, lamp: Lamp, boxes: Boxes) -> None:
        near = boxes[_distances(boxes, lamp.x, lamp.y) < max(lamp.radius, lamp.size)]
        points = _disc_points(lamp)
        touching = near[_distances(near, lamp.x, lamp.y) <= lamp.size]
        # A point inside a solid gives no light.
        in_air = [point for point in points if not len(touching) or _distances(touching, *point[:2]).all()]
        self._mask.scissor = self.total.scissor = self._scissor(lamp)
        self._light.program["lamp"] = lamp.x, lamp.y, 1 / lamp.radius
        self._add_passes(lamp, in_air, 1 / len(points), near)

    def _add_daylight(self, light: Sun | Sky, boxes: Boxes) -> None:
        directions = _directions(light)
        self._mask.scissor = self.total.scissor = (0, 0, *self._size)
        self._light.program["lamp"] = 0, 0, 0
        self._add_passes(light, directions, 1 / len(directions), boxes)

    def _add_passes(self, light: Light, sources: list[Source], share: float, boxes: Boxes) -> None:
        self._light.program["color"] = tuple(channel * light.intensity * share for channel in light.color)
        if len(boxes):
            self._boxes.orphan(boxes.nbytes)
            self._boxes.write(boxes)
        for source in sources:
            self._mask.use()
            self._mask.clear(1)
            self._gl.disable(moderngl.BLEND)
            self._shadows.program["source"] = source
            self._shadows.render(moderngl.TRIANGLE_STRIP, 5, instances=len(boxes))
            self.total.use()
            self._gl.enable(moderngl.BLEND)
            self._light.render(moderngl.TRIANGLE_STRIP, 4)

    def _scissor(self, lamp: Lamp) -> tuple[int, int, int, int]:
        """Return the rectangle of pixels that the lamp can light, counted from the bottom left."""
        scale_x, scale_y = self._size[0] / VIEW.w, self._size[1] / VIEW.h
        left = math.floor((lamp.x - lamp.radius - VIEW.x) * scale_x)
        bottom = math.floor((VIEW.y + VIEW.h - lamp.y - lamp.radius) * scale_y)
        return left, bottom, math.ceil(2 * lamp.radius * scale_x) + 1, math.ceil(2 * lamp.radius * scale_y) + 1


def _distances(boxes: Boxes, x: float, y: float) -> NDArray[np.float32]:
    gaps = np.maximum(np.maximum(boxes[:, :2] - (x, y), (x, y) - boxes[:, 2:]), 0)
    distances: NDArray[np.float32] = np.hypot(gaps[:, 0], gaps[:, 1])
    return distances


def _disc_points(lamp: Lamp) -> list[Source]:
    """Return sample points on Vogel's golden-angle spiral, which covers the lamp's disc evenly."""
    count = LAMP_PASSES if lamp.size else 1
    spiral = [(lamp.size * math.sqrt((n + 0.5) / count), n * _GOLDEN_ANGLE) for n in range(count)]
    return [(lamp.x + out * math.cos(turn), lamp.y + out * math.sin(turn), 1) for out, turn in spiral]


def _directions(light: Sun | Sky) -> list[Source]:
    if isinstance(light, Sky):
        angle, spread, count = 0.0, 180.0, SKY_PASSES
    else:
        angle, spread, count = light.angle, light.spread, SUN_PASSES if light.spread else 1
    turns = [math.radians(angle + spread * ((n + 0.5) / count - 0.5)) for n in range(count)]
    return [(-math.sin(turn), -math.cos(turn), 0) for turn in turns]


def _program(gl: moderngl.Context, name: str) -> moderngl.Program:
    vertex, fragment = ((_SHADERS / f"{name}.{stage}").read_text("utf-8") for stage in ("vert", "frag"))
    program = gl.program(vertex, fragment)
    program["view"] = tuple(VIEW)
    return program


def _headless_context() -> moderngl.Context:
    settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=330, standalone=True, **settings)
    except Exception as error:  # moderngl raises nothing narrower.
        raise missing_gl(error) from error
