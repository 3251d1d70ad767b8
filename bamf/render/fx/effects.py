"""This module turns the simulation's events into visual effects: smoke, dust, rings, screen shake and animation cues.

All of it is drawn unlit and casts no light, so it never misleads about what guards see.
"""

import math
from collections.abc import Sequence

from bamf.geometry import TILE, Point, sign, within
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import NoiseReach, Visibility
from bamf.render.frame import RenderFrame
from bamf.render.fx import flashes, momentum, particles
from bamf.render.fx.callouts import Callouts
from bamf.render.fx.flashes import Flash
from bamf.render.fx.particles import Burst, ParticleSystem
from bamf.render.fx.puffs import Puffs
from bamf.render.speech.dialogue import Dialogue
from bamf.render.world.actors import Actor, guard_pose, thief_pose
from bamf.render.world.animation import Animator
from bamf.sim import tuning
from bamf.sim.events import (
    BellRung,
    Bounced,
    Died,
    Event,
    FellIntoPile,
    FloorCollapsed,
    GlancedBack,
    GuardStepped,
    Jumped,
    KnockedOut,
    LampPutOut,
    Landed,
    LockdownAdvanced,
    Noise,
    ObjectiveTaken,
    ShotFired,
    SprintStarted,
    Stepped,
    Teleported,
    TeleportRefused,
)
from bamf.sim.state import Stance, Thief

_FOOTSTEP_RANGE = 14 * TILE
_MAX_FLASHES = 40
_SHAKE_SECONDS = 0.28
_SHOT_SHAKE, _LOUD_SHAKE, _MAX_SHAKE = 0.2, 0.13, 0.25  # tiles
# Dust is kicked up a little above the floor, which would hide it.
_ANKLE = tuning.length(0.14)
# A jump that adds no more speed than this, as when the thief is already rising, has no effect to show.
_MIN_JUMP_BOOST = tuning.JUMP_CUT + tuning.GRAVITY


