"""What a guard finds amiss on his rounds: a fallen colleague, or a lamp that should be on."""

from functools import cached_property

from bamf.geometry import Point
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.guards import roused
from bamf.sim.light import Band, light_on
from bamf.sim.nearby import Nearby
from bamf.sim.senses import in_guards_view
from bamf.sim.stage import Stage
from bamf.sim.state import Guard, Job, Mood, State, Task, has, indices
from bamf.sim.terrain import Terrain, within


class Rounds:
    """One tick's glances. Guards glance only now and then, which keeps the search off most ticks."""

    def __init__(self, stage: Stage, state: State, scene: Scene, terrain: Terrain) -> None:
        self._stage, self._state, self._scene, self._terrain = stage, state, scene, terrain

    def glance(self, index: int, guard: Guard) -> Guard:
        if (self._state.tick + self._stage.homes[index].row) % tuning.GLANCE:
            return guard
        if guard.heedless:
            return guard._replace(heedless=max(guard.heedless - tuning.GLANCE, 0))
        if guard.asleep or guard.chore or guard.mood == Mood.ALERT or guard.unseen < tuning.METER_HOLDS:
            return guard
        for place, colleague in self._fallen.around(guard.eye):
            if in_guards_view(guard, place, self._terrain) and self._is_visible(colleague, guard.eye, place):
                return roused(guard, Mood.SEARCHING, self._state.guards[colleague].centre, Task(Job.GUARD, colleague))
        if guard.mood == Mood.CALM:
            for place, (radius, switch) in self._dark_lamps.around(guard.eye):
                if within(guard.eye, place, radius) and self._terrain.can_see(guard.eye, place):
                    spot = self._stage.level.switches[switch].cell.centre
                    return roused(guard, Mood.SUSPICIOUS, spot, Task(Job.SWITCH, switch))
        return guard

    def _is_visible(self, colleague: int, eye: Point, place: Point) -> bool:
        """A body hides in the dark just as the thief does."""
        box = self._state.guards[colleague].box
        slumped = box._replace(top=box.bottom - tuning.CROUCHED_HEIGHT)
        return (
            within(eye, place, tuning.CHORE_REACH) or Band.of(light_on(self._stage, self._scene, slumped)) != Band.DARK
        )

    @cached_property
    def _fallen(self) -> Nearby[int]:
        down = [(index, guard) for index, guard in enumerate(self._state.guards) if guard.mood == Mood.DOWN]
        return Nearby(((guard.x, guard.y - tuning.CROUCHED_HEIGHT // 2), index) for index, guard in down)

    @cached_property
    def _dark_lamps(self) -> Nearby[tuple[int, int]]:
        """Each lamp that a switch has put out, with its radius and that switch. Timed switches see to themselves."""
        level, state = self._stage.level, self._state
        thrown = (index for index in indices(state.machines.thrown) if not level.switches[index].time)
        switch_for = {glyph: index for index in thrown for glyph in level.switches[index].wires}
        return Nearby(
            (fixture.cell.centre, (tuning.length(fixture.lamp.radius), switch_for[fixture.glyph]))
            for index, fixture in enumerate(level.fixtures if switch_for else ())
            if fixture.on
            and fixture.glyph in switch_for
            and not self._stage.is_lit(state, index)
            and not has(state.machines.snuffed, index)
        )
