"""Updates guards and cameras with what they see and hear at the end of a tick, and fires the shot that may follow."""

from collections.abc import Sequence

from bamf.geometry import TILE, Point, within
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.events import (
    AimStarted,
    CameraNoticed,
    Event,
    HelmetHit,
    LampPutOut,
    Landed,
    Noise,
    Observer,
    SearchCalled,
    Seen,
    ShotFired,
    Teleported,
    ThiefHeard,
)
from bamf.sim.guards.ai import start_investigating, startled
from bamf.sim.guards.anomalies import AnomalyScan
from bamf.sim.guards.attention import walks_a_round
from bamf.sim.guards.reports import notice_changes, report_news
from bamf.sim.guards.senses import (
    UNSEEN,
    SightTarget,
    camera_notices,
    camera_sighting,
    guard_notices,
    guard_sighting,
    hears,
    hears_landing,
    hears_overhead,
    update_meter,
)
from bamf.sim.guards.trails import update_trails
from bamf.sim.light import LightBand, is_camera_on
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, AlertState, Death, DeathCause, Guard, InteractionKind, State, Thief
from bamf.sim.terrain import Terrain
from bamf.sim.world.alarm import sound_alarm
from bamf.sim.world.lockdown import report_camera_sighting


def perceive(runtime: LevelRuntime, state: State, scene: Scene, events: list[Event]) -> State:
    """Let the cameras look, then the guards look, and then the guards listen, so that they hear this tick's shouts."""
    if not (state.guards or state.cameras or state.alarm):
        return state
    terrain = runtime.terrain(state.devices)
    just_arrived = any(isinstance(event, Teleported) for event in events)
    target = SightTarget(state.thief, LightBand.of(state.light), just_arrived)
    if state.alarm:
        state = state._replace(alarm=state.alarm - 1)
    if state.cameras:
        state = _update_cameras(runtime, state, target, terrain, events)
    if runtime.shows_trails:
        state = update_trails(runtime, state, scene, events)

    guards, tally = list(state.guards), state.tally
    on_duty = [index for index, guard in enumerate(guards) if guard.alert_state not in OUT_OF_ACTION]
    for index in on_duty:
        guards[index] = _look(index, guards[index], target, terrain, events)
    # Being seen counts once for as long as any guard stays alert.
    if _any_is_alert(guards) and not _any_is_alert(state.guards):
        tally = tally._replace(seen=tally.seen + 1)
    if runtime.has_wary_guards:
        wary = _listen_keenly(state._replace(guards=tuple(guards)), terrain, events)
        state = report_news(runtime, notice_changes(runtime, wary, scene, events), events)
        guards = list(state.guards)

    disturbances = [event for event in events if isinstance(event, Noise | LampPutOut)]
    unproven = [event.place for event in events if _proves_nothing(event, guards)]
    scan = AnomalyScan(runtime, state, scene, terrain)
    death = state.death
    for index in on_duty:
        guard = guards[index]
        for disturbance in disturbances:
            # Hearsay takes nobody off his post, or being seen in one room would empty the next.
            may_hunt = disturbance.place not in unproven and (bool(state.holding_out) or walks_a_round(runtime, index))
            guard = _notice_disturbance(guard, disturbance, terrain, may_hunt)
        if _is_bumped(runtime, index, guard, state.thief):
            guard = startled(guard, state.thief.centre, urgent=False)
        guards[index] = scan.glance(index, guard)
        if guard.aim and guard.aim >= guard.type.aim_time and not death:
            events.append(ShotFired(guard.centre, index, state.thief.centre))
            death = Death(DeathCause.SHOT, guard=index)
    return state._replace(guards=tuple(guards), death=death, tally=tally)


def could_be_seen(runtime: LevelRuntime, state: State) -> bool:
    """Return whether a guard or a camera would notice the thief if he were brightly lit."""
    terrain, target = runtime.terrain(state.devices), SightTarget(state.thief, LightBand.BRIGHT, False)
    guards = (guard for guard in state.guards if guard.alert_state not in OUT_OF_ACTION)
    cameras = runtime.level.cameras if state.cameras else ()
    return any(guard_notices(guard, target, terrain) for guard in guards) or any(
        camera_notices(camera, state.tick, target, terrain) for camera in cameras
    )


def _update_cameras(
    runtime: LevelRuntime, state: State, target: SightTarget, terrain: Terrain, events: list[Event]
) -> State:
    """Fill or fade the meter of each camera and searchlight, and sound the alarm if one is full."""
    detections, sightings = [], []
    for index, (camera, earlier) in enumerate(zip(runtime.level.cameras, state.cameras, strict=True)):
        sighting = camera_sighting(camera, state.tick, target, terrain)
        if sighting.notice and not is_camera_on(runtime, state, camera):
            sighting = UNSEEN
        notice, bend = sighting
        detection = update_meter(earlier, sighting)
        detections.append(detection)
        if notice and (gain := detection.meter - earlier.meter):
            events.append(CameraNoticed(camera.cell.centre, index, detection.meter, gain))
        if notice and detection.meter == tuning.METER:
            sightings.append(Seen(camera.cell.centre, Observer.CAMERA, index, state.thief.centre, bend))
    state = state._replace(cameras=tuple(detections))
    # While a camera still has the thief in view, the alarm sounds again only at intervals.
    if not sightings or state.alarm >= tuning.ALARM_LASTS - tuning.ALARM_REPEATS:
        return state
    events += sightings
    if not state.alarm:
        state = state._replace(tally=state.tally._replace(seen=state.tally.seen + 1))
    return sound_alarm(report_camera_sighting(runtime, state), state.thief.centre, events)


