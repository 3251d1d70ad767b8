"""What guards do, by their mood. They act on what they already know; `awareness` is what they learn."""

from bamf.geometry import Point, sign, within
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import AlertChanged, Event
from bamf.sim.guards.locomotion import Locomotion, Walk
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Guard, InteractionKind, State, Task, with_timer
from bamf.sim.world.switches import throw_switch

_PATIENCE = {
    AlertState.SUSPICIOUS: tuning.SUSPICIOUS_FOR,
    AlertState.SEARCHING: tuning.SEARCHING_FOR,
    AlertState.ALERT: tuning.ALERT_FOR,
}


def first_guards(runtime: LevelRuntime) -> tuple[Guard, ...]:
    guards = zip(runtime.level.guards, runtime.posts, strict=True)
    return tuple(Guard(*home.foot, spawn.facing, home, home, asleep=spawn.asleep) for spawn, home in guards)


def roused(guard: Guard, alert_state: AlertState, spot: Point, chore: Task | None = None) -> Guard:
    """The guard, wide awake and set on a spot. Only a calm one stops to stare first."""
    pause = (
        tuning.STARE
        if guard.alert_state == AlertState.CALM and alert_state == AlertState.SUSPICIOUS
        else min(guard.pause, tuning.STARE)
    )
    pause = pause if alert_state == AlertState.SUSPICIOUS else 0
    return guard._replace(
        alert_state=alert_state,
        spot=spot,
        goal=None,
        chore=chore,
        working=0,
        patience=_PATIENCE[alert_state],
        pause=pause,
        asleep=False,
    )


