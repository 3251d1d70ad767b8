"""Level text and replay text in; cues, loop gains and samples out."""

import os
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from helpers.support import BRIGHT, DARK, replay_of, runtime_of, shaft

from bamf.audio import Audio, UiSound, Volumes
from bamf.audio.cues import cues
from bamf.audio.faders import faded
from bamf.audio.loops import loop_gains
from bamf.audio.names import Ambience, Drone, Effect, MusicLayer
from bamf.audio.synth import SHOTS, loop_wave, muffled, score, takes
from bamf.audio.synth.waves import RATE, frames, looped
from bamf.sim import tuning
from bamf.sim.state import Command
from bamf.sim.step import first_state, step


class Heard:
    """A replay's ticks, the cues of them all, and the loops after each."""

    def __init__(self, rows, actions, legend="", light=DARK):
        self.runtime, self.ticks = runtime_of(rows, legend, light), []
        state = first_state(self.runtime)
        for command in replay_of(actions).commands():
            before, (state, events) = state, step(self.runtime, state, command)
            self.ticks.append((self.runtime, before, state, events))
        self.states = [state for _, _, state, _ in self.ticks]
        self.cues = [cue for tick in self.ticks for cue in cues(*tick)]
        self.loop_gains = [loop_gains((self.runtime, state)) for state in self.states]

    def of(self, effect):
        return [cue for cue in self.cues if cue.sound == effect]

    def names(self):
        return without_repeats(cue.sound.name.lower() for cue in self.cues)

    def levels(self, loop):
        return [max(gains.get(loop, [0])) for gains in self.loop_gains]


def without_repeats(items):
    items = list(items)
    return [item for item, before in zip(items, [None, *items], strict=False) if item != before]


def room(floor, height=3):
    return shaft(height, floor + "\n" + "#" * len(floor))


def share_above(wave, pitch):
    power = np.abs(np.fft.rfft(wave)) ** 2
    return power[np.fft.rfftfreq(len(wave), 1 / RATE) > pitch].sum() / power.sum()


def snore(rows):
    return Heard(rows, "210 end", "z = guard asleep=yes").of(Effect.SNORE)[0]


@pytest.mark.parametrize(
    ("rows", "actions", "legend", "expected"),
    [
        (room("@" + "." * 12), "0 +right; 60 end", "", "step"),
        (room("@......"), "0 +sneak; 0 +right; 60 end", "", "tiptoe"),
        (room("@" + "." * 12), "0 +right; 10 +down; 20 end", "", "slide"),
        (room("@.", 6), "5 +jump; 70 end", "", "jump soft_landing"),
        (shaft(3, ".##\n.##\n.##\n@##\n###"), "0 +right; 5 +jump; 55 end", "", "jump ledge mantle"),
        ("=.\n" * 6 + "=@\n##", "0 +up; 0 +left; 8 -left; 50 end", "", "rung"),
        (room("@.#.", 0), "0 teleport 3.5 0.5; 5 end", "", "refused"),
        (room("@.", 20), "0 teleport 1 12; 90 end", "", "teleport loud_landing"),
        (room("@.", 20), "0 teleport 1 2; 90 end", "", "teleport fatal_landing death"),
        (shaft(20, "@..\n#^^"), "0 teleport 2 2; 70 end", "", "teleport spring"),
        (shaft(20, "@~~\n###"), "0 teleport 2 2; 65 end", "", "teleport pile"),
        (shaft(3, "@\n:") + "\n." * 9, "40 end", "", "crack collapse"),
        ("../.\n.@/.\n####", "10 +use; 12 -use; 20 +use; 30 end", "", "door_opens door_shuts"),
        (room("@l.."), "5 +use; 9 end", "l = lamp fragile=yes", "lamp_out"),
        (room("@&.>"), "0 +use; 190 teleport 3.5 3.125; 220 end", "", "dial safe exit_opens teleport win"),
        (room("@k.$"), "0 +use; 70 end", "k = key", "rummage key"),
        (room("@?$.$"), "0 +right; 14 end", "", "secret loot"),
        (room("@G......"), "0 +sneak; 0 +right; 2 -right; 5 +use; 70 end", "", "rummage slump"),
        (room("@.h", 9), "0 teleport 2.5 1; 36 end", "h = guard helmet=yes", "teleport helmet searching"),
        (
            room("@s.S."),
            "0 +use; 100 end",
            "s = switch wires=S time=1; S = shutter",
            "shutter switch tick shutter switch",
        ),
    ],
)
def test_what_happens_is_heard(rows, actions, legend, expected):
    assert Heard(rows, actions, legend).names() == expected.split()


