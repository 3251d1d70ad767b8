"""These functions draw medals. A missed medal is a hollow ring, so that colour is not all that tells it apart."""

from collections.abc import Collection

from pygame.typing import Point

from bamf.level import Level
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface
from bamf.render.overlay.hud import clock_time
from bamf.sim import tuning
from bamf.sim.world.objectives import Medal, medals_offered
from bamf.ui.style import MUTED, draw_emblem, draw_text

_NAMES = {
    Medal.GHOST: "Never seen",
    Medal.NO_TAKEDOWNS: "No takedowns",
    Medal.ALL_LOOT: "Every secret",
    Medal.PAR_TIME: "Par",
}


def draw_medal(ui: UiCanvas, medal: Medal, centre: Point, size: float, earned: bool) -> None:
    draw_emblem(ui, "medal" if earned else "medal-missed", centre, size, colors.GOLD if earned else MUTED)
    draw_emblem(ui, medal.replace("_", "-"), centre, size * 0.62, colors.NIGHT if earned else MUTED)


def draw_medals(ui: UiCanvas, level: Level, earned: Collection[Medal], centre: Point, pitch: float = 150) -> None:
    """Draw the medals that a level offers in a row, with their names below."""
    offered = medals_offered(level)
    for index, medal in enumerate(offered):
        x = centre[0] + pitch * (index - (len(offered) - 1) / 2)
        name = _NAMES[medal]
        if medal == Medal.PAR_TIME and level.par:
            name += f" {clock_time(tuning.ticks(level.par))}"
        draw_medal(ui, medal, (x, centre[1]), 68, medal in earned)
        color = colors.GOLD if medal in earned else colors.FAINT
        draw_text(ui, name, (x, centre[1] + 54), min(15, pitch / 7.8 / ui.text_size), color, typeface=Typeface.PLAIN)
