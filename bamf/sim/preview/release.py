"""Predicts where the carried item would go if the thief let go of it now."""

from typing import NamedTuple

from bamf.geometry import TILE, Point
from bamf.sim import tuning
from bamf.sim.events import Blow, BoardsBroken, Event, ItemLost, LampPutOut, LetGo, Noise
from bamf.sim.guards.ai import move_guards
from bamf.sim.items.flight import is_at_rest, move_items
from bamf.sim.preview.fall import Drop, first_drop
from bamf.sim.preview.look_ahead import with_nearest_guards
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held, LooseItem, Stance, State, Thief
from bamf.sim.step import step_without_guards, update_world
from bamf.sim.world.doors import doors_wanted_shut
from bamf.sim.world.fast_forward import ticks_until_a_timer_acts

ARC_TICKS = tuning.ticks(1.5)
_OUT_OF_THE_WAY = Thief(-9 * TILE, 0, facing=1, stance=Stance.AIRBORNE)


class Arc(NamedTuple):
    """The middle of an item's base after each tick, until it rests, is lost or has flown for `ARC_TICKS`."""

    path: list[Point]
    drop: Drop | None  # what comes of the first guard whom it hits
    boards: tuple[int, ...]  # the groups of boards that it breaks
    lamps: tuple[int, ...]  # the lamps that it breaks
    noises: tuple[Noise, ...]
    is_lost: bool  # It shatters, or falls out of the level.


def predict_release(runtime: LevelRuntime, state: State) -> Arc | None:
    """Return the arc of the carried item, if there is one.

    The thief is taken to get out of its way, and other items to stay where they are. Guards walk on as they were,
    but notice nothing new.
    """
    item = state.thief.carrying
    if item is None:
        return None
    command = Command(state.held | Held.CARRY)
    state, events = step_without_guards(runtime, state._replace(held=state.held & ~Held.CARRY), command)
    if not any(isinstance(event, LetGo) for event in events):
        return None  # The thief dies in this very tick.
    path, events = _follow(runtime, state._replace(thief=_OUT_OF_THE_WAY))
    return Arc(
        path,
        first_drop(events, Blow.ITEM),
        tuple(event.boards for event in events if isinstance(event, BoardsBroken)),
        tuple(event.lamp for event in events if isinstance(event, LampPutOut)),
        tuple(event for event in events if isinstance(event, Noise)),
        any(isinstance(event, ItemLost) and (event.kind, event.index) == item for event in events),
    )


def _follow(runtime: LevelRuntime, state: State) -> tuple[list[Point], list[Event]]:
    """Return the path and the events of a state's last loose item. The world is run only if it could change."""
    *others, loose = state.loose
    path, events = [(loose.x, loose.y)], list[Event]()
    runs_world = _world_could_change(runtime, state)
    late = 1  # the ticks for which the guards have not yet walked, which they make up once the item could hit one
    while len(path) < ARC_TICKS and not is_at_rest(runtime, state, loose):
        if loose.item.is_heavy and _could_strike_soon(state, loose, late):
            state = _walk_guards(runtime, state, loose, late)
            late = 0
        late += 1
        happened: list[Event] = []
        state = move_items(runtime, state._replace(loose=(loose,)), happened)
        events += happened
        if not state.loose:
            return [*path, happened[-1].place], events
        state = state._replace(loose=(*others, *state.loose))
        if runs_world:
            state = update_world(runtime, state, Command(), [])
        *others, loose = state.loose
        path.append((loose.x, loose.y))
    return path, events


def _world_could_change(runtime: LevelRuntime, state: State) -> bool:
    """Return whether a lift, a plate, a trigger, a timer or a door that is waiting to close could act during an arc."""
    is_door_waiting = doors_wanted_shut(runtime, state) != state.devices.shut
    return (
        bool(runtime.level.lifts or runtime.sensors or is_door_waiting) or ticks_until_a_timer_acts(state) < ARC_TICKS
    )


def _could_strike_soon(state: State, loose: LooseItem, late: int) -> bool:
    """Return whether an item is about at loud speed, and near where some guard could be by now."""
    if max(abs(loose.vx), loose.vy + tuning.GRAVITY) < tuning.LOUD:
        return False
    reach = 2 * tuning.HEIGHT + late * tuning.RUN
    return any(abs(guard.x - loose.x) < reach and abs(guard.y - loose.y) < reach for guard in state.guards)


def _walk_guards(runtime: LevelRuntime, state: State, loose: LooseItem, ticks: int) -> State:
    """Let the guards who are nearest to an item walk for some ticks. The others stay as they are."""
    near = walked = with_nearest_guards(runtime, state, [(loose.x, loose.y)])
    for _ in range(ticks):
        walked = move_guards(runtime, walked, [])
    guards = zip(state.guards, near.guards, walked.guards, strict=True)
    return walked._replace(guards=tuple(after if kept is before else before for before, kept, after in guards))
