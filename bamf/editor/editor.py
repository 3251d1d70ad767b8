"""The editor's loop, its commands and their keys."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import pygame

from bamf.app.app import App
from bamf.app.launch import opened
from bamf.app.scenes.playtest import playtest
from bamf.app.window.loading import warm_up
from bamf.editor.edit_session import EditSession, cells_in
from bamf.editor.file_controller import FileController
from bamf.editor.forms import PAGES, form_for
from bamf.editor.level_file import LevelFile
from bamf.editor.panels import STATUS, EditorCommand, Panels
from bamf.editor.shortcuts import position_of, with_latin_key
from bamf.editor.tools import HINTS, Tool, Tools
from bamf.editor.viewport import WORK_LIGHT, Viewport
from bamf.geometry import Cell, Rect
from bamf.level import parse_level
from bamf.level.entity_types import ENTITY_TYPES, SETTINGS
from bamf.render.draw import colors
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
    "links": "Patrols, wires, keys and lifts' tracks",
    WORK_LIGHT: "Extra light to edit by, which is not in the level",
}
_PAN_KEYS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PAN_SPEED = 900  # pixels a second
_SMALLEST = 1024, 640
_MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP


def launch_editor(level_file: LevelFile, backend: str | None) -> None:
    with opened(backend) as app:
        if warm_up(app.window):
            pygame.font.init()
            app.window.set_minimum_size(_SMALLEST)
            Editor(app, level_file).loop()


class Editor:
    def __init__(self, app: App, level_file: LevelFile) -> None:
        self._app, self._window, self._folder = app, app.window, level_file.path.parent
        self._window.is_letterboxed = False
        self._session = EditSession(level_file.opening)
        self.file_controller = FileController(level_file, self._session)
        self._page: str | None = None
        self._complaint = ""
        self._panels = self._make_panels()
        self._viewport = Viewport(level_file.opening, self._folder, self._panels.room)
        self._tools = Tools(self._session, self._viewport)
        self._keys = self._bind_keys()
        # As of the event being handled. pygame's own position is that of the frame's last event.
        self._pointer = pygame.mouse.get_pos()
        self._typing_box: pygame.Rect | None = None
        self._has_played = False

    def loop(self) -> None:
        try:
            self._draw()
            for seconds, events in self._window.frames():
                self.frame(seconds, events)
                if self.file_controller.is_closed:
                    return
            with self._complaining():
                self._panels.finish_typing()  # The process is being ended, and the draft must have this too.
        finally:
            self.file_controller.finish()

    def frame(self, seconds: float, events: Iterable[pygame.Event]) -> None:
        self._has_played = False
        for event in events:
            # Input from before a trial is stale after it, and the trial has had its releases.
            if not self._has_played or event.type == pygame.QUIT:
                with self._complaining():
                    self._handle(event)
            if self.file_controller.is_closed:
                return
        with self._complaining():
            self.file_controller.keep_up(seconds)
        with self._complaining():
            self._update(seconds)
        self._switch_text_input()
        self._draw()

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, OSError, BadFileError) as error:
            self._complaint = str(error).split("\n")[0]

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self._complaint = ""
        if event.type in _MOUSE_EVENTS:
            self._pointer = event.pos
        elif event.type == pygame.KEYDOWN:
            event = with_latin_key(event)
        if self.file_controller.question or event.type == pygame.WINDOWFOCUSLOST:
            self._tools.abandon_drag()
        if event.type == pygame.QUIT:
            self._panels.finish_typing()
            self.file_controller.close()
        elif self.file_controller.question and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.file_controller.dismiss()
        elif self.file_controller.question:
            self.file_controller.question.handle(event)
        elif event.type == pygame.KEYDOWN and (command := self._command_for(event)):
            self._panels.finish_typing(keep=event.key != pygame.K_ESCAPE)
            command()
        else:
            self._panels.handle(event)
            self._handle_mouse(event)

    def _command_for(self, event: pygame.Event) -> Callable[[], None] | None:
        if self._panels.is_typing and event.mod & pygame.KMOD_ALT:
            return None  # Windows may report AltGr as Ctrl+Alt, and AltGr+Q types @ on a German keyboard.
        control, shift = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI), event.mod & pygame.KMOD_SHIFT
        name = f"{'ctrl+' if control else ''}{'shift+' if control and shift else ''}{pygame.key.name(event.key)}"
        return None if self._panels.is_typing and name not in ("ctrl+s", "ctrl+q", "escape") else self._keys.get(name)

    def _handle_mouse(self, event: pygame.Event) -> None:
        edits = getattr(event, "button", None) in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)
        if event.type == pygame.MOUSEBUTTONDOWN and edits and self._panels.room.collidepoint(event.pos):
            self._tools.press(event.pos, erasing=event.button == pygame.BUTTON_RIGHT)
            self._page = None
        elif event.type == pygame.MOUSEBUTTONUP and edits:
            self._tools.drag(event.pos, self._panels.room)
            self._tools.release()
        elif event.type == pygame.MOUSEMOTION and event.buttons[1]:
            self._viewport.pan(-event.rel[0], -event.rel[1])
        elif event.type == pygame.MOUSEMOTION:
            self._tools.drag(event.pos, self._panels.room)
        elif event.type == pygame.MOUSEWHEEL:
            self._viewport.zoom(event.y, self._pointer)

    def _update(self, seconds: float) -> None:
        if self._panels.size != self._window.viewport.size:
            with self._complaining():
                self._panels.finish_typing()
            self._panels = self._make_panels()
        for key, (right, down) in _PAN_KEYS.items():
            if pygame.key.get_pressed()[key] and not (self._panels.is_typing or self.file_controller.question):
                self._viewport.pan(right * _PAN_SPEED * min(seconds, 0.1), down * _PAN_SPEED * min(seconds, 0.1))
        tools, session = self._tools, self._session
        self._panels.show(
            form_for(session, self._page, tools.focus),
            {tools.tool, self._page or session.kind, *self._viewport.overlays},
        )
        self._panels.update(seconds)
        self._viewport.show(tools.preview or session.document, only_light_changed=bool(tools.preview))

    def _switch_text_input(self) -> None:
        """Text input is on only in an entry box, since an input method would swallow the shortcuts."""
        box = self._panels.typing_box
        if box and box != self._typing_box:
            pygame.key.set_text_input_rect(box)
            pygame.key.start_text_input()
        elif self._typing_box and not box:
            pygame.key.stop_text_input()
        self._typing_box = box

    def _draw(self) -> None:
        self._viewport.paint(self._window.compositor(), self._cursor, self._draw_interface)
        self._window.present()

    def _draw_interface(self, ui: UiCanvas) -> None:
        self._tools.draw(ui, self._cursor)
        self._panels.draw(ui)
        (first, second), problems = (ui.height - STATUS * share for share in (0.72, 0.28)), self._viewport.problems
        hint = self._panels.help_at(self._pointer) or HINTS[self._tools.tool]
        complaint = self._complaint or self.file_controller.warning
        ui.text(complaint or hint, (6, first), 13, colors.DANGER if complaint else colors.PAPER, "midleft")
        if problems:
            more = f" (and {len(problems) - 1} more)" if problems[1:] else ""
            color = colors.DANGER if problems[0].severity == "error" else colors.AMBER
            ui.text(
                f"{self._viewport.place_of(problems[0])}{more}: {problems[0].message}",
                (6, second),
                13,
                color,
                "midleft",
            )
        else:
            ui.text("No problems", (6, second), 13, colors.SAFE, "midleft")
        ui.text(self.file_controller.caption, (ui.width - 6, first), 13, colors.GOLD, "midright")
        if self._points_at_canvas:
            ui.text("{}, {}".format(*self._cursor), (ui.width - 6, second), 13, colors.FAINT, "midright")
        if self.file_controller.question:
            self.file_controller.question.draw(ui)

    @property
    def _cursor(self) -> Cell:
        return self._viewport.cell_under(self._pointer)

    @property
    def _points_at_canvas(self) -> bool:
        return self._panels.room.collidepoint(self._pointer)

    def _make_panels(self) -> Panels:
        tools = {
            str(tool): EditorCommand(partial(self._use, tool), f"{key.upper()}: {HINTS[tool]}")
            for tool, key in _TOOL_KEYS.items()
        }
        commands = {
            "Undo": EditorCommand(self._session.undo, "Ctrl+Z"),
            "Redo": EditorCommand(self._session.redo, "Ctrl+Y"),
            "Save": EditorCommand(self.file_controller.save, "Ctrl+S"),
            "Play": EditorCommand(
                partial(self._play, from_cursor=False), "Play from the start. P plays from the cursor"
            ),
        }
        overlays = {
            name: EditorCommand(partial(self._toggle, name), f"{n}: {words}")
            for n, (name, words) in enumerate(_OVERLAYS.items(), 1)
        }
        kinds = {name: EditorCommand(partial(self._choose, name), kind.help) for name, kind in ENTITY_TYPES.items()}
        pages = {
            name: EditorCommand(
                partial(self._turn_to, name), SETTINGS[name].help if name in SETTINGS else "Title, size and background"
            )
            for name in PAGES
        }
        return Panels(self._window.viewport.size, [tools, commands, overlays], [kinds, pages])

    def _bind_keys(self) -> dict[str, Callable[[], None]]:
        """By the letter on the key, as shortcuts are in other editors."""
        session = self._session
        return {
            **{key: partial(self._use, tool) for tool, key in _TOOL_KEYS.items()},
            **{str(number): partial(self._toggle, name) for number, name in enumerate(_OVERLAYS, 1)},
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
            "p": partial(self._play, from_cursor=True),
        }

    def _use(self, tool: Tool) -> None:
        self._tools.use(tool)

    def _choose(self, kind: str) -> None:
        self._session.choose(kind)
        self._page = None
        if self._tools.tool not in (Tool.RECTANGLE, Tool.FILL) or ENTITY_TYPES[kind].fields:
            self._use(Tool.PAINT)

    def _turn_to(self, page: str) -> None:
        self._page = page

    def _toggle(self, overlay: str) -> None:
        self._viewport.overlays ^= {overlay}

    def _on_selection(self, act: Callable[[Rect], None]) -> None:
        if self._tools.selection is None:
            raise ValueError("select something first, with M")
        act(self._tools.selection)

    def _paste(self) -> None:
        if not self._points_at_canvas:
            raise ValueError("point at the map, where the paste is to go")
        self._session.paste(self._cursor)

    def _play(self, from_cursor: bool) -> None:
        if self._viewport.is_broken:
            raise ValueError("mend the error below first")
        runtime = LevelRuntime(parse_level(self._session.document.text, folder=self._folder))
        thief = Thief(*self._cursor.foot, facing=1) if from_cursor and self._points_at_canvas else None
        self._tools.abandon_drag()
        self.file_controller.keep_draft()
        self._switch_text_input()
        self._window.is_letterboxed = True
        playtest(self._app, Run(runtime, thief=thief), position_of("p"))
        self._window.is_letterboxed = False
        self._pointer, self._has_played = pygame.mouse.get_pos(), True
