"""What a guard finds amiss on his rounds: a fallen colleague, or a lamp that should be on."""

from functools import cached_property

from bamf.geometry import Point, within
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.guards.ai import roused
from bamf.sim.guards.senses import in_guards_view
from bamf.sim.light import LightBand, light_on
from bamf.sim.runtime import LevelRuntime
from bamf.sim.spatial_hash import SpatialHash
from bamf.sim.state import AlertState, Guard, InteractionKind, State, Task
from bamf.sim.terrain import Terrain


class AnomalyScan:
    """One tick's glances. Guards glance only now and then, which keeps the search off most ticks."""

    def __init__(self, runtime: LevelRuntime, state: State, scene: Scene, terrain: Terrain) -> None:
        self._runtime, self._state, self._scene, self._terrain = runtime, state, scene, terrain

    def glance(self, index: int, guard: Guard) -> Guard:
        if (self._state.tick + self._runtime.posts[index].row) % tuning.GLANCE:
            return guard
        if guard.ignore_ticks:
            return guard._replace(ignore_ticks=max(guard.ignore_ticks - tuning.GLANCE, 0))
        if guard.asleep or guard.chore or guard.alert_state == AlertState.ALERT or guard.unseen < tuning.METER_HOLDS:
            return guard
        for place, colleague in self._fallen.around(guard.eye):
            if in_guards_view(guard, place, self._terrain) and self._is_visible(colleague, guard.eye, place):
                return roused(
                    guard,
                    AlertState.SEARCHING,
                    self._state.guards[colleague].centre,
                    Task(InteractionKind.GUARD, colleague),
                )
        if guard.alert_state == AlertState.CALM:
            for place, (radius, switch) in self._dark_lamps.around(guard.eye):
                if within(guard.eye, place, radius) and self._terrain.can_see(guard.eye, place):
                    spot = self._runtime.level.switches[switch].cell.centre
                    return roused(guard, AlertState.SUSPICIOUS, spot, Task(InteractionKind.SWITCH, switch))
        return guard

    def _is_visible(self, colleague: int, eye: Point, place: Point) -> bool:
        """A body hides in the dark just as the thief does."""
        box = self._state.guards[colleague].box
        slumped = box._replace(top=box.bottom - tuning.CROUCHED_HEIGHT)
        return (
            within(eye, place, tuning.CHORE_REACH)
            or LightBand.of(light_on(self._runtime, self._scene, slumped)) != LightBand.DARK
        )

    @cached_property
    def _fallen(self) -> SpatialHash[int]:
        down = [
            (index, guard) for index, guard in enumerate(self._state.guards) if guard.alert_state == AlertState.DOWN
        ]
        return SpatialHash(((guard.x, guard.y - tuning.CROUCHED_HEIGHT // 2), index) for index, guard in down)

    @cached_property
    def _dark_lamps(self) -> SpatialHash[tuple[int, int]]:
        """Each lamp that a switch has put out, with its radius and that switch. Timed switches see to themselves."""
        level, state = self._runtime.level, self._state
        thrown = (index for index in indices(state.devices.thrown) if not level.switches[index].time)
        switch_for = {glyph: index for index in thrown for glyph in level.switches[index].wires}
        return SpatialHash(
            (lamp_def.cell.centre, (tuning.length(lamp_def.light.radius), switch_for[lamp_def.glyph]))
            for index, lamp_def in enumerate(level.lamps if switch_for else ())
            if lamp_def.on
            and lamp_def.glyph in switch_for
            and not self._runtime.is_lit(state, index)
            and not has(state.devices.snuffed, index)
        )
