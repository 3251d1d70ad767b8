"""What a click would do, worked out by the rules themselves."""

from enum import StrEnum, auto
from typing import NamedTuple

from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.events import Cushioned, Event, Landed
from bamf.sim.light import light_on, scene_of
from bamf.sim.machines import lift_boxes
from bamf.sim.stage import Stage
from bamf.sim.state import Stance, State, Thief
from bamf.sim.steering import Controls, steer
from bamf.sim.step import fatal_landing, is_in_pit
from bamf.sim.teleport import Refusal, arrive, destination
from bamf.sim.travel import travel

_LOOK_AHEAD = tuning.ticks(3)


class Landing(StrEnum):
    SOFT = auto()
    LOUD = auto()
    FATAL = auto()


class Preview(NamedTuple):
    """The thief on arriving, the light on him, and the fall that follows if the keys stay as they are."""

    thief: Thief
    light: int
    landing: Landing
    path: list[Point]


def preview(stage: Stage, state: State, aim: Point) -> Preview | Refusal:
    terrain = stage.terrain(state.machines)
    centre = destination(state.thief, aim, terrain)
    if isinstance(centre, Refusal):
        return centre
    controls = Controls.read(state.held, state.held)
    state = state._replace(thief=arrive(state.thief, controls, centre, terrain, lift_boxes(stage, state.machines)))
    return Preview(state.thief, light_on(stage, scene_of(stage, state), state.thief.box), *fall(stage, state))


def fall(stage: Stage, state: State, look_ahead: int | None = _LOOK_AHEAD) -> tuple[Landing, list[Point]]:
    """How the thief lands if the keys stay as they are, and where his feet go on the way."""
    terrain, lifts = stage.terrain(state.machines), lift_boxes(stage, state.machines)
    thief, controls = state.thief, Controls.read(state.held, state.held)
    path: list[Point] = []
    events: list[Event] = []
    while thief.stance == Stance.AIRBORNE and not any(isinstance(event, Cushioned) for event in events):
        # After this long he is at terminal speed, with nothing near to break the fall.
        if len(path) == look_ahead or is_in_pit(stage, thief):
            return Landing.FATAL, path
        thief = travel(steer(thief, controls, terrain), controls, terrain, lifts, events)
        path.append((thief.x, thief.y))
    speed = max((event.speed for event in events if isinstance(event, Landed)), default=0)
    landing = Landing.FATAL if fatal_landing(thief, speed) else Landing.LOUD if speed >= tuning.LOUD else Landing.SOFT
    return landing, path