def _look(index: int, guard: Guard, target: SightTarget, terrain: Terrain, events: list[Event]) -> Guard:
    """Fill or fade a guard's meter, and raise his alert state or his aim if he sees the thief."""
    sighting = guard_sighting(guard, target, terrain)
    if sighting.bend and guard.report:
        sighting = UNSEEN  # He cannot shoot a reflection, so none keeps him from the bell.
    earlier, detection = guard.detection, update_meter(guard.detection, sighting)
    if detection != earlier:
        guard = guard._replace(detection=detection)
    if not sighting.notice:
        # An aim holds for as long as a meter does, so blinking in and out of view dodges nothing.
        is_fading = guard.aim and detection.unseen >= tuning.METER_HOLDS
        return guard._replace(aim=max(guard.aim - guard.type.aim_fade, 0)) if is_fading else guard
    spot = target.thief.centre
    if guard.alert_state == AlertState.ALERT:
        if sighting.bend:
            return _follow_reflection(guard, spot)
        was_in_view = earlier.unseen == 0 and not earlier.bend
        if not guard.aim or (guard.type.aim_fade and not was_in_view):
            events.append(AimStarted(guard.centre, index))
        guard = guard._replace(aim=guard.aim + 1, detection=detection._replace(meter=tuning.METER))
        return start_investigating(guard, AlertState.ALERT, spot)
    if detection.meter == tuning.METER:
        events.append(Seen(guard.centre, Observer.GUARD, index, spot, sighting.bend))
        events.append(Noise(guard.centre, tuning.SHOUT_NOISE, urgent=True, points_to=spot))
        if guard.aim and guard.type.aim_fade and not sighting.bend:
            events.append(AimStarted(guard.centre, index))
        return start_investigating(guard._replace(was_alerted_by_mirror=bool(sighting.bend)), AlertState.ALERT, spot)
    if guard.alert_state != AlertState.CALM:
        return start_investigating(guard, guard.alert_state, spot)
    if detection.meter >= guard.type.suspicion:
        return start_investigating(guard, AlertState.SUSPICIOUS, spot)
    return guard


def _follow_reflection(guard: Guard, spot: Point) -> Guard:
    """Keep alert a guard who sees the thief only in a mirror. He cannot aim at that, so he makes for the real place."""
    guard, earlier = guard._replace(detection=guard.detection._replace(meter=tuning.METER)), guard.investigation
    if earlier and within(earlier.spot, spot, TILE):  # He keeps to the way that he has chosen.
        return guard._replace(investigation=earlier._replace(patience=guard.type.alert_time))
    return start_investigating(guard, AlertState.ALERT, spot)


def _listen_keenly(state: State, terrain: Terrain, events: list[Event]) -> State:
    """Startle each guard who hears the thief arrive overhead or land beside him."""
    has_arrived = any(isinstance(event, Teleported) for event in events)
    has_landed = any(isinstance(event, Landed) for event in events)
    thief = state.thief
    for index, guard in enumerate(state.guards if has_arrived or has_landed else ()):
        is_overhead = has_arrived and hears_overhead(guard, thief.centre, terrain)
        is_beside = has_landed and hears_landing(guard, thief, terrain)
        if (is_overhead or is_beside) and guard.alert_state not in OUT_OF_ACTION:
            events.append(ThiefHeard(guard.centre, index, thief.centre))
            state = state.with_guard(index, startled(guard, thief.centre, urgent=False))
    return state


def _any_is_alert(guards: Sequence[Guard]) -> bool:
    return AlertState.ALERT in [guard.alert_state for guard in guards]


def _proves_nothing(event: Event, guards: Sequence[Guard]) -> bool:
    """Return whether an event makes an urgent noise that starts a search, but takes no sentry off his watch."""
    return isinstance(event, HelmetHit) or (isinstance(event, SearchCalled) and not guards[event.guard].is_hunting)


def _notice_disturbance(guard: Guard, event: Noise | LampPutOut, terrain: Terrain, may_hunt: bool) -> Guard:
    """Startle a guard who hears a noise, or who was awake in the light of a lamp that has gone out."""
    if isinstance(event, Noise):
        if not hears(guard, event, terrain):
            return guard
        return startled(guard, event.points_to or event.place, event.urgent, starts_hunt=event.urgent and may_hunt)
    was_lit = within(guard.eye, event.place, event.radius) and terrain.can_see(guard.eye, event.place)
    return startled(guard, event.place, urgent=False) if was_lit and not guard.asleep else guard


def _is_bumped(runtime: LevelRuntime, index: int, guard: Guard, thief: Thief) -> bool:
    """Return whether the thief is touching a guard whom he is not working on. A sleeping guard can be passed."""
    if abs(guard.x - thief.x) >= tuning.REACH or guard.asleep or not guard.box.overlaps(thief.box):
        return False
    if thief.task and thief.task.kind == InteractionKind.POCKET:
        return runtime.level.key_carriers[thief.task.target] != index
    return thief.task != (InteractionKind.GUARD, index)
