"""A sentry with news runs to the nearest bell and rings it. reports.py decides who has news."""

from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import BellRung, BellRunStarted, Event, Noise
from bamf.sim.guards.attention import walks_a_round
from bamf.sim.guards.locomotion import Locomotion, WalkResult
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Devices, Guard, Investigation, Report, State


def nearest_bell(
    runtime: LevelRuntime, devices: Devices, index: int, guard: Guard, ruled_out: int
) -> tuple[int, int] | None:
    """Return the moves to the nearest bell that is not ruled out, and its index. Ties go to the one ahead.

    A guard with a post will not go far for a second choice, or muffling his bell would be a way to send him off.
    """
    pathfinder, choices = runtime.pathfinders_now(devices)[guard.kind], []
    for bell, rope in enumerate(runtime.bell_ropes if guard.type.run_speed else ()):
        if (steps := pathfinder.steps(guard.to_cell, rope)) is not None:
            choices.append((steps, -rope.column * guard.facing, rope.row, bell))
    for rank, (steps, _, _, bell) in enumerate(sorted(choices)):
        if rank and steps > guard.type.farthest_second_bell and not walks_a_round(runtime, index):
            break
        if not has(ruled_out, bell):
            return steps, bell
    return None


class BellRuns:
    """Does one tick of a run for a bell, and records which bells were muffled and whether one has rung out."""

    def __init__(self, runtime: LevelRuntime, state: State, locomotion: Locomotion, events: list[Event]) -> None:
        self._runtime = runtime
        self._devices = state.devices
        self._locomotion = locomotion
        self._events = events
        self.found_muffled = state.lockdown.found_muffled
        self.has_rung = False

    def run(self, index: int, guard: Guard, report: Report, investigation: Investigation) -> Guard:
        """Choose a bell, run to it or pull its rope. The report is dropped when a bell rings or none is left."""
        bell = report.bell
        if bell is None:
            nearest = nearest_bell(self._runtime, self._devices, index, guard, report.tried | self.found_muffled)
            if nearest is None:
                return guard._replace(report=None)
            _, bell = nearest
            self._events.append(BellRunStarted(guard.centre, index, bell))
            report = report._replace(bell=bell)
            guard = guard._replace(report=report)
        guard, result = self._locomotion.walk(index, guard, self._runtime.bell_ropes[bell], guard.type.run_speed)
        if result == WalkResult.ON_THE_WAY:
            return guard
        # A walk also ends where broken boards have left no way on.
        if result == WalkResult.ARRIVED and guard.to_cell == self._runtime.bell_ropes[bell]:
            if report.progress < guard.type.chore_time:
                return guard._replace(report=report._replace(progress=report.progress + 1))
            place, is_muffled = self._runtime.level.bells[bell].cell.centre, has(self._devices.muffled, bell)
            self._events.append(BellRung(place, bell, index, is_muffled))
            if not is_muffled:
                self.has_rung = True
                self._events.append(
                    Noise(place, tuning.ALARM_NOISE, urgent=True, points_to=investigation.spot, muffled=False)
                )
                return guard._replace(report=None)
            self.found_muffled |= 1 << bell
        return guard._replace(report=Report(tried=report.tried | 1 << bell))
