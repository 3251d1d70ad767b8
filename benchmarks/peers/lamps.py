"""Checks that refuse the lights that a driver would draw wrongly."""

from collections.abc import Iterable

from bamf.lighting import Lamp, Light
from benchmarks.peers.result import UnsupportedSceneError


def linear_lamp(light: Light, peer: str) -> Lamp:
    """Return the light if it is an all-round lamp with linear falloff, or else raise UnsupportedSceneError."""
    if not isinstance(light, Lamp):
        raise UnsupportedSceneError(f"{peer} has no {type(light).__name__} light")
    if light.falloff != "linear" or light.cone < 360:
        raise UnsupportedSceneError(f"the driver for {peer} draws only all-round lamps with linear falloff")
    return light


def linear_lamps(lights: Iterable[Light], peer: str) -> list[Lamp]:
    return [linear_lamp(light, peer) for light in lights]
