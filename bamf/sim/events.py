"""The events that the rules raise to say what happened in a tick.

Guards react to `Noise` and `LampPutOut`. Sound, visual effects and the trace read them all. Places and distances are
in simulation units (`TILE` to a tile), and speeds are in units a tick. A field named after a kind of thing, such as
`guard` or `door`, holds that thing's index in the level.

Events are dataclasses, because named tuples of different types would compare equal.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from bamf.geometry import Point
from bamf.sim.state import AlertState, DeathCause, ItemKind, Thief


@dataclass(frozen=True)
class Event:
    """Something happened at `place`."""

    place: Point


# The thief's movement. Except for a teleport, `place` is at his feet.


@dataclass(frozen=True)
class Teleported(Event):
    """The thief's centre moved from `start` to `place`. `departed` is the thief as he was just before.

    `bend` is the place on a mirror that he went by, if he did not go straight.
    """

    start: Point
    departed: Thief
    bend: Point | None = None


@dataclass(frozen=True)
class TeleportRefused(Event):
    """The thief could not teleport to `place`."""

    reason: str


@dataclass(frozen=True)
class Jumped(Event):
    """The thief jumped. `boost` is the upward speed that this added, which is small if he was already rising fast."""

    boost: int
    off_wall: bool


@dataclass(frozen=True)
class LedgeGrabbed(Event):
    """The thief caught a ledge and now hangs from it."""


@dataclass(frozen=True)
class MantleStarted(Event):
    """The thief began to pull himself up onto a ledge."""


@dataclass(frozen=True)
class LadderGrabbed(Event):
    """The thief took hold of a ladder."""


@dataclass(frozen=True)
class SprintStarted(Event):
    """The thief, on the ground, went from sneaking speed or less to something faster."""


@dataclass(frozen=True)
class SlideStarted(Event):
    """The thief crouched while running, and now slides."""


@dataclass(frozen=True)
class Stepped(Event):
    """The thief took a step that guards can hear: at the end of a running stride, or on landing at a run."""

    on_landing: bool


@dataclass(frozen=True)
class Landed(Event):
    """The thief landed on a floor or on a guard."""

    speed: int


@dataclass(frozen=True)
class Bounced(Event):
    """The thief landed on a spring, which sent him back up."""

    speed: int


@dataclass(frozen=True)
class FellIntoPile(Event):
    """A soft pile broke the thief's fall, or his sideways flight."""

    speed: int


@dataclass(frozen=True)
class ChuteEntered(Event):
    """A chute turned the thief's fall into sideways flight, or with `upward` his sideways flight into a climb."""

    chute: int
    speed: int
    upward: bool


@dataclass(frozen=True)
class Crashed(Event):
    """The thief hit a wall, or with `overhead` a ceiling, at loud speed or more."""

    speed: int
    overhead: bool


# Items. `place` is the middle of the item's base, and `kind` and `index` are the fields of its `Item`.


@dataclass(frozen=True)
class PickedUp(Event):
    """The thief picked up an item."""

    kind: ItemKind
    index: int


@dataclass(frozen=True)
class LetGo(Event):
    """The thief let go of an item, which has his velocity."""

    kind: ItemKind
    index: int


class Surface(StrEnum):
    """The things that a loose item can hit. A ceiling counts as a wall."""

    FLOOR = auto()
    WALL = auto()
    SPRING = auto()
    PILE = auto()
    CHUTE = auto()


@dataclass(frozen=True)
class ItemHit(Event):
    """A loose item hit something."""

    kind: ItemKind
    index: int
    surface: Surface
    speed: int


@dataclass(frozen=True)
class ItemLost(Event):
    """An item fell out of the level, or with `shattered` a lantern broke. It is gone for good."""

    kind: ItemKind
    index: int
    shattered: bool


# Stealth and combat. For an event about a guard, `place` is the guard's centre unless it says otherwise.


