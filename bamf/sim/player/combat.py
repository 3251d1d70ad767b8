"""The three ways to knock a guard out: a takedown from behind, a drop attack from above, and bowling him over.

None works on the tick of a teleport. A heavy item can drop on a guard or bowl him over, just as the thief can.
"""

from bamf.geometry import sign
from bamf.sim import tuning
from bamf.sim.events import Blow, Dodged, Ducked, Event, HelmetHit, KnockedOut, Landed, Noise, Teleported
from bamf.sim.guards.ai import call_search, start_investigating
from bamf.sim.guards.senses import hears_fall
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, AlertState, Guard, State, Thief
from bamf.sim.terrain import Terrain

_IMMUNE_STATES = AlertState.ALERT, *OUT_OF_ACTION


def can_take_down(thief: Thief, guard: Guard, terrain: Terrain) -> bool:
    """Return whether the thief is right behind a guard who is not alert, nor a sentry who is on his guard.

    A guard always hears a teleport that arrives this close, and turns round before a takedown can finish.
    """
    distance_behind = (guard.x - thief.x) * guard.facing
    return (
        0 < distance_behind <= tuning.REACH
        and abs(guard.y - thief.y) <= tuning.HALF_WIDTH
        and guard.alert_state not in _IMMUNE_STATES
        and not (guard.type.guards_his_back and _is_on_his_guard(guard))
        and terrain.solid.line_is_clear(thief.centre, guard.centre)
    )


def _is_on_his_guard(guard: Guard) -> bool:
    """Return whether a guard is searching, or has just glimpsed the thief, who may have slipped past him."""
    has_glimpsed = guard.detection.meter > 0 and guard.detection.unseen < tuning.METER_HOLDS
    return has_glimpsed or guard.alert_state == AlertState.SEARCHING


def could_drop_attack(thief: Thief) -> bool:
    """Return whether a fall is fast and long enough for a drop attack. One brought in at speed need not be long."""
    least_fall = 1 if thief.fall_built_at else tuning.DROP_ATTACK_FALL
    return thief.vy >= tuning.LOUD and thief.fallen >= least_fall


def strike_guards(runtime: LevelRuntime, before: Thief, state: State, events: list[Event]) -> State:
    """Apply any drop attack or bowling in the move that the thief has just made from `before`."""
    thief = state.thief
    if (thief.vy < tuning.LOUD and abs(thief.vx) < tuning.LOUD) or any(isinstance(each, Teleported) for each in events):
        return state
    if could_drop_attack(thief):
        state, thief = drop_on_guards(runtime, state, before, thief, events)
    state, thief = bowl_over(state, before, thief, events)
    return state._replace(thief=thief)


def drop_on_guards(
    runtime: LevelRuntime, state: State, before: Thief, body: Thief, events: list[Event], is_item: bool = False
) -> tuple[State, Thief]:
    """Land the thief or a heavy item, falling at loud speed, on a guard whose head it has just passed.

    It misses an alert guard. A sentry who is ready for it ducks, and a guard in a helmet starts a search.
    """
    for index, guard in enumerate(state.guards if body.vy >= tuning.LOUD else ()):
        is_hit = before.y <= guard.box.top < body.y and guard.box.overlaps(body.box)
        if not is_hit or guard.alert_state in OUT_OF_ACTION:
            continue
        if not is_item and body.fallen < tuning.DROP_ATTACK_FALL and not guard.type.duck_time:
            continue  # The full fall is the only defence of a guard who cannot duck.
        if _ducks(guard, body, runtime.terrain(state.devices)):
            state = state.with_guard(index, _duck(index, guard, body, events))
        elif guard.alert_state != AlertState.ALERT:
            if runtime.level.guards[index].helmet:
                events += HelmetHit(guard.centre, index), Noise(guard.centre, tuning.LANDING_NOISE, urgent=True)
                return state.with_guard(index, start_investigating(guard, AlertState.SEARCHING, body.centre)), body
            if not is_item:  # This is a landing like any other, so at fatal speed it kills the thief too.
                events.append(Landed(body.feet, body.vy))
            return knock_out(state, index, Blow.ITEM if is_item else Blow.DROP, events), body._replace(vy=0, fallen=0)
    return state, body


def bowl_over(
    state: State, before: Thief, body: Thief, events: list[Event], is_item: bool = False
) -> tuple[State, Thief]:
    """Down each guard whom the thief or a heavy item has just met at loud sideways speed, which costs it speed.

    No helmet helps, but a guard who is alert and facing it steps aside.
    """
    if abs(body.vx) < tuning.LOUD:
        return state, body
    way, swept = sign(body.vx), before.box.union(body.box)
    met = sorted(
        (guard.x * way, guard.y, index)
        for index, guard in enumerate(state.guards)
        if guard.alert_state not in OUT_OF_ACTION and guard.box.overlaps(swept)
    )
    for along, _, index in met:
        guard = state.guards[index]
        if guard.alert_state == AlertState.ALERT and guard.facing == -way:
            if before.x * way < along <= body.x * way:
                events.append(Dodged(guard.centre, index))
        elif abs(body.vx) >= tuning.LOUD:
            state = knock_out(state, index, Blow.ITEM if is_item else Blow.BOWLING, events)
            body = body._replace(vx=body.vx - way * (abs(body.vx) // tuning.BOWLING_TAKES))
    return state, body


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
