"""The lockdown, which a bell or a camera advances by one lasting stage for each incident.

`LevelRuntime.flipped` works out what each stage switches.
"""

from bamf.sim import tuning
from bamf.sim.bitset import bitset_of
from bamf.sim.events import Event, LockdownAdvanced
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, State


def is_new_incident(state: State) -> bool:
    """Return whether something that happens now is too long after the last stage to be part of its incident."""
    return state.tick >= state.lockdown.settles_at


def call_for_lockdown(state: State) -> State:
    """Ask for the next stage, unless the last one is too recent."""
    return state._replace(lockdown=state.lockdown._replace(is_due=True)) if is_new_incident(state) else state


def report_camera_sighting(runtime: LevelRuntime, state: State) -> State:
    """Ask for the next stage if the level has a lockdown. Sightings that keep one alarm going are one incident."""
    if not runtime.level.lockdown:
        return state
    if state.tick >= state.lockdown.cameras_settle_at:
        state = call_for_lockdown(state)
    return state._replace(lockdown=state.lockdown._replace(cameras_settle_at=state.tick + tuning.ALARM_LASTS))


def advance_lockdown(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Begin the stage that has been called for, if one is left. The news is then out, so nobody runs for a bell."""
    lockdown = state.lockdown
    if not lockdown.is_due:
        return state
    lockdown = lockdown._replace(
        is_due=False,
        settles_at=state.tick + tuning.LOCKDOWN_GAP,
        taken_before=state.taken,
        down_before=bitset_of([guard.alert_state == AlertState.DOWN for guard in state.guards]),
    )
    guards = tuple(guard._replace(news=None, report=None) for guard in state.guards)
    state = state._replace(lockdown=lockdown, guards=guards)
    if lockdown.stage == len(runtime.level.lockdown):
        return state
    stage = lockdown.stage + 1
    events.append(LockdownAdvanced(state.thief.centre, stage))
    # A door goes the way that the stage sets it, whichever way the thief had left it.
    glyphs = runtime.level.lockdown[stage - 1]
    pushed = state.devices.pushed & ~bitset_of([door.glyph in glyphs for door in runtime.level.doors])
    return state._replace(lockdown=lockdown._replace(stage=stage), devices=state.devices._replace(pushed=pushed))
