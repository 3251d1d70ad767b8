"""The teleport's cursor previews the arrival, with its light, noise, trail and fall, or says why it is refused."""

import numpy as np

from bamf.art.characters.figures import OutlineStyle, pose_figure
from bamf.art.vector import Rgb
from bamf.geometry import TILE
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Array, Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import NoiseReach, Visibility, in_tiles
from bamf.render.frame import RenderFrame
from bamf.render.overlay.hud import BAND_COLORS
from bamf.render.overlay.outline import draw_light_rays
from bamf.render.overlay.trails import draw_trail_preview
from bamf.render.view import View
from bamf.render.world.actors import Actor
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.guards.senses import SightTarget, camera_notices, guard_notices, hears
from bamf.sim.light import LightBand, is_camera_on
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.fall import DropOutcome, Landing
from bamf.sim.preview.teleport import Preview, preview
from bamf.sim.state import OUT_OF_ACTION, Guard

_CROSS = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]], np.float64)
_LANDING_COLORS = {Landing.SOFT: colors.PAPER, Landing.LOUD: colors.AMBER, Landing.FATAL: colors.DANGER}
_FAILED_DROPS = {DropOutcome.DUCKED: "he will duck", DropOutcome.HELMET: "his helmet will save him"}
# A dash, a splash or a cross marks where the thief would land.
_LANDING_MARKS: dict[Landing, Array] = {
    Landing.SOFT: np.array([[(-0.28, 0), (0.28, 0)]]),
    Landing.LOUD: np.array([[(-0.28, 0), (0.28, 0)], [(-0.42, -0.14), (-0.66, -0.4)], [(0.42, -0.14), (0.66, -0.4)]]),
    Landing.FATAL: _CROSS * 0.3 - (0, 0.3),
}


def draw_cursor(ui: UiCanvas, view: View, frame: RenderFrame, aim: Aim) -> None:
    outcome = preview(frame.runtime, frame.state, aim)
    brush = Brush(ui.layer, view)
    # The pointer itself keeps its size when the view zooms out.
    unit = ui.unit / view.scale
    x, y = view.pixel(aim.place)
    if isinstance(outcome, Preview):
        if not outcome.thief.box.overlaps(frame.thief.box):  # Just after a teleport it would hide the thief.
            _draw_arrival(ui, brush, frame, outcome, aim.holds_ladder)
        brush.discs(colors.NIGHT, [in_tiles(aim.place)], 3.2 * unit, 0.7)
        brush.discs(colors.PAPER, [in_tiles(aim.place)], 2 * unit)
        return
    for color, radius in ((colors.NIGHT, 2), (colors.DANGER, 1)):
        brush.line(color, _CROSS * 4 * unit + in_tiles(aim.place), radius * unit, capped=True)
    ui.label(outcome, (x, y + 13 * ui.unit), colors.FAINT, "midtop", size=10)


