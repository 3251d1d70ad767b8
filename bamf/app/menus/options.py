"""The settings, on four tabs. Each change takes effect, and is saved, at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pygame

from bamf.app.app import App
from bamf.app.menus.calibration import draw_calibration
from bamf.app.menus.rebinding import Rebinding
from bamf.audio import UiSound
from bamf.render.draw.canvas import UiCanvas
from bamf.replay.timeline import RetryMode, Run
from bamf.saves.settings import SlowAim
from bamf.ui.page import Page
from bamf.ui.style import draw_heading, draw_scrim
from bamf.ui.widgets import Button, Slider, Stepper, Tab, Widget, column, row

_ON_OFF = {False: "Off", True: "On"}
_MODES = {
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
_BACKENDS = {"auto": "Automatic", "gl": "Graphics card", "cpu": "Processor"}


def mode_stepper(box: pygame.Rect, app: App, run: Run | None = None) -> Stepper[RetryMode]:
    """A `run` that is under way changes its mode too."""

    def choose(mode: RetryMode) -> None:
        app.change(mode=mode)
        if run:
            run.mode = mode

    mode = run.mode if run else app.settings.mode
    return Stepper(box, "Mode", {each: each.capitalize() for each in RetryMode}, mode, choose, help=_MODES[mode])


class OptionsPage(Page):
    def __init__(self, app: App, run: Run | None = None, offers_mode: bool = True) -> None:
        self._offers_mode = offers_mode
        self._app, self._run, self._rebinding = app, run, Rebinding(app)
        self._tabs: dict[str, Callable[[], Sequence[Widget]]] = {
            "Play": self._play,
            "Picture": self._picture,
            "Sound": self._sound,
            "Keys": self._rebinding.widgets,
        }
        self._tab = "Play"

    def widgets(self) -> Sequence[Widget]:
        box = row(104, len(self._tabs) + 1, 190)
        tabs = [Tab(box(), name, partial(self._turn_to, name), is_open=name == self._tab) for name in self._tabs]
        return [*tabs, Button(box(), "Back", self._app.back), *self._tabs[self._tab]()]

    def handle(self, event: pygame.Event) -> UiSound | None:
        self.captures_all_keys = self._rebinding.is_listening
        if self.captures_all_keys:
            return self._rebinding.hear(event)
        if event.type == pygame.KEYDOWN and event.scancode in (pygame.KSCAN_DELETE, pygame.KSCAN_BACKSPACE):
            return self._rebinding.clear(self._focused(self.widgets()))
        was_on_a_tab = self._focus <= len(self._tabs)
        ui_sound = super().handle(event)
        if event.type == pygame.KEYDOWN and not was_on_a_tab and self._focus <= len(self._tabs):
            self._focus = list(self._tabs).index(self._tab)
        if event.type == pygame.KEYDOWN and self._focus < len(self._tabs):
            self._turn_to(list(self._tabs)[self._focus])
        return ui_sound

    def draw_background(self, ui: UiCanvas) -> None:
        draw_scrim(ui)
        draw_heading(ui, "Settings", 44)
        if self._tab == "Picture":
            draw_calibration(ui, pygame.Rect(260, 440, 760, 170), self._app.settings.brightness)
        elif self._tab == "Keys":
            self._rebinding.draw_background(ui)

    def _turn_to(self, tab: str) -> None:
        self._tab = tab

    def _play(self) -> Sequence[Widget]:
        box, slow_aim = column(180, 760), self._app.settings.slow_aim
        return [
            *([mode_stepper(box(), self._app, self._run)] if self._offers_mode else []),
            self._slider(box(), "Game speed", "game_speed", 0.5, "The clock slows too, so times and medals are kept."),
            self._stepper(box(), "Slow motion to aim", "slow_aim", _SLOW_AIMS, _SLOW_AIM_HELP[slow_aim]),
            self._stepper(box(), "Hints", "hints", _ON_OFF, "The lines of advice that stand at places in a level."),
        ]

    def _picture(self) -> Sequence[Widget]:
        box = column(180, 760)
        sizes = {1.0: "Usual", 1.2: "Large", 1.4: "Largest"}
        return [
            self._slider(box(), "Brightness", "brightness", -1, "It changes nothing for the guards."),
            self._stepper(box(), "Text size", "text_size", sizes, ""),
            self._stepper(box(), "Reduced motion", "reduced_motion", _ON_OFF, "No shake, squash, trails or parallax."),
            self._stepper(box(), "Full screen", "fullscreen", _ON_OFF, ""),
            self._stepper(box(), "Draw with", "backend", _BACKENDS, _BACKEND_HELP),
        ]

    def _sound(self) -> Sequence[Widget]:
        box = column(180, 760)
        names = ("master", "effects", "ambience", "music")
        return [self._slider(box(), name.capitalize(), f"{name}_volume", 0, "") for name in names]

    def _stepper(self, box: pygame.Rect, label: str, name: str, options: Mapping[Any, str], text: str) -> Widget:
        return Stepper(box, label, options, getattr(self._app.settings, name), partial(self._set, name), help=text)

    def _slider(self, box: pygame.Rect, label: str, name: str, low: float, text: str) -> Widget:
        return Slider(box, label, low, 1, getattr(self._app.settings, name), partial(self._set, name), help=text)

    def _set(self, name: str, value: object) -> None:
        self._app.change(**{name: value})
