"""Each unfinished run is saved in a file of its own, so that no run is ever written over another."""

from typing import Annotated

from msgspec import Meta

from bamf.saves.json_file import Versioned
from bamf.saves.progress import Ticks

LATEST_TIME = 2**34  # seconds since 1970
_Time = Annotated[float, Meta(ge=0, le=LATEST_TIME)]

# Of the runs that a level has set aside, this many of the latest are kept, and as many of the longest.
_RUNS_KEPT = 3


class SavedRun(Versioned, frozen=True, kw_only=True):
    """An unfinished run is saved as its recording, which outlasts any change to the state's layout or to the level."""

    version: int = 2
    name: str  # the level's name
    level: str  # the level's fingerprint
    ticks: Ticks
    replay: str
    seen: bytes  # a bit for each cell of the explored map
    looks: str = ""  # how things looked when they were last seen, as JSON
    began: _Time = 0
    saved: _Time = 0
    is_ironman: bool = False
    is_set_aside: bool = False  # Continue skips such a run, but Earlier runs still lists it.
    # This holds the checkpoints' states as JSON, and their digest. If they no longer fit, the run is played again.
    checkpoints: tuple[str, str] = "", ""


def runs_to_prune(runs: dict[str, SavedRun]) -> set[str]:
    """Return the ids of one level's runs that need not be kept. Short runs never crowd out a long one."""
    aside = [key for key, run in runs.items() if run.is_set_aside]
    latest = sorted(aside, key=lambda key: runs[key].saved)[-_RUNS_KEPT:]
    longest = sorted(aside, key=lambda key: runs[key].ticks)[-_RUNS_KEPT:]
    return set(aside) - {*latest, *longest}
