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
_ROW, _MOST_PIPS = 23, 5


def clock_time(ticks: int) -> str:
    minutes, tenths = divmod(ticks * 10 // tuning.TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Hud:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._totals = Counter[str](objective.kind for objective in stage.level.objectives)

    def draw(self, ink: Ink, state: State) -> None:
        # Its boxes grow with the player's text size, as if the frame were that much larger.
        ink = Ink(ink.surface, ink.unit * ink.text_size)
        self._draw_meter(ink, state.light)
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
        stage = self._stage
        done = Counter[str](stage.level.objectives[index].kind for index in indices(state.done))
        # Keys and secrets are not given away before one is found.
        kinds = [kind for kind in _HEADINGS if self._totals[kind] and (done[kind] or kind not in ("key", "secret"))]
        leaving = exit_is_open(stage, state) or state.thief.captive is not None
        ink.panel(ink.box(14, 14, 176, 10 + _ROW * (len(kinds) + leaving)))
        for row, kind in enumerate(kinds):
            y, total = 19 + _ROW * (row + 0.5), self._totals[kind]
            color = colors.SAFE if done[kind] == total else colors.GOLD
            ink.text(_HEADINGS[kind], (20 * ink.unit, y * ink.unit), 14, colors.PAPER, "midleft")
            if total > _MOST_PIPS:
                ink.text(f"{done[kind]} / {total}", (184 * ink.unit, y * ink.unit), 14, color, "midright")
            for pip in range(total) if total <= _MOST_PIPS else ():
                place = (189 - 16 * (total - pip)) * ink.unit, y * ink.unit
                ink.emblem("diamond" if pip < done[kind] else "diamond-hollow", place, 14, color)
        if leaving:
            y = 19 + _ROW * (len(kinds) + 0.5)
            ink.text("Get to the exit", (20 * ink.unit, y * ink.unit), 14, colors.SAFE, "midleft")


def _warnings(state: State) -> Iterator[tuple[str, Rgb]]:
    """Whatever the music or a ticking tells is written too."""
    moods = {guard.mood for guard in state.guards}
    yield from [warning for mood, warning in _MOOD_WARNINGS.items() if mood in moods][:1]
    soonest = min((left for _, left in state.machines.springing_back), default=0)
    timers = [("ALARM", state.alarm, colors.DANGER), ("SWITCH", soonest, colors.SAFE)]
    for name, left, color in timers + [("HOLD OUT", left, colors.GOLD) for _, left in state.holding_out[:_MOST_PIPS]]:
        if left:
            yield f"{name}  {-(-left // tuning.TICKS_PER_SECOND)}", color