class Effects:
    """Holds the live effects. They run on their own clock, which `update` advances, and never affect the rules."""

    def __init__(self) -> None:
        self.animator = Animator()
        self.dialogue = Dialogue()
        self._now = 0.0
        self.clear()

    @property
    def reduced_motion(self) -> bool:
        """Return whether screen shake, squash and stretch, and decorative streaks are left out."""
        return not self.animator.elastic

    @reduced_motion.setter
    def reduced_motion(self, reduced: bool) -> None:
        self.animator.elastic = not reduced

    @property
    def shake(self) -> tuple[float, float]:
        """Return how far the screen shake moves the camera now, in tiles."""
        seconds = self._now - self._shaken_at
        if self.reduced_motion or seconds >= _SHAKE_SECONDS:
            return 0.0, 0.0
        size = self._shake * (1 - seconds / _SHAKE_SECONDS) ** 2
        return 0.4 * size * math.sin(47 * seconds), size * math.cos(62 * seconds)

    @property
    def seconds_since_lockdown(self) -> float:
        """Return how long ago the lockdown last rose, which is infinite if it has not."""
        return self._now - self._locked_down_at

    def clear(self) -> None:
        self.animator.clear()
        self._particles = ParticleSystem()
        self._puffs = Puffs()
        self.clear_news()
        self._flashes: list[tuple[float, Flash]] = []
        self._light = 0.0  # on the thief, where 1 is bright
        self._shake, self._shaken_at = 0.0, -math.inf

    def clear_news(self) -> None:
        """Drop the callouts, the spoken line and the lockdown's banner, which a rewind makes untrue."""
        self._callouts = Callouts()
        self.dialogue.interrupt()
        self._locked_down_at = -math.inf

    def add(self, events: Sequence[Event], frame: RenderFrame) -> None:
        """Start the effects of one tick, given its events and the state after it. Call it even with no events."""
        self._light = frame.state.light / tuning.BRIGHT
        for event in events:
            self._add_event(event, frame)
            self.animator.add_event(event, frame.thief)
            self._callouts.add(event, frame, self._now)
        self.dialogue.listen(events, frame)
        self.animator.speaking = self.dialogue.speaking
        self._add_running_dust(events, frame.thief, frame.state.tick)
        # These come last, so that they are drawn over the dust and the noise rings.
        for event in events:
            self._add_damage(event, frame)

    def update(self, seconds: float) -> None:
        """Let time pass, and drop the effects that have ended."""
        self._now += seconds
        self.animator.update(seconds)
        self._particles.expire(self._now)
        self._puffs.expire(self._now)
        self._callouts.expire(self._now)
        self._flashes = [(born, flash) for born, flash in self._flashes if self._now - born < flash.seconds]

    def draw(self, brush: Brush, sight: Visibility) -> None:
        self._puffs.draw(brush, sight, self._now)
        self._particles.draw(brush, sight, self._now)
        for born, flash in self._flashes:
            flash.draw(brush, sight, (self._now - born) / flash.seconds)

    def draw_callouts(self, ui: UiCanvas, brush: Brush, sight: Visibility, frame: RenderFrame) -> None:
        self._callouts.draw(ui, brush, sight, frame, self._now)

    def _add_event(self, event: Event, frame: RenderFrame) -> None:
        match event:
            case Noise(urgent=urgent):
                self._flash(flashes.NoiseRing(NoiseReach(frame, event), urgent))
            case Teleported():
                self._add_teleport(event, frame)
            case Jumped(place, boost) if frame.thief.jumping and boost > _MIN_JUMP_BOOST:
                self.animator.stretch_thief(0.14)
                for aim in (-70, 70):
                    self._emit(particles.DUST, _above(place), aim, 1.2)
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
            case GlancedBack(guard=guard):
                self.animator.glance_back(guard)
            case BellRung(bell=bell, muffled=False):
                self._flash(flashes.Ringing(frame.level.bells[bell].cell, shakes=not self.reduced_motion))
            case LockdownAdvanced():
                self._locked_down_at = self._now
            case GuardStepped(place):
                # Only the steps of a guard who cannot be seen are worth showing.
                chest = place[0], place[1] - TILE
                if within(chest, frame.thief.centre, _FOOTSTEP_RANGE) and not frame.sees(chest):
                    self._flash(flashes.Ripple(place, colors.FAINT))

    def _add_teleport(self, teleport: Teleported, frame: RenderFrame) -> None:
        start, bend, end = teleport.start, teleport.bend, teleport.place
        at_departure = frame.state._replace(thief=teleport.departed, tick=frame.state.tick - 1, death=None)
        pose = thief_pose(RenderFrame(frame.runtime, at_departure))
        for flash in (
            flashes.Glow(start),
            flashes.Glow(end),
            flashes.AfterImage(Actor(pose.figure, pose.facing, pose.feet), start),
        ):
            self._flash(flash)
        # Where the rules keep a trail, this streak would pass for a bright stretch of it.
        if not (self.reduced_motion or frame.state.trails):
            self._flash(flashes.Trail((start, bend, end) if bend else (start, end)))
        if bend:
            self._flash(flashes.Ripple(bend, colors.MAGIC))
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
            self._shake_screen(_LOUD_SHAKE * force)

    def _add_running_dust(self, events: Sequence[Event], thief: Thief, tick: int) -> None:
        """Kick up dust at each stride, and steadily during a slide or a skid."""
        if thief.stance != Stance.STANDING or abs(thief.vx) <= tuning.SNEAK:
            return
        feet = _above((thief.x, thief.y))
        backward = -70 * sign(thief.vx)
        if thief.is_hurtling:
            self._emit(particles.DUST._replace(amount=2, size=0.22), feet, backward / 2, abs(thief.vx) / tuning.LOUD)
        elif thief.crouched or thief.vx * thief.facing < 0:
            if tick % 3 == 0:
                self._emit(particles.DUST, feet, backward / 2)
        elif any(map(_is_stride, events)):
            self._emit(particles.DUST, feet, backward)

    def _add_damage(self, event: Event, frame: RenderFrame) -> None:
        for emission in momentum.emissions_of(event, frame):
            self._emit(*emission)
        if momentum.is_jolt(event, frame):
            self._shake_screen(_LOUD_SHAKE)
        match event:
            case FloorCollapsed(place):
                self._emit(particles.RUBBLE, place, 180)
            case KnockedOut(guard=guard):
                self._emit(particles.IMPACT, frame.state.guards[guard].eye)
            case ShotFired(guard=guard, thief=target):
                self._flash(flashes.Shot(guard_pose(frame, guard).muzzle, target))
                self._emit(particles.IMPACT, target)
                self.animator.shoot(guard)
                self._shake_screen(_SHOT_SHAKE)
            case Died():
                self.animator.kill_thief()

    def _flash(self, flash: Flash) -> None:
        self._flashes = [*self._flashes[1 - _MAX_FLASHES :], (self._now, flash)]

    def _emit(self, burst: Burst, place: Point, aim: float = 0, force: float = 1) -> None:
        self._particles.emit(burst, place, self._now, aim, force, self._light)

    def _shake_screen(self, tiles: float) -> None:
        self._shake, self._shaken_at = min(tiles, _MAX_SHAKE), self._now


def _above(feet: Point) -> Point:
    return feet[0], feet[1] - _ANKLE


def _is_stride(event: Event) -> bool:
    return isinstance(event, SprintStarted) or (isinstance(event, Stepped) and not event.on_landing)
