"""How a fall ends. A hard landing, a crash or a drop out of the bottom of the level ends the run too."""

from collections.abc import Sequence

from bamf.geometry import TILE
from bamf.sim import tuning
from bamf.sim.events import Crashed, Event, Landed
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Death, DeathCause, Stance, Thief

_BLOWS = Landed, Crashed


def fall_death(runtime: LevelRuntime, thief: Thief, events: Sequence[Event]) -> Death | None:
    """Return the death, if any, that the thief's position or a landing or crash among the events causes."""
    if is_in_pit(runtime, thief):
        return Death(DeathCause.PIT)
    blows = [event for event in events if isinstance(event, _BLOWS)]
    if not blows:
        return None
    hardest = max(blows, key=lambda blow: blow.speed)
    death = fatal_landing(thief, hardest.speed)
    is_crash = death and death.cause == DeathCause.LANDING and isinstance(hardest, Crashed)
    return Death(DeathCause.CRASH, hardest.speed) if is_crash else death


def fatal_landing(thief: Thief, speed: int) -> Death | None:
    """Return the death, if any, of a landing at this speed. A carried captive does not survive a loud one."""
    if speed >= tuning.FATAL:
        return Death(DeathCause.LANDING, speed)
    if speed >= tuning.LOUD and thief.captive is not None:
        return Death(DeathCause.CAPTIVE, speed)
    return None


def is_in_pit(runtime: LevelRuntime, thief: Thief) -> bool:
    """Return whether the thief's whole body is below the level."""
    return thief.y - thief.height >= runtime.level.height * TILE


def forget_finished_fall(thief: Thief) -> Thief:
    """Drop the record of how a fall was built, once that fall is over."""
    if thief.arrived_slowly and thief.stance != Stance.AIRBORNE:
        thief = thief._replace(arrived_slowly=False)
    if thief.fall_built_at and thief.vy < tuning.LOUD:
        thief = thief._replace(fall_built_at=None)
    return thief
