"""The whole state of a run, as one immutable value made of integers and names.

Positions are in simulation units (`TILE` to a tile) with y pointing down, speeds are in units a tick, and times are in
ticks. A facing is -1 for left and 1 for right. Sets of things are bitsets of their indices in the level.
"""

import hashlib
from collections.abc import Iterator
from enum import IntEnum, IntFlag, StrEnum, auto
from typing import NamedTuple

from bamf.geometry import Box, Cell, Point
from bamf.sim import tuning
from bamf.sim.guard_types import GUARD_TYPES, GuardType


class Held(IntFlag):
    """The set of buttons that the player is holding down."""

    NOTHING = 0
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    JUMP = auto()
    SNEAK = auto()
    USE = auto()
    CARRY = auto()


class Command(NamedTuple):
    """The player's whole input for one tick. `teleport` is where the centre of the body should go."""

    held: Held = Held.NOTHING
    teleport: Point | None = None


class Status(StrEnum):
    """A run is being played until it is won or the thief is dead."""

    PLAYING = auto()
    WON = auto()
    DEAD = auto()


class Stance(IntEnum):
    """The states of the thief's movement state machine."""

    STANDING = auto()
    AIRBORNE = auto()
    CLIMBING = auto()
    HANGING = auto()
    MANTLING = auto()


class AlertState(StrEnum):
    """The states of a guard's AI. A guard who is `DOWN` has been knocked out.

    A `RESERVE` is not in the level yet: nothing sees, hears, touches or draws him.
    """

    CALM = auto()
    SUSPICIOUS = auto()
    SEARCHING = auto()
    ALERT = auto()
    DOWN = auto()
    RESERVE = auto()


# A guard in one of these states does nothing and notices nothing.
OUT_OF_ACTION = AlertState.DOWN, AlertState.RESERVE


class InteractionKind(StrEnum):
    """The kinds of thing that the thief can `use`. A guard's chore is one of the first two."""

    GUARD = auto()
    SWITCH = auto()
    DOOR = auto()
    LAMP = auto()
    OBJECTIVE = auto()
    BELL = auto()
    POCKET = auto()  # The target is the key's index among the objectives.


class Task(NamedTuple):
    """A thing that the thief or a guard works at. `target` is its index among the level's things of that kind."""

    kind: InteractionKind
    target: int


class ItemKind(StrEnum):
    """The kinds of thing that the thief can carry and let go. A `BODY` is a guard who is down."""

    SANDBAG = auto()
    LANTERN = auto()
    BODY = auto()


class Item(NamedTuple):
    """A thing that can be carried. `target` is its index in `Level.entities[kind]`, or for a body the guard's."""

    kind: ItemKind
    target: int

    @property
    def is_heavy(self) -> bool:
        return self.kind != ItemKind.LANTERN


class LooseItem(NamedTuple):
    """An item that lies, slides or flies by itself. (x, y) is the middle of its base.

    Every item is the size of the crouching thief, so it fits wherever he lets it go.
    """

    item: Item
    x: int
    y: int
    facing: int
    vx: int = 0
    vy: int = 0
    is_airborne: bool = False
    # These two are as for the thief, and decide whether a sentry is ready for the item.
    arrived_slowly: bool = False
    fall_built_at: Point | None = None

    @property
    def is_moving(self) -> bool:
        return self.is_airborne or self.vx != 0

    @property
    def box(self) -> Box:
        return Box(self.x - tuning.HALF_WIDTH, self.y - tuning.CROUCHED_HEIGHT, self.x + tuning.HALF_WIDTH, self.y)

    @property
    def centre(self) -> Point:
        return self.x, self.y - tuning.CROUCHED_HEIGHT // 2


