"""Predicts how the thief's flight ends: a fall, and any chutes, boards and skids on its way.

The flight is first followed with the guards standing still. Only if they could change it is its start played again
with the nearest of them acting.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from bamf.geometry import Point
from bamf.sim.events import Blow, BoardsBroken, Crashed, Dodged, Ducked, Event, HelmetHit, KnockedOut
from bamf.sim.preview.guard_range import LOOK_AHEAD
from bamf.sim.preview.interference import could_interfere
from bamf.sim.preview.look_ahead import LookAhead
from bamf.sim.preview.tracker import FlightTracker
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State


class Landing(StrEnum):
    """The outcomes of a fall. Guards can hear a loud one."""

    SOFT = auto()
    LOUD = auto()
    FATAL = auto()


class Fall(NamedTuple):
    """The worst landing before the thief comes to rest, and where his feet are after each tick."""

    landing: Landing
    path: list[Point]


class DropOutcome(StrEnum):
    """The results of a drop attack."""

    DOWNS = auto()
    DUCKED = auto()
    HELMET = auto()


class Drop(NamedTuple):
    """The first drop attack of a fall: its result, and the index of its target."""

    outcome: DropOutcome
    guard: int


class Impacts(NamedTuple):
    """What a flight hits on its way, each by index and in order."""

    boards: tuple[int, ...] = ()  # the groups of boards that break
    bowled: tuple[int, ...] = ()  # the guards who are bowled over
    dodged_by: tuple[int, ...] = ()  # the guards who step aside
    crash: Point | None = None  # where the feet are at the last loud or fatal blow against a wall or a ceiling


class Flight(NamedTuple):
    """All that is predicted of a flight."""

    fall: Fall
    drop: Drop | None
    impacts: Impacts
    tripped: State | None  # the state just after the thief first throws a wire, if he does

    @property
    def blows(self) -> tuple[Drop | None, tuple[int, ...], tuple[int, ...]]:
        """The drop attack, the guards who are bowled over, and those who dodge."""
        return self.drop, self.impacts.bowled, self.impacts.dodged_by

    def looks_like(self, other: "Flight") -> bool:
        """Return whether two flights take the same path, hit the same things, and both throw a wire or neither."""
        is_same = (self.fall, self.drop, self.impacts) == (other.fall, other.drop, other.impacts)
        return is_same and (self.tripped is None) == (other.tripped is None)


FlightPredictor = Callable[[LevelRuntime, State, Sequence[Command]], Flight]


def predict_fall(runtime: LevelRuntime, state: State, commands: Sequence[Command] = ()) -> Fall:
    """Return only the path and the landing of `predict_flight`."""
    return predict_flight(runtime, state, commands).fall


def predict_flight(runtime: LevelRuntime, state: State, commands: Sequence[Command] = ()) -> Flight:
    """Play the commands, and hold the last one's buttons until the flight is over."""
    alone = follow_alone(runtime, state, commands)
    if could_interfere(runtime, state, alone):
        return FlightAmongGuards(runtime, state, commands, alone.path).finish()
    return flight_of(alone)


def follow_alone(runtime: LevelRuntime, state: State, commands: Sequence[Command]) -> FlightTracker:
    """Follow a flight to its end with the guards standing still."""
    tracker = FlightTracker(runtime, state)
    for command in commands:
        tracker.play(command)
    tracker.finish()
    return tracker


class FlightAmongGuards:
    """A flight whose start is played with the guards near `path` acting, all at once or a few ticks at a time."""

    def __init__(self, runtime: LevelRuntime, state: State, commands: Sequence[Command], path: Sequence[Point]) -> None:
        self._look_ahead = LookAhead(runtime, state, path[:LOOK_AHEAD])
        self._tracker = FlightTracker(runtime, state)
        for command in commands:
            self._tracker.play(command, self._look_ahead.step)

    def advance(self, ticks: int) -> bool:
        """Play at most so many ticks of the look-ahead, and return whether it is over."""
        tracker = self._tracker
        end = min(len(tracker.path) + ticks, LOOK_AHEAD)
        while not tracker.is_over and len(tracker.path) < end:
            tracker.play(Command(tracker.state.held), self._look_ahead.step)
        return tracker.is_over or end == LOOK_AHEAD

    def finish(self) -> Flight:
        """Play the rest of the look-ahead, and then the rest of the flight with the guards standing still."""
        self.advance(LOOK_AHEAD)
        self._tracker.state = self._look_ahead.with_every_guard(self._tracker.state)
        self._tracker.finish()
        return flight_of(self._tracker)


def flight_of(tracker: FlightTracker) -> Flight:
    """Sum up a flight that has been followed to its end."""
    landing = Landing.FATAL if tracker.state.death else Landing.LOUD if tracker.is_loud else Landing.SOFT
    drop = first_drop(tracker.events, Blow.DROP)
    return Flight(Fall(landing, tracker.path), drop, _impacts_of(tracker.events), tracker.tripped)


def first_drop(events: Sequence[Event], blow: Blow) -> Drop | None:
    """Return the result of the first blow of this kind, or of the first that a guard ducks or a helmet turns."""
    for event in events:
        if isinstance(event, KnockedOut) and event.blow == blow:
            return Drop(DropOutcome.DOWNS, event.guard)
        if isinstance(event, Ducked | HelmetHit):
            return Drop(DropOutcome.DUCKED if isinstance(event, Ducked) else DropOutcome.HELMET, event.guard)
    return None


def _impacts_of(events: Sequence[Event]) -> Impacts:
    return Impacts(
        tuple(event.boards for event in events if isinstance(event, BoardsBroken)),
        tuple(event.guard for event in events if isinstance(event, KnockedOut) and event.blow == Blow.BOWLING),
        tuple(event.guard for event in events if isinstance(event, Dodged)),
        next((event.place for event in reversed(events) if isinstance(event, Crashed)), None),
    )
