"""This module says which sound effects a tick makes, and where.

Most come from the tick's events. Those that repeat while something lasts, such as a snore, come from the state after
the tick.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bamf.audio.names import SoundEffect
from bamf.audio.spatial import EARSHOT
from bamf.geometry import TILE, Point
from bamf.sim import events as sim_events
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import Blow, Event, Surface
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, InteractionKind, ItemKind, Stance, State, Thief
from bamf.sim.world.keys import keys_on_belts

_TIPTOE_EVERY = tuning.ticks(0.33)
_RUNG_EVERY = tuning.ticks(0.2)
_DIAL_EVERY = tuning.ticks(0.13)
_RUMMAGE_EVERY = tuning.ticks(0.3)
_SNORE_EVERY = tuning.ticks(3.4)
_SNORE_STAGGER = tuning.ticks(1.3)
_TIMER_CLICK_EVERY = tuning.ticks(0.5)
_TIMER_HURRIES_FROM = tuning.ticks(2)
_BEEP_EVERY = tuning.METER // 6

# These events are the thief's own doing, or news to the player, so they are heard at full volume in both ears.
_NON_POSITIONAL: dict[type[Event], SoundEffect] = {
    sim_events.Teleported: SoundEffect.TELEPORT,
    sim_events.TeleportRefused: SoundEffect.REFUSED,
    sim_events.Stepped: SoundEffect.STEP,
    sim_events.SlideStarted: SoundEffect.SLIDE,
    sim_events.LedgeGrabbed: SoundEffect.LEDGE,
    sim_events.MantleStarted: SoundEffect.MANTLE,
    sim_events.LadderGrabbed: SoundEffect.RUNG,
    sim_events.Bounced: SoundEffect.SPRING,
    sim_events.FellIntoPile: SoundEffect.PILE,
    sim_events.ChuteEntered: SoundEffect.CHUTE,
    sim_events.LetGo: SoundEffect.TOSS,
    sim_events.Died: SoundEffect.DEATH,
    sim_events.Won: SoundEffect.WIN,
    sim_events.BellMuffled: SoundEffect.MUFFLING,
    sim_events.LockdownAdvanced: SoundEffect.LOCKDOWN,
    sim_events.TrapSprung: SoundEffect.TRAP,
    sim_events.HoldoutStalled: SoundEffect.STALLED,
    sim_events.HoldoutResumed: SoundEffect.RESUMED,
    sim_events.PocketPicked: SoundEffect.POCKET,
}
# These events are heard from their place.
_POSITIONAL: dict[type[Event], SoundEffect] = {
    sim_events.HelmetHit: SoundEffect.HELMET,
    sim_events.Ducked: SoundEffect.DUCK,
    sim_events.Dodged: SoundEffect.DUCK,
    sim_events.BoardsBroken: SoundEffect.BOARDS,
    sim_events.TrailSeen: SoundEffect.TRAIL_NOTICED,
    sim_events.LossNoticed: SoundEffect.CHANGE_NOTICED,
    sim_events.BodyFound: SoundEffect.CHANGE_NOTICED,
    sim_events.BellRunStarted: SoundEffect.BELL_RUN,
    sim_events.SpareKeyHung: SoundEffect.SPARE_KEY,
    sim_events.LampPutOut: SoundEffect.LAMP_OUT,
    sim_events.FloorCracked: SoundEffect.CRACK,
    sim_events.FloorCollapsed: SoundEffect.COLLAPSE,
    sim_events.LiftDeparted: SoundEffect.LIFT_JOLT,
    sim_events.LiftArrived: SoundEffect.LIFT_JOLT,
    sim_events.ReflectorTurned: SoundEffect.LIFT_JOLT,
}
# An item that hits one of these sounds as the thief does there.
_YIELDING_SURFACES = {
    Surface.SPRING: SoundEffect.SPRING,
    Surface.PILE: SoundEffect.PILE,
    Surface.CHUTE: SoundEffect.CHUTE,
}
# These are the sounds of each kind of switch going on or off. The rest sound like a lever.
_SWITCHES = {
    ("plate", True): SoundEffect.PLATE_SINKS,
    ("plate", False): SoundEffect.PLATE_RISES,
    ("trigger", True): SoundEffect.TRIPWIRE,
    ("pump", True): SoundEffect.PUMP,
    ("pump", False): SoundEffect.PUMP_STOPS,
}
_OBJECTIVE_CHIMES = {
    "loot": SoundEffect.LOOT,
    "secret": SoundEffect.SECRET,
    "key": SoundEffect.KEY,
    "safe": SoundEffect.SAFE,
}
_GUARD_BARKS = {
    AlertState.CALM: SoundEffect.CALMED,
    AlertState.SUSPICIOUS: SoundEffect.SUSPICIOUS,
    AlertState.SEARCHING: SoundEffect.SEARCHING,
    AlertState.ALERT: SoundEffect.CRY,
    AlertState.DOWN: SoundEffect.SLUMP,
}


class _Gun(NamedTuple):
    """The sounds of a guard's weapon."""

    aim: SoundEffect
    shot: SoundEffect


