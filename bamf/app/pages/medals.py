"""How medals are shown. One that is missed is a hollow ring, so that colour is not all that tells."""

from collections.abc import Collection

from pygame.typing import Point

from bamf.app.ui.style import MUTED, emblem, write
from bamf.level import Level
from bamf.render import ink as colors
from bamf.render.hud import clock_time
from bamf.render.ink import Ink
from bamf.render.lettering import Face
from bamf.sim import tuning
from bamf.sim.objectives import Medal

_NAMES = {
    Medal.GHOST: "Never seen",
    Medal.NO_TAKEDOWNS: "No takedowns",
    Medal.ALL_LOOT: "Every secret",
    Medal.PAR_TIME: "Par",
}


def draw_medal(ink: Ink, medal: Medal, centre: Point, size: float, earned: bool) -> None:
    emblem(ink, "medal" if earned else "medal-missed", centre, size, colors.GOLD if earned else MUTED)
    emblem(ink, medal.replace("_", "-"), centre, size * 0.62, colors.NIGHT if earned else MUTED)


def draw_medals(ink: Ink, level: Level, earned: Collection[Medal], centre: Point, pitch: float = 150) -> None:
    """Those that the level offers, in a row, with their names below."""
    offered = [medal for medal in Medal if medal != Medal.PAR_TIME or level.par]
    for index, medal in enumerate(offered):
        x, name = centre[0] + pitch * (index - (len(offered) - 1) / 2), _NAMES[medal]
        if medal == Medal.PAR_TIME and level.par:
            name += f" {clock_time(tuning.ticks(level.par))}"
        draw_medal(ink, medal, (x, centre[1]), 68, medal in earned)
        color = colors.GOLD if medal in earned else colors.FAINT
        write(ink, name, (x, centre[1] + 54), min(15, pitch / 7.8 / ink.text_size), color, face=Face.PLAIN)
