"""Predicts a flight in every frame of play, with the guards' look-ahead spread over several frames.

The guards seldom change a flight, and playing them ahead costs a third of a frame. So the flight is shown as it would
be with them standing still, while a few ticks of each frame go to checking that against them.
"""

from collections.abc import Sequence

from bamf.sim.preview.fall import Flight, FlightAmongGuards, flight_of, follow_alone
from bamf.sim.preview.interference import could_interfere
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State

TICKS_PER_FRAME = 10


class LiveFlightPredictor:
    """Gives what `predict_flight` does, except that a change which guards begin to make may show a few frames late.

    The look-ahead is played whole in a frame that repeats the last one, when the flight newly meets a guard, and for as
    long as the guards are found to change the flight.
    """

    def __init__(self) -> None:
        self._last_arguments: object = None
        self._check: tuple[Flight, FlightAmongGuards] | None = None  # a flight that was shown, and its look-ahead
        self._confirmed: Flight | None = None  # the last flight that the guards were found not to change
        self._guards_matter = False

    def predict(self, runtime: LevelRuntime, state: State, commands: Sequence[Command]) -> Flight:
        """Return the flight to show in this frame."""
        is_repeated, self._last_arguments = self._last_arguments == (state, commands), (state, commands)
        tracker = follow_alone(runtime, state, commands)
        alone = flight_of(tracker)
        if not could_interfere(runtime, state, tracker):
            self._end_check(alone, alone)
            return alone
        has_new_blows = any(alone.blows) and not (self._confirmed and self._confirmed.blows == alone.blows)
        if not (is_repeated or has_new_blows or self._guards_matter):
            self._check = self._check or (alone, FlightAmongGuards(runtime, state, commands, tracker.path))
            shown, among_guards = self._check
            if among_guards.advance(TICKS_PER_FRAME):
                self._end_check(shown, among_guards.finish())
            if not self._guards_matter:
                return alone
        exact = FlightAmongGuards(runtime, state, commands, tracker.path).finish()
        self._end_check(alone, exact)
        return exact

    def _end_check(self, alone: Flight, exact: Flight) -> None:
        self._guards_matter = not alone.looks_like(exact)
        self._check, self._confirmed = None, None if self._guards_matter else alone
