"""The player's records, and the packs that they were earned in. Levels are named by `level.files.level_id`."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bamf.level.files import campaign_names
from bamf.saves.json_file import Versioned
from bamf.sim import tuning
from bamf.sim.world.objectives import Medal

Ticks = Annotated[int, Meta(ge=0, lt=2**31)]


class Record(Struct, frozen=True):
    """A record holds the fastest win on one version of a level, and the medals of every win on that version."""

    level: str  # the level's fingerprint, or "" if that is not known
    rules: int  # the latest revision under which the replay is known to win
    ticks: Ticks
    replay: str
    medals: frozenset[Medal]

    def is_for(self, fingerprint: str) -> bool:
        """Return whether this record stands on the level with that fingerprint, under today's rules."""
        return (self.level, self.rules) == (fingerprint, tuning.REVISION)


class KnownPack(Struct, frozen=True):
    """A known pack holds what a pack said of itself when it was last opened, by which it is recognised elsewhere."""

    title: str
    author: str
    id: str


class Progress(Versioned, frozen=True, kw_only=True):
    """Progress is the content of `progress.json`: every record, the ironman run's place, and the rules told."""

    version: int = 2
    # Each level has a record for every version of it that has been won, the most recently played last.
    records: dict[str, Annotated[tuple[Record, ...], Meta(min_length=1)]] = field(default_factory=dict)
    last_played: str | None = None
    ironman: Annotated[int, Meta(ge=0)] = 0  # levels won in the run that is under way
    best_ironman: Annotated[int, Meta(ge=0)] = 0
    rules_told: frozenset[str] = frozenset()  # Each rule's hint is shown only once.
    packs: dict[str, KnownPack] = field(default_factory=dict)  # by the `level_id` of the folder or zip

    def __post_init__(self) -> None:
        if max(self.ironman + 1, self.best_ironman) > len(campaign_names()):
            raise ValueError("an ironman run is past the end of the campaign")

    def best(self, name: str, fingerprint: str) -> Record | None:
        """Return the record for this version of the level under today's rules, if there is one."""
        return next((record for record in self.records.get(name, ()) if record.is_for(fingerprint)), None)

    def on_other_versions(self, name: str, fingerprint: str) -> list[Record]:
        """Return the level's other records, the most recently played first."""
        return [record for record in reversed(self.records.get(name, ())) if not record.is_for(fingerprint)]

    def medals(self, name: str) -> frozenset[Medal]:
        """Return the medals earned on any version of the level."""
        return frozenset(medal for record in self.records.get(name, ()) for medal in record.medals)

    def with_records(self, name: str, added: Iterable[Record]) -> "Progress":
        """Add records to a level. Of two for the same version, the faster stays, with the medals of both."""
        versions: dict[object, Record] = {}
        for record in (*self.records.get(name, ()), *added):
            version = (record.level, record.rules) if record.level else record.replay
            existing = versions.pop(version, record)
            faster = record if record.ticks < existing.ticks else existing
            versions[version] = replace(faster, medals=record.medals | existing.medals)
        return replace(self, records=self.records | {name: tuple(versions.values())}) if versions else self

    def with_record_replaced(self, name: str, old: Record, new: Record) -> "Progress":
        """Replace a record in its place, unless it has already gone."""
        if name not in self.records:
            return self
        others = {other: records for other, records in self.records.items() if other != name}
        return replace(self, records=others).with_records(
            name, (new if each == old else each for each in self.records[name])
        )

    def with_level_renamed(self, old: str, new: str) -> "Progress":
        """Move a level's records to its new name, merging them with any that are already there."""
        others = {name: records for name, records in self.records.items() if name not in (old, new)}
        renamed = replace(self, records=others, last_played=new if self.last_played == old else self.last_played)
        return renamed.with_records(new, (*self.records.get(old, ()), *self.records.get(new, ())))

    def with_ironman_win(self, name: str) -> "Progress":
        """Move the ironman run past a level. After the last level a new run begins.

        If another window has ended the run or taken it further, the win counts only towards the best.
        """
        index = campaign_names().index(name)
        ironman = (index + 1) % len(campaign_names()) if self.ironman == index else self.ironman
        return replace(self, ironman=ironman, best_ironman=max(self.best_ironman, index + 1))

    def with_ironman_death(self, name: str) -> "Progress":
        """End the ironman run, unless another window has already taken it past that level."""
        return replace(self, ironman=0) if self.ironman == campaign_names().index(name) else self

    def with_rule_told(self, rule: str) -> "Progress":
        return replace(self, rules_told=self.rules_told | {rule})

    def with_pack(self, key: str, pack: KnownPack) -> "Progress":
        return replace(self, packs=self.packs | {key: pack})

    def pack_of(self, name: str) -> str | None:
        """Return the key of the innermost known pack that a level is in. The campaign's is the empty string."""
        if name in campaign_names():
            return ""
        return max((key for key in self.packs if name.startswith(key + "/")), key=len, default=None)
