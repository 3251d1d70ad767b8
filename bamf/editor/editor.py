"""The editor's main loop routes the window's events to the panels, the tools and the commands, and draws."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from bamf.app.app import App
from bamf.app.window.loading import warm_up_for
from bamf.editor.commands import Command, make_commands
from bamf.editor.files.level_file import LevelFile
from bamf.editor.files.pictures import is_picture
from bamf.editor.forms import BRUSH_TAB
from bamf.editor.gui.gui import Gui
from bamf.editor.map_view import MapView
from bamf.editor.panels.all_panels import draw_panels
from bamf.editor.panels.layout import Layout
from bamf.editor.shortcuts import shortcut_name, with_latin_key
from bamf.editor.trials import Trials
from bamf.editor.workspace import Workspace
from bamf.geometry import Cell
from bamf.render.compose.compositor import Compositor
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.textfile import BadFileError

_PAN_KEYS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PAN_SPEED = 900  # pixels a second
_SHORTCUTS_WHILE_TYPING = "ctrl+s", "ctrl+q"
_EDIT_BUTTONS = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT


class Editor:
    """An editor of one level. It draws a frame only when something may have changed."""

    def __init__(self, app: App, level_file: LevelFile) -> None:
        self._window = app.window
        self._window.is_letterboxed = False
        self._layout = Layout.of(self._window.viewport.size)
        self.space = space = Workspace(level_file, self._layout.map)
        self.gui = Gui(on_drag_end=lambda: space.session.end_preview(keep=True))
        self.gui.pointer = pygame.mouse.get_pos()
        self._map_view = MapView(space)
        self._trials = Trials(app, space)
        self._commands = make_commands(space, self._trials, self._cursor)
        self._shortcuts = {key: command for command in self._commands.values() for key in command.keys}
        self._drawn: tuple[object, ...] = ()  # whatever can change the picture without an event, as it was last drawn
        self.is_quitting = False  # whether it was the window, and not only the level, that the user last asked to close

    @property
    def is_settled(self) -> bool:
        """Return whether the picture is final, and will stay as it is until something happens."""
        is_busy = self.space.timeline.is_moving or self.gui.typing
        return (
            self._map_view.is_settled and not is_busy and self._drawn == self._outside_state(self._window.compositor())
        )

    def loop(self) -> None:
        try:
            self.frame(0, [])
            for seconds, events in self._window.frames():
                self.frame(seconds, events)
                if self.space.files.is_closed:
                    return
            self._leave_field()  # The process is being ended, and the draft must have what was typed too.
        finally:
            self.finish()

    def finish(self) -> None:
        """End any search, and write the last draft. Call this however the editor ends."""
        self.space.prover.stop()
        self.space.files.finish()

    def frame(self, seconds: float, events: Sequence[pygame.Event]) -> None:
        """Handle one frame's events, update and draw. The checks and the draft wait until an edit has shown."""
        space = self.space
        for index, event in enumerate(events):
            if index and _aims_at_controls(event):  # The events before it may have changed what the panels hold.
                draw_panels(self.gui, DrawList(self._window.viewport.size), space, self._commands, None)
            # Input from before a playtest is stale after it, and the playtest has consumed the matching releases.
            if not self._trials.has_lent_window or event.type == pygame.QUIT:
                with self._showing_errors():
                    self._handle(event)
            if space.files.is_closed:
                return
        if self._trials.has_lent_window:
            self.gui.pointer, self._trials.has_lent_window = pygame.mouse.get_pos(), False
        if not warm_up_for(self._window, space.parsed.level):  # An edit may have added the first mirror.
            return
        self._update(seconds)
        is_edit_shown = self._map_view.shows_edit and not space.session.has_preview
        if is_edit_shown:
            space.follow_disk(seconds)
            space.update_findings()
        if events or not self.is_settled:
            self._draw()
        self._window.present()
        if is_edit_shown:
            with self._showing_errors():
                space.files.update(seconds)

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Catch a refused edit or a file error, and show its first line."""
        try:
            yield
        except BadFileError as error:
            self.space.error = error.problems[0].message
        except (ValueError, OSError) as error:
            self.space.error = str(error).split("\n")[0]

    def _handle(self, event: pygame.Event) -> None:
        space, files = self.space, self.space.files
        if event.type == pygame.KEYDOWN or (event.type == pygame.MOUSEBUTTONDOWN and event.button in _EDIT_BUTTONS):
            space.error = space.news = ""
        if event.type == pygame.KEYDOWN:
            event = with_latin_key(event)
        if files.dialog or event.type == pygame.WINDOWFOCUSLOST:
            self.gui.abandon_press()
            space.tools.abandon_drag()
        if event.type == pygame.QUIT:
            self._leave_field()
            files.close()
            self.is_quitting = True
        elif files.dialog and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            files.dismiss()
        elif files.dialog:
            files.dialog.handle(event)
        elif event.type == pygame.DROPFILE:
            self._take_file(Path(event.file))
        elif event.type == pygame.KEYDOWN and (command := self._command_for(event)):
            self.gui.finish_typing()
            self.gui.close_popup()
            self.gui.abandon_press()
            command.run()
        elif not self.gui.handle(event):
            self._handle_mouse(event)
        self.is_quitting &= bool(files.dialog or files.is_closed)

    def _leave_field(self) -> None:
        """Submit what has been typed, or drop it if it is refused."""
        with suppress(ValueError, BadFileError):
            self.gui.finish_typing()
        self.gui.finish_typing(keep=False)

    def _take_file(self, path: Path) -> None:
        if not is_picture(path):
            raise ValueError("only a PNG or a JPEG can be dropped on the editor")
        self.gui.finish_typing()
        self.space.take_picture(path)

    def _command_for(self, event: pygame.Event) -> Command | None:
        """Return what a key press does, or None if it is no shortcut or is meant for a text box or a popup."""
        name = shortcut_name(event)
        # Windows may report AltGr as Ctrl+Alt, and AltGr+Q types @ on a German keyboard.
        if self.gui.typing and (name not in _SHORTCUTS_WHILE_TYPING or event.mod & pygame.KMOD_ALT):
            return None
        return None if self.gui.popup and name == "escape" else self._shortcuts.get(name)

    def _handle_mouse(self, event: pygame.Event) -> None:
        space, tools = self.space, self.space.tools
        is_edit_button = getattr(event, "button", None) in _EDIT_BUTTONS
        if event.type == pygame.MOUSEBUTTONDOWN and is_edit_button:
            tools.press(event.pos, erasing=event.button == pygame.BUTTON_RIGHT)
            if not tools.setting_link:
                space.tab = BRUSH_TAB
        elif event.type == pygame.MOUSEBUTTONUP and is_edit_button:
            tools.drag(event.pos)
            tools.release()
        elif event.type == pygame.MOUSEMOTION and event.buttons[1]:
            space.viewport.pan(-event.rel[0], -event.rel[1])
        elif event.type == pygame.MOUSEMOTION:
            tools.drag(event.pos)
        elif event.type == pygame.MOUSEWHEEL:
            space.viewport.zoom(event.y, self.gui.pointer)

    def _update(self, seconds: float) -> None:
        space = self.space
        if (layout := Layout.of(self._window.viewport.size)) != self._layout:
            self._leave_field()
            self.gui.close_popup()
            space.viewport.pan(*(pygame.Vector2(self._layout.map.center) - layout.map.center))
            self._layout, space.viewport.area = layout, layout.map
        if self.gui.typing:
            self.gui.typing.update(seconds)
        elif not space.files.dialog:
            distance, held = _PAN_SPEED * min(seconds, 0.1), pygame.key.get_pressed()
            for right, down in (step for key, step in _PAN_KEYS.items() if held[key]):
                space.viewport.pan(right * distance, down * distance)
        with self._showing_errors():
            space.news = space.prover.poll(space.parsed) or space.news
        space.update_timeline(seconds)

    def _outside_state(self, compositor: Compositor) -> tuple[object, ...]:
        space = self.space
        proof = space.prover.progress, space.prover.state_of(space.parsed)
        notices = space.error, space.news, proof, space.files.warning, space.files.caption
        return compositor, space.timeline.frame, space.session.document, space.viewport.view(), space.findings, notices

    def _draw(self) -> None:
        compositor = self._window.compositor()
        self._map_view.draw(compositor, self.gui.pointer if self._cursor() else None, self._draw_panels)
        self._drawn = self._outside_state(compositor)

    def _draw_panels(self, ui: UiCanvas) -> None:
        draw_panels(self.gui, ui.layer, self.space, self._commands, self._cursor())
        if self.space.files.dialog:
            self.space.files.dialog.draw(ui)

    def _cursor(self) -> Cell | None:
        """Return the cell under the pointer, or None if the pointer is over a panel."""
        is_over_map = self._layout.map.collidepoint(self.gui.pointer) and not self.gui.popup
        return self.space.viewport.cell_under(self.gui.pointer) if is_over_map else None


def _aims_at_controls(event: pygame.Event) -> bool:
    is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
    return is_click or (event.type == pygame.KEYDOWN and event.key == pygame.K_TAB)
