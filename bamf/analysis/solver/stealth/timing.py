"""Plans waits, so that a move which was noticed can be made unseen.

The thief cannot always wait where he is, so the moves since his last safe place are timed together. This is safe
interval path planning along a fixed route, with the times as bitsets.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bamf.analysis.solver.moves import MOVE_TICKS, Action, Move, Node
from bamf.analysis.solver.stealth.forecast import ALWAYS, STEP, STEPS, Forecast
from bamf.analysis.solver.stealth.rollout import GuardedRollout, GuardedRuntime
from bamf.analysis.solver.stealth.tactics import disturbances
from bamf.geometry import TILE
from bamf.sim import tuning
from bamf.sim.bitset import bitset_of
from bamf.sim.player.interaction import available_interaction
from bamf.sim.state import Stance, State
from bamf.sim.world.lifts import lift_boxes, lift_timing

_MOST_LEGS = 24
_WAIT_CHUNK = 4  # the steps in each remembered part of a wait
_GLIMPSE = tuning.ticks(0.3) // STEP  # the steps in view that a thief at work can afford


class _Leg(NamedTuple):
    """A move of a route, with the states before and after it as it was first played."""

    move: Move
    before: State
    after: State
    ticks: int


class Window(NamedTuple):
    """When a leg may begin, when the thief may wait for it, and how many steps it takes."""

    may_leave: int
    may_wait: int
    steps: int


class Retimer:
    """Plays noticed moves again at better times. `ticks_played` counts its work."""

    def __init__(self, runtime: GuardedRuntime, must_stop: Callable[[], bool]) -> None:
        self.ticks_played = 0
        self._runtime = runtime
        self._must_stop = must_stop
        self._forecast = Forecast(runtime)
        self._waits: dict[int, list[Node]] = {}  # by the id of a node: that node, and the chunks of a wait from it

    def retry(self, parent: Node, move: Move, noticed_in: State) -> Node | None:
        """Return the node that a move leads to after the waits that it needs, or None if no time suits it."""
        interaction = move.action == Action.INTERACT and available_interaction(self._runtime, parent.state)
        ticks = max(interaction.ticks if interaction else 0, MOVE_TICKS)
        legs = [_Leg(move._replace(noticed_in=None), parent.state, noticed_in, ticks)]
        if self._watched(parent.state, legs[0]) == ALWAYS:
            return None
        if waits := self._plan(parent.state, legs):
            return self._play(parent, legs, waits)
        start, legs = self._back_to_safety(parent, legs)
        if len(legs) > 1 and (waits := self._plan(start.state, legs)):
            return self._play(start, legs, waits)
        return None

    def _back_to_safety(self, node: Node, legs: list[_Leg]) -> tuple[Node, list[_Leg]]:
        """Return the latest node at which the thief could wait for ever, and the legs from there.

        It stops at a move that disturbed a guard, since no forecast from before that holds after it.
        """
        disturbed = disturbances(node.state)
        while node.parent and disturbances(node.parent.state) <= disturbed and len(legs) < _MOST_LEGS:
            if node.move:
                is_safe = self._can_rest(node.state) and not self._forecast.watched(node.state, node.state)
                if is_safe or disturbances(node.parent.state) != disturbed:
                    break
                legs = [_Leg(node.move, node.parent.state, node.state, len(node.commands)), *legs]
            node = node.parent
        return node, legs

    def _plan(self, now: State, legs: list[_Leg]) -> list[int] | None:
        """Return the steps to wait before each leg, with the widest margin possible, or None if waiting is no use."""
        watched = [self._watched(now, leg) for leg in legs]
        # A leg that is always watched has been got through before, and no time is better for it than another.
        watched = [0 if each == ALWAYS else each for each in watched]
        may_wait = [self._may_wait(now, leg.before, is_first=not index) for index, leg in enumerate(legs)]
        in_phase = [self._in_phase_with_lifts(now, leg) for leg in legs]
        for margin in (1, 0, -_GLIMPSE):
            windows, ticks = [], 0
            for index, leg in enumerate(legs):
                steps = round((ticks + leg.ticks) / STEP) - round(ticks / STEP)
                ticks += leg.ticks
                may_leave = _clear_for(watched[index], max(steps + 1 + margin, 2)) & in_phase[index]
                windows.append(Window(may_leave & may_leave << max(margin, 0) | may_leave & 1, may_wait[index], steps))
            if waits := plan_waits(windows):
                return waits if any(waits) or len(legs) > 1 else None
        return None

    def _watched(self, now: State, leg: _Leg) -> int:
        if leg.move.teleport:
            return self._forecast.watched(now, leg.after, is_arriving=True)
        return self._forecast.watched(now, leg.before if leg.move.action == Action.INTERACT else leg.after)

    def _may_wait(self, now: State, there: State, is_first: bool) -> int:
        """Return the moments at which the thief may keep still. A timed switch lets him do so only as a last resort."""
        if not self._can_rest(there._replace(devices=there.devices._replace(springing_back=())) if is_first else there):
            return 0
        time_left = min((left for _, left in there.devices.springing_back), default=STEPS * STEP)
        return ~self._forecast.watched(now, there) & (1 << time_left // STEP) - 1

    def _can_rest(self, state: State) -> bool:
        thief, devices = state.thief, state.devices
        is_still = thief.stance != Stance.AIRBORNE and not thief.is_hurtling
        is_hurried = devices.springing_back or self._runtime.crumbles.overlaps(thief.box.grown(1, 1))
        return is_still and not is_hurried and not self._lifts_under(state)

    def _lifts_under(self, state: State) -> list[int]:
        feet = state.thief.box.grown(0, 2 * TILE)
        return [index for index, box in enumerate(lift_boxes(self._runtime, state.devices)) if box.overlaps(feet)]

    def _in_phase_with_lifts(self, now: State, leg: _Leg) -> int:
        """Return the moments at which any lift that a leg uses is where it was when the leg was first played."""
        moments = ALWAYS
        for index in {*self._lifts_under(leg.before), *self._lifts_under(leg.after)}:
            if leg.before.devices.lift_clocks[index] != leg.after.devices.lift_clocks[index]:
                cycle, first = 2 * sum(lift_timing(self._runtime.level.lifts[index])), leg.before.tick - now.tick
                moments &= bitset_of([(each * STEP - first + STEP) % cycle < 2 * STEP for each in range(STEPS)])
        return moments

    def _play(self, node: Node, legs: list[_Leg], waits: list[int]) -> Node | None:
        for leg, steps in zip(legs, waits, strict=True):
            node = self._rollout(self._wait(node, steps)).play(leg.move)
            self.ticks_played += len(node.commands)
            if self._runtime.is_lost(node.state):
                return None
        return node

    def _wait(self, node: Node, steps: int) -> Node:
        """Return the node after a wait. Many moves wait at one node, so each long wait is played only once."""
        chunks, rest = divmod(steps, _WAIT_CHUNK)
        if chunks:
            chain = self._waits.setdefault(id(node), [node])
            while len(chain) <= chunks and not self._must_stop():
                chain.append(self._rollout(chain[-1]).wait(_WAIT_CHUNK * STEP))
                self.ticks_played += _WAIT_CHUNK * STEP
            node = chain[: chunks + 1][-1]
        self.ticks_played += rest * STEP
        return self._rollout(node).wait(rest * STEP) if rest else node

    def _rollout(self, node: Node) -> GuardedRollout:
        return GuardedRollout(self._runtime, node, self._must_stop)


def plan_waits(windows: Sequence[Window]) -> list[int] | None:
    """Return the steps to wait before each leg so that the last begins soonest, or None if no waits will do."""
    arrivals, departures = 1, []
    for may_leave, may_wait, steps in windows:
        while later := arrivals << 1 & may_wait & ~arrivals:
            arrivals |= later
        departures.append(arrivals & may_leave)
        arrivals = departures[-1] << steps
    if not departures[-1]:
        return None
    # Going back from the last leg, each leaves as late as it can, so that most of the waiting is done in safety.
    moment, waits = (departures[-1] & -departures[-1]).bit_length() - 1, []
    for window, possible in zip(windows[-2::-1], departures[-2::-1], strict=True):
        earlier = (possible & (2 << moment - window.steps) - 1).bit_length() - 1
        waits.append(moment - window.steps - earlier)
        moment = earlier
    return [moment, *reversed(waits)]


def _clear_for(watched: int, steps: int) -> int:
    """Return the moments that begin a stretch of some steps in which nobody watches."""
    clear = ALWAYS & ~watched
    for _ in range(steps - 1):
        clear &= clear >> 1
    return clear
