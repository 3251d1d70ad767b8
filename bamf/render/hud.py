"""The light meter, the objectives, the clock and the alarm."""

from collections import Counter
from collections.abc import Iterator

from bamf.render import ink as colors
from bamf.render.ink import Ink, Rgb
from bamf.sim import tuning
from bamf.sim.light import Band
from bamf.sim.objectives import exit_is_open
from bamf.sim.stage import Stage
from bamf.sim.state import Mood, State, indices

BAND_COLORS = {Band.DARK: colors.SHADE, Band.DIM: colors.AMBER, Band.BRIGHT: (255, 250, 214)}
_HEADINGS = {
    "loot": "Loot",
    "safe": "Safes",
    "captive": "Captives",
    "holdout": "Hold out",
    "key": "Keys",
    "secret": "Secrets",
}
_MOOD_WARNINGS = {
    Mood.ALERT: ("!  Seen", colors.DANGER),
    Mood.SEARCHING: ("?!  Searching", colors.AMBER),
    Mood.SUSPICIOUS: ("?  Suspicious", colors.GOLD),
}
_UNLIT: Rgb = (58, 62, 92)
_ROW, _LIST_WIDTH = 23, 216
_MOST_ROWS, _MOST_PIPS = 10, 5


def clock_time(ticks: int) -> str:
    minutes, tenths = divmod(ticks * 10 // tuning.TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Hud:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        objectives, names = stage.level.objectives, stage.level.names
        self._headings = [names.get(each.glyph, _HEADINGS[each.kind]) for each in objectives]
        self._required = {heading for heading, each in zip(self._headings, objectives, strict=True) if each.required}
        self._totals = Counter(sorted(self._headings, key=lambda heading: heading not in self._required))

    def draw(self, ink: Ink, state: State, is_looking: bool) -> None:
        # Its boxes grow with the player's text size, as if the frame were that much larger.
        ink = Ink(ink.surface, ink.unit * ink.text_size)
        self._draw_meter(ink, state.light)
        if not is_looking:  # Zoomed out, the list would hide whole rooms.
            self._draw_objectives(ink, state)
        ink.label(clock_time(state.tick), (ink.width - 14 * ink.unit, 14 * ink.unit), anchor="topright", size=15)
        for row, (words, color) in enumerate(_warnings(state)):
            ink.label(words, (ink.width - 14 * ink.unit, (46 + 31 * row) * ink.unit), color, "topright", 17)

    def _draw_meter(self, ink: Ink, light: int) -> None:
        band, corner = Band.of(light), (0, ink.height)
        ink.panel(ink.box(14, -50, 176, 36, corner))
        ink.emblem(band.name.lower(), ink.box(34, -32, 0, 0, corner).topleft, 24, BAND_COLORS[band])
        ink.text(band.name, ink.box(51, -39, 0, 0, corner).topleft, 12, BAND_COLORS[band], "midleft")
        meter = ink.box(55, -27, 124, 6, corner)
        ink.surface.fill(_UNLIT, meter)
        ink.surface.fill(BAND_COLORS[band], (*meter.topleft, meter.w * min(light, 1000) // 1000, meter.h))
        for threshold in (tuning.DIM, tuning.BRIGHT):
            ink.surface.fill(colors.NIGHT, ink.box(-1, 0, 3, 7, (meter.x + meter.w * threshold // 1000, meter.top)))

    def _draw_objectives(self, ink: Ink, state: State) -> None:
        done = Counter(self._headings[index] for index in indices(state.done))
        # Keys and secrets are not given away before one is found.
        shown = [heading for heading in self._totals if heading in self._required or done[heading]]
        if len(shown) > _MOST_ROWS:
            shown = [heading for heading in shown if done[heading] < self._totals[heading]][:_MOST_ROWS]
        leaving = exit_is_open(self._stage, state) or state.thief.captive is not None
        ink.panel(ink.box(14, 14, _LIST_WIDTH, 10 + _ROW * (len(shown) + leaving)))
        for row, heading in enumerate(shown):
            _draw_objective(ink, 19 + _ROW * (row + 0.5), heading, done[heading], self._totals[heading])
        if leaving:
            y = 19 + _ROW * (len(shown) + 0.5)
            ink.text("Get to the exit", (20 * ink.unit, y * ink.unit), 14, colors.SAFE, "midleft")


def _draw_objective(ink: Ink, y: float, heading: str, done: int, total: int) -> None:
    color, right = colors.SAFE if done == total else colors.GOLD, _LIST_WIDTH + 13
    room = (_LIST_WIDTH - 22 - 16 * min(total, _MOST_PIPS)) * ink.unit
    place = 20 * ink.unit, y * ink.unit
    ink.text(heading, place, 14, colors.FAINT if done == total else colors.PAPER, "midleft", within=room)
    if total > _MOST_PIPS:
        ink.text(f"{done} / {total}", ((right - 5) * ink.unit, y * ink.unit), 14, color, "midright")
        return
    for pip in range(total):
        place = (right - 16 * (total - pip)) * ink.unit, y * ink.unit
        ink.emblem("diamond" if pip < done else "diamond-hollow", place, 14, color)


def _warnings(state: State) -> Iterator[tuple[str, Rgb]]:
    """Whatever the music or a ticking tells is written too."""
    moods = {guard.mood for guard in state.guards}
    yield from [warning for mood, warning in _MOOD_WARNINGS.items() if mood in moods][:1]
    soonest = min((left for _, left in state.machines.springing_back), default=0)
    timers = [("ALARM", state.alarm, colors.DANGER), ("SWITCH", soonest, colors.SAFE)]
    for name, left, color in timers + [("HOLD OUT", left, colors.GOLD) for _, left in state.holding_out[:_MOST_PIPS]]:
        if left:
            yield f"{name}  {-(-left // tuning.TICKS_PER_SECOND)}", color
