"""The driver for pygame-light2d, with a light map at the picture's full resolution."""

import math
import os
from collections.abc import Sequence
from importlib.metadata import version
from types import ModuleType
from typing import Any

import moderngl

from bamf.bench.scenes import VIEW, BenchScene
from bamf.lighting import Lamp
from benchmarks.peers.gl import missing_gl, read_picture, time_frames
from benchmarks.peers.lamps import linear_lamps
from benchmarks.peers.result import EngineRun, PeerUnavailableError, UnsupportedSceneError

NAME = "pygame-light2d"
# This is the length of the arrays in the library's shader.
MAX_SOLIDS = 256
# The library's falloff is always a smoothstep, squared. Made this much wider and dimmer, it comes nearest to a
# straight line. With the true radius it takes about half the time and has seven times the error.
RADIUS_FIT = 1.5
BRIGHTNESS_FIT = 0.9
# The library softens shadows only by blurring the whole light map. A wider blur is slower and less like true penumbrae.
SOFT_BLUR_PIXELS = 1


def run(frames: Sequence[BenchScene], size: tuple[int, int]) -> EngineRun:
    """Draw and time the frames. This works once a process, since moderngl does not find a second window's context."""
    lamps = linear_lamps(frames[0].lights, NAME)
    if len(frames[0].solids) > MAX_SOLIDS:
        raise UnsupportedSceneError(f"{NAME} holds at most {MAX_SOLIDS} solids")
    # pygame and SDL read these as they start.
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame

    try:
        import pygame_light2d
    except ImportError as error:
        raise PeerUnavailableError(f"{NAME} is missing ({error}); run: uv sync --group peers") from error

    pygame.init()
    try:
        engine = _open_engine(pygame_light2d, size)
        engine.shadow_blur_radius = SOFT_BLUR_PIXELS if any(lamp.size for lamp in lamps) else 0
        engine.lights = [_point_light(pygame_light2d, lamp) for lamp in lamps]
        engine.hulls = [pygame_light2d.Hull([]) for _ in frames[0].solids]
        milliseconds = time_frames(engine.ctx, lambda scene: _draw(engine, scene), frames)
        device = f"{engine.ctx.info['GL_RENDERER']}, {NAME} {version(NAME)}"
        return EngineRun(device, milliseconds, read_picture(engine.ctx.screen))
    finally:
        pygame.quit()


def _open_engine(light2d: ModuleType, size: tuple[int, int]) -> Any:
    try:
        # Positions are in its native resolution, so it scales the view to the picture by itself.
        engine = light2d.LightingEngine(screen_res=size, native_res=(int(VIEW.w), int(VIEW.h)), lightmap_res=size)
    except Exception as error:  # moderngl raises nothing narrower.
        raise missing_gl(error) from error
    engine.set_ambient(0, 0, 0)
    engine.clear(255, 255, 255)
    # Its own blending multiplies the summed light by the summed falloff, so that lamps brighten each other.
    engine.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
    return engine


def _point_light(light2d: ModuleType, lamp: Lamp) -> Any:
    # Its shader squares the power along with the falloff.
    power = math.sqrt(lamp.intensity * BRIGHTNESS_FIT)
    light = light2d.PointLight((lamp.x, lamp.y), power=power, radius=lamp.radius * RADIUS_FIT)
    light.set_color(*(255 * channel for channel in lamp.color))
    return light


def _draw(engine: Any, scene: BenchScene) -> None:
    for hull, (x, y, w, h) in zip(engine.hulls, scene.solids, strict=True):
        hull.vertices = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
    for light, lamp in zip(engine.lights, linear_lamps(scene.lights, NAME), strict=True):
        light.position = lamp.x, lamp.y
    engine.render()