def test_left_is_left_and_far_is_faint():
    left, right, far = (snore(room(floor)).gain for floor in ("z.....@", "@.....z", "@.........z"))
    assert left.left > 2 * left.right > 0
    assert right == (left.right, left.left)
    assert 0 < far.right < right.right / 2
    assert not Heard(room("@" + "." * 20 + "z"), "210 end", "z = guard asleep=yes").cues


@pytest.mark.parametrize(("between", "muffles"), [("#", True), ("|", True), ("/", True), ("+", False), ("%", False)])
def test_a_wall_muffles_and_smoke_does_not(between, muffles):
    clear, behind = (snore(f"...{each}...\n" * 2 + f"@..{each}..z\n#######") for each in (".", between))
    assert (behind.muffled, behind.gain.right < clear.gain.right) == (muffles, muffles)


def test_muffling_takes_off_the_treble():
    shot = takes(Effect.SHOT)[0]
    assert share_above(muffled(shot), 2000) < share_above(shot, 2000) / 10


def test_a_door_does_not_muffle_itself():
    (shut,) = Heard("../.\n.@/.\n####", "10 +use; 12 -use; 20 +use; 30 end").of(Effect.DOOR_SHUTS)
    assert not shut.muffled


def test_a_crowd_in_step_is_one_pair_of_boots():
    crowd = Heard(room("@#..a.GGGGGG.b"), "100 end", "a = marker; b = marker; G = guard patrol=a,b")
    assert max(len(events) for *_, events in crowd.ticks) > 3
    assert max(len(cues(*tick)) for tick in crowd.ticks) == 1


def test_the_wind_rises_then_warns_and_shrieks_exactly_when_the_fall_is_fatal():
    fall = Heard(room("@.", 24), "0 teleport 1 1; 62 end")
    wind, whistle, shriek = map(fall.levels, (Drone.WIND, Drone.WHISTLE, Drone.SHRIEK))
    assert wind == sorted(wind)
    assert (wind[0], wind[-1]) == (0, 1)
    assert 0 < np.flatnonzero(wind)[0] < np.flatnonzero(whistle)[0] < shriek.index(1)
    assert shriek == [state.thief.vy >= tuning.FATAL for state in fall.states]


def test_the_warning_comes_sooner_with_a_captive():
    fall = Heard(room("@c", 12), "0 +use; 100 teleport 1 1; 135 end", "c = captive")
    assert tuning.LOUD <= fall.states[-1].thief.vy < tuning.FATAL
    assert Drone.SHRIEK in fall.loop_gains[-1]


def test_death_ends_the_wind_and_the_music_but_not_the_place():
    fall = Heard("@.\n#.", "0 teleport 1.5 0.9; 200 end", light="theme: foundry\nhour: night")
    assert set(fall.loop_gains[-1]) == {Ambience.FOUNDRY, Ambience.NIGHT}
    assert len(fall.of(Effect.DEATH)) == 1


def test_the_music_and_the_voices_follow_a_guard_up_to_the_shot():
    caught = Heard(room("@......G"), "90 end", "G = guard facing=left", BRIGHT)
    assert without_repeats({loop for loop in gains if isinstance(loop, MusicLayer)} for gains in caught.loop_gains) == [
        {MusicLayer.BASS, MusicLayer.TUNE},
        {MusicLayer.BASS, MusicLayer.TENSION},
        {MusicLayer.BASS, MusicLayer.TENSION, MusicLayer.CHASE},
        set(),
    ]
    assert caught.names() == ["suspicious", "cry", "aim", "death", "shot"]


def test_the_tune_comes_back_when_he_calms_down():
    lured = Heard(room("@.........G."), "0 teleport 8.5 3.125; 2 teleport 0.5 3.125; 480 end")
    assert without_repeats(map(bool, lured.levels(MusicLayer.TUNE))) == [True, False, True]
    assert lured.of(Effect.CALMED)


def test_a_camera_beeps_and_then_rings_the_alarm():
    seen = Heard("c\n.\n.\n@\n#", "60 end", "c = camera", BRIGHT)
    assert len(seen.of(Effect.CAMERA)) > 3
    assert Drone.ALARM not in seen.loop_gains[0]
    assert {Drone.ALARM, MusicLayer.CHASE} <= set(seen.loop_gains[-1])


