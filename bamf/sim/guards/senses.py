"""The sight and hearing tests of guards and cameras. Nothing else tells them where the thief is.

A "notice" is how much one tick of looking adds to a detection meter. It is 0 if the thief cannot be seen.
"""

from typing import NamedTuple

from bamf.geometry import TILE, Point, sin_cos, square_distance, within
from bamf.level.model import SecurityCamera
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.light import LightBand, camera_angle
from bamf.sim.mirrors import SightLine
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

    def visible_within(self, bright: int, dim: int) -> int:
        """Return how far away an eye makes the thief out, given its ranges in bright and in dim light."""
        if self.band == LightBand.DARK:
            return min(bright, tuning.SEEN_IN_THE_DARK)
        return bright if self.band == LightBand.BRIGHT else dim

    def sample_points(self) -> tuple[Point, Point, Point]:
        """Return the thief's head, centre and shins. Seeing any one of them is seeing him."""
        thief = self.thief
        return thief.eye, thief.centre, (thief.x, thief.y - tuning.SHIN_HEIGHT)


class Sighting(NamedTuple):
    """The notice that one look gives, and the place on a mirror where the thief shows, if he is not seen straight."""

    notice: int = 0
    bend: Point | None = None


UNSEEN = Sighting()


class _Cone(NamedTuple):
    """A vision cone, with its unit direction and the cosine of its half-angle."""

    eye: Point
    direction: tuple[float, float]
    cosine: float
    reach: int

    def sees_straight(self, point: Point, terrain: Terrain) -> bool:
        return self._holds(point) and terrain.can_see(self.eye, point)

    def line_by_mirror(self, point: Point, terrain: Terrain) -> SightLine | None:
        """Return the shortest bent line to a point, whose first leg is in the cone and whose whole is within reach."""
        facing = -1 if self.direction[0] < 0 else 1
        for each in terrain.mirrors.reflections(self.eye, point, self.reach, facing):
            if self._holds(each.bend) and terrain.are_legs_clear(terrain.opaque, self.eye, each.bend, point):
                return SightLine(*each)
        return None

    def first_bend(self, target: SightTarget, terrain: Terrain) -> Point | None:
        """Return the place on a mirror where the cone first finds some part of the thief."""
        lines = (self.line_by_mirror(point, terrain) for point in target.sample_points())
        return next((line.bend for line in lines if line), None)

    def _holds(self, point: Point) -> bool:
        eye, direction, cosine, reach = self
        square = square_distance(eye, point)
        ahead = (point[0] - eye[0]) * direction[0] + (point[1] - eye[1]) * direction[1]
        # Comparing signed squares avoids a square root.
        return square <= reach * reach and ahead * abs(ahead) >= cosine * abs(cosine) * square


def in_guards_view(guard: Guard, point: Point, terrain: Terrain) -> bool:
    """Return whether a guard's vision cone takes in a point, straight or by way of a mirror."""
    return guards_line_to(guard, point, terrain) is not None


def guards_line_to(guard: Guard, point: Point, terrain: Terrain) -> SightLine | None:
    """Return the line by which a point is in a guard's view: straight if it can be, or else by way of a mirror."""
    cone = _cone_of(guard, guard.type.sight_range)
    if cone.sees_straight(point, terrain):
        return SightLine.straight(cone.eye, point)
    return cone.line_by_mirror(point, terrain) if terrain.mirrors.lines else None


def gaze_direction(guard: Guard) -> tuple[float, float]:
    """Return the unit vector along the middle of a guard's vision cone."""
    if not guard.gaze:
        return guard.facing, 0
    up, ahead = sin_cos(guard.gaze)
    return guard.facing * ahead, -up


def guard_notices(guard: Guard, target: SightTarget, terrain: Terrain) -> int:
    """Return how much a guard's meter fills in this tick."""
    return guard_sighting(guard, target, terrain).notice


def guard_sighting(guard: Guard, target: SightTarget, terrain: Terrain) -> Sighting:
    """Return what a guard sees of the thief in this tick."""
    if notice := _notices_straight(guard, target, terrain):
        return Sighting(notice)
    if not terrain.mirrors.lines or guard.asleep:
        return UNSEEN
    senses = guard.type
    reach = target.visible_within(senses.sight_range, senses.dim_sight_range)
    is_near = within(guard.eye, target.thief.centre, reach + TILE)
    if is_near and (bend := _cone_of(guard, reach).first_bend(target, terrain)):
        return Sighting(target.notice(guard.eye, senses.notice_bright, senses.notice_dim), bend)
    return UNSEEN


def _notices_straight(guard: Guard, target: SightTarget, terrain: Terrain) -> int:
    thief, senses = target.thief, guard.type
    if guard.asleep or not 0 <= (thief.x - guard.x) * guard.facing <= senses.sight_range:
        return 0
    if abs(thief.y - guard.y) > senses.sight_range + tuning.HEIGHT + senses.height:
        return 0
    notice = target.notice(guard.eye, senses.notice_bright, senses.notice_dim)
    if target.band == LightBand.DIM and senses.dim_sight_range < senses.sight_range:
        notice = notice if within(guard.eye, thief.centre, senses.dim_sight_range) else 0
    # At arm's length, neither the dark nor the blind spot under the cone hides the thief.
    if within(guard.centre, thief.centre, tuning.SEEN_IN_THE_DARK) and terrain.can_see(guard.centre, thief.centre):
        return max(notice, senses.notice_bright)
    if not notice:
        return 0
    cone = _cone_of(guard, senses.sight_range)
    return notice if any(cone.sees_straight(point, terrain) for point in target.sample_points()) else 0


def camera_notices(camera: SecurityCamera, tick: int, target: SightTarget, terrain: Terrain) -> int:
    """Return how much the meter of a camera or a searchlight that is on fills in this tick."""
    return camera_sighting(camera, tick, target, terrain).notice


def camera_sighting(camera: SecurityCamera, tick: int, target: SightTarget, terrain: Terrain) -> Sighting:
    """Return what a camera or a searchlight that is on sees of the thief in this tick."""
    eye, reach = camera.cell.centre, tuning.length(camera.radius)
    if not within(eye, target.thief.centre, reach + TILE):
        return UNSEEN
    cone = _Cone(eye, sin_cos(camera_angle(camera, tick)), sin_cos(camera.cone / 2)[1], reach)
    notice = target.notice(eye, tuning.NOTICE_BRIGHT, tuning.NOTICE_DIM)
    if any(cone.sees_straight(point, terrain) for point in target.sample_points()):
        return Sighting(notice)
    if not terrain.mirrors.lines:
        return UNSEEN
    bend = cone._replace(reach=target.visible_within(reach, reach)).first_bend(target, terrain)
    return Sighting(notice, bend) if bend else UNSEEN


def update_meter(detection: Detection, sighting: Sighting) -> Detection:
    """Return a meter one tick later. It fades only slowly and after a wait, so no teleport empties it."""
    meter, unseen, bend = detection
    if sighting.notice:
        return Detection(min(meter + sighting.notice, tuning.METER), 0, sighting.bend)
    if unseen < tuning.METER_HOLDS:
        return Detection(meter, unseen + 1, bend)
    return Detection(max(meter - tuning.METER_FADE, 0), unseen, bend) if meter else detection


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


def _cone_of(guard: Guard, reach: int) -> _Cone:
    return _Cone(guard.eye, gaze_direction(guard), sin_cos(guard.type.cone_degrees / 2)[1], reach)
