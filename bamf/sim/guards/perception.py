"""What guards and cameras learn in a tick, from its finished picture and its noises, and the shot that may follow."""

from bamf.geometry import Point, within
from bamf.lighting import Scene
from bamf.sim import tuning
from bamf.sim.events import AimStarted, CameraNoticed, Event, LampPutOut, Noise, Observer, Seen, ShotFired, Teleported
from bamf.sim.guards.ai import roused
from bamf.sim.guards.anomalies import AnomalyScan
from bamf.sim.guards.senses import SightTarget, camera_notices, fill_meter, guard_notices, hears
from bamf.sim.light import LightBand, is_camera_on
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, CameraState, Death, DeathCause, Guard, InteractionKind, Startle, State, Thief
from bamf.sim.terrain import Terrain
from bamf.sim.world.alarm import sound_alarm


def perceive(runtime: LevelRuntime, state: State, scene: Scene, events: list[Event]) -> State:
    if not (state.guards or state.cameras or state.alarm):
        return state
    terrain = runtime.terrain(state.devices)
    sighting = SightTarget(
        state.thief, LightBand.of(state.light), any(isinstance(event, Teleported) for event in events)
    )
    state = _watch(runtime, state._replace(alarm=max(state.alarm - 1, 0)), sighting, terrain, events)

    guards = [_look(index, guard, sighting, terrain, events) for index, guard in enumerate(state.guards)]
    alerted = any(now.alert_state == AlertState.ALERT for now in guards) and all(
        was.alert_state != AlertState.ALERT for was in state.guards
    )
    disturbances = [event for event in events if isinstance(event, Noise | LampPutOut)]
    rounds, death = AnomalyScan(runtime, state, scene, terrain), state.death
    for index, guard in enumerate(guards):
        if guard.alert_state != AlertState.DOWN:
            for disturbance in disturbances:
                guard = _disturbed(guard, disturbance, terrain)
            if _is_bumped(index, guard, state.thief):
                guard = _startled(guard, state.thief.centre, urgent=False)
            guards[index] = rounds.glance(index, guard)
            if guard.aim >= tuning.AIM and not death:
                events.append(ShotFired(guard.centre, index, state.thief.centre))
                death = Death(DeathCause.SHOT, guard=index)
    tally = state.tally._replace(seen=state.tally.seen + alerted)
    return state._replace(guards=tuple(guards), death=death, tally=tally)


def _watch(runtime: LevelRuntime, state: State, sighting: SightTarget, terrain: Terrain, events: list[Event]) -> State:
    cameras, sightings = [], []
    for index, (camera, camera_state) in enumerate(zip(runtime.level.cameras, state.cameras, strict=True)):
        notice = camera_notices(camera, state.tick, sighting, terrain) if is_camera_on(runtime, state, camera) else 0
        cameras.append(CameraState(*fill_meter(*camera_state, notice)))
        meter = cameras[-1].meter
        if meter > camera_state.meter:
            events.append(CameraNoticed(camera.cell.centre, index, meter, gain=meter - camera_state.meter))
        if notice and meter == tuning.METER:
            sightings.append(Seen(camera.cell.centre, Observer.CAMERA, index, state.thief.centre))
    state = state._replace(cameras=tuple(cameras))
    # While it still has him in view, it sounds again every second or so.
    if sightings and state.alarm < tuning.ALARM_LASTS - tuning.ALARM_REPEATS:
        events += sightings
        tally = state.tally._replace(seen=state.tally.seen + (not state.alarm))
        return sound_alarm(state._replace(tally=tally), state.thief.centre, events)
    return state


def _look(index: int, guard: Guard, sighting: SightTarget, terrain: Terrain, events: list[Event]) -> Guard:
    if guard.alert_state == AlertState.DOWN:
        return guard
    notice = guard_notices(guard, sighting, terrain)
    meter, unseen = fill_meter(guard.meter, guard.unseen, notice)
    if (meter, unseen) != (guard.meter, guard.unseen):
        guard = guard._replace(meter=meter, unseen=unseen)
    if not notice:
        return guard
    spot = sighting.thief.centre
    if guard.alert_state == AlertState.ALERT:
        if not guard.aim:
            events.append(AimStarted(guard.centre, index))
        # His aim is kept while the thief is gone, so blinking in and out of view dodges nothing.
        return roused(guard, AlertState.ALERT, spot)._replace(aim=guard.aim + 1, meter=tuning.METER)
    if meter == tuning.METER:
        events.append(Seen(guard.centre, Observer.GUARD, index, spot))
        events.append(Noise(guard.centre, tuning.SHOUT_NOISE, urgent=True, points_to=spot))
        return roused(guard, AlertState.ALERT, spot)
    if guard.alert_state != AlertState.CALM or meter >= tuning.SUSPICION:
        return roused(guard, AlertState.SUSPICIOUS if guard.alert_state == AlertState.CALM else guard.alert_state, spot)
    return guard


def _disturbed(guard: Guard, event: Noise | LampPutOut, terrain: Terrain) -> Guard:
    if isinstance(event, Noise):
        return _startled(guard, event.points_to or event.place, event.urgent) if hears(guard, event, terrain) else guard
    was_lit = within(guard.eye, event.place, event.radius) and terrain.can_see(guard.eye, event.place)
    return _startled(guard, event.place, urgent=False) if was_lit and not guard.asleep else guard


def _is_bumped(index: int, guard: Guard, thief: Thief) -> bool:
    """A sleeper sits back from the way, and can be crept past."""
    near = abs(guard.x - thief.x) < tuning.REACH
    return near and not guard.asleep and thief.task != (InteractionKind.GUARD, index) and guard.box.overlaps(thief.box)


def _startled(guard: Guard, spot: Point, urgent: bool) -> Guard:
    """A second noise changes where he turns, but does not put the turn off."""
    earlier = guard.startle or Startle(tuning.STARTLE, spot, urgent)
    return guard._replace(startle=Startle(earlier.ticks, spot, urgent or earlier.urgent))
