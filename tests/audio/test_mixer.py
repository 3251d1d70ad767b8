"""The real mixer plays the right sounds in the right ears, and copes with having no device."""

import os
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from helpers.hearing import Heard, room
from helpers.support import runtime_of

from bamf.audio import Audio, UiSound, Volumes
from bamf.audio.cues import cues_of
from bamf.audio.synth.waves import sample_count
from bamf.sim.state import Command
from bamf.sim.step import first_state, step


class Recorder:
    """The real mixer, playing into a file."""

    def __init__(self, path):
        self.audio, self._path = Audio(Volumes(0, 0, 0, 0)), path
        for thread in threading.enumerate():
            if thread.name == "bamf-audio":
                thread.join()

    def peaks(self, volumes, act):
        """Return the peak of each ear while `act` is heard, once what was already playing has had time to end."""
        self.audio.set_volumes(volumes)
        start = self._wait(3)
        act(self.audio)
        end = self._wait(1.5)
        return np.abs(np.fromfile(self._path, np.int16, (end - start) // 2, offset=start).reshape(-1, 2)).max(axis=0)

    def _wait(self, seconds_of_sound):
        goal = self._path.stat().st_size // 4 * 4 + 4 * sample_count(seconds_of_sound)
        while self._path.stat().st_size < goal:
            time.sleep(0.002)
        return goal


@pytest.fixture(scope="module")
def recorder(tmp_path_factory):
    path = tmp_path_factory.mktemp("audio") / "out.raw"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "disk")
        patch.setenv("SDL_DISKAUDIOFILE", str(path))
        patch.setenv("SDL_DISKAUDIODELAY", "1")
        recording = Recorder(path)
    assert path.exists()
    yield recording
    recording.audio.close()


def test_each_volume_governs_only_its_own(recorder):
    runtime = runtime_of(room("@."))
    state = first_state(runtime)
    teleport = runtime, *step(runtime, state, Command(teleport=state.thief.centre))

    def sounds(volumes, scene, act=lambda audio: None):
        recorder.audio.update(10, scene)
        recorder.audio.update(10, scene)  # The first starts any loop that has not begun.
        return recorder.peaks(volumes, act).all()

    effects, ambience, music = Volumes(1, 1, 0, 0), Volumes(1, 0, 1, 0), Volumes(1, 0, 0, 1)
    assert sounds(effects, None, lambda audio: audio.hear(*teleport))
    assert sounds(effects, None, lambda audio: audio.play_ui(UiSound.CHOOSE))
    assert not sounds(effects, (runtime, state))
    assert sounds(ambience, (runtime, state))
    assert not sounds(ambience, None, lambda audio: audio.hear(*teleport))
    assert sounds(music, None)
    assert not sounds(Volumes(0, 1, 1, 1), (runtime, state), lambda audio: audio.hear(*teleport))


def test_a_guard_on_the_left_comes_out_on_the_left(recorder):
    sleeper = Heard(room("z.......@"), "210 end", "z = guard asleep=yes")
    snoring = next(tick for tick in sleeper.ticks if cues_of(*tick))
    left, right = recorder.peaks(Volumes(1, 1, 0, 0), lambda audio: audio.hear(*snoring))
    assert left > 2 * right > 0


def test_with_no_device_it_is_silent_and_says_nothing():
    script = """if True:
        import pygame
        from bamf.audio import Audio, UiSound, Volumes
        audio = Audio(Volumes(1, 1, 1, 1))
        assert not pygame.mixer.get_init()
        audio.set_volumes(Volumes(1, 0, 1, 0)), audio.play_ui(UiSound.MOVE), audio.update(0.1, None), audio.close()
        raise SystemExit("stderr is back")
    """
    missing = {**os.environ, "SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no-such-device"}
    result = subprocess.run([sys.executable, "-c", script], env=missing, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("", "stderr is back\n")
