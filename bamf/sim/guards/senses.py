"""The sight and hearing tests of guards and cameras. Nothing else tells them where the thief is.

A "notice" is how much one tick of looking adds to a detection meter. It is 0 if the thief cannot be seen.
"""

from typing import NamedTuple

from bamf.geometry import TILE, Point, sin_cos, square_distance, within
from bamf.level.model import SecurityCamera
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.light import LightBand, camera_angle
from bamf.sim.state import Detection, Guard, Thief
from bamf.sim.terrain import Terrain


class SightTarget(NamedTuple):
    """What a guard or a camera looks for: the thief, how well lit he is, and whether he has just teleported."""

    thief: Thief
    band: LightBand
    just_arrived: bool

    def notice(self, eye: Point, bright: int, dim: int) -> int:
        """Return the notice of an eye that has the thief in view, given its rates in bright and in dim light."""
        if self.band == LightBand.DARK:
            near = any(within(eye, point, tuning.SEEN_IN_THE_DARK) for point in self.sample_points())
            return bright if near else 0
        steady = bright if self.band == LightBand.BRIGHT else dim
        return steady + tuning.NOTICE_ARRIVAL if self.just_arrived else steady

    def sample_points(self) -> tuple[Point, Point, Point]:
        """Return the thief's head, centre and shins. Seeing any one of them is seeing him."""
        thief = self.thief
        return thief.eye, thief.centre, (thief.x, thief.y - tuning.SHIN_HEIGHT)


def in_guards_view(guard: Guard, point: Point, terrain: Terrain) -> bool:
    """Return whether a point is inside a guard's vision cone, with a clear line of sight."""
    senses = guard.type
    cosine = sin_cos(senses.cone_degrees / 2)[1]
    return _in_view(guard.eye, gaze_direction(guard), cosine, senses.sight_range, point, terrain)


def gaze_direction(guard: Guard) -> tuple[float, float]:
    """Return the unit vector along the middle of a guard's vision cone."""
    if not guard.gaze:
        return guard.facing, 0
    up, ahead = sin_cos(guard.gaze)
    return guard.facing * ahead, -up


def guard_notices(guard: Guard, target: SightTarget, terrain: Terrain) -> int:
    """Return how much a guard's meter fills in this tick."""
    thief, senses = target.thief, guard.type
    if guard.asleep or not 0 <= (thief.x - guard.x) * guard.facing <= senses.sight_range:
        return 0
    notice = target.notice(guard.eye, senses.notice_bright, senses.notice_dim)
    if target.band == LightBand.DIM and senses.dim_sight_range < senses.sight_range:
        notice = notice if within(guard.eye, thief.centre, senses.dim_sight_range) else 0
    # At arm's length, neither the dark nor the blind spot under the cone hides the thief.
    if within(guard.centre, thief.centre, tuning.SEEN_IN_THE_DARK) and terrain.can_see(guard.centre, thief.centre):
        return max(notice, senses.notice_bright)
    return notice if notice and any(in_guards_view(guard, point, terrain) for point in target.sample_points()) else 0


def camera_notices(camera: SecurityCamera, tick: int, target: SightTarget, terrain: Terrain) -> int:
    """Return how much the meter of a camera or a searchlight that is on fills in this tick."""
    eye, reach = camera.cell.centre, tuning.length(camera.radius)
    if not within(eye, target.thief.centre, reach + TILE):
        return 0
    direction = sin_cos(camera_angle(camera, tick))
    cosine = sin_cos(camera.cone / 2)[1]
    seen = any(_in_view(eye, direction, cosine, reach, point, terrain) for point in target.sample_points())
    return target.notice(eye, tuning.NOTICE_BRIGHT, tuning.NOTICE_DIM) if seen else 0


def update_meter(detection: Detection, notice: int) -> Detection:
    """Return a meter one tick later. It fades only slowly and after a wait, so no teleport empties it."""
    meter, unseen = detection
    if notice:
        return Detection(min(meter + notice, tuning.METER), unseen=0)
    if unseen < tuning.METER_HOLDS:
        return Detection(meter, unseen + 1)
    return Detection(max(meter - tuning.METER_FADE, 0), unseen) if meter else detection


def hears(guard: Guard, noise: Noise, terrain: Terrain) -> bool:
    """Return whether a noise reaches a guard. Whatever blocks sight shortens the range of a muffled one."""
    ear = guard.centre
    if not within(ear, noise.place, noise.radius):
        return False
    return (
        not noise.muffled
        or within(ear, noise.place, noise.radius // tuning.WALL_MUFFLING)
        or terrain.can_see(noise.place, ear)
    )


def hears_overhead(guard: Guard, arrival: Point, terrain: Terrain) -> bool:
    """Return whether a guard hears a teleport arrive above him. A ceiling between them deadens it."""
    senses = guard.type
    return (
        0 < guard.y - senses.height - arrival[1] <= senses.overhead_hearing
        and abs(arrival[0] - guard.x) <= senses.overhead_hearing_aside
        and terrain.can_see(arrival, guard.eye)
    )


def hears_landing(guard: Guard, thief: Thief, terrain: Terrain) -> bool:
    """Return whether the thief has come down near enough for a guard to hear it, however softly."""
    reach = guard.type.landing_hearing
    return reach > 0 and within(guard.centre, thief.centre, reach) and terrain.can_see(thief.centre, guard.centre)


def hears_fall(guard: Guard, thief: Thief, terrain: Terrain) -> bool:
    """Return whether a guard hears a teleported fall coming: it arrived slowly, or was built near him in the open."""
    if place := thief.fall_built_at:
        return within(guard.eye, place, guard.type.fall_hearing) and terrain.can_see(place, guard.eye)
    return thief.arrived_slowly


def _in_view(
    eye: Point, direction: tuple[float, float], cosine: float, reach: int, point: Point, terrain: Terrain
) -> bool:
    """Test a point against a cone, given its unit direction and its half-angle's cosine, and then the line of sight."""
    square = square_distance(eye, point)
    ahead = (point[0] - eye[0]) * direction[0] + (point[1] - eye[1]) * direction[1]
    # Comparing signed squares avoids a square root.
    in_cone = square <= reach * reach and ahead * abs(ahead) >= cosine * abs(cosine) * square
    return in_cone and terrain.can_see(eye, point)
