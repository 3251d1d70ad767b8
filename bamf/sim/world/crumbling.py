"""Crumbling floors crack under the thief, collapse, and return later."""

from bamf.sim import tuning
from bamf.sim.events import Event, FloorCollapsed, FloorCracked
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Stance, State, counted_down


def crumble_floors(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Count down the floors that have cracked, and crack those that the thief stands on or hangs from."""
    if not runtime.crumble_at:
        return state
    thief, box, devices = state.thief, state.thief.box, state.devices
    if not (devices.crumbling or runtime.crumbles.overlaps(box.grown(1, 1))):
        return state
    timers = dict(counted_down(devices.crumbling))
    for index, ticks_left in devices.crumbling:
        cell = runtime.level.crumbles[index]
        if ticks_left - 1 == tuning.CRUMBLE_RETURNS:
            events.append(FloorCollapsed(cell.centre))
        elif ticks_left == 1 and any(map(cell.box.overlaps, state.boxes_in_the_way)):
            timers[index] = 1  # The floor waits until its cell is clear.
    if thief.stance in (Stance.STANDING, Stance.HANGING):
        sideways = 1 if thief.stance == Stance.HANGING else 0
        for cell in box.grown(sideways, 0).moved(0, 1).cells():
            if cell in runtime.crumble_at and runtime.crumble_at[cell] not in timers:
                timers[runtime.crumble_at[cell]] = tuning.CRUMBLE_HOLDS + tuning.CRUMBLE_RETURNS
                events.append(FloorCracked(cell.centre))
    return state._replace(devices=devices._replace(crumbling=tuple(sorted(timers.items()))))
