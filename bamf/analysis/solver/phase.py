"""One phase of the search: moving about while the objectives, doors and switches stay as they are."""

from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

import numpy as np

from bamf.analysis.solver.frontier import Frontier
from bamf.analysis.solver.moves import PACE, WORK, Move, is_worth_working, key_moves
from bamf.analysis.solver.navigation import UNREACHABLE, Navigation
from bamf.geometry import TILE, Cell
from bamf.geometry.masks import Mask
from bamf.replay.format import aim_at
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held, Stance, State
from bamf.sim.world.lifts import lift_boxes
from bamf.sim.world.objectives import exit_is_open

_SPEED_STEP = tuning.speed(6)
# What a move costs beyond the cells that it leaves to go. Teleports to a floor come first, being few and safe.
_KEYS_COST, _JUMP_COST, _AIR_RISK, _SPEED_RISK = 3.0, 1.0, 2.0, 3.0
# Risk is weighed in turn by each of these. Boldness finds mid-air chains, caution finds its feet again, and
# recklessness gathers speed for a spring.
_TEMPERS = 1.0, 8.0, -1.0
_AT_ONCE = -1e6


class Node(NamedTuple):
    state: State
    parent: "Node | None"
    commands: list[Command]


def phase_key(state: State) -> Hashable:
    devices = state.devices
    return state.taken, state.done, devices.thrown, devices.pushed


