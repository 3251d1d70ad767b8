"""Predicts how a fall ends, with the same result as playing it and at a small part of the cost.

The thief is followed alone while no timer runs out and no lift is near, and a steady fall through unchanging
surroundings is crossed in one go. Whole ticks are played only if a guard could change the result.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from bamf.geometry import TILE, Box, Point
from bamf.sim import tuning
from bamf.sim.events import Bounced, Ducked, Event, HelmetHit, KnockedOut, Landed
from bamf.sim.guard_types import GuardType
from bamf.sim.player.collision import move_and_collide
from bamf.sim.player.combat import could_drop_attack
from bamf.sim.player.controller import MoveInput, crouch, steer
from bamf.sim.player.falling import fall_death, fatal_landing, is_in_pit
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, DeathCause, Held, InteractionKind, Stance, State, Status, Thief
from bamf.sim.step import step, step_without_guards
from bamf.sim.terrain import Terrain
from bamf.sim.world.doors import doors_wanted_shut
from bamf.sim.world.fast_forward import skip_devices, ticks_until_a_timer_acts
from bamf.sim.world.lifts import lift_boxes, lift_track

_Step = Callable[[LevelRuntime, State, Command], tuple[State, list[Event]]]
# In this time a body that starts from rest is still short of fatal speed, and it falls at least this many tiles.
_SAFE_TICKS = tuning.FATAL // tuning.GRAVITY - 1
_SAFE_ROWS = tuning.GRAVITY * _SAFE_TICKS * _SAFE_TICKS // 2 // TILE
_SHORTEST_SKIP = 4


class Landing(StrEnum):
    """The outcomes of a fall. Guards can hear a loud one."""

    SOFT = auto()
    LOUD = auto()
    FATAL = auto()


class Fall(NamedTuple):
    """The worst landing before the thief comes to rest, and where his feet are after each tick."""

    landing: Landing
    path: list[Point]


class DropOutcome(StrEnum):
    """The results of a drop attack."""

    DOWNS = auto()
    DUCKED = auto()
    HELMET = auto()


class Drop(NamedTuple):
    """The first drop attack of a fall: its result, and the index of its target."""

    outcome: DropOutcome
    guard: int


class Impacts(NamedTuple):
    """What a flight hits on its way, each by index and in order."""

    boards: tuple[int, ...] = ()  # the groups of boards that break
    bowled: tuple[int, ...] = ()  # the guards who are bowled over
    dodged_by: tuple[int, ...] = ()  # the guards who step aside
    crash: Point | None = None  # where the feet are at the last loud or fatal blow against a wall or a ceiling


def predict_fall(runtime: LevelRuntime, state: State, commands: Sequence[Command] = ()) -> Fall:
    """Play the commands, and hold the last one's buttons until the thief stands, holds on, dies or bounces in place."""
    return predict_fall_and_drop(runtime, state, commands)[0]


def predict_fall_and_drop(runtime: LevelRuntime, state: State, commands: Sequence[Command]) -> tuple[Fall, Drop | None]:
    """Return the fall, and in a level with wary guards also its drop attack, if it has one."""
    alone = _FallTracker(runtime, state, step_without_guards)
    alone.play(commands)
    while not alone.is_over:
        if not alone.coast():
            alone.play([Command(alone.state.held)])
    could_drop = runtime.has_wary_guards and any(
        _guard_could_be_under(runtime, state, guard_type, stretch)
        for stretch in _drop_attack_stretches(alone.stretches)
        for guard_type in runtime.guard_types
    )
    if not (could_drop or _guards_could_change(runtime, state, alone)):
        return alone.fall, None
    with_guards = _FallTracker(runtime, state, _step_without_shots)
    with_guards.play(commands)
    while not with_guards.is_over:
        with_guards.play([Command(with_guards.state.held)])
    return with_guards.fall, with_guards.drop if runtime.has_wary_guards else None


