"""The oscillators, envelopes and filters from which every sound is built.

Times are in seconds, and pitches in hertz.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 24_000  # The mixer holds every loop whole, and nothing here needs more treble than this gives.

Wave = NDArray[np.floating[Any]]
Rng = np.random.Generator


def sample_count(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def sample_times(seconds: float) -> Wave:
    """Return the time of each sample in a sound of this length."""
    return np.arange(sample_count(seconds)) / SAMPLE_RATE


def breakpoints(seconds: float, *values: float) -> Wave:
    """Return a piecewise linear curve through evenly spaced values."""
    return np.interp(sample_times(seconds), np.linspace(0, seconds, len(values)), values)


def decay(seconds: float, attack: float = 0.002) -> Wave:
    """Return an attack-decay envelope. It starts and ends at exactly zero, so that it cannot click."""
    time = sample_times(seconds)
    envelope: Wave = np.minimum(time / attack, 1) * np.exp(-4 * time / seconds) * np.linspace(1, 0, len(time))
    return envelope


def swell(seconds: float) -> Wave:
    """Return an envelope that rises and falls smoothly (a Hann window)."""
    return np.hanning(sample_count(seconds))


def phase_of(pitch: Wave) -> Wave:
    """Integrate a pitch, which may change from sample to sample, into a phase in cycles."""
    return np.cumsum(pitch) / SAMPLE_RATE


def sine(phase: Wave) -> Wave:
    """Return the sine of a phase in cycles."""
    # Single precision is several times as fast, and exact enough once whole turns are taken off.
    return np.sin((2 * np.pi * (phase - np.floor(phase))).astype(np.float32))


def harmonics(phase: Wave, strengths: Iterable[float]) -> Wave:
    """Sum the harmonics of a phase at these strengths (additive synthesis)."""
    return mix(*(strength * sine(phase * number) for number, strength in enumerate(strengths, 1)))


def band_pass(wave: Wave, low: float, high: float) -> Wave:
    """Keep what lies between two pitches.

    This is a second-order Butterworth filter, applied by FFT. It wraps round, so a loop stays seamless and anything
    else needs padding.
    """
    pitch = 1j * np.fft.rfftfreq(len(wave), 1 / SAMPLE_RATE).astype(np.float32)
    under, over = pitch / low, pitch / high
    response = under * under / ((1 + 1.414 * under + under * under) * (1 + 1.414 * over + over * over))
    return np.fft.irfft(np.fft.rfft(wave) * response, len(wave))


def resonate(wave: Wave, pitches: Iterable[float], width: float) -> Wave:
    """Keep only narrow peaks at these pitches, as a throat or a pipe does. It wraps round as `band_pass` does."""
    pitch = np.fft.rfftfreq(len(wave), 1 / SAMPLE_RATE)
    response = sum(1 / (1 + 2j * (pitch - peak) / width) ** 2 for peak in pitches)
    return normalised(np.fft.irfft(np.fft.rfft(wave) * response, len(wave)), 1)


def noise(rng: Rng, seconds: float, low: float, high: float) -> Wave:
    """Return band-limited white noise, which is about as loud whatever its band."""
    wave = band_pass(rng.standard_normal(sample_count(seconds), np.float32), low, high)
    return wave / (3 * float(wave.std()))


def noise_burst(rng: Rng, seconds: float, low: float, high: float, attack: float = 0.002) -> Wave:
    return noise(rng, seconds, low, high) * decay(seconds, attack)


def thump(seconds: float, start: float, end: float) -> Wave:
    """Return a drum's tone, which falls from pitch `start` to `end`. Overtones keep it audible on small speakers."""
    pitch = end + (start - end) * np.exp(-7 * sample_times(seconds) / seconds)
    return harmonics(phase_of(pitch), (1, 0.3, 0.12)) * decay(seconds)


def ring(seconds: float, pitches: Sequence[float], attack: float = 0.001) -> Wave:
    """Return the sound of something struck (modal synthesis). Each later partial is weaker and briefer."""
    lengths = (seconds / (1 + 0.5 * rank) for rank in range(len(pitches)))
    partials = (
        sine(pitch * sample_times(each)) * decay(each, attack) for pitch, each in zip(pitches, lengths, strict=True)
    )
    return mix(*(partial / (1 + rank) for rank, partial in enumerate(partials)))


def delayed(seconds: float, wave: Wave) -> Wave:
    return np.pad(wave, (sample_count(seconds), 0))


def mix(*waves: Wave) -> Wave:
    """Sum waves that start together and may differ in length."""
    total = np.zeros(max(map(len, waves)), np.float32)
    for wave in waves:
        total[: len(wave)] += wave
    return total


def mix_loop(seconds: float, strikes: Iterable[tuple[float, Wave]]) -> Wave:
    """Mix timed waves into a loop. What runs off the end comes in at the start, so that there is no seam."""
    track = np.zeros(sample_count(seconds), np.float32)
    for time, wave in strikes:
        start = sample_count(time) % len(track)
        fits = min(len(wave), len(track) - start)
        track[start : start + fits] += wave[:fits]
        track[: len(wave) - fits] += wave[fits:]
    return track


def reverb(wave: Wave, seconds: float, wetness: float) -> Wave:
    """Add a convolution reverb, whose impulse response is noise that dies away in `seconds`."""
    echo = noise_burst(np.random.default_rng(0), seconds, 200, 3500, attack=0.02)
    length = len(wave) + len(echo)
    size = 1 << length.bit_length()
    wet = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echo, size))[:length]
    return mix(wave, wet * (wetness * float(np.linalg.norm(wave) / np.linalg.norm(wet))))


def saturated(wave: Wave) -> Wave:
    """Soft-clip a wave. Rounding off the peaks makes a sound fuller at the same height."""
    return np.tanh(wave)


def normalised(wave: Wave, peak: float) -> Wave:
    """Scale a wave to this peak. It is done in place, because a loop is large."""
    wave *= peak / max(wave.max(), -wave.min())
    return wave
