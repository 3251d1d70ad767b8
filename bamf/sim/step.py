"""One tick of the game, in the order that it happens."""

from collections.abc import Sequence

from bamf.geometry import TILE
from bamf.sim import tuning
from bamf.sim.awareness import perceive
from bamf.sim.combat import drop_attack
from bamf.sim.events import Event, Landed, Noise, Refused, Teleported
from bamf.sim.guards import first_guards, move_guards
from bamf.sim.hands import use_hands
from bamf.sim.light import light_on, scene_of
from bamf.sim.machines import first_machines, lift_boxes, run_machines, swing_doors
from bamf.sim.objectives import pursue_objectives
from bamf.sim.stage import Stage
from bamf.sim.state import Cause, Command, Death, Held, Lens, State, Status, Thief
from bamf.sim.steering import Controls, crouch, steer
from bamf.sim.teleport import Refusal, arrive, destination
from bamf.sim.terrain import sign
from bamf.sim.travel import find_footing, ride, travel


def first_state(stage: Stage, thief: Thief | None = None) -> State:
    """With a `thief`, as when trying out part of a level, he takes the place of the one at the start."""
    state = unlit_first_state(stage, thief)
    return state._replace(light=light_on(stage, scene_of(stage, state), state.thief.box))


def unlit_first_state(stage: Stage, thief: Thief | None = None) -> State:
    level, machines = stage.level, first_machines(stage)
    x, y = level.start.foot
    thief = thief or Thief(x, y, facing=sign(level.width * TILE - 2 * x) or 1)
    thief = find_footing(thief, stage.terrain(machines), lift_boxes(stage, machines))
    return State(thief, first_guards(stage), (Lens(),) * len(level.watchers), machines)


def step(stage: Stage, state: State, command: Command) -> tuple[State, list[Event]]:
    events: list[Event] = []
    if state.status != Status.PLAYING:
        return state, events
    before, using = state, Held.USE in command.held

    # The thief acts first, so a click is judged against the very world that was on screen.
    state = _move_thief(stage, state, command, events)
    state = drop_attack(stage, before.thief, state, events)
    if death := fall_death(stage, state.thief, events):
        state = state._replace(death=death)
    else:
        state = use_hands(stage, state, using, using and Held.USE not in before.held, events)
        state = pursue_objectives(stage, state, events)

    state = move_guards(stage, state, events)
    state = swing_doors(stage, run_machines(stage, state))
    state = _ride_lifts(stage, before, state)._replace(tick=state.tick + 1, held=command.held)

    # Guards look last, so what they judge is exactly what the next frame shows.
    scene = scene_of(stage, state)
    if (light := light_on(stage, scene, state.thief.box)) != state.light:
        state = state._replace(light=light)
    return perceive(stage, state, scene, events) if state.status == Status.PLAYING else state, events


def step_without_guards(stage: Stage, state: State, command: Command) -> tuple[State, list[Event]]:
    """The part of a tick that moves the thief and the machines. Guards stand still, and light is not read."""
    events: list[Event] = []
    before, state = state, _move_thief(stage, state, command, events)
    state = state._replace(death=fall_death(stage, state.thief, events))
    if not state.death:
        state = use_hands(stage, state, Held.USE in command.held, False, events)
        state = pursue_objectives(stage, state, events)
    state = swing_doors(stage, run_machines(stage, state))
    return _ride_lifts(stage, before, state)._replace(tick=state.tick + 1, held=command.held), events


def fatal_landing(thief: Thief, speed: int) -> Death | None:
    if speed >= tuning.FATAL:
        return Death(Cause.LANDING, speed)
    return Death(Cause.CAPTIVE, speed) if speed >= tuning.LOUD and thief.captive is not None else None


def is_in_pit(stage: Stage, thief: Thief) -> bool:
    return thief.box.top >= stage.level.height * TILE


def _move_thief(stage: Stage, state: State, command: Command, events: list[Event]) -> State:
    thief, controls = state.thief, Controls.read(command.held, state.held)
    terrain, lifts = stage.terrain(state.machines), lift_boxes(stage, state.machines)
    if command.teleport:
        centre = destination(thief, command.teleport, terrain)
        if not isinstance(centre, Refusal):
            events += Teleported(thief.centre, centre), Noise(centre, tuning.ARRIVAL_NOISE)
            arrived = arrive(thief, controls, centre, terrain, lifts)
            tally = state.tally._replace(teleports=state.tally.teleports + 1)
            return state._replace(thief=arrived, tally=tally)
        events.append(Refused(command.teleport, centre))
    thief = steer(crouch(thief, controls, terrain), controls, terrain)
    return state._replace(thief=travel(thief, controls, terrain, lifts, events))


def fall_death(stage: Stage, thief: Thief, events: Sequence[Event]) -> Death | None:
    if is_in_pit(stage, thief):
        return Death(Cause.PIT)
    speeds = [event.speed for event in events if isinstance(event, Landed)]
    return fatal_landing(thief, max(speeds)) if speeds else None


def _ride_lifts(stage: Stage, before: State, state: State) -> State:
    if state.machines.lift_clocks == before.machines.lift_clocks:
        return state
    was = lift_boxes(stage, before.machines)
    return state._replace(
        thief=ride(state.thief, stage.terrain(state.machines), was, lift_boxes(stage, state.machines))
    )
