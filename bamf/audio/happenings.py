"""What made a sound in a tick, read from its events and from the states either side of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bamf.audio.lifts import lifts_in_earshot
from bamf.audio.names import Effect
from bamf.audio.placing import EARSHOT
from bamf.geometry import TILE, Point
from bamf.sim import tuning
from bamf.sim.events import Cushioned, Darkened, Event, Footstep, Landed, Noise, Refused, Teleported
from bamf.sim.objectives import exit_is_open
from bamf.sim.stage import Stage
from bamf.sim.state import Guard, Job, Mood, Stance, State, Thief, has, indices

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
_MOOD_CALLS = {
    Mood.CALM: Effect.CALMED,
    Mood.SUSPICIOUS: Effect.SUSPICIOUS,
    Mood.SEARCHING: Effect.SEARCHING,
    Mood.ALERT: Effect.CRY,
    Mood.DOWN: Effect.SLUMP,
}


class Happening(NamedTuple):
    """With no place it is the thief's own, or news to the player, and is heard as it is."""

    effect: Effect
    place: Point | None = None
    strength: float = 1


def happenings(stage: Stage, before: State, state: State, events: Sequence[Event]) -> Iterator[Happening]:
    if state.tick == before.tick:
        return  # The run is over, and time stands still.
    yield from _of_events(state, events)
    yield from _of_moving(before.thief, state.thief, state.tick)
    yield from _of_working(stage, state.thief)
    yield from _of_guards(before, state)
    yield from _of_cameras(stage, before, state)
    yield from _of_machines(stage, before, state)
    yield from _of_the_job(stage, before, state)


def _of_events(state: State, events: Sequence[Event]) -> Iterator[Happening]:
    for event in events:
        match event:
            case Footstep((x, y)):
                yield Happening(Effect.BOOT, (x, y - TILE // 2))
            case Teleported():
                yield Happening(Effect.TELEPORT)
            case Refused():
                yield Happening(Effect.REFUSED)
            case Landed(speed=speed) if speed >= tuning.LOUD:
                yield Happening(Effect.FATAL_LANDING if speed >= tuning.FATAL else Effect.LOUD_LANDING)
            case Landed(speed=speed) if speed > tuning.PILE_SINK:
                yield Happening(Effect.SOFT_LANDING, strength=speed / tuning.LOUD)
            case Cushioned():
                yield Happening(Effect.SPRING if state.thief.vy < 0 else Effect.PILE)
            case Darkened(place):
                yield Happening(Effect.LAMP_OUT, place)
            case Noise(radius=tuning.STEP_NOISE):
                yield Happening(Effect.STEP)
            case Noise(place, radius=tuning.LANDING_NOISE, urgent=True):
                yield Happening(Effect.HELMET, place)


def _of_moving(was: Thief, now: Thief, tick: int) -> Iterator[Happening]:
    if now.jumping and now.vy < was.vy:
        yield Happening(Effect.JUMP)
    elif now.stance == Stance.HANGING != was.stance:
        yield Happening(Effect.LEDGE)
    elif now.stance == Stance.MANTLING != was.stance:
        yield Happening(Effect.MANTLE)
    elif now.stance == Stance.CLIMBING and (was.stance != now.stance or (now.vy and tick % _RUNG_EVERY == 0)):
        yield Happening(Effect.RUNG)
    elif now.stance == Stance.STANDING and abs(now.vx) > tuning.SNEAK:
        if now.crouched and not was.crouched:
            yield Happening(Effect.SLIDE)
    elif now.stance == Stance.STANDING and now.vx and tick % _TIPTOE_EVERY == 0:
        yield Happening(Effect.TIPTOE)


def _of_working(stage: Stage, thief: Thief) -> Iterator[Happening]:
    if thief.task:
        cracking = thief.task.job == Job.OBJECTIVE and stage.level.objectives[thief.task.target].kind == "safe"
        effect, every = (Effect.DIAL, _DIAL_EVERY) if cracking else (Effect.RUMMAGE, _RUMMAGE_EVERY)
        if thief.progress % every == 1:
            yield Happening(effect)


def _of_guards(before: State, state: State) -> Iterator[Happening]:
    left, right = state.thief.x - EARSHOT, state.thief.x + EARSHOT
    for index, (was, now) in enumerate(zip(before.guards, state.guards, strict=True)):
        if left < now.x < right and (effect := _call_of(was, now, state.tick + index * _SNORE_STAGGER)):
            yield Happening(effect, now.eye)


def _call_of(was: Guard, now: Guard, clock: int) -> Effect | None:
    if now.mood is not was.mood:
        return _MOOD_CALLS[now.mood]
    if now.aim and not was.aim:
        return Effect.AIM
    return Effect.SNORE if now.asleep and clock % _SNORE_EVERY == 0 else None


def _of_cameras(stage: Stage, before: State, state: State) -> Iterator[Happening]:
    for watcher, was, now in zip(stage.level.watchers, before.lenses, state.lenses, strict=True):
        # It beeps as its meter fills, so the faster it notices the faster it beeps.
        if now.meter > was.meter and (not was.meter or now.meter // _BEEP_EVERY > was.meter // _BEEP_EVERY):
            yield Happening(Effect.CAMERA, watcher.cell.centre, 0.5 + 0.5 * now.meter / tuning.METER)


def _of_machines(stage: Stage, before: State, state: State) -> Iterator[Happening]:
    level, was, now = stage.level, before.machines, state.machines
    for index in indices(was.shut ^ now.shut):
        swing = Effect.DOOR_SHUTS if has(now.shut, index) else Effect.DOOR_OPENS
        box = stage.door_boxes[index]
        middle = (box.left + box.right) // 2, (box.top + box.bottom) // 2
        yield Happening(swing if level.doors[index].kind == "door" else Effect.SHUTTER, middle)
    for index in indices(was.thrown ^ now.thrown):
        yield Happening(Effect.SWITCH, level.switches[index].cell.centre)
    earlier = dict(was.springing_back)
    for index, left in now.springing_back:
        if left >= earlier.get(index, left + 1):
            yield Happening(Effect.SWITCH, level.switches[index].cell.centre)  # It was wound up again.
        # The player is racing this clock, so it is heard however far he has gone.
        if left % (_TICK_EVERY if left > _TICKS_HURRY_FROM else _TICK_EVERY // 2) == 0:
            yield Happening(Effect.TICK)
    for index, left in now.crumbling:
        if left == tuning.CRUMBLE_HOLDS + tuning.CRUMBLE_RETURNS:
            yield Happening(Effect.CRACK, level.crumbles[index].centre)
        elif left == tuning.CRUMBLE_RETURNS:
            yield Happening(Effect.COLLAPSE, level.crumbles[index].centre)
    for lift in lifts_in_earshot(stage, state):
        if lift.jolts:
            yield Happening(Effect.LIFT_JOLT, lift.place)


def _of_the_job(stage: Stage, before: State, state: State) -> Iterator[Happening]:
    for index in indices((state.taken & ~before.taken) | (state.done & ~before.done)):
        yield Happening(_TAKEN.get(stage.level.objectives[index].kind, Effect.OBJECTIVE))
    if state.won:
        yield Happening(Effect.WIN)
    elif exit_is_open(stage, state) and not exit_is_open(stage, before):
        yield Happening(Effect.EXIT_OPENS)
    if state.death:
        yield Happening(Effect.DEATH)
        if state.death.guard is not None:
            yield Happening(Effect.SHOT, state.guards[state.death.guard].eye)
