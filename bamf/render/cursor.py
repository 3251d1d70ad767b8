"""The teleport's cursor: the body as it would arrive, the light on it, its noise and its fall, or else why not."""

from bamf.art.figures import draw_figure
from bamf.geometry import Point
from bamf.render import ink as colors
from bamf.render.effects import dashed
from bamf.render.hud import BAND_COLORS
from bamf.render.ink import Ink
from bamf.render.moment import Moment
from bamf.render.rays import Earshot
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.light import Band
from bamf.sim.preview import Landing, Preview, preview

_LANDING_COLORS = {Landing.SOFT: colors.FAINT, Landing.LOUD: colors.AMBER, Landing.FATAL: colors.DANGER}


def draw_cursor(ink: Ink, view: View, moment: Moment, aim: Point) -> None:
    outcome = preview(moment.stage, moment.state, aim)
    x, y = view.pixel(aim)
    if isinstance(outcome, Preview):
        if not outcome.thief.box.overlaps(moment.thief.box):  # Or just after a teleport it would hide him.
            _draw_arrival(ink, view, moment, outcome)
        ink.dot(colors.PAPER, (x, y), 2)
        return
    arm = 5 * ink.unit
    for side in (-arm, arm):
        ink.line(colors.DANGER, [(x - side, y - arm), (x + side, y + arm)], 2)
    ink.label(outcome, (x, y + 3 * arm), colors.FAINT, "midtop", size=11)


def _draw_arrival(ink: Ink, view: View, moment: Moment, arrival: Preview) -> None:
    thief, band, color = arrival.thief, Band.of(arrival.light), _LANDING_COLORS[arrival.landing]
    feet = view.pixel((thief.x, thief.y))
    dashed(ink, colors.FAINT, Earshot(moment, Noise(thief.centre, tuning.ARRIVAL_NOISE)).ring(view), 0.3)
    # The fall is drawn only as far as he can see, so that it gives no unseen floor away.
    for point in arrival.path[3::4]:
        if view.shows(point) and moment.sees(point):
            ink.dot(color, view.pixel(point), 1.5)
    pose = "crouch" if thief.crouched else "fall" if arrival.path else "idle"
    outline = colors.DANGER if arrival.landing == Landing.FATAL else BAND_COLORS[band]
    draw_figure(ink.surface, "thief", pose, 0, thief.facing, feet, view.scale, outline)
    words = band.name.lower() if arrival.landing == Landing.SOFT else f"{band.name.lower()} · {arrival.landing} landing"
    label_color = BAND_COLORS[band] if arrival.landing == Landing.SOFT else color
    ink.label(words, (feet[0], feet[1] + 6 * ink.unit), label_color, "midtop", size=11)
