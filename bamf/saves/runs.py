"""Unfinished runs. Each has a file of its own, so that no run is ever written over another."""

from typing import Annotated

from msgspec import Meta

from bamf.saves.json_file import Versioned
from bamf.saves.progress import Ticks

LATEST_TIME = 2**34  # seconds since 1970
_Time = Annotated[float, Meta(ge=0, le=LATEST_TIME)]

# Of the runs that a level has set aside, this many of the latest are kept, and as many of the longest.
_KEPT = 3


class SavedRun(Versioned, frozen=True, kw_only=True):
    """A run is kept as its recording, which outlasts any change to the state's layout or to the level."""

    version: int = 2
    name: str
    level: str  # the level's fingerprint
    ticks: Ticks
    replay: str
    seen: bytes  # a bit for each cell of the explored map
    began: _Time = 0
    saved: _Time = 0
    is_ironman: bool = False
    is_set_aside: bool = False  # Continue passes over it, but the player can still go back to it.
    # The states of its checkpoints, as JSON, and their digest. If they no longer fit, the run is played again.
    checkpoints: tuple[str, str] = "", ""


def runs_to_prune(runs: dict[str, SavedRun]) -> set[str]:
    """Return the ids of those runs of one level that need not be kept. Short runs never crowd out a long one."""
    aside = [key for key, run in runs.items() if run.is_set_aside]
    latest = sorted(aside, key=lambda key: runs[key].saved)[-_KEPT:]
    longest = sorted(aside, key=lambda key: runs[key].ticks)[-_KEPT:]
    return set(aside) - {*latest, *longest}
