"""The synthesised instruments. A pitched one takes a pitch in hertz and the seconds for which the note is held."""

from collections.abc import Callable

import numpy as np

from bamf.audio.synth.waves import (
    Rng,
    Wave,
    breakpoints,
    decay,
    harmonics,
    mix,
    noise,
    noise_burst,
    reverb,
    ring,
    sample_times,
    sine,
    swell,
    thump,
)

Instrument = Callable[[float, float], Wave]

_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hertz(note: str) -> float:
    """Return the equal-tempered pitch of a note such as A4, C#5 or Bb2."""
    semitones = _SEMITONES_FROM_A[note[0]] + note.count("#") - note.count("b") + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** (semitones / 12)


def pizzicato(pitch: float, held: float) -> Wave:
    return ring(held + 0.55, [pitch * number for number in range(1, 9)], attack=0.005)


def vibraphone(pitch: float, held: float) -> Wave:
    """Strike a bar whose overtones are four and ten times the note, with the tremolo of the instrument's fan."""
    seconds = held + 0.9
    bar = ring(seconds, [pitch], attack=0.003) * (1 + 0.25 * sine(5.2 * sample_times(seconds)))
    mallet = mix(0.25 * ring(0.35, [4 * pitch]), 0.04 * ring(0.08, [10 * pitch]))
    return reverb(mix(bar, mallet), 0.7, 0.25)


def celesta(pitch: float, held: float) -> Wave:
    return mix(ring(held + 0.35, [pitch]), 0.3 * ring(0.2, [2 * pitch, 4 * pitch]))


def tremolo_strings(pitch: float, held: float) -> Wave:
    seconds = held + 0.4
    time = sample_times(seconds)
    players = (harmonics(pitch * detune * time, (1, 0.6, 0.45, 0.25, 0.18, 0.1)) for detune in (0.997, 1.003))
    return mix(*players) * (0.65 + 0.35 * sine(12 * time)) * np.sqrt(swell(seconds))


def muted_brass(pitch: float, held: float) -> Wave:
    """Play a note by FM synthesis. The modulation follows the envelope, because brass is brighter when louder."""
    seconds = held + 0.05
    breath = breakpoints(seconds, 1, 0.8, 0.6, 0) * np.minimum(sample_times(seconds) / 0.015, 1)
    phase = pitch * sample_times(seconds)
    return reverb(breath * sine(phase + 0.5 * breath * sine(phase) + 0.1 * breath * sine(2 * phase)), 0.4, 0.25)


def brush_tap(rng: Rng) -> Wave:
    return noise_burst(rng, 0.16, 1800, 8000, attack=0.004)


def brush_sweep(rng: Rng) -> Wave:
    return 0.3 * noise(rng, 0.4, 2500, 7000) * swell(0.4)


def woodblock(rng: Rng) -> Wave:
    return mix(ring(0.07, [hertz("D6"), 2900]), 0.3 * noise_burst(rng, 0.01, 1500, 6000))


def kick(rng: Rng) -> Wave:
    return mix(thump(0.25, 130, 55), 0.2 * noise_burst(rng, 0.02, 500, 3000))


def snare(rng: Rng) -> Wave:
    return mix(0.5 * thump(0.1, 260, 185), 0.9 * noise_burst(rng, 0.2, 900, 7000))


def ride(rng: Rng) -> Wave:
    return 0.25 * mix(noise_burst(rng, 0.4, 5000, 10000), 0.3 * sine(4699 * sample_times(0.3)) * decay(0.3))
