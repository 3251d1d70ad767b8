"""How loud each loop should be. That follows from one state alone, so a retry or a rewind needs no care."""

from bamf.audio.lifts import LIFTS_CARRY, lifts_in_earshot
from bamf.audio.names import Ambience, Drone, Loop, MusicLayer
from bamf.audio.spatial import FULL, SILENT, Ear, Gain
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, State, Status, Thief

_MENU = {MusicLayer.BASS: 1.0, MusicLayer.TUNE: 1.0}
# In play the music leaves room for footsteps.
_CALM = {MusicLayer.BASS: 0.7, MusicLayer.TUNE: 0.55}
_WARY = {MusicLayer.BASS: 0.8, MusicLayer.TENSION: 1.0}
_HUNTED = {MusicLayer.BASS: 1.0, MusicLayer.TENSION: 0.6, MusicLayer.CHASE: 1.0}

# The band is spread across the stage.
_SEATS = {
    MusicLayer.BASS: FULL,
    MusicLayer.TUNE: Gain(0.7, 1),
    MusicLayer.TENSION: Gain(1, 0.7),
    MusicLayer.CHASE: FULL,
}

_BREEZE = tuning.speed(11)
_WARNING_FROM = 0.75  # of the speed that kills


def loop_gains(scene: tuple[LevelRuntime, State] | None) -> dict[Loop, Gain]:
    """A loop that is left out is silent. With no scene, a menu is up."""
    if scene is None:
        return _seated(_MENU)
    runtime, state = scene
    gains: dict[Loop, Gain] = {each: FULL for each in Ambience if each in (runtime.level.theme, runtime.level.hour)}
    if state.status == Status.PLAYING:
        gains |= _seated(_music(state))
        gains |= {drone: FULL.times(level) for drone, level in _wind(state.thief).items()}
        gains[Drone.ALARM] = FULL if state.alarm else SILENT
        gains[Drone.LIFT] = _lift_hum(runtime, state)
    return {loop: gain for loop, gain in gains.items() if gain != SILENT}


def _seated(levels: dict[MusicLayer, float]) -> dict[Loop, Gain]:
    return {layer: _SEATS[layer].times(level) for layer, level in levels.items()}


def _music(state: State) -> dict[MusicLayer, float]:
    alert_states = {guard.alert_state for guard in state.guards}
    if state.alarm or state.holding_out or AlertState.ALERT in alert_states:
        return _HUNTED
    wary = (
        AlertState.SUSPICIOUS in alert_states
        or AlertState.SEARCHING in alert_states
        or any(camera_state.meter for camera_state in state.cameras)
    )
    return _WARY if wary else _CALM


def _wind(thief: Thief) -> dict[Drone, float]:
    """Any speed up or down is heard, but only a fall warns. A captive dies of a landing that is merely loud."""
    speed, deadly = abs(thief.vy), tuning.FATAL if thief.captive is None else tuning.LOUD
    return {
        Drone.WIND: _ramp(speed, _BREEZE, tuning.FATAL),
        Drone.GALE: _ramp(speed, tuning.LOUD, tuning.TERMINAL),
        Drone.WHISTLE: _ramp(thief.vy, _WARNING_FROM * deadly, deadly),
        Drone.SHRIEK: float(thief.vy >= deadly),
    }


def _lift_hum(runtime: LevelRuntime, state: State) -> Gain:
    ear = Ear(runtime, state)
    nearest = min(
        (lift.place for lift in lifts_in_earshot(runtime, state) if lift.moving), key=ear.distance, default=None
    )
    return ear.listen(nearest, LIFTS_CARRY)[0] if nearest else SILENT


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)
