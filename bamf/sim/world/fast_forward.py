"""Skips many ticks of the world's rules at once, so that the preview of a long fall is cheap."""

import sys
from functools import reduce

from bamf.geometry import Box
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import State, counted_down
from bamf.sim.world.lifts import running_lifts
from bamf.sim.world.objectives import holdouts_after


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


def ticks_until_wires_are_touched(runtime: LevelRuntime, state: State, closing: int) -> int:
    """Return how many ticks must pass before a plate, a trigger or wired loot feels the thief or a loose weight.

    The thief moves by at most `closing` in a tick.
    """
    zones = _wired_zones(runtime)
    if not zones:
        return sys.maxsize
    if runtime.plate_at and any(each.item.is_heavy and each.is_moving for each in state.loose):
        return 0
    left, top, right, bottom = state.thief.box
    gap = min(max(zone.left - right, left - zone.right, zone.top - bottom, top - zone.bottom) for zone in zones)
    return max(gap // closing - 1, 0)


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
    holding_out = holdouts_after(runtime, state, ticks)
    return state._replace(devices=devices, holding_out=holding_out, tick=state.tick + ticks)


@runtime_cache(maxsize=4)
def _wired_zones(runtime: LevelRuntime) -> list[Box]:
    """Return a box round each thing that throws wires at a touch."""
    level = runtime.level
    sensors = [reduce(Box.union, (cell.box for cell in each.cells)) for each in level.switches if each.is_sensor]
    return sensors + [each.cell.box for each in level.objectives if each.wires and not each.time]
