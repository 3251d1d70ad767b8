"""One tick of the thief's movement: a teleport, or else steering and collision."""

from collections.abc import Sequence

from bamf.geometry import Box
from bamf.sim import tuning
from bamf.sim.events import (
    Event,
    LadderGrabbed,
    LedgeGrabbed,
    MantleStarted,
    Noise,
    SlideStarted,
    SprintStarted,
    Teleported,
    TeleportRefused,
)
from bamf.sim.player.collision import move_and_collide
from bamf.sim.player.controller import MoveInput, crouch, steer
from bamf.sim.player.falling import forget_finished_fall
from bamf.sim.player.teleport import Refusal, arrive, destination
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Stance, State, Thief
from bamf.sim.terrain import Terrain
from bamf.sim.world.boards import remove_broken_boards
from bamf.sim.world.lifts import lift_boxes

_ON_ENTERING = {Stance.HANGING: LedgeGrabbed, Stance.MANTLING: MantleStarted, Stance.CLIMBING: LadderGrabbed}


def move_thief(runtime: LevelRuntime, state: State, command: Command, events: list[Event]) -> State:
    """Teleport the thief if the command asks and the rules allow, and otherwise move him as the held keys say."""
    thief, move = state.thief, MoveInput.read(command.held, state.held)
    terrain, lifts = runtime.terrain(state.devices), lift_boxes(runtime, state.devices)
    if command.teleport:
        outcome = destination(thief, command.teleport, terrain)
        if not isinstance(outcome, Refusal):
            centre, bend = outcome
            events += Teleported(centre, thief.centre, thief, bend), Noise(centre, tuning.ARRIVAL_NOISE)
            arrived = arrive(thief, move, centre, terrain, lifts, events)
            if runtime.has_wary_guards:
                arrived = _note_how_the_fall_was_built(thief, arrived)
            _report_new_move(thief, arrived, events)
            return state._replace(thief=arrived, tally=state.tally._replace(teleports=state.tally.teleports + 1))
        events.append(TeleportRefused(command.teleport, outcome))
    moved = move_without_teleport(thief, move, terrain, lifts, events)
    _report_new_move(thief, moved, events)
    state = state._replace(thief=moved)
    return remove_broken_boards(state, events) if runtime.level.board_groups else state


def move_without_teleport(
    thief: Thief, move: MoveInput, terrain: Terrain, lifts: Sequence[Box], events: list[Event]
) -> Thief:
    """Return the thief after one tick of crouching, steering and moving."""
    steered = steer(crouch(thief, move, terrain), move, terrain, events)
    return forget_finished_fall(move_and_collide(steered, move, terrain, lifts, events))


def _note_how_the_fall_was_built(before: Thief, arrived: Thief) -> Thief:
    """Record what decides whether a sentry is ready for a drop attack that follows a teleport."""
    if arrived.vy >= tuning.LOUD:
        return arrived._replace(arrived_slowly=False, fall_built_at=before.fall_built_at or before.centre)
    return arrived._replace(arrived_slowly=arrived.stance == Stance.AIRBORNE, fall_built_at=None)


def _report_new_move(before: Thief, after: Thief, events: list[Event]) -> None:
    """Raise the event for a move that the thief has begun.

    This waits until he has moved, because a collision or a teleport can undo what steering began.
    """
    if after.stance != before.stance and after.stance in _ON_ENTERING:
        events.append(_ON_ENTERING[after.stance](after.feet))
    elif abs(after.vx) > tuning.SNEAK and after.stance == Stance.STANDING:
        if abs(before.vx) <= tuning.SNEAK and not after.is_hurtling:
            events.append(SprintStarted(after.feet))
        if after.crouched and not before.crouched:
            events.append(SlideStarted(after.feet))
