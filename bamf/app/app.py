"""The game's loop: one scene, a stack of menus over it, and the window, sound and saves that they share."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from bamf.app.scenes.scene import AppScene
from bamf.app.window.window import Window
from bamf.audio import Audio, UiSound, Volumes
from bamf.input.keys import PRESSES, RELEASES, control_of, key_names, name_of_action
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.saves.bindings import ESCAPE, Action, action_of
from bamf.saves.saves import Saves
from bamf.saves.settings import Settings
from bamf.ui.notices import Toasts
from bamf.ui.page import Page

_MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP


class App:
    def __init__(self, window: Window, saves: Saves) -> None:
        self.window, self.saves, self.toasts = window, saves, Toasts()
        self.audio = Audio(self._volumes())
        self.scene: AppScene | None = None
        self.pages: list[Page] = []
        self.on_drop: Callable[[Path], None] | None = None
        self.on_screen: tuple[View, RenderFrame] | None = None
        self.is_over = self.was_closed = False
        self._is_away = False  # from losing the focus until the next press

    @property
    def settings(self) -> Settings:
        return self.saves.settings

    @property
    def cursor(self) -> Pixel:
        return self.window.to_picture(pygame.mouse.get_pos())

    def change(self, **settings: Any) -> None:
        if "fullscreen" in settings:
            self.window.set_fullscreen(settings["fullscreen"])
        self.saves.change_settings(**settings)
        self.audio.set_volumes(self._volumes())

    def key_for(self, action: Action) -> str:
        return name_of_action(self.settings.bindings, action)

    def show(self, scene: AppScene, *pages: Page) -> None:
        self.scene, self.pages, self.on_screen = scene, list(pages), None

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def back(self) -> None:
        self.pages.pop()

    def quit(self) -> None:
        self.is_over = True

    def loop(self) -> None:
        """The editor runs this again for each trial, and wants silence between them."""
        self.is_over = self.was_closed = False
        self.audio.set_volumes(self._volumes())
        pygame.key.stop_text_input()  # The editor may have started it for a field.
        self._draw()
        for seconds, events in self.window.frames():
            self.frame(seconds, events)
            if self.is_over:
                break
        self.window.confine_pointer(False)
        self.window.set_focus_click_through(False)
        self._scene.leave()
        self.audio.set_volumes(self._volumes()._replace(master=0))

    def frame(self, seconds: float, events: Iterable[pygame.Event]) -> None:
        for event in events:
            self._handle(event)
        if not self.is_over:
            self._update(seconds)
            self._draw()

    def close(self) -> None:
        self.saves.close()
        self._report_problems()
        self.audio.close()
        self.window.close()

    def _report_problems(self) -> None:
        for problem in self.saves.new_problems():
            self.toasts.add(problem)
            print(f"bamf: {problem}", file=sys.stderr)

    @property
    def _scene(self) -> AppScene:
        assert self.scene
        return self.scene

    def _handle(self, event: pygame.Event) -> None:
        if event.type in _MOUSE_EVENTS:
            event = pygame.Event(event.type, event.dict | {"pos": self.window.to_picture(event.pos)})
        control, pixel = control_of(event), event.dict.get("pos", self.cursor)
        action = action_of(self.settings.bindings, control) if event.type in PRESSES else None
        self._is_away &= event.type not in PRESSES
        if event.type in RELEASES and control:
            self._scene.release(control, pixel)
        if event.type == pygame.QUIT:
            self.is_over = self.was_closed = True
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._is_away = True
            self._scene.hold()
        elif event.type == pygame.KEYMAPCHANGED:
            key_names.cache_clear()
        elif event.type == pygame.DROPFILE and self.on_drop:
            self.on_drop(Path(event.file))
        elif self.pages:
            self._handle_in_menu(event, self.pages[-1], control, action)
        elif action == Action.FULLSCREEN:
            self.change(fullscreen=not self.settings.fullscreen)
        elif event.type in PRESSES and control:
            self._scene.press(control, action, pixel)

    def _handle_in_menu(self, event: pygame.Event, page: Page, control: str | None, action: Action | None) -> None:
        """The menu's own keys come before any binding."""
        if ui_sound := page.handle(event):
            self.audio.play_ui(ui_sound)
        elif page.captures_all_keys or event.type != pygame.KEYDOWN:
            return
        elif control == ESCAPE or action == Action.PAUSE:
            self.audio.play_ui(UiSound.BACK)
            if page.on_escape():
                self.back()
        elif action == Action.FULLSCREEN:
            self.change(fullscreen=not self.settings.fullscreen)
        elif event.scancode == pygame.KSCAN_Q and not action:
            self.quit()

    def _update(self, seconds: float) -> None:
        self._scene.update(seconds, bool(self.pages))
        scene, run = self._scene, self._scene.session.run
        self.audio.update(seconds, (run.runtime, run.state) if scene.is_running else None)
        pygame.mouse.set_visible(bool(self.pages) or not scene.draws_its_own_cursor)
        is_playing = scene.is_running and not self.pages
        self.window.confine_pointer(is_playing and not self._is_away)
        self.window.set_focus_click_through(not is_playing)  # Such a click may end a pause, but must never teleport.
        self._report_problems()
        self.toasts.update(seconds)

    def _draw(self) -> None:
        compositor, session, settings = self.window.compositor(), self._scene.session, self.settings
        session.painter.display = DisplaySettings(settings.brightness, settings.reduced_motion, settings.text_size)
        view, frame = self.on_screen = session.view(compositor.size), session.frame()
        interface = partial(self._draw_interface, view, frame)
        session.paint(compositor, view, frame, interface, self._scene.reveals)
        self.window.present()

    def _draw_interface(self, view: View, frame: RenderFrame, ui: UiCanvas) -> None:
        self._scene.draw_interface(ui, view, frame, bool(self.pages))
        if self.pages:
            self.pages[-1].draw(ui)
        self.toasts.draw(ui)

    def _volumes(self) -> Volumes:
        each = self.settings
        return Volumes(each.master_volume, each.effects_volume, each.ambience_volume, each.music_volume)
