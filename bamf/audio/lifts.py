"""What the running lifts near the thief are doing."""

from collections.abc import Iterator
from typing import NamedTuple

from bamf.geometry import TILE, Point, within
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.world.lifts import lift_boxes, lift_timing

LIFTS_CARRY = 16 * TILE


class RunningLift(NamedTuple):
    place: Point
    moving: bool
    jolts: bool  # as it starts or stops


def lifts_in_earshot(runtime: LevelRuntime, state: State) -> Iterator[RunningLift]:
    devices, flipped = state.devices, runtime.flipped(state)
    for lift, clock, box in zip(runtime.level.lifts, devices.lift_clocks, lift_boxes(runtime, devices), strict=True):
        place = (box.left + box.right) // 2, box.top
        if lift.on != (lift.glyph in flipped) and any(lift.travel) and within(place, state.thief.eye, LIFTS_CARRY):
            trip, rest = lift_timing(lift)
            time = clock % (trip + rest)
            yield RunningLift(place, moving=time >= rest, jolts=time in (0, rest))
