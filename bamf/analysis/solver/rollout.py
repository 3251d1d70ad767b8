"""Runs a move through the simulation."""

from collections.abc import Callable

from bamf.analysis.solver.moves import CARRY, MOVE_TICKS, WAIT, Action, Move, Node
from bamf.sim import tuning
from bamf.sim.player.interaction import available_interaction
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held, InteractionKind, Stance, State, Status
from bamf.sim.step import step
from bamf.sim.world.interlocks import is_stalled

IDLE, USE = Command(), Command(Held.USE)
_MAX_INTERACT_TICKS = tuning.ticks(61)


class Rollout:
    """A short run of the simulation from a node, which keeps the commands that it has played."""

    def __init__(self, runtime: LevelRuntime, parent: Node, must_stop: Callable[[], bool]) -> None:
        self._runtime = runtime
        self._parent = parent
        self._must_stop = must_stop
        self._state = parent.state
        self._commands: list[Command] = []

    def play(self, move: Move) -> Node:
        """Play a move, and return the node that it leads to."""
        self._act(move)
        if move.action == Action.INTERACT or move in (CARRY, WAIT):
            self._wait_while(self._is_a_clock_running)
        return Node(self._state, self._parent, self._commands, move)

    def _act(self, move: Move) -> None:
        if move.action == Action.INTERACT:
            self._interact()
        else:
            self._hold(move)

    def _hold(self, move: Move) -> None:
        """Make the move's teleport, if it has one, and hold its keys for `MOVE_TICKS`."""
        # A jump needs its key to have been up, unless the thief is still rising with it held.
        if Held.JUMP in move.held & self._state.held and not self._state.thief.jumping:
            self._tick(Command(move.held & ~Held.JUMP))
        if Held.CARRY in move.held & self._state.held:
            self._tick(IDLE)
        for command in [Command(move.held, move.teleport), *[Command(move.held)] * (MOVE_TICKS - 1)]:
            if not self._tick(command):
                break

    def _interact(self) -> None:
        """Stop, use up the lamps and bells in reach, and hold the use key to finish the work."""
        playing = self._tick(IDLE)
        while playing and self._state.thief.vx and self._state.thief.stance == Stance.STANDING:
            playing = self._tick(IDLE)
        while playing and self._would_use_a_lamp_or_bell() and len(self._commands) < _MAX_INTERACT_TICKS:
            playing = self._tick(USE) and (self._state.thief.task is not None or self._tick(IDLE))
        playing = playing and self._tick(USE)
        while playing and self._state.thief.task and len(self._commands) < _MAX_INTERACT_TICKS:
            playing = self._tick(USE)
        while playing and len(self._commands) < MOVE_TICKS:
            playing = self._tick(IDLE)

    def _wait_while(self, condition: Callable[[], bool]) -> None:
        """Press nothing for as long as a condition holds, or until the search must stop."""
        while self._is_playing() and condition() and not self._must_stop():
            self._tick(IDLE)

    def _is_a_clock_running(self) -> bool:
        """Say whether an alarm is sounding, or a holdout is under way and has not stalled."""
        state = self._state
        return bool(state.alarm) or any(not is_stalled(self._runtime, state, index) for index, _ in state.holding_out)

    def _would_use_a_lamp_or_bell(self) -> bool:
        interaction = available_interaction(self._runtime, self._state)
        if interaction is None or interaction.block_reason:
            return False
        return interaction.task.kind in (InteractionKind.LAMP, InteractionKind.BELL)

    def _tick(self, command: Command) -> bool:
        """Play one command, and say whether the run goes on."""
        self._commands.append(command)
        self._state = self._step(command)
        return self._is_playing()

    def _step(self, command: Command) -> State:
        return step(self._runtime, self._state, command)[0]

    def _is_playing(self) -> bool:
        return self._state.status == Status.PLAYING
