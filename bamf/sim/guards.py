"""What guards do, by their mood. They act on what they already know; `awareness` is what they learn."""

from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.events import Event
from bamf.sim.machines import throw_switch
from bamf.sim.stage import Stage
from bamf.sim.state import Guard, Job, Mood, State, Task, has, with_timer
from bamf.sim.terrain import sign, within
from bamf.sim.walking import Footwork, Walk

_PATIENCE = {Mood.SUSPICIOUS: tuning.SUSPICIOUS_FOR, Mood.SEARCHING: tuning.SEARCHING_FOR, Mood.ALERT: tuning.ALERT_FOR}


def first_guards(stage: Stage) -> tuple[Guard, ...]:
    posts = zip(stage.level.posts, stage.homes, strict=True)
    return tuple(Guard(*home.foot, post.facing, home, home, asleep=post.asleep) for post, home in posts)


def roused(guard: Guard, mood: Mood, spot: Point, chore: Task | None = None) -> Guard:
    """The guard, wide awake and set on a spot. Only a calm one stops to stare first."""
    pause = tuning.STARE if guard.mood == Mood.CALM and mood == Mood.SUSPICIOUS else min(guard.pause, tuning.STARE)
    pause = pause if mood == Mood.SUSPICIOUS else 0
    return guard._replace(
        mood=mood, spot=spot, goal=None, chore=chore, working=0, patience=_PATIENCE[mood], pause=pause, asleep=False
    )


def move_guards(stage: Stage, state: State, events: list[Event]) -> State:
    if not state.guards:
        return state
    shift = _Shift(stage, state, events)
    guards = [shift.act(index, guard) for index, guard in enumerate(state.guards)]
    machines = state.machines
    for door in shift.footwork.doors_opened:
        machines = machines._replace(ajar=with_timer(machines.ajar, door, tuning.DOOR_AJAR))
    for job, target in shift.chores_done:
        if job == Job.SWITCH and has(machines.thrown, target):
            machines = throw_switch(stage, machines, target)
        elif job == Job.GUARD and guards[target].mood == Mood.DOWN:
            guards[target] = roused(guards[target], Mood.SEARCHING, guards[target].centre)
    return state._replace(guards=tuple(guards), machines=machines)


class _Shift:
    """One tick of every guard's doings."""

    def __init__(self, stage: Stage, state: State, events: list[Event]) -> None:
        self._stage = stage
        self._grabbed = state.thief.task
        self.footwork = Footwork(stage, state.machines.shut, events)
        self.chores_done: list[Task] = []

    def act(self, index: int, guard: Guard) -> Guard:
        if guard.mood == Mood.DOWN:
            return self.footwork.stand(guard)
        if guard.startle:
            guard = _turn_to_noise(guard)
        if guard.mood == Mood.ALERT:
            guard = self._hold_ground(guard)
        elif self._grabbed == (Job.GUARD, index) or (guard.unseen == 0 and guard.mood != Mood.CALM):
            guard = self.footwork.stand(guard)
        elif guard.pause:
            guard = self._wait(guard)
        elif guard.mood == Mood.CALM:
            guard = self._keep_watch(index, guard)
        else:
            guard = self._investigate(guard)
        torch = guard.mood == Mood.SEARCHING or (guard.torch and guard.mood == Mood.ALERT)
        return guard if torch == guard.torch else guard._replace(torch=torch)

    def _hold_ground(self, guard: Guard) -> Guard:
        if guard.patience > 1 or guard.spot is None:
            return self.footwork.stand(guard._replace(patience=guard.patience - 1))
        return roused(guard, Mood.SEARCHING, guard.spot)

    def _wait(self, guard: Guard) -> Guard:
        return self.footwork.stand(guard._replace(pause=guard.pause - 1, patience=max(guard.patience - 1, 0)))

    def _keep_watch(self, index: int, guard: Guard) -> Guard:
        post, stops = self._stage.level.posts[index], self._stage.rounds[index]
        if guard.asleep:
            return guard
        goal = stops[guard.stop] if stops else self._stage.homes[index]
        guard, walk = self.footwork.walk(guard, goal, tuning.GUARD_WALK)
        if walk == Walk.ON_THE_WAY:
            return guard
        if stops:
            return guard._replace(stop=(guard.stop + 1) % len(stops), pause=tuning.PATROL_REST)
        if walk == Walk.ARRIVED and (guard.facing != post.facing or post.asleep):
            # He takes a moment before he turns, or he would seem to spin as he arrives.
            if guard.goal != goal:
                return guard._replace(goal=goal, pause=tuning.STARTLE)
            return guard._replace(facing=post.facing, asleep=post.asleep, goal=None)
        return guard

    def _investigate(self, guard: Guard) -> Guard:
        """Walk to the spot. His patience runs only once he is there, so that a lure draws him all the way."""
        if guard.spot is None or guard.patience <= 0:
            return guard._replace(mood=Mood.CALM, spot=None, goal=None, chore=None, aim=0, meter=0)
        goal = guard.goal or self._stage.paths.nearest(guard.going, guard.spot, guard.facing)
        hurry = guard.mood == Mood.SEARCHING and guard.patience == tuning.SEARCHING_FOR
        walker, walk = self.footwork.walk(
            guard._replace(goal=goal), goal, tuning.GUARD_HURRY if hurry else tuning.GUARD_WALK
        )
        if walk == Walk.ON_THE_WAY:
            return (
                walker._replace(patience=walker.patience - 1) if guard.mood == Mood.SEARCHING and not hurry else walker
            )
        if guard.chore:
            return self._do_chore(walker, guard.chore, guard.spot)
        if guard.mood == Mood.SUSPICIOUS:
            return walker._replace(patience=walker.patience - 1)
        return self._cast_about(walker, guard.spot)

    def _do_chore(self, guard: Guard, chore: Task, spot: Point) -> Guard:
        if not within(guard.centre, spot, tuning.CHORE_REACH):
            # He cannot get at it. He leaves it be for a while, or he would stand there for ever.
            return guard._replace(chore=None, heedless=tuning.HEEDLESS_FOR)
        if guard.working < tuning.CHORE:
            return guard._replace(working=guard.working + 1)
        self.chores_done.append(chore)
        return guard._replace(chore=None, working=0)

    def _cast_about(self, guard: Guard, spot: Point) -> Guard:
        """Look for a moment, then try the far side of the spot."""
        side = sign(spot[0] - guard.x) if abs(spot[0] - guard.x) > tuning.REACH else guard.facing
        goal = self._stage.paths.nearest(guard.going, (spot[0] + side * tuning.SEARCH_SPREAD, spot[1]), guard.facing)
        facing = -guard.facing if goal == guard.going and guard.patience < tuning.SEARCHING_FOR else guard.facing
        return guard._replace(goal=goal, pause=tuning.STARE, facing=facing, patience=guard.patience - 1)


def _turn_to_noise(guard: Guard) -> Guard:
    assert guard.startle
    ticks, spot, urgent = guard.startle
    if ticks > 1:
        return guard._replace(startle=guard.startle._replace(ticks=ticks - 1))
    if guard.unseen == 0:
        return guard._replace(startle=None)  # What he sees outranks what he heard.
    mood = Mood.SUSPICIOUS if guard.mood == Mood.CALM else guard.mood
    mood = Mood.SEARCHING if urgent and mood == Mood.SUSPICIOUS else mood
    return roused(guard, mood, spot)._replace(startle=None, facing=sign(spot[0] - guard.x) or guard.facing)
