"""This module says how loud each loop should be. That follows from one state, so a retry or a rewind needs no care."""

from collections.abc import Iterator

from bamf.audio.names import Ambience, EffectLoop, Loop, MusicLayer
from bamf.audio.spatial import FULL, LIFT_RANGE, SILENT, Gain, Listener
from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Stance, State, Status, Thief
from bamf.sim.world.lifts import lift_boxes, running_lifts

# These mixes give the level of each layer of the adaptive music.
_MENU = {MusicLayer.BASS: 1.0, MusicLayer.TUNE: 1.0}
# In play the music leaves room for footsteps.
_CALM = {MusicLayer.BASS: 0.7, MusicLayer.TUNE: 0.55}
_WARY = {MusicLayer.BASS: 0.8, MusicLayer.TENSION: 1.0}
_HUNTED = {MusicLayer.BASS: 1.0, MusicLayer.TENSION: 0.6, MusicLayer.CHASE: 1.0}

# The layers are spread across the stereo field.
_PANS = {
    MusicLayer.BASS: FULL,
    MusicLayer.TUNE: Gain(0.7, 1),
    MusicLayer.TENSION: Gain(1, 0.7),
    MusicLayer.CHASE: FULL,
}

_BREEZE = tuning.speed(11)
_WARNING_FROM = 0.75  # of the speed that kills


def loop_gains(scene: tuple[LevelRuntime, State] | None) -> dict[Loop, Gain]:
    """Return the gain of every loop that is not silent. With no scene, the menu's music plays."""
    if scene is None:
        return _panned(_MENU)
    runtime, state = scene
    gains: dict[Loop, Gain] = {each: FULL for each in Ambience if each in (runtime.level.theme, runtime.level.hour)}
    if state.status == Status.PLAYING:
        gains |= _panned(_music(state))
        gains |= {loop: FULL.times(level) for loop, level in _wind(state.thief).items()}
        gains[EffectLoop.ALARM] = FULL if state.alarm else SILENT
        gains[EffectLoop.LIFT] = _lift_hum(runtime, state)
    return {loop: gain for loop, gain in gains.items() if gain != SILENT}


def _panned(levels: dict[MusicLayer, float]) -> dict[Loop, Gain]:
    return {layer: _PANS[layer].times(level) for layer, level in levels.items()}


def _music(state: State) -> dict[MusicLayer, float]:
    """Choose the mix of the music from the most alarmed guard or camera."""
    alert_states = {guard.alert_state for guard in state.guards}
    if state.alarm or state.holding_out or AlertState.ALERT in alert_states:
        return _HUNTED
    if AlertState.SEARCHING in alert_states and any(guard.is_running_for_a_bell for guard in state.guards):
        return _HUNTED
    wary = (
        AlertState.SUSPICIOUS in alert_states
        or AlertState.SEARCHING in alert_states
        or any(camera_state.meter for camera_state in state.cameras)
    )
    return _WARY if wary else _CALM


def _wind(thief: Thief) -> dict[EffectLoop, float]:
    """Return the levels of the wind's loops.

    Any speed is heard, but a jump or a bounce gives no warning, since a ceiling does no harm then. A carried captive
    dies of a blow that is merely loud.
    """
    speed = max(abs(thief.vx), abs(thief.vy))
    impact = speed if thief.launched else max(abs(thief.vx), thief.vy)
    is_skidding = thief.is_hurtling and thief.stance == Stance.STANDING
    deadly = tuning.FATAL if thief.captive is None else tuning.LOUD
    return {
        EffectLoop.WIND: _ramp(speed, _BREEZE, tuning.FATAL),
        EffectLoop.GALE: _ramp(speed, tuning.LOUD, tuning.TERMINAL),
        EffectLoop.WHISTLE: _ramp(impact, _WARNING_FROM * deadly, deadly),
        EffectLoop.SHRIEK: float(impact >= deadly),
        EffectLoop.SKID: _ramp(speed, tuning.RUN, tuning.LOUD) * is_skidding,
    }


def _lift_hum(runtime: LevelRuntime, state: State) -> Gain:
    listener = Listener(runtime, state)
    nearest = min(_moving_lifts(runtime, state), key=listener.distance, default=None)
    return listener.listen(nearest, LIFT_RANGE)[0] if nearest else SILENT


def _moving_lifts(runtime: LevelRuntime, state: State) -> Iterator[Point]:
    """Yield the middle of the top of each lift that is between its stops."""
    boxes = lift_boxes(runtime, state.devices)
    for index, period, rest in running_lifts(runtime, runtime.flipped(state)):
        if any(runtime.level.lifts[index].travel) and state.devices.lift_clocks[index] % period >= rest:
            box = boxes[index]
            yield (box.left + box.right) // 2, box.top


def _ramp(value: float, start: float, end: float) -> float:
    """Return how far `value` is from `start` to `end`, clamped between 0 and 1."""
    return min(max((value - start) / (end - start), 0), 1)
