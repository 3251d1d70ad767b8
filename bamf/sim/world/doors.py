"""Opens and closes doors and shutters, as their wires, the thief and the guards ask."""

from bamf.sim.bitset import has, indices
from bamf.sim.events import DoorClosed, DoorOpened, Event
from bamf.sim.navigation.pathfinding import cells_crossed
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, ItemKind, State, counted_down


def operate_doors(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Count down the doors that guards hold open, and then move each door that is not as it should be."""
    if state.devices.ajar:
        state = state._replace(devices=state.devices._replace(ajar=counted_down(state.devices.ajar)))
    was_shut, shut = state.devices.shut, doors_wanted_shut(runtime, state)
    if shut == was_shut:
        return state
    if closing := shut & ~was_shut:
        shut &= ~_obstructed(runtime, state, closing)
    for index in indices(shut ^ was_shut):
        event_type = DoorClosed if has(shut, index) else DoorOpened
        events.append(event_type(runtime.door_boxes[index].centre, index))
    return state._replace(devices=state.devices._replace(shut=shut))


def doors_wanted_shut(runtime: LevelRuntime, state: State) -> int:
    """Return the bitset of the doors that would be shut if nobody were in their way."""
    held_open = sum(1 << index for index, _ in state.devices.ajar)
    return (runtime.shut_by_wires(state) ^ state.devices.pushed) & ~held_open


def push_door(runtime: LevelRuntime, state: State, index: int) -> State:
    """Ask a door to go the other way from how it stands, even if a guard is holding it open."""
    devices = state.devices
    stands_as_wired = has(runtime.shut_by_wires(state), index) == has(devices.shut, index)
    pushed = devices.pushed | 1 << index if stands_as_wired else devices.pushed & ~(1 << index)
    ajar = tuple((door, ticks_left) for door, ticks_left in devices.ajar if door != index)
    return state._replace(devices=devices._replace(pushed=pushed, ajar=ajar))


def _obstructed(runtime: LevelRuntime, state: State, doors: int) -> int:
    """Return those of a bitset of doors that have a body or an item in them, or a guard about to step into them."""
    moved = {each.item.target for each in state.loose if each.item.kind == ItemKind.BODY}
    guards = (
        guard
        for index, guard in enumerate(state.guards)
        if not (guard.alert_state == AlertState.RESERVE or guard.is_out_of_reach or index in moved)
    )
    occupied = {cell for guard in guards for cell in cells_crossed(guard.from_cell, guard.to_cell)}
    occupied.update(cell for box in state.boxes_in_the_way for cell in box.cells())
    return sum(1 << index for index in indices(doors) if not occupied.isdisjoint(runtime.door_boxes[index].cells()))