class Phase:
    def __init__(self, runtime: LevelRuntime, navigation: Navigation, root: State, effort: int) -> None:
        self._runtime, self._navigation, self.effort = runtime, navigation, effort
        self._frontier, self._barred = Frontier(runtime.level.width, runtime.level.height), navigation.barred(root)
        self._nodes: list[Node] = []
        self._moves: list[Move] = []
        self._visited: set[Hashable] = set()
        self._aimed: dict[Hashable, Mask] = {}
        self._goals = self._choose_goals(root)
        self._tempers = _TEMPERS if any(runtime.level.terrain["spring"].rows) else _TEMPERS[:2]
        self._turns = count(len(self._tempers))

    @property
    def is_open(self) -> bool:
        return bool(self._goals and self._frontier)

    def next_move(self) -> tuple[Node, Move]:
        """The nearest goal gets every second turn, the next every fourth, and so on, so none can trap the search."""
        turn, temper = divmod(next(self._turns), len(self._tempers))
        rank = (turn & -turn).bit_length() - 1
        goal = self._goals[rank if rank < min(len(self._goals), 3) else turn // 8 % len(self._goals)]
        node, number = self._frontier.take(self._navigation.distances(goal, self._barred), self._tempers[temper])
        if number < 0:
            return self._nodes[node], self._moves[~number]
        held = Held.JUMP if number % 2 else Held.DOWN if self._nodes[node].state.thief.crouched else Held.NOTHING
        return self._nodes[node], Move(held, aim_at(*self._navigation.aims[number // 2].tolist()))

    def visit(self, node: Node) -> None:
        """Think of the moves from a state, unless one much like it has been here before."""
        state, key = node.state, self._likeness(node.state)
        if key in self._visited:
            return
        self._visited.add(key)
        self._nodes.append(node)
        here = self._navigation.index(_cell_of(state))
        if is_worth_working(self._runtime, state, self._navigation.useful_switches):
            self._add_move(WORK, here, _AT_ONCE)
        for move in key_moves(self._runtime, state):
            self._add_move(
                move,
                here,
                _KEYS_COST - _launch_height(-state.thief.vy),
                _air_risk(state.thief.vy) if state.thief.stance == Stance.AIRBORNE else 0,
            )
        for lift in lift_boxes(self._runtime, state.devices):
            aim = aim_at(lift.centre[0] / TILE, lift.top / TILE - 1.5)
            if self._runtime.terrain(state.devices).can_see(state.thief.eye, aim):
                self._add_move(
                    Move(teleport=aim), self._navigation.index(Cell(aim[0] // TILE, aim[1] // TILE)), _KEYS_COST
                )
        self._add_teleports(state, state.thief.vy, jump=False)
        if state.thief.stance != Stance.AIRBORNE:
            self._add_teleports(state, -tuning.JUMP, jump=True)

    def _add_move(self, move: Move, cell: int, cost: float, risk: float = 0) -> None:
        self._frontier.add(len(self._nodes) - 1, ~len(self._moves), cell, cost, risk)
        self._moves.append(move)

    def _add_teleports(self, state: State, vy: int, jump: bool) -> None:
        """Where he arrives matters and where he came from does not, so each aim is tried once at each speed."""
        navigation, thief = self._navigation, state.thief
        speed = round(vy / _SPEED_STEP)
        key = speed, thief.crouched, _seconds_left(state)
        if key not in self._aimed:
            pointless = navigation.aim_on_floor & ~navigation.aim_cushioned if jump or vy >= tuning.FATAL else False
            self._aimed[key] = np.zeros(len(navigation.aims), np.bool_) | pointless
        fresh = navigation.reachable(state, self._aimed[key])
        self._aimed[key][fresh] = True
        risks = np.where(navigation.aim_on_floor[fresh], 0, _air_risk(vy))
        costs = _JUMP_COST * jump - navigation.aim_on_spring[fresh] * _launch_height(vy)
        self._frontier.add(len(self._nodes) - 1, 2 * fresh + jump, navigation.aim_cells[fresh], costs, risks)

    def _likeness(self, state: State) -> Hashable:
        thief, lifts = state.thief, zip(self._navigation.lift_tracks, state.devices.lift_clocks, strict=True)
        # Near a lift, waiting gets him somewhere.
        near = tuple(clock % cycle // PACE for (track, cycle), clock in lifts if track.overlaps(thief.box))
        motion = round(thief.vy / _SPEED_STEP), round(thief.vx / tuning.RUN), thief.stance, thief.crouched
        floors = tuple(left // PACE for _, left in state.devices.crumbling if left > tuning.CRUMBLE_RETURNS)
        return _cell_of(state), motion, near, floors, _seconds_left(state)

    def _choose_goals(self, state: State) -> list[tuple[Cell, ...]]:
        """What could move things on from here, nearest first."""
        level = self._runtime.level
        wanted = (
            each.cell
            for index, each in enumerate(level.objectives)
            if not has(state.taken, index)
            and (each.required or each.kind == "key")
            and not (each.kind == "captive" and state.thief.captive is not None)
        )
        goals: list[tuple[Cell, ...]] = [(cell,) for cell in wanted]
        if level.exits and (exit_is_open(self._runtime, state) or state.thief.captive is not None):
            goals.append(level.exits)
        switches = [(level.switches[index].cell,) for index in sorted(self._navigation.useful_switches)]
        from_here = self._navigation.distances((_cell_of(state),), self._barred)

        def distance(goal: tuple[Cell, ...]) -> int:
            return min(int(from_here[self._navigation.index(cell)]) for cell in goal)

        # A switch may only undo what has been done, so it comes after anything else that can be reached.
        ranked = [*sorted(goals, key=distance), *sorted(switches, key=distance)]
        return [goal for goal in ranked if distance(goal) < UNREACHABLE]


def _cell_of(state: State) -> Cell:
    return Cell(state.thief.x // TILE, (state.thief.y - 1) // TILE)


def _air_risk(vy: int) -> float:
    return _AIR_RISK + _SPEED_RISK * max(vy, 0) / _SPEED_STEP


def _launch_height(speed: int) -> float:
    """The cells that a body rises when it is thrown up at that speed."""
    return max(speed, 0) ** 2 / (2 * tuning.GRAVITY * TILE)


def _seconds_left(state: State) -> tuple[int, ...]:
    """On timed switches: getting somewhere sooner is then worth a second visit."""
    return tuple(left // tuning.ticks(2) for _, left in state.devices.springing_back)
