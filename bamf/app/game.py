"""The game's loop, and which screen is up."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame

from bamf.app import cards
from bamf.app.cards import Card, Choice
from bamf.app.controls import BUTTONS, USE_KEY, Button, Controls, aim_under
from bamf.app.session import Session
from bamf.app.window import Window
from bamf.level import Level, load_level, shipped_levels
from bamf.render import ink as colors
from bamf.render.ink import Ink
from bamf.render.map_view import draw_map
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.sim import tuning
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.sim.state import Command

_MODES = {
    Mode.CHECKPOINTS: "Checkpoints: a death costs under a minute",
    Mode.REWIND: "Rewind: hold R to run time back",
    Mode.IRONMAN: "Ironman: a death ends the run",
}
_MENU_STEPS = {pygame.KSCAN_UP: -1, pygame.KSCAN_W: -1, pygame.KSCAN_DOWN: 1, pygame.KSCAN_S: 1}
_FIRST_HINT = "Click to teleport anywhere you can see.   A and D run.   Esc lists the keys."
_HINT_LASTS = tuning.ticks(12)
_LINGER = 2  # seconds that a watched replay stays up once it is over


class Game:
    """Plays a run. With a `script` it is watched instead, and with `from_title` the title screen comes first."""

    def __init__(
        self, window: Window, run: Run, script: Iterator[Command] | None = None, from_title: bool = False
    ) -> None:
        self._window, self._script, self._from_title = window, script, from_title
        self._session, self._controls = Session(run), Controls()
        self._card = self._title() if from_title else None
        self._at_title = from_title
        self._map_is_up = self._over = False
        self._idle = 0.0
        self._on_screen: tuple[View, Moment] | None = None

    def loop(self, wants_to_quit: Callable[[], bool]) -> None:
        clock, rate = pygame.time.Clock(), max(tuning.TICKS_PER_SECOND, *pygame.display.get_desktop_refresh_rates())
        self._draw()
        self._window.show()
        clock.tick()
        while not (self._over or wants_to_quit()):
            seconds = clock.tick(rate) / 1000
            for event in pygame.event.get():
                self._handle(event)
            self._update(seconds)
            self._draw()

    def _handle(self, event: pygame.Event) -> None:
        self._controls.note(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._over = True
        elif event.type == pygame.KEYDOWN:
            self._press(event.scancode)
        elif event.type == pygame.MOUSEMOTION and self._card:
            self._card.point_at(self._in_frame(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self._card and self._card.point_at(self._in_frame(event.pos)):
                self._card.confirm()
            elif not self._card and self._on_screen:
                # A click means what was under it in the frame that the player was looking at.
                self._controls.click(aim_under(self._in_frame(event.pos), *self._on_screen))

    def _press(self, key: int) -> None:
        button, run = BUTTONS.get(key), self._session.run
        if self._card and key in _MENU_STEPS:
            self._card.move(_MENU_STEPS[key])
        elif self._card and button == Button.CONFIRM:
            self._card.confirm()
        elif self._card and button == Button.QUIT:
            self._quit()
        elif self._at_title:
            return
        elif button == Button.MAP or (button == Button.PAUSE and self._map_is_up):
            self._map_is_up = not (self._map_is_up or self._card)
        elif button == Button.PAUSE and not run.state.won:
            self._card = None if self._card else self._pause()
        elif button == Button.RESTART or (button == Button.RETRY and run.state.won):
            self._go_back(to_the_start=True)
        elif button == Button.RETRY and run.mode != Mode.REWIND:
            self._go_back(to_the_start=False)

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
        elif controls.rewinding and run.mode == Mode.REWIND:
            controls.drop_pending()
            session.rewind(seconds)
        else:
            session.play(seconds, controls.take)
        (x, y), (width, height) = self._in_frame(pygame.mouse.get_pos()), self._window.viewport.size
        session.camera.look((2 * x / width - 1, 2 * y / height - 1) if controls.looking else None, seconds)
        if run.state.won and not self._script:
            self._card = Card("Clean away", cards.results(run.stage, run.state), self._ways_out("Play again"))

    def _draw(self) -> None:
        compositor, session = self._window.compositor(), self._session
        view, moment = self._on_screen = session.camera.view(compositor.size), session.moment()
        session.painter.paint(
            compositor, view, moment, partial(self._draw_interface, view, moment), reveal=self._at_title
        )
        self._window.present()

    def _draw_interface(self, view: View, moment: Moment, ink: Ink) -> None:
        state, painter, run = moment.state, self._session.painter, self._session.run
        if self._card:
            self._card.draw(ink)
        elif self._map_is_up:
            draw_map(ink, moment, painter.blueprint)
        else:
            aiming = not self._script and pygame.mouse.get_focused()
            aim = aim_under(self._in_frame(pygame.mouse.get_pos()), view, moment) if aiming else None
            painter.draw_controls(ink, view, moment, aim, USE_KEY)
            notice = ink.width / 2, 120 * ink.unit
            if state.death:
                cards.draw_death(ink, state, None if self._script else run.mode)
            elif self._controls.rewinding and run.mode == Mode.REWIND:
                ink.label("Rewinding", notice, colors.MAGIC, size=17)
            elif run.checkpoint_tick and state.tick - run.checkpoint_tick < tuning.TICKS_PER_SECOND:
                ink.label("Checkpoint", notice, colors.SAFE)
            elif not (self._script or state.tally.teleports) and state.tick < _HINT_LASTS:
                ink.label(_FIRST_HINT, notice, size=16)

    def _in_frame(self, position: Pixel) -> Pixel:
        viewport = self._window.viewport
        return position[0] - viewport.left, position[1] - viewport.top

    def _title(self, chosen: int = 0) -> Card:
        levels = [load_level(name) for name in shipped_levels()]
        plays = [Choice(f"Play {level.title}", partial(self._start, level)) for level in levels]
        mode = Choice(_MODES[self._session.run.mode], self._next_mode)
        return Card("BAMF", cards.KEYS, [*plays, mode, Choice("Quit", self._quit)], chosen)

    def _pause(self) -> Card:
        return Card("Paused", cards.KEYS, [Choice("Carry on", self._resume), *self._ways_out("Start again")])

    def _ways_out(self, again: str) -> list[Choice]:
        restart = [] if self._script else [Choice(again, partial(self._go_back, to_the_start=True))]
        title = [Choice("Title screen", self._to_title)] if self._from_title else []
        return [*restart, *title, Choice("Quit", self._quit)]

    def _start(self, level: Level) -> None:
        self._session = Session(Run(Stage(level), self._session.run.mode))
        self._at_title = False
        self._resume()

    def _to_title(self) -> None:
        self._card, self._at_title = self._title(), True

    def _next_mode(self) -> None:
        modes, run = list(Mode), self._session.run
        run.mode = modes[(modes.index(run.mode) + 1) % len(modes)]
        self._card = self._title(self._card.chosen if self._card else 0)

    def _go_back(self, to_the_start: bool) -> None:
        if not self._script:
            self._session.go_back(to_the_start)
            self._resume()

    def _resume(self) -> None:
        self._card, self._map_is_up = None, False
        self._controls.drop_pending()

    def _quit(self) -> None:
        self._over = True