_PISTOL = _Gun(SoundEffect.AIM, SoundEffect.SHOT)
# These kinds of guard carry something other than the pistol.
_GUNS = {"marksman": _Gun(SoundEffect.RIFLE_AIM, SoundEffect.RIFLE_SHOT)}


class SoundEvent(NamedTuple):
    """An effect that is made in this tick. One with no place is neither panned nor attenuated."""

    effect: SoundEffect
    place: Point | None = None
    strength: float = 1


def sound_events(runtime: LevelRuntime, state: State, events: Sequence[Event]) -> Iterator[SoundEvent]:
    """Yield the sounds of one tick, given its events and the state after it."""
    for event in events:
        if sound := _sound_of(event, runtime, state):
            yield sound
    yield from _interlocks(runtime, state, events)
    yield from _quiet_movement(state.thief, state.tick)
    yield from _working(runtime, state.thief)
    yield from _snores(state)
    yield from _switch_timers(runtime, state)


def _sound_of(event: Event, runtime: LevelRuntime, state: State) -> SoundEvent | None:
    if effect := _NON_POSITIONAL.get(type(event)):
        return SoundEvent(effect)
    if effect := _POSITIONAL.get(type(event)):
        return SoundEvent(effect, event.place)
    match event:
        # A jump is silent unless it leaves the thief rising faster than he was.
        case sim_events.Jumped(boost=boost) if state.thief.jumping and boost > tuning.GRAVITY:
            return SoundEvent(SoundEffect.JUMP)
        case sim_events.Landed(speed=speed):
            return _landing(speed)
        case sim_events.Crashed(speed=speed):
            return SoundEvent(SoundEffect.FATAL_LANDING if speed >= tuning.FATAL else SoundEffect.CRASH)
        case sim_events.PickedUp(kind=kind):
            return SoundEvent(SoundEffect.HANDLE if kind == ItemKind.LANTERN else SoundEffect.HEAVE)
        case sim_events.ItemHit():
            return _item_hit(event)
        case sim_events.ItemLost(shattered=True):
            return SoundEvent(SoundEffect.SHATTER, _just_above(event.place))
        case sim_events.KnockedOut(blow=Blow.BOWLING | Blow.ITEM):
            return SoundEvent(SoundEffect.BOWLED_OVER, event.place)
        case sim_events.SwitchThrown(switch=index, on=on):
            return SoundEvent(_SWITCHES.get((runtime.level.switches[index].kind, on), SoundEffect.SWITCH), event.place)
        case sim_events.GuardStepped(guard=guard):
            has_key = any(carrier == guard for _, carrier in keys_on_belts(runtime, state))
            return SoundEvent(SoundEffect.JINGLING_BOOT if has_key else SoundEffect.BOOT, _just_above(event.place))
        case sim_events.AlertChanged(guard=guard, state=alert_state) if event.previous != AlertState.RESERVE:
            return SoundEvent(_GUARD_BARKS[alert_state], state.guards[guard].eye)
        case sim_events.AimStarted(guard=guard):
            return SoundEvent(_GUNS.get(state.guards[guard].kind, _PISTOL).aim, state.guards[guard].eye)
        case sim_events.ShotFired(guard=guard):
            return SoundEvent(_GUNS.get(state.guards[guard].kind, _PISTOL).shot, state.guards[guard].eye)
        case sim_events.BellRung(muffled=muffled):
            return SoundEvent(SoundEffect.DEAD_BELL if muffled else SoundEffect.BELL, event.place)
        case sim_events.CameraNoticed():
            return _camera_beep(event)
        case sim_events.DoorOpened(door=door) | sim_events.DoorClosed(door=door):
            swing = SoundEffect.DOOR_OPENS if isinstance(event, sim_events.DoorOpened) else SoundEffect.DOOR_SHUTS
            return SoundEvent(swing if runtime.level.doors[door].opens_by_hand else SoundEffect.SHUTTER, event.place)
        case sim_events.ObjectiveTaken(objective=index) | sim_events.ObjectiveCompleted(objective=index):
            return SoundEvent(_OBJECTIVE_CHIMES.get(runtime.level.objectives[index].kind, SoundEffect.OBJECTIVE))
        case sim_events.ExitOpened() if not state.won:
            return SoundEvent(SoundEffect.EXIT_OPENS)
    return None


