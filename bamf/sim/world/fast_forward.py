"""Skips many ticks of the world's rules at once, so that the preview of a long fall is cheap."""

import sys
from functools import reduce

from bamf.geometry import TILE, Box
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import LooseItem, State, counted_down
from bamf.sim.world.lifts import lift_track, running_lifts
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
    weights = (each for each in state.loose if each.is_moving and each.item.is_heavy)
    if runtime.plate_at and any(_could_land_on_a_plate(runtime, state, each) for each in weights):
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


def _could_land_on_a_plate(runtime: LevelRuntime, state: State, loose: LooseItem) -> bool:
    """Return whether a moving item might reach a plate. One that only bounces on a spring in open air cannot."""
    if loose.vx:
        return True
    level, terrain, box = runtime.level, runtime.terrain(state.devices), loose.box
    rise = (abs(loose.vy) + tuning.GRAVITY) ** 2 // (2 * tuning.GRAVITY)
    column = box._replace(top=box.top - rise, bottom=box.bottom + terrain.drop(box, level.height * TILE, ()))
    is_bouncing = level.bouncy.overlaps(column.moved(0, 1)) and terrain.is_open_air(column)
    return not is_bouncing or runtime.plates.overlaps(column) or any(map(column.overlaps, map(lift_track, level.lifts)))


@runtime_cache(maxsize=4)
def _wired_zones(runtime: LevelRuntime) -> list[Box]:
    """Return a box round each thing that throws wires at a touch."""
    level = runtime.level
    sensors = [reduce(Box.union, (cell.box for cell in each.cells)) for each in level.switches if each.is_sensor]
    return sensors + [each.cell.box for each in level.objectives if each.wires and not each.time]
