"""Framing decides where the camera should be, given the things that ought to be on screen. Lengths are in tiles.

Each axis is framed by itself. Every subject allows a range of centres, and the ranges are intersected in order of
importance, so that a subject gives way only to one that matters more.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bamf.geometry import TILE, Point
from bamf.render.frame import RenderFrame
from bamf.sim import tuning
from bamf.sim.state import OUT_OF_ACTION, Status

TilePoint = tuple[float, float]

LAG_SECONDS = 0.22  # how far the camera's smoothing trails a goal that moves steadily
THIEF_MARGIN = 1.5  # The thief is never nearer than this to an edge that can scroll.
_SUBJECT_MARGIN = 3.0
# These are shares of half the view.
_CURSOR_MARGIN = 0.06
_COMFORTABLE_MARGIN = 0.3
_ROOM_TO_RUN, _MAX_ROOM = 0.6, 1.25  # how much is shown ahead of a moving thief, whatever the cursor is on
_MAX_LOOK_AHEAD = 0.45
_LEAD_STARTS, _MAX_LEAD = 0.35, 0.35
_LEAD_GAIN = 0.5
# The camera looks ahead by only the speed beyond a run or a jump, or it would swing at every turn and hop.
_EVERYDAY_SPEEDS = tuning.RUN, tuning.JUMP
_LOOK_AHEAD_TICKS = tuning.ticks(0.8)


class Interval(NamedTuple):
    """A range of places along one axis."""

    low: float
    high: float

    @classmethod
    def around(cls, middle: float, radius: float) -> "Interval":
        return cls(middle - radius, middle + radius)

    def clamp(self, value: float) -> float:
        return max(self.low, min(value, self.high))

    def narrowed(self, other: "Interval") -> "Interval":
        """Return the part that is also in `other` or, if there is none, the end that is nearest to it."""
        return Interval(self.clamp(other.low), self.clamp(other.high))

    def including(self, value: float) -> "Interval":
        return Interval(min(self.low, value), max(self.high, value))


class Target(NamedTuple):
    """The place to which a replay will teleport in so many seconds."""

    place: TilePoint
    seconds: float


class Subjects(NamedTuple):
    """The things that the camera tries to show, apart from the cursor."""

    thief: TilePoint
    velocity: TilePoint = (0, 0)  # in tiles a second
    ahead: TilePoint = (0, 0)  # how far the thief is about to travel
    threats: tuple[TilePoint, ...] = ()  # nearest first
    target: Target | None = None


def subjects_in(frame: RenderFrame, target: Target | None, looks_ahead: bool) -> Subjects:
    """Return the thief, where he is heading, and whoever is noticing him or aiming at him."""
    thief = frame.thief
    centre = thief.x / TILE, (thief.y - tuning.HEIGHT / 2) / TILE  # Crouching does not move this.
    threats = sorted(((x / TILE, y / TILE) for x, y in _threats(frame)), key=lambda eye: math.dist(eye, centre))
    subjects = Subjects(centre, threats=tuple(threats), target=target)
    if not looks_ahead or frame.state.status != Status.PLAYING:
        return subjects
    velocity = thief.vx * tuning.TICKS_PER_SECOND / TILE, thief.vy * tuning.TICKS_PER_SECOND / TILE
    return subjects._replace(velocity=velocity, ahead=_travel(frame))


def _threats(frame: RenderFrame) -> Iterator[Point]:
    """Yield the eye of each watcher who is noticing the thief, and the place on any mirror where he shows."""
    for guard in frame.state.guards:
        # An aim that never fades is only paused, for as long as its guard searches. Showing him would give him away.
        holds_aim = guard.aim and guard.type.aim_fade
        if (holds_aim or guard.detection.unseen < tuning.METER_HOLDS) and guard.alert_state not in OUT_OF_ACTION:
            yield from filter(None, (guard.detection.bend, guard.eye))
    for camera, detection in zip(frame.level.cameras, frame.state.cameras, strict=True):
        if detection.unseen < tuning.METER_HOLDS:
            yield from filter(None, (detection.bend, camera.cell.centre))


def _travel(frame: RenderFrame) -> TilePoint:
    """Return how far ahead of the thief to look. That stops at a wall or a floor, so that a landing is not overshot."""
    thief = frame.thief
    dx, dy = (
        math.copysign(max(abs(speed) - everyday, 0) * _LOOK_AHEAD_TICKS, speed)
        for speed, everyday in zip((thief.vx, thief.vy), _EVERYDAY_SPEEDS, strict=True)
    )
    dx += thief.vx * tuning.ticks(LAG_SECONDS)
    steps = math.ceil(2 * math.hypot(dx, dy) / TILE)
    x, y = thief.x, thief.y - 1 if dy > 0 else thief.eye[1]
    for step in range(steps):
        cell = int(x + dx * (step + 1) / steps) // TILE, int(y + dy * (step + 1) / steps) // TILE
        if cell in frame.terrain.solid or (dy > 0 and cell in frame.level.one_way):
            return dx * step / steps / TILE, dy * step / steps / TILE
    return dx / TILE, dy / TILE


class Axis(NamedTuple):
    """One axis of a view: 0 is across and 1 is down. `half` is half of the view, and `extent` is all of the map."""

    number: int
    half: float
    extent: int

    @property
    def on_the_map(self) -> Interval:
        """Return the centres that show as little as possible of what is outside the map."""
        return Interval.around(self.extent / 2, max(self.extent / 2 - self.half, 0))

    def showing(self, place: float, margin: float) -> Interval:
        """Return the centres that show a place at least `margin` from the edge."""
        return Interval.around(place, self.half - margin)

    def keeping(self, cursor: TilePoint, centre: float) -> Interval:
        """Return the centres that keep the cursor's place on screen. A cursor at the edge never pushes the view."""
        return self.showing(cursor[self.number], _CURSOR_MARGIN * self.half).including(centre)

    def allowed(self, subjects: Subjects, cursor: TilePoint | None, centre: float) -> Interval:
        """Return the centres that show the most important subjects, for a camera that is now at `centre`."""
        thief, ahead = self._thief(subjects), subjects.ahead[self.number]
        allowed = self.on_the_map.narrowed(self.showing(thief, THIEF_MARGIN))
        if ahead and not subjects.target:
            least = 0 if self.number else _ROOM_TO_RUN * self.half
            room = min(least + 2 * abs(self._still_ahead(subjects)), _MAX_ROOM * self.half)
            allowed = allowed.narrowed(self.showing(thief + math.copysign(room, ahead), THIEF_MARGIN))
        if cursor:
            allowed = allowed.narrowed(self.keeping(cursor, centre))
        targets = [subjects.target.place] if subjects.target else []
        for place in (*targets, *subjects.threats):
            # Where there is too little room for the full margin, the thief and the other subject share what there is.
            margin = min(_SUBJECT_MARGIN, self.half - abs(place[self.number] - thief) / 2)
            if margin >= THIEF_MARGIN:
                allowed = allowed.narrowed(self.showing(place[self.number], margin))
        return allowed.narrowed(self.showing(thief, _COMFORTABLE_MARGIN * self.half))

    def ideal(self, subjects: Subjects, lead_towards: TilePoint | None) -> float:
        """Return the centre that shows what is ahead of the thief, and leads a little towards a far place."""
        thief = self._thief(subjects)
        offset = Interval.around(0, _MAX_LOOK_AHEAD * self.half).clamp(self._still_ahead(subjects))
        if lead_towards and not subjects.ahead[self.number]:
            distance = lead_towards[self.number] - thief
            excess = distance - Interval.around(0, _LEAD_STARTS * self.half).clamp(distance)
            offset = Interval.around(0, _MAX_LEAD * self.half).clamp(_LEAD_GAIN * excess)
        return thief + offset

    def _thief(self, subjects: Subjects) -> float:
        """Return where the thief will be by the time that the camera has caught up."""
        lag = Interval.around(0, abs(subjects.velocity[self.number]) * LAG_SECONDS)
        return subjects.thief[self.number] + lag.clamp(subjects.ahead[self.number])

    def _still_ahead(self, subjects: Subjects) -> float:
        """Return how much farther the thief will be about to travel by then."""
        return subjects.thief[self.number] + subjects.ahead[self.number] - self._thief(subjects)
