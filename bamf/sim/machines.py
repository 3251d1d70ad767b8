"""Switches, doors, crumbling floors and lifts."""

import math
import sys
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
    machines, crumbling = state.machines, _crumble(stage, state) if stage.crumble_at else ()
    if crumbling == machines.crumbling and not (machines.lift_clocks or machines.springing_back or machines.ajar):
        return state
    flipped = stage.flipped(state)
    sprung = sum(1 << index for index, left in machines.springing_back if left == 1)
    lifts = zip(stage.level.lifts, machines.lift_clocks, strict=True)
    machines = machines._replace(
        thrown=machines.thrown & ~sprung,
        springing_back=counted_down(machines.springing_back),
        ajar=counted_down(machines.ajar),
        lift_clocks=tuple(clock + (lift.on != (lift.glyph in flipped)) for lift, clock in lifts),
        crumbling=crumbling,
    )
    return state._replace(machines=machines)


def ticks_until_a_timer_acts(state: State) -> int:
    """How many ticks will pass with no switch, door, crumbling floor or holdout changing of its own accord."""
    machines = state.machines
    lefts = [left for _, left in (*machines.springing_back, *machines.ajar, *state.holding_out)]
    lefts += [left - tuning.CRUMBLE_RETURNS * (left > tuning.CRUMBLE_RETURNS) for _, left in machines.crumbling]
    return min(lefts, default=sys.maxsize) - 1


def skip_machines(stage: Stage, state: State, ticks: int) -> State:
    """Let some ticks pass for the lifts and the timers, none of which may act in that time."""
    machines, flipped = state.machines, stage.flipped(state)
    lifts = zip(stage.level.lifts, machines.lift_clocks, strict=True)
    machines = machines._replace(
        springing_back=counted_down(machines.springing_back, ticks),
        ajar=counted_down(machines.ajar, ticks),
        crumbling=counted_down(machines.crumbling, ticks),
        lift_clocks=tuple(clock + ticks * (lift.on != (lift.glyph in flipped)) for lift, clock in lifts),
    )
    holding_out = counted_down(state.holding_out, ticks)
    return state._replace(machines=machines, holding_out=holding_out, tick=state.tick + ticks)


def doors_wanted_shut(stage: Stage, state: State) -> int:
    held_open = sum(1 << index for index, _ in state.machines.ajar)
    return (stage.shut_by_wires(state) ^ state.machines.pushed) & ~held_open


def swing_doors(stage: Stage, state: State) -> State:
    """Open and shut the doors that should be. None shuts on a body, or on a guard about to step into it."""
    machines, wanted = state.machines, doors_wanted_shut(stage, state)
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


def lift_boxes(stage: Stage, machines: Machines) -> tuple[Box, ...]:
    return _lift_boxes(stage, machines.lift_clocks) if machines.lift_clocks else ()


@lru_cache(maxsize=16)
def _lift_boxes(stage: Stage, clocks: tuple[int, ...]) -> tuple[Box, ...]:
    return tuple(_lift_box(lift, clock) for lift, clock in zip(stage.level.lifts, clocks, strict=True))


@lru_cache(maxsize=1024)
def lift_track(lift: Lift) -> Box:
    """All that it may pass through."""
    box = Box.of(lift.area)
    return box.joined(box.moved(lift.travel[0] * TILE, lift.travel[1] * TILE))


def lift_timing(lift: Lift) -> tuple[int, int]:
    """The ticks that it takes to go one way, and that it rests at each end."""
    dx, dy = lift.travel
    return max(tuning.ticks(math.sqrt(dx * dx + dy * dy) / lift.speed), 1), tuning.ticks(lift.wait)


@lru_cache(maxsize=4096)  # The cursor and the solver go over the same ticks again and again.
def _lift_box(lift: Lift, clock: int) -> Box:
    (dx, dy), (trip, rest) = lift.travel, lift_timing(lift)
    coming_back, time = divmod(clock % (2 * (trip + rest)), trip + rest)
    along = trip - max(time - rest, 0) if coming_back else max(time - rest, 0)
    return Box.of(lift.area).moved(int(dx * TILE * along / trip), int(dy * TILE * along / trip))


def _crumble(stage: Stage, state: State) -> tuple[tuple[int, int], ...]:
    box = state.thief.box
    if not (state.machines.crumbling or stage.crumbles.overlaps(box.grown(1, 1))):
        return ()
    timers = dict(counted_down(state.machines.crumbling))
    for index, left in state.machines.crumbling:
        if left == 1 and stage.level.crumbles[index].box.overlaps(box):
            timers[index] = 1  # It waits for him to be out of the way.
    if state.thief.stance in (Stance.STANDING, Stance.HANGING):
        for cell in box.grown(state.thief.stance == Stance.HANGING, 0).moved(0, 1).cells():
            if cell in stage.crumble_at:
                timers.setdefault(stage.crumble_at[cell], tuning.CRUMBLE_HOLDS + tuning.CRUMBLE_RETURNS)
    return tuple(sorted(timers.items()))
