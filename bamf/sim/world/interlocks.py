"""Interlocks, the things that need several wires on at once or that latch. `LevelRuntime.flipped` reads the result."""

from bamf.sim.bitset import bitset_of, has, indices
from bamf.sim.events import Event, HoldoutResumed, HoldoutStalled, InterlockChanged
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import State


def update_interlocks(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Work out which interlocks are met, and report each change, and each holdout that it stalls or resumes."""
    wiring, was_met = runtime.level.wiring, state.devices.met
    if not wiring.interlocks:
        return state
    met = _met(runtime, runtime.sources_on(state), was_met)
    if met == was_met:
        return state
    for index in indices(met ^ was_met):
        events.append(InterlockChanged(state.thief.centre, index, has(met, index)))
    after = state._replace(devices=state.devices._replace(met=met))
    for index, _ in state.holding_out:
        if (has_stalled := is_stalled(runtime, after, index)) != is_stalled(runtime, state, index):
            event_type = HoldoutStalled if has_stalled else HoldoutResumed
            events.append(event_type(runtime.level.objectives[index].cell.centre, index))
    return after


def is_stalled(runtime: LevelRuntime, state: State, holdout: int) -> bool:
    """Return whether the holdout with this index among the objectives has too few pumps going for its clock to run."""
    interlock = runtime.level.wiring.interlock_of.get(runtime.level.objectives[holdout].glyph)
    return interlock is not None and not has(state.devices.met, interlock)


def count_of(runtime: LevelRuntime, state: State, glyph: str) -> tuple[int, int] | None:
    """Return how many of the wires that a glyph needs are on, and how many it needs.

    There is no count for a glyph that needs no number, or that the lockdown has taken over.
    """
    wiring = runtime.level.wiring
    index = wiring.interlock_of.get(glyph)
    if index is None or not wiring.interlocks[index].needs or glyph in runtime.locked_down(state.lockdown.stage):
        return None
    _, needs, _, sources = wiring.interlocks[index]
    return needs if has(state.devices.met, index) else (runtime.sources_on(state) & sources).bit_count(), needs


@runtime_cache(maxsize=8)
def _met(runtime: LevelRuntime, sources_on: int, was_met: int) -> int:
    wiring = runtime.level.wiring
    latches = bitset_of([each.latch for each in wiring.interlocks])
    return was_met & latches | bitset_of([wiring.is_met(each, sources_on) for each in wiring.interlocks])