class Thief(NamedTuple):
    """The player's character. (x, y) is the middle of his soles."""

    x: int
    y: int
    facing: int
    vx: int = 0
    vy: int = 0
    stance: Stance = Stance.AIRBORNE
    crouched: bool = False
    jumping: bool = False  # He is rising by his own jump, which releasing the button cuts short.
    coyote: int = 0  # ticks left in which he can still jump after leaving the ground
    jump_buffer: int = 0  # ticks left in which an early press of jump still counts
    steering_lock: int = 0  # ticks left in which left and right are ignored
    fallen: int = 0  # the distance fallen since he last stood, rose or teleported
    stride: int = 0  # the distance run since his last loud step
    task: Task | None = None
    progress: int = 0  # ticks spent on the task
    captive: int | None = None  # the index of the objective whom he is carrying
    arrived_slowly: bool = False  # The last teleport of this fall was made at less than loud speed.
    fall_built_at: Point | None = None  # where the first teleport at loud speed in this fall left from
    launched: bool = False  # He is rising out of a chute, so a ceiling is as hard as a wall.
    carrying: Item | None = None

    @property
    def is_hurtling(self) -> bool:
        """Whether he is going sideways faster than he can run, which only a chute brings about."""
        return abs(self.vx) > tuning.RUN

    @property
    def has_footing(self) -> bool:
        """Whether he stands on a floor, and is not skidding along it."""
        return self.stance == Stance.STANDING and not self.is_hurtling

    @property
    def height(self) -> int:
        return tuning.CROUCHED_HEIGHT if self.crouched else tuning.HEIGHT

    @property
    def box(self) -> Box:
        return Box(self.x - tuning.HALF_WIDTH, self.y - self.height, self.x + tuning.HALF_WIDTH, self.y)

    @property
    def centre(self) -> Point:
        return self.x, self.y - self.height // 2

    @property
    def feet(self) -> Point:
        return self.x, self.y

    @property
    def eye(self) -> Point:
        return self.x, self.y - self.height + tuning.EYE_BELOW_TOP


class Detection(NamedTuple):
    """The detection meter of a guard, a camera or a searchlight. It is full at `tuning.METER`."""

    meter: int = 0
    unseen: int = tuning.METER_HOLDS  # ticks since the thief was last in view, counted until the meter starts to fade
    bend: Point | None = None  # the place on a mirror where he was last seen, if that was not straight


class Startle(NamedTuple):
    """A disturbance that a guard has noticed, and will turn towards in `ticks`."""

    ticks: int
    spot: Point
    urgent: bool
    starts_hunt: bool = False  # It tells of the thief or of his work, as a cry or a bell does.


class Investigation(NamedTuple):
    """What a suspicious, searching or alert guard is looking into."""

    spot: Point
    patience: int  # ticks until his alert state eases
    goal: Cell | None = None  # the cell that he is walking to, once he has chosen one
    chore: Task | None = None  # a colleague to wake or a switch to throw at the spot
    progress: int = 0  # ticks spent on the chore


class Report(NamedTuple):
    """A guard's errand to a bell. He sets off as soon as he is not alert."""

    bell: int | None = None  # the bell that he is running for, once he has set off
    tried: int = 0  # the bells that he has found muffled or shut off
    progress: int = 0  # ticks spent at the bell's rope


