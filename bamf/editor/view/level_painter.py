"""The level is painted by the game's own renderer, with nothing covered, and only as far as each edit calls for."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from bamf.art.cache import PICTURES
from bamf.editor.view.viewport import Viewport
from bamf.geometry import Rect
from bamf.level import Level
from bamf.lighting import Ambient, Scene
from bamf.render.compose.compositor import Compositor, Layers
from bamf.render.compose.wall_faces import WallFaces
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.world_layer import TILED_MATERIALS, WorldLayer
from bamf.sim.light import scene_of

_WORK_LIGHT = Ambient(intensity=0.2)
_ALL_IN_SIGHT = Scene((), [Ambient()])
_FRAMES_IN_A_HURRY = 12  # After the view has moved, art may be a stand-in for this long.
_CATCH_UP_SECONDS = 0.02  # in each frame


class LevelPainter:
    """Paints one version of a level after another, in three steps so that no frame is slow.

    The frame after an edit has its things, its light and its shadows, in the scenery as it was. The next has new
    scenery round the edit. That can change anywhere, as when a wall closes a room, so the next few paint the rest.
    """

    def __init__(self, level: Level, viewport: Viewport) -> None:
        self._viewport = viewport
        self._budget = PaintBudget()
        self._level = level
        self._world = WorldLayer(level, self._budget)
        self._wall_faces = WallFaces(level)
        self._view: View | None = None
        self._frames_in_a_hurry = 0
        self.is_scenery_due = False
        self.is_settled = False  # whether another frame of the same would look no different

    def paint(
        self,
        compositor: Compositor,
        frame: RenderFrame,
        edited: Rect,
        has_work_light: bool,
        on_top: Callable[[DrawList], None],
    ) -> None:
        """Paint a frame, and let `on_top` fill the overlay. `edited` has the tiles that the latest edit changed."""
        view = self._viewport.view(compositor.size)
        has_moved, self._view = self._view not in (None, view), view
        self._frames_in_a_hurry = _FRAMES_IN_A_HURRY if has_moved else max(self._frames_in_a_hurry - 1, 0)
        is_hurried = compositor.is_live and self._frames_in_a_hurry > 0
        PICTURES.make_room_for(view.size)
        self._budget.start_frame(is_hurried, compositor.art_shrink)
        is_behind = self._follow_edits(frame.level, view, self._viewport.box_of(edited).clip(self._viewport.area))
        world, cover, overlay = DrawList(view.size), DrawList(view.size), DrawList(view.size)
        self._world.draw(world, view, frame, Animator(), reduced_motion=False)
        cover.fill((0, 0, 0))
        light = scene_of(frame.runtime, frame.state)
        light = _with_work_light(light) if has_work_light else light
        faces = self._wall_faces.in_view(frame.terrain.opaque, view)
        compositor.compose(Layers(view, world, light, _ALL_IN_SIGHT, cover, faces, overlay), lambda: on_top(overlay))
        self._budget.end_frame()
        self.is_settled = not (is_hurried or is_behind)

    def _follow_edits(self, level: Level, view: View, edited: pygame.Rect) -> bool:
        """Take the next step in bringing the art up to date, and return whether any are left."""
        if level is self._level and not self.is_scenery_due:
            return self._world.chunks.catch_up(view, self._viewport.area, _CATCH_UP_SECONDS)
        earlier, earlier_world = self._level, self._world
        is_resized = (level.width, level.height) != (earlier.width, earlier.height)
        self.is_scenery_due = level is not earlier and not is_resized
        self._level, self._wall_faces = level, WallFaces(level)
        self._world = WorldLayer(level, self._budget, earlier_world.scenery if self.is_scenery_due else None)
        self._world.inherit(earlier_world)
        # Ladders and the like are in the chunks, but are no part of the scenery.
        if not self.is_scenery_due or any(level.terrain[each] != earlier.terrain[each] for each in TILED_MATERIALS):
            self._world.chunks.catch_up(view, edited)
        return True


@lru_cache(maxsize=1)
def _with_work_light(scene: Scene) -> Scene:
    return Scene(scene.solids, (*scene.lights, _WORK_LIGHT), scene.glass, scene.mirrors, scene.bounce)
