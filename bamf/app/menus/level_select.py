"""These pages list what there is to play: the levels of one pack, and the player's own packs and levels."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import pygame

from bamf.app.level_loader import describe_error
from bamf.app.library import Playlist, listed_level
from bamf.app.menus.cards import CARD_SIZE, GRID, Card, CardsPage, best_time
from bamf.app.menus.level_details import open_level_page
from bamf.app.menus.navigator import Navigator
from bamf.app.menus.thumbnails import thumbnail_of
from bamf.app.records import adopt_records
from bamf.archive import display_name
from bamf.level import Level
from bamf.level.files import level_id, user_levels_folder
from bamf.level.manifest import MANIFEST
from bamf.packs.own_folder import own_files
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.sim.world.objectives import medals_offered
from bamf.textfile import BadFileError
from bamf.ui.style import draw_heading, draw_paragraph, draw_scrim, draw_text

_BYLINE_Y = 94


def open_pack_page(game: Navigator, path: Path) -> None:
    """Open a pack and list its levels, or show why it cannot be opened."""
    try:
        game.app.push_page(PackPage(game, game.library.open(path, takes_runs=True)))
    except BadFileError as error:
        game.app.toasts.add(describe_error(error))


class PackPage(CardsPage):
    """The pack page shows a pack's levels as cards. Its cover, story and problems take the first row's place."""

    def __init__(self, game: Navigator, playlist: Playlist) -> None:
        pack, self._playlist = playlist.pack, playlist
        next_level = playlist.next_level(game.app.saves.progress) or playlist.names[0]
        super().__init__(game, int(bool(pack.intro or pack.cover or pack.problems)), playlist.names.index(next_level))

    def cards(self) -> Sequence[Callable[[pygame.Rect], Card]]:
        unlocked = self._playlist.unlocked(self._game.app.saves.progress)
        return [partial(self._card if name in unlocked else self._locked_card, name) for name in self._playlist.names]

    def buttons(self) -> list[tuple[str, Callable[[], None]]]:
        game = self._game
        own = [("Your own levels", lambda: game.app.push_page(OwnLevelsPage(game)))]
        return [*(own if self._playlist.is_campaign else []), *super().buttons()]

    def draw_background(self, ui: UiCanvas) -> None:
        pack = self._playlist.pack
        draw_scrim(ui)
        draw_heading(ui, pack.title, 48)
        if pack.author:
            draw_text(ui, f"by {pack.author}", (GRID.left, _BYLINE_Y), 16, colors.PAPER, "midleft", Typeface.STORY, 410)
        tally = _tally(self._game, self._playlist)
        draw_text(ui, tally, (GRID.right, _BYLINE_Y), 16, colors.FAINT, "midright", Typeface.PLAIN)
        self._draw_banner(ui, pygame.Rect(GRID.left, GRID.top + 6, GRID.w, CARD_SIZE[1] - 6))

    def _draw_banner(self, ui: UiCanvas, box: pygame.Rect) -> None:
        pack = self._playlist.pack
        if pack.cover:
            cover = pygame.Rect(box.topleft, (2 * box.h * 4 // 3, box.h))
            if not (pack.intro or pack.problems):
                cover.centerx = box.centerx
            place = ui.box(*cover)
            ui.layer.picture(thumbnail_of(pack.cover, place.size), place)
            box = pygame.Rect(cover.right + 24, box.top, box.right - cover.right - 24, box.h)
        if pack.problems:
            first = pack.problems[0]
            text = describe_error(BadFileError(pack.source, [first]), len(pack.problems))
            color = colors.DANGER if first.severity == "error" else colors.GOLD
            height = 44 if pack.intro else box.h
            draw_paragraph(ui, text, pygame.Rect(box.left, box.bottom - height, box.w, height), 15, color)
            box.h -= height
        if pack.intro:
            draw_paragraph(ui, pack.intro, box, 19, colors.PAPER, Typeface.STORY)

    def _card(self, name: str, box: pygame.Rect) -> Card:
        playlist = self._playlist
        return _level_card(self._game, box, playlist.caption(name), name, playlist.paths[name], playlist.level(name))

    def _locked_card(self, name: str, box: pygame.Rect) -> Card:
        playlist = self._playlist
        if not playlist.is_campaign and not isinstance(playlist.level(name), Level):
            return self._card(name, box)
        help_text = "A level opens when either of the two before it is won."
        return Card(
            box, f"{playlist.names.index(name) + 1}.", lambda: None, "Locked", is_unlocked=False, help=help_text
        )


class OwnLevelsPage(CardsPage):
    """This page lists all that is in the player's folder of levels, and the packs that were opened from elsewhere."""

    def __init__(self, game: Navigator) -> None:
        super().__init__(game)
        self._files = own_files()
        self._playlist, self._level = cache(self._open_pack), cache(self._load_level)
        here = [path.resolve() for path in self._files.packs]
        elsewhere = (path for path in game.library.packs_in_play() if not any(map(path.resolve().is_relative_to, here)))
        self._packs = [*self._files.packs, *elsewhere]

    def cards(self) -> Sequence[Callable[[pygame.Rect], Card]]:
        return [
            *(partial(self._pack_card, path) for path in self._packs),
            *(partial(self._level_card, path) for path in self._files.levels),
            *(partial(_stray_card, path) for path in self._files.strays),
        ]

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, "Your own levels", 48)
        text = f"Drop a level or a pack on this window, or put it in {user_levels_folder()}"
        if self.cards():
            draw_text(ui, text, (GRID.centerx, 100), 14, colors.FAINT, typeface=Typeface.PLAIN, within=GRID.w)
        else:
            draw_paragraph(ui, text, GRID.inflate(-300, 0), 20, colors.PAPER)

    def _pack_card(self, path: Path, box: pygame.Rect) -> Card:
        playlist, choose = self._playlist(path), partial(open_pack_page, self._game, path)
        if isinstance(playlist, BadFileError):
            name, reason = display_name(path.name), describe_error(playlist)
            return Card(box, name, choose, "Cannot be opened", is_faulty=True, help=reason)
        pack, count = playlist.pack, len(playlist.names)
        note = _tally(self._game, playlist) + (f"  ·  by {pack.author[:24]}" if pack.author else "")
        shows = pack.cover or playlist.paths[next(playlist.playable_after(None), playlist.names[0])]
        return Card(box, pack.title, choose, note, shows, f"{count} level{'s' * (count > 1)}", help=str(path))

    def _level_card(self, path: Path, box: pygame.Rect) -> Card:
        name, level = self._level(path)
        return _level_card(self._game, box, display_name(path.stem), name, path, level)

    def _open_pack(self, path: Path) -> Playlist | BadFileError:
        try:
            return self._game.library.open(path)
        except BadFileError as error:
            return error

    def _load_level(self, path: Path) -> tuple[str, Level | BadFileError]:
        name, level = level_id(path), listed_level(path)
        if isinstance(level, Level):
            adopt_records(self._game.app.saves, name, level.fingerprint)
        return name, level


def _level_card(
    game: Navigator, box: pygame.Rect, label: str, name: str, path: Path, level: Level | BadFileError
) -> Card:
    progress, choose = game.app.saves.progress, partial(open_level_page, game, name)
    best = best_time(progress, name, level)
    if isinstance(level, BadFileError):
        return Card(box, label, choose, best or "Has an error", is_faulty=True, help=describe_error(level))
    offered = medals_offered(level) if best else ()
    return Card(box, label, choose, best or "Not yet won", path, offered=offered, medals=progress.medals(name))


def _stray_card(path: Path, box: pygame.Rect) -> Card:
    help_text = "A level's name ends in .bamf, and a pack is a folder or a .zip. No level here uses this file."
    if path.name.lower() == MANIFEST:
        help_text = "To make a pack, put this file and its levels in a folder of their own."
    return Card(box, display_name(path.name), lambda: None, "Not a level or a pack", is_faulty=True, help=help_text)


def _tally(game: Navigator, playlist: Playlist) -> str:
    return f"{len(playlist.paths.keys() & game.app.saves.progress.records.keys())} of {len(playlist.names)} won"
