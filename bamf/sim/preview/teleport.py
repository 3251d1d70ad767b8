"""Predicts the result of a teleport, for the cursor."""

from typing import NamedTuple

from bamf.geometry import Point
from bamf.sim.events import ThiefHeard, TrailSeen
from bamf.sim.light import light_on, scene_of
from bamf.sim.player.controller import MoveInput
from bamf.sim.player.teleport import Refusal, arrive, destination
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.fall import Drop, Fall, FlightPredictor, Impacts, predict_flight
from bamf.sim.preview.look_ahead import whole_tick
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State, Thief, Trail
from bamf.sim.world.lifts import lift_boxes


class Preview(NamedTuple):
    """The thief on arrival, the light on him there, and the fall that follows if the buttons stay as they are.

    The trail, and who sees or hears the arrival, are filled in only for a level with a guard who answers the teleport.
    Guards are named by index, and include those whom the thief cannot see.
    """

    thief: Thief
    light: int
    fall: Fall
    drop: Drop | None = None
    trail: Trail | None = None
    trail_seen_by: tuple[int, ...] = ()  # the guards who see the trail as it appears
    heard_by: tuple[int, ...] = ()  # the guards who hear the arrival overhead, apart from its ordinary noise
    impacts: Impacts = Impacts()
    tripped: State | None = None  # the state, with its light, just after the arrival or its fall first throws a wire
    bend: Point | None = None  # the place on a mirror that the teleport goes by, if it is not straight


def preview(
    runtime: LevelRuntime, state: State, aim: Aim, predict: FlightPredictor = predict_flight
) -> Preview | Refusal:
    """Return what a click would do, or why it would be refused."""
    terrain = runtime.terrain(state.devices)
    commands = aim.commands(state.held)
    outcome = destination(state.thief, aim.place, terrain)
    if isinstance(outcome, Refusal):
        return outcome
    centre, bend = outcome
    move = MoveInput.read(commands[0].held, state.held)
    thief = arrive(state.thief, move, centre, terrain, lift_boxes(runtime, state.devices), events=[])
    fall, drop, impacts, tripped = predict(runtime, state, commands)
    after, events = whole_tick(runtime, state, commands[0])
    if tripped:
        # The look-ahead takes distant guards off duty, but their torches still shine.
        tripped = tripped._replace(guards=state.guards)
        tripped = tripped._replace(light=after.light if tripped.tick == after.tick else _light_in(runtime, tripped))
    trail = next((each for each in after.trails if each.tick > state.tick), None)
    seen_by = tuple(
        each.guard for each in events if isinstance(each, TrailSeen) and trail and each.leads_to == trail.end
    )
    heard_by = tuple(each.guard for each in events if isinstance(each, ThiefHeard))
    return Preview(thief, after.light, fall, drop, trail, seen_by, heard_by, impacts, tripped, bend)


def _light_in(runtime: LevelRuntime, state: State) -> int:
    return light_on(runtime, scene_of(runtime, state), state.thief.box)
