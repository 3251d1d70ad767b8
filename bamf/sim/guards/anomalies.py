"""Guards notice two things that are out of place: a fallen colleague, and a lamp that should be on."""

from functools import cached_property

from bamf.geometry import Box, Point, within
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.guards.ai import start_investigating
from bamf.sim.guards.senses import guards_line_to
from bamf.sim.light import LightBand, light_on
from bamf.sim.runtime import LevelRuntime
from bamf.sim.spatial_hash import SpatialHash
from bamf.sim.state import AlertState, Guard, InteractionKind, State, Task
from bamf.sim.terrain import Terrain


class AnomalyScan:
    """One tick's search for anomalies. Each guard glances only now and then, so most ticks search nothing."""

    def __init__(self, runtime: LevelRuntime, state: State, scene: Scene, terrain: Terrain) -> None:
        self._runtime = runtime
        self._state = state
        self._scene = scene
        self._terrain = terrain

    def glance(self, index: int, guard: Guard) -> Guard:
        """Return the guard with a new chore, if it is his turn to look and he sees something to put right."""
        if not is_turn_to_glance(self._runtime, self._state.tick, index, guard):
            return guard
        if guard.ignore_ticks:
            return guard._replace(ignore_ticks=max(guard.ignore_ticks - guard.type.glance_every, 0))
        if guard.asleep or not guard.type.farthest_errand or _is_busy(guard):
            return guard
        for place, colleague in self._fallen.around(guard.eye, guard.type.sight_range):
            fallen = self._state.guards[colleague]
            if makes_out(self._runtime, self._scene, self._terrain, guard, place, fallen.slumped_box):
                chore = Task(InteractionKind.GUARD, colleague)
                return start_investigating(guard, AlertState.SEARCHING, fallen.centre, chore)
        if guard.alert_state == AlertState.CALM:
            for place, (radius, switch) in self._dark_lamps.around(guard.eye, guard.type.sight_range):
                if within(guard.eye, place, radius) and self._terrain.can_see(guard.eye, place):
                    spot = self._runtime.level.switches[switch].cell.centre
                    return start_investigating(guard, AlertState.SUSPICIOUS, spot, Task(InteractionKind.SWITCH, switch))
        return guard

    @cached_property
    def _fallen(self) -> SpatialHash[int]:
        """The index of each guard who is down, filed under the centre of his slumped body."""
        bodies = (
            ((guard.x, guard.y - guard.type.slumped_height // 2), index)
            for index, guard in enumerate(self._state.guards)
            if guard.can_be_found
        )
        return SpatialHash(bodies, self._runtime.longest_sight)

    @cached_property
    def _dark_lamps(self) -> SpatialHash[tuple[int, int]]:
        """The radius and the switch of each lamp that has been switched off by a lever that does not spring back."""
        level, state = self._runtime.level, self._state
        thrown = (
            index for index in indices(state.devices.thrown & ~self._runtime.sensors) if not level.switches[index].time
        )
        locked = self._runtime.locked_down(state.lockdown.stage)
        switch_for = {glyph: index for index in thrown for glyph in level.switches[index].wires if glyph not in locked}
        lamps = (
            (lamp.cell.centre, (tuning.length(lamp.light.radius), switch_for[lamp.glyph]))
            for index, lamp in enumerate(level.lamps if switch_for else ())
            if lamp.on
            and lamp.glyph in switch_for
            and not self._runtime.is_lit(state, index)
            and not has(state.devices.snuffed, index)
        )
        return SpatialHash(lamps, self._runtime.longest_sight)


def is_turn_to_glance(runtime: LevelRuntime, tick: int, index: int, guard: Guard) -> bool:
    """Return whether a guard looks for things out of place on this tick. Guards on different rows take turns."""
    return not (tick + runtime.posts[index].row) % guard.type.glance_every


def makes_out(runtime: LevelRuntime, scene: Scene, terrain: Terrain, guard: Guard, place: Point, box: Box) -> bool:
    """Return whether a thing at a place is in a guard's view, and near or lit enough. Darkness hides things too."""
    line = guards_line_to(guard, place, terrain)
    if not line:
        return False
    if line.is_within(guard.type.chore_reach):
        return True
    needed = LightBand.DIM if line.is_within(guard.type.dim_sight_range) else LightBand.BRIGHT
    return LightBand.of(light_on(runtime, scene, box, is_far=True)) >= needed


def _is_busy(guard: Guard) -> bool:
    """Return whether a guard already has a chore or news, or has just had the thief in view."""
    if guard.report or (guard.investigation and guard.investigation.chore):
        return True
    return guard.alert_state == AlertState.ALERT or guard.detection.unseen < tuning.METER_HOLDS
