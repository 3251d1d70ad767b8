"""Plates and triggers, the switches that work by themselves."""

from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.events import Event, SwitchThrown
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.world.weight import cells_weighed_down


def update_sensors(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Turn on each plate or trigger that is pressed, and let each that no longer is go off or start its timer."""
    if not runtime.sensors:
        return state
    devices, pressed = state.devices, _pressed(runtime, state)
    if not (pressed or devices.thrown & runtime.sensors):
        return state
    thrown = devices.thrown | pressed
    timers = {index: left for index, left in devices.springing_back if not has(pressed, index)}
    for index in indices(thrown & runtime.sensors & ~pressed):
        switch = runtime.level.switches[index]
        if switch.time:
            timers.setdefault(index, max(tuning.ticks(switch.time), 1))
        elif switch.kind == "plate":
            thrown &= ~(1 << index)
    for index in indices(thrown ^ devices.thrown):
        events.append(SwitchThrown(runtime.level.switches[index].cell.centre, index, on=has(thrown, index)))
    return state._replace(devices=devices._replace(thrown=thrown, springing_back=tuple(sorted(timers.items()))))


def _pressed(runtime: LevelRuntime, state: State) -> int:
    """Return the bitset of the plates that have weight on them and the triggers that the thief is in."""
    plates, triggers = runtime.plate_at, runtime.trigger_at
    pressed = {plates[cell] for cell in cells_weighed_down(state, runtime.plate_floors) if cell in plates}
    if triggers and runtime.triggers.overlaps(state.thief.box):
        pressed.update(triggers[cell] for cell in state.thief.box.cells() if cell in triggers)
    return sum(1 << index for index in pressed)
