"""What made a sound in a tick, read from its events and from the states either side of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bamf.audio.lifts import lifts_in_earshot
from bamf.audio.names import Effect
from bamf.audio.spatial import EARSHOT
from bamf.geometry import TILE, Point
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.events import (
    Bounced,
    Event,
    FellIntoPile,
    GuardStepped,
    LampPutOut,
    Landed,
    Noise,
    Teleported,
    TeleportRefused,
)
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Guard, InteractionKind, Stance, State, Thief
from bamf.sim.world.objectives import exit_is_open

_TIPTOE_EVERY = tuning.ticks(0.33)
_RUNG_EVERY = tuning.ticks(0.2)
_DIAL_EVERY = tuning.ticks(0.13)
_RUMMAGE_EVERY = tuning.ticks(0.3)
_SNORE_EVERY = tuning.ticks(3.4)
_SNORE_STAGGER = tuning.ticks(1.3)
_TICK_EVERY = tuning.ticks(0.5)
_TICKS_HURRY_FROM = tuning.ticks(2)
_BEEP_EVERY = tuning.METER // 6

_TAKEN = {"loot": Effect.LOOT, "secret": Effect.SECRET, "key": Effect.KEY, "safe": Effect.SAFE}
_ALERT_STATE_CALLS = {
    AlertState.CALM: Effect.CALMED,
    AlertState.SUSPICIOUS: Effect.SUSPICIOUS,
    AlertState.SEARCHING: Effect.SEARCHING,
    AlertState.ALERT: Effect.CRY,
    AlertState.DOWN: Effect.SLUMP,
}


class SoundEvent(NamedTuple):
    """With no place it is the thief's own, or news to the player, and is heard as it is."""

    effect: Effect
    place: Point | None = None
    strength: float = 1


def sound_events(runtime: LevelRuntime, before: State, state: State, events: Sequence[Event]) -> Iterator[SoundEvent]:
    if state.tick == before.tick:
        return  # The run is over, and time stands still.
    yield from _of_events(state, events)
    yield from _of_moving(before.thief, state.thief, state.tick)
    yield from _of_working(runtime, state.thief)
    yield from _of_guards(before, state)
    yield from _of_cameras(runtime, before, state)
    yield from _of_devices(runtime, before, state)
    yield from _of_the_job(runtime, before, state)


