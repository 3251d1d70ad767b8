"""This module blends the characters' poses, plays one-shot clips, and adds turns and squash and stretch.

Every new figure must be rasterised, so figures come from a bounded set. A squash, a turn or a blend goes in a few
fixed steps, starts from a keyframe, and is never combined with another.
"""

import math
from typing import NamedTuple

from bamf.art.characters.figures import CLIPS
from bamf.geometry import TILE, Cell, Point
from bamf.render.frame import RenderFrame
from bamf.render.world.actors import Actor, PoseRequest, guard_pose, thief_pose
from bamf.sim import tuning
from bamf.sim.events import (
    Blow,
    ChuteEntered,
    Crashed,
    Dodged,
    Event,
    ItemLost,
    KnockedOut,
    LetGo,
    PickedUp,
    ReflectorTurned,
)
from bamf.sim.state import Item, Stance, Thief
from bamf.sim.world.lifts import lift_boxes

# In seconds. The thief has to keep up with the keys, and a guard can be slower.
_THIEF_BLEND, _THIEF_TURN = 0.09, 0.1
_GUARD_BLEND, _GUARD_TURN = 0.16, 0.28
_SQUASH_SECONDS = 0.2
_REFLECTOR_SECONDS = 0.3
_STALE_SECONDS = 0.25
_STEPS_PER_SECOND = 30  # of a blend or a turn
_STRETCH_STEP = 0.06

_MAX_CORPSE_FALL = 20 * TILE


class _Clip(NamedTuple):
    """A one-shot animation. It plays in place of the poses in `instead_of`, and stops early if the pose changes."""

    pose: str
    seconds: float
    instead_of: tuple[str, ...]
    cuts_in: bool = False  # It starts with no blend, which would carry the limbs on into a wall.


_LAND, _CRASH = _Clip("land", 0.12, ("idle",)), _Clip("crash", 0.36, ("idle",))
_SHOOT = _Clip("shoot", 0.3, ("aim",))
_GLANCE = _Clip("glance", 0.6, ("peer", "idle", "startled"))
_RIDE = _Clip("ride", 0.2, ("skid", "fly"))
_BUMP = _Clip("bump", 0.3, ("idle", "sneak", "run", "jump", "fall"), cuts_in=True)
_PICK_UP = _Clip("pick up", 0.3, ("idle",))
_LET_GO = _Clip("let go", 0.26, ("idle",))
_RELEASE = _Clip("release", 0.26, ("jump", "fall", "fly", "soar"))
_DODGE = _Clip("dodge", 0.35, ("aim", "ready"))
_TOPPLE = _Clip("topple", 0.55, ("down",))
_STOP, _FLOP = _Clip("stop", 0.4, ("idle",)), _Clip("flop", 0.25, ("down",))
_ON_ENTERING = {
    "dead": _Clip("collapse", 0.38, ("dead",)),
    "crumpled": _Clip("splat", 0.7, ("crumpled",), cuts_in=True),
    "down": _Clip("slump", 0.7, ("down",)),
}
_ON_LEAVING = {
    "down": _Clip("rise", 0.45, ("scan", "search", "run")),
    "thrown": _FLOP,
    "carried": _FLOP,
    "run": _STOP,
    "skid": _STOP,
}


def _stepped(elapsed: float, seconds: float) -> float:
    """Return the progress of a blend or a turn, from above 0 to 1, in a few fixed steps."""
    steps = math.ceil(seconds * _STEPS_PER_SECOND)
    return 1.0 if elapsed >= seconds else (math.floor(elapsed / seconds * steps) + 1) / (steps + 1)


