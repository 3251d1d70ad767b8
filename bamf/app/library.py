"""The library opens packs for the menus, and knows which pack a level belongs to."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from bamf.app.pack_records import adopt_pack_records
from bamf.app.records import adopt_records
from bamf.archive import display_name, file_stamp
from bamf.data import LEVELS
from bamf.level import Level, load_level
from bamf.level.files import campaign_names, level_id, level_path
from bamf.packs import Pack, campaign, open_pack
from bamf.packs.own_folder import own_files
from bamf.saves.progress import Progress
from bamf.saves.saves import Saves
from bamf.textfile import BadFileError


def listed_level(path: Path) -> Level | BadFileError:
    """Return a level for a menu to describe, or what is wrong with it. Each version of a file is parsed once."""
    try:
        return _parsed(path, file_stamp(path))
    except BadFileError as error:
        return error


@lru_cache(maxsize=32)
def _parsed(path: Path, stamp: object) -> Level:
    return load_level(path)


class Playlist:
    """A playlist is a pack's levels by the names that saves know them by, with the rules of playing through them."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.is_campaign = pack is campaign()
        self.paths = {level_id(path): path for path in pack.levels.values()}
        self.names = list(self.paths)
        self.level = cache(lambda name: listed_level(self.paths[name]))

    def caption(self, name: str) -> str:
        """Return a level's number and title."""
        level = self.level(name)
        title = level.title if isinstance(level, Level) else ""
        return f"{self.names.index(name) + 1}. {title or display_name(self.paths[name].stem)}"

    def playable_after(self, name: str | None) -> Iterator[str]:
        """Yield the levels that follow one, or else all of them, but for those with errors."""
        start = self.names.index(name) + 1 if name else 0
        return (each for each in self.names[start:] if isinstance(self.level(each), Level))

    def playable_levels(self) -> dict[str, Level]:
        return {name: level for name in self.names if isinstance(level := self.level(name), Level)}

    def unlocked(self, progress: Progress) -> list[str]:
        """Return the levels that can be chosen. One level may be skipped, so that nobody is stuck for good."""
        furthest = next((name for name in reversed(self.names) if name in progress.records), None)
        ahead = list(islice(self.playable_after(furthest), 2))
        return self.names[: self.names.index(ahead[1]) + 1] if len(ahead) == 2 else self.names

    def next_level(self, progress: Progress) -> str | None:
        """Return the first unlocked level that is not won, counting on from the one last played."""
        names = self.unlocked(progress)
        start = names.index(progress.last_played) if progress.last_played in names else 0
        unwon = (name for name in names[start:] + names[:start] if name not in progress.records)
        return next((name for name in unwon if isinstance(self.level(name), Level)), None)


class Library:
    """A library holds the campaign and the other packs that have been opened."""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self.campaign = Playlist(campaign())
        self._opened: dict[str, Playlist | None] = {}  # by the ID of the pack's folder
        self._find_last_played()

    def open(self, path: Path, takes_runs: bool = False) -> Playlist:
        """Open a pack as it is now, with what was earned on it elsewhere. Raise `BadFileError` if it is unusable.

        With `takes_runs`, it also takes over the unfinished runs of other copies that still exist.
        """
        if path.resolve() == LEVELS.resolve():
            return self.campaign
        playlist = Playlist(open_pack(path.absolute()))
        key = level_id(playlist.pack.folder)
        self._opened[key] = playlist
        adopt_pack_records(self._saves, playlist.pack, takes_runs)
        if self._saves.played_in(key) - playlist.paths.keys():  # Some levels may have been renamed.
            for name in playlist.names:
                if isinstance(level := playlist.level(name), Level):
                    adopt_records(self._saves, name, level.fingerprint)
        return playlist

    def playlist_of(self, name: str) -> Playlist | None:
        """Return the pack that a level is in, if it is in one that the player has opened and that is still there."""
        if name in campaign_names():
            return self.campaign
        key = self._saves.progress.pack_of(name)
        if key and key not in self._opened:
            self._opened[key] = None
            with suppress(BadFileError):
                self.open(level_path(key))
        playlist = self._opened.get(key) if key else None
        return playlist if playlist and name in playlist.paths else None

    def caption(self, name: str) -> str:
        """Return the number and title of a level in a pack, or the stem of another level's file."""
        playlist = self.playlist_of(name)
        return playlist.caption(name) if playlist else level_path(name).stem

    def packs_in_play(self) -> list[Path]:
        """Return the packs, wherever they are, that were opened since the game began or that have been played."""
        keys = (key for key in self._saves.progress.packs if self._opened.get(key) or self._saves.played_in(key))
        return [path for path in map(level_path, keys) if file_stamp(path)]

    def _find_last_played(self) -> None:
        """If the pack last played has gone, look for it in the player's folder, so that Continue still leads to it."""
        key = self._saves.progress.pack_of(self._saves.progress.last_played or "")
        if key and not file_stamp(level_path(key)):
            for path in own_files().packs:
                with suppress(BadFileError):
                    self.open(path)
