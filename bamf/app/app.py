"""The main loop handles events, updates one scene and draws it, with a stack of menu pages on top."""

import sys
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any
from weakref import ref

import pygame

from bamf.app.cursor import Cursor
from bamf.app.scene import AppScene
from bamf.app.window.loading import freeze_heap
from bamf.app.window.window import Window
from bamf.audio import Audio, UiSound, Volumes
from bamf.input.keys import MOUSE_EVENTS, PRESSES, RELEASES, control_of, key_names, name_of_action
from bamf.input.wheel import ZoomWheel
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.painter import Painter
from bamf.render.view import Pixel, View
from bamf.saves.bindings import ESCAPE, WHEEL, Action, action_of, wheel_zooms
from bamf.saves.saves import Saves
from bamf.saves.settings import Settings
from bamf.ui.notices import Toasts
from bamf.ui.page import Page


class LoopState(Enum):
    """The main loop is either running, or has ended for one of two reasons."""

    RUNNING = auto()
    QUIT = auto()  # The player chose to leave, or the scene is over.
    WINDOW_CLOSED = auto()


class App:
    """The app owns the main loop, and the window, sound and saves that scenes and menus share."""

    def __init__(self, window: Window, saves: Saves) -> None:
        self.window, self.saves = window, saves
        self.toasts = Toasts()
        self.audio = Audio(self._volumes())
        self.cursor = Cursor(window)
        self.scene: AppScene | None = None
        self.pages: list[Page] = []
        self.on_drop: Callable[[Path], None] | None = None  # This is called with a file dropped on the window.
        # This is set until the kernels are ready. It shows their progress, and returns False if the player gives up.
        self.wait_for_kernels: Callable[[], bool] | None = None
        self.last_drawn: tuple[View, RenderFrame] | None = None  # what the player is looking at, less the shake
        self.state = LoopState.RUNNING
        self._wheel = ZoomWheel()
        self._is_unfocused = False  # from losing the focus until the next press

    @property
    def settings(self) -> Settings:
        return self.saves.settings

    @property
    def cursor_pixel(self) -> Pixel:
        """Return the cursor's pixel in the frame that the player is looking at."""
        return self.cursor.pixel_in(self.last_drawn[0]) if self.last_drawn else (0, 0)

    def change_settings(self, **settings: Any) -> None:
        """Change some settings by name, apply them and save them."""
        if "fullscreen" in settings:
            self.window.set_fullscreen(settings["fullscreen"])
        self.saves.change_settings(**settings)
        self.audio.set_volumes(self._volumes())

    def set_muted(self, is_muted: bool) -> None:
        self.audio.set_volumes(self._volumes()._replace(master=0) if is_muted else self._volumes())

    def key_for(self, action: Action) -> str:
        """Return the name of the key or button that the player has bound to an action."""
        return name_of_action(self.settings.bindings, action)

    def show(self, scene: AppScene, *pages: Page) -> None:
        """Replace the scene and the whole stack of menu pages."""
        self.scene, self.pages = scene, list(pages)
        self.last_drawn = None

    def push_page(self, page: Page) -> None:
        self.pages.append(page)

    def pop_page(self) -> None:
        self.pages.pop()

    def quit(self) -> None:
        if self.state is LoopState.RUNNING:
            self.state = LoopState.QUIT

    def run(self) -> None:
        """Run frames until the player leaves. The editor calls this for each playtest, so it ends in silence."""
        self.state = LoopState.RUNNING
        self.set_muted(False)
        pygame.key.stop_text_input()  # The editor may have started it for a field.
        self.cursor.reset()
        self._draw()
        frozen_for: ref[Painter] | None = None
        for seconds, events in self.window.frames():
            self.frame(seconds, events)
            if self.state is not LoopState.RUNNING:
                break
            painter = ref(self._active_scene.session.painter)  # Each level that is loaded gets a new one.
            if painter != frozen_for:
                frozen_for = painter
                freeze_heap()
        self.window.confine_pointer(False)
        self.window.set_focus_click_through(False)
        self._active_scene.leave()
        self.set_muted(True)

    def frame(self, seconds: float, events: Iterable[pygame.Event]) -> None:
        """Run one frame: handle its events, let `seconds` pass, and draw."""
        for event in events:
            self.handle(event)
        if self.state is LoopState.RUNNING:
            self.update(seconds)
            self._draw()

    def update(self, seconds: float) -> None:
        """Let time pass in the scene, the sound and the toasts, without drawing."""
        self._active_scene.update(seconds, bool(self.pages))
        scene, run = self._active_scene, self._active_scene.session.run
        self.audio.update(seconds, (run.runtime, run.state) if scene.is_running else None)
        pygame.mouse.set_visible(bool(self.pages) or not scene.draws_cursor)
        is_playing = scene.is_running and not self.pages
        self.window.confine_pointer(is_playing and not self._is_unfocused)
        self.window.set_focus_click_through(not is_playing)  # Such a click may end a pause, but must never teleport.
        self._wheel.update(seconds)
        self.update_notices(seconds)

    def update_notices(self, seconds: float) -> None:
        self._report_problems()
        self.toasts.update(seconds)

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
    def _active_scene(self) -> AppScene:
        assert self.scene
        return self.scene

    def handle(self, event: pygame.Event) -> None:
        """Handle an event. A menu page is enough for this, with no scene behind it."""
        self.cursor.handle(event)
        if event.type in MOUSE_EVENTS:
            event = pygame.Event(event.type, event.dict | {"pos": self.window.to_picture(event.pos)})
        control = control_of(event)
        pixel = self.cursor_pixel
        action = action_of(self.settings.bindings, control) if event.type in PRESSES else None
        if control in WHEEL and wheel_zooms(self.settings.bindings) and not self.pages:
            return  # Each notch also comes as a button, even to a window without the focus. It must not end a pause.
        if event.type in PRESSES:
            self._is_unfocused = False
        if event.type in RELEASES and control and self.scene:
            self.scene.release(control, pixel)
        if event.type == pygame.QUIT:
            self.state = LoopState.WINDOW_CLOSED
        elif event.type == pygame.WINDOWFOCUSLOST and self.scene:
            self._is_unfocused = True
            self.scene.on_focus_lost()
        elif event.type == pygame.KEYMAPCHANGED:
            key_names.cache_clear()
        elif event.type == pygame.DROPFILE and self.on_drop:
            self.on_drop(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL and wheel_zooms(self.settings.bindings) and self.scene:
            self.scene.zoom(self._wheel.steps(event))
        elif self.pages:
            self._handle_in_menu(event, self.pages[-1], control, action)
        elif action == Action.FULLSCREEN:
            self.change_settings(fullscreen=not self.settings.fullscreen)
        elif event.type in PRESSES and control:
            self._active_scene.press(control, action, pixel)

    def _handle_in_menu(self, event: pygame.Event, page: Page, control: str | None, action: Action | None) -> None:
        """Give an event to the top page. The menu's own keys come before any binding."""
        if ui_sound := page.handle(event):
            self.audio.play_ui(ui_sound)
        elif page.captures_all_keys or event.type != pygame.KEYDOWN:
            return
        elif control == ESCAPE or action == Action.PAUSE:
            self.audio.play_ui(UiSound.BACK)
            if page.on_escape():
                self.pop_page()
        elif action == Action.FULLSCREEN:
            self.change_settings(fullscreen=not self.settings.fullscreen)
        elif event.scancode == pygame.KSCAN_Q and not action:
            self.quit()

    def _draw(self) -> None:
        compositor = self.window.compositor()
        session, settings = self._active_scene.session, self.settings
        session.painter.display = DisplaySettings(
            settings.brightness, settings.reduced_motion, settings.text_size, settings.plain_cover
        )
        view, frame = session.view(compositor.size), session.frame()
        steady_view = session.camera.view(compositor.size)
        self.last_drawn = steady_view, frame
        self._move_cursor(steady_view)
        interface = partial(self._draw_interface, view, frame)
        if self._active_scene.hides_level and not self.pages:
            session.paint_interface(compositor, view, frame, interface)
        else:
            session.paint(compositor, view, frame, interface, self._active_scene.reveals_all)
        self.window.present()

    def _move_cursor(self, view: View) -> None:
        """Keep the cursor on its place in the world, but only while the game has the pointer to itself."""
        scene = self._active_scene
        if self.pages or self._is_unfocused or not scene.draws_cursor or self.settings.pen_input:
            self.cursor.release_pointer()
            return
        if place := scene.session.camera.cursor:
            self.cursor.stay_on(place, view)
        self.cursor.warp_pointer()

    def _draw_interface(self, view: View, frame: RenderFrame, ui: UiCanvas) -> None:
        self._active_scene.draw_interface(ui, view, frame, bool(self.pages))
        self.draw_menus(ui)

    def draw_menus(self, ui: UiCanvas) -> None:
        """Draw the top page and the toasts."""
        if self.pages:
            self.pages[-1].draw(ui)
        self.toasts.draw(ui)

    def _volumes(self) -> Volumes:
        settings = self.settings
        return Volumes(settings.master_volume, settings.effects_volume, settings.ambience_volume, settings.music_volume)
