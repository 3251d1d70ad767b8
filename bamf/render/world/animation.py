"""Remembers how each figure last looked, so that it eases between poses, turns round, lands and falls down."""

import math
from typing import NamedTuple

from bamf.art.characters.rig import Figure
from bamf.geometry import TILE
from bamf.render.frame import RenderFrame
from bamf.render.world.actors import Actor, PoseRequest, guard_pose, thief_pose
from bamf.sim import tuning
from bamf.sim.world.devices import lift_boxes

# In seconds. The thief has to keep up with the keys, and a guard can take his time.
_THIEF_EASES, _THIEF_TURNS = 0.09, 0.1
_GUARD_EASES, _GUARD_TURNS = 0.16, 0.28
_SPRINGS_BACK = 0.2
_FORGOTTEN_AFTER = 0.25

_FARTHEST_TUMBLE = 20 * TILE


class _Clip(NamedTuple):
    """A pose that plays once in place of another, for as long as that one lasts."""

    pose: str
    seconds: float
    instead_of: tuple[str, ...]


_LAND, _CRASH = _Clip("land", 0.12, ("idle",)), _Clip("crash", 0.36, ("idle",))
_SHOOT = _Clip("shoot", 0.3, ("aim",))
_ON_ENTERING = {"dead": _Clip("collapse", 0.38, ("dead",)), "down": _Clip("slump", 0.55, ("down",))}
_ON_LEAVING = {"down": _Clip("rise", 0.45, ("scan", "search", "run"))}


class _Track:
    """One figure's recent past. It is brought up to date only when the figure is drawn."""

    def __init__(self, eases: float, turns: float) -> None:
        self._eases, self._turns = eases, turns
        self._seen_at = self._changed_at = self._turned_at = self._clip_at = -math.inf
        self._tick, self._pose = 0, ""
        self._cue: PoseRequest | None = None
        self._clip: _Clip | None = None
        # Each is a figure and its shift.
        self._shown: tuple[Figure, int] | None = None
        self._start: tuple[Figure, int] | None = None

    def play(self, clip: _Clip | None, now: float) -> None:
        self._clip, self._clip_at = clip, now

    def follow(self, pose: PoseRequest, tick: int, now: float) -> Actor:
        if (pose, now) != (self._cue, self._seen_at):
            self._notice(pose, tick, now)
        pose = self._with_clip(pose, now)
        if pose.pose != self._pose:
            self._pose, self._start, self._changed_at = pose.pose, self._shown, now
        figure, shift = pose.figure, pose.shift
        # Starting a tick in, he moves in the very frame that the pose changes.
        eased = (now - self._changed_at + 1 / tuning.TICKS_PER_SECOND) / self._eases
        if self._start and eased < 1:
            share = eased * (2 - eased)
            figure = figure.eased_from(self._start[0], share)
            shift = round(self._start[1] + (shift - self._start[1]) * share)
        self._shown = figure, shift
        if (turned := (now - self._turned_at) / self._turns) < 1:
            figure = figure._replace(twist=-math.cos(math.pi * (0.2 + 0.8 * turned)))
        return Actor(figure, pose.facing, (pose.feet[0] + shift, pose.feet[1]))

    def _notice(self, pose: PoseRequest, tick: int, now: float) -> None:
        was = self._cue
        if was is None or tick < self._tick or not 0 < now - self._seen_at < _FORGOTTEN_AFTER:
            # Out of view, in a still picture or while time runs back, there is no motion to carry on from.
            self._shown = self._start = self._clip = None
            self._turned_at = -math.inf
        else:
            if pose.facing != was.facing:
                self._turned_at = now
            if pose.pose != was.pose and (clip := _ON_ENTERING.get(pose.pose) or _ON_LEAVING.get(was.pose)):
                self.play(clip, now)
        self._cue, self._tick, self._seen_at = pose, tick, now

    def _with_clip(self, pose: PoseRequest, now: float) -> PoseRequest:
        clip = self._clip
        if clip and pose.pose in clip.instead_of and now - self._clip_at < clip.seconds:
            return pose._replace(pose=clip.pose, phase=(now - self._clip_at) / clip.seconds)
        return pose


class Animator:
    """The thief and the guards, in motion. Without `elastic`, nobody squashes or stretches."""

    def __init__(self) -> None:
        self.elastic, self._now = True, 0.0
        self.clear()

    def clear(self) -> None:
        self._thief = _Track(_THIEF_EASES, _THIEF_TURNS)
        self._guards: dict[int, _Track] = {}
        self._stretch, self._stretched_at, self._died_at = 0.0, -math.inf, math.inf

    def update(self, seconds: float) -> None:
        self._now += seconds

    def stretch_thief(self, amount: float) -> None:
        """Make him taller by that share, or shorter if it is negative, for a moment."""
        self._stretch, self._stretched_at = amount, self._now

    def land(self, speed: int) -> None:
        self.stretch_thief(-0.26 * min(speed / tuning.LOUD, 1))
        if speed > tuning.SPRING_LEAST:
            self._thief.play(_CRASH if speed >= tuning.LOUD else _LAND, self._now)

    def kill_thief(self) -> None:
        self._died_at = self._now

    def shoot(self, guard: int) -> None:
        self._track_of(guard).play(_SHOOT, self._now)

    def thief(self, frame: RenderFrame) -> Actor:
        figure, facing, (x, y) = self._thief.follow(thief_pose(frame), frame.state.tick, self._now)
        if self.elastic and (age := (self._now - self._stretched_at) / _SPRINGS_BACK) < 1:
            figure = figure._replace(stretch=1 + self._stretch * (1 - age) * math.cos(age * 1.2 * math.pi))
        return Actor(figure, facing, (x, y + self._tumble(frame)))

    def guard(self, frame: RenderFrame, index: int) -> Actor:
        return self._track_of(index).follow(guard_pose(frame, index), frame.state.tick, self._now)

    def _track_of(self, guard: int) -> _Track:
        if guard not in self._guards:
            self._guards[guard] = _Track(_GUARD_EASES, _GUARD_TURNS)
        return self._guards[guard]

    def _tumble(self, frame: RenderFrame) -> int:
        """The rules stop at a death, and would leave a thief who is shot in the air lying on nothing."""
        if not frame.state.death:
            return 0
        ticks = max(self._now - self._died_at, 0) * tuning.TICKS_PER_SECOND
        fall = round(min(tuning.GRAVITY * ticks * ticks / 2, _FARTHEST_TUMBLE))
        return frame.terrain.drop(frame.thief.box, fall, lift_boxes(frame.runtime, frame.state.devices))
