"""The changes that matter only to guards, and the moves that the thief can make against one."""

import math
from collections.abc import Hashable, Iterator

from bamf.analysis.solver.moves import Action, Move
from bamf.analysis.solver.worlds import Goal, Worlds, cell_over
from bamf.geometry import TILE, Point, within
from bamf.replay.format import aim_at
from bamf.sim import tuning
from bamf.sim.bitset import bitset_of, has, indices
from bamf.sim.player.teleport import Refusal, destination
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, AlertState, Guard, Held, Stance, State, Thief
from bamf.sim.world.keys import keys_on_belts

Tactics = frozenset[Hashable]

_SPOT_GRAIN = tuning.length(5)  # Lures this close together are much the same.
_NEAR = tuning.length(25)
_LURE_FROM = tuning.ARRIVAL_NOISE - tuning.length(0.3)
_STALK_FROM = tuning.ARRIVAL_NOISE + tuning.length(0.2)
_HIDE_AT = tuning.length(9), tuning.length(6)
_SPARE_FALL = tuning.length(0.5)


class GuardedWorlds(Worlds):
    """Judges the states of a level with its guards in, where a switch for a lamp or a camera matters too."""

    # Among guards, the order of the objectives matters more, so the search goes back on it sooner.
    _objective_progress = 600

    def __init__(self, runtime: LevelRuntime) -> None:
        super().__init__(runtime)
        level = runtime.level
        dimmers = self._switches_wired_to({each.glyph for each in level.lamps} | {each.glyph for each in level.cameras})
        self._dimmers = dimmers & ~self._wired & ~runtime.sensors
        self._glowing = bitset_of([bool(each.glow) for each in level.objectives])
        self._glowing_goals = {(level.objectives[index].cell,) for index in indices(self._glowing)}
        rounds = (cell for index in range(len(level.guards)) for cell, _ in runtime.patrol_route(index))
        crossed = {runtime.door_at[cell] for cell in rounds if cell in runtime.door_at}
        self.opened_by_guards = sum(1 << door for door in crossed if level.doors[door].opens_by_hand)

    def key(self, state: State) -> Hashable:
        """Return the part of a state that decides its branch. The doors that the thief has opened count as tactics."""
        return super().key(_without_tactics(state, self._dimmers)), state.lockdown.stage

    def tactics(self, state: State) -> Tactics:
        """Return the lasting changes that the thief has made, and that his branch of the search ignores."""
        devices, down = state.devices, bitset_of([guard.alert_state == AlertState.DOWN for guard in state.guards])
        changes = devices.pushed, devices.thrown & self._dimmers, devices.snuffed, down
        return frozenset((kind, index) for kind, each in enumerate(changes) for index in indices(each))

    def progress(self, state: State) -> int:
        """Return the usual score, in which loot that makes the thief glow counts only once the rest is taken."""
        if self._has_other_prizes_left(state):
            state = state._replace(taken=state.taken & ~self._glowing, done=state.done & ~self._glowing)
        return super().progress(_without_tactics(state, self._dimmers))

    def useful_switches(self, state: State) -> int:
        return super().useful_switches(state) | self._dimmers

    def goals(self, state: State) -> list[list[Goal]]:
        """Return the usual goals, with a carried key at its guard, and loot that makes the thief glow last."""
        *first, prizes, needed, spare = super().goals(state)
        objectives = self._level.objectives
        glowing: list[Goal] = [each for each in prizes if each in self._glowing_goals]
        for key, carrier in keys_on_belts(self._runtime, state):
            if not has(state.devices.spares, key):
                guard = state.guards[carrier]
                prizes[prizes.index((objectives[key].cell,))] = (cell_over((guard.x, guard.y)),)
        # A thief who is shut in with a holdout has nowhere to go, but must keep moving.
        held: list[Goal] = [(objectives[index].cell,) for index, _ in state.holding_out]
        others = [each for each in prizes if each not in glowing]
        if self._has_other_prizes_left(state):
            return [*first, others, needed, held, spare, glowing]
        return [*first, glowing, others, needed, held, spare]

    def _has_other_prizes_left(self, state: State) -> bool:
        """Say whether any required objective that does not glow is still to be taken."""
        return bool(self._runtime.required & ~self._glowing & ~state.taken)


