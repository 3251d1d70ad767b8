"""The teleport's cursor previews the arrival, with its light, noise, trail and flight, or says why it is refused."""

from collections.abc import Collection, Iterator

from bamf.art.characters.figures import OutlineStyle, pose_figure
from bamf.geometry import TILE
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import NoiseReach, Visibility, in_tiles
from bamf.render.frame import RenderFrame
from bamf.render.overlay.aiming import flights
from bamf.render.overlay.aiming.trails import draw_trail_preview
from bamf.render.overlay.bent_lines import draw_dashed_path
from bamf.render.overlay.hud import BAND_COLORS
from bamf.render.overlay.outline import draw_light_rays
from bamf.render.view import View
from bamf.render.world.actors import Actor
from bamf.sim import tuning
from bamf.sim.events import Noise
from bamf.sim.guards.senses import Sighting, SightTarget, camera_sighting, guard_sighting, hears
from bamf.sim.light import LightBand, is_camera_on, light_on, scene_of
from bamf.sim.player.teleport import Refusal
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.fall import FlightPredictor, Landing, predict_flight
from bamf.sim.preview.teleport import Preview, preview
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import OUT_OF_ACTION, Guard, State

_KNOCKOUTS = _DROPPED_ON, _BOWLED = "knockout", "bowls him over"
_SEEN, _SEEN_IN_A_MIRROR = "seen", "seen in a mirror"
_CLEAR_OF_THE_GHOST = 3  # ticks


def draw_cursor(
    ui: UiCanvas, view: View, frame: RenderFrame, aim: Aim, predict: FlightPredictor = predict_flight
) -> None:
    outcome = preview(frame.runtime, frame.state, aim, predict)
    brush = Brush(ui.layer, view)
    # The pointer itself keeps its size when the view zooms out.
    unit = ui.unit / view.scale
    x, y = view.pixel(aim.place)
    if isinstance(outcome, Preview):
        if not outcome.thief.box.overlaps(frame.thief.box):  # Just after a teleport it would hide the thief.
            _draw_arrival(ui, brush, frame, outcome, aim.holds_ladder)
        brush.discs(colors.NIGHT, [in_tiles(aim.place)], 3.2 * unit, 0.7)
        brush.discs(colors.PAPER, [in_tiles(aim.place)], 2 * unit)
        return
    if outcome in (Refusal.MESH, Refusal.KEYHOLE) and (line := frame.sight.line_to(aim.place)) and line.bend:
        draw_dashed_path(brush, Visibility(frame), (frame.thief.eye, line.bend, aim.place), colors.DANGER, 0.85)
    for color, radius in ((colors.NIGHT, 2), (colors.DANGER, 1)):
        brush.line(color, flights.CROSS * 4 * unit + in_tiles(aim.place), radius * unit, capped=True)
    ui.label(outcome, (x, y + 13 * ui.unit), colors.FAINT, "midtop", size=10)


