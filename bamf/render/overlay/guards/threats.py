"""This module shows what guards and cameras are doing: their suspicion meters, alert states and aim."""

import math

import numpy as np
import pygame

from bamf.art.characters.figures import OutlineStyle, pose_figure
from bamf.art.sprites import art_picture
from bamf.art.vector import Rgb
from bamf.geometry import TILE, Box, Point, within
from bamf.level.model import SecurityCamera
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility, in_tiles, resample
from bamf.render.frame import RenderFrame
from bamf.render.overlay.bent_lines import draw_dashed_path
from bamf.render.overlay.guards.alert_styles import ALERT_STYLES, camera_style
from bamf.render.view import Pixel
from bamf.render.world.actors import Actor, guard_pose
from bamf.render.world.animation import Animator
from bamf.sim import tuning
from bamf.sim.light import is_camera_on
from bamf.sim.state import AlertState, Detection, Guard

_AIM_RING_RADIUS = 1.5  # tiles
_FARTHEST_DROP, _ONE_PLACE = 18 * TILE, 4 * TILE  # for the silhouettes of where the thief was last known to be
_LETTER_Z = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
_CROSSHAIR = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


class ThreatOverlay:
    """Draws the guards' and cameras' overlay for one frame."""

    def __init__(self, ui: UiCanvas, brush: Brush, sight: Visibility, frame: RenderFrame, animator: Animator) -> None:
        self._ui = ui
        self._brush = brush
        self._sight = sight
        self._frame = frame
        self._animator = animator
        self._view = brush.view

    def draw(self) -> None:
        self._draw_guards()
        self._draw_last_known_positions()
        self._draw_cameras()

    def _draw_guards(self) -> None:
        view, state = self._view, self._frame.state
        killer = state.death and state.death.guard
        for index, guard in enumerate(state.guards):
            if guard.alert_state == AlertState.RESERVE:
                continue
            is_seen = index == killer or index in self._sight.guards
            shown = is_seen and view.shows(guard.eye, margin=guard.type.sight_range / TILE)
            # An aim outlasts losing the thief, and he could fire soon, so it always shows.
            holds_aim = guard.aim > 0 and not state.death
            is_ready_to_fire = shown and guard.alert_state == AlertState.ALERT and not state.death
            # Nobody shoots a reflection, so a guard who has only that has no line of fire.
            if (holds_aim or is_ready_to_fire) and not guard.detection.bend:
                self._draw_line_of_fire(index, guard, shown)
            if holds_aim and guard.investigation:
                self._draw_aim_ring(guard.aim / guard.type.aim_time)
            if shown:
                self._draw_guard(index, guard)
            color = ALERT_STYLES[guard.alert_state].color
            self._draw_look_by_mirror(guard.eye, guard.detection, color)
            if (holds_aim or guard.detection.unseen < tuning.METER_HOLDS) and not (shown and view.shows(guard.eye)):
                self._draw_indicator(guard.eye, guard.detection, color)

    def _draw_last_known_positions(self) -> None:
        """Draw the thief's silhouette at each spot that guards will search, or on the floor under it."""
        view, frame = self._view, self._frame
        searchers = (guard for guard in frame.state.guards if guard.alert_state == AlertState.SEARCHING)
        walkers = (guard for guard in searchers if guard.type.farthest_errand and not guard.is_running_for_a_bell)
        searches = (guard.investigation for guard in walkers)
        # A silhouette that is on the thief, or beside another, would hide him or say nothing new.
        drawn: list[Point] = []
        for x, y in dict.fromkeys(search.spot for search in searches if search and not search.chore):
            feet = x, y + frame.terrain.drop(Box(x, y - 1, x + 1, y), _FARTHEST_DROP, ())
            if feet[1] - y == _FARTHEST_DROP:
                feet = x, y + tuning.HEIGHT // 2
            is_on_the_thief = within(feet, frame.thief.feet, tuning.length(_AIM_RING_RADIUS))
            if view.shows(feet) and not (is_on_the_thief or any(within(feet, each, _ONE_PLACE) for each in drawn)):
                drawn.append(feet)
                last_known = Actor(pose_figure("thief", "idle", 0), 1, feet)
                last_known.draw_unlit(self._brush, OutlineStyle(colors.AMBER, fill=0.45), 0.7)
                above = view.pixel((x, feet[1] - tuning.HEIGHT * 7 // 6))
                self._ui.label("last known", above, colors.AMBER, "midbottom", 10)

    def _draw_cameras(self) -> None:
        view, frame, state = self._view, self._frame, self._frame.state
        cameras = [
            (camera, detection)
            for camera, detection in zip(frame.level.cameras, state.cameras, strict=True)
            if view.shows(camera.cell.centre, margin=camera.radius) and is_camera_on(frame.runtime, state, camera)
        ]
        for camera, detection in cameras:
            self._draw_camera(camera, detection, self._sight.sees_any(camera.cell.centre))

    def _draw_guard(self, index: int, guard: Guard) -> None:
        frame = self._frame
        style = ALERT_STYLES[guard.alert_state]
        _, y = frame.guard_feet(index)
        if not self._view.shows(guard.centre, margin=3):
            return
        actor = self._animator.guard(frame, index)
        actor.draw_unlit(self._brush, OutlineStyle(style.outline))
        if guard.alert_state == AlertState.DOWN:
            self._draw_stars(actor.head)
        elif guard.asleep and not guard.startle:
            self._draw_snores(actor.head)
        else:
            icon = "bell" if guard.is_running_for_a_bell else style.icon or ("startled" if guard.startle else None)
            above_head = actor.feet[0], y - guard.type.height - TILE // 2
            self._draw_status(icon, above_head, guard.detection.meter, style.color)

    def _draw_camera(self, camera: SecurityCamera, detection: Detection, shown: bool) -> None:
        view, eye, style = self._view, camera.cell.centre, camera_style(detection)
        if shown:
            self._ui.dot(colors.DANGER, view.pixel(eye), 2.5)
            self._draw_status(style.icon, (eye[0], eye[1] - TILE * 3 // 4), detection.meter, style.color)
        self._draw_look_by_mirror(eye, detection, style.color)
        if detection.unseen < tuning.METER_HOLDS and not (shown and view.shows(eye)):
            self._draw_indicator(eye, detection, style.color)

    def _draw_look_by_mirror(self, eye: Point, detection: Detection, color: Rgb) -> None:
        """Draw the bent line by which a watcher sees the thief at this moment, if he does."""
        if detection.bend and not (detection.unseen or self._frame.state.death):
            draw_dashed_path(self._brush, self._sight, (eye, detection.bend, self._frame.thief.centre), color)

    def _draw_line_of_fire(self, index: int, guard: Guard, shown: bool) -> None:
        """Draw a line of fire, and a crosshair that closes in on its end as the shot comes nearer.

        The line of a guard who is not `shown` is drawn only where the thief can see it.
        """
        if not guard.investigation:
            return
        brush, share = self._brush, guard.aim / guard.type.aim_time
        target, gap = in_tiles(guard.investigation.spot), 1.3 - share
        line = np.array([in_tiles(guard_pose(self._frame, index).muzzle), target])
        if not shown:
            line = resample(line)
        opacity = (0.5 + 0.5 * share) * (shown or self._sight.sees(line))
        if guard.type.sight_range > guard.type.dim_sight_range:  # Over so long a distance, a hairline is easily missed.
            brush.line(colors.DANGER, line, 0.1 + 0.08 * share, 0.6 * opacity, softness=1)
        brush.line(colors.DANGER, line, HAIRLINE * (1 + share), opacity)
        brush.line(colors.DANGER, _CROSSHAIR[:, None] * [[gap], [gap + 0.45]] + target, [0.015, 0.09])

    def _draw_aim_ring(self, share: float) -> None:
        """Close a ring round the thief himself, since the aim that it counts follows him through a teleport."""
        angles = np.linspace(0, math.tau, 49)
        ring = _AIM_RING_RADIUS * np.array([np.sin(angles), -np.cos(angles)]).T + self._sight.thief
        self._brush.line(colors.DANGER, ring, opacity=0.6, shaded=True)
        self._brush.line(colors.DANGER, ring[: 2 + round(47 * share)], 0.09, shaded=True)

    def _draw_status(self, icon: str | None, place: Point, meter: int, color: Rgb) -> None:
        """Draw a suspicion meter, and an alert state's icon above it."""
        x, y = self._view.pixel(place)
        self._draw_meter((x, y), meter, color)
        if icon:
            self._stamp(icon, (x, y - (4 if meter else -2) * self._ui.unit), 20 * self._ui.unit)

    def _draw_stars(self, head: Point) -> None:
        (x, y), scale = self._view.pixel(head), self._view.scale
        for star in range(3):
            angle = 3 * self._frame.seconds + star * math.tau / 3
            self._stamp("star", (x + 0.42 * scale * math.cos(angle), y + scale * (0.1 * math.sin(angle) - 0.55)), scale)

    def _draw_snores(self, head: Point) -> None:
        x, y = in_tiles(head)
        for snore in range(3):
            age = (self._frame.seconds / 2.4 + snore / 3) % 1
            points = _LETTER_Z * (0.07 + 0.11 * age) + (x + 0.2 + 0.5 * age, y - 0.5 - 1.2 * age)
            self._brush.line(colors.PAPER, points, 0.03, min(4 * age, 3 - 3 * age, 1), shaded=True)

    def _stamp(self, name: str, place: Pixel, scale: float) -> None:
        self._ui.layer.picture(*art_picture(f"effects/{name}", place, scale))

    def _draw_meter(self, place: Pixel, meter: int, color: Rgb) -> None:
        if meter:
            self._ui.bar(self._ui.box(-13, -2, 26, 4, place), meter / tuning.METER, color)

    def _draw_indicator(self, eye: Point, detection: Detection, color: Rgb) -> None:
        """Draw an arrow beside the thief, towards an unseen watcher who is noticing him, or the mirror that he uses."""
        (x, y), unit, source = self._frame.thief.centre, self._ui.unit, detection.bend or eye
        centre = pygame.Vector2(self._view.pixel((x, y)))
        angle = math.degrees(math.atan2(source[1] - y, source[0] - x))
        corners = (50, -10), (68, 0), (50, 10), (54, 0)
        arrow = [centre + pygame.Vector2(corner).rotate(angle) * unit for corner in corners]
        self._ui.polygon(color, [(corner.x, corner.y) for corner in reversed(arrow)], colors.NIGHT)
        self._draw_meter((arrow[1].x, arrow[1].y - 18 * unit), detection.meter, color)
