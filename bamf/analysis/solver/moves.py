"""The search's moves. Each lasts at least PACE ticks and teleports only on its first, so routes have a human pace."""

from collections.abc import Iterator
from typing import NamedTuple

from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.player.interaction import available_interaction
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held, InteractionKind, Stance, State, Status
from bamf.sim.step import step

PACE = tuning.ticks(0.3)
_LONGEST_WORK = tuning.ticks(61)
_EVERY_LAMP = -1  # a mask with every bit set


class Move(NamedTuple):
    held: Held = Held.NOTHING
    teleport: Point | None = None


WORK = Move(Held.USE)
_SIDES = Held.LEFT, Held.RIGHT


def key_moves(runtime: LevelRuntime, state: State) -> Iterator[Move]:
    """Those worth trying from a state, without a teleport."""
    thief = state.thief
    yield Move()
    yield from (Move(side | extra) for side in _SIDES for extra in (Held.NOTHING, Held.JUMP))
    if runtime.level.terrain["ladder"].overlaps(thief.box.grown(0, 1)):
        yield from (Move(Held.UP), Move(Held.DOWN))
    if thief.stance != Stance.AIRBORNE:
        yield from (Move(Held.JUMP), Move(Held.DOWN), Move(Held.DOWN | Held.JUMP))
        yield from (Move(side | extra) for side in _SIDES for extra in (Held.SNEAK, Held.DOWN))


def is_worth_working(runtime: LevelRuntime, state: State, useful_switches: frozenset[int]) -> bool:
    """Lamps are left out, because the work begins by putting out any that would take the key press."""
    interaction = available_interaction(runtime, state._replace(devices=state.devices._replace(snuffed=_EVERY_LAMP)))
    if interaction is None or (interaction.block_reason and state.thief.stance != Stance.STANDING):
        return False
    kind, target = interaction.task
    if kind == InteractionKind.DOOR:
        return not interaction.block_reason and has(state.devices.shut, target)
    return kind == InteractionKind.OBJECTIVE or (kind == InteractionKind.SWITCH and target in useful_switches)


def make_move(runtime: LevelRuntime, state: State, move: Move) -> tuple[State, list[Command]]:
    commands: list[Command] = []

    def tick(command: Command) -> bool:
        nonlocal state
        commands.append(command)
        state, _ = step(runtime, state, command)
        return state.status == Status.PLAYING

    if move == WORK:
        playing = tick(Command())
        # He stops first, then holds on for as long as it takes, and then sits out any alarm.
        while playing and state.thief.vx and state.thief.stance == Stance.STANDING:
            playing = tick(Command())
        while (
            playing
            and (interaction := available_interaction(runtime, state))
            and interaction.task.kind == InteractionKind.LAMP
        ):
            playing = tick(Command(Held.USE)) and tick(Command())
        playing = playing and tick(Command(Held.USE))
        while playing and state.thief.task and len(commands) < _LONGEST_WORK:
            playing = tick(Command(Held.USE))
        while playing and (state.alarm or state.holding_out or len(commands) < PACE):
            playing = tick(Command())
        return state, commands
    # A jump needs its key to have been up, unless he is still rising with it held.
    if Held.JUMP in move.held & state.held and not state.thief.jumping:
        tick(Command(move.held & ~Held.JUMP))
    if tick(Command(move.held, move.teleport)):
        all(tick(Command(move.held)) for _ in range(PACE - 1))
    return state, commands
