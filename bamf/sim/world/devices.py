"""Switches, doors, crumbling floors and lifts."""

import math
import sys
from functools import lru_cache

from bamf.geometry import TILE, Box
from bamf.level.model import Lift
from bamf.sim import tuning
from bamf.sim.guards.locomotion import cells_crossed
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Devices, Stance, State, counted_down, has, indices, mask_of, with_timer


def first_devices(runtime: LevelRuntime) -> Devices:
    return Devices((0,) * len(runtime.level.lifts), shut=mask_of([not door.open for door in runtime.level.doors]))


def throw_switch(runtime: LevelRuntime, devices: Devices, index: int) -> Devices:
    """A timed switch that is already thrown starts its time again."""
    time = runtime.level.switches[index].time
    if not time:
        return devices._replace(thrown=devices.thrown ^ 1 << index)
    timers = with_timer(devices.springing_back, index, max(tuning.ticks(time), 1))
    return devices._replace(thrown=devices.thrown | 1 << index, springing_back=timers)


def run_devices(runtime: LevelRuntime, state: State) -> State:
    devices, crumbling = state.devices, _crumble(runtime, state) if runtime.crumble_at else ()
    if crumbling == devices.crumbling and not (devices.lift_clocks or devices.springing_back or devices.ajar):
        return state
    flipped = runtime.flipped(state)
    sprung = sum(1 << index for index, left in devices.springing_back if left == 1)
    lifts = zip(runtime.level.lifts, devices.lift_clocks, strict=True)
    devices = devices._replace(
        thrown=devices.thrown & ~sprung,
        springing_back=counted_down(devices.springing_back),
        ajar=counted_down(devices.ajar),
        lift_clocks=tuple(clock + (lift.on != (lift.glyph in flipped)) for lift, clock in lifts),
        crumbling=crumbling,
    )
    return state._replace(devices=devices)


def ticks_until_a_timer_acts(state: State) -> int:
    """How many ticks will pass with no switch, door, crumbling floor or holdout changing of its own accord."""
    devices = state.devices
    lefts = [left for _, left in (*devices.springing_back, *devices.ajar, *state.holding_out)]
    lefts += [left - tuning.CRUMBLE_RETURNS * (left > tuning.CRUMBLE_RETURNS) for _, left in devices.crumbling]
    return min(lefts, default=sys.maxsize) - 1


def skip_devices(runtime: LevelRuntime, state: State, ticks: int) -> State:
    """Let some ticks pass for the lifts and the timers, none of which may act in that time."""
    devices, flipped = state.devices, runtime.flipped(state)
    lifts = zip(runtime.level.lifts, devices.lift_clocks, strict=True)
    devices = devices._replace(
        springing_back=counted_down(devices.springing_back, ticks),
        ajar=counted_down(devices.ajar, ticks),
        crumbling=counted_down(devices.crumbling, ticks),
        lift_clocks=tuple(clock + ticks * (lift.on != (lift.glyph in flipped)) for lift, clock in lifts),
    )
    holding_out = counted_down(state.holding_out, ticks)
    return state._replace(devices=devices, holding_out=holding_out, tick=state.tick + ticks)


def doors_wanted_shut(runtime: LevelRuntime, state: State) -> int:
    held_open = sum(1 << index for index, _ in state.devices.ajar)
    return (runtime.shut_by_wires(state) ^ state.devices.pushed) & ~held_open


def swing_doors(runtime: LevelRuntime, state: State) -> State:
    """Open and shut the doors that should be. None shuts on a body, or on a guard about to step into it."""
    devices, wanted = state.devices, doors_wanted_shut(runtime, state)
    if wanted == devices.shut:
        return state
    closing = indices(wanted & ~devices.shut)
    if closing:
        passing = {cell for guard in state.guards for cell in cells_crossed(guard.from_cell, guard.to_cell)}
        taken = passing | set(state.thief.box.cells())
        for index in closing:
            if not taken.isdisjoint(runtime.door_boxes[index].cells()):
                wanted &= ~(1 << index)
    return state._replace(devices=devices._replace(shut=wanted))


def push_door(runtime: LevelRuntime, state: State, index: int) -> State:
    """Make a door go the other way from how it stands, even one that a guard holds open."""
    devices = state.devices
    rests_shut = has(runtime.shut_by_wires(state), index)
    pushed = devices.pushed & ~(1 << index) | (rests_shut == has(devices.shut, index)) << index
    ajar = tuple(timer for timer in devices.ajar if timer[0] != index)
    return state._replace(devices=devices._replace(pushed=pushed, ajar=ajar))


def lift_boxes(runtime: LevelRuntime, devices: Devices) -> tuple[Box, ...]:
    return _lift_boxes(runtime, devices.lift_clocks) if devices.lift_clocks else ()


@lru_cache(maxsize=16)
def _lift_boxes(runtime: LevelRuntime, clocks: tuple[int, ...]) -> tuple[Box, ...]:
    return tuple(_lift_box(lift, clock) for lift, clock in zip(runtime.level.lifts, clocks, strict=True))


@lru_cache(maxsize=1024)
def lift_track(lift: Lift) -> Box:
    """All that it may pass through."""
    box = Box.from_rect(lift.area)
    return box.union(box.moved(lift.travel[0] * TILE, lift.travel[1] * TILE))


def lift_timing(lift: Lift) -> tuple[int, int]:
    """The ticks that it takes to go one way, and that it rests at each end."""
    dx, dy = lift.travel
    return max(tuning.ticks(math.sqrt(dx * dx + dy * dy) / lift.speed), 1), tuning.ticks(lift.wait)


@lru_cache(maxsize=4096)  # The cursor and the solver go over the same ticks again and again.
def _lift_box(lift: Lift, clock: int) -> Box:
    (dx, dy), (trip, rest) = lift.travel, lift_timing(lift)
    coming_back, time = divmod(clock % (2 * (trip + rest)), trip + rest)
    along = trip - max(time - rest, 0) if coming_back else max(time - rest, 0)
    return Box.from_rect(lift.area).moved(int(dx * TILE * along / trip), int(dy * TILE * along / trip))


def _crumble(runtime: LevelRuntime, state: State) -> tuple[tuple[int, int], ...]:
    box = state.thief.box
    if not (state.devices.crumbling or runtime.crumbles.overlaps(box.grown(1, 1))):
        return ()
    timers = dict(counted_down(state.devices.crumbling))
    for index, left in state.devices.crumbling:
        if left == 1 and runtime.level.crumbles[index].box.overlaps(box):
            timers[index] = 1  # It waits for him to be out of the way.
    if state.thief.stance in (Stance.STANDING, Stance.HANGING):
        for cell in box.grown(state.thief.stance == Stance.HANGING, 0).moved(0, 1).cells():
            if cell in runtime.crumble_at:
                timers.setdefault(runtime.crumble_at[cell], tuning.CRUMBLE_HOLDS + tuning.CRUMBLE_RETURNS)
    return tuple(sorted(timers.items()))
