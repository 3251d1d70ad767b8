"""Turns what happens into what is only for show: smoke, dust, rings, shake and the figures' motion.

All of it is drawn unlit and casts no light, so it never misleads about what guards see.
"""

import math
from collections.abc import Iterable

from bamf.geometry import TILE, Point, sign, within
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.rays import NoiseReach, Visibility
from bamf.render.frame import RenderFrame
from bamf.render.fx import flashes, particles
from bamf.render.fx.flashes import Flash
from bamf.render.fx.particles import Burst, ParticleSystem
from bamf.render.fx.puffs import Puffs
from bamf.render.world.actors import Actor, guard_pose, thief_pose
from bamf.render.world.animation import Animator
from bamf.sim import tuning
from bamf.sim.events import (
    Bounced,
    Event,
    FellIntoPile,
    GuardStepped,
    LampPutOut,
    Landed,
    Noise,
    ObjectiveTaken,
    Teleported,
    TeleportRefused,
)
from bamf.sim.state import AlertState, Death, DeathCause, Stance, State, Thief

_FOOTSTEPS_CARRY = 14 * TILE
_MOST_FLASHES = 40
_SHAKE_LASTS = 0.28  # seconds
_SHOT_SHAKE, _LOUD_SHAKE, _HARDEST_SHAKE = 0.2, 0.13, 0.25  # tiles
# Dust is kicked up a little above the floor, which would hide it.
_ANKLE = tuning.length(0.14)


