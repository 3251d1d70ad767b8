"""What a guard or a camera can see and hear. Nothing else tells them where the thief is."""

from typing import NamedTuple

from bamf.geometry import TILE, Point, sin_cos, square_distance, within
from bamf.level.model import SecurityCamera
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.light import LightBand, camera_angle
from bamf.sim.state import Guard, Thief
from bamf.sim.terrain import Terrain

_CONE_COSINE = sin_cos(tuning.CONE_DEGREES / 2)[1]


class SightTarget(NamedTuple):
    """The thief as an onlooker would find him this tick."""

    thief: Thief
    band: LightBand
    arrived: bool

    def notice(self, eye: Point) -> int:
        """How much of a meter fills in one tick of being looked at from `eye`."""
        if self.band == LightBand.DARK:
            near = any(within(eye, point, tuning.SEEN_IN_THE_DARK) for point in self.outline())
            return tuning.NOTICE_BRIGHT if near else 0
        steady = tuning.NOTICE_BRIGHT if self.band == LightBand.BRIGHT else tuning.NOTICE_DIM
        return steady + tuning.NOTICE_ARRIVAL * self.arrived

    def outline(self) -> tuple[Point, Point, Point]:
        thief = self.thief
        return thief.eye, thief.centre, (thief.x, thief.y - tuning.SHIN_HEIGHT)


def in_guards_view(guard: Guard, point: Point, terrain: Terrain) -> bool:
    return _in_view(guard.eye, (guard.facing, 0), _CONE_COSINE, tuning.SIGHT, point, terrain)


def guard_notices(guard: Guard, sighting: SightTarget, terrain: Terrain) -> int:
    thief = sighting.thief
    if guard.asleep or not 0 <= (thief.x - guard.x) * guard.facing <= tuning.SIGHT:
        return 0
    # At arm's length neither the dark nor the blind spot under his cone hides anybody.
    if within(guard.centre, thief.centre, tuning.SEEN_IN_THE_DARK) and terrain.can_see(guard.centre, thief.centre):
        return max(sighting.notice(guard.eye), tuning.NOTICE_BRIGHT)
    notice = sighting.notice(guard.eye)
    return notice if notice and any(in_guards_view(guard, point, terrain) for point in sighting.outline()) else 0


def camera_notices(camera: SecurityCamera, tick: int, sighting: SightTarget, terrain: Terrain) -> int:
    eye, reach = camera.cell.centre, tuning.length(camera.radius)
    if not within(eye, sighting.thief.centre, reach + TILE):
        return 0
    aim, cosine = sin_cos(camera_angle(camera, tick)), sin_cos(camera.cone / 2)[1]
    seen = any(_in_view(eye, aim, cosine, reach, point, terrain) for point in sighting.outline())
    return sighting.notice(eye) if seen else 0


def fill_meter(meter: int, unseen: int, notice: int) -> tuple[int, int]:
    """A meter only ever drains slowly, and after a wait, so no teleport empties it."""
    if notice:
        return min(meter + notice, tuning.METER), 0
    if unseen < tuning.METER_HOLDS:
        return meter, unseen + 1
    return max(meter - tuning.METER_FADE, 0), unseen


def hears(guard: Guard, noise: Noise, terrain: Terrain) -> bool:
    ear = guard.centre
    if not within(ear, noise.place, noise.radius):
        return False
    return (
        not noise.muffled
        or within(ear, noise.place, noise.radius // tuning.WALL_MUFFLING)
        or terrain.can_see(noise.place, ear)
    )


def _in_view(eye: Point, aim: tuple[float, float], cosine: float, reach: int, point: Point, terrain: Terrain) -> bool:
    square = square_distance(eye, point)
    ahead = (point[0] - eye[0]) * aim[0] + (point[1] - eye[1]) * aim[1]
    return (
        square <= reach * reach and ahead * abs(ahead) >= cosine * abs(cosine) * square and terrain.can_see(eye, point)
    )
