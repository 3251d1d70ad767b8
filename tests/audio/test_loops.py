"""The music, the wind and the other loops follow the state of the game."""

import numpy as np
from helpers.hearing import Heard, room, without_repeats
from helpers.support import BRIGHT

from bamf.audio.fades import fade_gains
from bamf.audio.loops import loop_gains
from bamf.audio.names import Ambience, EffectLoop, MusicLayer, SoundEffect
from bamf.sim import tuning


def test_the_wind_rises_then_warns_and_shrieks_exactly_when_the_fall_is_fatal():
    fall = Heard(room("@.", 24), "0 teleport 1 1; 62 end")
    wind, whistle, shriek = map(fall.levels, (EffectLoop.WIND, EffectLoop.WHISTLE, EffectLoop.SHRIEK))
    assert wind == sorted(wind)
    assert (wind[0], wind[-1]) == (0, 1)
    assert 0 < np.flatnonzero(wind)[0] < np.flatnonzero(whistle)[0] < shriek.index(1)
    assert shriek == [state.thief.vy >= tuning.FATAL for state in fall.states]


def test_the_warning_comes_sooner_with_a_captive():
    fall = Heard(room("@c", 12), "0 +use; 100 teleport 1 1; 135 end", "c = captive")
    assert tuning.LOUD <= fall.states[-1].thief.vy < tuning.FATAL
    assert EffectLoop.SHRIEK in fall.loop_gains[-1]


def test_death_ends_the_wind_and_the_music_but_not_the_ambience():
    fall = Heard("@.\n#.", "0 teleport 1.5 0.9; 200 end", light="theme: foundry\nhour: night")
    assert set(fall.loop_gains[-1]) == {Ambience.FOUNDRY, Ambience.NIGHT}
    assert len(fall.of(SoundEffect.DEATH)) == 1


def test_the_music_and_the_voices_follow_a_guard_up_to_the_shot():
    caught = Heard(room("@......G"), "90 end", "G = guard facing=left", BRIGHT)
    assert without_repeats({loop for loop in gains if isinstance(loop, MusicLayer)} for gains in caught.loop_gains) == [
        {MusicLayer.BASS, MusicLayer.TUNE},
        {MusicLayer.BASS, MusicLayer.TENSION},
        {MusicLayer.BASS, MusicLayer.TENSION, MusicLayer.CHASE},
        set(),
    ]
    assert caught.names() == ["suspicious", "cry", "aim", "shot", "death"]


def test_the_tune_comes_back_when_a_guard_calms_down():
    lured = Heard(room("@.........G."), "0 teleport 8.5 3.125; 2 teleport 0.5 3.125; 480 end")
    assert without_repeats(map(bool, lured.levels(MusicLayer.TUNE))) == [True, False, True]
    assert lured.of(SoundEffect.CALMED)


def test_a_camera_beeps_and_then_rings_the_alarm():
    seen = Heard("c\n.\n.\n@\n#", "60 end", "c = camera", BRIGHT)
    assert len(seen.of(SoundEffect.CAMERA)) > 3
    assert EffectLoop.ALARM not in seen.loop_gains[0]
    assert {EffectLoop.ALARM, MusicLayer.CHASE} <= set(seen.loop_gains[-1])


def test_a_lift_hums_only_between_its_jolts():
    lift = Heard("...m\n....\n....\n@..L\n####", "100 end", "m = marker; L = lift to=m wait=0.5")
    assert without_repeats(map(bool, lift.levels(EffectLoop.LIFT))) == [False, True, False]
    assert len(lift.of(SoundEffect.LIFT_JOLT)) == 2


def test_a_sudden_change_of_state_cross_fades():
    hunted = Heard("c\n.\n.\n@\n#", "60 end", "c = camera", BRIGHT).loop_gains[-1]
    soon = fade_gains(hunted, loop_gains(None), 0.15)
    assert 0 < soon[MusicLayer.CHASE].left < 1
    assert 0 < soon[MusicLayer.TUNE].right < 1
    assert EffectLoop.ALARM not in soon
    assert fade_gains(soon, loop_gains(None), 5) == loop_gains(None)
