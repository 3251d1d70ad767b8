"""What the thief does with the `use` button. The rule and the on-screen prompt both ask `available_interaction`."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from bamf.geometry import Box, Point, sign, square_distance
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import BellMuffled, Blow, Event, LampPutOut, Noise
from bamf.sim.player.combat import can_take_down, knock_out
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Guard, InteractionKind, Stance, State, Task, Thief
from bamf.sim.terrain import Terrain
from bamf.sim.world.doors import push_door
from bamf.sim.world.keys import is_off_its_hook, keys_on_belts, pick_pocket
from bamf.sim.world.objectives import take_objective
from bamf.sim.world.switches import throw_switch


class BlockReason(StrEnum):
    """The reasons why a thing within reach cannot be used now. `FOOTING` means that the thief must stand still."""

    LOCKED = auto()
    ALARM = auto()
    FOOTING = auto()
    HANDS_FULL = auto()


class Interaction(NamedTuple):
    """A thing within the thief's reach. It takes `ticks` of holding `use`, or a single press if that is 0."""

    task: Task
    place: Point
    ticks: int = 0
    block_reason: BlockReason | None = None


def available_interaction(runtime: LevelRuntime, state: State) -> Interaction | None:
    """Return what `use` would act on: the task already under way, or else a guard, or else the nearest thing."""
    thief = state.thief

    def rank(each: Interaction) -> tuple[bool, bool, int, int]:
        nearness = square_distance(each.place, thief.centre)
        is_on_a_guard = each.task.kind in (InteractionKind.GUARD, InteractionKind.POCKET)
        return each.task != thief.task, not is_on_a_guard, nearness, -each.place[0] * thief.facing

    return min(_interactions_in_reach(runtime, state), key=rank, default=None)


def interact(runtime: LevelRuntime, state: State, held: bool, pressed: bool, events: list[Event]) -> State:
    """Start, continue, finish or abandon the thief's task, as `use` is held or newly pressed."""
    thief = state.thief
    interaction = available_interaction(runtime, state) if held else None
    idle = state._replace(thief=thief._replace(task=None, progress=0)) if thief.task else state
    if interaction is None or interaction.block_reason:
        return idle
    if not interaction.ticks:
        return _finish(runtime, idle, interaction, events) if pressed else idle
    progress = thief.progress + 1 if thief.task == interaction.task else 1
    if progress >= interaction.ticks:
        return _finish(runtime, idle, interaction, events)
    return state._replace(thief=thief._replace(task=interaction.task, progress=progress))


def reach_of(thief: Thief) -> Box:
    """Return the box within which the thief can use or pick up a thing."""
    return thief.box.grown(tuning.REACH - 2 * tuning.HALF_WIDTH, tuning.REACH_UP)


def is_locked(runtime: LevelRuntime, state: State, door: int) -> bool:
    """Return whether a door needs a key that the thief has not got."""
    keys = runtime.level.doors[door].key
    return bool(keys) and not any(runtime.keys[glyph] & state.done for glyph in keys)


def put_out_lamp(runtime: LevelRuntime, state: State, index: int, events: list[Event]) -> State:
    """Break a fragile lamp for good."""
    lamp = runtime.level.lamps[index]
    place = lamp.cell.centre
    events += Noise(place, tuning.BREAKING_NOISE), LampPutOut(place, index, tuning.length(lamp.light.radius))
    return state._replace(devices=state.devices._replace(snuffed=state.devices.snuffed | 1 << index))


