"""The synthesised samples are clean, seamless and in key."""

import numpy as np
import pytest

from bamf.audio import UiSound
from bamf.audio.names import Ambience, EffectLoop, MusicLayer, SoundEffect
from bamf.audio.synth import ONE_SHOTS, loop_wave, muffled, score, variants_of
from bamf.audio.synth.waves import SAMPLE_RATE, mix_loop, sample_count


def share_above(wave, pitch):
    power = np.abs(np.fft.rfft(wave)) ** 2
    return power[np.fft.rfftfreq(len(wave), 1 / SAMPLE_RATE) > pitch].sum() / power.sum()


def test_muffling_takes_off_the_treble():
    shot = variants_of(SoundEffect.SHOT)[0]
    assert share_above(muffled(shot), 2000) < share_above(shot, 2000) / 10


@pytest.mark.parametrize("shot", [*SoundEffect, *UiSound])
def test_no_sound_clicks_or_has_an_offset(shot):
    for wave in variants_of(shot):
        assert wave[0] == wave[-1] == 0
        assert abs(wave.mean()) < 1e-3
        assert np.abs(wave).max() == pytest.approx(ONE_SHOTS[shot].peak)


def test_teleports_differ_are_not_shrill_and_do_not_pile_up():
    variants = variants_of(SoundEffect.TELEPORT)
    assert len({wave.tobytes() for wave in variants}) > 2
    assert all(share_above(wave, 4000) < 0.03 for wave in variants)
    flurry = mix_loop(3, [(index / 3, wave) for index, wave in enumerate(variants)])
    assert np.abs(flurry).max() < 1.02 * ONE_SHOTS[SoundEffect.TELEPORT].peak


@pytest.mark.parametrize("loop", [*EffectLoop, *Ambience, *MusicLayer])
def test_loops_have_no_seam(loop):
    wave = loop_wave(loop)
    joined = np.concatenate([wave[-200:], wave[:200]])
    bends = np.abs(np.diff(joined, 2, axis=0))
    assert bends[198:200].max() <= 1.2 * np.delete(bends, [198, 199], axis=0).max()
    if isinstance(loop, MusicLayer):
        assert len(wave) % sample_count(score.CHORUS) == 0


@pytest.mark.parametrize("layer", MusicLayer)
def test_the_music_is_in_d_minor(layer):
    wave = loop_wave(layer)[: sample_count(score.CHORUS)]
    pitch, power = np.fft.rfftfreq(len(wave), 1 / SAMPLE_RATE), np.abs(np.fft.rfft(wave)) ** 2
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