def move_guards(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    if not state.guards:
        return state
    shift = _GuardAI(runtime, state, events)
    guards = [shift.act(index, guard) for index, guard in enumerate(state.guards)]
    devices = state.devices
    for door in shift.locomotion.doors_opened:
        devices = devices._replace(ajar=with_timer(devices.ajar, door, tuning.DOOR_AJAR))
    for kind, target in shift.chores_done:
        if kind == InteractionKind.SWITCH and has(devices.thrown, target):
            devices = throw_switch(runtime, devices, target, events)
        elif kind == InteractionKind.GUARD and guards[target].alert_state == AlertState.DOWN:
            guards[target] = roused(guards[target], AlertState.SEARCHING, guards[target].centre)
    return state._replace(guards=tuple(guards), devices=devices)


def report_alert_changes(before: tuple[Guard, ...], after: tuple[Guard, ...], events: list[Event]) -> None:
    """Raise one event for each guard whose alert state a tick has changed, however many rules had a part in it."""
    for index, guard in enumerate(after):
        if guard.alert_state is not before[index].alert_state:
            events.append(AlertChanged(guard.centre, index, before[index].alert_state, guard.alert_state))


class _GuardAI:
    """One tick of every guard's doings."""

    def __init__(self, runtime: LevelRuntime, state: State, events: list[Event]) -> None:
        self._runtime = runtime
        self._grabbed = state.thief.task
        self.locomotion = Locomotion(runtime, state.devices.shut, events)
        self.chores_done: list[Task] = []

    def act(self, index: int, guard: Guard) -> Guard:
        if guard.alert_state == AlertState.DOWN:
            return self.locomotion.stand(index, guard)
        if guard.startle:
            guard = _turn_to_noise(guard)
        if guard.alert_state == AlertState.ALERT:
            guard = self._hold_ground(index, guard)
        elif self._grabbed == (InteractionKind.GUARD, index) or (
            guard.unseen == 0 and guard.alert_state != AlertState.CALM
        ):
            guard = self.locomotion.stand(index, guard)
        elif guard.pause:
            guard = self._wait(index, guard)
        elif guard.alert_state == AlertState.CALM:
            guard = self._keep_watch(index, guard)
        else:
            guard = self._investigate(index, guard)
        torch = guard.alert_state == AlertState.SEARCHING or (guard.torch and guard.alert_state == AlertState.ALERT)
        return guard if torch == guard.torch else guard._replace(torch=torch)

    def _hold_ground(self, index: int, guard: Guard) -> Guard:
        if guard.patience > 1 or guard.spot is None:
            return self.locomotion.stand(index, guard._replace(patience=guard.patience - 1))
        return roused(guard, AlertState.SEARCHING, guard.spot)

    def _wait(self, index: int, guard: Guard) -> Guard:
        return self.locomotion.stand(index, guard._replace(pause=guard.pause - 1, patience=max(guard.patience - 1, 0)))

    def _keep_watch(self, index: int, guard: Guard) -> Guard:
        spawn, stops = self._runtime.level.guards[index], self._runtime.patrol_stops[index]
        if guard.asleep:
            return guard
        goal = stops[guard.stop] if stops else self._runtime.posts[index]
        guard, walk = self.locomotion.walk(index, guard, goal, tuning.GUARD_WALK)
        if walk == Walk.ON_THE_WAY:
            return guard
        if stops:
            return guard._replace(stop=(guard.stop + 1) % len(stops), pause=tuning.PATROL_REST)
        if walk == Walk.ARRIVED and (guard.facing != spawn.facing or spawn.asleep):
            # He takes a moment before he turns, or he would seem to spin as he arrives.
            if guard.goal != goal:
                return guard._replace(goal=goal, pause=tuning.STARTLE)
            return guard._replace(facing=spawn.facing, asleep=spawn.asleep, goal=None)
        return guard

    def _investigate(self, index: int, guard: Guard) -> Guard:
        """Walk to the spot. His patience runs only once he is there, so that a lure draws him all the way."""
        if guard.spot is None or guard.patience <= 0:
            return guard._replace(alert_state=AlertState.CALM, spot=None, goal=None, chore=None, aim=0, meter=0)
        goal = guard.goal or self._runtime.pathfinder.nearest(guard.to_cell, guard.spot, guard.facing)
        hurry = guard.alert_state == AlertState.SEARCHING and guard.patience == tuning.SEARCHING_FOR
        walker, walk = self.locomotion.walk(
            index, guard._replace(goal=goal), goal, tuning.GUARD_HURRY if hurry else tuning.GUARD_WALK
        )
        if walk == Walk.ON_THE_WAY:
            return (
                walker._replace(patience=walker.patience - 1)
                if guard.alert_state == AlertState.SEARCHING and not hurry
                else walker
            )
        if guard.chore:
            return self._do_chore(walker, guard.chore, guard.spot)
        if guard.alert_state == AlertState.SUSPICIOUS:
            return walker._replace(patience=walker.patience - 1)
        return self._cast_about(walker, guard.spot)

    def _do_chore(self, guard: Guard, chore: Task, spot: Point) -> Guard:
        if not within(guard.centre, spot, tuning.CHORE_REACH):
            # He cannot get at it. He leaves it be for a while, or he would stand there for ever.
            return guard._replace(chore=None, ignore_ticks=tuning.IGNORE_ANOMALIES_FOR)
        if guard.working < tuning.CHORE:
            return guard._replace(working=guard.working + 1)
        self.chores_done.append(chore)
        return guard._replace(chore=None, working=0)

    def _cast_about(self, guard: Guard, spot: Point) -> Guard:
        """Look for a moment, then try the far side of the spot."""
        side = sign(spot[0] - guard.x) if abs(spot[0] - guard.x) > tuning.REACH else guard.facing
        goal = self._runtime.pathfinder.nearest(
            guard.to_cell, (spot[0] + side * tuning.SEARCH_SPREAD, spot[1]), guard.facing
        )
        facing = -guard.facing if goal == guard.to_cell and guard.patience < tuning.SEARCHING_FOR else guard.facing
        return guard._replace(goal=goal, pause=tuning.STARE, facing=facing, patience=guard.patience - 1)


def _turn_to_noise(guard: Guard) -> Guard:
    assert guard.startle
    ticks, spot, urgent = guard.startle
    if ticks > 1:
        return guard._replace(startle=guard.startle._replace(ticks=ticks - 1))
    if guard.unseen == 0:
        return guard._replace(startle=None)  # What he sees outranks what he heard.
    alert_state = AlertState.SUSPICIOUS if guard.alert_state == AlertState.CALM else guard.alert_state
    alert_state = AlertState.SEARCHING if urgent and alert_state == AlertState.SUSPICIOUS else alert_state
    return roused(guard, alert_state, spot)._replace(startle=None, facing=sign(spot[0] - guard.x) or guard.facing)
