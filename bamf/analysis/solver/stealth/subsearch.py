"""A subsearch under one set of tactics, with the moves that are only of use among guards."""

from collections.abc import Hashable

from bamf.analysis.solver.moves import INTERACT, WAIT, Action, Move, Node
from bamf.analysis.solver.navigation import Navigation, impassable_doors
from bamf.analysis.solver.stealth.rollout import GuardedRuntime
from bamf.analysis.solver.stealth.tactics import GuardedWorlds, Tactics, disturbances, is_stirred, moves_against
from bamf.analysis.solver.subsearch import AT_ONCE, Subsearch
from bamf.analysis.solver.worlds import Goal, cell_over
from bamf.geometry import TILE, Point, square_distance, within
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.player.interaction import available_interaction
from bamf.sim.state import InteractionKind, Stance, State

# Costs are counted in cells, as in any subsearch.
_TACTIC_COST = -2.0
_RETRY_COST = 1.0
_RETRY_KEYS_COST = 4.0
_WAIT_COST = 2.0

_DOUBT = 3  # Effort counts this many times over for each change of tactics that has not yet led anywhere new.
_FIRST_EFFORT = 10
_DISCOVERY_BONUS = 8
_MOST_SOURCES = 12  # the nodes looked at for another line to an aim
_MOST_REMEDIES = 4  # Only the latest are pursued.
_AREA_SIZE = 3 * TILE
_DOOR_WATCH = 10 * TILE  # how near a locked door the thief waits for a guard to open it


class TacticalSubsearch(Subsearch):
    """The search under one set of tactics. `doubts` counts those of them that have not yet led anywhere new."""

    def __init__(
        self,
        runtime: GuardedRuntime,
        navigation: Navigation,
        worlds: GuardedWorlds,
        root: State,
        tactics: Tactics,
        remedies: list[Goal],
    ) -> None:
        super().__init__(runtime, navigation, worlds, root)
        self._remedies = remedies
        self.tactics = tactics
        self.effort = _FIRST_EFFORT
        self.doubts = 0
        self._offered: set[Hashable] = set()

    @property
    def weighted_effort(self) -> int:
        return int(self.effort * _DOUBT**self.doubts)

    def reward_discovery(self) -> None:
        """Earn more moves for having reached a new area."""
        self.doubts = 0
        self.effort = max(self.effort - _DISCOVERY_BONUS, _FIRST_EFFORT)

    def retry_later(self, move: Move, noticed_in: State) -> None:
        """Add a second try of the move that was popped last."""
        cost = _TACTIC_COST if move.action == Action.INTERACT else _RETRY_COST if move.teleport else _RETRY_KEYS_COST
        self._add_move(
            move._replace(noticed_in=noticed_in), self._cell_at(noticed_in.thief.feet), cost, node=self._latest
        )

    def retry_from_nearer(self, failed: Node, move: Move, aim: Point) -> None:
        """Add the same teleport from the nearest node that has a line to its aim, which leaves another trail."""
        distances = [square_distance(node.state.thief.eye, aim) for node in self._nodes]
        for number in sorted(range(len(distances)), key=distances.__getitem__)[:_MOST_SOURCES]:
            state = self._nodes[number].state
            is_nearer = distances[number] < square_distance(failed.state.thief.eye, aim)
            is_slow = state.thief.vy < tuning.LOUD
            if is_nearer and is_slow and self._runtime.terrain(state.devices).can_see(state.thief.eye, aim):
                if self._is_new((number, aim)):
                    self._add_move(move, self._cell_at(aim), _RETRY_COST, node=number)
                return

    def _goal_for(self, turn: int) -> Goal:
        """Give every third turn to the places where a sighting could be prevented."""
        rounds, phase = divmod(turn, 3)
        if self._remedies and phase == 2:
            return self._remedies[-1 - rounds % min(len(self._remedies), _MOST_REMEDIES)]
        return super()._goal_for(turn)

    def _add_moves(self, state: State) -> None:
        super()._add_moves(state)
        here = self._cell_at(state.thief.feet)
        self._add_interaction(state, here)
        if state.thief.stance == Stance.STANDING and self._is_new(area_of(state)):
            self._add_waits(state, here)
        self._add_attacks(state)

    def _add_waits(self, state: State, here: int) -> None:
        """Add the waits for a clock to run out, for the guards to calm down, and for one to open a locked door."""
        if state.holding_out or state.alarm:
            self._add_move(WAIT, here, AT_ONCE)
        elif disturbances(state) or (is_stirred(state) and self._is_new(Action.LIE_LOW)):
            self._add_move(Move(action=Action.LIE_LOW), here, _WAIT_COST)
        for door in indices(self._worlds.opened_by_guards & impassable_doors(self._runtime, state)):
            if within(self._runtime.door_boxes[door].centre, state.thief.centre, _DOOR_WATCH):
                self._add_move(Move(action=Action.AWAIT_DOOR, target=door), here, _WAIT_COST)

    def _add_attacks(self, state: State) -> None:
        """Add each move against a guard, once for each pose of his and each way of coming at him."""
        thief = state.thief
        for index, guard in enumerate(state.guards):
            pose = index, guard.x // _AREA_SIZE, guard.y // _AREA_SIZE, guard.facing
            approach = thief.x < guard.x, thief.y == guard.y, 2 * thief.vy // tuning.LOUD
            for move in moves_against(self._runtime, state, index):
                if self._is_new((pose, approach, move.action, move.teleport is None)):
                    self._add_move(move, self._cell_at((guard.x, guard.y)), _TACTIC_COST)

    def _add_interaction(self, state: State, here: int) -> None:
        """Add the uses of the use key that matter only among guards."""
        interaction = available_interaction(self._runtime, state)
        if not interaction or interaction.block_reason:
            return
        kind, target = interaction.task
        if kind in (InteractionKind.LAMP, InteractionKind.POCKET, InteractionKind.GUARD):
            self._add_move(INTERACT, here, AT_ONCE)
        elif kind == InteractionKind.DOOR and not has(state.devices.shut, target):
            is_in_the_way = state.thief.box.overlaps(self._runtime.door_boxes[target])
            if not is_in_the_way and self._is_new((interaction.task, here)):
                self._add_move(INTERACT, here, _TACTIC_COST)

    def _abstract_state(self, state: State) -> Hashable:
        locked_but_open = impassable_doors(self._runtime, state) & ~state.devices.shut if state.devices.ajar else 0
        return super()._abstract_state(state), locked_but_open

    def _is_new(self, offer: Hashable) -> bool:
        is_new = offer not in self._offered
        self._offered.add(offer)
        return is_new

    def _cell_at(self, feet: Point) -> int:
        return self._navigation.cell_index(cell_over(feet))


def area_of(state: State) -> tuple[int, int]:
    """Return the square of a coarse grid that the thief is in."""
    return state.thief.x // _AREA_SIZE, state.thief.y // _AREA_SIZE