@dataclass(frozen=True)
class Noise(Event):
    """Guards within `radius` can hear something, and will investigate `points_to`, or else `place`.

    An urgent noise starts a search. A muffled noise carries less far through walls.
    """

    radius: int
    urgent: bool = False
    points_to: Point | None = None
    muffled: bool = True


@dataclass(frozen=True)
class GuardStepped(Event):
    """A guard took a step that can be heard. `place` is at his feet."""

    guard: int


@dataclass(frozen=True)
class AlertChanged(Event):
    """A guard ended the tick in a different alert state. This is raised at most once a tick for each guard."""

    guard: int
    previous: AlertState
    state: AlertState


@dataclass(frozen=True)
class CameraNoticed(Event):
    """The detection meter of a camera or a searchlight rose by `gain`, to `meter`."""

    camera: int
    meter: int
    gain: int


class Observer(StrEnum):
    """The kinds of thing that can see the thief. A searchlight counts as a camera."""

    GUARD = auto()
    CAMERA = auto()


@dataclass(frozen=True)
class Seen(Event):
    """The guard or camera at `place` saw the thief for long enough to raise the alert. `thief` is his centre.

    `bend` is the place on a mirror where it saw him, if it did not see him straight.
    """

    by: Observer
    index: int
    thief: Point
    bend: Point | None = None


@dataclass(frozen=True)
class AlarmSounded(Event):
    """A camera or a holdout sounded the alarm, which calls guards to `place`."""


@dataclass(frozen=True)
class AimStarted(Event):
    """An alert guard began to aim at the thief. A sentry does so anew each time that he finds the thief again."""

    guard: int


@dataclass(frozen=True)
class ShotFired(Event):
    """A guard shot the thief, whose centre is at `thief`."""

    guard: int
    thief: Point


class Blow(StrEnum):
    """The ways to knock a guard out. `ITEM` is a sandbag or a body, and `FLOOR` is boards that break under him."""

    TAKEDOWN = auto()
    DROP = auto()
    BOWLING = auto()
    ITEM = auto()
    FLOOR = auto()


@dataclass(frozen=True)
class KnockedOut(Event):
    """A guard was knocked out. `from_above` says that it was by the thief's own drop attack."""

    guard: int
    from_above: bool
    blow: Blow


@dataclass(frozen=True)
class Dodged(Event):
    """An alert guard stepped aside from the thief or an item that came at his face at loud speed."""

    guard: int


@dataclass(frozen=True)
class HelmetHit(Event):
    """A drop attack or a falling item glanced off a guard's helmet."""

    guard: int


@dataclass(frozen=True)
class Ducked(Event):
    """A sentry or a marksman ducked a drop attack or a falling item."""

    guard: int


@dataclass(frozen=True)
class ThiefHeard(Event):
    """A guard's keen ears caught an arrival overhead, or a landing beside him, at `spot`."""

    guard: int
    spot: Point


@dataclass(frozen=True)
class TrailSeen(Event):
    """A guard saw a teleport's trail at the bright point `spot`, and will turn towards its end at `leads_to`."""

    guard: int
    spot: Point
    leads_to: Point


@dataclass(frozen=True)
class GlancedBack(Event):
    """A suspicious or searching guard turned to look behind him."""

    guard: int


@dataclass(frozen=True)
class LossNoticed(Event):
    """A guard noticed the empty plinth or the open safe at `spot`."""

    guard: int
    objective: int
    spot: Point


@dataclass(frozen=True)
class BodyFound(Event):
    """A guard found the colleague who is down at `spot`."""

    guard: int
    colleague: int
    spot: Point


@dataclass(frozen=True)
class SearchCalled(Event):
    """A guard called the colleagues within earshot to search at `spot`."""

    guard: int
    spot: Point


@dataclass(frozen=True)
class BellRunStarted(Event):
    """A guard set off to ring a bell."""

    guard: int
    bell: int


