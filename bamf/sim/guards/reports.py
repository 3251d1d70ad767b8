"""Sentries and marksmen notice what has changed, and one sentry takes the news of an incident to a bell."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bamf.geometry import Box, Point, square_distance
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.events import BodyFound, Event, LossNoticed, Noise, ObjectiveTaken, Observer, Seen
from bamf.sim.guards.ai import call_search, start_investigating
from bamf.sim.guards.anomalies import is_turn_to_glance, makes_out
from bamf.sim.guards.bell_runs import nearest_bell
from bamf.sim.guards.senses import hears
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, AlertState, Report, State
from bamf.sim.world.lockdown import is_new_incident


class _Change(NamedTuple):
    """An objective that has gone or a guard who is down, which nobody has noticed yet."""

    is_body: bool
    target: int  # the index of the objective or the guard
    box: Box


def notice_changes(runtime: LevelRuntime, state: State, scene: Scene, events: list[Event]) -> State:
    """Let the nearest guard who sees each empty plinth, open safe or downed colleague notice it, once for all."""
    changes = list(_unnoticed_changes(runtime, state))
    if not changes:
        return state
    # Nobody misses a thing that vanishes before his eyes. Otherwise each guard looks only now and then.
    has_vanished = any(isinstance(event, ObjectiveTaken) for event in events)
    lookers = [
        (index, guard)
        for index, guard in enumerate(state.guards)
        if guard.type.raises_alarm and guard.alert_state not in OUT_OF_ACTION and not guard.asleep
        if has_vanished or is_turn_to_glance(runtime, state.tick, index, guard)
    ]
    terrain, sightings = runtime.terrain(state.devices), []
    for change in changes:
        spot = change.box.centre
        for index, guard in lookers:
            if makes_out(runtime, scene, terrain, guard, spot, change.box):
                rank = square_distance(guard.eye, spot), _order(state, guard.centre), _order(state, spot)
                sightings.append((rank, index, change))
    guards, lockdown, noticed, diverted = list(state.guards), state.lockdown, set(), set()
    for _, index, change in sorted(sightings):
        if change in noticed:
            continue
        noticed.add(change)
        guard, spot = guards[index], change.box.centre
        if change.is_body:
            events.append(BodyFound(guard.centre, index, change.target, spot))
            lockdown = lockdown._replace(found_down=lockdown.found_down | 1 << change.target)
        else:
            events.append(LossNoticed(guard.centre, index, change.target, spot))
            lockdown = lockdown._replace(missed=lockdown.missed | 1 << change.target)
        if not (guard.alert_state == AlertState.ALERT or guard.report or index in diverted):
            diverted.add(index)
            guards[index] = call_search(index, guard, spot, events)
    return state._replace(guards=tuple(guards), lockdown=lockdown)


def choose_runner(runtime: LevelRuntime, state: State, events: Sequence[Event]) -> State:
    """Give this tick's news to one sentry: a witness if one can reach a bell, or else one who hears a witness.

    News that comes while a runner is on his way, or soon after a stage, is part of the same incident.
    """
    witnesses = dict(_witnesses(events)) if runtime.bell_ropes else {}
    if not witnesses or not is_new_incident(state) or any(guard.report for guard in state.guards):
        return state
    terrain, choices = runtime.terrain(state.devices), []
    for index, guard in enumerate(state.guards):
        if guard.alert_state in OUT_OF_ACTION:
            continue
        for witness, spot in witnesses.items():
            shout = Noise(state.guards[witness].centre, tuning.SHOUT_NOISE)
            if hears(guard, shout, terrain) and (nearest := nearest_bell(runtime, guard)):
                choices.append(
                    (index != witness, nearest[0], _order(state, guard.centre), _order(state, spot), index, spot)
                )
    if not choices:
        return state
    *_, index, spot = min(choices)
    runner = state.guards[index]
    if runner.alert_state != AlertState.ALERT:
        runner = start_investigating(runner, AlertState.SEARCHING, spot)
    return state.with_guard(index, runner._replace(report=Report()))


def _unnoticed_changes(runtime: LevelRuntime, state: State) -> Iterator[_Change]:
    for index in indices(state.taken & runtime.missable & ~state.lockdown.missed):
        yield _Change(False, index, runtime.level.objectives[index].cell.box)
    for index, guard in enumerate(state.guards if state.tally.takedowns else ()):
        if guard.alert_state == AlertState.DOWN and not has(state.lockdown.found_down, index):
            yield _Change(True, index, guard.slumped_box)


def _witnesses(events: Sequence[Event]) -> Iterator[tuple[int, Point]]:
    """Yield each guard who has just raised the cry or noticed a change, with the place that he points to."""
    for event in events:
        if isinstance(event, LossNoticed | BodyFound):
            yield event.guard, event.spot
        elif isinstance(event, Seen) and event.by == Observer.GUARD:
            yield event.index, event.thief


def _order(state: State, place: Point) -> tuple[int, int]:
    """Return a sort key for places that breaks ties alike in a mirror image."""
    return place[1], place[0] * state.thief.facing