def test_a_lift_hums_only_between_its_jolts():
    lift = Heard("...m\n....\n....\n@..L\n####", "100 end", "m = marker; L = lift to=m wait=0.5")
    assert without_repeats(map(bool, lift.levels(Drone.LIFT))) == [False, True, False]
    assert len(lift.of(Effect.LIFT_JOLT)) == 2


def test_a_jump_in_the_state_is_a_cross_fade():
    hunted = Heard("c\n.\n.\n@\n#", "60 end", "c = camera", BRIGHT).loop_gains[-1]
    soon = faded(hunted, loop_gains(None), 0.15)
    assert 0 < soon[MusicLayer.CHASE].left < 1
    assert 0 < soon[MusicLayer.TUNE].right < 1
    assert Drone.ALARM not in soon
    assert faded(soon, loop_gains(None), 5) == loop_gains(None)


@pytest.mark.parametrize("shot", [*Effect, *UiSound])
def test_no_sound_clicks_or_has_an_offset(shot):
    for wave in takes(shot):
        assert wave[0] == wave[-1] == 0
        assert abs(wave.mean()) < 1e-3
        assert np.abs(wave).max() == pytest.approx(SHOTS[shot].peak)


def test_teleports_differ_are_not_shrill_and_do_not_pile_up():
    variants = takes(Effect.TELEPORT)
    assert len({wave.tobytes() for wave in variants}) > 2
    assert all(share_above(wave, 4000) < 0.03 for wave in variants)
    flurry = looped(3, [(index / 3, wave) for index, wave in enumerate(variants)])
    assert np.abs(flurry).max() < 1.02 * SHOTS[Effect.TELEPORT].peak


@pytest.mark.parametrize("loop", [*Drone, *Ambience, *MusicLayer])
def test_loops_have_no_seam(loop):
    wave = loop_wave(loop)
    joined = np.concatenate([wave[-200:], wave[:200]])
    bends = np.abs(np.diff(joined, 2, axis=0))
    assert bends[198:200].max() <= 1.2 * np.delete(bends, [198, 199], axis=0).max()
    if isinstance(loop, MusicLayer):
        assert len(wave) % frames(score.CHORUS) == 0


@pytest.mark.parametrize("layer", MusicLayer)
def test_the_music_is_in_d_minor(layer):
    wave = loop_wave(layer)[: frames(score.CHORUS)]
    pitch, power = np.fft.rfftfreq(len(wave), 1 / RATE), np.abs(np.fft.rfft(wave)) ** 2
    notes = (pitch > 60) & (pitch < 1100)
    from_d = np.round(12 * np.log2(pitch[notes] / 293.66)).astype(int) % 12
    shares = np.bincount(from_d, power[notes]) / power[notes].sum()
    assert shares.argmax() in (0, 7)
    assert shares[[1, 4, 9]].sum() < 0.1  # Noise would put a quarter on these three, which it never plays.


def test_every_bar_of_the_score_is_full():
    for part in (score.BASS, score.TUNE, score.STRINGS, score.BRASS, score.RUNNING_BASS):
        bars = [bar.split() for bar in part.replace("|", "\n").splitlines() if bar.strip()]
        assert {len(bar) for bar in bars} == {8}
        assert len(bars) % 12 == 0


class Recorder:
    """The real mixer, playing into a file."""

    def __init__(self, path):
        self.audio, self._path = Audio(Volumes(0, 0, 0, 0)), path
        for thread in threading.enumerate():
            if thread.name == "bamf-audio":
                thread.join()

    def peaks(self, volumes, act):
        """Of each ear, once what was already playing has had time to end."""
        self.audio.set_volumes(volumes)
        start = self._wait(3)
        act(self.audio)
        end = self._wait(1.5)
        return np.abs(np.fromfile(self._path, np.int16, (end - start) // 2, offset=start).reshape(-1, 2)).max(axis=0)

    def _wait(self, seconds_of_sound):
        goal = self._path.stat().st_size // 4 * 4 + 4 * frames(seconds_of_sound)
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
    teleport = runtime, state, *step(runtime, state, Command(teleport=state.thief.centre))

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
    snoring = next(tick for tick in sleeper.ticks if cues(*tick))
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
