"""Lifts are moving platforms. A lift's position follows from its clock, which ticks only while the lift is on."""

import math
from functools import lru_cache

from bamf.geometry import TILE, Box, Point
from bamf.level.model import Lift
from bamf.sim import tuning
from bamf.sim.events import Event, LiftArrived, LiftDeparted
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import Devices, State


def move_lifts(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Advance the clock of every lift that is on."""
    if not state.devices.lift_clocks:
        return state
    clocks = list(state.devices.lift_clocks)
    for index, period, rest in running_lifts(runtime, runtime.flipped(state)):
        clocks[index] += 1
        phase = clocks[index] % period
        if phase in (0, rest) and any((lift := runtime.level.lifts[index]).travel):
            place = _middle_of_top(_lift_box(lift, clocks[index]))
            if phase == 0:
                events.append(LiftArrived(place, index))
            if phase == rest:
                events.append(LiftDeparted(place, index))
    return state._replace(devices=state.devices._replace(lift_clocks=tuple(clocks)))


@runtime_cache(maxsize=8)
def running_lifts(runtime: LevelRuntime, flipped: frozenset[str]) -> tuple[tuple[int, int, int], ...]:
    """Return, for each lift that is on, its index, the ticks between its arrivals, and the ticks that it rests."""
    lifts = enumerate(runtime.level.lifts)
    timings = ((index, lift_timing(lift)) for index, lift in lifts if lift.on != (lift.glyph in flipped))
    return tuple((index, trip + rest, rest) for index, (trip, rest) in timings)


def lift_boxes(runtime: LevelRuntime, devices: Devices) -> tuple[Box, ...]:
    """Return where every lift is now."""
    return _lift_boxes(runtime, devices.lift_clocks) if devices.lift_clocks else ()


@lru_cache(maxsize=1024)
def lift_track(lift: Lift) -> Box:
    """Return the bounding box of everywhere that a lift goes."""
    box = Box.from_rect(lift.area)
    return box.union(box.moved(lift.travel[0] * TILE, lift.travel[1] * TILE))


def lift_timing(lift: Lift) -> tuple[int, int]:
    """Return the ticks that a lift takes to go one way, and the ticks that it rests at each end."""
    dx, dy = lift.travel
    return max(tuning.ticks(math.sqrt(dx * dx + dy * dy) / lift.speed), 1), tuning.ticks(lift.wait)


@runtime_cache(maxsize=16)
def _lift_boxes(runtime: LevelRuntime, clocks: tuple[int, ...]) -> tuple[Box, ...]:
    return tuple(_lift_box(lift, clock) for lift, clock in zip(runtime.level.lifts, clocks, strict=True))


@lru_cache(maxsize=4096)  # The cursor and the solver go over the same ticks again and again.
def _lift_box(lift: Lift, clock: int) -> Box:
    dx, dy = lift.travel
    trip, rest = lift_timing(lift)
    coming_back, phase = divmod(clock % (2 * (trip + rest)), trip + rest)
    travelled = max(phase - rest, 0)
    along = trip - travelled if coming_back else travelled
    return Box.from_rect(lift.area).moved(int(dx * TILE * along / trip), int(dy * TILE * along / trip))


def _middle_of_top(box: Box) -> Point:
    return (box.left + box.right) // 2, box.top
