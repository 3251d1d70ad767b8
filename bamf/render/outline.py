"""The thief's own outline, which repeats the light meter and warns of his speed."""

from bamf.render import ink as colors
from bamf.render.actors import draw_thief
from bamf.render.hud import BAND_COLORS
from bamf.render.ink import Ink
from bamf.render.moment import Moment
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.light import Band


def draw_thief_outline(ink: Ink, view: View, moment: Moment) -> None:
    thief = moment.thief
    fatal = thief.vy >= (tuning.FATAL if thief.captive is None else tuning.LOUD)
    draw_thief(ink.surface, view, moment, colors.DANGER if fatal else BAND_COLORS[Band.of(moment.state.light)])
    if thief.vy >= tuning.LOUD:
        x, y = view.pixel((thief.x, thief.box.top))
        for side in (-0.45, 0, 0.45) if fatal else (-0.3, 0.3):
            streak = [(x + side * view.scale, y - along * view.scale) for along in (0.3, 2.2 if fatal else 1.2)]
            ink.line(colors.DANGER if fatal else colors.AMBER, streak, 2)