def disturbances(state: State) -> Tactics:
    """Return roughly what the cameras and the guards near the thief have noticed, and not yet forgotten."""
    found: set[Hashable] = {("camera", index) for index, camera in enumerate(state.cameras) if camera.meter}
    if state.alarm:
        found.add("alarm")
    for index, guard in enumerate(state.guards):
        if not within(guard.centre, state.thief.centre, _NEAR):
            continue
        if cause := guard.startle or guard.investigation:
            is_urgent = guard.alert_state in (AlertState.SEARCHING, AlertState.ALERT)
            found.add((index, is_urgent, cause.spot[0] // _SPOT_GRAIN, cause.spot[1] // _SPOT_GRAIN))
        elif guard.detection.meter:
            found.add((index,))
    return frozenset(found)


def is_seen(state: State) -> bool:
    """Say whether the thief has been seen, or is now. The tally leaves out a camera that reports during an alarm."""
    return state.tally.seen > 0 or any(camera.meter == tuning.METER for camera in state.cameras)


def is_stirred(state: State) -> bool:
    """Say whether any guard, however far off, is looking into something."""
    return any(guard.startle or guard.investigation for guard in state.guards)


def moves_against(runtime: LevelRuntime, state: State, index: int) -> Iterator[Move]:
    """Yield the attacks and the lures that the thief could make against a guard from where he is."""
    thief, guard, terrain = state.thief, state.guards[index], runtime.terrain(state.devices)
    if guard.alert_state in OUT_OF_ACTION or not within(guard.centre, thief.centre, 2 * _NEAR):
        return

    def aim_for(feet: Point) -> Point | None:
        aim = aim_at(feet[0] / TILE, (feet[1] - thief.height // 2) / TILE)
        arrival = destination(thief, aim, terrain)
        return aim if not isinstance(arrival, Refusal) and abs(arrival.centre[1] - aim[1]) < _SPARE_FALL else None

    if not runtime.level.guards[index].helmet and thief.captive is None and thief.vy < tuning.FATAL:
        x, y = _drop_from(thief, guard)
        if terrain.can_see((x, y), guard.eye) and (aim := aim_for((x, y))):
            yield Move(teleport=aim, action=Action.DROP)
    if thief.vy < tuning.LOUD:
        if aim := aim_for((guard.x - guard.facing * _STALK_FROM, guard.y)):
            yield Move(Held.NOTHING, aim, Action.STALK, index)
        if aim := aim_for((guard.x - guard.facing * _LURE_FROM, guard.y)):
            yield Move(teleport=aim)
        # A trail past a sentry turns him round, so the thief hides well behind him until he has turned back.
        if guard.type.sees_trails and (guard.x - thief.x) * guard.facing < 0:
            aims = (aim_for((guard.x - guard.facing * distance, guard.y)) for distance in _HIDE_AT)
            if aim := next(filter(None, aims), None):
                yield Move(teleport=aim, action=Action.LIE_LOW)
    is_behind = 0 < (guard.x - thief.x) * guard.facing <= 2 * _STALK_FROM and thief.y == guard.y
    if is_behind and thief.stance == Stance.STANDING:
        yield Move(action=Action.STALK, target=index)


def _drop_from(thief: Thief, guard: Guard) -> Point:
    """Return where the thief's feet must be for his fall to reach loud speed at the head of a guard who walks on."""
    speed = max(thief.vy, 0)
    height = max((tuning.LOUD**2 - speed**2) // (2 * tuning.GRAVITY), tuning.DROP_ATTACK_FALL) + _SPARE_FALL
    ticks = (math.isqrt(speed**2 + 2 * tuning.GRAVITY * height) - speed) // tuning.GRAVITY
    lead = guard.facing * guard.type.walk_speed * ticks if guard.from_cell != guard.to_cell else 0
    return guard.x + lead, guard.box.top - height


def _without_tactics(state: State, dimmers: int) -> State:
    return state._replace(devices=state.devices._replace(pushed=0, shut=0, thrown=state.devices.thrown & ~dimmers))
