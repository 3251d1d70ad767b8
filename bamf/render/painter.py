"""This module paints a frame: the world layer, the light, the cover and the overlay, in that order."""

from collections.abc import Callable
from itertools import chain

from bamf.art.cache import PICTURES
from bamf.lighting import Ambient, Rect, Scene
from bamf.render.compose.compositor import Compositor, Layers
from bamf.render.compose.wall_faces import WallFaces
from bamf.render.cover.cover_layer import CoverLayer
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.clearance import Clearance
from bamf.render.draw.colors import MAGIC
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.fx.effects import Effects
from bamf.render.overlay.aiming.carrying import draw_carrying
from bamf.render.overlay.aiming.cursor import draw_cursor
from bamf.render.overlay.aiming.prompts import draw_interaction, draw_tooltip
from bamf.render.overlay.aiming.trails import draw_trails
from bamf.render.overlay.glints import draw_glints
from bamf.render.overlay.guards.cones import ConePainter
from bamf.render.overlay.guards.keys import draw_carried_keys
from bamf.render.overlay.guards.last_seen import LastSeenGuards
from bamf.render.overlay.guards.threats import ThreatOverlay
from bamf.render.overlay.guards.watchers import cones_near
from bamf.render.overlay.hatching import draw_hatching
from bamf.render.overlay.hud import Hud
from bamf.render.overlay.lockdown import draw_banner, draw_bell_signs
from bamf.render.overlay.markers import MarkerPainter
from bamf.render.overlay.outline import draw_thief_outline
from bamf.render.overlay.smoke import draw_smoke
from bamf.render.overlay.subjects import subject_boxes, target_box
from bamf.render.overlay.wayfinding.wayfinder import Wayfinder
from bamf.render.overlay.wiring import draw_wiring
from bamf.render.sight import sight_scene
from bamf.render.speech.captions import draw_bystanders, draw_caption
from bamf.render.view import View
from bamf.render.world.gleams import GleamPainter
from bamf.render.world.world_layer import WorldLayer
from bamf.sim.changing_lamps import can_be_shown_calm
from bamf.sim.light import scene_of
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.fall import predict_flight
from bamf.sim.preview.live import LiveFlightPredictor
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Status


