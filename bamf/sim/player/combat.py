"""The two ways to knock a guard out: a takedown from behind, and a drop attack from above.

Neither works on the tick of a teleport, and neither works head-on.
"""

from bamf.sim import tuning
from bamf.sim.events import Blow, Ducked, Event, HelmetHit, KnockedOut, Landed, Noise
from bamf.sim.guards.ai import call_search, start_investigating
from bamf.sim.guards.senses import hears_fall
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, AlertState, Guard, State, Thief
from bamf.sim.terrain import Terrain

_IMMUNE_STATES = AlertState.ALERT, *OUT_OF_ACTION


def can_take_down(thief: Thief, guard: Guard, terrain: Terrain) -> bool:
    """Return whether the thief is right behind a guard who is not alert, nor a sentry who is searching.

    A guard always hears a teleport that arrives this close, and turns round before a takedown can finish.
    """
    distance_behind = (guard.x - thief.x) * guard.facing
    return (
        0 < distance_behind <= tuning.REACH
        and abs(guard.y - thief.y) <= tuning.HALF_WIDTH
        and guard.alert_state not in _IMMUNE_STATES
        and not (guard.alert_state == AlertState.SEARCHING and guard.type.guards_his_back)
        and terrain.solid.line_is_clear(thief.centre, guard.centre)
    )


def could_drop_attack(thief: Thief) -> bool:
    """Return whether a fall is fast and long enough for a drop attack. One brought in at speed need not be long."""
    least_fall = 1 if thief.fall_built_at else tuning.DROP_ATTACK_FALL
    return thief.vy >= tuning.LOUD and thief.fallen >= least_fall


def drop_attack(runtime: LevelRuntime, before: Thief, state: State, events: list[Event]) -> State:
    """Land the thief on a guard whose head his feet have just passed, if his fall is fast and long enough.

    It misses an alert guard. A sentry who is ready for it ducks, and a guard in a helmet starts a search.
    """
    thief = state.thief
    if not could_drop_attack(thief):
        return state
    for index, guard in enumerate(state.guards):
        is_hit = before.y <= guard.box.top < thief.y and guard.box.overlaps(thief.box)
        if not is_hit or guard.alert_state in OUT_OF_ACTION:
            continue
        if thief.fallen < tuning.DROP_ATTACK_FALL and not guard.type.duck_time:
            continue  # The full fall is the only defence of a guard who cannot duck.
        if _ducks(guard, thief, runtime.terrain(state.devices)):
            state = state.with_guard(index, _duck(index, guard, thief, events))
        elif guard.alert_state != AlertState.ALERT:
            if runtime.level.guards[index].helmet:
                events += HelmetHit(guard.centre, index), Noise(guard.centre, tuning.LANDING_NOISE, urgent=True)
                return state.with_guard(index, start_investigating(guard, AlertState.SEARCHING, thief.centre))
            # This is a landing like any other, so at fatal speed it kills the thief too.
            events.append(Landed(thief.feet, thief.vy))
            return knock_out(state._replace(thief=thief._replace(vy=0, fallen=0)), index, Blow.DROP, events)
    return state


def knock_out(state: State, index: int, blow: Blow, events: list[Event]) -> State:
    """Put a guard down. He forgets everything except his place in his patrol."""
    guard = state.guards[index]
    radius = tuning.TAKEDOWN_NOISE if blow == Blow.TAKEDOWN else tuning.LANDING_NOISE
    events += KnockedOut(guard.centre, index, blow == Blow.DROP, blow), Noise(guard.centre, radius)
    blank = Guard(guard.kind, guard.x, guard.y, guard.facing, guard.from_cell, guard.to_cell)
    down = blank._replace(alert_state=AlertState.DOWN, patrol_stop=guard.patrol_stop)
    tally = state.tally._replace(takedowns=state.tally.takedowns + 1)
    return state.with_guard(index, down)._replace(tally=tally)


def _ducks(guard: Guard, thief: Thief, terrain: Terrain) -> bool:
    """Return whether a guard is ready for a drop attack.

    Only a fall built out of his hearing surprises a sentry, and only while he is calm or has his mind on a bell.
    """
    is_off_guard = guard.alert_state == AlertState.CALM or guard.is_running_for_a_bell
    return guard.type.duck_time > 0 and (not is_off_guard or hears_fall(guard, thief, terrain))


def _duck(index: int, guard: Guard, thief: Thief, events: list[Event]) -> Guard:
    """Duck a guard under the thief. Unless he has something more urgent to do, he then starts a search."""
    events.append(Ducked(guard.centre, index))
    guard = guard._replace(ducking=guard.type.duck_time)
    if guard.alert_state == AlertState.ALERT or guard.report:
        return guard
    return call_search(index, guard, thief.centre, events)