def _draw_arrival(ui: UiCanvas, brush: Brush, frame: RenderFrame, arrival: Preview, holds_ladder: bool) -> None:
    thief, view = arrival.thief, brush.view
    if arrival.tripped and not frame.sees(arrival.tripped.thief.centre):
        arrival = arrival._replace(tripped=None)  # The cursor must not find wires that the thief has not.
    # A plate is pressed only on landing, a moment after the arrival, so the worse of the two lights is shown.
    band = LightBand.of(max(arrival.light, arrival.tripped.light if arrival.tripped else 0))
    noise = Noise(thief.centre, tuning.ARRIVAL_NOISE)
    ring = NoiseReach(frame, noise).ring()
    blows = _blows(frame, arrival)
    victims = [guard for guard, verdict in blows.items() if verdict in _KNOCKOUTS]
    warnings = _detection_warnings(frame, arrival, noise, victims)
    is_noticed = bool(warnings)
    if arrival.bend:
        draw_dashed_path(brush, Visibility(frame), (frame.thief.centre, arrival.bend, thief.centre), colors.MAGIC)
    if arrival.trail:
        draw_trail_preview(brush, Visibility(frame), arrival.trail, "trail seen" in warnings)
    if "heard" in warnings:
        brush.line(colors.AMBER, ring, 2 * HAIRLINE, shaded=True)
    else:
        brush.line(colors.PAPER, ring[:-1].reshape(-1, 4, 2)[:, :3], opacity=0.8, shaded=True)
    breaks_boards = len(arrival.fall.path) > 1 and not holds_ladder and _draw_flight(brush, frame, arrival)
    pose = "climb" if holds_ladder else "crouch" if thief.crouched else "idle"
    ghost = Actor(pose_figure("thief", pose, 0), thief.facing, (thief.x, thief.y))
    color = colors.DANGER if arrival.fall.landing == Landing.FATAL else BAND_COLORS[band]
    # A pale outline would be lost on a pale wall or the sky, so it has a dark body.
    ghost.draw_unlit(brush, OutlineStyle(colors.NIGHT, fill=0.75, keyline=True), 0.9)
    ghost.draw_unlit(brush, OutlineStyle(color, fill=0.2, keyline=True))
    draw_light_rays(brush, ghost, band)
    warnings += ["trips the wires"] * bool(arrival.tripped) + ["breaks boards"] * breaks_boards
    if arrival.fall.landing != Landing.SOFT:
        warnings.append(f"{arrival.fall.landing} {'crash' if _is_worst_at_a_wall(arrival) else 'landing'}")
    is_grave = arrival.fall.landing == Landing.FATAL or not {_SEEN, _SEEN_IN_A_MIRROR}.isdisjoint(warnings)
    color = colors.DANGER if is_grave else colors.AMBER
    if warnings and not victims:
        # The words keep to the side away from a trail, which they would hide.
        side, anchor = (-1, "midright") if arrival.trail and thief.x < frame.thief.x else (1, "midleft")
        beside = view.pixel((thief.x + side * (TILE * 3 // 4), thief.centre[1]))
        ui.label(" · ".join(warnings), beside, color, anchor, size=11)
    for guard, verdict in blows.items():
        if guard in victims:
            # One label in one colour gives the verdict, since good news beside a warning reads as a contradiction.
            words = " · ".join([verdict, *warnings] if guard == victims[0] else [verdict])
            flights.label_guard(ui, brush, frame, guard, words, color if is_noticed or is_grave else colors.SAFE)
        else:
            flights.label_guard(ui, brush, frame, guard, verdict, colors.DANGER)


def _blows(frame: RenderFrame, arrival: Preview) -> dict[int, str]:
    """Return words for what the flight would do to each guard in sight whom it meets."""
    blows = dict.fromkeys(arrival.impacts.dodged_by, "he will dodge") | dict.fromkeys(arrival.impacts.bowled, _BOWLED)
    if drop := arrival.drop:
        blows[drop.guard] = flights.FAILED_DROPS.get(drop.outcome, _DROPPED_ON)
    return {guard: words for guard, words in blows.items() if frame.sees(frame.state.guards[guard].eye)}


def _is_worst_at_a_wall(arrival: Preview) -> bool:
    crash, (landing, path) = arrival.impacts.crash, arrival.fall
    return crash is not None and (landing != Landing.FATAL or crash == path[-1])


def _detection_warnings(frame: RenderFrame, arrival: Preview, noise: Noise, victims: Collection[int]) -> list[str]:
    """Return the words for each way in which an arrival would be seen or heard.

    Every cone counts, since each is drawn, and so does whatever the arrival switches.
    Only the ears of guards in sight count, or the cursor would find the others.
    What the `victims` of a knockout would notice does not count, but being seen to strike them does.
    """
    state, terrain = frame.state, frame.terrain
    moments = [state._replace(thief=arrival.thief, light=arrival.light)]
    if arrival.tripped:
        moments = [arrival.tripped] if arrival.tripped.tick == state.tick + 1 else [*moments, arrival.tripped]
    moments += [_standing_over(frame.runtime, state, state.guards[index]) for index in victims]
    guards = [
        guard
        for index, guard in enumerate(state.guards)
        if guard.alert_state not in OUT_OF_ACTION and index not in victims
    ]
    sightings = [each for moment in moments for each in _sightings(frame.runtime, moment, guards) if each.notice]
    seen = _SEEN_IN_A_MIRROR if all(each.bend for each in sightings) else _SEEN
    trail_seen = any(index not in victims for index in arrival.trail_seen_by)
    heard = any(hears(guard, noise, terrain) and frame.sees(guard.eye) for guard in guards)
    # Keen ears reach beyond the noise's ring, so they get a warning of their own.
    heard_overhead = not heard and any(
        frame.sees(state.guards[index].eye) for index in arrival.heard_by if index not in victims
    )
    warnings = {seen: bool(sightings), "trail seen": trail_seen, "heard": heard, "heard overhead": heard_overhead}
    return [warning for warning, applies in warnings.items() if applies]


def _standing_over(runtime: LevelRuntime, state: State, victim: Guard) -> State:
    """Return a state with the thief where a guard is, and in the light there. Any light that he carries goes along."""
    moved = state._replace(thief=state.thief._replace(x=victim.x, y=victim.y))
    scene = scene_of(runtime, moved)
    # Working out the bounce of another scene would cost whole frames, and a carried light outshines it.
    direct_only = scene is not scene_of(runtime, state)
    return moved._replace(light=light_on(runtime, scene, moved.thief.box, direct_only))


def _sightings(runtime: LevelRuntime, state: State, guards: Collection[Guard]) -> Iterator[Sighting]:
    """Yield what some guards, and the cameras that are on, see of the thief with the light and the doors of a state."""
    target, terrain = SightTarget(state.thief, LightBand.of(state.light), True), runtime.terrain(state.devices)
    yield from (guard_sighting(guard, target, terrain) for guard in guards)
    for camera in runtime.level.cameras:
        if (sighting := camera_sighting(camera, state.tick, target, terrain)).notice and is_camera_on(
            runtime, state, camera
        ):
            yield sighting


def _draw_flight(brush: Brush, frame: RenderFrame, arrival: Preview) -> bool:
    """Draw the flight that follows an arrival, and return whether any boards are seen to break."""
    (landing, path), impacts, sight = arrival.fall, arrival.impacts, Visibility(frame)
    flights.draw_path(brush, sight, path, first=_CLEAR_OF_THE_GHOST)
    is_crash = _is_worst_at_a_wall(arrival)
    if impacts.crash:
        color = flights.LANDING_COLORS[landing if is_crash else Landing.LOUD]
        flights.draw_burst(brush, sight, (impacts.crash[0], impacts.crash[1] - tuning.CROUCHED_HEIGHT), color)
    if not is_crash:
        flights.draw_landing(brush, sight, path[-1], landing)
    return flights.draw_cracks(brush, frame, sight, impacts.boards)
