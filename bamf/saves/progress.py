"""What the player has won, and so where they may go next. Levels are known by `level.files.name_of`."""

from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bamf.level.files import CAMPAIGN
from bamf.saves.shelf import Versioned
from bamf.sim.objectives import Medal

_Count = Annotated[int, Meta(ge=0, le=len(CAMPAIGN))]


class Record(Struct, frozen=True):
    """The fastest win of one version of a level and the rules, and the medals of every win."""

    version: str
    ticks: Annotated[int, Meta(ge=0, lt=2**31)]
    replay: str
    medals: frozenset[Medal]

    def beats(self, earlier: "Record | None") -> bool:
        return earlier is None or earlier.version != self.version or self.ticks < earlier.ticks

    def joined(self, earlier: "Record | None", is_current: bool) -> "Record":
        """A win on a version that is out of date never displaces a win on another."""
        if earlier is None:
            return self
        beats = self.beats(earlier) and (is_current or earlier.version == self.version)
        return replace(self if beats else earlier, medals=self.medals | earlier.medals)


class Progress(Versioned, frozen=True, kw_only=True):
    records: dict[str, Record] = field(default_factory=dict)
    last_played: str | None = None
    ironman: _Count = 0  # levels won in the run that is under way
    best_ironman: _Count = 0

    def with_record(self, name: str, record: Record, is_current: bool) -> "Progress":
        return replace(self, records=self.records | {name: record.joined(self.records.get(name), is_current)})

    def with_ironman(self, won: int) -> "Progress":
        """A run that is complete makes way for another."""
        return replace(self, ironman=won % len(CAMPAIGN), best_ironman=max(self.best_ironman, won))

    def is_open(self, name: str) -> bool:
        """One level may be skipped, so that nobody is stuck for good."""
        furthest = max((index for index, each in enumerate(CAMPAIGN) if each in self.records), default=-1)
        return name not in CAMPAIGN or CAMPAIGN.index(name) <= furthest + 2

    def next_up(self) -> str | None:
        """The first of the campaign's levels that is not won, counting on from the last played."""
        start = CAMPAIGN.index(self.last_played) if self.last_played in CAMPAIGN else 0
        unwon = (name for name in CAMPAIGN[start:] + CAMPAIGN[:start] if name not in self.records)
        return next(filter(self.is_open, unwon), None)


class Unfinished(Versioned, frozen=True, kw_only=True):
    """A run is kept as its replay, which outlasts any change to the state's layout, and with its level's own text."""

    name: str
    level: str
    replay: str
    seen: bytes  # a bit for each cell of the blueprint
    # A state on the way, as JSON, and its digest. It only saves time, and is ignored unless both still fit.
    shortcut: tuple[str, str] = "", ""
