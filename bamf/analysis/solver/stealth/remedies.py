"""Works out where the thief could go to stop a guard or a camera from seeing him at a place."""

from collections.abc import Iterator

from bamf.analysis.solver.worlds import Goal, cell_over
from bamf.geometry import within
from bamf.level.model import GuardSpawn, SecurityCamera
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State


def spotters(runtime: LevelRuntime, state: State) -> Iterator[GuardSpawn | SecurityCamera]:
    """Yield the guards and the cameras that have the thief in view."""
    detections = *(guard.detection for guard in state.guards), *state.cameras
    watchers: tuple[GuardSpawn | SecurityCamera, ...] = *runtime.level.guards, *runtime.level.cameras
    return (each for each, detection in zip(watchers, detections, strict=True) if detection.unseen == 0)


def remedies(runtime: LevelRuntime, state: State) -> Iterator[Goal]:
    """Yield the lamps and switches that could hide the thief where he is, the doors that could, and his watchers."""
    level, terrain, thief = runtime.level, runtime.terrain(state.devices), state.thief.centre
    glyphs = {each.glyph for each in spotters(runtime, state)}
    for index, lamp in enumerate(level.lamps):
        is_near = within(lamp.cell.centre, thief, tuning.length(lamp.light.radius))
        if is_near and runtime.is_lit(state, index) and terrain.can_see(lamp.cell.centre, thief):
            glyphs.add(lamp.glyph)
            if lamp.fragile:
                yield (lamp.cell,)
    yield from (switch.cells for switch in level.switches if not glyphs.isdisjoint(switch.wires))
    for guard in state.guards:
        if guard.detection.unseen == 0:
            for index, box in enumerate(runtime.door_boxes):
                if level.doors[index].opens_by_hand and has(state.devices.pushed & ~state.devices.shut, index):
                    shut = runtime.terrain(state.devices._replace(shut=state.devices.shut | 1 << index))
                    if not shut.can_see(guard.eye, thief):
                        yield tuple(box.cells())
            yield (cell_over((guard.x, guard.y)),)
