"""A best-first search of the thief's movement while the objectives, doors, switches and weights stay as they are."""

from collections.abc import Hashable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from bamf.analysis.solver.frontier import Frontier
from bamf.analysis.solver.moves import (
    CARRY,
    INTERACT,
    MOVE_TICKS,
    Move,
    Node,
    is_worth_carrying,
    is_worth_interacting,
    key_moves,
)
from bamf.analysis.solver.navigation import UNREACHABLE, Navigation, impassable_doors
from bamf.analysis.solver.worlds import Goal, Worlds, cell_over
from bamf.geometry import TILE, Cell
from bamf.replay.format import aim_at
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Held, Stance, State
from bamf.sim.world.lifts import lift_boxes

# Vertical speeds that round to the same multiple of this count as one.
_SPEED_BUCKET = tuning.speed(6)

# Costs and risks are counted in cells, like the distance that they are added to. A teleport to a floor has neither,
# so such teleports come first: they are few and safe.
_KEYS_COST = 3.0
_JUMP_COST = 1.0
AT_ONCE = -1e6  # This cost puts a move, such as an interaction, before all others.
_TIME_WORTH = 1.5  # taken off the cost for each second that a timed switch has left
_AIR_RISK = 2.0
_SPEED_RISK = 3.0  # for each bucket of falling speed

# The search alternates between these weights of risk. The low one finds chains of mid-air teleports, the high one
# gets back to a floor, and the negative one gathers speed for a spring, a chute or boards.
_RISK_WEIGHTS = 1.0, 8.0, -1.0


