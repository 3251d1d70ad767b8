"""`Audio` is the game's one interface to sound."""

from collections.abc import Sequence

from bamf.audio.cues import SoundCue, cues_of
from bamf.audio.fades import fade_gains
from bamf.audio.loops import loop_gains
from bamf.audio.mixer import open_mixer
from bamf.audio.names import Loop, UiSound
from bamf.audio.spatial import Gain
from bamf.audio.volumes import Volumes
from bamf.sim.events import Event
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State


class Audio:
    """The sound system.

    With no sound device, or once closed, it does nothing. Each sound is silent until it has been synthesised.
    """

    def __init__(self, volumes: Volumes) -> None:
        self._mixer = open_mixer(volumes)
        self._gains: dict[Loop, Gain] = {}

    def set_volumes(self, volumes: Volumes) -> None:
        if self._mixer:
            self._mixer.set_volumes(volumes)

    def hear(self, runtime: LevelRuntime, state: State, events: Sequence[Event]) -> None:
        """Play the effects of one tick, given its events and the state after it. Call this once for each tick."""
        if self._mixer:
            for cue in cues_of(runtime, state, events):
                self._mixer.play(cue)

    def update(self, seconds: float, scene: tuple[LevelRuntime, State] | None) -> None:
        """Fade the loops. Call this each frame, with no scene while a menu is up or the game is paused."""
        if self._mixer:
            # Only loops that are ready fade, so that one that comes late does not burst in.
            wanted = {loop: gain for loop, gain in loop_gains(scene).items() if self._mixer.is_looping(loop)}
            self._gains = fade_gains(self._gains, wanted, seconds)
            self._mixer.set_loops(self._gains)

    def play_ui(self, ui_sound: UiSound) -> None:
        if self._mixer:
            self._mixer.play(SoundCue(ui_sound))

    def close(self) -> None:
        if self._mixer:
            self._mixer.close()
            self._mixer = None
