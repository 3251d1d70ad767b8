"""How a sentry keeps watch while he is distracted: where he looks, and how far a lure can draw him.

A lure keeps him on the floor that he watches, so a look each way from there takes in what he sees from his post.
"""

from itertools import takewhile
from typing import NamedTuple

from bamf.geometry import TILE, Cell, Point, sign
from bamf.sim import tuning
from bamf.sim.events import Event, GlancedBack
from bamf.sim.guards.senses import in_guards_view
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Devices, Guard


class Post(NamedTuple):
    """Where a guard stands on duty, and the way that he faces there."""

    cell: Cell
    facing: int


def post_of(runtime: LevelRuntime, devices: Devices, index: int) -> Post | None:
    """Return a guard's post, or None if he walks a round. A patrol with only one stop leads to a post."""
    if walks_a_round(runtime, index):
        return None
    start, spawn, stops = runtime.posts[index], runtime.level.guards[index], runtime.patrol_stops[index]
    if not stops:
        return Post(start, spawn.facing)
    return Post(*runtime.pathfinders_now(devices)[spawn.kind].end_of_route(start, stops[0], spawn.facing))


def walks_a_round(runtime: LevelRuntime, index: int) -> bool:
    """Return whether a guard's patrol has two stops or more."""
    return len(set(runtime.patrol_stops[index])) > 1


def keeps_watch(guard: Guard) -> bool:
    """Return whether a guard is looking into something, but will not leave his watch to do so."""
    if guard.investigation is None or not guard.type.glance_back_every:
        return False
    return not guard.is_hunting or (guard.stays_behind and not guard.investigation.chore)


def nearest_on_watch(runtime: LevelRuntime, devices: Devices, guard: Guard, post: Post, spot: Point) -> Cell:
    """Return the place nearest to a spot, on the stretch of floor that a guard sees in front of his post."""
    floor = runtime.pathfinders_now(devices)[guard.kind].floor_ahead(*post, guard.type.farthest_lure)
    terrain = runtime.terrain(devices)

    def standing_in(cell: Cell, facing: int) -> Guard:
        return Guard(guard.kind, *cell.foot, facing, cell, cell)

    on_duty = standing_in(*post)
    places = (each.cell.centre for each in runtime.level.objectives if each.cell.row != post.cell.row)
    prizes_off_his_floor = [place for place in places if in_guards_view(on_duty, place, terrain)]

    def keeps_his_view(cell: Cell) -> bool:
        """Return whether a cell is no doorway, where he could be shut out, and keeps those prizes in his cone."""
        there = standing_in(cell, post.facing)
        return cell not in runtime.door_at and all(
            in_guards_view(there, each, terrain) for each in prizes_off_his_floor
        )

    cells = takewhile(keeps_his_view, floor)
    in_sight = (cell for cell in cells if terrain.can_see(on_duty.eye, standing_in(cell, post.facing).eye))
    return min(in_sight, key=lambda cell: abs(cell.foot[0] - spot[0]), default=post.cell)


def gaze_towards(guard: Guard, spot: Point) -> int:
    """Return the gaze with which a guard looks at a spot. It is raised if the spot is steeply above him."""
    x, y = guard.eye
    height = y - spot[1]
    return guard.type.look_up_degrees if height > TILE and 2 * height > abs(spot[0] - x) else 0


def move_gaze(guard: Guard) -> Guard:
    """Raise a guard's gaze a little while he attends to a spot overhead or pauses in a search, or else lower it."""
    if not guard.investigation or guard.is_running_for_a_bell:
        wanted = 0
    elif (swept := _gaze_of_glance(guard)) is not None:
        wanted = swept
    elif guard.pause and guard.alert_state == AlertState.SEARCHING:
        wanted = guard.type.look_up_degrees
    elif guard.detection.bend and guard.detection.unseen == 0 and guard.alert_state != AlertState.ALERT:
        wanted = guard.gaze  # To look towards the real place could take his eyes off the mirror.
    else:
        wanted = gaze_towards(guard, guard.investigation.spot)
    if wanted == guard.gaze:
        return guard
    return guard._replace(gaze=guard.gaze + max(-tuning.GAZE_TURN, min(wanted - guard.gaze, tuning.GAZE_TURN)))


def is_glancing_back(guard: Guard) -> bool:
    """Return whether a suspicious or searching guard has stopped to look behind him."""
    timings = guard.type
    return 0 < timings.glance_back_every <= guard.distracted and (
        guard.distracted % timings.glance_back_every < timings.glance_back_time
    )


def time_glances(runtime: LevelRuntime, devices: Devices, index: int, guard: Guard, events: list[Event]) -> Guard:
    """Count the time that a guard has been distracted, and turn him as a glance back begins and ends."""
    investigation = guard.investigation
    is_waking_a_colleague = investigation and investigation.chore and guard.is_hunting
    if not investigation or is_waking_a_colleague or guard.report or guard.alert_state == AlertState.ALERT:
        return guard._replace(distracted=0) if guard.distracted else guard
    if guard.detection.unseen == 0 or not guard.type.glance_back_every:
        return guard  # Nobody looks away from the thief.
    was_glancing = is_glancing_back(guard)
    guard = guard._replace(distracted=guard.distracted + 1)
    if is_glancing_back(guard) == was_glancing:
        return guard
    if was_glancing:
        return guard._replace(facing=sign(investigation.spot[0] - guard.x) or guard.facing)
    # In front of his post, or on a round, he has something to watch on each side.
    post = post_of(runtime, devices, index)
    facing = post.facing if post and (guard.x - post.cell.foot[0]) * post.facing <= 0 else -guard.facing
    if facing != guard.facing:
        events.append(GlancedBack(guard.centre, index))
    return guard._replace(facing=facing)


def _gaze_of_glance(guard: Guard) -> int | None:
    """Return the gaze that a glance calls for, if any. It is level as he turns round, and raised as he turns back."""
    timings = guard.type
    if not timings.glance_back_every or guard.detection.unseen == 0:
        return None
    sweep_time = timings.look_up_degrees // tuning.GAZE_TURN
    glances, since = divmod(guard.distracted + sweep_time, timings.glance_back_every)
    if not glances or since >= timings.glance_back_time + sweep_time:
        return None
    return timings.look_up_degrees if since >= timings.glance_back_time else 0
