"""Shares a search's moves between the sets of tactics that the thief could use in one state of the world."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import cycle

from bamf.analysis.solver.moves import INTERACT, MOVE_TICKS, WAIT, Action, Move, Node
from bamf.analysis.solver.navigation import Navigation, impassable_doors
from bamf.analysis.solver.scheduler import Branch, Scheduler
from bamf.analysis.solver.stealth.rollout import GuardedRollout, GuardedRuntime
from bamf.analysis.solver.stealth.tactics import GuardedWorlds, Tactics, disturbances, moves_against
from bamf.analysis.solver.stealth.timing import Retimer
from bamf.analysis.solver.subsearch import AT_ONCE, Subsearch
from bamf.analysis.solver.worlds import cell_over
from bamf.geometry import TILE, within
from bamf.level import Level
from bamf.sim import tuning
from bamf.sim.bitset import indices
from bamf.sim.player.interaction import available_interaction
from bamf.sim.state import InteractionKind, Stance, State

# Costs are counted in cells, as in any subsearch.
_ATTACK_COST = -2.0
_RETRY_COST = 1.0
_WAIT_COST = 2.0

# A subsearch's effort counts this many times over for each change of tactics that has not yet led anywhere new.
_DOUBT = 3
_FIRST_EFFORT = 10
_DISCOVERY_BONUS = 8
_PLACE_GRAIN = 3 * TILE
_DOOR_WATCH = 10 * TILE  # how near a locked door the thief waits for a guard to open it


class StealthScheduler(Scheduler):
    """A scheduler for a level with its guards in. If it must stay `unseen`, a move that alerts anybody fails."""

    runtime: GuardedRuntime
    _worlds: GuardedWorlds

    def __init__(self, level: Level, must_stop: Callable[[], bool], unseen: bool) -> None:
        runtime = GuardedRuntime(level, unseen)
        super().__init__(runtime, GuardedWorlds(runtime), must_stop)
        self._retimer = Retimer(runtime, must_stop)

    def _new_branch(self, root: State) -> Branch:
        return _TacticalBranch(self.runtime, self._navigation, self._worlds)

    def _try(self, branch: Branch, parent: Node, move: Move) -> tuple[Node | None, int]:
        assert isinstance(branch, _TacticalBranch)
        if move.noticed_in:
            ticks = -self._retimer.ticks_played
            child = self._retimer.retry(parent, move, move.noticed_in)
            ticks += self._retimer.ticks_played
        else:
            child = GuardedRollout(self.runtime, parent, self._must_stop).play(move)
            ticks = len(child.commands)
            if child.state.tally.seen > parent.state.tally.seen:
                self._note_spotter(child.state)
            was_noticed = not disturbances(child.state) <= disturbances(parent.state) or child.state.tally.seen
            if was_noticed and move.action in (Action.HOLD, Action.INTERACT):
                branch.current.retry_later(move._replace(noticed_in=child.state))
        effort = 1 + ticks // (4 * MOVE_TICKS)
        branch.current.effort += effort
        return None if child is None or self.runtime.is_lost(child.state) else child, effort

    def _note_spotter(self, state: State) -> None:
        level = self.runtime.level
        detections = *(guard.detection for guard in state.guards), *state.cameras
        for spotter, detection in zip((*level.guards, *level.cameras), detections, strict=True):
            if detection.meter == tuning.METER:
                self.spotters[cell_over(state.thief.feet)] = spotter


class _TacticalSubsearch(Subsearch):
    """The search under one set of tactics. `doubts` counts those of them that have not yet led anywhere new."""

    def __init__(
        self, runtime: GuardedRuntime, navigation: Navigation, worlds: GuardedWorlds, root: State, tactics: Tactics
    ) -> None:
        super().__init__(runtime, navigation, worlds, root)
        self.tactics = tactics
        self.effort = _FIRST_EFFORT
        self.doubts = 0
        self._offered: set[Hashable] = set()

    @property
    def weighted_effort(self) -> int:
        return int(self.effort * _DOUBT**self.doubts)

    def retry_later(self, move: Move) -> None:
        """Add a second try of the move that was popped last."""
        assert move.noticed_in
        cost = _ATTACK_COST if move.action == Action.INTERACT else _RETRY_COST if move.teleport else 4 * _RETRY_COST
        self._add_move(move, self._cell_at(move.noticed_in.thief.feet), cost, node=self._latest)

    def _add_moves(self, state: State) -> None:
        super()._add_moves(state)
        thief, here = state.thief, self._cell_at(state.thief.feet)
        interaction = available_interaction(self._runtime, state)
        if interaction and not interaction.block_reason:
            kinds = InteractionKind.LAMP, InteractionKind.POCKET, InteractionKind.GUARD
            if interaction.task.kind in kinds:
                self._add_move(INTERACT, here, AT_ONCE)
        if thief.stance == Stance.STANDING and self._is_new(place_of(state)):
            if state.holding_out or state.alarm:
                self._add_move(WAIT, here, AT_ONCE)
            elif disturbances(state):
                self._add_move(Move(action=Action.LIE_LOW), here, _WAIT_COST)
            for door in indices(self._worlds.opened_by_guards & impassable_doors(self._runtime, state)):
                centre = self._runtime.door_boxes[door].centre
                if within(centre, thief.centre, _DOOR_WATCH):
                    self._add_move(Move(action=Action.AWAIT_DOOR, target=door), here, _WAIT_COST)
        for index, guard in enumerate(state.guards):
            pose = index, guard.x // _PLACE_GRAIN, guard.y // _PLACE_GRAIN, guard.facing, 2 * thief.vy // tuning.LOUD
            for move in moves_against(self._runtime, state, index):
                if self._is_new((pose, move.action, move.teleport is None)):
                    self._add_move(move, self._cell_at((guard.x, guard.y)), _ATTACK_COST)

    def _abstract_state(self, state: State) -> Hashable:
        locked_but_open = impassable_doors(self._runtime, state) & ~state.devices.shut if state.devices.ajar else 0
        return super()._abstract_state(state), locked_but_open

    def _is_new(self, offer: Hashable) -> bool:
        is_new = offer not in self._offered
        self._offered.add(offer)
        return is_new

    def _cell_at(self, feet: tuple[int, int]) -> int:
        return self._navigation.cell_index(cell_over(feet))


class _TacticalBranch:
    """The subsearches of one state of the world.

    A third of the moves go to the one that last reached a new place, a third to
    those in which the guards are calm, and a third to the others.
    """

    def __init__(self, runtime: GuardedRuntime, navigation: Navigation, worlds: GuardedWorlds) -> None:
        self._runtime = runtime
        self._navigation = navigation
        self._worlds = worlds
        self._subsearches: dict[Tactics, _TacticalSubsearch] = {}
        # These three have one element for calm guards, and one for disturbed guards.
        self._open: tuple[list[_TacticalSubsearch], ...] = [], []
        self._visited: tuple[set[Hashable], ...] = set(), set()
        self._pioneers: tuple[list[_TacticalSubsearch], ...] = [], []  # those that reached new places, the latest last
        self._turns = cycle((self._latest_pioneer, partial(self._least_tried, False), partial(self._least_tried, True)))
        self._current: _TacticalSubsearch | None = None

    @property
    def current(self) -> _TacticalSubsearch:
        """The subsearch whose move is being tried."""
        assert self._current
        return self._current

    @property
    def is_open(self) -> bool:
        return any(each.is_open for group in self._open for each in reversed(group))

    def next_move(self) -> tuple[Node, Move]:
        for group in self._open:
            if self._current in group and not self.current.is_open:
                group.remove(self.current)
        self._current = next(self._turns)()
        return self._current.next_move()

    def _latest_pioneer(self) -> _TacticalSubsearch:
        """Return the open subsearch that last reached a new place. A hard climb needs many moves from one of them."""
        pioneers = (each for group in self._pioneers for each in reversed(group) if each.is_open)
        return next(pioneers, None) or self._least_tried(False)

    def _least_tried(self, is_disturbed: bool) -> _TacticalSubsearch:
        group = self._open[is_disturbed] or self._open[not is_disturbed]
        return min(reversed(group), key=lambda each: each.weighted_effort)

    def expand(self, node: Node) -> None:
        state, disturbed = node.state, disturbances(node.state)
        tactics = self._worlds.tactics(state) | disturbed
        if tactics not in self._subsearches:
            new = _TacticalSubsearch(self._runtime, self._navigation, self._worlds, state, tactics)
            if self._current:
                new.doubts = self._current.doubts + (not tactics <= self._current.tactics)
            self._subsearches[tactics] = new
        subsearch = self._subsearches[tactics]
        subsearch.expand(node)
        group, visited = self._open[bool(disturbed)], self._visited[bool(disturbed)]
        if subsearch.is_open and subsearch not in group:
            group.append(subsearch)
        if state.thief.stance == Stance.STANDING and place_of(state) not in visited:
            visited.add(place_of(state))
            subsearch.doubts = 0
            self._pioneers[bool(disturbed)].append(subsearch)
            subsearch.effort = max(subsearch.effort - _DISCOVERY_BONUS, _FIRST_EFFORT)


def place_of(state: State) -> tuple[int, int]:
    return state.thief.x // _PLACE_GRAIN, state.thief.y // _PLACE_GRAIN
