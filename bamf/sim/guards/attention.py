"""Where a sentry looks besides straight ahead: up at perches, and back at the post that he was lured from."""

from bamf.geometry import TILE, Point, sign
from bamf.sim import tuning
from bamf.sim.events import Event, GlancedBack
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Guard


def gaze_towards(guard: Guard, spot: Point) -> int:
    """Return the gaze with which a guard looks at a spot. It is raised if the spot is steeply above him."""
    x, y = guard.eye
    height = y - spot[1]
    return guard.type.look_up_degrees if height > TILE and 2 * height > abs(spot[0] - x) else 0


def move_gaze(guard: Guard) -> Guard:
    """Raise a guard's gaze a little while he attends to a spot overhead or pauses in a search, or else lower it."""
    if not guard.investigation or guard.is_running_for_a_bell or is_glancing_back(guard):
        wanted = 0
    elif guard.pause and guard.alert_state == AlertState.SEARCHING:
        wanted = guard.type.look_up_degrees
    else:
        wanted = gaze_towards(guard, guard.investigation.spot)
    if wanted == guard.gaze:
        return guard
    return guard._replace(gaze=guard.gaze + max(-tuning.GAZE_TURN, min(wanted - guard.gaze, tuning.GAZE_TURN)))


def is_glancing_back(guard: Guard) -> bool:
    """Return whether a suspicious or searching guard has stopped to look back at his post."""
    timings = guard.type
    return 0 < timings.glance_back_every <= guard.distracted and (
        guard.distracted % timings.glance_back_every < timings.glance_back_time
    )


def time_glances(runtime: LevelRuntime, index: int, guard: Guard, events: list[Event]) -> Guard:
    """Count the time that a guard has been distracted, and turn him as a glance back begins and ends."""
    investigation = guard.investigation
    if not investigation or investigation.chore or guard.report or guard.alert_state == AlertState.ALERT:
        return guard._replace(distracted=0) if guard.distracted else guard
    if guard.detection.unseen == 0 or not guard.type.glance_back_every:
        return guard  # Nobody looks away from the thief.
    was_glancing = is_glancing_back(guard)
    guard = guard._replace(distracted=guard.distracted + 1)
    if is_glancing_back(guard) == was_glancing:
        return guard
    if was_glancing:
        return guard._replace(facing=sign(investigation.spot[0] - guard.x) or guard.facing)
    facing = _facing_of_duty(runtime, index, guard)
    if facing != guard.facing:
        events.append(GlancedBack(guard.centre, index))
    return guard._replace(facing=facing)


def _facing_of_duty(runtime: LevelRuntime, index: int, guard: Guard) -> int:
    """Return the way to a guard's post, or the way that he faces there. On a patrol it is away from the distraction."""
    if runtime.patrol_stops[index]:
        return -guard.facing
    offset = runtime.posts[index].foot[0] - guard.x
    return sign(offset) if abs(offset) > tuning.REACH else runtime.level.guards[index].facing
