"""The search's moves, which are macro actions that each last many ticks.

A move lasts at least `MOVE_TICKS` and teleports only on its first tick, so that routes have a human pace.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bamf.analysis.solver.worlds import Worlds
from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.items.carrying import available_carry
from bamf.sim.player.interaction import available_interaction
from bamf.sim.preview.release import predict_release
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held, InteractionKind, Stance, State

MOVE_TICKS = tuning.ticks(0.3)
_EVERY_ONE = -1  # a bitset with every bit set


class Action(Enum):
    """What a move does after any teleport. The last four are for guards."""

    HOLD = auto()  # Hold the move's keys.
    INTERACT = auto()  # Stop, and use what is in reach.
    DROP = auto()  # Fall until the fall ends.
    STALK = auto()  # Sneak up behind a guard, and take him down.
    LIE_LOW = auto()  # Keep still until the guards are calm.
    AWAIT_DOOR = auto()  # Keep still until a guard opens a door.


class Move(NamedTuple):
    """The keys to hold for one move, and the point to teleport to as it begins, if there is one."""

    held: Held = Held.NOTHING
    teleport: Point | None = None
    action: Action = Action.HOLD
    target: int = 0  # the index of the guard to stalk, or of the door to wait for
    noticed_in: State | None = None  # If a first try was noticed, its last state. This try waits for a better time.


class Node(NamedTuple):
    """A state in the search tree, with the move and the commands that led to it. A plain wait has no move."""

    state: State
    parent: "Node | None" = None
    commands: Sequence[Command] = ()
    move: Move | None = None


WAIT = Move()
INTERACT = Move(action=Action.INTERACT)
CARRY = Move(Held.CARRY)
_SIDES = Held.LEFT, Held.RIGHT


def key_moves(runtime: LevelRuntime, state: State) -> Iterator[Move]:
    """Yield the moves without a teleport that are worth trying from a state."""
    thief = state.thief
    yield WAIT
    yield from (Move(side | extra) for side in _SIDES for extra in (Held.NOTHING, Held.JUMP))
    if runtime.level.climbable.overlaps(thief.box.grown(0, 1)):
        yield from (Move(Held.UP), Move(Held.DOWN))
    if thief.stance != Stance.AIRBORNE:
        yield from (Move(Held.JUMP), Move(Held.DOWN), Move(Held.DOWN | Held.JUMP))
        yield from (Move(side | extra) for side in _SIDES for extra in (Held.SNEAK, Held.DOWN))


def is_worth_interacting(runtime: LevelRuntime, state: State, useful_switches: int) -> bool:
    """Say whether the use key would work an objective, open a door or throw a useful switch here.

    Lamps and bells are ignored, because `INTERACT` begins by putting out or muffling any that would take the key press.
    """
    devices = state.devices._replace(snuffed=_EVERY_ONE, muffled=_EVERY_ONE)
    interaction = available_interaction(runtime, state._replace(devices=devices))
    if interaction is None or (interaction.block_reason and state.thief.stance != Stance.STANDING):
        return False
    kind, target = interaction.task
    if kind == InteractionKind.DOOR:
        return not interaction.block_reason and has(state.devices.shut, target)
    return kind == InteractionKind.OBJECTIVE or (kind == InteractionKind.SWITCH and has(useful_switches, target))


def is_worth_carrying(runtime: LevelRuntime, state: State, worlds: Worlds) -> bool:
    """Say whether the carry key would pick up a sandbag here, or let one go so that it comes down on a plate."""
    if state.thief.carrying:
        arc = predict_release(runtime, state)
        return arc is not None and worlds.plate_under(arc.path[-1]) is not None
    carry = available_carry(runtime, state)
    return carry is not None and carry.item.is_heavy and not carry.block_reason