def _step_without_shots(runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
    """Run a tick in which no shot kills. A shot is no part of a landing, and would give a hidden guard's aim away."""
    state, events = step(runtime, state, command)
    return state._replace(death=None) if state.death and state.death.cause == DeathCause.SHOT else state, events


class _Stretch(NamedTuple):
    """A stretch of a fall: the thief before and after it, and the ticks from the start of the fall to its end."""

    before: Thief
    after: Thief
    ticks: int

    @property
    def box(self) -> Box:
        return self.before.box.union(self.after.box)


class _FallTracker:
    """Follows a fall with one of the two step functions, and records its path."""

    def __init__(self, runtime: LevelRuntime, state: State, step: _Step) -> None:
        self._runtime = runtime
        self._step = step
        self.state = state
        self.stretches: list[_Stretch] = []
        self.drop: Drop | None = None
        self._path: list[Point] = []
        self._bounces: list[Point] = []
        self._is_loud = False
        self._bounces_in_place = False

    @property
    def is_over(self) -> bool:
        state = self.state
        return state.thief.stance != Stance.AIRBORNE or state.status != Status.PLAYING or self._bounces_in_place

    @property
    def fall(self) -> Fall:
        return Fall(Landing.FATAL if self.state.death else Landing.LOUD if self._is_loud else Landing.SOFT, self._path)

    def play(self, commands: Sequence[Command]) -> None:
        """Run a whole tick for each command."""
        for command in commands:
            before = self.state.thief
            self.state, events = self._step(self._runtime, self.state, command)
            self._record(self.state.thief if command.teleport else before, self.state.thief, events)

    def coast(self) -> int:
        """Move only the thief, for as long as nothing else can touch him, and return the number of ticks."""
        runtime, state = self._runtime, self.state
        thief = state.thief
        terrain = runtime.terrain(state.devices)
        move = MoveInput.read(state.held, state.held)
        start = len(self._path)
        end = start + _quiet_ticks(runtime, state)
        events: list[Event] = []
        while len(self._path) < end and thief.stance == Stance.AIRBORNE and not (events or is_in_pit(runtime, thief)):
            before = thief
            thief = move_and_collide(
                steer(crouch(thief, move, terrain), move, terrain, events), move, terrain, (), events
            )
            self._record(before, thief, events)
            if thief.vy == before.vy > 0 and not events:
                thief = self._skip(before, thief, terrain, end - len(self._path))
        if ticks := len(self._path) - start:
            death = fall_death(runtime, thief, events)
            self.state = skip_devices(runtime, state, ticks)._replace(thief=thief, death=death)
        return ticks

    def _skip(self, before: Thief, thief: Thief, terrain: Terrain, most: int) -> Thief:
        """If the last tick changed only the thief's place, repeat it for as long as his surroundings stay the same."""
        if before._replace(x=thief.x, y=thief.y, fallen=thief.fallen) != thief:
            return thief
        dx, dy = thief.x - before.x, thief.y - before.y
        ticks, trial = 0, _SHORTEST_SKIP
        while trial <= most and terrain.is_uniform(before.box, dx * (trial + 1), dy * (trial + 1)):
            ticks, trial = trial, 2 * trial
        if not ticks:
            return thief
        after = thief._replace(x=thief.x + dx * ticks, y=thief.y + dy * ticks, fallen=thief.fallen + dy * ticks)
        self._path += [(thief.x + dx * tick, thief.y + dy * tick) for tick in range(1, ticks)]
        self._record(thief, after, ())
        return after

    def _record(self, before: Thief, thief: Thief, events: Sequence[Event]) -> None:
        self._path.append((thief.x, thief.y))
        self.stretches.append(_Stretch(before, thief, len(self._path)))
        for event in events:
            self._is_loud |= isinstance(event, Landed) and event.speed >= tuning.LOUD
            self.drop = self.drop or _drop_of(event)
            if isinstance(event, Bounced):
                self._bounces_in_place = event.place in self._bounces
                self._bounces.append(event.place)


def _drop_of(event: Event) -> Drop | None:
    """Return the drop attack that an event reports, if it reports one."""
    if isinstance(event, KnockedOut) and event.from_above:
        return Drop(DropOutcome.DOWNS, event.guard)
    if isinstance(event, Ducked):
        return Drop(DropOutcome.DUCKED, event.guard)
    return Drop(DropOutcome.HELMET, event.guard) if isinstance(event, HelmetHit) else None


def _quiet_ticks(runtime: LevelRuntime, state: State) -> int:
    """Return how many ticks must pass before a door, a crumbling floor or a lift can affect the thief."""
    thief, box = state.thief, state.thief.box
    if runtime.doorways.overlaps(box) and doors_wanted_shut(runtime, state) != state.devices.shut:
        return 0  # A door is waiting for the thief to be out of its way.
    ticks = ticks_until_a_timer_acts(state)
    # Slipping round a corner and standing up both add to how far the thief can get in a tick.
    closing = max(abs(thief.vx), abs(thief.vy), tuning.TERMINAL) + tuning.CORNER_CORRECTION + runtime.fastest_lift
    for lift in lift_boxes(runtime, state.devices):
        gap = max(lift.left - box.right, box.left - lift.right, lift.top - thief.y, thief.y - lift.top)
        ticks = min(ticks, max(gap // closing - 1, 0))
    return ticks


def _guards_could_change(runtime: LevelRuntime, state: State, alone: _FallTracker) -> bool:
    """Return whether a guard might change the landing, by getting under the thief or by moving a door or a lift."""
    if not ((state.guards or runtime.level.lockdown) and alone.stretches):
        return False
    landing, ticks = alone.fall.landing, alone.stretches[-1].ticks
    if any(_could_land_on_a_guard(runtime, state, each, landing) for each in _drop_attack_stretches(alone.stretches)):
        return True
    chores = (guard.investigation.chore for guard in state.guards if guard.investigation)
    # A guard may throw a switch that he is already going for, or one that he notices during a long fall.
    has_time = any(ticks >= each.chore_time for each in runtime.guard_types)
    switching = any(chore and chore.kind == InteractionKind.SWITCH for chore in chores)
    switching = (
        switching or (has_time and bool(state.devices.thrown)) or _lockdown_could_advance(runtime, state, has_time)
    )
    tracks = [lift_track(lift) for lift in runtime.level.lifts] if switching else []
    xs, ys = zip(*alone.fall.path, strict=True)
    whole = Box(min(xs), min(ys), max(xs), max(ys)).grown(2 * TILE, 3 * TILE)
    for stretch in alone.stretches if tracks or runtime.doorways.overlaps(whole) else ():
        near = stretch.box.grown(tuning.CORNER_CORRECTION, 1)
        if any(map(near.overlaps, tracks)):
            return True
        if runtime.doorways.overlaps(near):
            doors = {runtime.door_at[cell] for cell in near.cells() if cell in runtime.door_at}
            reaches = (runtime.door_boxes[door].grown(2 * TILE, 3 * TILE) for door in doors)
            if switching or any(
                _guard_could_reach(state, each, reach, stretch.ticks)
                for reach in reaches
                for each in runtime.guard_types
            ):
                return True
    return False


def _lockdown_could_advance(runtime: LevelRuntime, state: State, has_time_to_ring: bool) -> bool:
    """Return whether a camera or a bell might begin a stage that switches something."""
    level = runtime.level
    could_ring = bool(level.bells) and (has_time_to_ring or any(guard.report for guard in state.guards))
    return any(level.lockdown[state.lockdown.stage :]) and (could_ring or bool(level.cameras))


def _drop_attack_stretches(stretches: Sequence[_Stretch]) -> Iterator[_Stretch]:
    """Yield the stretches in which the thief would knock out a guard whose head he passed."""
    return (each for each in stretches if could_drop_attack(each.after))


def _could_land_on_a_guard(runtime: LevelRuntime, state: State, stretch: _Stretch, landing: Landing) -> bool:
    """Return whether the thief could land on a guard in a stretch, with a result other than `landing`."""
    after = stretch.after
    is_fatal = fatal_landing(after, after.vy) is not None
    if is_fatal and landing == Landing.FATAL:
        return False
    if not any(_guard_could_be_under(runtime, state, each, stretch) for each in runtime.guard_types):
        return False
    return is_fatal or landing != Landing.LOUD or not _is_just_above_a_floor(runtime, after, state.held)


def _guard_could_be_under(runtime: LevelRuntime, state: State, guard_type: GuardType, stretch: _Stretch) -> bool:
    """Return whether a guard of this type could have his head in the thief's way during a stretch of the fall."""
    before, after, ticks = stretch
    touching = tuning.HALF_WIDTH + guard_type.half_width
    left, right = min(before.x, after.x) - touching, max(before.x, after.x) + touching
    feet = Box(left, before.y + guard_type.height, right, after.y + guard_type.height)
    if runtime.pathfinder.could_hold_a_guard(feet) and _guard_could_reach(state, guard_type, feet, ticks):
        return True
    return _guard_could_reach(state, guard_type, feet, 0)  # A level may place a guard where there is no floor.


def _guard_could_reach(state: State, guard_type: GuardType, box: Box, ticks: int) -> bool:
    """Return whether any guard, moving as fast as this type can, could get his feet into a box in time."""
    fastest = max(guard_type.walk_speed, guard_type.suspicious_speed, guard_type.hurry_speed, guard_type.run_speed)
    reach = box.grown(fastest * ticks, max(fastest, guard_type.step_up_speed) * ticks)
    return any(reach.left <= guard.x <= reach.right and reach.top <= guard.y <= reach.bottom for guard in state.guards)


def _is_just_above_a_floor(runtime: LevelRuntime, thief: Thief, held: Held) -> bool:
    """Return whether the thief, falling again from rest, must land safely however far he is steered sideways."""
    level = runtime.level
    direction = MoveInput.read(held, held).direction
    drift = max(abs(thief.vx), tuning.RUN) * _SAFE_TICKS
    leftmost = thief.x - drift if min(direction, thief.vx) < 0 else thief.x
    rightmost = thief.x + drift if max(direction, thief.vx) > 0 else thief.x
    left = max(leftmost, 0) // TILE
    right = min(rightmost // TILE, level.width - 1)
    across = (1 << right + 1) - (1 << left)  # the columns from `left` to `right`, as bits
    top = -(-thief.y // TILE)
    if any(springs & across for springs in level.bouncy.rows[top : top + _SAFE_ROWS]):
        return False
    floors = zip(level.solid.rows[top : top + _SAFE_ROWS - 1], level.one_way.rows[top:], strict=False)
    return any((walls | platforms) & across == across for walls, platforms in floors)
