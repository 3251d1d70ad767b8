"""What the thief does with `use`. The rule and the on-screen prompt both ask `offer`."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.combat import can_take_down, knock_out
from bamf.sim.events import Darkened, Event, Noise
from bamf.sim.machines import push_door, throw_switch
from bamf.sim.objectives import take
from bamf.sim.stage import Stage
from bamf.sim.state import Job, Stance, State, Task, has
from bamf.sim.terrain import sign, square_distance


class Hindrance(StrEnum):
    LOCKED = auto()
    ALARM = auto()
    FOOTING = auto()
    HANDS_FULL = auto()


class Offer(NamedTuple):
    """Something within reach. It takes `ticks` of holding `use`, or with none a press."""

    task: Task
    place: Point
    ticks: int = 0
    hindrance: Hindrance | None = None


def offer(stage: Stage, state: State) -> Offer | None:
    """What he is already working at, or else a guard's back, or else the nearest thing."""
    thief = state.thief

    def rank(each: Offer) -> tuple[bool, bool, int, int]:
        nearness = square_distance(each.place, thief.centre)
        return each.task != thief.task, each.task.job != Job.GUARD, nearness, -each.place[0] * thief.facing

    return min(_offers(stage, state), key=rank, default=None)


def use_hands(stage: Stage, state: State, held: bool, pressed: bool, events: list[Event]) -> State:
    thief, offered = state.thief, offer(stage, state) if held else None
    idle = state._replace(thief=thief._replace(task=None, progress=0)) if thief.task else state
    if offered is None or offered.hindrance:
        return idle
    if not offered.ticks:
        return _finish(stage, idle, offered, events) if pressed else idle
    progress = thief.progress + 1 if thief.task == offered.task else 1
    if progress >= offered.ticks:
        return _finish(stage, idle, offered, events)
    return state._replace(thief=thief._replace(task=offered.task, progress=progress))


def is_locked(stage: Stage, state: State, door: int) -> bool:
    keys = stage.level.doors[door].key
    return bool(keys) and not any(stage.keys[glyph] & state.done for glyph in keys)


def _offers(stage: Stage, state: State) -> Iterator[Offer]:
    thief, terrain = state.thief, stage.terrain(state.machines)
    for index, guard in enumerate(state.guards):
        if can_take_down(thief, guard, terrain):
            footing = None if thief.stance == Stance.STANDING else Hindrance.FOOTING
            yield Offer(Task(Job.GUARD, index), guard.centre, tuning.TAKEDOWN, footing)
    for cell in thief.box.grown(tuning.REACH - 2 * tuning.HALF_WIDTH, tuning.REACH_UP).cells():
        if cell in stage.tasks_at:
            # Aiming just short of the cell lets a shut door be reached, but nothing behind a wall or glass.
            (x, y), box = thief.centre, cell.box
            near_x, near_y = max(box.left, min(x, box.right)), max(box.top, min(y, box.bottom))
            reachable = terrain.solid.line_is_clear((x, y), (near_x + sign(x - near_x), near_y + sign(y - near_y)))
            if reachable and (found := _offer_of(stage, state, stage.tasks_at[cell], cell.centre)):
                yield found


def _offer_of(stage: Stage, state: State, task: Task, place: Point) -> Offer | None:
    level, thief = stage.level, state.thief
    if task.job == Job.LAMP:
        return Offer(task, place) if stage.is_lit(state, task.target) else None
    if task.job == Job.DOOR:
        return Offer(task, place, hindrance=Hindrance.LOCKED if is_locked(stage, state, task.target) else None)
    if task.job == Job.SWITCH:
        return Offer(task, place)
    if has(state.taken, task.target):
        return None
    objective = level.objectives[task.target]
    hindrances = {
        Hindrance.ALARM: state.alarm,
        Hindrance.HANDS_FULL: objective.kind == "captive" and thief.captive is not None,
        Hindrance.FOOTING: thief.stance != Stance.STANDING or thief.vx,
    }
    return Offer(task, place, tuning.ticks(objective.time), next(filter(hindrances.get, hindrances), None))


def _finish(stage: Stage, state: State, offered: Offer, events: list[Event]) -> State:
    job, target = offered.task
    if job == Job.GUARD:
        return knock_out(state, target, tuning.TAKEDOWN_NOISE, events)
    if job == Job.OBJECTIVE:
        return take(stage, state, target, events)
    if job == Job.DOOR:
        return push_door(stage, state, target)
    if job == Job.SWITCH:
        return state._replace(machines=throw_switch(stage, state.machines, target))
    reach = tuning.length(stage.level.fixtures[target].lamp.radius)
    events += Noise(offered.place, tuning.BREAKING_NOISE), Darkened(offered.place, reach)
    return state._replace(machines=state.machines._replace(snuffed=state.machines.snuffed | 1 << target))
