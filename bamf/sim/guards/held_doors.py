"""A door that a guard has opened swings shut after a while, but not while a sentry watches the thief through it."""

from bamf.sim import tuning
from bamf.sim.guards.senses import SightTarget, guard_notices
from bamf.sim.light import LightBand
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, State, with_timer


def hold_doors(runtime: LevelRuntime, state: State) -> State:
    """Restart the timer of each door that is about to swing shut between a sentry and the thief."""
    for door, ticks_left in state.devices.ajar:
        if ticks_left == 1 and _is_watched_through(runtime, state, door):
            ajar = with_timer(state.devices.ajar, door, tuning.DOOR_AJAR)
            state = state._replace(devices=state.devices._replace(ajar=ajar))
    return state


def _is_watched_through(runtime: LevelRuntime, state: State, door: int) -> bool:
    """Return whether shutting a door would hide the thief from a guard who holds doors and can see him."""
    devices, target = state.devices, SightTarget(state.thief, LightBand.of(state.light), just_arrived=False)
    return any(
        guard_notices(guard, target, runtime.terrain(devices))
        and not guard_notices(guard, target, runtime.terrain(devices._replace(shut=devices.shut | 1 << door)))
        for guard in state.guards
        if guard.type.holds_doors and guard.alert_state not in OUT_OF_ACTION
    )
