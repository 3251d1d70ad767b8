"""Turns reflectors as their wires ask."""

from bamf.geometry import Box
from bamf.sim.bitset import has, indices
from bamf.sim.events import Event, ReflectorTurned
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State


def turn_reflectors(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Turn each reflector that is not as its wires set it. Its case keeps bodies out, so none is ever in the way."""
    if not runtime.level.reflectors:
        return state
    was_turned, turned = state.devices.turned, runtime.turned_by_wires(state)
    if turned == was_turned:
        return state
    for index in indices(turned ^ was_turned):
        centre = Box.from_rect(runtime.level.reflectors[index].area).centre
        events.append(ReflectorTurned(centre, index, has(turned, index)))
    return state._replace(devices=state.devices._replace(turned=turned))
