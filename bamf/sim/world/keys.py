"""Keys that guards carry. Whenever one might be out of the thief's reach for good, a spare is hung on its hook."""

from collections.abc import Iterator

from bamf.geometry import TILE, Cell
from bamf.geometry.masks import label_regions, mask_of
from bamf.sim.bitset import has, indices
from bamf.sim.events import Blow, DoorClosed, Event, KnockedOut, PocketPicked, SpareKeyHung
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Item, ItemKind, State
from bamf.sim.world.objectives import take_objective


def keys_on_belts(runtime: LevelRuntime, state: State) -> Iterator[tuple[int, int]]:
    """Yield the index among the objectives of each key that a guard still has, with the index of that guard."""
    return ((key, guard) for key, guard in runtime.level.key_carriers.items() if not has(state.taken, key))


def is_off_its_hook(runtime: LevelRuntime, state: State, objective: int) -> bool:
    """Return whether an objective is a guard's key, with no spare at its place on the map."""
    return objective in runtime.level.key_carriers and not has(state.devices.spares, objective)


def pick_pocket(runtime: LevelRuntime, state: State, key: int, events: list[Event]) -> State:
    """Take a key from the guard who carries it."""
    carrier = runtime.level.key_carriers[key]
    place = state.guards[carrier].centre
    events.append(PocketPicked(place, carrier, key))
    return take_objective(runtime, state, key, events, place)


def update_carried_keys(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Give the thief the key of a body that he has picked up, and hang a spare for one that was downed from afar."""
    if not runtime.level.key_carriers:
        return state
    for key, guard in list(keys_on_belts(runtime, state)):
        if state.thief.carrying == Item(ItemKind.BODY, guard):
            state = pick_pocket(runtime, state, key, events)
        elif state.guards[guard].is_out_of_reach or _was_downed_from_afar(guard, events):
            state = hang_spare(runtime, state, guard, events)
    return state


def hang_spares_for_walled_in_guards(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """When a shutter closes, hang a spare for each guard whom shutters that may stay shut cut off from his hook."""
    level = runtime.level
    closed = [each.door for each in events if isinstance(each, DoorClosed)] if level.key_carriers else ()
    if not any(_may_stay_shut(runtime, state, door) for door in closed):
        return state
    shutters = [door for door in indices(state.devices.shut) if _may_stay_shut(runtime, state, door)]
    for key, index in list(keys_on_belts(runtime, state)):
        if is_off_its_hook(runtime, state, key):
            hook, (x, y) = level.objectives[key], state.guards[index].centre
            ends = hook.cell, Cell(x // TILE, max(y // TILE, 0))
            locked = [door for door in indices(state.devices.shut) if level.doors[door].key == (hook.glyph,)]
            if not _are_joined(runtime, *ends, locked + shutters) and _are_joined(runtime, *ends, locked):
                state = hang_spare(runtime, state, index, events)
    return state


def hang_spare(runtime: LevelRuntime, state: State, carrier: int, events: list[Event]) -> State:
    """Put a spare on the hook of the key that a guard still has, unless he has none or one is there already."""
    for key, guard in keys_on_belts(runtime, state):
        if guard == carrier and is_off_its_hook(runtime, state, key):
            events.append(SpareKeyHung(runtime.level.objectives[key].cell.centre, key))
            return state._replace(devices=state.devices._replace(spares=state.devices.spares | 1 << key))
    return state


def _was_downed_from_afar(guard: int, events: list[Event]) -> bool:
    return any(isinstance(each, KnockedOut) and (each.guard, each.blow) == (guard, Blow.ITEM) for each in events)


def _may_stay_shut(runtime: LevelRuntime, state: State, index: int) -> bool:
    """Return whether a shut door is a shutter, and is not just as the level started it, with all its wires off."""
    door = runtime.level.doors[index]
    wires_on = runtime.sources_on(state) & runtime.level.wiring.sources_of.get(door.glyph, 0)
    is_as_it_began = not (door.open or wires_on or door.glyph in runtime.locked_down(state.lockdown.stage))
    return not (door.opens_by_hand or is_as_it_began)


def _are_joined(runtime: LevelRuntime, first: Cell, second: Cell, shut_doors: list[int]) -> bool:
    """Return whether a way that a body or the teleport can take leads from one cell to the other."""
    walls = runtime.level.cells_where(lambda material: material.blocks_bodies and material.blocks_teleport)
    regions = label_regions(~mask_of(walls.with_filled(runtime.door_boxes[door] for door in shut_doors)))
    return bool(regions[first.row, first.column] == regions[second.row, second.column])
