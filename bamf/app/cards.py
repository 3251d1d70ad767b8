"""The cards that come up over the game: title, pause, death and results."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from bamf.render import ink as colors
from bamf.render.hud import clock_time
from bamf.render.ink import Ink, Rgb
from bamf.render.view import Pixel
from bamf.sim import tuning
from bamf.sim.light import Band
from bamf.sim.objectives import Medal, medals
from bamf.sim.run import Mode
from bamf.sim.stage import Stage
from bamf.sim.state import Cause, State

Row = tuple[str, str, Rgb]

KEYS: list[Row] = [
    ("Left click", "teleport to anywhere you can see; you keep your speed", colors.MAGIC),
    ("A  D  Space", "run and jump; push at a ledge to climb it", colors.PAPER),
    ("Shift", "sneak, without a sound", colors.PAPER),
    ("W  S", "climb and crouch", colors.PAPER),
    ("E", "use; hold it behind a guard to take him down", colors.PAPER),
    ("Right button", "look far; Tab shows the map", colors.PAPER),
    ("R", "retry or rewind; Esc pauses", colors.PAPER),
]
_MEDALS = {
    Medal.GHOST: "Ghost",
    Medal.NO_TAKEDOWNS: "No takedowns",
    Medal.ALL_LOOT: "All loot",
    Medal.PAR_TIME: "Par time",
}
_ROW, _CHOICE, _WIDTH = 24, 36, 600


class Choice(NamedTuple):
    label: str
    act: Callable[[], None]


class Card:
    """A heading, rows of facts, and choices that work by mouse and by keyboard."""

    def __init__(self, heading: str, rows: Sequence[Row], choices: Sequence[Choice], chosen: int = 0) -> None:
        self._heading, self._rows, self._choices, self.chosen = heading, rows, choices, chosen
        self._boxes: list[pygame.Rect] = []

    def move(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self._choices)

    def point_at(self, pixel: Pixel) -> bool:
        under = [index for index, box in enumerate(self._boxes) if box.collidepoint(pixel)]
        self.chosen = under[0] if under else self.chosen
        return bool(under)

    def confirm(self) -> None:
        self._choices[self.chosen].act()

    def draw(self, ink: Ink) -> None:
        height = 116 + _ROW * len(self._rows) + _CHOICE * len(self._choices)
        panel = ink.box(-_WIDTH / 2, -height / 2, _WIDTH, height, (ink.width / 2, ink.height / 2))
        ink.panel(panel, 0.9)
        ink.text(self._heading, ink.box(0, 44, 0, 0, panel.midtop).topleft, 40, colors.GOLD)
        split = -_WIDTH * 0.27 if self._rows is KEYS else 0
        for index, (name, words, color) in enumerate(self._rows):
            x, y = ink.box(split, 92 + _ROW * index, 0, 0, panel.midtop).topleft
            ink.text(name, (x - 4 * ink.unit, y), 14, color, "midright")
            ink.text(words, (x + 4 * ink.unit, y), 14, colors.FAINT if self._rows is KEYS else color, "midleft")
        top = 98 + _ROW * len(self._rows)
        self._boxes = [
            ink.box(-250, top + _CHOICE * i, 500, _CHOICE - 4, panel.midtop) for i in range(len(self._choices))
        ]
        for index, (box, choice) in enumerate(zip(self._boxes, self._choices, strict=True)):
            if index == self.chosen:
                pygame.draw.rect(ink.surface, colors.MAGIC, box, border_radius=round(6 * ink.unit))
            ink.text(choice.label, box.center, 16, colors.NIGHT if index == self.chosen else colors.PAPER)


def results(stage: Stage, state: State) -> list[Row]:
    par = "" if stage.level.par is None else f"   (par {clock_time(tuning.ticks(stage.level.par))})"
    return [
        ("Time", clock_time(state.tick) + par, colors.PAPER),
        ("Teleports", str(state.tally.teleports), colors.PAPER),
        ("Times seen", str(state.tally.seen), colors.PAPER),
        ("Takedowns", str(state.tally.takedowns), colors.PAPER),
        *(
            (_MEDALS[medal], "medal earned" if earned else "missed", colors.GOLD if earned else colors.FAINT)
            for medal, earned in medals(stage, state).items()
        ),
    ]


def cause_of_death(state: State) -> str:
    assert state.death
    speed = f"{state.death.speed / tuning.speed(1):.0f} tiles a second"
    match state.death.cause:
        case Cause.SHOT if Band.of(state.light) == Band.DARK:
            return "Shot. This close, a guard sees you even in the dark."
        case Cause.SHOT:
            return f"Shot. The guard saw you in {Band.of(state.light).name.lower()} light."
        case Cause.LANDING:
            return f"You landed at {speed}, and {tuning.FATAL // tuning.speed(1)} kills. A teleport keeps your speed."
        case Cause.CAPTIVE:
            return f"You landed at {speed}. A captive cannot survive a loud landing."
    return "You fell out of the level."


def draw_death(ink: Ink, state: State, mode: Mode | None) -> None:
    """Only a banner, so that the cause stays in view."""
    way_back = {
        Mode.CHECKPOINTS: "R: retry",
        Mode.REWIND: "Hold R: rewind",
        Mode.IRONMAN: "The run is over. R: start again",
    }
    ink.label(cause_of_death(state), (ink.width / 2, 64 * ink.unit), colors.DANGER, size=20)
    if mode:
        ink.label(way_back[mode], (ink.width / 2, 102 * ink.unit), size=17)
