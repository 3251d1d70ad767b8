"""The light meter, the objectives, the clock and the alarm."""

from collections import Counter

import pygame

from bamf.render import ink as colors
from bamf.render.ink import Ink, Rgb
from bamf.sim import tuning
from bamf.sim.light import Band
from bamf.sim.objectives import exit_is_open
from bamf.sim.stage import Stage
from bamf.sim.state import State, indices

BAND_COLORS = {Band.DARK: colors.SHADE, Band.DIM: colors.AMBER, Band.BRIGHT: (255, 250, 214)}
_HEADINGS = {
    "loot": "Loot",
    "safe": "Safes",
    "captive": "Captives",
    "holdout": "Hold out",
    "key": "Keys",
    "secret": "Secrets",
}


def clock_time(ticks: int) -> str:
    minutes, tenths = divmod(ticks * 10 // tuning.TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Hud:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._totals = Counter[str](objective.kind for objective in stage.level.objectives)

    def draw(self, ink: Ink, state: State) -> None:
        self._draw_meter(ink, state.light)
        self._draw_objectives(ink, state)
        ink.label(clock_time(state.tick), (ink.width - 14 * ink.unit, 14 * ink.unit), anchor="topright", size=15)
        warnings = [("ALARM", state.alarm), *(("HOLD OUT", left) for _, left in state.holding_out)]
        for row, (name, left) in enumerate(warning for warning in warnings if warning[1]):
            seconds = -(-left // tuning.TICKS_PER_SECOND)
            ink.label(f"{name}  {seconds}", (ink.width / 2, (14 + 36 * row) * ink.unit), colors.DANGER, "midtop", 20)

    def _draw_meter(self, ink: Ink, light: int) -> None:
        band, corner = Band.of(light), (0, ink.height)
        ink.panel(ink.box(14, -48, 232, 34, corner))
        ink.text(band.name, ink.box(20, -31, 0, 0, corner).topleft, 14, BAND_COLORS[band], "midleft")
        meter = ink.box(92, -36, 142, 10, corner)
        pygame.draw.rect(ink.surface, colors.FAINT, meter.inflate(4, 4), 1)
        ink.bar(meter, light / 1000, BAND_COLORS[band])
        for threshold in (tuning.DIM, tuning.BRIGHT):
            x = meter.x + meter.w * threshold // 1000
            ink.line(colors.PAPER, [(x, meter.top - 4 * ink.unit), (x, meter.bottom + 4 * ink.unit)], 2)

    def _draw_objectives(self, ink: Ink, state: State) -> None:
        stage = self._stage
        done = Counter[str](stage.level.objectives[index].kind for index in indices(state.done))
        lines: list[tuple[str, Rgb]] = [
            (f"{heading}  {done[kind]} / {total}", colors.SAFE if done[kind] == total else colors.GOLD)
            for kind, heading in _HEADINGS.items()
            # Keys and secrets are not given away before one is found.
            if (total := self._totals.get(kind)) and (done[kind] or kind not in ("key", "secret"))
        ]
        if exit_is_open(stage, state) or state.thief.captive is not None:
            lines.append(("Get to the exit", colors.SAFE))
        for row, (words, color) in enumerate(lines):
            ink.label(words, (14 * ink.unit, (14 + 29 * row) * ink.unit), color, "topleft", 15)
