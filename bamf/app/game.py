"""The game's loop, and which screen is up."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pygame

from bamf.app.card import Card, Choice
from bamf.app.controls import BUTTONS, USE_KEY, Button, Controls, aim_under
from bamf.app.menus import Menus
from bamf.app.notices import draw_errors, draw_notices
from bamf.app.session import Session
from bamf.app.watched import WatchedLevel
from bamf.app.window import Window
from bamf.render.ink import Ink
from bamf.render.map_view import draw_map
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.sim.state import Command
from bamf.textfile import BadFileError

_LINGER = 2  # seconds that a watched replay stays up once it is over


class Game:
    def __init__(
        self,
        window: Window,
        run: Run,
        source: WatchedLevel | None = None,
        script: Iterator[Command] | None = None,
        from_title: bool = False,
        from_editor: bool = False,
    ) -> None:
        """Play a run, following changes to its `source`; or with a `script`, watch it."""
        self._window, self._source, self._script, self._from_editor = window, source, script, from_editor
        self._session, self._controls = Session(run), Controls()
        self._runs_to_record = [run]
        self._menus = Menus(
            show=self._show,
            open_level=self._open,
            restart=None if script else partial(self._go_back, to_the_start=True),
            to_title=self._to_title if from_title else None,
            leave=Choice("Back to the editor" if from_editor else "Quit", self._leave),
        )
        self._card = self._menus.title(run) if from_title else None
        self._at_title = from_title
        self._map_is_up = self._over = False
        self._errors: list[str] = []
        self._idle = 0.0
        self._on_screen: tuple[View, Moment] | None = None

    @property
    def run_to_record(self) -> Run:
        """The latest run of the first level that began at its start and was played. A reload does not discard it."""
        played = [run for run in self._runs_to_record if run.is_from_the_start and run.has_input]
        return played[-1] if played else self._runs_to_record[0]

    def loop(self) -> None:
        self._draw()
        for seconds, events in self._window.frames():
            for event in events:
                self._handle(event)
            if self._over:
                return
            self._follow_source(seconds)
            self._update(seconds)
            self._draw()

    def _handle(self, event: pygame.Event) -> None:
        self._controls.note(event)
        if event.type == pygame.QUIT:
            self._over = True
            if self._from_editor:
                pygame.event.post(event)  # The editor has its own say in that.
        elif event.type == pygame.DROPFILE and not (self._script or self._from_editor):
            self._open(Path(event.file))
        elif event.type == pygame.KEYDOWN and event.scancode in BUTTONS:
            self._press(BUTTONS[event.scancode])
        elif self._card:
            self._card.handle(event, self._window.viewport.topleft)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and self._on_screen:
            # A click means what was under it in the frame that the player was looking at.
            self._controls.click(aim_under(self._in_frame(event.pos), *self._on_screen))

    def _press(self, button: Button) -> None:
        run, self._errors = self._session.run, []
        if (self._card and button == Button.QUIT) or (self._from_editor and button in (Button.PAUSE, Button.EDIT)):
            self._leave()
        elif self._at_title:
            self._to_title()
        elif button == Button.MAP or (button == Button.PAUSE and self._map_is_up):
            self._map_is_up = not (self._map_is_up or self._card)
        elif button == Button.PAUSE and not run.state.won:
            self._show(None if self._card else self._menus.pause())
        elif button == Button.RESTART or (button == Button.RETRY and run.state.won):
            self._go_back(to_the_start=True)
        elif button == Button.RETRY and run.mode != Mode.REWIND:
            self._go_back(to_the_start=False)

    def _follow_source(self, seconds: float) -> None:
        if self._source and not self._at_title and self._source.reloaded(seconds):
            if self._session.run.state.won:
                self._show(None)
            recording = self._session.run is self._runs_to_record[-1]
            self._session.change_level(Stage(self._source.level))
            if recording:
                self._runs_to_record = [self.run_to_record, self._session.run]

    def _update(self, seconds: float) -> None:
        session, controls, run = self._session, self._controls, self._session.run
        pygame.mouse.set_visible(bool(self._card or self._map_is_up or self._script or run.state.death))
        if self._card or self._map_is_up:
            controls.drop_pending()
            session.painter.effects.age(seconds)
            return
        if self._script:
            tick = run.state.tick
            session.play(seconds, partial(next, self._script, None))
            self._idle = self._idle + min(seconds, 0.1) if run.state.tick == tick else 0
            self._over |= self._idle > _LINGER
        elif self._is_rewinding:
            controls.drop_pending()
            session.rewind(seconds)
        else:
            session.play(seconds, controls.take)
        (x, y), (width, height) = self._in_frame(pygame.mouse.get_pos()), self._window.viewport.size
        session.camera.look((2 * x / width - 1, 2 * y / height - 1) if controls.looking else None, seconds)
        if run.state.won and not self._script:
            self._show(self._menus.victory(run))

    @property
    def _is_rewinding(self) -> bool:
        return self._controls.rewinding and self._session.run.mode == Mode.REWIND

    def _draw(self) -> None:
        compositor, session = self._window.compositor(), self._session
        view, moment = self._on_screen = session.camera.view(compositor.size), session.moment()
        interface = partial(self._draw_interface, view, moment)
        # The title's backdrop is the first level, and must not give away one that is being played.
        session.painter.paint(compositor, view, moment, interface, reveal=self._at_title and not moment.state.tick)
        self._window.present()

    def _draw_interface(self, view: View, moment: Moment, ink: Ink) -> None:
        painter = self._session.painter
        if self._card:
            self._card.draw(ink)
        elif self._map_is_up:
            draw_map(ink, moment, painter.blueprint)
        else:
            aiming = not self._script and pygame.mouse.get_focused()
            aim = aim_under(self._in_frame(pygame.mouse.get_pos()), view, moment) if aiming else None
            painter.draw_controls(ink, view, moment, aim, USE_KEY)
            draw_notices(ink, self._session.run, bool(self._script), self._is_rewinding, self._from_editor)
        draw_errors(ink, self._errors or (self._source.errors if self._source else []))

    def _in_frame(self, position: Pixel) -> Pixel:
        viewport = self._window.viewport
        return position[0] - viewport.left, position[1] - viewport.top

    def _open(self, path: Path) -> None:
        try:
            self._source = WatchedLevel(path)
        except BadFileError as error:
            self._errors = [problem.describe(path.name) for problem in error.problems]
            return
        self._session, self._at_title = Session(Run(Stage(self._source.level), self._session.run.mode)), False
        self._show(None)

    def _to_title(self) -> None:
        self._show(self._menus.title(self._session.run))
        self._at_title = True

    def _go_back(self, to_the_start: bool) -> None:
        if not self._script:
            self._session.go_back(to_the_start)
            self._show(None)

    def _show(self, card: Card | None) -> None:
        self._card, self._map_is_up, self._errors = card, False, []
        self._controls.drop_pending()

    def _leave(self) -> None:
        self._over = True