def _of_events(state: State, events: Sequence[Event]) -> Iterator[SoundEvent]:
    for event in events:
        match event:
            case GuardStepped((x, y)):
                yield SoundEvent(Effect.BOOT, (x, y - TILE // 2))
            case Teleported():
                yield SoundEvent(Effect.TELEPORT)
            case TeleportRefused():
                yield SoundEvent(Effect.REFUSED)
            case Landed(speed=speed) if speed >= tuning.LOUD:
                yield SoundEvent(Effect.FATAL_LANDING if speed >= tuning.FATAL else Effect.LOUD_LANDING)
            case Landed(speed=speed) if speed > tuning.PILE_SINK:
                yield SoundEvent(Effect.SOFT_LANDING, strength=speed / tuning.LOUD)
            case Bounced():
                yield SoundEvent(Effect.SPRING)
            case FellIntoPile():
                yield SoundEvent(Effect.PILE)
            case LampPutOut(place):
                yield SoundEvent(Effect.LAMP_OUT, place)
            case Noise(radius=tuning.STEP_NOISE):
                yield SoundEvent(Effect.STEP)
            case Noise(place, radius=tuning.LANDING_NOISE, urgent=True):
                yield SoundEvent(Effect.HELMET, place)


def _of_moving(was: Thief, now: Thief, tick: int) -> Iterator[SoundEvent]:
    if now.jumping and now.vy < was.vy:
        yield SoundEvent(Effect.JUMP)
    elif now.stance == Stance.HANGING != was.stance:
        yield SoundEvent(Effect.LEDGE)
    elif now.stance == Stance.MANTLING != was.stance:
        yield SoundEvent(Effect.MANTLE)
    elif now.stance == Stance.CLIMBING and (was.stance != now.stance or (now.vy and tick % _RUNG_EVERY == 0)):
        yield SoundEvent(Effect.RUNG)
    elif now.stance == Stance.STANDING and abs(now.vx) > tuning.SNEAK:
        if now.crouched and not was.crouched:
            yield SoundEvent(Effect.SLIDE)
    elif now.stance == Stance.STANDING and now.vx and tick % _TIPTOE_EVERY == 0:
        yield SoundEvent(Effect.TIPTOE)


def _of_working(runtime: LevelRuntime, thief: Thief) -> Iterator[SoundEvent]:
    if thief.task:
        cracking = (
            thief.task.kind == InteractionKind.OBJECTIVE and runtime.level.objectives[thief.task.target].kind == "safe"
        )
        effect, every = (Effect.DIAL, _DIAL_EVERY) if cracking else (Effect.RUMMAGE, _RUMMAGE_EVERY)
        if thief.progress % every == 1:
            yield SoundEvent(effect)


def _of_guards(before: State, state: State) -> Iterator[SoundEvent]:
    left, right = state.thief.x - EARSHOT, state.thief.x + EARSHOT
    for index, (was, now) in enumerate(zip(before.guards, state.guards, strict=True)):
        if left < now.x < right and (effect := _call_of(was, now, state.tick + index * _SNORE_STAGGER)):
            yield SoundEvent(effect, now.eye)


def _call_of(was: Guard, now: Guard, clock: int) -> Effect | None:
    if now.alert_state is not was.alert_state:
        return _ALERT_STATE_CALLS[now.alert_state]
    if now.aim and not was.aim:
        return Effect.AIM
    return Effect.SNORE if now.asleep and clock % _SNORE_EVERY == 0 else None


def _of_cameras(runtime: LevelRuntime, before: State, state: State) -> Iterator[SoundEvent]:
    for camera, was, now in zip(runtime.level.cameras, before.cameras, state.cameras, strict=True):
        # It beeps as its meter fills, so the faster it notices the faster it beeps.
        if now.meter > was.meter and (not was.meter or now.meter // _BEEP_EVERY > was.meter // _BEEP_EVERY):
            yield SoundEvent(Effect.CAMERA, camera.cell.centre, 0.5 + 0.5 * now.meter / tuning.METER)


def _of_devices(runtime: LevelRuntime, before: State, state: State) -> Iterator[SoundEvent]:
    level, was, now = runtime.level, before.devices, state.devices
    for index in indices(was.shut ^ now.shut):
        swing = Effect.DOOR_SHUTS if has(now.shut, index) else Effect.DOOR_OPENS
        box = runtime.door_boxes[index]
        middle = (box.left + box.right) // 2, (box.top + box.bottom) // 2
        yield SoundEvent(swing if level.doors[index].kind == "door" else Effect.SHUTTER, middle)
    for index in indices(was.thrown ^ now.thrown):
        yield SoundEvent(Effect.SWITCH, level.switches[index].cell.centre)
    earlier = dict(was.springing_back)
    for index, left in now.springing_back:
        if left >= earlier.get(index, left + 1):
            yield SoundEvent(Effect.SWITCH, level.switches[index].cell.centre)  # It was wound up again.
        # The player is racing this clock, so it is heard however far he has gone.
        if left % (_TICK_EVERY if left > _TICKS_HURRY_FROM else _TICK_EVERY // 2) == 0:
            yield SoundEvent(Effect.TICK)
    for index, left in now.crumbling:
        if left == tuning.CRUMBLE_HOLDS + tuning.CRUMBLE_RETURNS:
            yield SoundEvent(Effect.CRACK, level.crumbles[index].centre)
        elif left == tuning.CRUMBLE_RETURNS:
            yield SoundEvent(Effect.COLLAPSE, level.crumbles[index].centre)
    for lift in lifts_in_earshot(runtime, state):
        if lift.jolts:
            yield SoundEvent(Effect.LIFT_JOLT, lift.place)


def _of_the_job(runtime: LevelRuntime, before: State, state: State) -> Iterator[SoundEvent]:
    for index in indices((state.taken & ~before.taken) | (state.done & ~before.done)):
        yield SoundEvent(_TAKEN.get(runtime.level.objectives[index].kind, Effect.OBJECTIVE))
    if state.won:
        yield SoundEvent(Effect.WIN)
    elif exit_is_open(runtime, state) and not exit_is_open(runtime, before):
        yield SoundEvent(Effect.EXIT_OPENS)
    if state.death:
        yield SoundEvent(Effect.DEATH)
        if state.death.guard is not None:
            yield SoundEvent(Effect.SHOT, state.guards[state.death.guard].eye)
