"""Builds the lighting scene of a state, and reads the light on a body.

The screen and the guards both take their scene from here, so they cannot disagree.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from bamf.geometry import TILE, Box, Point, sin_cos
from bamf.level.model import SecurityCamera
from bamf.lighting import Lamp, Scene
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.changing_lamps import lamp_at
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import ItemKind, State

_TORCH = Lamp(
    0, 0, tuning.TORCH_RADIUS, tuning.TORCH_SIZE, tuning.TORCH_COLOR, tuning.TORCH_INTENSITY, cone=tuning.TORCH_CONE
)
_GLOW = Lamp(0, 0, size=tuning.GLOW_SIZE, color=tuning.GLOW_COLOR)
# The guards, the screen and the cursor all ask for one tick's scene, and in between the cursor looks some ticks ahead.
_TICKS_KEPT = 16


class LightBand(IntEnum):
    """The three levels of light that guards tell apart."""

    DARK = 0
    DIM = 1
    BRIGHT = 2

    @classmethod
    def of(cls, light: int) -> "LightBand":
        """Return the band of a light reading, which is in thousandths of full."""
        return cls.BRIGHT if light >= tuning.BRIGHT else cls.DIM if light >= tuning.DIM else cls.DARK


def scene_of(runtime: LevelRuntime, state: State, calm: bool = False) -> Scene:
    """Return every light of a state, among its occluders: the lamps, torches, searchlights, loot and lanterns.

    With `calm`, which is only for the screen, no lamp flickers or swings.
    """
    lamps = [
        _torch(each.type.torch_hand, each.x, each.y, each.facing, each.gaze) for each in state.guards if each.torch
    ]
    lamps += _timed_lamps(runtime, runtime.flipped(state), state.devices.snuffed, state.tick, calm)
    for index in runtime.glowing:
        loot = runtime.level.objectives[index]
        x, y = _in_tiles(state.thief.centre if has(state.taken, index) else loot.cell.centre)
        lamps.append(_GLOW._replace(x=x, y=y, radius=loot.glow))
    if runtime.level.entities["lantern"]:
        lamps += _lanterns(runtime, state)
    return _with_lamps(runtime.fixed_scene(state), tuple(lamps))


_with_lamps = lru_cache(maxsize=_TICKS_KEPT)(Scene.with_lamps)


@runtime_cache(maxsize=4)  # A thief who stands still in steady light is read once.
def light_on(runtime: LevelRuntime, scene: Scene, body: Box, direct_only: bool = False, is_far: bool = False) -> int:
    """Return the light on a body in thousandths of full: the brightest channel, averaged from head to feet.

    `is_far` says that it may be far from the thief, which changes only how long readings take.
    """
    x, height = (body.left + body.right) // 2, body.bottom - body.top
    points = [(x, body.top + height * share // 100) for share in tuning.LIGHT_READ_AT]
    readings = light_at(runtime, scene, points, direct_only, is_far)
    return sum(readings) // len(readings)


def light_at(
    runtime: LevelRuntime, scene: Scene, points: Sequence[Point], direct_only: bool = False, is_far: bool = False
) -> list[int]:
    """Return the brightest channel of the light at each point, in thousandths of full."""
    if not scene.lights:
        return [0] * len(points)
    probe = runtime.far_probe if is_far else runtime.probe
    read = probe.direct_light_at if direct_only else probe.light_at
    readings = read(scene, np.array([_in_tiles(point) for point in points], np.float64)).tolist()
    return [round(max(channels) * 1000) for channels in readings]


def is_camera_on(runtime: LevelRuntime, state: State, camera: SecurityCamera) -> bool:
    """Return whether a camera or a searchlight is on, as its wires now stand."""
    return camera.on != (camera.glyph in runtime.flipped(state))


def camera_angle(camera: SecurityCamera, tick: int) -> float:
    """Return where a camera or a searchlight points, in degrees. Its sweep starts towards the side it leans to."""
    period = tuning.ticks(camera.period)
    swing = sin_cos(360 * (tick % period) / period)[0] * camera.sweep / 2
    return camera.direction + (swing if camera.direction >= 0 else -swing)


def _lanterns(runtime: LevelRuntime, state: State) -> Iterator[Lamp]:
    """Yield the light of each lantern. A carried one shines from the thief's centre, so it is never in a wall."""
    places = [(each.item, each.centre) for each in state.loose]
    if state.thief.carrying:
        places.append((state.thief.carrying, state.thief.centre))
    for (kind, index), place in places:
        if kind == ItemKind.LANTERN:
            yield Lamp(*_in_tiles(place), size=tuning.GLOW_SIZE, **runtime.level.entities[kind][index].fields)


@runtime_cache(maxsize=_TICKS_KEPT)
def _timed_lamps(runtime: LevelRuntime, flipped: frozenset[str], snuffed: int, tick: int, calm: bool) -> list[Lamp]:
    """Return the lights that change with the tick alone: the searchlights, and then the lamps."""
    lit = (index for index in runtime.changing_lamps if runtime.is_lit_with(flipped, snuffed, index))
    return _searchlights(runtime, flipped, tick) + [lamp_at(runtime.level.lamps[index], tick, calm) for index in lit]


def _searchlights(runtime: LevelRuntime, flipped: frozenset[str], tick: int) -> list[Lamp]:
    return [
        Lamp(
            *_in_tiles(each.cell.centre),
            each.radius,
            tuning.SEARCHLIGHT_SIZE,
            each.color,
            each.intensity,
            direction=camera_angle(each, tick),
            cone=each.cone,
        )
        for each in runtime.level.cameras
        if each.has_beam and each.on != (each.glyph in flipped)
    ]


@lru_cache(maxsize=2048)  # A searching guard stands still for most of the time.
def _torch(hand: tuple[float, float], x: int, y: int, facing: int, gaze: int) -> Lamp:
    """Return the torch of a guard whose feet are at (x, y)."""
    forward, up = hand
    direction = facing * (tuning.TORCH_DIRECTION + gaze * tuning.TORCH_LIFT)
    return _TORCH._replace(x=x / TILE + facing * forward, y=y / TILE - up, direction=direction)


def _in_tiles(point: Point) -> tuple[float, float]:
    return point[0] / TILE, point[1] / TILE
