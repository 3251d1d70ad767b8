"""The editor's main loop is here, with its commands and their shortcuts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import pygame

from bamf.app.app import App
from bamf.app.launch import opened
from bamf.app.scenes.playtest import playtest
from bamf.app.window.loading import warm_up
from bamf.editor.edit_session import EditSession, cells_in
from bamf.editor.entity_traits import palette_kinds
from bamf.editor.file_controller import FileController
from bamf.editor.forms import PAGES, form_for
from bamf.editor.level_file import LevelFile
from bamf.editor.panels import EditorCommand, Panels
from bamf.editor.shortcuts import scancode_of, shortcut_name, with_latin_key
from bamf.editor.status_bar import draw_status_bar
from bamf.editor.tools import Tool, Tools, hint_for
from bamf.editor.viewport import LINKS, WORK_LIGHT, Viewport
from bamf.geometry import Cell, Rect
from bamf.input.keys import MOUSE_EVENTS
from bamf.level import parse_level
from bamf.level.entity_types import ENTITY_TYPES, SETTINGS
from bamf.render.draw.canvas import UiCanvas
from bamf.replay.timeline import Run
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Thief
from bamf.textfile import BadFileError

_TOOL_KEYS = {Tool.PAINT: "b", Tool.RECTANGLE: "r", Tool.FILL: "f", Tool.PICK: "i", Tool.SELECT: "m", Tool.LINK: "l"}
_OVERLAYS = {
    "bands": "Where it is bright, dim and dark",
    "cones": "All that guards see on their rounds",
    "reach": "Where one teleport goes from the cursor",
    LINKS: "Patrols, wires, zones, keys and lifts' tracks",
    WORK_LIGHT: "Extra light to edit by, which is not in the level",
}
_PAN_KEYS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PAN_SPEED = 900  # pixels a second
MIN_WINDOW_SIZE = 1024, 640
_SHORTCUTS_WHILE_TYPING = "ctrl+s", "ctrl+q", "escape"


def launch_editor(level_file: LevelFile, backend: str | None) -> None:
    """Open a window, and edit a level in it until the user closes it."""
    with opened(backend) as app:
        if warm_up(app.window):
            pygame.font.init()
            app.window.set_minimum_size(MIN_WINDOW_SIZE)
            Editor(app, level_file).loop()


class Editor:
    """The editor routes the window's events to the panels, the tools and the file controller, and draws them."""

    def __init__(self, app: App, level_file: LevelFile) -> None:
        self._app = app
        self._window = app.window
        self._folder = level_file.path.parent
        self._window.is_letterboxed = False
        self._session = EditSession(level_file.initial_document)
        self.file_controller = FileController(level_file, self._session)
        self._page: str | None = None  # one of the forms' PAGES, or None while the brush's form shows
        self._error = ""
        self._panels = self._make_panels()
        self._viewport = Viewport(level_file.initial_document, self._folder, self._panels.map_area)
        self._tools = Tools(self._session, self._viewport)
        self._shortcuts = self._make_shortcuts()
        # This is the pointer as of the event being handled. pygame's own position is that of the frame's last event.
        self._pointer = pygame.mouse.get_pos()
        self._typing_rect: pygame.Rect | None = None
        self._has_playtested = False

    def loop(self) -> None:
        try:
            self._draw()
            for seconds, events in self._window.frames():
                self.frame(seconds, events)
                if self.file_controller.is_closed:
                    return
            with self._showing_errors():
                self._panels.finish_typing()  # The process is being ended, and the draft must have this too.
        finally:
            self.file_controller.finish()

    def frame(self, seconds: float, events: Iterable[pygame.Event]) -> None:
        """Handle one frame's events, and then update and draw."""
        self._has_playtested = False
        for event in events:
            # Input from before a playtest is stale after it, and the playtest has consumed the matching releases.
            if not self._has_playtested or event.type == pygame.QUIT:
                with self._showing_errors():
                    self._handle(event)
            if self.file_controller.is_closed:
                return
        with self._showing_errors():
            self.file_controller.update(seconds)
        with self._showing_errors():
            self._update(seconds)
        self._switch_text_input()
        self._draw()

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Catch a refused edit or a file error, and show its first line in the status bar."""
        try:
            yield
        except (ValueError, OSError, BadFileError) as error:
            self._error = str(error).split("\n")[0]

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self._error = ""
        if event.type in MOUSE_EVENTS:
            self._pointer = event.pos
        elif event.type == pygame.KEYDOWN:
            event = with_latin_key(event)
        if self.file_controller.dialog or event.type == pygame.WINDOWFOCUSLOST:
            self._tools.abandon_drag()
        if event.type == pygame.QUIT:
            self._panels.finish_typing()
            self.file_controller.close()
        elif self.file_controller.dialog and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.file_controller.dismiss()
        elif self.file_controller.dialog:
            self.file_controller.dialog.handle(event)
        elif event.type == pygame.KEYDOWN and (command := self._command_for(event)):
            self._panels.finish_typing(keep=event.key != pygame.K_ESCAPE)
            command()
        else:
            self._panels.handle(event)
            self._handle_mouse(event)

    def _command_for(self, event: pygame.Event) -> Callable[[], None] | None:
        """Return what a key press does, or None if it is no shortcut or is meant for a text box."""
        if self._panels.is_typing and event.mod & pygame.KMOD_ALT:
            return None  # Windows may report AltGr as Ctrl+Alt, and AltGr+Q types @ on a German keyboard.
        name = shortcut_name(event)
        if self._panels.is_typing and name not in _SHORTCUTS_WHILE_TYPING:
            return None
        return self._shortcuts.get(name)

    def _handle_mouse(self, event: pygame.Event) -> None:
        is_edit_button = getattr(event, "button", None) in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)
        if event.type == pygame.MOUSEBUTTONDOWN and is_edit_button and self._panels.map_area.collidepoint(event.pos):
            self._tools.press(event.pos, erasing=event.button == pygame.BUTTON_RIGHT)
            if not self._tools.setting_link:
                self._page = None
        elif event.type == pygame.MOUSEBUTTONUP and is_edit_button:
            self._tools.drag(event.pos, self._panels.map_area)
            self._tools.release()
        elif event.type == pygame.MOUSEMOTION and event.buttons[1]:
            self._viewport.pan(-event.rel[0], -event.rel[1])
        elif event.type == pygame.MOUSEMOTION:
            self._tools.drag(event.pos, self._panels.map_area)
        elif event.type == pygame.MOUSEWHEEL and self._is_pointer_over_map:
            self._viewport.zoom(event.y, self._pointer)

    def _update(self, seconds: float) -> None:
        if self._panels.size != self._window.viewport.size:
            with self._showing_errors():
                self._panels.finish_typing()
            self._panels = self._make_panels()
        if not (self._panels.is_typing or self.file_controller.dialog):
            self._pan_with_arrows(seconds)
        tools, session = self._tools, self._session
        self._panels.show(
            form_for(session, self._page, tools),
            {tools.tool, self._page or session.kind, *self._viewport.overlays},
        )
        self._panels.update(seconds)
        self._viewport.show(tools.preview or session.document, only_light_changed=bool(tools.preview))

    def _pan_with_arrows(self, seconds: float) -> None:
        distance = _PAN_SPEED * min(seconds, 0.1)
        for key, (right, down) in _PAN_KEYS.items():
            if pygame.key.get_pressed()[key]:
                self._viewport.pan(right * distance, down * distance)

    def _switch_text_input(self) -> None:
        """Turn text input on only in a text box, since an input method editor (IME) would swallow the shortcuts."""
        box = self._panels.typing_rect
        if box and box != self._typing_rect:
            pygame.key.set_text_input_rect(box)
            pygame.key.start_text_input()
        elif self._typing_rect and not box:
            pygame.key.stop_text_input()
        self._typing_rect = box

    def _draw(self) -> None:
        self._viewport.paint(self._window.compositor(), self._cursor, self._draw_interface)
        self._window.present()

    def _draw_interface(self, ui: UiCanvas) -> None:
        self._tools.draw(ui, self._cursor)
        self._panels.draw(ui)
        draw_status_bar(
            ui,
            self._viewport,
            hint=self._panels.help_at(self._pointer) or hint_for(self._tools.tool, self._tools.setting_link),
            error=self._error or self.file_controller.warning,
            caption=self.file_controller.caption,
            cursor=self._cursor if self._is_pointer_over_map else None,
        )
        if self.file_controller.dialog:
            self.file_controller.dialog.draw(ui)

    @property
    def _cursor(self) -> Cell:
        return self._viewport.cell_under(self._pointer)

    @property
    def _is_pointer_over_map(self) -> bool:
        return self._panels.map_area.collidepoint(self._pointer)

    def _make_panels(self) -> Panels:
        tools = {
            str(tool): EditorCommand(partial(self._use_tool, tool), f"{key.upper()}: {hint_for(tool)}")
            for tool, key in _TOOL_KEYS.items()
        }
        commands = {
            "Undo": EditorCommand(self._session.undo, "Ctrl+Z"),
            "Redo": EditorCommand(self._session.redo, "Ctrl+Y"),
            "Save": EditorCommand(self.file_controller.save, "Ctrl+S"),
            "Play": EditorCommand(
                partial(self._playtest, from_cursor=False), "Play from the start. P plays from the cursor"
            ),
        }
        overlays = {
            name: EditorCommand(partial(self._toggle_overlay, name), f"{number}: {help_text}")
            for number, (name, help_text) in enumerate(_OVERLAYS.items(), 1)
        }
        kinds = {
            name: EditorCommand(partial(self._choose_brush, name), ENTITY_TYPES[name].help) for name in palette_kinds()
        }
        pages = {
            name: EditorCommand(
                partial(self._open_page, name),
                SETTINGS[name].help if name in SETTINGS else "Title, size and background",
            )
            for name in PAGES
        }
        return Panels(self._window.viewport.size, [tools, commands, overlays], kinds, pages)

    def _make_shortcuts(self) -> dict[str, Callable[[], None]]:
        """Return what each shortcut does, by its `shortcut_name`."""
        session = self._session
        return {
            **{key: partial(self._tools.use, tool) for tool, key in _TOOL_KEYS.items()},
            **{str(number): partial(self._toggle_overlay, name) for number, name in enumerate(_OVERLAYS, 1)},
            "ctrl+z": session.undo,
            "ctrl+y": session.redo,
            "ctrl+shift+z": session.redo,
            "ctrl+s": self.file_controller.save,
            "ctrl+q": self.file_controller.close,
            "ctrl+c": partial(self._on_selection, session.copy),
            "ctrl+x": partial(self._on_selection, session.cut),
            "ctrl+v": self._paste,
            **dict.fromkeys(
                ("delete", "backspace"), partial(self._on_selection, lambda area: session.erase(cells_in(area)))
            ),
            "escape": self._tools.cancel,
            "p": partial(self._playtest, from_cursor=True),
        }

    def _use_tool(self, tool: Tool) -> None:
        self._tools.use(tool)  # The panels are built before the tools, so their buttons cannot bind this directly.

    def _choose_brush(self, kind: str) -> None:
        """Set the brush from the palette. Rectangle and Fill stay in use only for a type that has no fields."""
        self._session.choose(kind)
        self._page = None
        if self._tools.tool not in (Tool.RECTANGLE, Tool.FILL) or ENTITY_TYPES[kind].fields:
            self._tools.use(Tool.PAINT)

    def _open_page(self, page: str) -> None:
        self._page = page
        self._tools.setting_link = None

    def _toggle_overlay(self, overlay: str) -> None:
        self._viewport.overlays ^= {overlay}

    def _on_selection(self, operation: Callable[[Rect], None]) -> None:
        if self._tools.selection is None:
            raise ValueError("select something first, with M")
        operation(self._tools.selection)

    def _paste(self) -> None:
        if not self._is_pointer_over_map:
            raise ValueError("point at the map, where the paste is to go")
        self._session.paste(self._cursor)

    def _playtest(self, from_cursor: bool) -> None:
        """Play the level as it is now, and return when the player comes back."""
        if self._viewport.has_errors:
            raise ValueError("mend the error below first")
        runtime = LevelRuntime(parse_level(self._session.document.text, folder=self._folder))
        thief = Thief(*self._cursor.foot, facing=1) if from_cursor and self._is_pointer_over_map else None
        self._tools.abandon_drag()
        self.file_controller.write_draft()
        self._switch_text_input()
        self._window.is_letterboxed = True
        playtest(self._app, Run(runtime, thief=thief), scancode_of("p"))
        self._window.is_letterboxed = False
        self._pointer = pygame.mouse.get_pos()
        self._has_playtested = True
