"""This module blends the characters' poses, plays one-shot clips, and adds turns and squash and stretch."""

import math
from typing import NamedTuple

from bamf.art.characters.rig import Figure
from bamf.geometry import TILE
from bamf.render.frame import RenderFrame
from bamf.render.world.actors import Actor, PoseRequest, guard_pose, thief_pose
from bamf.sim import tuning
from bamf.sim.world.lifts import lift_boxes

# In seconds. The thief has to keep up with the keys, and a guard can be slower.
_THIEF_BLEND, _THIEF_TURN = 0.09, 0.1
_GUARD_BLEND, _GUARD_TURN = 0.16, 0.28
_SQUASH_SECONDS = 0.2
_STALE_SECONDS = 0.25

_MAX_CORPSE_FALL = 20 * TILE


class _Clip(NamedTuple):
    """A one-shot animation. It plays in place of the poses in `instead_of`, and stops early if the pose changes."""

    pose: str
    seconds: float
    instead_of: tuple[str, ...]


_LAND, _CRASH = _Clip("land", 0.12, ("idle",)), _Clip("crash", 0.36, ("idle",))
_SHOOT = _Clip("shoot", 0.3, ("aim",))
_GLANCE = _Clip("glance", 0.6, ("peer", "idle", "startled"))
_ON_ENTERING = {"dead": _Clip("collapse", 0.38, ("dead",)), "down": _Clip("slump", 0.55, ("down",))}
_ON_LEAVING = {"down": _Clip("rise", 0.45, ("scan", "search", "run"))}


class _Track:
    """One character's animation state. It is brought up to date only when the character is drawn."""

    def __init__(self, blend_seconds: float, turn_seconds: float) -> None:
        self._blend_seconds = blend_seconds
        self._turn_seconds = turn_seconds
        self._drawn_at = self._changed_at = self._turned_at = self._clip_at = -math.inf
        self._tick = 0
        self._pose = ""
        self._request: PoseRequest | None = None
        self._clip: _Clip | None = None
        # Each of these two is a figure and its sideways shift.
        self._shown: tuple[Figure, int] | None = None
        self._blend_from: tuple[Figure, int] | None = None

    def play(self, clip: _Clip | None, now: float) -> None:
        self._clip, self._clip_at = clip, now

    def follow(self, pose: PoseRequest, tick: int, now: float) -> Actor:
        """Return the actor to draw now for the requested pose, blended from what was drawn before."""
        if (pose, now) != (self._request, self._drawn_at):
            self._start_transitions(pose, tick, now)
        pose = self._with_clip(pose, now)
        if pose.pose != self._pose:
            self._pose = pose.pose
            self._blend_from = self._shown
            self._changed_at = now
        figure, shift = pose.figure, pose.shift
        # The blend starts one tick in, so that the figure moves in the very frame that the pose changes.
        progress = (now - self._changed_at + 1 / tuning.TICKS_PER_SECOND) / self._blend_seconds
        if self._blend_from and progress < 1:
            share = progress * (2 - progress)  # quadratic ease-out
            figure = figure.eased_from(self._blend_from[0], share)
            shift = round(self._blend_from[1] + (shift - self._blend_from[1]) * share)
        self._shown = figure, shift
        if (turned := (now - self._turned_at) / self._turn_seconds) < 1:
            figure = figure._replace(twist=-math.cos(math.pi * (0.2 + 0.8 * turned)))
        return Actor(figure, pose.facing, (pose.feet[0] + shift, pose.feet[1]))

    def _start_transitions(self, pose: PoseRequest, tick: int, now: float) -> None:
        """Start the turn or the clip that a change of facing or pose calls for."""
        was = self._request
        if was is None or tick < self._tick or not 0 < now - self._drawn_at < _STALE_SECONDS:
            # Out of view, in a still picture or while time runs back, there is no motion to carry on from.
            self._shown = self._blend_from = self._clip = None
            self._turned_at = -math.inf
        else:
            if pose.facing != was.facing:
                self._turned_at = now
            if pose.pose != was.pose and (clip := _ON_ENTERING.get(pose.pose) or _ON_LEAVING.get(was.pose)):
                self.play(clip, now)
        self._request, self._tick, self._drawn_at = pose, tick, now

    def _with_clip(self, pose: PoseRequest, now: float) -> PoseRequest:
        clip = self._clip
        if clip and pose.pose in clip.instead_of and now - self._clip_at < clip.seconds:
            return pose._replace(pose=clip.pose, phase=(now - self._clip_at) / clip.seconds)
        return pose


class Animator:
    """Animates the thief and the guards. Squash and stretch is applied only while `elastic` is set."""

    def __init__(self) -> None:
        self.elastic = True
        self._now = 0.0
        self.clear()

    def clear(self) -> None:
        self._thief = _Track(_THIEF_BLEND, _THIEF_TURN)
        self._guards: dict[int, _Track] = {}
        self._stretch, self._stretched_at = 0.0, -math.inf
        self._died_at = math.inf

    def update(self, seconds: float) -> None:
        self._now += seconds

    def stretch_thief(self, amount: float) -> None:
        """Make the thief taller by that share for a moment, or shorter if it is negative."""
        self._stretch, self._stretched_at = amount, self._now

    def land(self, speed: int) -> None:
        """Squash the thief, and play a landing clip if he came down fast enough."""
        self.stretch_thief(-0.26 * min(speed / tuning.LOUD, 1))
        if speed > tuning.SPRING_LEAST:
            self._thief.play(_CRASH if speed >= tuning.LOUD else _LAND, self._now)

    def kill_thief(self) -> None:
        self._died_at = self._now

    def shoot(self, guard: int) -> None:
        self._track_of(guard).play(_SHOOT, self._now)

    def glance_back(self, guard: int) -> None:
        self._track_of(guard).play(_GLANCE, self._now)

    def thief(self, frame: RenderFrame) -> Actor:
        figure, facing, (x, y) = self._thief.follow(thief_pose(frame), frame.state.tick, self._now)
        if self.elastic and (age := (self._now - self._stretched_at) / _SQUASH_SECONDS) < 1:
            figure = figure._replace(stretch=1 + self._stretch * (1 - age) * math.cos(age * 1.2 * math.pi))
        return Actor(figure, facing, (x, y + self._corpse_fall(frame)))

    def guard(self, frame: RenderFrame, index: int) -> Actor:
        return self._track_of(index).follow(guard_pose(frame, index), frame.state.tick, self._now)

    def _track_of(self, guard: int) -> _Track:
        if guard not in self._guards:
            self._guards[guard] = _Track(_GUARD_BLEND, _GUARD_TURN)
        return self._guards[guard]

    def _corpse_fall(self, frame: RenderFrame) -> int:
        """Return how far the dead thief has fallen.

        The rules stop at a death, and would leave a thief who is shot in the air lying on nothing.
        """
        if not frame.state.death:
            return 0
        ticks = max(self._now - self._died_at, 0) * tuning.TICKS_PER_SECOND
        fall = round(min(tuning.GRAVITY * ticks * ticks / 2, _MAX_CORPSE_FALL))
        return frame.terrain.drop(frame.thief.box, fall, lift_boxes(frame.runtime, frame.state.devices))
