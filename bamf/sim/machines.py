"""Switches, doors, crumbling floors and lifts."""

import math
from functools import lru_cache

from bamf.geometry import TILE, Box
from bamf.level.model import Lift
from bamf.sim import tuning
from bamf.sim.stage import Stage
from bamf.sim.state import Machines, Stance, State, counted_down, has, indices, mask_of, with_timer
from bamf.sim.walking import cells_crossed


def first_machines(stage: Stage) -> Machines:
    return Machines((0,) * len(stage.level.lifts), shut=mask_of([not door.open for door in stage.level.doors]))


def throw_switch(stage: Stage, machines: Machines, index: int) -> Machines:
    """A timed switch that is already thrown starts its time again."""
    time = stage.level.switches[index].time
    if not time:
        return machines._replace(thrown=machines.thrown ^ 1 << index)
    timers = with_timer(machines.springing_back, index, max(tuning.ticks(time), 1))
    return machines._replace(thrown=machines.thrown | 1 << index, springing_back=timers)


def run_machines(stage: Stage, state: State) -> State:
    machines = state.machines
    if not (machines.lift_clocks or machines.springing_back or machines.ajar or stage.crumble_at):
        return state
    flipped = stage.flipped(state)
    sprung = sum(1 << index for index, left in machines.springing_back if left == 1)
    lifts = zip(stage.level.lifts, machines.lift_clocks, strict=True)
    machines = machines._replace(
        thrown=machines.thrown & ~sprung,
        springing_back=counted_down(machines.springing_back),
        ajar=counted_down(machines.ajar),
        lift_clocks=tuple(clock + (lift.on != (lift.glyph in flipped)) for lift, clock in lifts),
        crumbling=_crumble(stage, state),
    )
    return state._replace(machines=machines)


def swing_doors(stage: Stage, state: State) -> State:
    """Open and shut the doors that should be. None shuts on a body, or on a guard about to step into it."""
    machines = state.machines
    held_open = sum(1 << index for index, _ in machines.ajar)
    wanted = (stage.shut_by_wires(state) ^ machines.pushed) & ~held_open
    if wanted == machines.shut:
        return state
    closing = indices(wanted & ~machines.shut)
    if closing:
        passing = {cell for guard in state.guards for cell in cells_crossed(guard.came, guard.going)}
        taken = passing | set(state.thief.box.cells())
        for index in closing:
            if not taken.isdisjoint(stage.door_boxes[index].cells()):
                wanted &= ~(1 << index)
    return state._replace(machines=machines._replace(shut=wanted))


def push_door(stage: Stage, state: State, index: int) -> State:
    """Make a door go the other way from how it stands, even one that a guard holds open."""
    machines = state.machines
    rests_shut = has(stage.shut_by_wires(state), index)
    pushed = machines.pushed & ~(1 << index) | (rests_shut == has(machines.shut, index)) << index
    ajar = tuple(timer for timer in machines.ajar if timer[0] != index)
    return state._replace(machines=machines._replace(pushed=pushed, ajar=ajar))


def lift_boxes(stage: Stage, machines: Machines) -> list[Box]:
    return [_lift_box(lift, clock) for lift, clock in zip(stage.level.lifts, machines.lift_clocks, strict=True)]


def lift_timing(lift: Lift) -> tuple[int, int]:
    """The ticks that it takes to go one way, and that it rests at each end."""
    dx, dy = lift.travel
    return max(tuning.ticks(math.sqrt(dx * dx + dy * dy) / lift.speed), 1), tuning.ticks(lift.wait)


@lru_cache(maxsize=1024)  # A tick asks several times, and so does each of the solver's moves.
def _lift_box(lift: Lift, clock: int) -> Box:
    (dx, dy), (trip, rest) = lift.travel, lift_timing(lift)
    coming_back, time = divmod(clock % (2 * (trip + rest)), trip + rest)
    along = trip - max(time - rest, 0) if coming_back else max(time - rest, 0)
    return Box.of(lift.area).moved(int(dx * TILE * along / trip), int(dy * TILE * along / trip))


def _crumble(stage: Stage, state: State) -> tuple[tuple[int, int], ...]:
    if not stage.crumble_at:
        return ()
    box, timers = state.thief.box, dict(counted_down(state.machines.crumbling))
    for index, left in state.machines.crumbling:
        if left == 1 and stage.level.crumbles[index].box.overlaps(box):
            timers[index] = 1  # It waits for him to be out of the way.
    if state.thief.stance in (Stance.STANDING, Stance.HANGING):
        for cell in box.grown(state.thief.stance == Stance.HANGING, 0).moved(0, 1).cells():
            if cell in stage.crumble_at:
                timers.setdefault(stage.crumble_at[cell], tuning.CRUMBLE_HOLDS + tuning.CRUMBLE_RETURNS)
    return tuple(sorted(timers.items()))