class _Track:
    """One character's animation state. It is brought up to date only when the character is drawn."""

    def __init__(self, blend_seconds: float, turn_seconds: float) -> None:
        self._blend_seconds = blend_seconds
        self._turn_seconds = turn_seconds
        self._drawn_at = self._changed_at = self._turned_at = self._clip_at = -math.inf
        self._tick = 0
        self._request: PoseRequest | None = None
        self._clip: _Clip | None = None
        self._shown: PoseRequest | None = None
        self._blend_from: PoseRequest | None = None

    def play(self, clip: _Clip | None, now: float) -> None:
        self._clip, self._clip_at = clip, now

    def follow(self, pose: PoseRequest, tick: int, now: float, stretch: float = 1) -> Actor:
        """Return the actor to draw now for the requested pose, blended from what was drawn before."""
        if (pose, now) != (self._request, self._drawn_at):
            self._start_transitions(pose, tick, now)
        pose = self._with_clip(pose, now)
        if self._shown and pose.pose != self._shown.pose:
            cuts_in = self._clip is not None and self._clip.cuts_in and pose.pose == self._clip.pose
            self._blend_from, self._changed_at = None if cuts_in else self._shown, now
        self._shown = pose
        start = self._blend_from or pose
        progress = _stepped(now - self._changed_at, self._blend_seconds) if self._blend_from else 1
        share = progress * (2 - progress)  # quadratic ease-out
        turned = _stepped(now - self._turned_at, self._turn_seconds)
        if stretch != 1:
            figure = pose.key_figure._replace(stretch=stretch)
        elif turned < 1:
            figure = pose.key_figure._replace(twist=-math.cos(math.pi * (0.1 + 0.9 * turned)))
        elif progress < 1:
            figure = (pose.key_figure if pose.loops else pose.figure).eased_from(start.key_figure, share)
        else:
            figure = pose.figure
        shift = round(start.shift + (pose.shift - start.shift) * share)
        return Actor(figure, pose.facing, (pose.feet[0] + shift, pose.feet[1]), pose.is_hidden)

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
            if pose.pose != was.pose and not self._is_playing(pose, now):
                self._start_clip_between(was, pose, now)
        self._request, self._tick, self._drawn_at = pose, tick, now

    def _start_clip_between(self, was: PoseRequest, pose: PoseRequest, now: float) -> None:
        leaving, entering = _ON_LEAVING.get(was.pose), _ON_ENTERING.get(pose.pose)
        clip = leaving if leaving and pose.pose in leaving.instead_of else entering or leaving
        if clip and clip.pose in CLIPS[pose.who]:  # The thief and the guards share poses, but not every clip.
            self.play(clip, now)

    def _is_playing(self, pose: PoseRequest, now: float) -> bool:
        clip = self._clip
        return clip is not None and pose.pose in clip.instead_of and now - self._clip_at < clip.seconds

    def _with_clip(self, pose: PoseRequest, now: float) -> PoseRequest:
        clip = self._clip
        if clip and self._is_playing(pose, now):
            return pose._replace(pose=clip.pose, phase=(now - self._clip_at) / clip.seconds)
        return pose


class Animator:
    """Animates the thief, the guards and the reflectors. Squash and stretch is applied only while `elastic` is set."""

    def __init__(self) -> None:
        self.elastic = True
        self.speaking: Cell | None = None  # the place of a character who gestures as he talks
        self._now = 0.0
        self.clear()

    def clear(self) -> None:
        self._thief = _Track(_THIEF_BLEND, _THIEF_TURN)
        self._guards: dict[int, _Track] = {}
        self._stretch, self._stretched_at = 0.0, -math.inf
        self._died_at = math.inf
        self._turned_at: dict[int, float] = {}  # by reflector
        self.shattered: dict[Item, Point] = {}  # The rules forget a broken lantern, so its wreck's place is kept here.

    def update(self, seconds: float) -> None:
        self._now += seconds

    def add_event(self, event: Event, thief: Thief) -> None:
        """Play the clip that a chute, a crash, a carried thing, a blow or a reflector calls for."""
        match event:
            case ChuteEntered(upward=True):
                self.stretch_thief(0.24)
            case ChuteEntered():
                self._thief.play(_RIDE, self._now)
            case Crashed(overhead=True):
                self.stretch_thief(-0.24)
            case Crashed():
                self._thief.play(_BUMP, self._now)
            case PickedUp():
                self._thief.play(_PICK_UP, self._now)
            case LetGo():
                self._thief.play(_LET_GO if thief.stance == Stance.STANDING else _RELEASE, self._now)
            case ItemLost(place, kind, index, shattered=True):
                self.shattered[Item(kind, index)] = place
            case KnockedOut(guard=guard, blow=Blow.BOWLING | Blow.ITEM):
                self._track_of(guard).play(_TOPPLE, self._now)
            case Dodged(guard=guard):
                self._track_of(guard).play(_DODGE, self._now)
            case ReflectorTurned(reflector=reflector):
                self._turned_at[reflector] = self._now

    def reflector_lag(self, reflector: int) -> float:
        """Return the share of its latest turn that a reflector's picture has yet to make. The rules turn it at once."""
        age = (self._now - self._turned_at.get(reflector, -math.inf)) / _REFLECTOR_SECONDS
        return max(1 - age, 0) ** 2 if self.elastic else 0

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
        stretch = 0.0
        if self.elastic and (age := (self._now - self._stretched_at) / _SQUASH_SECONDS) < 1:
            stretch = self._stretch * (1 - age) * math.cos(age * 1.2 * math.pi)
        height = 1 + round(stretch / _STRETCH_STEP) * _STRETCH_STEP
        figure, facing, (x, y), _ = self._thief.follow(thief_pose(frame), frame.state.tick, self._now, height)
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
