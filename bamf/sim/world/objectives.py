"""Objectives, the exit, and the medals that a win can earn."""

from enum import StrEnum, auto

from bamf.geometry import Point
from bamf.level import Level
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import Event, ExitOpened, HoldoutStalled, ObjectiveCompleted, ObjectiveTaken, TrapSprung, Won
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Stance, State, Timers, with_timer
from bamf.sim.world.alarm import sound_alarm
from bamf.sim.world.interlocks import is_stalled


class Medal(StrEnum):
    """An award for the way that a level was won. `GHOST` is for never being seen."""

    GHOST = auto()
    NO_TAKEDOWNS = auto()
    ALL_LOOT = auto()
    PAR_TIME = auto()


def update_objectives(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Count down the holdouts, pick up what the thief touches, and let him out if he stands at an open exit."""
    if state.death:
        return state
    if timers := state.holding_out:
        state = state._replace(holding_out=holdouts_after(runtime, state, 1))
        for index, _ in timers:
            if index not in dict(state.holding_out):
                state = _complete(runtime, state, index, events)
    if not runtime.objectives_and_exits.overlaps(state.thief.box):
        return state
    cells, carried = list(state.thief.box.cells()), state.thief.captive
    for index in (runtime.objective_at[cell] for cell in cells if cell in runtime.objective_at):
        if not (runtime.level.objectives[index].time or state.alarm or has(state.taken, index)):
            state = take_objective(runtime, state, index, events)
    if state.thief.stance == Stance.STANDING and not runtime.exits.isdisjoint(cells):
        return _reach_exit(runtime, state, carried, events)
    return state


def holdouts_after(runtime: LevelRuntime, state: State, ticks: int) -> Timers:
    """Return the holdouts' timers some ticks later, without those that have run out. One that has stalled stands."""
    timers = ((index, left if is_stalled(runtime, state, index) else left - ticks) for index, left in state.holding_out)
    return tuple((index, left) for index, left in timers if left > 0)


def take_objective(
    runtime: LevelRuntime, state: State, index: int, events: list[Event], place: Point | None = None
) -> State:
    """Take an objective. A captive is done at the exit, a holdout when its time is up, and any other at once.

    `place` is where it is, if that is not where the level puts it.
    """
    objective = runtime.level.objectives[index]
    place = place or objective.cell.centre
    events.append(ObjectiveTaken(place, index))
    if objective.wires and objective.kind != "holdout":
        events.append(TrapSprung(place, index))
    state = state._replace(taken=state.taken | 1 << index)
    if objective.kind == "captive":
        carrying = state._replace(thief=state.thief._replace(captive=index))
        _report_exit_opening(runtime, state, carrying, events)
        return carrying
    if objective.kind == "holdout":
        if is_stalled(runtime, state, index):
            events.append(HoldoutStalled(place, index))
        timers = with_timer(state.holding_out, index, tuning.ticks(objective.duration))
        return sound_alarm(state._replace(holding_out=timers), state.thief.centre, events)
    return _complete(runtime, state, index, events, place)


def exit_is_open(runtime: LevelRuntime, state: State) -> bool:
    """Return whether every required objective is done, counting a captive whom the thief is carrying."""
    carried = 0 if state.thief.captive is None else 1 << state.thief.captive
    return not runtime.required & ~(state.done | carried)


def medals_offered(level: Level) -> list[Medal]:
    """Return the medals that a win of a level could miss, which are the only ones that it offers."""
    can_be_missed = {
        Medal.GHOST: level.guards or level.cameras,
        Medal.NO_TAKEDOWNS: level.guards,
        Medal.ALL_LOOT: any(each.kind == "secret" for each in level.objectives),
        Medal.PAR_TIME: level.par,
    }
    return [medal for medal in Medal if can_be_missed[medal]]


def medals(runtime: LevelRuntime, state: State) -> dict[Medal, bool]:
    """Return the medals that the level offers, and whether each has been earned."""
    level = runtime.level
    earned = {
        Medal.GHOST: not state.tally.seen,
        Medal.NO_TAKEDOWNS: not state.tally.takedowns,
        Medal.ALL_LOOT: all(has(state.done, i) or each.kind == "key" for i, each in enumerate(level.objectives)),
        Medal.PAR_TIME: state.tick <= tuning.ticks(level.par or 0),
    }
    return {medal: earned[medal] for medal in medals_offered(level)}


def _reach_exit(runtime: LevelRuntime, state: State, captive: int | None, events: list[Event]) -> State:
    """Let out the captive whom the thief brought, and win if nothing required is left."""
    if captive is not None:
        state = _complete(runtime, state, captive, events)
        state = state._replace(thief=state.thief._replace(captive=None))
    if not exit_is_open(runtime, state):
        return state
    events.append(Won(state.thief.centre))
    return state._replace(won=True)


def _complete(
    runtime: LevelRuntime, state: State, index: int, events: list[Event], place: Point | None = None
) -> State:
    events.append(ObjectiveCompleted(place or runtime.level.objectives[index].cell.centre, index))
    completed = state._replace(done=state.done | 1 << index)
    _report_exit_opening(runtime, state, completed, events)
    return completed


def _report_exit_opening(runtime: LevelRuntime, before: State, after: State, events: list[Event]) -> None:
    if exit_is_open(runtime, after) and not exit_is_open(runtime, before):
        events.append(ExitOpened(after.thief.centre))
