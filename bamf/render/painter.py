"""Paints a frame of one level."""

import math
from collections.abc import Callable

import pygame

from bamf.geometry import TILE
from bamf.lighting import Ambient, Lamp, Scene
from bamf.render.compose.compositor import Compositor, Layers
from bamf.render.compose.cpu import blank
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.brush import Brush, prepare_brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import MAGIC
from bamf.render.draw.rays import Sight
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.fog.fog_layer import FogLayer
from bamf.render.frame import RenderFrame
from bamf.render.fx.effects import Effects
from bamf.render.overlay.cursor import draw_cursor
from bamf.render.overlay.hud import Hud
from bamf.render.overlay.markers import draw_markers
from bamf.render.overlay.outline import draw_thief_outline
from bamf.render.overlay.prompts import draw_explanation, draw_interaction
from bamf.render.overlay.smoke import draw_smoke
from bamf.render.overlay.threats import Threats
from bamf.render.view import TILES_ACROSS, View
from bamf.render.world.wall_faces import WallFaces
from bamf.render.world.world_layer import WorldLayer
from bamf.sim.light import scene_of
from bamf.sim.preview.aim import Aim
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Status

_SIGHT_STEP = 16


def sight_of(frame: RenderFrame, view: View) -> Scene:
    """Sight is the shadow cast from the eye: a point lamp whose inner, even band covers the view."""
    (x, y), (left, top, width, height) = (units / TILE for units in frame.thief.eye), view.tiles
    farthest = math.hypot(max(x - left, left + width - x), max(y - top, top + height - y))
    # Reaching out in steps keeps sight cached while only the camera moves.
    radius = 1.5 * _SIGHT_STEP * (farthest // _SIGHT_STEP + 1)
    return Scene(frame.terrain.occluders, [Lamp(x, y, radius, size=0, falloff="banded")])


class Painter:
    def __init__(self, runtime: LevelRuntime) -> None:
        prepare_brush()
        self.effects, self.explored = Effects(), ExploredMap(runtime)
        self._world, self._faces, self._hud = WorldLayer(runtime.level), WallFaces(), Hud(runtime)
        self._fog = FogLayer(self.explored, self._world.scenery)
        self._canvas, self.looks = blank((1, 1)), DisplaySettings()

    @property
    def looks(self) -> DisplaySettings:
        return self._looks

    @looks.setter
    def looks(self, looks: DisplaySettings) -> None:
        self._looks, self.effects.reduced_motion = looks, looks.reduced_motion

    def paint(
        self,
        compositor: Compositor,
        view: View,
        frame: RenderFrame,
        interface: Callable[[UiCanvas], None],
        reveal: bool = False,
    ) -> None:
        """`interface` draws on top of it all. With `reveal`, nothing is covered."""
        if self._canvas.get_size() != view.size:
            self._canvas = blank(view.size)
        self._world.paint(self._canvas, view, frame, self.effects.animator, self.looks.reduced_motion)
        if not (reveal or self.explored.revision):
            self.explored.remember(frame.thief.eye, view, frame.terrain)
        layers = Layers(
            view,
            self._canvas,
            light=scene_of(frame.runtime, frame.state),
            sight=Scene((), [Ambient()]) if reveal else sight_of(frame, view),
            fog=self._fog.picture(view),
            faces=self._faces.in_view(frame.terrain.opaque, view),
            brightness=self.looks.brightness,
        )

        def draw_overlay(surface: pygame.Surface) -> None:
            marks = UiCanvas(surface, unit=view.scale / 20 if reveal else None, text_size=self.looks.text_size)
            draw_smoke(marks, view, frame, reveal)
            brush, sight, animator = Brush(surface, view), Sight(frame, reveal), self.effects.animator
            draw_markers(marks, brush, sight, frame, self._world.entities, self.explored)
            Threats(marks, brush, sight, frame, animator).draw()
            self.effects.draw(brush, sight)
            draw_thief_outline(brush, animator.thief(frame), frame)
            interface(UiCanvas(surface, text_size=self.looks.text_size))

        compositor.compose(layers, draw_overlay)
        if not reveal:
            # What is new is in plain sight, so its cover can wait a frame. That spreads the cost of a long teleport.
            self.explored.remember(frame.thief.eye, view, frame.terrain)

    def draw_controls(self, ui: UiCanvas, view: View, frame: RenderFrame, aim: Aim | None, use_key: str) -> None:
        """What a player needs on top of the picture."""
        self._hud.draw(ui, frame.state, is_looking=round(view.tiles.w) > TILES_ACROSS)
        if not view.shows(frame.thief.centre):
            ui.label("you", view.pixel(frame.thief.centre), MAGIC)
        if frame.state.status == Status.PLAYING:
            draw_interaction(ui, view, frame, self._world.entities, use_key)
            if aim:
                draw_explanation(ui, view, frame, self._world.entities, aim.place)
                draw_cursor(ui, view, frame, aim)
