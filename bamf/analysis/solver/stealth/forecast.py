"""Forecasts when a place will be watched, by running each guard's own rules as if he were left alone.

A forecast is a bitset of `STEPS` moments, `STEP` ticks apart. It only guides the search: the simulation decides.
"""

from collections import defaultdict
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from bamf.analysis.solver.moves import MOVE_TICKS
from bamf.geometry import TILE, Box, Point, within
from bamf.sim import tuning
from bamf.sim.bitset import bitset_of
from bamf.sim.events import Noise
from bamf.sim.guards.ai import move_guards
from bamf.sim.guards.senses import SightTarget, camera_notices, guard_notices, hears, in_guards_view
from bamf.sim.light import LightBand, is_camera_on, light_on, scene_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, AlertState, Detection, Guard, State, Timers, Trail, counted_down
from bamf.sim.step import unlit_first_state

STEP = tuning.ticks(0.15)
STEPS = 256
ALWAYS = (1 << STEPS) - 1

_TRAIL_STEPS = (tuning.TRAIL_LASTS - MOVE_TICKS) // STEP  # how long a trail outlasts its move
_POSE_GRAIN = TILE // 2  # A guard sees much the same from any place within this.


class _Lone(NamedTuple):
    """A guard by himself, with the doors that are shut and those that he holds open."""

    number: int
    guard: Guard
    shut: int
    ajar: Timers = ()

    @property
    def held_open(self) -> int:
        return sum(1 << door for door, _ in self.ajar)


class Forecast:
    """Forecasts for one level. A guard's future is remembered, so a patrol is run only once."""

    def __init__(self, runtime: LevelRuntime) -> None:
        self._runtime = runtime
        self._unguarded = LevelRuntime(runtime.level.without_guards())
        first = unlit_first_state(runtime)
        self._nobody = first._replace(guards=tuple(g._replace(alert_state=AlertState.RESERVE) for g in first.guards))
        self._beats = [self._beat_of(index) for index in range(len(first.guards))]
        self._after_a_tick = lru_cache(maxsize=1 << 16)(self._run_a_tick)
        self._after_a_step = lru_cache(maxsize=1 << 16)(self._run_a_step)
        self._poses = lru_cache(maxsize=1024)(self._future_poses)

    def watched(self, now: State, there: State, is_arriving: bool = False) -> int:
        """Return the moments from `now` at which the thief would be noticed, with his place and the light as `there`.

        If he `is_arriving` by teleport, then being heard counts too, and so does his trail.
        """
        scene = scene_of(self._unguarded, there._replace(guards=()))
        band = LightBand.of(light_on(self._unguarded, scene, there.thief.box))
        target = SightTarget(there.thief, band, just_arrived=False)
        moments = self._watched_by_cameras(now.tick, there, target)
        for index, guard in enumerate(now.guards):
            if guard.alert_state not in OUT_OF_ACTION and moments != ALWAYS:
                moments |= self._watched_by_guard(index, guard, there, target, is_arriving)
        return moments

    def _watched_by_cameras(self, tick: int, there: State, target: SightTarget) -> int:
        terrain, moments = self._runtime.terrain(there.devices), 0
        for camera in self._runtime.level.cameras:
            seen = target._replace(band=LightBand.BRIGHT) if camera.has_beam else target
            is_in_range = camera_notices(camera._replace(cone=360), tick, seen, terrain)
            if is_in_range and is_camera_on(self._runtime, there, camera):
                ticks = range(tick, tick + STEPS * STEP, STEP)
                moments |= bitset_of([camera_notices(camera, each, seen, terrain) > 0 for each in ticks])
        return moments

    def _watched_by_guard(self, index: int, guard: Guard, there: State, target: SightTarget, is_arriving: bool) -> int:
        thief, devices, sight = target.thief, there.devices, guard.type.sight_range
        area = self._beats[index].union(guard.box)
        if guard.investigation:
            area = area.grown(sight, sight)
        if not area.grown(sight, sight).overlaps(thief.box):
            return 0
        doors = bitset_of([area.grown(TILE, TILE).overlaps(door) for door in self._runtime.door_boxes])
        shut = devices.shut | sum(1 << door for door, _ in devices.ajar)
        lone = _Lone(index, guard._replace(detection=Detection()), shut & doors)
        arrival, moments = Noise(thief.centre, tuning.ARRIVAL_NOISE), 0
        trail = _bright_points(there.trails[-1]) if is_arriving and guard.type.sees_trails and there.trails else []
        for (pose, held_open), when in self._poses(lone):
            terrain = self._runtime.terrain(devices._replace(shut=shut & ~held_open))
            is_torchlit = pose.torch and within(pose.centre, thief.centre, tuning.length(tuning.TORCH_RADIUS))
            seen = target._replace(band=LightBand.BRIGHT) if is_torchlit else target
            if guard_notices(pose, seen, terrain) or (is_arriving and hears(pose, arrival, terrain)):
                moments |= when
            if any(in_guards_view(pose, point, terrain) for point in trail):
                moments |= reduce(or_, (when >> age for age in range(_TRAIL_STEPS)))
        return moments

    def _future_poses(self, lone: _Lone) -> list[tuple[tuple[Guard, int], int]]:
        """Return each different pose that a guard will take, with the doors that he holds open, and its moments."""
        poses, moments = {}, defaultdict[tuple[int, ...], int](int)
        for moment in range(STEPS):
            guard, held_open = lone.guard, lone.held_open if lone.ajar else 0
            key = guard.x // _POSE_GRAIN, guard.y // _POSE_GRAIN, guard.facing, guard.gaze, guard.torch, guard.asleep
            poses[*key, held_open] = guard, held_open
            moments[*key, held_open] |= 1 << moment
            lone = self._after_a_step(lone)
        return [(pose, moments[key]) for key, pose in poses.items()]

    def _run_a_step(self, lone: _Lone) -> _Lone:
        for _ in range(STEP):
            lone = self._after_a_tick(lone)
        return lone

    def _run_a_tick(self, lone: _Lone) -> _Lone:
        devices = self._nobody.devices._replace(shut=lone.shut & ~lone.held_open, ajar=lone.ajar)
        state = move_guards(
            self._runtime, self._nobody._replace(devices=devices).with_guard(lone.number, lone.guard), []
        )
        return lone._replace(guard=state.guards[lone.number], ajar=counted_down(state.devices.ajar))

    def _beat_of(self, index: int) -> Box:
        """Return the box within which a calm guard stays."""
        return reduce(Box.union, (cell.box for cell, _ in self._runtime.patrol_route(index)))


def _bright_points(trail: Trail) -> list[Point]:
    """Return the ends and the middle of each bright stretch of a trail."""
    middles = [((start[0] + end[0]) // 2, (start[1] + end[1]) // 2) for start, end in trail.bright]
    return [*middles, *(point for stretch in trail.bright for point in stretch)]
