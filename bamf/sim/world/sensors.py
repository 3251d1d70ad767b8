"""Plates and triggers, the switches that work by themselves."""

from bamf.geometry import TILE, Box
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.events import Event, SwitchThrown
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Stance, State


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
    under = (each._replace(top=each.bottom - 1).cells() for each in _weights_near_plates(runtime, state))
    pressed = {plates[cell] for cells in under for cell in cells if cell in plates}
    if triggers and runtime.triggers.overlaps(state.thief.box):
        pressed.update(triggers[cell] for cell in state.thief.box.cells() if cell in triggers)
    return sum(1 << index for index in pressed)


def _weights_near_plates(runtime: LevelRuntime, state: State) -> list[Box]:
    """Return the box of each weight that rests on a plate or next to one.

    The thief, a guard, a sandbag and a body are weights, unless they are in the air or being carried.
    """
    near, thief = runtime.near_plates, state.thief
    weights = [thief.box] if (thief.x // TILE, thief.y) in near and thief.stance == Stance.STANDING else []
    for guard in state.guards:
        if (guard.x // TILE, guard.y) in near and guard.alert_state != AlertState.RESERVE and not guard.is_out_of_reach:
            weights.append(guard.box)
    for each in state.loose:
        if (each.x // TILE, each.y) in near and each.item.is_heavy and not each.is_airborne:
            weights.append(each.box)
    return weights