def _interactions_in_reach(runtime: LevelRuntime, state: State) -> Iterator[Interaction]:
    thief, terrain = state.thief, runtime.terrain(state.devices)
    footing = None if thief.stance == Stance.STANDING else BlockReason.FOOTING
    for index, guard in enumerate(state.guards):
        # Crouching picks a pocket. It never downs that guard, or holding `use` a moment too long would do so.
        if can_take_down(thief, guard, terrain) and not (thief.crouched and runtime.level.guards[index].carries):
            yield Interaction(Task(InteractionKind.GUARD, index), guard.centre, guard.type.takedown_time, footing)
    for key, index in keys_on_belts(runtime, state):
        if _can_reach_pocket(thief, state.guards[index], terrain):
            ticks = max(tuning.ticks(runtime.level.objectives[key].time), tuning.QUICKEST_POCKET)
            yield Interaction(Task(InteractionKind.POCKET, key), state.guards[index].centre, ticks, footing)
    for cell in reach_of(thief).cells():
        if cell in runtime.tasks_at:
            # Aiming just short of the cell lets a shut door be reached, but nothing behind a wall or glass.
            x, y = thief.centre
            box = cell.box
            near_x, near_y = max(box.left, min(x, box.right)), max(box.top, min(y, box.bottom))
            reachable = terrain.solid.line_is_clear((x, y), (near_x + sign(x - near_x), near_y + sign(y - near_y)))
            if reachable and (found := _interaction_with(runtime, state, runtime.tasks_at[cell], cell.centre)):
                yield found


def _can_reach_pocket(thief: Thief, guard: Guard, terrain: Terrain) -> bool:
    """Return whether the thief is beside a guard who lies where he fell, or is crouching right behind one."""
    if guard.alert_state != AlertState.DOWN:
        return thief.crouched and can_take_down(thief, guard, terrain)
    body = guard.slumped_box
    return (
        guard.can_be_found and body.overlaps(reach_of(thief)) and terrain.solid.line_is_clear(thief.centre, body.centre)
    )


def _interaction_with(runtime: LevelRuntime, state: State, task: Task, place: Point) -> Interaction | None:
    """Return the interaction that a placed thing offers, or None if it is used up."""
    level, thief = runtime.level, state.thief
    if task.kind == InteractionKind.LAMP:
        return Interaction(task, place) if runtime.is_lit(state, task.target) else None
    if task.kind == InteractionKind.DOOR:
        locked = is_locked(runtime, state, task.target)
        return Interaction(task, place, block_reason=BlockReason.LOCKED if locked else None)
    is_moving = thief.stance != Stance.STANDING or thief.vx
    if task.kind == InteractionKind.SWITCH:
        if level.switches[task.target].kind == "pump":
            return Interaction(task, place, tuning.PUMP, BlockReason.FOOTING if is_moving else None)
        return Interaction(task, place)
    if task.kind == InteractionKind.BELL:
        muffling = Interaction(task, place, tuning.MUFFLE, BlockReason.FOOTING if is_moving else None)
        return None if has(state.devices.muffled, task.target) else muffling
    if has(state.taken, task.target) or is_off_its_hook(runtime, state, task.target):
        return None
    objective = level.objectives[task.target]
    block_reason = None
    if state.alarm:
        block_reason = BlockReason.ALARM
    elif objective.kind == "captive" and (thief.captive is not None or thief.carrying):
        block_reason = BlockReason.HANDS_FULL
    elif is_moving:
        block_reason = BlockReason.FOOTING
    return Interaction(task, place, tuning.ticks(objective.time), block_reason)


def _finish(runtime: LevelRuntime, state: State, interaction: Interaction, events: list[Event]) -> State:
    """Apply the effect of a completed interaction."""
    kind, target = interaction.task
    if kind == InteractionKind.GUARD:
        return knock_out(state, target, Blow.TAKEDOWN, events)
    if kind == InteractionKind.OBJECTIVE:
        return take_objective(runtime, state, target, events)
    if kind == InteractionKind.POCKET:
        return pick_pocket(runtime, state, target, events)
    if kind == InteractionKind.DOOR:
        return push_door(runtime, state, target)
    if kind == InteractionKind.SWITCH:
        return state._replace(devices=throw_switch(runtime, state.devices, target, events))
    if kind == InteractionKind.BELL:
        events.append(BellMuffled(interaction.place, target))
        return state._replace(devices=state.devices._replace(muffled=state.devices.muffled | 1 << target))
    return put_out_lamp(runtime, state, target, events)