class Subsearch:
    """The search within one world state, with its own open list, closed set and goals.

    The frontier knows a move by a number. An even number 2n is a teleport to aim n, 2n + 1 is the same with a jump,
    and a negative number ~n is element n of `_moves`.
    """

    def __init__(self, runtime: LevelRuntime, navigation: Navigation, worlds: Worlds, root: State) -> None:
        self._runtime = runtime
        self._navigation = navigation
        self._worlds = worlds
        self._impassable_doors = impassable_doors(runtime, root) & ~worlds.opened_by_guards
        self._frontier = Frontier(runtime.level.width, runtime.level.height)
        self._nodes: list[Node] = []
        self._latest = 0  # the number of the node whose move was popped last
        self._moves: list[Move] = []
        # These two hold the most time in hand with which each state has been expanded, and each aim tried.
        self._closed: dict[Hashable, int] = {}
        self._aims_tried: dict[Hashable, NDArray[np.int32]] = {}
        self._goals = self._choose_goals(root)
        wants_speed = worlds.uses_speed or any(runtime.level.bouncy.rows)
        self._risk_weights = _RISK_WEIGHTS if wants_speed else _RISK_WEIGHTS[:2]
        self._turns = count(len(self._risk_weights))

    @property
    def is_open(self) -> bool:
        return bool(self._goals and self._frontier)

    def next_move(self) -> tuple[Node, Move]:
        """Pop the best move and return it with its node. The goal and the weight of risk alternate between calls."""
        turn, weight = divmod(next(self._turns), len(self._risk_weights))
        distances = self._navigation.distance_field(self._goal_for(turn), self._impassable_doors)
        node_number, move_number = self._frontier.pop(distances, self._risk_weights[weight])
        node = self._nodes[node_number]
        self._latest = node_number
        if move_number < 0:
            return node, self._moves[~move_number]
        aim, jump = divmod(move_number, 2)
        held = Held.JUMP if jump else Held.DOWN if node.state.thief.crouched else Held.NOTHING
        return node, Move(held, aim_at(*self._navigation.aims[aim].tolist()))

    def expand(self, node: Node) -> None:
        """Add the moves from a node to the frontier, unless a state much like it and no later has been expanded."""
        state = node.state
        key = self._abstract_state(state)
        if self._closed.get(key, -1) >= _time_in_hand(state):
            return
        self._closed[key] = _time_in_hand(state)
        self._nodes.append(node)
        self._add_moves(state)

    def _add_moves(self, state: State) -> None:
        here = self._navigation.cell_index(cell_over(state.thief.feet))
        if is_worth_interacting(self._runtime, state, self._worlds.useful_switches(state)):
            self._add_move(INTERACT, here, AT_ONCE)
        if self._worlds.uses_weights and is_worth_carrying(self._runtime, state, self._worlds):
            self._add_move(CARRY, here, AT_ONCE)
        cost = _KEYS_COST - _launch_height(-state.thief.vy)  # A thief who is rising should be left to rise.
        risk = _air_risk(state.thief.vy) if state.thief.stance == Stance.AIRBORNE else 0
        for move in key_moves(self._runtime, state):
            self._add_move(move, here, cost, risk)
        self._add_teleports_to_lifts(state)
        self._add_teleports(state, state.thief.vy, jump=False)
        if state.thief.stance != Stance.AIRBORNE:
            self._add_teleports(state, -tuning.JUMP, jump=True)

    def _goal_for(self, turn: int) -> Goal:
        """Return the goal whose turn it is, by the ruler sequence, so that no one goal can trap the search.

        The nearest goal gets every second turn, the next every fourth and the third every eighth. The remaining turns
        go to all the goals in rotation.
        """
        rank = (turn & -turn).bit_length() - 1  # the number of trailing zero bits
        if rank < min(len(self._goals), 3):
            return self._goals[rank]
        return self._goals[turn // 8 % len(self._goals)]

    def _add_move(self, move: Move, cell: int, cost: float, risk: float = 0, node: int = -1) -> None:
        """Add a move from the node with a number, which is the newest unless given."""
        cost -= _TIME_WORTH * _time_in_hand(self._nodes[node].state)
        self._frontier.push(node % len(self._nodes), ~len(self._moves), cell, cost, risk)
        self._moves.append(move)

    def _add_teleports_to_lifts(self, state: State) -> None:
        """Add a teleport onto each lift in sight. Lifts move, so they are not among the level's fixed aims."""
        for lift in lift_boxes(self._runtime, state.devices):
            aim = aim_at(lift.centre[0] / TILE, lift.top / TILE - 1.5)
            if self._runtime.terrain(state.devices).sight_line(state.thief.eye, aim):
                cell = self._navigation.cell_index(Cell(aim[0] // TILE, aim[1] // TILE))
                self._add_move(Move(teleport=aim), cell, _KEYS_COST)

    def _add_teleports(self, state: State, vy: int, jump: bool) -> None:
        """Add the teleports that arrive with the vertical speed `vy`.

        Where the thief arrives matters and where he came from does not, so each aim is tried once at each speed.
        """
        navigation, thief = self._navigation, state.thief
        speed = round(vy / _SPEED_BUCKET)
        key = speed, round(thief.vx / _SPEED_BUCKET) if thief.is_hurtling else 0, thief.crouched
        if key not in self._aims_tried:
            # A bare floor is no use to a thief who jumps as he goes, or who is falling fast enough to die.
            pointless = navigation.aim_on_floor & ~navigation.aim_cushioned if jump or vy >= tuning.FATAL else False
            self._aims_tried[key] = np.full(len(navigation.aims), -1, np.int32)
            self._aims_tried[key][pointless] = np.iinfo(np.int32).max
        time_in_hand = _time_in_hand(state)
        new_aims = navigation.reachable_aims(state, self._aims_tried[key] >= time_in_hand)
        self._aims_tried[key][new_aims] = time_in_hand
        risks = np.where(navigation.aim_on_floor[new_aims] | navigation.aim_over_a_target[new_aims], 0, _air_risk(vy))
        costs = _JUMP_COST * jump - navigation.aim_on_spring[new_aims] * _launch_height(vy) - _TIME_WORTH * time_in_hand
        self._frontier.push(len(self._nodes) - 1, 2 * new_aims + jump, navigation.aim_cells[new_aims], costs, risks)

    def _abstract_state(self, state: State) -> Hashable:
        """Return a coarse summary of a state. The search treats states with the same summary as duplicates."""
        thief = state.thief
        lifts = zip(self._navigation.lift_tracks, state.devices.lift_clocks, strict=True)
        # Near a lift, waiting gets the thief somewhere, so there the lift's phase counts.
        lift_phases = tuple(clock % cycle // MOVE_TICKS for (track, cycle), clock in lifts if track.overlaps(thief.box))
        motion = round(thief.vy / _SPEED_BUCKET), round(thief.vx / tuning.RUN), thief.stance, thief.crouched
        crumbling = tuple(left // MOVE_TICKS for _, left in state.devices.crumbling if left > tuning.CRUMBLE_RETURNS)
        flying = tuple(cell_over((each.x, each.y)) for each in state.loose if each.is_moving and each.item.is_heavy)
        return cell_over(thief.feet), motion, lift_phases, crumbling, flying

    def _choose_goals(self, state: State) -> list[Goal]:
        """Return the goals that the thief may be able to reach. Within each group of them, the nearest comes first."""
        from_here = self._navigation.distance_field((cell_over(state.thief.feet),), self._impassable_doors)

        def distance(goal: Goal) -> int:
            return min(int(from_here[self._navigation.cell_index(cell)]) for cell in goal)

        ranked = (goal for group in self._worlds.goals(state) for goal in sorted(group, key=distance))
        return [goal for goal in ranked if distance(goal) < UNREACHABLE]


def _air_risk(vy: int) -> float:
    return _AIR_RISK + _SPEED_RISK * max(vy, 0) / _SPEED_BUCKET


def _launch_height(speed: int) -> float:
    """Return how many cells a body rises when it is thrown up at this speed."""
    return max(speed, 0) ** 2 / (2 * tuning.GRAVITY * TILE)


def _time_in_hand(state: State) -> int:
    """Return the whole seconds that the timed switches have left between them."""
    return sum(left for _, left in state.devices.springing_back) // tuning.TICKS_PER_SECOND
