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
from bamf.sim.guards.attention import walks_a_round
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
    if not (state.tally.takedowns or state.taken & runtime.missable & ~state.lockdown.missed):
        return state
    # Nobody misses a thing that vanishes before his eyes. Otherwise each guard looks only now and then.
    has_vanished = any(isinstance(event, ObjectiveTaken) for event in events)
    lookers = [
        (index, guard)
        for index, guard in enumerate(state.guards)
        if guard.alert_state not in OUT_OF_ACTION and guard.type.raises_alarm and not guard.asleep
        if has_vanished or is_turn_to_glance(runtime, state.tick, index, guard)
    ]
    if not lookers:
        return state
    terrain, sightings = runtime.terrain(state.devices), []
    for change in _unnoticed_changes(runtime, state):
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
            guards[index] = call_search(index, guard._replace(is_hunting=True), spot, events)
    return state._replace(guards=tuple(guards), lockdown=lockdown)


def report_news(runtime: LevelRuntime, state: State, events: Sequence[Event]) -> State:
    """Let this tick's witnesses tell those in earshot, and send one who has news to a bell unless one is on his way.

    The others keep their news until a bell rings, so the next of them sets off if the runner is stopped.
    """
    if not runtime.bell_ropes:
        return state
    witnesses = dict(_witnesses(state, events))
    if witnesses:
        state = _spread_news(runtime, state, witnesses)
    state = _send_runner(runtime, state, witnesses)
    spotters = [event.index for event in events if isinstance(event, Seen) and event.by == Observer.GUARD]
    for index in spotters:
        guard = state.guards[index]
        # Someone must stay on watch, or being seen on purpose would empty the room. A runner will come back to it.
        may_hunt = walks_a_round(runtime, index) and any(each.report for each in state.guards)
        if guard.type.run_speed and not may_hunt:
            state = state.with_guard(index, guard._replace(stays_behind=True))
    return state


def _send_runner(runtime: LevelRuntime, state: State, witnesses: dict[int, Point]) -> State:
    """Send the guard with news who is best placed to a bell, unless one is on his way or it has just rung."""
    if not is_new_incident(state) or any(guard.report for guard in state.guards):
        return state
    choices = []
    for index, guard in enumerate(state.guards):
        if not guard.news:
            continue
        if nearest := nearest_bell(runtime, state.devices, index, guard, state.lockdown.found_muffled):
            choices.append((index not in witnesses, nearest[0], _order(state, guard.centre), index, guard.news))
        else:
            state = state.with_guard(index, guard._replace(news=None))
    if not choices:
        return state
    *_, index, spot = min(choices)
    runner = state.guards[index]
    if runner.alert_state != AlertState.ALERT:
        runner = start_investigating(runner, AlertState.SEARCHING, spot)
    return state.with_guard(index, runner._replace(news=None, report=Report(), stays_behind=True))


def _spread_news(runtime: LevelRuntime, state: State, witnesses: dict[int, Point]) -> State:
    """Give the news to each guard who can run for a bell, and who is a witness or hears one shout."""
    terrain, guards = runtime.terrain(state.devices), list(state.guards)
    shouts = [(Noise(guards[witness].centre, tuning.SHOUT_NOISE), spot) for witness, spot in witnesses.items()]
    shouts.sort(key=lambda shout: _order(state, shout[1]))
    for index, guard in enumerate(guards):
        if guard.type.run_speed and guard.alert_state not in OUT_OF_ACTION:
            heard = (spot for shout, spot in shouts if hears(guard, shout, terrain))
            guards[index] = guard._replace(news=next(heard, guard.news))
    return state._replace(guards=tuple(guards))


def _unnoticed_changes(runtime: LevelRuntime, state: State) -> Iterator[_Change]:
    for index in indices(state.taken & runtime.missable & ~state.lockdown.missed):
        yield _Change(False, index, runtime.level.objectives[index].cell.box)
    for index, guard in enumerate(state.guards if state.tally.takedowns else ()):
        if guard.can_be_found and not has(state.lockdown.found_down, index):
            yield _Change(True, index, guard.slumped_box)


def _witnesses(state: State, events: Sequence[Event]) -> Iterator[tuple[int, Point]]:
    """Yield each guard who has just raised the cry or noticed a change, with the place that he points to.

    Soon after a report, the only news is a theft or a knockout that has happened since.
    """
    lockdown, is_new = state.lockdown, is_new_incident(state)
    for event in events:
        match event:
            case LossNoticed() if is_new or not has(lockdown.taken_before, event.objective):
                yield event.guard, event.spot
            case BodyFound() if is_new or not has(lockdown.down_before, event.colleague):
                yield event.guard, event.spot
            case Seen(by=Observer.GUARD) if is_new:
                yield event.index, event.thief


def _order(state: State, place: Point) -> tuple[int, int]:
    """Return a sort key for places that breaks ties alike in a mirror image."""
    return place[1], place[0] * state.thief.facing
