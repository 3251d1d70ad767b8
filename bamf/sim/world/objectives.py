"""Taking things, lasting out, getting away, and how well it went."""

from enum import StrEnum, auto

from bamf.sim import tuning
from bamf.sim.events import Event, Took
from bamf.sim.guards.perception import sound_alarm
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Stance, State, counted_down, has, with_timer


class Medal(StrEnum):
    GHOST = auto()
    NO_TAKEDOWNS = auto()
    ALL_LOOT = auto()
    PAR_TIME = auto()


def take(runtime: LevelRuntime, state: State, index: int, events: list[Event]) -> State:
    """A captive is done at the exit and a holdout when its time is up; anything else is done at once."""
    objective = runtime.level.objectives[index]
    events.append(Took(objective.cell.centre))
    state = state._replace(taken=state.taken | 1 << index)
    if objective.kind == "captive":
        return state._replace(thief=state.thief._replace(captive=index))
    if objective.kind == "holdout":
        timers = with_timer(state.holding_out, index, tuning.ticks(objective.duration))
        return sound_alarm(state._replace(holding_out=timers), state.thief.centre, events)
    return state._replace(done=state.done | 1 << index)


def pursue_objectives(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    if state.holding_out:
        lasted = sum(1 << index for index, left in state.holding_out if left == 1)
        state = state._replace(holding_out=counted_down(state.holding_out), done=state.done | lasted)
    if not runtime.goals.overlaps(state.thief.box):
        return state
    thief, cells = state.thief, list(state.thief.box.cells())
    for index in map(runtime.objective_at.get, cells):
        if index is not None and not (runtime.level.objectives[index].time or state.alarm or has(state.taken, index)):
            state = take(runtime, state, index, events)
    if thief.stance != Stance.STANDING or runtime.exits.isdisjoint(cells):
        return state
    if thief.captive is not None:
        state = state._replace(done=state.done | 1 << thief.captive, thief=thief._replace(captive=None))
    return state._replace(won=exit_is_open(runtime, state))


def exit_is_open(runtime: LevelRuntime, state: State) -> bool:
    carried = 0 if state.thief.captive is None else 1 << state.thief.captive
    return not runtime.required & ~(state.done | carried)


def medals(runtime: LevelRuntime, state: State) -> dict[Medal, bool]:
    """Those that the level offers, and whether each was earned."""
    level = runtime.level
    earned = {
        Medal.GHOST: not state.tally.seen,
        Medal.NO_TAKEDOWNS: not state.tally.takedowns,
        Medal.ALL_LOOT: all(has(state.done, i) or each.kind == "key" for i, each in enumerate(level.objectives)),
    }
    return earned if level.par is None else {**earned, Medal.PAR_TIME: state.tick <= tuning.ticks(level.par)}
