"""The search's moves, which are macro actions that each last many ticks.

A move lasts at least `MOVE_TICKS` and teleports only on its first tick, so that routes have a human pace.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bamf.analysis.solver.worlds import Worlds
from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.items.carrying import available_carry
from bamf.sim.player.interaction import available_interaction
from bamf.sim.preview.release import predict_release
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held, InteractionKind, Stance, State, Status
from bamf.sim.step import step
from bamf.sim.world.interlocks import is_stalled

MOVE_TICKS = tuning.ticks(0.3)
_MAX_INTERACT_TICKS = tuning.ticks(61)
_EVERY_ONE = -1  # a bitset with every bit set


class Move(NamedTuple):
    """The keys to hold for one move, and the point to teleport to as it begins, if there is one."""

    held: Held = Held.NOTHING
    teleport: Point | None = None


INTERACT = Move(Held.USE)
CARRY = Move(Held.CARRY)
_SIDES = Held.LEFT, Held.RIGHT


def key_moves(runtime: LevelRuntime, state: State) -> Iterator[Move]:
    """Yield the moves without a teleport that are worth trying from a state."""
    thief = state.thief
    yield Move()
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


def simulate_move(
    runtime: LevelRuntime, state: State, move: Move, must_stop: Callable[[], bool]
) -> tuple[State, list[Command]]:
    """Play a move from a state, and return the state after it and the command of each of its ticks."""
    rollout = _Rollout(runtime, state)
    if move == INTERACT:
        rollout.interact()
    else:
        rollout.hold(move)
    if move in (INTERACT, CARRY, Move()):
        rollout.wait_out_clocks(must_stop)
    return rollout.state, rollout.commands


class _Rollout:
    """A short run of the simulation, which keeps the commands that it has played."""

    def __init__(self, runtime: LevelRuntime, state: State) -> None:
        self._runtime = runtime
        self.state = state
        self.commands: list[Command] = []

    def hold(self, move: Move) -> None:
        """Make the move's teleport, if it has one, and hold its keys for `MOVE_TICKS`."""
        # A jump needs its key to have been up, unless the thief is still rising with it held.
        if Held.JUMP in move.held & self.state.held and not self.state.thief.jumping:
            self._tick(Command(move.held & ~Held.JUMP))
        if Held.CARRY in move.held & self.state.held:
            self._tick(Command())
        for command in [Command(move.held, move.teleport), *[Command(move.held)] * (MOVE_TICKS - 1)]:
            if not self._tick(command):
                break

    def interact(self) -> None:
        """Stop, use up the lamps and bells in reach, and hold the use key to finish the work."""
        idle, use = Command(), Command(Held.USE)
        playing = self._tick(idle)
        while playing and self.state.thief.vx and self.state.thief.stance == Stance.STANDING:
            playing = self._tick(idle)
        while playing and self._would_use_a_lamp_or_bell():
            playing = self._tick(use) and (self.state.thief.task is not None or self._tick(idle))
        playing = playing and self._tick(use)
        while playing and self.state.thief.task and len(self.commands) < _MAX_INTERACT_TICKS:
            playing = self._tick(use)
        while playing and len(self.commands) < MOVE_TICKS:
            playing = self._tick(idle)

    def wait_out_clocks(self, must_stop: Callable[[], bool]) -> None:
        """Wait until any alarm is over and each holdout is done or has stalled, or until the search's time is up."""
        while self.state.status == Status.PLAYING and (self.state.alarm or self._is_holding_out()):
            if must_stop():
                return
            self._tick(Command())

    def _is_holding_out(self) -> bool:
        return any(not is_stalled(self._runtime, self.state, index) for index, _ in self.state.holding_out)

    def _would_use_a_lamp_or_bell(self) -> bool:
        interaction = available_interaction(self._runtime, self.state)
        if interaction is None or interaction.block_reason:
            return False
        return interaction.task.kind in (InteractionKind.LAMP, InteractionKind.BELL)

    def _tick(self, command: Command) -> bool:
        """Play one command, and say whether the run goes on."""
        self.commands.append(command)
        self.state, _ = step(self._runtime, self.state, command)
        return self.state.status == Status.PLAYING
