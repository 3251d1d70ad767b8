"""This module lists the vision cones that may cross the screen, whether or not their owners are in sight."""

from collections.abc import Iterable, Iterator

from bamf.geometry import TILE
from bamf.render.frame import RenderFrame
from bamf.render.overlay.guards.alert_styles import ALERT_STYLES, camera_style
from bamf.render.overlay.guards.cones import Cone
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.light import camera_angle, is_camera_on
from bamf.sim.state import OUT_OF_ACTION


def cones_near(frame: RenderFrame, view: View) -> list[Cone]:
    """Return the cones of the guards and cameras that are awake or, once the thief is shot, only his killer's."""
    if (death := frame.state.death) and death.guard is not None:
        return list(_guards_cones(frame, view, [death.guard]))
    return [*_guards_cones(frame, view, range(len(frame.state.guards))), *_cameras_cones(frame, view)]


def _guards_cones(frame: RenderFrame, view: View, indices: Iterable[int]) -> Iterator[Cone]:
    for index in indices:
        guard = frame.state.guards[index]
        senses = guard.type
        if guard.alert_state in OUT_OF_ACTION or guard.asleep or not view.shows(guard.eye, senses.sight_range / TILE):
            continue
        (x, y), style = frame.guard_feet(index), ALERT_STYLES[guard.alert_state]
        eye, direction = (x, y + guard.eye[1] - guard.y), (90 + guard.gaze) * guard.facing
        ranges = senses.sight_range, senses.dim_sight_range
        yield Cone(eye, direction, senses.cone_degrees, *ranges, style.color, style.ripple)


def _cameras_cones(frame: RenderFrame, view: View) -> Iterator[Cone]:
    for camera, detection in zip(frame.level.cameras, frame.state.cameras, strict=True):
        eye, reach = camera.cell.centre, tuning.length(camera.radius)
        if (
            camera.cone
            and reach
            and view.shows(eye, camera.radius)
            and is_camera_on(frame.runtime, frame.state, camera)
        ):
            style = camera_style(detection)
            yield Cone(
                eye, camera_angle(camera, frame.state.tick), camera.cone, reach, reach, style.color, style.ripple
            )