def _draw_arrival(ui: UiCanvas, brush: Brush, frame: RenderFrame, arrival: Preview, holds_ladder: bool) -> None:
    thief, band, view = arrival.thief, LightBand.of(arrival.light), brush.view
    noise = Noise(thief.centre, tuning.ARRIVAL_NOISE)
    ring = NoiseReach(frame, noise).ring()
    drop = arrival.drop if arrival.drop and frame.sees(frame.state.guards[arrival.drop.guard].eye) else None
    is_knockout = drop is not None and drop.outcome == DropOutcome.DOWNS
    warnings = _detection_warnings(frame, arrival, noise, victim=drop.guard if drop and is_knockout else None)
    is_noticed = bool(warnings)
    if arrival.trail:
        draw_trail_preview(brush, Visibility(frame), arrival.trail, "trail seen" in warnings)
    if "heard" in warnings:
        brush.line(colors.AMBER, ring, 2 * HAIRLINE, shaded=True)
    else:
        brush.line(colors.PAPER, ring[:-1].reshape(-1, 4, 2)[:, :3], opacity=0.55, shaded=True)
    if len(arrival.fall.path) > 1 and not holds_ladder:
        _draw_fall(brush, Visibility(frame), arrival)
    pose = "climb" if holds_ladder else "crouch" if thief.crouched else "idle"
    ghost = Actor(pose_figure("thief", pose, 0), thief.facing, (thief.x, thief.y))
    color = colors.DANGER if arrival.fall.landing == Landing.FATAL else BAND_COLORS[band]
    ghost.draw_unlit(brush, OutlineStyle(color, fill=0.3, keyline=True), 0.85)
    draw_light_rays(brush, ghost, band)
    if arrival.fall.landing != Landing.SOFT:
        warnings.append(f"{arrival.fall.landing} landing")
    is_grave = arrival.fall.landing == Landing.FATAL or "seen" in warnings
    color = colors.DANGER if is_grave else colors.AMBER
    if drop and is_knockout:
        # One label in one colour gives the verdict, since good news beside a warning reads as a contradiction.
        verdict = color if is_noticed or is_grave else colors.SAFE
        _label_target(ui, view, frame.state.guards[drop.guard], " · ".join(["knockout", *warnings]), verdict)
        return
    if warnings:
        # The words keep to the side away from a trail, which they would hide.
        side, anchor = (-1, "midright") if arrival.trail and thief.x < frame.thief.x else (1, "midleft")
        beside = view.pixel((thief.x + side * (TILE * 3 // 4), thief.centre[1]))
        ui.label(" · ".join(warnings), beside, color, anchor, size=11)
    if drop:
        _label_target(ui, view, frame.state.guards[drop.guard], _FAILED_DROPS[drop.outcome], colors.DANGER)


def _label_target(ui: UiCanvas, view: View, target: Guard, words: str, color: Rgb) -> None:
    """Say, under the target of a drop attack, what would come of it."""
    ui.label(words, view.pixel((target.x, target.y + TILE // 4)), color, "midtop", size=11)


def _detection_warnings(frame: RenderFrame, arrival: Preview, noise: Noise, victim: int | None) -> list[str]:
    """Return the words for each way in which an arrival would be seen or heard.

    Every cone counts, since each is drawn. Only the ears of guards in sight do, or the cursor would find the others.
    What the `victim` of a knockout would notice does not count.
    """
    state, terrain = frame.state, frame.terrain
    sighting = SightTarget(arrival.thief, LightBand.of(arrival.light), True)
    guards = [
        guard for index, guard in enumerate(state.guards) if guard.alert_state not in OUT_OF_ACTION and index != victim
    ]
    seen = any(guard_notices(guard, sighting, terrain) for guard in guards) or any(
        camera_notices(camera, state.tick, sighting, terrain) and is_camera_on(frame.runtime, state, camera)
        for camera in frame.level.cameras
    )
    trail_seen = any(index != victim for index in arrival.trail_seen_by)
    heard = any(hears(guard, noise, terrain) and frame.sees(guard.eye) for guard in guards)
    # Keen ears reach beyond the noise's ring, so they get a warning of their own.
    heard_overhead = not heard and any(
        frame.sees(state.guards[index].eye) for index in arrival.heard_by if index != victim
    )
    warnings = {"seen": seen, "trail seen": trail_seen, "heard": heard, "heard overhead": heard_overhead}
    return [warning for warning, applies in warnings.items() if applies]


def _draw_fall(brush: Brush, sight: Visibility, arrival: Preview) -> None:
    """Draw the path of the fall, only as far as the thief can see, so that it gives no unseen floor away."""
    landing, feet = arrival.fall
    marks = np.array([*feet[6:-1:3], feet[-1]]) / TILE - (0, 2 * HAIRLINE)
    seen, color = sight.sees(marks), _LANDING_COLORS[landing]
    brush.discs(color, marks[:-1], 0.05, 0.7 * seen[:-1])
    if seen[-1]:
        brush.line(color, _LANDING_MARKS[landing] + marks[-1], 0.04, 0.9, capped=True)
