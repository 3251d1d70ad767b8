"""The options page holds the settings. Each change takes effect, and is saved, at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pygame

from bamf.app.app import App
from bamf.app.menus.calibration import draw_calibration
from bamf.app.menus.rebinding import RebindingTab
from bamf.audio import UiSound
from bamf.render.draw.canvas import UiCanvas
from bamf.replay.timeline import RetryMode, Run
from bamf.saves.settings import SlowAim
from bamf.ui.page import Page
from bamf.ui.style import draw_heading, draw_scrim
from bamf.ui.widgets import Button, Slider, Stepper, Tab, Widget, column, row

_ON_OFF = {False: "Off", True: "On"}
_MODE_HELP = {
    RetryMode.CHECKPOINTS: "A death takes you back to the last checkpoint.",
    RetryMode.REWIND: "Hold a key to run time back, even from death.",
    RetryMode.IRONMAN: "The whole campaign in one life. A death ends the run.",
}
_SLOW_AIMS = {SlowAim.OFF: "Off", SlowAim.HELD: "While the button is held", SlowAim.AIRBORNE: "In mid-air"}
_SLOW_AIM_HELP = {
    SlowAim.OFF: "Time can slow down while you aim a teleport.",
    SlowAim.HELD: "Hold the teleport's button to slow time and aim, and let go to teleport.",
    SlowAim.AIRBORNE: "Time slows whenever your feet are off the ground.",
}
_BACKEND_HELP = "The picture is the same either way; try the other if the game is slow. It changes at the next launch."
_DEVICES = {False: "Mouse or trackpad", True: "Pen or touch screen"}
_DEVICE_HELP = "A mouse's cursor moves with the world. A pen's cannot, so the camera moves as seldom as it can."
_COVERS = {False: "Drawn", True: "Plain black"}
_COVER_HELP = "With plain black, the screen shows only what the thief can see now."
_BACKENDS = {"auto": "Automatic", "gl": "Graphics card", "cpu": "Processor"}


def mode_stepper(box: pygame.Rect, app: App, run: Run | None = None) -> Stepper[RetryMode]:
    """Return the widget that sets what a death costs. It also changes the mode of a `run` that is under way."""

    def set_mode(mode: RetryMode) -> None:
        app.change_settings(mode=mode)
        if run:
            run.mode = mode

    mode = run.mode if run else app.settings.mode
    return Stepper(box, "Mode", {each: each.capitalize() for each in RetryMode}, mode, set_mode, help=_MODE_HELP[mode])


class OptionsPage(Page):
    """The options page has a row of four tabs and a Back button, and below them the open tab's widgets."""

    def __init__(self, app: App, run: Run | None = None, offers_mode: bool = True) -> None:
        self._offers_mode = offers_mode
        self._app, self._run = app, run
        self._rebinding = RebindingTab(app)
        self._tabs: dict[str, Callable[[], Sequence[Widget]]] = {
            "Play": self._play_tab,
            "Picture": self._picture_tab,
            "Sound": self._sound_tab,
            "Keys": self._rebinding.widgets,
        }
        self._tab = "Play"

    def widgets(self) -> Sequence[Widget]:
        box = row(104, len(self._tabs) + 1, 190)
        tabs = [Tab(box(), name, partial(self._open_tab, name), is_open=name == self._tab) for name in self._tabs]
        return [*tabs, Button(box(), "Back", self._app.pop_page), *self._tabs[self._tab]()]

    def handle(self, event: pygame.Event) -> UiSound | None:
        self.captures_all_keys = self._rebinding.is_listening
        if self.captures_all_keys:
            return self._rebinding.capture(event)
        if event.type == pygame.KEYDOWN and event.scancode in (pygame.KSCAN_DELETE, pygame.KSCAN_BACKSPACE):
            return self._rebinding.clear(self._focused(self.widgets()))
        # The arrow keys enter the top row at the open tab, and open each tab that they then move to.
        was_on_a_tab = self._focus <= len(self._tabs)
        ui_sound = super().handle(event)
        if event.type == pygame.KEYDOWN and not was_on_a_tab and self._focus <= len(self._tabs):
            self._focus = list(self._tabs).index(self._tab)
        if event.type == pygame.KEYDOWN and self._focus < len(self._tabs):
            self._open_tab(list(self._tabs)[self._focus])
        return ui_sound

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, "Settings", 44)
        if self._tab == "Picture":
            draw_calibration(ui, pygame.Rect(260, 486, 760, 134), self._app.settings.brightness)
        elif self._tab == "Keys":
            self._rebinding.draw_background(ui)

    def _open_tab(self, tab: str) -> None:
        self._tab = tab

    def _play_tab(self) -> Sequence[Widget]:
        box = column(180, 760)
        slow_aim = self._app.settings.slow_aim
        return [
            *([mode_stepper(box(), self._app, self._run)] if self._offers_mode else []),
            self._slider(box(), "Game speed", "game_speed", 0.5, "The clock slows too, so times and medals are kept."),
            self._stepper(box(), "Slow motion to aim", "slow_aim", _SLOW_AIMS, _SLOW_AIM_HELP[slow_aim]),
            self._stepper(box(), "Hints", "hints", _ON_OFF, "The lines of advice that stand at places in a level."),
            self._stepper(box(), "Aim with", "pen_input", _DEVICES, _DEVICE_HELP),
        ]

    def _picture_tab(self) -> Sequence[Widget]:
        box = column(180, 760)
        sizes = {1.0: "Usual", 1.2: "Large", 1.4: "Largest"}
        return [
            self._slider(box(), "Brightness", "brightness", -1, "It changes nothing for the guards."),
            self._stepper(box(), "Text size", "text_size", sizes, ""),
            self._stepper(
                box(),
                "Reduced motion",
                "reduced_motion",
                _ON_OFF,
                "No shake, squash, streaks or parallax, and a steadier camera.",
            ),
            self._stepper(box(), "Out of sight", "plain_cover", _COVERS, _COVER_HELP),
            self._stepper(box(), "Full screen", "fullscreen", _ON_OFF, ""),
            self._stepper(box(), "Draw with", "backend", _BACKENDS, _BACKEND_HELP),
        ]

    def _sound_tab(self) -> Sequence[Widget]:
        box = column(180, 760)
        names = ("master", "effects", "ambience", "music")
        return [self._slider(box(), name.capitalize(), f"{name}_volume", 0, "") for name in names]

    def _stepper(self, box: pygame.Rect, label: str, name: str, options: Mapping[Any, str], text: str) -> Widget:
        """Return a stepper for the setting called `name`, with `text` as its help."""
        return Stepper(box, label, options, getattr(self._app.settings, name), partial(self._set, name), help=text)

    def _slider(self, box: pygame.Rect, label: str, name: str, low: float, text: str) -> Widget:
        """Return a slider from `low` to 1 for the setting called `name`, with `text` as its help."""
        return Slider(box, label, low, 1, getattr(self._app.settings, name), partial(self._set, name), help=text)

    def _set(self, name: str, value: object) -> None:
        self._app.change_settings(**{name: value})
