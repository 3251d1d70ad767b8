"""Particles: dust, straw, rubble and sparks. Each path is a closed-form function of age, so none needs stepping."""

import math
from typing import NamedTuple

import numpy as np

from bamf.art.vector import Rgb
from bamf.geometry import Point
from bamf.lighting.jit import Record, Records, helper, kernel
from bamf.render.draw.brush import Array, Brush, packed, put_vertex
from bamf.render.draw.colors import AMBER, GOLD, MAGIC, PAPER
from bamf.render.draw.draw_list import COLUMNS
from bamf.render.draw.rays import Visibility, in_tiles

_MAX_PARTICLES = 256
# Positions and velocities are complex numbers.
_PARTICLE = np.dtype(
    [(name, np.complex128) for name in ("start", "velocity")]
    + [
        (name, np.float64)
        for name in ("born", "life", "radius", "growth", "opacity", "drag", "gravity", "lag", "color")
    ]
)


class Burst(NamedTuple):
    """An emitter preset, in tiles and seconds. Each particle's speed, life and size is from half to all of these."""

    color: Rgb
    amount: int
    speed: float
    spread: float  # degrees either side of where it is aimed
    life: float
    size: float
    growth: float = -0.7  # of its size, by the end
    opacity: float = 1
    drag: float = 5
    gravity: float = 0
    lag: float = 0  # seconds of tail that a particle leaves; with none it is a soft cloud
    scatter: float = 0.1  # how far from the emitter a particle may start
    glows: bool = False


DUST = Burst((214, 204, 196), 3, 2.4, 22, 0.45, 0.15, growth=1.2, opacity=0.5, gravity=-3)
GRIT = Burst((190, 180, 170), 7, 9, 60, 0.4, 0.05, drag=1, gravity=34, lag=0.012)
STRAW = Burst((214, 164, 56), 22, 11, 55, 0.8, 0.05, growth=0, drag=3.5, gravity=16, lag=0.045, scatter=0.4)
BOUNCE = Burst((255, 150, 196), 9, 15, 38, 0.3, 0.06, drag=7, lag=0.05, scatter=0.3, glows=True)
RUBBLE = Burst((132, 88, 62), 9, 2.5, 100, 0.7, 0.18, growth=-0.4, drag=0.3, gravity=26, lag=0.008, scatter=0.4)
SHARDS = Burst((200, 214, 230), 10, 5, 180, 0.6, 0.05, drag=1, gravity=24, lag=0.02)
SPLINTERS = Burst((206, 150, 88), 9, 13, 55, 0.9, 0.085, growth=-0.2, drag=2, gravity=24, lag=0.04, scatter=0.45)
SAWDUST = Burst((206, 180, 144), 3, 3, 180, 0.8, 0.4, growth=1.2, opacity=0.4, gravity=2, scatter=0.4)
SPARKS = Burst(AMBER, 14, 10, 80, 0.7, 0.06, drag=2.5, gravity=18, lag=0.03, glows=True)
SPARKLE = Burst(GOLD, 16, 13, 180, 0.6, 0.085, drag=6, gravity=3, lag=0.04, glows=True)
EMBERS = Burst(MAGIC, 9, 9, 180, 0.7, 0.05, drag=5, gravity=-5, lag=0.03, scatter=0.3, glows=True)
IMPACT = Burst(PAPER, 8, 13, 180, 0.22, 0.06, drag=9, lag=0.05, glows=True)


class ParticleSystem:
    """Holds the live particles in one structured array. When it is full, the oldest are dropped."""

    def __init__(self) -> None:
        self._particles = np.empty(0, _PARTICLE)
        self._rng = np.random.default_rng(0)

    def emit(self, burst: Burst, place: Point, now: float, aim: float = 0, force: float = 1, light: float = 1) -> None:
        """Emit a burst towards `aim`, in degrees clockwise from up. `light`, from 0 to 1, dims what does not glow."""
        rng, count = self._rng, burst.amount
        particles = np.empty(count, _PARTICLE)
        angles = np.radians(aim + rng.uniform(-burst.spread, burst.spread, count))
        speeds, lives, sizes = rng.uniform(0.5, 1, (3, count))
        particles["start"] = (rng.uniform(-burst.scatter, burst.scatter, (count, 2)) + in_tiles(place)) @ (1, 1j)
        particles["velocity"] = -1j * np.exp(1j * angles) * speeds * burst.speed * force
        particles["born"] = now
        particles["life"] = lives * burst.life
        particles["radius"] = sizes * burst.size * force**0.35
        for name in ("growth", "opacity", "drag", "gravity", "lag"):
            particles[name] = getattr(burst, name)
        shade = 1 if burst.glows else 0.45 + 0.55 * min(light, 1)
        red, green, blue = (round(channel * shade) for channel in burst.color)
        particles["color"] = packed((red, green, blue))
        self._particles = np.concatenate([self._particles, particles])[-_MAX_PARTICLES:]

    def expire(self, now: float) -> None:
        if len(self._particles):
            self._particles = self._particles[now - self._particles["born"] < self._particles["life"]]

    def draw(self, brush: Brush, sight: Visibility, now: float) -> None:
        if count := len(self._particles):
            clouds, streaks = np.empty((count, COLUMNS)), np.empty((count, 2, COLUMNS))
            _place_particles(self._particles, float(now), clouds, streaks)
            seen = sight.sees(clouds)
            brush.add_discs(clouds[seen], softness=0.4)
            brush.add_lines(streaks[seen], capped=True)


@kernel
def _place_particles(particles: Records, now: float, clouds: Array, streaks: Array) -> None:
    """Write each particle both as a cloud and as a streak. The one that it is not has no radius."""
    for index in range(len(particles)):
        particle = particles[index]
        seconds = now - particle.born
        age = seconds / particle.life
        head, tail = _position(particle, seconds), _position(particle, max(seconds - particle.lag, 0.0))
        opacity, color = particle.opacity * min(1.6 * (1 - age), 1.0), particle.color
        radius = particle.radius * (1 + particle.growth * age)
        cloud_radius, streak_radius = (0.0, radius) if particle.lag > 0 else (radius, 0.0)
        put_vertex(clouds[index], head.real, head.imag, cloud_radius, opacity, color)
        put_vertex(streaks[index, 0], head.real, head.imag, streak_radius, opacity, color)
        put_vertex(streaks[index, 1], tail.real, tail.imag, 0.35 * streak_radius, opacity, color)


@helper
def _position(particle: Record, seconds: float) -> complex:
    """Return where a particle is at that age, under gravity and linear drag."""
    coasted = -math.expm1(-particle.drag * seconds) / particle.drag
    place: complex = particle.start + particle.velocity * coasted
    return place + 1j * float(particle.gravity * (seconds - coasted) / particle.drag)