class Effects:
    def __init__(self) -> None:
        self.animator, self._now = Animator(), 0.0
        self.clear()

    @property
    def reduced_motion(self) -> bool:
        """Leaves out shake, squash and trails."""
        return not self.animator.elastic

    @reduced_motion.setter
    def reduced_motion(self, reduced: bool) -> None:
        self.animator.elastic = not reduced

    @property
    def shake(self) -> tuple[float, float]:
        """How far to move the camera, in tiles."""
        seconds = self._now - self._shaken_at
        if self.reduced_motion or seconds >= _SHAKE_LASTS:
            return 0.0, 0.0
        size = self._shake * (1 - seconds / _SHAKE_LASTS) ** 2
        return 0.4 * size * math.sin(47 * seconds), size * math.cos(62 * seconds)

    def clear(self) -> None:
        self.animator.clear()
        self._particles, self._puffs = ParticleSystem(), Puffs()
        self._flashes: list[tuple[float, Flash]] = []
        self._last: RenderFrame | None = None
        self._shake, self._shaken_at = 0.0, -math.inf

    def add(self, events: Iterable[Event], frame: RenderFrame) -> None:
        """Called after each tick, even one without events: some effects come from how the state has changed."""
        last, self._last = self._last, frame
        before = last if last and last.state.tick == frame.state.tick - 1 else None
        for event in events:
            self._add_event(event, frame, before)
        if before:
            self._add_footwork(frame.thief, before.thief, frame.state.tick)
            self._add_mishaps(frame, before.state)

    def update(self, seconds: float) -> None:
        self._now += seconds
        self.animator.update(seconds)
        self._particles.expire(self._now)
        self._puffs.expire(self._now)
        self._flashes = [(born, flash) for born, flash in self._flashes if self._now - born < flash.seconds]

    def draw(self, brush: Brush, sight: Visibility) -> None:
        self._puffs.draw(brush, sight, self._now)
        self._particles.draw(brush, sight, self._now)
        for born, flash in self._flashes:
            flash.draw(brush, sight, (self._now - born) / flash.seconds)

    def _add_event(self, event: Event, frame: RenderFrame, before: RenderFrame | None) -> None:
        match event:
            case Noise(urgent=urgent):
                self._flash(flashes.NoiseRing(NoiseReach(frame, event), urgent))
            case Teleported(end, start):
                self._add_teleport(start, end, before or frame)
            case Landed(place, speed):
                self._add_landing(place, speed)
            case Bounced(place):
                self._emit(particles.BOUNCE, _above(place))
                self.animator.stretch_thief(0.25)
            case FellIntoPile(place):
                self._emit(particles.STRAW, (place[0], place[1] - TILE // 2))
            case ObjectiveTaken(place):
                self._emit(particles.SPARKLE, place)
            case LampPutOut(place):
                self._emit(particles.SHARDS, place)
            case TeleportRefused(aim):
                self._flash(flashes.Ripple(aim, colors.DANGER))
            case GuardStepped(place):
                # Only the steps of a guard who cannot be seen are worth showing.
                chest = place[0], place[1] - TILE
                if within(chest, frame.thief.centre, _FOOTSTEPS_CARRY) and not frame.sees(chest):
                    self._flash(flashes.Ripple(place, colors.FAINT))

    def _add_teleport(self, start: Point, end: Point, before: RenderFrame) -> None:
        pose, feet = thief_pose(before), (start[0], start[1] + before.thief.height // 2)
        for flash in (
            flashes.Glow(start),
            flashes.Glow(end),
            flashes.AfterImage(Actor(pose.figure, pose.facing, feet), start),
        ):
            self._flash(flash)
        if not self.reduced_motion:
            self._flash(flashes.Trail(start, end))
        self._puffs.depart(start, self._now)
        self._puffs.arrive(end, self._now)
        self._emit(particles.EMBERS, end)
        self.animator.stretch_thief(0.3)

    def _add_landing(self, place: Point, speed: int) -> None:
        self.animator.land(speed)
        force = speed / tuning.LOUD
        if speed > tuning.SPRING_LEAST:
            for aim in (-80, 80):
                self._emit(particles.DUST._replace(amount=round(6 * force), spread=10), _above(place), aim, 3.4 * force)
        if speed >= tuning.LOUD:
            self._emit(particles.GRIT, _above(place))
            self._jolt(_LOUD_SHAKE * force)

    def _add_footwork(self, thief: Thief, was: Thief, tick: int) -> None:
        feet, backward = _above((thief.x, thief.y)), -70 * sign(thief.vx)
        if thief.jumping and thief.vy < min(was.vy, 0) - tuning.JUMP_CUT:
            self.animator.stretch_thief(0.14)
            for aim in (-70, 70):
                self._emit(particles.DUST, _above((was.x, was.y)), aim, 1.2)
        elif thief.stance == Stance.STANDING and abs(thief.vx) > tuning.SNEAK:
            if thief.crouched or thief.vx * thief.facing < 0:
                if tick % 3 == 0:
                    self._emit(particles.DUST, feet, backward / 2)
            elif thief.stride < was.stride or abs(was.vx) <= tuning.SNEAK:
                self._emit(particles.DUST, feet, backward)

    def _add_mishaps(self, frame: RenderFrame, before: State) -> None:
        state = frame.state
        for index, left in state.devices.crumbling:
            if left == tuning.CRUMBLE_RETURNS:
                self._emit(particles.RUBBLE, frame.level.crumbles[index].centre, 180)
        if state.tally.takedowns > before.tally.takedowns:
            for guard, was in zip(state.guards, before.guards, strict=True):
                if guard.alert_state == AlertState.DOWN != was.alert_state:
                    self._emit(particles.IMPACT, guard.eye)
        if state.death and not before.death:
            self._add_death(frame, state.death)

    def _add_death(self, frame: RenderFrame, death: Death) -> None:
        self.animator.kill_thief()
        if death.cause == DeathCause.SHOT and death.guard is not None:
            self._flash(flashes.Shot(guard_pose(frame, death.guard).muzzle, frame.thief.centre))
            self._emit(particles.IMPACT, frame.thief.centre)
            self.animator.shoot(death.guard)
            self._jolt(_SHOT_SHAKE)

    def _flash(self, flash: Flash) -> None:
        self._flashes = [*self._flashes[1 - _MOST_FLASHES :], (self._now, flash)]

    def _emit(self, burst: Burst, place: Point, aim: float = 0, force: float = 1) -> None:
        light = self._last.state.light / tuning.BRIGHT if self._last else 0
        self._particles.emit(burst, place, self._now, aim, force, light)

    def _jolt(self, tiles: float) -> None:
        self._shake, self._shaken_at = min(tiles, _HARDEST_SHAKE), self._now


def _above(feet: Point) -> Point:
    return feet[0], feet[1] - _ANKLE
