"""One tick of the game, in the order that it happens."""

from collections.abc import Sequence

from bamf.geometry import TILE
from bamf.sim import tuning
from bamf.sim.events import Event, Landed, Noise, Refused, Teleported
from bamf.sim.guards.ai import first_guards, move_guards
from bamf.sim.guards.perception import perceive
from bamf.sim.light import light_on, scene_of
from bamf.sim.player.collision import find_footing, ride, travel
from bamf.sim.player.combat import drop_attack
from bamf.sim.player.controller import MoveInput, crouch, steer
from bamf.sim.player.interaction import interact
from bamf.sim.player.teleport import Refusal, arrive, destination
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import CameraState, Cause, Command, Death, Held, State, Status, Thief
from bamf.sim.terrain import sign
from bamf.sim.world.devices import first_devices, lift_boxes, run_devices, swing_doors
from bamf.sim.world.objectives import pursue_objectives


def first_state(runtime: LevelRuntime, thief: Thief | None = None) -> State:
    """With a `thief`, as when trying out part of a level, he takes the place of the one at the start."""
    state = unlit_first_state(runtime, thief)
    return state._replace(light=light_on(runtime, scene_of(runtime, state), state.thief.box))


def unlit_first_state(runtime: LevelRuntime, thief: Thief | None = None) -> State:
    level, devices = runtime.level, first_devices(runtime)
    x, y = level.start.foot
    thief = thief or Thief(x, y, facing=sign(level.width * TILE - 2 * x) or 1)
    thief = find_footing(thief, runtime.terrain(devices), lift_boxes(runtime, devices))
    return State(thief, first_guards(runtime), (CameraState(),) * len(level.cameras), devices)


def step(runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
    events: list[Event] = []
    if state.status != Status.PLAYING:
        return state, events
    before, using = state, Held.USE in command.held

    # The thief acts first, so a click is judged against the very world that was on screen.
    state = _move_thief(runtime, state, command, events)
    state = drop_attack(runtime, before.thief, state, events)
    if death := fall_death(runtime, state.thief, events):
        state = state._replace(death=death)
    else:
        state = interact(runtime, state, using, using and Held.USE not in before.held, events)
        state = pursue_objectives(runtime, state, events)

    state = move_guards(runtime, state, events)
    state = swing_doors(runtime, run_devices(runtime, state))
    state = _ride_lifts(runtime, before, state)._replace(tick=state.tick + 1, held=command.held)

    # Guards look last, so what they judge is exactly what the next frame shows.
    scene = scene_of(runtime, state)
    if (light := light_on(runtime, scene, state.thief.box)) != state.light:
        state = state._replace(light=light)
    return perceive(runtime, state, scene, events) if state.status == Status.PLAYING else state, events


def step_without_guards(runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
    """The part of a tick that moves the thief and the machines. Guards stand still, and light is not read."""
    events: list[Event] = []
    before, state = state, _move_thief(runtime, state, command, events)
    state = state._replace(death=fall_death(runtime, state.thief, events))
    if not state.death:
        state = interact(runtime, state, Held.USE in command.held, False, events)
        state = pursue_objectives(runtime, state, events)
    state = swing_doors(runtime, run_devices(runtime, state))
    return _ride_lifts(runtime, before, state)._replace(tick=state.tick + 1, held=command.held), events


def fatal_landing(thief: Thief, speed: int) -> Death | None:
    if speed >= tuning.FATAL:
        return Death(Cause.LANDING, speed)
    return Death(Cause.CAPTIVE, speed) if speed >= tuning.LOUD and thief.captive is not None else None


def is_in_pit(runtime: LevelRuntime, thief: Thief) -> bool:
    return thief.box.top >= runtime.level.height * TILE


def _move_thief(runtime: LevelRuntime, state: State, command: Command, events: list[Event]) -> State:
    thief, move = state.thief, MoveInput.read(command.held, state.held)
    terrain, lifts = runtime.terrain(state.devices), lift_boxes(runtime, state.devices)
    if command.teleport:
        centre = destination(thief, command.teleport, terrain)
        if not isinstance(centre, Refusal):
            events += Teleported(thief.centre, centre), Noise(centre, tuning.ARRIVAL_NOISE)
            arrived = arrive(thief, move, centre, terrain, lifts)
            tally = state.tally._replace(teleports=state.tally.teleports + 1)
            return state._replace(thief=arrived, tally=tally)
        events.append(Refused(command.teleport, centre))
    thief = steer(crouch(thief, move, terrain), move, terrain)
    return state._replace(thief=travel(thief, move, terrain, lifts, events))


def fall_death(runtime: LevelRuntime, thief: Thief, events: Sequence[Event]) -> Death | None:
    if is_in_pit(runtime, thief):
        return Death(Cause.PIT)
    speeds = [event.speed for event in events if isinstance(event, Landed)]
    return fatal_landing(thief, max(speeds)) if speeds else None


def _ride_lifts(runtime: LevelRuntime, before: State, state: State) -> State:
    if state.devices.lift_clocks == before.devices.lift_clocks:
        return state
    was = lift_boxes(runtime, before.devices)
    return state._replace(
        thief=ride(state.thief, runtime.terrain(state.devices), was, lift_boxes(runtime, state.devices))
    )
