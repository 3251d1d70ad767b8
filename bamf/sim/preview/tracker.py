"""Follows the thief's flight to its end, with the same result as playing it and at a small part of the cost.

He is moved alone while no timer runs out and no lift or guard is near. A steady fall through unchanging surroundings,
or a skid along a bare floor, is crossed in one go.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bamf.geometry import TILE, Box, Point, sign
from bamf.sim import tuning
from bamf.sim.events import (
    BoardsBroken,
    Bounced,
    ChuteEntered,
    Crashed,
    Dodged,
    Ducked,
    Event,
    HelmetHit,
    Landed,
    SwitchThrown,
    TrapSprung,
)
from bamf.sim.player.controller import MoveInput
from bamf.sim.player.falling import fall_death, is_in_pit
from bamf.sim.player.movement import move_without_teleport
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, Command, Stance, State, Status, Thief
from bamf.sim.step import step_without_guards, update_thief
from bamf.sim.terrain import Terrain
from bamf.sim.world.boards import remove_broken_boards
from bamf.sim.world.doors import doors_wanted_shut
from bamf.sim.world.fast_forward import skip_devices, ticks_until_a_timer_acts, ticks_until_wires_are_touched
from bamf.sim.world.lifts import lift_boxes

Step = Callable[[LevelRuntime, State, Command], tuple[State, list[Event]]]
_SHORTEST_SKIP, _LONGEST_ARC = 4, 16  # ticks
_BY_THIEF_OR_ITEM = BoardsBroken, Dodged, Ducked, HelmetHit


class Stretch(NamedTuple):
    """A stretch of a fall: the thief before and after it, and the ticks from the start of the fall to its end."""

    before: Thief
    after: Thief
    ticks: int
    length: int  # in ticks

    @property
    def box(self) -> Box:
        return self.before.box.union(self.after.box)


class FlightTracker:
    """Follows a flight, and records its path and its events."""

    def __init__(self, runtime: LevelRuntime, state: State) -> None:
        self._runtime = runtime
        self.state = state
        self.stretches: list[Stretch] = []
        self.path: list[Point] = []
        self.events: list[Event] = []
        self.tripped: State | None = None  # the state after the first tick in which the thief throws a wire
        self._turns: set[Point | int] = set()  # the places of the bounces, and the chutes
        self._repeats = False

    @property
    def is_over(self) -> bool:
        """Whether the thief has footing, is dead, has bounced in place, or is back in a chute that he came by."""
        thief = self.state.thief
        is_flying = thief.stance == Stance.AIRBORNE or thief.is_hurtling
        return not is_flying or self.state.status != Status.PLAYING or self._repeats

    @property
    def is_loud(self) -> bool:
        return any(isinstance(event, Landed | Crashed) and event.speed >= tuning.LOUD for event in self.events)

    def play(self, command: Command, step: Step = step_without_guards) -> None:
        """Run one whole tick. What a loose item hits in it is no part of the flight."""
        before = self.state
        self.state, events = step(self._runtime, before, command)
        if before.loose and any(isinstance(event, _BY_THIEF_OR_ITEM) for event in events):
            own: list[Event] = []
            update_thief(self._runtime, before, command, own)
            events = [event for event in events if event in own or not isinstance(event, _BY_THIEF_OR_ITEM)]
        self._record(self.state.thief if command.teleport else before.thief, self.state.thief, events)
        if not self.tripped and any(_is_tripped(self._runtime, self.state.thief, event) for event in events):
            self.tripped = self.state

    def finish(self) -> None:
        """Hold the same buttons until the flight is over, while the guards stand still."""
        while not self.is_over:
            if not (self._coast() if self.state.thief.stance == Stance.AIRBORNE else self._skid()):
                self.play(Command(self.state.held))

    def _coast(self) -> int:
        """Move only the thief, for as long as nothing else can touch him, and return the number of ticks."""
        runtime, state = self._runtime, self.state
        thief = state.thief
        terrain = runtime.terrain(state.devices)
        move = MoveInput.read(state.held, state.held)
        start = len(self.path)
        end = start + _quiet_ticks(runtime, state)
        events: list[Event] = []
        while len(self.path) < end and thief.stance == Stance.AIRBORNE and not (events or is_in_pit(runtime, thief)):
            before = thief
            thief = move_without_teleport(thief, move, terrain, (), events)
            self._record(before, thief, events)
            if thief.vy == before.vy > 0 and not events:
                thief = self._skip(before, thief, terrain, end - len(self.path))
            elif thief.vy == before.vy + tuning.GRAVITY and not (events or thief.jumping or move.climb):
                thief = self._fall_freely(before, thief, terrain, end - len(self.path))
        if ticks := len(self.path) - start:
            death = fall_death(runtime, thief, events)
            state = remove_broken_boards(state, events)
            self.state = skip_devices(runtime, state, ticks)._replace(thief=thief, death=death)
        return ticks

    def _skip(self, before: Thief, thief: Thief, terrain: Terrain, most: int) -> Thief:
        """If the last tick changed only the thief's place, repeat it for as long as his surroundings stay the same."""
        if before._replace(x=thief.x, y=thief.y, fallen=thief.fallen) != thief:
            return thief
        dx, dy = thief.x - before.x, thief.y - before.y
        ticks, trial = 0, _SHORTEST_SKIP
        while trial <= most and terrain.is_uniform(before.box, dx * (trial + 1), dy * (trial + 1)):
            ticks, trial = trial, 2 * trial
        if not ticks:
            return thief
        after = thief._replace(x=thief.x + dx * ticks, y=thief.y + dy * ticks, fallen=thief.fallen + dy * ticks)
        self.path += [(thief.x + dx * tick, thief.y + dy * tick) for tick in range(1, ticks)]
        self._record(thief, after, ())
        return after

    def _fall_freely(self, before: Thief, thief: Thief, terrain: Terrain, most: int) -> Thief:
        """If only gravity acted in the last tick, follow the parabola through open air, but not over its top."""
        vx, vy = thief.vx, thief.vy
        most = min(most, _LONGEST_ARC, ((tuning.TERMINAL if vy >= 0 else -1) - vy) // tuning.GRAVITY)
        if most < _SHORTEST_SKIP or before._replace(x=thief.x, y=thief.y, vy=vy, fallen=thief.fallen) != thief:
            return thief

        def feet_after(ticks: int) -> Point:
            return thief.x + vx * ticks, thief.y + vy * ticks + tuning.GRAVITY * ticks * (ticks + 1) // 2

        # The last tick must have been in open air too, or a wall may have kept him from steering or standing up.
        box = before._replace(crouched=False).box.grown(1, 1)
        while most >= _SHORTEST_SKIP:
            x, y = feet_after(most)
            swept = box.union(box.moved(x - before.x, y - before.y))
            if y < terrain.level.height * TILE and terrain.is_open_air(swept):
                fallen = thief.fallen + y - thief.y if vy >= 0 else 0
                after = thief._replace(x=x, y=y, vy=vy + tuning.GRAVITY * most, fallen=fallen)
                self.path += map(feet_after, range(1, most))
                self._record(thief, after, ())
                return after
            most //= 2
        return thief

    def _skid(self) -> int:
        """Cross a bare floor in one go if the last tick only braked the thief, and return the number of ticks."""
        runtime, state, thief = self._runtime, self.state, self.state.thief
        before = self.stretches[-1].before if self.stretches else thief
        braking = sign(thief.vx) * tuning.SLIDE_FRICTION
        if before._replace(x=thief.x, vx=before.vx - braking) != thief:
            return 0

        def distance(ticks: int) -> int:
            return thief.vx * ticks - braking * ticks * (ticks + 1) // 2

        terrain, box = runtime.terrain(state.devices), thief.box
        most = min(_quiet_ticks(runtime, state), (abs(thief.vx) - tuning.RUN) // tuning.SLIDE_FRICTION - 1)
        ticks, trial = 0, _SHORTEST_SKIP
        while trial <= most and terrain.is_level(box, distance(trial)):
            swept = box.union(box.moved(distance(trial), 1))
            if runtime.objectives_and_exits.overlaps(swept) or runtime.crumbles.overlaps(swept):
                break
            ticks, trial = trial, 2 * trial
        if ticks:
            after = thief._replace(x=thief.x + distance(ticks), vx=thief.vx - braking * ticks)
            self.path += [(thief.x + distance(tick), thief.y) for tick in range(1, ticks)]
            self._record(thief, after, ())
            self.state = skip_devices(runtime, state, ticks)._replace(thief=after)
        return ticks

    def _record(self, before: Thief, thief: Thief, events: Sequence[Event]) -> None:
        self.path.append((thief.x, thief.y))
        began = self.stretches[-1].ticks if self.stretches else 0
        self.stretches.append(Stretch(before, thief, len(self.path), len(self.path) - began))
        self.events += events
        for event in events:
            if isinstance(event, Bounced | ChuteEntered):
                turn = event.chute if isinstance(event, ChuteEntered) else event.place
                self._repeats = turn in self._turns
                self._turns.add(turn)


def _is_tripped(runtime: LevelRuntime, thief: Thief, event: Event) -> bool:
    """Return whether an event is a wired prize, a plate or a trigger that the thief has set off by touching it."""
    if isinstance(event, SwitchThrown) and event.on:
        switch = runtime.level.switches[event.switch]
        return switch.is_sensor and bool(switch.wires) and not set(thief.box.cells()).isdisjoint(switch.cells)
    return isinstance(event, TrapSprung)


def _quiet_ticks(runtime: LevelRuntime, state: State) -> int:
    """Return how many ticks must pass before a door, a crumbling floor, a lift or a guard can affect the thief."""
    thief, box = state.thief, state.thief.box
    if runtime.doorways.overlaps(box) and doors_wanted_shut(runtime, state) != state.devices.shut:
        return 0  # A door is waiting for the thief to be out of its way.
    ticks = ticks_until_a_timer_acts(state)
    # Slipping round a corner and standing up both add to how far the thief can get in a tick.
    closing = max(abs(thief.vx), abs(thief.vy), tuning.TERMINAL) + tuning.CORNER_CORRECTION + runtime.fastest_lift
    ticks = min(ticks, ticks_until_wires_are_touched(runtime, state, closing))
    for lift in lift_boxes(runtime, state.devices):
        gap = max(lift.left - box.right, box.left - lift.right, lift.top - thief.y, thief.y - lift.top)
        ticks = min(ticks, max(gap // closing - 1, 0))
    sideways, too_slow = max(abs(thief.vx), tuning.RUN) + tuning.CORNER_CORRECTION, _ticks_until_loud(thief)
    for guard in state.guards:
        if guard.alert_state not in OUT_OF_ACTION:
            beside, above = abs(guard.x - thief.x) - tuning.REACH, abs(guard.y - thief.y) - tuning.HEIGHT - 1
            ticks = min(ticks, max(beside // sideways, above // closing, too_slow))
    return ticks


def _ticks_until_loud(thief: Thief) -> int:
    """Return how many ticks are sure to pass before the thief is fast enough to strike a guard."""
    if abs(thief.vx) >= tuning.LOUD:
        return 0
    # Letting go of jump cuts a rise short, so a rise counts for nothing.
    return max((tuning.LOUD - max(thief.vy, 0)) // tuning.GRAVITY - 1, 0)