@dataclass(frozen=True)
class ReserveArrived(Event):
    """A reserve came on duty at his post, out of the thief's sight."""

    guard: int


# The level's devices. `place` is the device's centre, or for a lift the middle of its top.


@dataclass(frozen=True)
class DoorOpened(Event):
    """A door or a shutter opened."""

    door: int


@dataclass(frozen=True)
class DoorClosed(Event):
    """A door or a shutter closed."""

    door: int


@dataclass(frozen=True)
class ReflectorTurned(Event):
    """A reflector turned, or with `turned` false went back to how the level starts it."""

    reflector: int
    turned: bool


@dataclass(frozen=True)
class SwitchThrown(Event):
    """A switch of any type went on or off, or had its timer restarted by hand. `on` is how it now stands."""

    switch: int
    on: bool


@dataclass(frozen=True)
class InterlockChanged(Event):
    """The condition of a glyph with `needs` or `latch` became `met`, or ceased to be. `place` is the thief's centre."""

    interlock: int
    met: bool


@dataclass(frozen=True)
class LampPutOut(Event):
    """The thief or a loose item put out a lamp. Guards within its `radius` notice."""

    lamp: int
    radius: int


@dataclass(frozen=True)
class BellMuffled(Event):
    """The thief muffled a bell."""

    bell: int


@dataclass(frozen=True)
class BellRung(Event):
    """A guard pulled a bell's rope. A bell that is `muffled` only thuds, and calls nobody."""

    bell: int
    guard: int
    muffled: bool


@dataclass(frozen=True)
class LockdownAdvanced(Event):
    """The lockdown reached `stage`, from 1 to 3. `place` is the thief's centre."""

    stage: int


@dataclass(frozen=True)
class FloorCracked(Event):
    """A crumbling floor took the thief's weight, and will soon collapse."""


@dataclass(frozen=True)
class FloorCollapsed(Event):
    """A crumbling floor fell away."""


@dataclass(frozen=True)
class BoardsBroken(Event):
    """The body whose centre is at `place` broke the group of boards with this index in `Level.board_groups`."""

    boards: int
    speed: int


@dataclass(frozen=True)
class LiftDeparted(Event):
    """A lift set off from one end of its track."""

    lift: int


@dataclass(frozen=True)
class LiftArrived(Event):
    """A lift reached one end of its track."""

    lift: int


# Objectives and the end of a run. `place` is where the objective is, or else the thief's centre.


@dataclass(frozen=True)
class ObjectiveTaken(Event):
    """The thief picked up an objective, opened a safe, freed a captive or started a holdout."""

    objective: int


@dataclass(frozen=True)
class ObjectiveCompleted(Event):
    """An objective now counts as done: a captive at the exit, a holdout at its end, and any other when taken."""

    objective: int


@dataclass(frozen=True)
class TrapSprung(Event):
    """The thief took an objective that has wires, and so threw them."""

    objective: int


@dataclass(frozen=True)
class HoldoutStalled(Event):
    """A holdout's clock stopped, or could not start, because too few of its pumps are going."""

    objective: int


@dataclass(frozen=True)
class HoldoutResumed(Event):
    """A holdout's clock ran on, because enough of its pumps are going again."""

    objective: int


@dataclass(frozen=True)
class PocketPicked(Event):
    """The thief took a key from the guard at `place`, who may be on his feet or down."""

    guard: int
    objective: int


@dataclass(frozen=True)
class SpareKeyHung(Event):
    """A guard's key may be out of the thief's reach, so its spare now hangs on its hook."""

    objective: int


@dataclass(frozen=True)
class ExitOpened(Event):
    """The thief now has every required objective, so the exit will let him out."""


@dataclass(frozen=True)
class Won(Event):
    """The thief left by an open exit."""


@dataclass(frozen=True)
class Died(Event):
    """The run ended in a death. `State.death` has the details."""

    cause: DeathCause
