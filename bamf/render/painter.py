"""Paints a frame of one level."""

import math
from collections.abc import Callable

import pygame

from bamf.geometry import TILE
from bamf.lighting import Ambient, Lamp, Scene
from bamf.render.compose.compositor import Compositor, Layers
from bamf.render.compose.wall_faces import WallFaces
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.brush import Brush, prepare_brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import MAGIC
from bamf.render.draw.rays import Visibility
from bamf.render.draw.surfaces import opaque_surface
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.fog.fog_layer import FogLayer
from bamf.render.frame import RenderFrame
from bamf.render.fx.effects import Effects
from bamf.render.overlay.cursor import draw_cursor
from bamf.render.overlay.hud import Hud
from bamf.render.overlay.markers import draw_markers
from bamf.render.overlay.outline import draw_thief_outline
from bamf.render.overlay.prompts import draw_interaction, draw_tooltip
from bamf.render.overlay.smoke import draw_smoke
from bamf.render.overlay.threats import Threats
from bamf.render.view import TILES_ACROSS, View
from bamf.render.world.world_layer import WorldLayer
from bamf.sim.light import scene_of
from bamf.sim.preview.aim import Aim
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Status

_SIGHT_STEP = 16


def sight_scene(frame: RenderFrame, view: View) -> Scene:
    """Sight is the shadow cast from the eye: a point lamp whose inner, even band covers the view."""
    (x, y), (left, top, width, height) = (units / TILE for units in frame.thief.eye), view.tiles
    farthest = math.hypot(max(x - left, left + width - x), max(y - top, top + height - y))
    # Reaching out in steps keeps sight cached while only the camera moves.
    radius = 1.5 * _SIGHT_STEP * (farthest // _SIGHT_STEP + 1)
    return Scene(frame.terrain.occluders, [Lamp(x, y, radius, size=0, falloff="banded")])


class Painter:
    def __init__(self, runtime: LevelRuntime, explored: ExploredMap) -> None:
        prepare_brush()
        self.effects, self._explored = Effects(), explored
        self._world, self._faces, self._hud = WorldLayer(runtime.level), WallFaces(), Hud(runtime)
        self._fog = FogLayer(self._explored, self._world.scenery)
        self._canvas, self.display = opaque_surface((1, 1)), DisplaySettings()

    @property
    def display(self) -> DisplaySettings:
        return self._display

    @display.setter
    def display(self, display: DisplaySettings) -> None:
        self._display, self.effects.reduced_motion = display, display.reduced_motion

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
            self._canvas = opaque_surface(view.size)
        self._world.paint(self._canvas, view, frame, self.effects.animator, self.display.reduced_motion)
        layers = Layers(
            view,
            self._canvas,
            light=scene_of(frame.runtime, frame.state),
            sight=Scene((), [Ambient()]) if reveal else sight_scene(frame, view),
            fog=self._fog.picture(view),
            faces=self._faces.in_view(frame.terrain.opaque, view),
            brightness=self.display.brightness,
        )

        def draw_overlay(surface: pygame.Surface) -> None:
            marks = UiCanvas(surface, unit=view.scale / 20 if reveal else None, text_size=self.display.text_size)
            draw_smoke(marks, view, frame, reveal)
            brush, sight, animator = Brush(surface, view), Visibility(frame, reveal), self.effects.animator
            draw_markers(marks, brush, sight, frame, self._world.entities, self._explored)
            Threats(marks, brush, sight, frame, animator).draw()
            self.effects.draw(brush, sight)
            draw_thief_outline(brush, animator.thief(frame), frame)
            interface(UiCanvas(surface, text_size=self.display.text_size))

        compositor.compose(layers, draw_overlay)

    def draw_player_ui(self, ui: UiCanvas, view: View, frame: RenderFrame, aim: Aim | None, use_key: str) -> None:
        """What a player needs on top of the picture."""
        self._hud.draw(ui, frame.state, is_looking=round(view.tiles.w) > TILES_ACROSS)
        if not view.shows(frame.thief.centre):
            ui.label("you", view.pixel(frame.thief.centre), MAGIC)
        if frame.state.status == Status.PLAYING:
            draw_interaction(ui, view, frame, self._world.entities, use_key)
            if aim:
                draw_tooltip(ui, view, frame, self._world.entities, aim.place)
                draw_cursor(ui, view, frame, aim)


def paint_still(
    compositor: Compositor, view: View, frame: RenderFrame, interface: Callable[[UiCanvas], None], reveal: bool = False
) -> None:
    """Paint one frame outside any session. Only what the thief can see in that frame counts as explored."""
    explored = ExploredMap(frame.runtime)
    if not reveal:
        explored.explore(frame, view)
    Painter(frame.runtime, explored).paint(compositor, view, frame, interface, reveal)
