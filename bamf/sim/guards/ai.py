"""The guards' state machine, which decides what each does in a tick.

A guard acts only on what he already knows. perception.py decides what he learns.
"""

from bamf.geometry import Cell, Point, sign, within
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.events import AlertChanged, Event, Noise, SearchCalled
from bamf.sim.guards.attention import (
    Post,
    is_glancing_back,
    keeps_watch,
    move_gaze,
    nearest_on_watch,
    post_of,
    time_glances,
    walks_a_round,
)
from bamf.sim.guards.bell_runs import BellRuns
from bamf.sim.guards.bodies import has_been_moved, place_to_stand, placed_in
from bamf.sim.guards.locomotion import Locomotion, WalkResult
from bamf.sim.guards.senses import guards_line_to
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import (
    OUT_OF_ACTION,
    AlertState,
    Detection,
    Guard,
    InteractionKind,
    Investigation,
    Item,
    ItemKind,
    Startle,
    State,
    Task,
    with_timer,
)
from bamf.sim.world.keys import hang_spare
from bamf.sim.world.lockdown import call_for_lockdown
from bamf.sim.world.switches import throw_switch


def first_guards(runtime: LevelRuntime) -> tuple[Guard, ...]:
    """Return the guards as they stand at their posts before the first tick."""
    return tuple(
        Guard(
            spawn.kind,
            *post.foot,
            spawn.facing,
            post,
            post,
            AlertState.CALM if spawn.on else AlertState.RESERVE,
            asleep=spawn.asleep,
        )
        for spawn, post in zip(runtime.level.guards, runtime.posts, strict=True)
    )


