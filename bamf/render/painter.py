"""Paints a frame of one level."""

import math
from collections.abc import Callable

import pygame

from bamf.geometry import TILE
from bamf.lighting import Ambient, Lamp, Scene
from bamf.render.blueprint import Blueprint
from bamf.render.brush import Brush, prepare_brush
from bamf.render.compose_cpu import blank
from bamf.render.compositor import Compositor, Layers
from bamf.render.cover import Cover
from bamf.render.cursor import draw_cursor
from bamf.render.effects import Effects
from bamf.render.faces import Faces
from bamf.render.hud import Hud
from bamf.render.ink import MAGIC, Ink
from bamf.render.looks import Looks
from bamf.render.markers import draw_markers
from bamf.render.moment import Moment
from bamf.render.outline import draw_thief_outline
from bamf.render.prompts import draw_explanation, draw_offer
from bamf.render.rays import Sight
from bamf.render.smoke import draw_smoke
from bamf.render.threats import Threats
from bamf.render.view import TILES_ACROSS, View
from bamf.render.world import World
from bamf.sim.aim import Aim
from bamf.sim.light import scene_of
from bamf.sim.stage import Stage
from bamf.sim.state import Status

_SIGHT_STEP = 16


def sight_of(moment: Moment, view: View) -> Scene:
    """Sight is the shadow cast from the eye: a point lamp whose inner, even band covers the view."""
    (x, y), (left, top, width, height) = (units / TILE for units in moment.thief.eye), view.tiles
    farthest = math.hypot(max(x - left, left + width - x), max(y - top, top + height - y))
    # Reaching out in steps keeps sight cached while only the camera moves.
    radius = 1.5 * _SIGHT_STEP * (farthest // _SIGHT_STEP + 1)
    return Scene(moment.terrain.shades, [Lamp(x, y, radius, size=0, falloff="banded")])


class Painter:
    def __init__(self, stage: Stage) -> None:
        prepare_brush()
        self.effects, self.blueprint = Effects(), Blueprint(stage)
        self._world, self._faces, self._hud = World(stage.level), Faces(), Hud(stage)
        self._cover = Cover(self.blueprint, self._world.scenery)
        self._canvas, self.looks = blank((1, 1)), Looks()

    @property
    def looks(self) -> Looks:
        return self._looks

    @looks.setter
    def looks(self, looks: Looks) -> None:
        self._looks, self.effects.reduced_motion = looks, looks.reduced_motion

    def paint(
        self, compositor: Compositor, view: View, moment: Moment, interface: Callable[[Ink], None], reveal: bool = False
    ) -> None:
        """`interface` draws on top of it all. With `reveal`, nothing is covered."""
        if self._canvas.get_size() != view.size:
            self._canvas = blank(view.size)
        self._world.paint(self._canvas, view, moment, self.effects.cast, self.looks.reduced_motion)
        if not (reveal or self.blueprint.revision):
            self.blueprint.remember(moment.thief.eye, view, moment.terrain)
        layers = Layers(
            view,
            self._canvas,
            light=scene_of(moment.stage, moment.state),
            sight=Scene((), [Ambient()]) if reveal else sight_of(moment, view),
            cover=self._cover.picture(view),
            faces=self._faces.in_view(moment.terrain.opaque, view),
            brightness=self.looks.brightness,
        )

        def draw_overlay(surface: pygame.Surface) -> None:
            marks = Ink(surface, unit=view.scale / 20 if reveal else None, text_size=self.looks.text_size)
            draw_smoke(marks, view, moment, reveal)
            brush, sight, cast = Brush(surface, view), Sight(moment, reveal), self.effects.cast
            draw_markers(marks, brush, sight, moment, self._world.things, self.blueprint)
            Threats(marks, brush, sight, moment, cast).draw()
            self.effects.draw(brush, sight)
            draw_thief_outline(brush, cast.thief(moment), moment)
            interface(Ink(surface, text_size=self.looks.text_size))

        compositor.compose(layers, draw_overlay)
        if not reveal:
            # What is new is in plain sight, so its cover can wait a frame. That spreads the cost of a long teleport.
            self.blueprint.remember(moment.thief.eye, view, moment.terrain)

    def draw_controls(self, ink: Ink, view: View, moment: Moment, aim: Aim | None, use_key: str) -> None:
        """What a player needs on top of the picture."""
        self._hud.draw(ink, moment.state, is_looking=round(view.tiles.w) > TILES_ACROSS)
        if not view.shows(moment.thief.centre):
            ink.label("you", view.pixel(moment.thief.centre), MAGIC)
        if moment.state.status == Status.PLAYING:
            draw_offer(ink, view, moment, self._world.things, use_key)
            if aim:
                draw_explanation(ink, view, moment, self._world.things, aim.place)
                draw_cursor(ink, view, moment, aim)
