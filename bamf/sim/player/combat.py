"""The two ways to down a guard. Neither works straight off an arrival, and neither works head-on."""

from bamf.sim import tuning
from bamf.sim.events import Event, HelmetHit, KnockedOut, Landed, Noise
from bamf.sim.guards.ai import start_investigating
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Guard, State, Thief
from bamf.sim.terrain import Terrain


def can_take_down(thief: Thief, guard: Guard, terrain: Terrain) -> bool:
    """An arrival this close is always heard, and turns him before a takedown's time is up."""
    behind = (guard.x - thief.x) * guard.facing
    return (
        0 < behind <= tuning.REACH
        and abs(guard.y - thief.y) <= tuning.HALF_WIDTH
        and guard.alert_state not in (AlertState.ALERT, AlertState.DOWN)
        and terrain.solid.line_is_clear(thief.centre, guard.centre)
    )


def knock_out(state: State, index: int, events: list[Event], *, from_above: bool) -> State:
    guard = state.guards[index]
    radius = tuning.LANDING_NOISE if from_above else tuning.TAKEDOWN_NOISE
    events += KnockedOut(guard.centre, index, from_above), Noise(guard.centre, radius)
    down = Guard(
        guard.kind,
        guard.x,
        guard.y,
        guard.facing,
        guard.from_cell,
        guard.to_cell,
        AlertState.DOWN,
        patrol_stop=guard.patrol_stop,
    )
    tally = state.tally._replace(takedowns=state.tally.takedowns + 1)
    return _with_guard(state, index, down)._replace(tally=tally)


def drop_attack(runtime: LevelRuntime, before: Thief, state: State, events: list[Event]) -> State:
    """Land on the guard whose head his feet have just passed, after a fast and long enough fall. Alert ones duck."""
    thief = state.thief
    if thief.vy < tuning.LOUD or thief.fallen < tuning.DROP_ATTACK_FALL:
        return state
    for index, guard in enumerate(state.guards):
        if (
            guard.alert_state not in (AlertState.ALERT, AlertState.DOWN)
            and before.y <= guard.box.top < thief.y
            and guard.box.overlaps(thief.box)
        ):
            if runtime.level.guards[index].helmet:
                events += HelmetHit(guard.centre, index), Noise(guard.centre, tuning.LANDING_NOISE, urgent=True)
                return _with_guard(state, index, start_investigating(guard, AlertState.SEARCHING, thief.centre))
            # It is a landing like any other, so at fatal speed it kills him too.
            events.append(Landed((thief.x, thief.y), thief.vy))
            return knock_out(state._replace(thief=thief._replace(vy=0, fallen=0)), index, events, from_above=True)
    return state


def _with_guard(state: State, index: int, guard: Guard) -> State:
    return state._replace(guards=(*state.guards[:index], guard, *state.guards[index + 1 :]))
