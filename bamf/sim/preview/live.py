"""Predicts a flight in every frame of play, with the guards' look-ahead spread over several frames.

The guards seldom change a flight, and playing them ahead costs a third of a frame. So the flight is shown as it would
be with them standing still, while a few ticks of each frame go to checking that against them.
"""

from collections.abc import Sequence

from bamf.sim.preview.fall import Flight, FlightAmongGuards, flight_of, follow_alone
from bamf.sim.preview.interference import could_interfere
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State

TICKS_PER_FRAME = 10  # of the look-ahead, at 60 frames a second
_MOST_TICKS_BETWEEN_FRAMES = 7  # Even the slowest frame plays no more.


class LiveFlightPredictor:
    """Gives what `predict_flight` does, except that a change which guards begin to make may show a few ticks late.

    The look-ahead is played whole in a frame that repeats the last one, when the flight newly meets a guard, and for as
    long as the guards are found to change the flight.
    """

    def __init__(self) -> None:
        self._last_arguments: tuple[State, Sequence[Command]] | None = None
        self._exact: Flight | None = None  # the flight for those arguments, if its look-ahead was played whole
        self._check: tuple[Flight, FlightAmongGuards] | None = None  # a flight that was shown, and its look-ahead
        self._confirmed: Flight | None = None  # the last flight that the guards were found not to change
        self._guards_matter = False

    def predict(self, runtime: LevelRuntime, state: State, commands: Sequence[Command]) -> Flight:
        """Return the flight to show in this frame."""
        last, self._last_arguments = self._last_arguments, (state, commands)
        is_repeated = last == self._last_arguments
        if is_repeated and self._exact:
            return self._exact
        self._exact = None
        tracker = follow_alone(runtime, state, commands)
        alone = flight_of(tracker)
        if not could_interfere(runtime, state, tracker):
            self._end_check(alone, alone)
            return alone
        ticks_passed = state.tick - last[0].tick if last else 1
        if not 0 <= ticks_passed <= _MOST_TICKS_BETWEEN_FRAMES:  # The run has gone back, or the cursor was away.
            self._check, self._confirmed, ticks_passed = None, None, 1
        has_new_blows = any(alone.blows) and not (self._confirmed and self._confirmed.blows == alone.blows)
        if not (is_repeated or has_new_blows or self._guards_matter):
            self._check = self._check or (alone, FlightAmongGuards(runtime, state, commands, tracker.path))
            shown, among_guards = self._check
            if among_guards.advance(TICKS_PER_FRAME * max(ticks_passed, 1)):
                self._end_check(shown, among_guards.finish())
            if not self._guards_matter:
                return alone
        self._exact = FlightAmongGuards(runtime, state, commands, tracker.path).finish()
        self._end_check(alone, self._exact)
        return self._exact

    def _end_check(self, alone: Flight, exact: Flight) -> None:
        self._guards_matter = not alone.looks_like(exact)
        self._check, self._confirmed = None, None if self._guards_matter else alone
