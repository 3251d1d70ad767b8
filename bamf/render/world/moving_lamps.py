"""This module draws the fittings of lamps that swing or follow a path, at the places that their light comes from."""

from bamf.art.scenery.lamp_fittings import CORD_COLOR, moving_fitting
from bamf.art.sprites import sprite_picture
from bamf.geometry import TILE
from bamf.level import Level
from bamf.render.draw.brush import Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.confinement import confine
from bamf.sim.changing_lamps import lamp_at, swing_angle

_CORD_RADIUS = 0.05  # tiles


class MovingLamps:
    """Lists one level's lamps that move."""

    def __init__(self, level: Level) -> None:
        lamps = enumerate(level.lamps)
        self._lamps = [(index, lamp, lamp.motion) for index, lamp in lamps if lamp.motion and lamp.moves]

    def draw(self, layer: DrawList, view: View, frame: RenderFrame, calm: bool) -> None:
        tick = frame.state.tick
        for index, lamp, motion in self._lamps:
            light = lamp_at(lamp, tick, calm)
            bulb = round(light.x * TILE), round(light.y * TILE)
            if not view.shows(bulb, margin=motion.cord + 2):
                continue
            first = len(layer.items)
            if motion.swing:
                ends = [(lamp.light.x, lamp.light.y - motion.cord), (light.x, light.y)]
                Brush(layer, view).line(CORD_COLOR, ends, _CORD_RADIUS)
            tilt = 0 if calm else swing_angle(motion, tick)
            for picture in moving_fitting(frame.level.theme, light, tilt, bool(motion.route), view.scale):
                layer.picture(picture, picture.get_rect(center=view.pixel(bulb)))
            if not frame.runtime.is_lit(frame.state, index):
                layer.picture(*sprite_picture("lamp-off", view.pixel((bulb[0], bulb[1] + TILE // 2)), view.scale))
            if (bulb[0] // TILE, bulb[1] // TILE) not in frame.terrain.opaque:
                confine(layer, first, view, frame, bulb)