def _landing(speed: int) -> SoundEvent | None:
    if speed >= tuning.FATAL:
        return SoundEvent(SoundEffect.FATAL_LANDING)
    if speed >= tuning.LOUD:
        return SoundEvent(SoundEffect.LOUD_LANDING)
    if speed > tuning.PILE_SINK:
        return SoundEvent(SoundEffect.SOFT_LANDING, strength=speed / tuning.LOUD)
    return None


def _item_hit(event: sim_events.ItemHit) -> SoundEvent | None:
    place = _just_above(event.place)
    if event.surface in _YIELDING_SURFACES:
        return SoundEvent(_YIELDING_SURFACES[event.surface], place)
    effect = SoundEffect.CLANK if event.kind == ItemKind.LANTERN else SoundEffect.THUD
    return SoundEvent(effect, place, min(event.speed / tuning.LOUD, 1)) if event.speed > tuning.PILE_SINK else None


def _just_above(place: Point) -> Point:
    """Return a point clear of the floor, which would otherwise muffle a sound that is made on it."""
    return place[0], place[1] - TILE // 2


def _camera_beep(event: sim_events.CameraNoticed) -> SoundEvent | None:
    """Beep as the meter starts to fill and at each step up, so that a camera beeps faster the faster it notices."""
    earlier = event.meter - event.gain
    if earlier == 0 or event.meter // _BEEP_EVERY > earlier // _BEEP_EVERY:
        return SoundEvent(SoundEffect.CAMERA, event.place, 0.5 + 0.5 * event.meter / tuning.METER)
    return None


def _interlocks(runtime: LevelRuntime, state: State, events: Sequence[Event]) -> Iterator[SoundEvent]:
    """Yield the sound of an interlock being met, from the switch that met it, since that may be a far guard's plate."""
    for event in events:
        if isinstance(event, sim_events.InterlockChanged) and event.met:
            glyph, needs, _, sources = runtime.level.wiring.interlocks[event.interlock]
            thrown = (
                each for each in events if isinstance(each, sim_events.SwitchThrown) and has(sources, each.switch)
            )
            if needs > 1 and glyph not in runtime.locked_down(state.lockdown.stage):
                yield SoundEvent(SoundEffect.INTERLOCK, next(thrown, event).place)


def _quiet_movement(thief: Thief, tick: int) -> Iterator[SoundEvent]:
    """Yield the beats of climbing and sneaking, which raise no events because guards cannot hear them."""
    if thief.stance == Stance.CLIMBING and thief.vy and tick % _RUNG_EVERY == 0:
        yield SoundEvent(SoundEffect.RUNG)
    elif thief.stance == Stance.STANDING and 0 < abs(thief.vx) <= tuning.SNEAK and tick % _TIPTOE_EVERY == 0:
        yield SoundEvent(SoundEffect.TIPTOE)


def _working(runtime: LevelRuntime, thief: Thief) -> Iterator[SoundEvent]:
    task = thief.task
    if task:
        cracking = task.kind == InteractionKind.OBJECTIVE and runtime.level.objectives[task.target].kind == "safe"
        effect, every = (SoundEffect.DIAL, _DIAL_EVERY) if cracking else (SoundEffect.RUMMAGE, _RUMMAGE_EVERY)
        if thief.progress % every == 1:
            yield SoundEvent(effect)


def _snores(state: State) -> Iterator[SoundEvent]:
    for index, guard in enumerate(state.guards):
        if guard.asleep and guard.alert_state != AlertState.RESERVE and abs(guard.x - state.thief.x) < EARSHOT:
            clock = state.tick + index * _SNORE_STAGGER
            if clock % _SNORE_EVERY == 0:
                yield SoundEvent(SoundEffect.SNORE, guard.eye)


def _switch_timers(runtime: LevelRuntime, state: State) -> Iterator[SoundEvent]:
    """Yield the ticking of timed switches. The player is racing these clocks, so they are heard at any distance.

    A plate's is not, since a guard may have started it. A pump ticks only as it is about to stop.
    """
    for index, ticks_left in state.devices.springing_back:
        switch, is_hurrying = runtime.level.switches[index], ticks_left <= _TIMER_HURRIES_FROM
        every = _TIMER_CLICK_EVERY // 2 if is_hurrying else _TIMER_CLICK_EVERY
        if ticks_left % every == 0 and (is_hurrying or switch.kind != "pump"):
            yield SoundEvent(SoundEffect.TICK, switch.cell.centre if switch.kind == "plate" else None)
