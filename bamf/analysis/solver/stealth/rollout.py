"""Runs a move through the simulation with the guards in."""

from collections.abc import Callable
from functools import lru_cache

from bamf.analysis.solver.moves import Action, Move, Node
from bamf.analysis.solver.rollout import IDLE, USE, Rollout
from bamf.analysis.solver.stealth.tactics import disturbances, is_seen, is_stirred
from bamf.level import Level
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.player.combat import can_take_down
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command, Held, Stance, State
from bamf.sim.step import step

_LONGEST_STALK = tuning.ticks(4)
_LONGEST_DROP = tuning.ticks(1)
_LONGEST_WAIT = tuning.ticks(20)
_HEAD_START = tuning.ticks(0.1)  # A wait ends this long before the thief would be noticed.


class GuardedRuntime(LevelRuntime):
    """A runtime for a search among guards, with caches for the many states of doors and lamps that it visits."""

    def __init__(self, level: Level, unseen: bool) -> None:
        super().__init__(level)
        self.unseen = unseen  # Whether a run is lost once the thief is seen.
        self._cached_terrain = lru_cache(maxsize=256)(self._build_terrain)
        self._cached_lights = lru_cache(maxsize=256)(self._lights_that_are_on)
        self._cached_with_solids = lru_cache(maxsize=256)(Scene.with_solids)

    def is_lost(self, state: State) -> bool:
        return state.death is not None or (self.unseen and is_seen(state))


class GuardedRollout(Rollout):
    """A rollout that ends when the run is lost, and that knows the moves against guards."""

    _runtime: GuardedRuntime

    def wait(self, ticks: int) -> Node:
        """Press nothing for some ticks, and return the node that this leads to."""
        for _ in range(ticks):
            if not self._tick(IDLE):
                break
        return Node(self._state, self._parent, self._commands)

    def _act(self, move: Move) -> None:
        super()._act(move)
        if move.action == Action.DROP:
            self._fall()
        elif move.action == Action.STALK:
            self._stalk(move.target)
        elif move.action == Action.LIE_LOW:
            is_uneasy = disturbances if disturbances(self._state) else is_stirred
            self._wait_while(lambda: len(self._commands) < _LONGEST_WAIT and bool(is_uneasy(self._state)))
        elif move.action == Action.AWAIT_DOOR:
            self._wait_while(lambda: len(self._commands) < _LONGEST_WAIT and has(self._state.devices.shut, move.target))
        elif move.teleport and self._state.thief.stance == Stance.STANDING:
            # A lure works only once the guard has turned to it.
            while self._is_playing() and self._is_a_guard_about_to_turn():
                self._tick(Command(move.held))

    def _is_a_guard_about_to_turn(self) -> bool:
        is_early = len(self._commands) < tuning.ticks(0.5)
        return is_early and any(
            guard.startle and guard.startle.ticks <= _HEAD_START + 1 for guard in self._state.guards
        )

    def _fall(self) -> None:
        while self._is_playing() and self._state.thief.vy and len(self._commands) < _LONGEST_DROP:
            self._tick(IDLE)

    def _stalk(self, index: int) -> None:
        while self._is_playing() and len(self._commands) < _LONGEST_STALK:
            thief, guard = self._state.thief, self._state.guards[index]
            if guard.alert_state == AlertState.DOWN or (guard.x - thief.x) * guard.facing <= 0:
                return
            if can_take_down(thief, guard, self._runtime.terrain(self._state.devices)):
                self._tick(USE)
            else:
                self._tick(Command(Held.SNEAK | (Held.RIGHT if guard.facing > 0 else Held.LEFT)))

    def _wait_while(self, condition: Callable[[], bool]) -> None:
        """Wait as any rollout does, but stop just before a guard or a camera would notice the thief."""
        states = [self._state]
        while self._is_playing() and condition() and not self._must_stop():
            self._tick(IDLE)
            states.append(self._state)
            if _is_in_view(self._state):
                undone = min(_HEAD_START, len(states) - 1)
                self._state = states[-1 - undone]
                del self._commands[-undone:]
                return

    def _step(self, command: Command) -> State:
        return step(self._runtime, self._state, command, lazy_light=True)[0] if self._is_playing() else self._state

    def _is_playing(self) -> bool:
        return not (self._state.won or self._runtime.is_lost(self._state))


def _is_in_view(state: State) -> bool:
    detections = *state.cameras, *(guard.detection for guard in state.guards)
    return any(detection.unseen == 0 for detection in detections)