class Painter:
    """Paints frames of one level, and holds the caches and effects that last from frame to frame.

    It only reads the explored map, which belongs to the session.
    """

    def __init__(self, runtime: LevelRuntime, explored: ExploredMap, earlier: "Painter | None" = None) -> None:
        """`earlier` is the painter of the version of the level that this one replaces, whose art may be reused."""
        self.effects = Effects()
        self.last_seen = LastSeenGuards()
        self._explored = explored
        self._budget: PaintBudget = earlier._budget if earlier else PaintBudget()
        self._has_painted = False
        self._world: WorldLayer = WorldLayer(runtime.level, self._budget)
        if earlier:
            self._world.inherit_backdrop(earlier._world)
        self._wall_faces = WallFaces(runtime.level)
        self._hud = Hud(runtime)
        self.wayfinder = Wayfinder(runtime.level, self._world.scenery.exterior, explored)
        self._entities = explored.last_seen.entities  # The overlay and the memory ask the same of it in each frame.
        self._cones, self._markers = ConePainter(), MarkerPainter(self._entities, explored)
        self._gleams = GleamPainter(self._world.scenery.optics)
        self._clearance = Clearance()
        self._flights = LiveFlightPredictor()
        self._cover = CoverLayer(runtime.level, self._world, explored, self._budget)
        self.display = DisplaySettings()

    @property
    def display(self) -> DisplaySettings:
        return self._display

    @display.setter
    def display(self, display: DisplaySettings) -> None:
        self._display = display
        self.effects.reduced_motion = display.reduced_motion

    def paint(
        self,
        compositor: Compositor,
        view: View,
        frame: RenderFrame,
        interface: Callable[[UiCanvas], None],
        reveal: bool = False,
    ) -> None:
        """Paint a frame into the compositor. `interface` draws last, and `reveal` leaves out the cover."""
        world_view = compositor.world_view(view)
        world, cover, overlay = DrawList(world_view.size), DrawList(world_view.size), DrawList(view.size)
        # A level's first frame is part of loading it.
        is_hurried, self._has_painted = compositor.is_live and self._has_painted, True
        PICTURES.make_room_for(view.size)
        self._budget.start_frame(is_hurried, compositor.art_shrink, is_loading=compositor.is_live and not is_hurried)
        sight = Visibility(frame, reveal)
        self._world.draw(world, world_view, frame, self.effects.animator, self.display.reduced_motion, sight)
        self._cover.draw(cover, world_view, self.display._replace(plain_cover=True) if reveal else self.display)
        layers = Layers(
            world_view,
            world,
            light=scene_of(frame.runtime, frame.state, self.display.reduced_motion and can_be_shown_calm(frame.level)),
            sight=Scene((), [Ambient()]) if reveal else sight_scene(frame, world_view),
            cover=cover,
            faces=self._wall_faces.in_view(
                frame.terrain.opaque, world_view, lambda cell: not reveal and self._cover.hides(cell)
            ),
            overlay=overlay,
            brightness=self.display.brightness,
            overlay_view=view,
        )

        def list_overlay() -> None:
            self._cones.light.share_bounce(compositor.light.bounce_cache)
            self._draw_overlay(overlay, view, frame, sight, reveal)
            interface(UiCanvas(overlay, text_size=self.display.text_size))

        compositor.compose(layers, list_overlay)
        if compositor.is_live:
            self._link_bounce_ahead(compositor, frame.runtime, layers.light)
        self._budget.end_frame()

    def _link_bounce_ahead(self, compositor: Compositor, runtime: LevelRuntime, light: Scene) -> None:
        """Link a level's bounced light on loading, or else in spare time, so that a cut of the camera need not."""
        if not light.bounce:
            return
        area = Rect(0, 0, runtime.level.width, runtime.level.height)
        steps = compositor.light.bounce_cache.work_ahead(area)
        if light.daylights:  # That is most of what a new place costs the guards' probe.
            steps = chain(steps, runtime.probe.bounce_cache.work_ahead(area, patches_only=True))
        if self._budget.is_loading:
            for step in steps:
                step()
        else:
            self._budget.ahead.append(steps)

    def _draw_overlay(self, layer: DrawList, view: View, frame: RenderFrame, sight: Visibility, reveal: bool) -> None:
        canvas = UiCanvas(layer, unit=view.scale / 20 if reveal else None, text_size=self.display.text_size)
        brush = Brush(layer, view)
        drift = 1 if self.display.reduced_motion else frame.seconds  # the clock of smoke and ripples
        draw_smoke(brush, frame, reveal, drift)
        if not reveal:
            draw_hatching(brush, frame)
            draw_glints(brush, frame, drift)
        canvas.clearance = self._clearance
        self._clearance.start_frame(subject_boxes(frame, view, sight))
        animator = self.effects.animator
        self._gleams.draw(brush, sight, frame, animator)
        self._cones.draw(brush, sight, frame, cones_near(frame, view), drift)
        self._markers.draw(canvas, brush, sight, frame)
        if not reveal:
            self.last_seen.draw(brush, frame.state.tick)
        draw_bystanders(canvas, brush, sight, frame, animator.speaking)
        draw_trails(brush, sight, frame)
        ThreatOverlay(canvas, brush, sight, frame, animator).draw()
        draw_wiring(canvas, view, sight, frame, self._entities)
        draw_carried_keys(canvas, view, sight, frame)
        draw_bell_signs(canvas, view, sight, frame, self._explored)
        self.effects.draw(brush, sight)
        self.effects.draw_callouts(canvas, brush, sight, frame)
        draw_thief_outline(brush, animator.thief(frame), frame, self.display.reduced_motion)

    def draw_player_ui(
        self, ui: UiCanvas, view: View, frame: RenderFrame, aim: Aim | None, use_key: str, carry_key: str = "F"
    ) -> None:
        """Draw the HUD, the prompts and, given an `aim`, the cursor and its tooltip.

        From here on, text on this canvas keeps off the thief, the cursor and the guards.
        """
        ui.clearance = self._clearance
        self._clearance.target = target_box(view, aim.place) if aim else None
        with ui.giving_way():
            self._hud.draw(ui, frame.state, is_looking=view.is_looking_far)
        if not view.shows(frame.thief.centre):
            ui.label("you", view.pixel(frame.thief.centre), MAGIC)
        if frame.state.status == Status.PLAYING:
            with ui.giving_way("lockdown"):
                draw_banner(ui, frame, self.effects.seconds_since_lockdown)
            draw_interaction(ui, view, frame, self._entities, use_key)
            draw_carrying(ui, view, frame, carry_key)
            for caption in filter(None, (self.effects.dialogue.objective_caption, self.effects.dialogue.caption)):
                draw_caption(ui, view, frame, caption)
            if aim:
                draw_tooltip(ui, view, frame, self._entities, aim.place)
                draw_cursor(ui, view, frame, aim, self._flights.predict if self._budget.is_limited else predict_flight)


def paint_still(
    compositor: Compositor, view: View, frame: RenderFrame, interface: Callable[[UiCanvas], None], reveal: bool = False
) -> None:
    """Paint one frame outside any session. Only what the thief can see in that frame counts as explored."""
    explored = ExploredMap(frame.runtime)
    if not reveal:
        explored.explore(frame, view)
    Painter(frame.runtime, explored).paint(compositor, view, frame, interface, reveal)
