"""Skips many ticks of the world's rules at once, so that the preview of a long fall is cheap."""

import sys

from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State, counted_down
from bamf.sim.world.lifts import running_lifts


def ticks_until_a_timer_acts(state: State) -> int:
    """Return how many ticks will pass before a switch, door, crumbling floor, holdout or lockdown changes by itself."""
    if state.lockdown.is_due:
        return 0
    devices = state.devices
    waits = [left for _, left in (*devices.springing_back, *devices.ajar, *state.holding_out)]
    for _, left in devices.crumbling:
        still_holds = left > tuning.CRUMBLE_RETURNS
        waits.append(left - tuning.CRUMBLE_RETURNS if still_holds else left)
    return min(waits, default=sys.maxsize) - 1


def skip_devices(runtime: LevelRuntime, state: State, ticks: int) -> State:
    """Advance the lifts and the timers by some ticks. No timer may run out in that time."""
    devices = state.devices
    clocks = list(devices.lift_clocks)
    for index, _, _ in running_lifts(runtime, runtime.flipped(state)):
        clocks[index] += ticks
    devices = devices._replace(
        springing_back=counted_down(devices.springing_back, ticks),
        ajar=counted_down(devices.ajar, ticks),
        crumbling=counted_down(devices.crumbling, ticks),
        lift_clocks=tuple(clocks),
    )
    holding_out = counted_down(state.holding_out, ticks)
    return state._replace(devices=devices, holding_out=holding_out, tick=state.tick + ticks)
