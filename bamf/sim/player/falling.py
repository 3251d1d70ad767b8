"""The falls that end a run: a hard landing, or a drop out of the bottom of the level."""

from collections.abc import Sequence

from bamf.geometry import TILE
from bamf.sim import tuning
from bamf.sim.events import Event, Landed
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Death, DeathCause, Thief


def fall_death(runtime: LevelRuntime, thief: Thief, events: Sequence[Event]) -> Death | None:
    """Return the death, if any, that the thief's position or a landing among the events causes."""
    if is_in_pit(runtime, thief):
        return Death(DeathCause.PIT)
    speeds = [event.speed for event in events if isinstance(event, Landed)]
    return fatal_landing(thief, max(speeds)) if speeds else None


def fatal_landing(thief: Thief, speed: int) -> Death | None:
    """Return the death, if any, of a landing at this speed. A carried captive does not survive a loud one."""
    if speed >= tuning.FATAL:
        return Death(DeathCause.LANDING, speed)
    if speed >= tuning.LOUD and thief.captive is not None:
        return Death(DeathCause.CAPTIVE, speed)
    return None


def is_in_pit(runtime: LevelRuntime, thief: Thief) -> bool:
    """Return whether the thief's whole body is below the level."""
    return thief.box.top >= runtime.level.height * TILE
