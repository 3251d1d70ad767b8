"""The whole state of a run, as one immutable value of whole numbers. Sets of things are masks of their indices."""

import hashlib
from collections.abc import Iterator
from enum import IntEnum, IntFlag, StrEnum, auto
from typing import NamedTuple

from bamf.geometry import Box, Cell, Point
from bamf.sim import tuning


class Held(IntFlag):
    NOTHING = 0
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    JUMP = auto()
    SNEAK = auto()
    USE = auto()


class Command(NamedTuple):
    """All that the player does in one tick. `teleport` aims the centre of the body."""

    held: Held = Held.NOTHING
    teleport: Point | None = None


class Status(StrEnum):
    PLAYING = auto()
    WON = auto()
    DEAD = auto()


class Stance(IntEnum):
    STANDING = auto()
    AIRBORNE = auto()
    CLIMBING = auto()
    HANGING = auto()
    MANTLING = auto()


class AlertState(StrEnum):
    CALM = auto()
    SUSPICIOUS = auto()
    SEARCHING = auto()
    ALERT = auto()
    DOWN = auto()


class InteractionKind(StrEnum):
    """What the thief can do with `use`. Guards are sent on the first two as well: to a colleague or a switch."""

    GUARD = auto()
    SWITCH = auto()
    DOOR = auto()
    LAMP = auto()
    OBJECTIVE = auto()


class Task(NamedTuple):
    kind: InteractionKind
    target: int


class Thief(NamedTuple):
    """(x, y) is the middle of his soles."""

    x: int
    y: int
    facing: int
    vx: int = 0
    vy: int = 0
    stance: Stance = Stance.AIRBORNE
    crouched: bool = False
    jumping: bool = False  # rising by his own jump, which letting go cuts short
    coyote: int = 0
    jump_buffer: int = 0
    committed: int = 0
    fallen: int = 0  # since he last stood, rose or teleported
    stride: int = 0  # since his last loud step
    task: Task | None = None
    progress: int = 0
    captive: int | None = None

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


class Startle(NamedTuple):
    """Something heard, and not yet turned to."""

    ticks: int
    spot: Point
    urgent: bool


class Guard(NamedTuple):
    """(x, y) is the middle of his soles, on the way from the cell `from_cell` to the cell `to_cell`."""

    x: int
    y: int
    facing: int
    from_cell: Cell
    to_cell: Cell
    alert_state: AlertState = AlertState.CALM
    meter: int = 0
    unseen: int = tuning.METER_HOLDS  # ticks since he last saw the thief, up to when the meter fades
    aim: int = 0
    patience: int = 0  # ticks until his mood eases
    pause: int = 0
    stop: int = 0  # of his patrol
    spot: Point | None = None  # what he is looking into
    goal: Cell | None = None
    chore: Task | None = None
    working: int = 0  # ticks spent on the chore
    ignore_ticks: int = 0  # ticks until he takes up a chore again
    startle: Startle | None = None
    asleep: bool = False
    torch: bool = False

    @property
    def box(self) -> Box:
        return Box(self.x - tuning.HALF_WIDTH, self.y - tuning.HEIGHT, self.x + tuning.HALF_WIDTH, self.y)

    @property
    def centre(self) -> Point:
        return self.x, self.y - tuning.HEIGHT // 2

    @property
    def eye(self) -> Point:
        return self.x, self.y - tuning.HEIGHT + tuning.EYE_BELOW_TOP


class CameraState(NamedTuple):
    """A camera's or a searchlight's meter."""

    meter: int = 0
    unseen: int = tuning.METER_HOLDS


# Pairs of (index, ticks left), in order of index.
Timers = tuple[tuple[int, int], ...]


class Devices(NamedTuple):
    lift_clocks: tuple[int, ...]
    shut: int  # the doors that are closed now; a door waits for a body in its way
    pushed: int = 0  # the doors that the thief has left the other way
    ajar: Timers = ()  # the doors that guards hold open
    thrown: int = 0
    springing_back: Timers = ()
    snuffed: int = 0
    crumbling: Timers = ()  # a floor holds until CRUMBLE_RETURNS are left, and is then gone


class Tally(NamedTuple):
    teleports: int = 0
    seen: int = 0
    takedowns: int = 0


class DeathCause(StrEnum):
    SHOT = auto()
    LANDING = auto()
    CAPTIVE = auto()
    PIT = auto()


class Death(NamedTuple):
    cause: DeathCause
    speed: int = 0
    guard: int | None = None


class State(NamedTuple):
    """The world after `tick` ticks."""

    thief: Thief
    guards: tuple[Guard, ...]
    cameras: tuple[CameraState, ...]
    devices: Devices
    tick: int = 0
    held: Held = Held.NOTHING
    light: int = 0  # on the thief, in thousandths
    taken: int = 0  # the objectives that have left their place
    done: int = 0
    holding_out: Timers = ()
    alarm: int = 0
    tally: Tally = Tally()
    won: bool = False
    death: Death | None = None

    @property
    def status(self) -> Status:
        return Status.DEAD if self.death else Status.WON if self.won else Status.PLAYING


def counted_down(timers: Timers, ticks: int = 1) -> Timers:
    return tuple((index, left - ticks) for index, left in timers if left > ticks)


def with_timer(timers: Timers, index: int, ticks: int) -> Timers:
    return tuple(sorted({**dict(timers), index: ticks}.items()))


def digest(value: object) -> str:
    """A short hash of nested tuples of numbers and text, which is the same in every process."""
    return hashlib.blake2b(" ".join(_words(value)).encode(errors="replace"), digest_size=8).hexdigest()


def _words(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        yield f"({len(value)}"
        for item in value:
            yield from _words(item)
    else:
        yield f"{int(value):x}" if isinstance(value, int) else str(value)
