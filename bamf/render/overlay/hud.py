"""The heads-up display (HUD): the light meter, the objectives, the clock, the lockdown and the warnings."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

import pygame

from bamf.art.vector import Rgb
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.lockdown import draw_stage
from bamf.render.overlay.wayfinding.goals import is_time_to_leave
from bamf.render.world.entity_styles import style_of
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.light import LightBand
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, State
from bamf.sim.world.interlocks import is_stalled

BAND_COLORS = {LightBand.DARK: colors.SHADE, LightBand.DIM: colors.AMBER, LightBand.BRIGHT: (255, 250, 214)}

# Only the first of these that applies is shown.
_ALERT_STATE_WARNINGS = {
    AlertState.ALERT: ("!  Seen", colors.DANGER),
    AlertState.SEARCHING: ("?!  Searching", colors.AMBER),
    AlertState.SUSPICIOUS: ("?  Suspicious", colors.GOLD),
}
_COUNTDOWN_NAMES = {"switch": "DIAL", "trigger": "TRIPWIRE"}  # The other switches go by their kinds.
_EMPTY_METER: Rgb = (58, 62, 92)
_ROW_HEIGHT, _LIST_WIDTH = 23, 216
_MAX_ROWS, _MAX_PIPS = 10, 5


def clock_time(ticks: int) -> str:
    """Return a time as minutes, seconds and tenths, such as "1:05.3"."""
    minutes, tenths = divmod(ticks * 10 // tuning.TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Hud:
    """Draws the HUD of one level. Objectives with the same heading share a row."""

    def __init__(self, runtime: LevelRuntime) -> None:
        self._runtime = runtime
        objectives, names = runtime.level.objectives, runtime.level.names
        self._headings = [
            names.get(each.glyph, style_of(each.kind).heading or each.kind.capitalize()) for each in objectives
        ]
        self._can_lock_down = bool(runtime.level.lockdown)
        self._required = {heading for heading, each in zip(self._headings, objectives, strict=True) if each.required}
        rank = {name: place for place, name in enumerate(names.values())}
        in_order = sorted(self._headings, key=lambda each: (each not in self._required, rank.get(each, len(names))))
        self._totals = Counter(in_order)
        self._objectives_picture = lru_cache(maxsize=1)(self._paint_objectives)

    def draw(self, ui: UiCanvas, state: State, is_looking: bool) -> None:
        # The boxes grow with the player's text size, as if the frame were that much larger.
        ui = UiCanvas(ui.layer, ui.unit * ui.text_size)
        warnings = list(_warnings(self._runtime, state))
        if any(is_stalled(self._runtime, state, index) for index, _ in state.holding_out):
            warnings.append(("Clock stopped: work the pumps", colors.DANGER))
        self._draw_meter(ui, state.light)
        if not is_looking:  # Zoomed out, the list would hide whole rooms.
            self._draw_objectives(ui, state)
        ui.label(clock_time(state.tick), (ui.width - 14 * ui.unit, 14 * ui.unit), anchor="topright", size=15)
        if self._can_lock_down:
            draw_stage(ui, state.lockdown.stage, top=46)
        for row, (words, color) in enumerate(warnings, start=int(self._can_lock_down)):
            ui.label(words, (ui.width - 14 * ui.unit, (46 + 31 * row) * ui.unit), color, "topright", 17)

    def _draw_meter(self, ui: UiCanvas, light: int) -> None:
        band, corner = LightBand.of(light), (0, ui.height)
        ui.panel(ui.box(14, -50, 176, 36, corner))
        ui.icon(band.name.lower(), ui.box(34, -32, 0, 0, corner).topleft, 24, BAND_COLORS[band])
        ui.text(band.name, ui.box(51, -39, 0, 0, corner).topleft, 12, BAND_COLORS[band], "midleft")
        meter = ui.box(55, -27, 124, 6, corner)
        ui.layer.rectangle(_EMPTY_METER, meter)
        ui.layer.rectangle(BAND_COLORS[band], (*meter.topleft, meter.w * min(light, 1000) // 1000, meter.h))
        for threshold in (tuning.DIM, tuning.BRIGHT):
            ui.layer.rectangle(colors.NIGHT, ui.box(-1, 0, 3, 7, (meter.x + meter.w * threshold // 1000, meter.top)))

    def _draw_objectives(self, ui: UiCanvas, state: State) -> None:
        leaving = is_time_to_leave(self._runtime, state)
        picture = self._objectives_picture(state.done, leaving, ui.unit)
        ui.layer.picture(picture, ui.box(14, 14, 0, 0).topleft)

    def _paint_objectives(self, done_bits: int, leaving: bool, unit: float) -> pygame.Surface:
        done = Counter(self._headings[index] for index in indices(done_bits))
        # Keys and secrets are not given away before one is found.
        shown = [heading for heading in self._totals if heading in self._required or done[heading]]
        if len(shown) > _MAX_ROWS:
            shown = [heading for heading in shown if done[heading] < self._totals[heading]][:_MAX_ROWS]
        box = pygame.Rect([unit * each for each in (14, 14, _LIST_WIDTH, 10 + _ROW_HEIGHT * (len(shown) + leaving))])
        # The list is laid out from the screen's corner, but only the panel's own pixels are kept.
        picture = DrawList(box.size)
        ui = UiCanvas(picture.within(picture.rect.move(-box.x, -box.y)), unit)
        ui.panel(box)
        for row, heading in enumerate(shown):
            _draw_objective(ui, 19 + _ROW_HEIGHT * (row + 0.5), heading, done[heading], self._totals[heading])
        if leaving:
            y = 19 + _ROW_HEIGHT * (len(shown) + 0.5)
            ui.text("Get to the exit", (20 * ui.unit, y * ui.unit), 14, colors.SAFE, "midleft")
        return flattened(picture)


def _draw_objective(ui: UiCanvas, y: float, heading: str, done: int, total: int) -> None:
    color, right = colors.SAFE if done == total else colors.GOLD, _LIST_WIDTH + 13
    room = (_LIST_WIDTH - 22 - 16 * min(total, _MAX_PIPS)) * ui.unit
    place = 20 * ui.unit, y * ui.unit
    ui.text(heading, place, 14, colors.FAINT if done == total else colors.PAPER, "midleft", within=room)
    if total > _MAX_PIPS:
        ui.text(f"{done} / {total}", ((right - 5) * ui.unit, y * ui.unit), 14, color, "midright")
        return
    for pip in range(total):
        place = (right - 16 * (total - pip)) * ui.unit, y * ui.unit
        ui.icon("diamond" if pip < done else "diamond-hollow", place, 14, color)


def _warnings(runtime: LevelRuntime, state: State) -> Iterator[tuple[str, Rgb]]:
    """Yield the text and colour of each warning, so that all that the music or a ticking tells is written too."""
    alert_states = {guard.alert_state for guard in state.guards}
    for alert_state, warning in _ALERT_STATE_WARNINGS.items():
        if alert_state in alert_states:
            yield warning
            break
    if any(guard.is_running_for_a_bell for guard in state.guards):
        yield "Running for a bell", colors.DANGER
    if state.alarm:
        yield f"ALARM  {_seconds(state.alarm)}", colors.DANGER
    for name, timers in _switch_timers(runtime, state).items():
        counts = " · ".join(map(_seconds, sorted(timers)[:_MAX_PIPS]))
        yield f"{name}{'S' * (len(timers) > 1)}  {counts}", colors.SAFE
    yield from ((f"HOLD OUT  {_seconds(left)}", colors.GOLD) for _, left in state.holding_out[:_MAX_PIPS])


def _switch_timers(runtime: LevelRuntime, state: State) -> dict[str, list[int]]:
    """Return the ticks left on each kind of timed switch, leaving out those whose running down would change nothing."""
    if not state.devices.springing_back:
        return {}
    level, timers = runtime.level, defaultdict[str, list[int]](list)
    latched = {each.glyph for i, each in enumerate(level.wiring.interlocks) if each.latch and has(state.devices.met, i)}
    finished = {level.objectives[index].glyph for index in indices(state.done)}
    finished -= {each.glyph for index, each in enumerate(level.objectives) if not has(state.done, index)}
    settled = latched | finished | runtime.locked_down(state.lockdown.stage)
    for index, left in state.devices.springing_back:
        switch = level.switches[index]
        if not settled.issuperset(switch.wires):
            timers[_COUNTDOWN_NAMES.get(switch.kind, switch.kind.upper())].append(left)
    return timers


def _seconds(ticks: int) -> str:
    return str(math.ceil(ticks / tuning.TICKS_PER_SECOND))
