"""Throws switches and springs timed ones back. `LevelRuntime.flipped` follows their wires."""

from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import Event, SwitchThrown
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Devices, State, counted_down, with_timer


def throw_switch(runtime: LevelRuntime, devices: Devices, index: int, events: list[Event]) -> Devices:
    """Toggle a plain switch, or turn a timed switch on and restart its timer."""
    switch = runtime.level.switches[index]
    if switch.time:
        timers = with_timer(devices.springing_back, index, max(tuning.ticks(switch.time), 1))
        devices = devices._replace(thrown=devices.thrown | 1 << index, springing_back=timers)
    else:
        devices = devices._replace(thrown=devices.thrown ^ 1 << index)
    events.append(SwitchThrown(switch.cell.centre, index, on=has(devices.thrown, index)))
    return devices


def reset_timed_switches(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Count down the timed switches, and turn off those whose time is up."""
    devices = state.devices
    if not devices.springing_back:
        return state
    thrown = devices.thrown
    for index, ticks_left in devices.springing_back:
        if ticks_left == 1:
            thrown &= ~(1 << index)
            events.append(SwitchThrown(runtime.level.switches[index].cell.centre, index, on=False))
    return state._replace(devices=devices._replace(thrown=thrown, springing_back=counted_down(devices.springing_back)))