class Guard(NamedTuple):
    """A guard. (x, y) is the middle of his soles, somewhere on the way from `from_cell` to `to_cell`."""

    kind: str  # his row in `GUARD_TYPES`

    # Where he is
    x: int
    y: int
    facing: int
    from_cell: Cell
    to_cell: Cell

    # What he knows
    alert_state: AlertState = AlertState.CALM
    detection: Detection = Detection()
    startle: Startle | None = None
    investigation: Investigation | None = None  # He has none exactly while he is calm, down or a reserve.

    # What he is doing
    pause: int = 0  # ticks left of standing still
    aim: int = 0  # ticks spent aiming
    torch: bool = False
    ignore_ticks: int = 0  # ticks until he will take up a chore again

    # His routine while calm
    patrol_stop: int = 0  # the index of the stop that he is heading for
    settling: bool = False  # He is back at his post, and pausing before he turns or falls asleep.
    asleep: bool = False

    # His answers to the teleport, which stay at these values if his type has none
    gaze: int = 0  # the degrees by which his vision cone is raised
    ducking: int = 0  # ticks left of a duck
    distracted: int = 0  # ticks for which he has been suspicious or searching, which time his glances back
    disturbed_at: int | None = None  # the tick on which he last turned to a separate noise or trail
    is_hunting: bool = False  # He knows of the thief, so nothing ties him to his post until he is calm again.
    stays_behind: bool = False  # Having raised the alarm, he goes back to his watch and leaves the hunt to others.
    news: Point | None = None  # the place of an incident that he knows of, and will report unless another does
    report: Report | None = None

    was_alerted_by_mirror: bool = False  # He last raised the cry at a reflection, and has not been calm since.

    # He is down, and is being carried, is in flight or has fallen out of the level. Nobody finds or wakes him.
    is_out_of_reach: bool = False

    @property
    def can_be_found(self) -> bool:
        """Whether he is down, and lies where a colleague could come upon him."""
        return self.alert_state == AlertState.DOWN and not self.is_out_of_reach

    @property
    def is_running_for_a_bell(self) -> bool:
        """Whether he is on his way to a bell, or at its rope."""
        return self.report is not None and self.report.bell is not None and self.alert_state == AlertState.SEARCHING

    @property
    def type(self) -> GuardType:
        return GUARD_TYPES[self.kind]

    @property
    def box(self) -> Box:
        body = GUARD_TYPES[self.kind]
        return Box(self.x - body.half_width, self.y - body.height, self.x + body.half_width, self.y)

    @property
    def slumped_box(self) -> Box:
        return self.box._replace(top=self.y - self.type.slumped_height)

    @property
    def centre(self) -> Point:
        return self.x, self.y - GUARD_TYPES[self.kind].height // 2

    @property
    def eye(self) -> Point:
        body = GUARD_TYPES[self.kind]
        return self.x, self.y - body.height + body.eye_below_top


# Timers are pairs of a thing's index and its ticks left, in order of index.
Timers = tuple[tuple[int, int], ...]


class Devices(NamedTuple):
    """The state of the level's lifts, doors, switches, lamps, floors, bells, boards, interlocks and reflectors."""

    lift_clocks: tuple[int, ...]  # the ticks for which each lift has run
    shut: int  # the doors that are closed now; a door waits for a body in its way
    pushed: int = 0  # the doors that the thief has left the other way from how their wires set them
    ajar: Timers = ()  # the doors that guards hold open
    thrown: int = 0  # the switches that are on, including pumps, plates and triggers
    springing_back: Timers = ()  # the timed switches that are on
    snuffed: int = 0  # the lamps that the thief has put out
    crumbling: Timers = ()  # A cracked floor holds until `CRUMBLE_RETURNS` ticks are left, and is then gone.
    muffled: int = 0  # the bells that the thief has muffled
    broken: int = 0  # the groups of boards that are broken, indexed like `Level.board_groups`
    met: int = 0  # the interlocks whose condition is met or latched, indexed like `Wiring.interlocks`
    spares: int = 0  # the carried keys whose spare hangs on its hook, indexed like `Level.objectives`
    turned: int = 0  # the reflectors that are turned


class Trail(NamedTuple):
    """The streak that a teleport leaves for `tuning.TRAIL_LASTS`. Its light is judged once, when it is made."""

    start: Point
    end: Point
    tick: int  # the `State.tick` of the first state that has it
    bright: tuple[tuple[Point, Point], ...]  # the two ends of each brightly lit stretch, in order from `start`
    noticed_by: int = 0  # the guards who have already seen it, or heard its arrival
    bend: Point | None = None  # the place on a mirror that it goes by, if it is not straight

    @property
    def corners(self) -> tuple[Point, ...]:
        """The start, any bend, and the end."""
        return (self.start, self.bend, self.end) if self.bend else (self.start, self.end)


