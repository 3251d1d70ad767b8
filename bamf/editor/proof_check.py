"""The replay beside a level is played a little in each frame, to learn whether it still wins."""

import math
from time import perf_counter

from bamf.editor.solving import Route, RouteTracer
from bamf.editor.view.parsed_level import Finding
from bamf.geometry import TILE, Cell
from bamf.replay.format import Replay
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime

_DELAY = 0.4  # seconds after an edit, so that a run of edits is not slowed by a check of each
_SECONDS_PER_FRAME = 0.008


class ProofCheck:
    """One replay's trial on one version of a level. Once it `is_done`, it has either a `route` or a `failure`."""

    def __init__(self, runtime: LevelRuntime, replay: Replay, name: str) -> None:
        self._tracer, self._name = RouteTracer(runtime, replay), name
        self._waited = 0.0
        self.route: Route | None = None
        self.failure: Finding | None = None

    @property
    def is_done(self) -> bool:
        return bool(self.route or self.failure)

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited >= _DELAY:
            self.play_until(perf_counter() + _SECONDS_PER_FRAME)

    def play_until(self, deadline: float = math.inf) -> None:
        while not self.is_done and perf_counter() < deadline:
            if not self._tracer.step():
                self.route = self._tracer.route
                self.failure = None if self.route else self._describe_failure()

    def _describe_failure(self) -> Finding:
        end = self._tracer.last
        cell = Cell(*(each // TILE for each in end.thief.centre))
        fate = f"{'dies' if end.death else 'stops'} here after {end.tick / tuning.TICKS_PER_SECOND:.1f} s"
        message = f"{self._name} no longer wins: the thief {fate}; press Solve, or win from the start"
        return Finding("{}, {}".format(*cell), message, False, cell)