def move_guards(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Let every guard act, and then apply what they did to doors, switches, bells and fallen colleagues."""
    if not state.guards:
        return state
    ai = _GuardAI(runtime, state, events)
    guards = [ai.act(index, guard) for index, guard in enumerate(state.guards)]
    devices = state.devices
    for door in ai.locomotion.doors_opened:
        devices = devices._replace(ajar=with_timer(devices.ajar, door, tuning.DOOR_AJAR))
    for kind, target in ai.chores_done:
        if kind == InteractionKind.SWITCH and has(devices.thrown, target):
            devices = throw_switch(runtime, devices, target, events)
        elif kind == InteractionKind.GUARD and guards[target].alert_state == AlertState.DOWN:
            if has_been_moved(state, target) and (cell := place_to_stand(runtime, state, guards[target])):
                guards[target] = placed_in(guards[target], cell)
                state = state.without_loose(Item(ItemKind.BODY, target))
            woken = guards[target]._replace(is_hunting=True)
            guards[target] = start_investigating(woken, AlertState.SEARCHING, woken.centre)
            found_down = state.lockdown.found_down & ~(1 << target)
            state = state._replace(lockdown=state.lockdown._replace(found_down=found_down))
    if ai.bell_runs.found_muffled != state.lockdown.found_muffled:
        state = state._replace(lockdown=state.lockdown._replace(found_muffled=ai.bell_runs.found_muffled))
    if ai.bell_runs.has_rung:
        state = call_for_lockdown(state)
    state = state._replace(guards=tuple(guards), devices=devices)
    for index in ai.cut_off:
        state = hang_spare(runtime, state, index, events)
    return state


def start_investigating(guard: Guard, alert_state: AlertState, spot: Point, chore: Task | None = None) -> Guard:
    """Return the guard awake, in a suspicious, searching or alert state, and with his attention on a spot."""
    timings, pause = guard.type, 0
    if alert_state == AlertState.SUSPICIOUS:
        patience = timings.suspicious_time
        # Only a calm guard stops to stare first. Any other just finishes the stare that he has begun.
        pause = timings.stare_time if guard.alert_state == AlertState.CALM else min(guard.pause, timings.stare_time)
    else:
        patience = timings.search_time if alert_state == AlertState.SEARCHING else timings.alert_time
    investigation = Investigation(spot, patience, chore=chore)
    has_proof = alert_state == AlertState.ALERT or (chore is not None and chore.kind == InteractionKind.GUARD)
    return guard._replace(
        alert_state=alert_state,
        investigation=investigation,
        pause=pause,
        settling=False,
        asleep=False,
        is_hunting=guard.is_hunting or has_proof,
    )


def call_search(index: int, guard: Guard, spot: Point, events: list[Event]) -> Guard:
    """Start a guard searching at a spot. If he is of a kind that does so, he calls those in earshot to join him."""
    if guard.type.raises_alarm:
        events.append(SearchCalled(guard.centre, index, spot))
        events.append(Noise(guard.centre, tuning.SHOUT_NOISE, urgent=True, points_to=spot))
    return start_investigating(guard, AlertState.SEARCHING, spot)


def startled(guard: Guard, spot: Point, urgent: bool, starts_hunt: bool = False) -> Guard:
    """Start a guard's reaction. A second disturbance changes where he will turn, but does not put the turn off."""
    earlier = guard.startle or Startle(guard.type.reaction_time, spot, urgent)
    # No small noise farther off may cover an arrival at a sentry's back.
    was_close, is_close = (within(guard.centre, each, tuning.ARRIVAL_NOISE) for each in (earlier.spot, spot))
    if guard.type.guards_his_back and was_close and not (is_close or urgent):
        return guard
    return guard._replace(
        startle=Startle(earlier.ticks, spot, urgent or earlier.urgent, starts_hunt or earlier.starts_hunt)
    )


def report_alert_changes(before: tuple[Guard, ...], after: tuple[Guard, ...], events: list[Event]) -> None:
    """Raise one event for each guard whose alert state a tick has changed, however many rules had a part in it."""
    for index, guard in enumerate(after):
        if guard.alert_state is not before[index].alert_state:
            events.append(AlertChanged(guard.centre, index, before[index].alert_state, guard.alert_state))


class _GuardAI:
    """Runs one tick of the state machine for each guard, and collects the chores that they finish."""

    def __init__(self, runtime: LevelRuntime, state: State, events: list[Event]) -> None:
        self._runtime = runtime
        self._state = state
        self._events = events
        self._thiefs_task = state.thief.task
        self.locomotion = Locomotion(runtime, state.devices, events)
        self.bell_runs = BellRuns(runtime, state, self.locomotion, events)
        self.chores_done: list[Task] = []
        self.cut_off: list[int] = []  # the guards with a key whom a shutter keeps from their rounds

    def act(self, index: int, guard: Guard) -> Guard:
        """Return a guard as he is after this tick's action."""
        if guard.alert_state in OUT_OF_ACTION:
            return self.locomotion.stand(index, guard)
        if guard.startle:
            guard = self._react(index, guard, guard.startle)
        is_rooted = False
        if self._runtime.has_wary_guards and (guard.investigation or guard.distracted or guard.ducking):
            guard = time_glances(self._runtime, self._state.devices, index, guard, self._events)
            guard = guard._replace(ducking=guard.ducking - 1) if guard.ducking else guard
            is_rooted = guard.ducking > 0 or is_glancing_back(guard)
        investigation = guard.investigation
        is_grabbed = self._thiefs_task and self._thiefs_task == (InteractionKind.GUARD, index)
        if investigation and guard.alert_state == AlertState.ALERT:
            guard = self._hold_ground(index, guard, investigation)
        elif is_grabbed or (investigation and (is_rooted or guard.detection.unseen == 0)):
            guard = self.locomotion.stand(index, guard)
        elif guard.pause:
            guard = self._wait(index, guard)
        elif investigation and guard.report:
            guard = self.bell_runs.run(index, guard, guard.report, investigation)
        elif investigation and keeps_watch(guard) and walks_a_round(self._runtime, index):
            guard = self._keep_to_round(index, guard, investigation)
        elif investigation:
            guard = self._investigate(index, guard, investigation)
        else:
            guard = self._follow_routine(index, guard)
        if self._runtime.has_wary_guards and (investigation or guard.gaze):
            guard = move_gaze(guard)
        torch = guard.alert_state is AlertState.SEARCHING or (guard.torch and guard.alert_state is AlertState.ALERT)
        return guard if torch == guard.torch else guard._replace(torch=torch)

    def _react(self, index: int, guard: Guard, startle: Startle) -> Guard:
        """Count down a guard's reaction time, and then turn him towards the disturbance."""
        if startle.ticks > 1:
            return guard._replace(startle=startle._replace(ticks=startle.ticks - 1))
        guard = guard._replace(startle=None)
        if guard.detection.unseen == 0 or guard.is_running_for_a_bell:
            return guard  # What a guard sees outranks what he heard, and so does his news.
        # No noise cuts a glance short, or undoes one that begins on this tick. He turns when it ends.
        if not is_glancing_back(guard._replace(distracted=guard.distracted + 1)):
            guard = guard._replace(facing=sign(startle.spot[0] - guard.x) or guard.facing)
        since = None if guard.disturbed_at is None else self._state.tick - guard.disturbed_at
        is_separate = not startle.urgent and (since is None or since >= tuning.ONE_DISTURBANCE)
        is_second = is_separate and since is not None and since < guard.type.doubt_time
        # A call to search counts too, so that what caused it is not then taken for something new.
        if (is_separate or startle.urgent) and guard.type.doubt_time:
            guard = guard._replace(disturbed_at=self._state.tick)
        if startle.starts_hunt:
            guard = guard._replace(is_hunting=True)
        if is_second and guard.alert_state == AlertState.SEARCHING and not guard.is_hunting:
            guard = guard._replace(news=startle.spot)
        if guard.alert_state not in (AlertState.CALM, AlertState.SUSPICIOUS):
            return start_investigating(guard, guard.alert_state, startle.spot)
        if is_second:
            return call_search(index, guard, startle.spot, self._events)
        return start_investigating(
            guard, AlertState.SEARCHING if startle.urgent else AlertState.SUSPICIOUS, startle.spot
        )

    def _hold_ground(self, index: int, guard: Guard, investigation: Investigation) -> Guard:
        """Stand ready to shoot until the thief has been gone for a while, and then search, or run for a bell."""
        has_news_to_take = guard.report is not None and guard.detection.unseen >= guard.type.run_delay
        if investigation.patience > 1 and not has_news_to_take:
            if guard.detection.bend:
                return self._close_in(index, guard, _less_patient(investigation))
            return self.locomotion.stand(index, guard._replace(investigation=_less_patient(investigation)))
        if guard.type.glance_back_every:  # The thief may have gone behind him, so the search opens with a glance back.
            guard = guard._replace(distracted=guard.type.glance_back_every - 1)
        return start_investigating(guard, AlertState.SEARCHING, investigation.spot)

    def _close_in(self, index: int, guard: Guard, investigation: Investigation) -> Guard:
        """Turn to a thief who was seen in a mirror, if that gives a shot. Else hurry to him, unless a bell is next."""
        spot = investigation.spot
        turned = guard._replace(facing=sign(spot[0] - guard.x) or guard.facing, investigation=investigation)
        line = guards_line_to(turned, spot, self._runtime.terrain(self._state.devices))
        if line and not line.bend:
            return self.locomotion.stand(index, turned)
        if guard.report:
            return self.locomotion.stand(index, guard._replace(investigation=investigation))
        goal = investigation.goal or self._goal_for(index, guard, spot)
        guard = guard._replace(investigation=investigation._replace(goal=goal))
        return self.locomotion.walk(index, guard, goal, guard.type.hurry_speed)[0]

    def _wait(self, index: int, guard: Guard) -> Guard:
        investigation = _less_patient(guard.investigation) if guard.investigation else None
        return self.locomotion.stand(index, guard._replace(pause=guard.pause - 1, investigation=investigation))

    def _follow_routine(self, index: int, guard: Guard) -> Guard:
        """Walk the patrol, or else go back to the post and face or sleep as the level says."""
        if guard.asleep:
            return guard
        stops = self._runtime.patrol_stops[index]
        goal = stops[guard.patrol_stop] if stops else self._runtime.posts[index]
        speed = guard.type.suspicious_speed if guard.investigation else guard.type.walk_speed
        guard, result = self.locomotion.walk(index, guard, goal, speed)
        if result == WalkResult.ON_THE_WAY:
            return guard
        spawn = self._runtime.level.guards[index]
        if result == WalkResult.BLOCKED and spawn.carries:
            self.cut_off.append(index)
        if stops:
            rests = [tuning.ticks(seconds) for seconds in spawn.wait] or [guard.type.patrol_rest]
            rest = rests[guard.patrol_stop % len(rests)]
            return guard._replace(patrol_stop=(guard.patrol_stop + 1) % len(stops), pause=rest)
        if result == WalkResult.ARRIVED and (guard.facing != spawn.facing or spawn.asleep):
            # Without a pause before the turn, the guard would seem to spin as he arrives.
            if not guard.settling:
                return guard._replace(settling=True, pause=guard.type.reaction_time)
            return guard._replace(facing=spawn.facing, asleep=spawn.asleep, settling=False)
        return guard

    def _keep_to_round(self, index: int, guard: Guard, investigation: Investigation) -> Guard:
        """Stare until the first glance, and then walk on, fast enough to make up for the glances that follow."""
        if investigation.chore and within(guard.centre, investigation.spot, guard.type.chore_reach):
            return self._do_chore(guard, investigation, investigation.chore)
        if investigation.patience <= 0:
            return _calmed(guard._replace(ignore_ticks=guard.type.ignore_time) if investigation.chore else guard)
        guard = guard._replace(investigation=_less_patient(investigation))
        if guard.distracted < guard.type.glance_back_every:
            return self.locomotion.stand(index, guard)
        return self._follow_routine(index, guard)

    def _return_to_post(self, index: int, guard: Guard, post: Post) -> Guard:
        """Walk back from a lure. He is calm only once he is there, so he goes on glancing behind him on the way."""
        guard, result = self.locomotion.walk(index, guard, post.cell, guard.type.suspicious_speed)
        return guard if result == WalkResult.ON_THE_WAY else _calmed(guard._replace(facing=post.facing))

    def _investigate(self, index: int, guard: Guard, investigation: Investigation) -> Guard:
        """Walk to the spot and look around. Patience runs only from there on, so a lure draws a guard all the way."""
        if investigation.patience <= 0:
            post = self._post_to_stay_near(index, guard)
            return self._return_to_post(index, guard, post) if post else _calmed(guard)
        goal = investigation.goal
        if goal is None:
            goal = self._goal_for(index, guard, investigation.spot)
            investigation = investigation._replace(goal=goal)
            guard = guard._replace(investigation=investigation)
        is_searching = guard.alert_state == AlertState.SEARCHING
        hurries = is_searching and investigation.patience == guard.type.search_time
        if is_searching:
            speed = guard.type.hurry_speed if hurries else guard.type.walk_speed
        else:
            speed = guard.type.suspicious_speed
        guard, result = self.locomotion.walk(index, guard, goal, speed)
        if result == WalkResult.ON_THE_WAY:
            return guard._replace(investigation=_less_patient(investigation)) if is_searching and not hurries else guard
        if investigation.chore:
            return self._do_chore(guard, investigation, investigation.chore)
        if is_searching:
            return self._search_other_side(index, guard, investigation)
        return guard._replace(investigation=_less_patient(investigation))

    def _do_chore(self, guard: Guard, investigation: Investigation, chore: Task) -> Guard:
        is_possible = within(guard.centre, investigation.spot, guard.type.chore_reach)
        if chore.kind == InteractionKind.GUARD and has_been_moved(self._state, chore.target):
            body = self._state.guards[chore.target]
            can_get_up = place_to_stand(self._runtime, self._state, body) is not None
            if body.is_out_of_reach or (can_get_up and body.centre != investigation.spot):
                # The body has gone from the spot. The guard searches on, and may find it where it now lies.
                return guard._replace(investigation=investigation._replace(chore=None, progress=0))
            is_possible = is_possible and can_get_up
        if not is_possible:
            # The chore is out of reach. Unless the guard ignores it for a while, he will stand here for ever.
            return guard._replace(investigation=investigation._replace(chore=None), ignore_ticks=guard.type.ignore_time)
        if investigation.progress < guard.type.chore_time:
            return guard._replace(investigation=investigation._replace(progress=investigation.progress + 1))
        self.chores_done.append(chore)
        return guard._replace(investigation=investigation._replace(chore=None, progress=0))

    def _search_other_side(self, index: int, guard: Guard, investigation: Investigation) -> Guard:
        """Stare for a moment, and choose the far side of the spot as the next goal."""
        x, y = investigation.spot
        side = sign(x - guard.x) if abs(x - guard.x) > tuning.REACH else guard.facing
        far_side = x + side * guard.type.search_spread, y
        goal = self._goal_for(index, guard, far_side)
        turns_round = goal == guard.to_cell and investigation.patience < guard.type.search_time
        return guard._replace(
            investigation=_less_patient(investigation._replace(goal=goal)),
            pause=guard.type.stare_time,
            facing=-guard.facing if turns_round else guard.facing,
        )

    def _post_to_stay_near(self, index: int, guard: Guard) -> Post | None:
        """Return the post that a guard must stay near while he investigates, or None if he is free to leave."""
        return post_of(self._runtime, self._state.devices, index) if keeps_watch(guard) else None

    def _goal_for(self, index: int, guard: Guard, spot: Point) -> Cell:
        """Return the cell that a guard walks to in order to investigate a spot."""
        if post := self._post_to_stay_near(index, guard):
            return nearest_on_watch(self._runtime, self._state.devices, guard, post, spot)
        goal = self.locomotion.pathfinders[guard.kind].nearest(guard.to_cell, spot, guard.facing, guard.type)
        return self.locomotion.stop_before_locked_door(guard, goal) if guard.type.leaves_locks_shut else goal


def _calmed(guard: Guard) -> Guard:
    detection = Detection(0, guard.detection.unseen)
    return guard._replace(
        alert_state=AlertState.CALM,
        investigation=None,
        detection=detection,
        aim=0,
        is_hunting=False,
        stays_behind=False,
        was_alerted_by_mirror=False,
    )


def _less_patient(investigation: Investigation) -> Investigation:
    """Return an investigation with one tick less of patience."""
    spot, patience, goal, chore, progress = investigation  # This runs on most ticks, and `_replace` is slower.
    return Investigation(spot, patience - 1 if patience > 0 else 0, goal, chore, progress)