class Lockdown(NamedTuple):
    """How far the building is locked down, and what its guards have already found."""

    stage: int = 0
    is_due: bool = False  # A bell or a camera has called for the next stage, which the world's rules will begin.
    settles_at: int = 0  # Until this tick, whatever happens is part of the last incident.
    cameras_settle_at: int = 0  # Until this tick, a camera's sighting is part of the one before.
    missed: int = 0  # the objectives whose loss has been noticed
    found_down: int = 0  # the guards who have been found down, and not yet woken
    found_muffled: int = 0  # the bells that somebody has pulled in vain
    taken_before: int = 0  # the objectives that had gone when the last incident was reported
    down_before: int = 0  # the guards who were down then


class Tally(NamedTuple):
    """The counts that a run's summary reports and that medals depend on."""

    teleports: int = 0
    seen: int = 0
    takedowns: int = 0


class DeathCause(StrEnum):
    """The ways to lose a run. `CRASH` is a wall or a ceiling, and `CAPTIVE` a blow too hard for a carried captive."""

    SHOT = auto()
    LANDING = auto()
    CAPTIVE = auto()
    PIT = auto()
    CRASH = auto()


class Death(NamedTuple):
    """How a run was lost, with the speed of a landing or a crash, or the index of the guard who fired."""

    cause: DeathCause
    speed: int = 0
    guard: int | None = None


class State(NamedTuple):
    """The world after `tick` ticks."""

    thief: Thief
    guards: tuple[Guard, ...]
    cameras: tuple[Detection, ...]
    devices: Devices
    tick: int = 0
    held: Held = Held.NOTHING  # the buttons of the last command
    light: int = 0  # the light on the thief, in thousandths of full
    taken: int = 0  # the objectives that have left their place
    done: int = 0  # the objectives that are complete
    holding_out: Timers = ()  # the holdouts that are under way; one that has stalled keeps its time
    alarm: int = 0  # ticks left of the alarm
    tally: Tally = Tally()
    won: bool = False
    death: Death | None = None
    trails: tuple[Trail, ...] = ()  # oldest first; there are none unless the level has a guard who sees them
    lockdown: Lockdown = Lockdown()
    # These are the sandbags and lanterns that are neither carried nor lost, and the bodies that have been moved.
    # A guard's own x and y follow his body, whether it is loose or carried.
    loose: tuple[LooseItem, ...] = ()

    @property
    def status(self) -> Status:
        return Status.DEAD if self.death else Status.WON if self.won else Status.PLAYING

    @property
    def boxes_in_the_way(self) -> list[Box]:
        """The boxes of the thief and of the loose items, on which no door or returning floor may close."""
        return [self.thief.box, *(each.box for each in self.loose)]

    def with_guard(self, index: int, guard: Guard) -> "State":
        """Return this state with one guard replaced."""
        return self._replace(guards=(*self.guards[:index], guard, *self.guards[index + 1 :]))

    def without_loose(self, item: Item) -> "State":
        """Return this state with an item no longer among the loose ones."""
        return self._replace(loose=tuple(each for each in self.loose if each.item != item))

    def with_body_at(self, loose: LooseItem) -> "State":
        """Return this state with a guard moved to where his body is, if the item is a body."""
        kind, index = loose.item
        if kind != ItemKind.BODY:
            return self
        guard = self.guards[index]
        moved = guard._replace(x=loose.x, y=loose.y, facing=loose.facing, from_cell=guard.to_cell)
        return self.with_guard(index, moved._replace(is_out_of_reach=loose.is_moving))


def counted_down(timers: Timers, ticks: int = 1) -> Timers:
    """Return the timers some ticks later, without those that have run out."""
    return tuple((index, left - ticks) for index, left in timers if left > ticks)


def with_timer(timers: Timers, index: int, ticks: int) -> Timers:
    """Return the timers with one started or restarted."""
    return tuple(sorted({**dict(timers), index: ticks}.items()))


def digest(value: object) -> str:
    """Return a short hash of nested tuples of numbers and text. It is the same in every process."""
    return hashlib.blake2b(" ".join(_tokens(value)).encode(errors="replace"), digest_size=8).hexdigest()


def _tokens(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        yield f"({len(value)}"
        for item in value:
            yield from _tokens(item)
    else:
        yield f"{int(value):x}" if isinstance(value, int) else str(value)
