"""The trail that a teleport leaves. A sentry who sees a bright stretch of it turns towards its end."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from bamf.geometry import Point, sign, square_distance
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import Event, Noise, Teleported, TrailSeen
from bamf.sim.guards.ai import start_investigating, startled
from bamf.sim.guards.attention import gaze_towards
from bamf.sim.guards.senses import hears, hears_overhead, in_guards_view
from bamf.sim.light import LightBand, light_at
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, AlertState, Guard, State, Trail
from bamf.sim.terrain import Terrain


def update_trails(runtime: LevelRuntime, state: State, scene: Scene, events: list[Event]) -> State:
    """Drop the trails that have faded, add this tick's, and let the guards look for them."""
    made = [_make_trail(runtime, scene, state.tick, event) for event in events if isinstance(event, Teleported)]
    if not (made or state.trails):
        return state
    terrain, guards, trails = runtime.terrain(state.devices), list(state.guards), []
    for trail in (*state.trails, *made):
        age = state.tick - trail.tick
        if age < tuning.TRAIL_LASTS:
            is_looked_for = trail.bright and not age % tuning.TRAIL_LOOK_EVERY
            trails.append(_look_for(trail, not age, guards, terrain, events) if is_looked_for else trail)
    return state._replace(guards=tuple(guards), trails=tuple(trails))


def _make_trail(runtime: LevelRuntime, scene: Scene, tick: int, teleport: Teleported) -> Trail:
    trail = Trail(teleport.start, teleport.place, tick, bright=(), bend=teleport.bend)
    stretches = (each for leg in pairwise(trail.corners) for each in _bright_stretches(runtime, scene, *leg))
    return trail._replace(bright=tuple(stretches))


def _bright_stretches(runtime: LevelRuntime, scene: Scene, start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
    """Cut a line into pieces, read the light at the middle of each, and join the bright ones."""
    points = _divide(start, end)
    is_bright = [LightBand.of(light) == LightBand.BRIGHT for light in light_at(runtime, scene, points[1::2])]
    first = 0
    for bright, pieces in groupby(is_bright):
        last = first + 2 * len(list(pieces))
        if bright:
            yield points[first], points[last]
        first = last


@lru_cache(maxsize=256)
def _divide(start: Point, end: Point) -> tuple[Point, ...]:
    """Return the ends and the middles of a line's pieces in turn. Rounding is towards `start`, as in a mirror image."""
    halves = 2 * (math.isqrt(square_distance(start, end)) // tuning.TRAIL_PIECE + 1)
    dx, dy = end[0] - start[0], end[1] - start[1]
    return tuple((start[0] + int(dx * step / halves), start[1] + int(dy * step / halves)) for step in range(halves + 1))


def _look_for(trail: Trail, is_new: bool, guards: list[Guard], terrain: Terrain, events: list[Event]) -> Trail:
    """Turn each guard who sees a trail for the first time, and return the trail with those who know of it."""
    noticed_by, arrival = trail.noticed_by, Noise(trail.end, tuning.ARRIVAL_NOISE)
    for index, guard in enumerate(guards):
        if not guard.type.sees_trails or guard.alert_state in OUT_OF_ACTION or has(noticed_by, index):
            continue
        # An old trail does not draw a guard's eyes off the thief himself.
        is_looking = not guard.asleep and (is_new or guard.detection.unseen > 0)
        if is_looking and (spot := next(_points_in_view(trail, guard, terrain), None)):
            events.append(TrailSeen(guard.centre, index, spot, trail.end))
            guards[index] = _turn_towards(guard, trail.end)
            noticed_by |= 1 << index
        elif is_new and (hears(guard, arrival, terrain) or hears_overhead(guard, trail.end, terrain)):
            noticed_by |= 1 << index  # One teleport is one disturbance, even if he sees its trail when he turns.
    return trail._replace(noticed_by=noticed_by)


def _points_in_view(trail: Trail, guard: Guard, terrain: Terrain) -> Iterator[Point]:
    """Yield the middles of a trail's bright pieces that a guard sees."""
    (x, y), reach = guard.eye, guard.type.sight_range
    for start, end in trail.bright:
        is_ahead = max((start[0] - x) * guard.facing, (end[0] - x) * guard.facing) >= 0
        is_near = all(min(a, b) - reach <= at <= max(a, b) + reach for a, b, at in zip(start, end, (x, y), strict=True))
        if (is_ahead or terrain.mirrors.lines) and is_near:
            yield from (point for point in _divide(start, end)[1::2] if in_guards_view(guard, point, terrain))


def _turn_towards(guard: Guard, spot: Point) -> Guard:
    """Startle a guard, or if he is alert swing him round at once with his aim kept."""
    if guard.alert_state != AlertState.ALERT:
        return startled(guard, spot, urgent=False)
    facing = sign(spot[0] - guard.x) or guard.facing
    swung = guard._replace(facing=facing, gaze=gaze_towards(guard, spot), startle=None)
    return start_investigating(swung, AlertState.ALERT, spot)
