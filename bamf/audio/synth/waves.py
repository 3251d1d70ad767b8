"""The few oscillators, envelopes and filters from which every sound is built. Times are in seconds."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

RATE = 24_000  # The mixer holds every loop whole, and nothing here needs more treble than this gives.

Wave = NDArray[np.floating[Any]]
Dice = np.random.Generator


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Wave:
    return np.arange(frames(seconds)) / RATE


def contour(seconds: float, *values: float) -> Wave:
    """A line through evenly spaced values."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def decay(seconds: float, attack: float = 0.002) -> Wave:
    """It starts and ends at exactly nothing, so that it cannot click."""
    time = clock(seconds)
    envelope: Wave = np.minimum(time / attack, 1) * np.exp(-4 * time / seconds) * np.linspace(1, 0, len(time))
    return envelope


def swell(seconds: float) -> Wave:
    return np.hanning(frames(seconds))


def cycles(pitch: Wave) -> Wave:
    """How many have gone by, at a pitch in hertz that may change from frame to frame."""
    return np.cumsum(pitch) / RATE


def sine(turns: Wave) -> Wave:
    # Single precision is several times as fast, and exact enough once whole turns are taken off.
    return np.sin((2 * np.pi * (turns - np.floor(turns))).astype(np.float32))


def harmonics(turns: Wave, strengths: Iterable[float]) -> Wave:
    return mix(*(strength * sine(turns * number) for number, strength in enumerate(strengths, 1)))


def band(wave: Wave, low: float, high: float) -> Wave:
    """Keep what lies between two pitches. It wraps round, so a loop stays seamless and anything else needs room."""
    pitch = 1j * np.fft.rfftfreq(len(wave), 1 / RATE).astype(np.float32)
    under, over = pitch / low, pitch / high
    response = under * under / ((1 + 1.414 * under + under * under) * (1 + 1.414 * over + over * over))
    return np.fft.irfft(np.fft.rfft(wave) * response, len(wave))


def resonate(wave: Wave, pitches: Iterable[float], width: float) -> Wave:
    """Keep only narrow peaks, as a throat or a pipe does. It wraps round as `band` does."""
    pitch = np.fft.rfftfreq(len(wave), 1 / RATE)
    response = sum(1 / (1 + 2j * (pitch - peak) / width) ** 2 for peak in pitches)
    return scaled(np.fft.irfft(np.fft.rfft(wave) * response, len(wave)), 1)


def noise(dice: Dice, seconds: float, low: float, high: float) -> Wave:
    """About as loud whatever its band."""
    wave = band(dice.standard_normal(frames(seconds), np.float32), low, high)
    return wave / (3 * float(wave.std()))


def puff(dice: Dice, seconds: float, low: float, high: float, attack: float = 0.002) -> Wave:
    return noise(dice, seconds, low, high) * decay(seconds, attack)


def thump(seconds: float, start: float, end: float) -> Wave:
    """A drum's falling pitch. The overtones keep it audible on small speakers."""
    pitch = end + (start - end) * np.exp(-7 * clock(seconds) / seconds)
    return harmonics(cycles(pitch), (1, 0.3, 0.12)) * decay(seconds)


def ring(seconds: float, pitches: Sequence[float], attack: float = 0.001) -> Wave:
    """Something struck. Each later partial is weaker and briefer."""
    lengths = (seconds / (1 + 0.5 * rank) for rank in range(len(pitches)))
    partials = (sine(pitch * clock(each)) * decay(each, attack) for pitch, each in zip(pitches, lengths, strict=True))
    return mix(*(partial / (1 + rank) for rank, partial in enumerate(partials)))


def after(seconds: float, wave: Wave) -> Wave:
    return np.pad(wave, (frames(seconds), 0))


def mix(*waves: Wave) -> Wave:
    total = np.zeros(max(map(len, waves)), np.float32)
    for wave in waves:
        total[: len(wave)] += wave
    return total


def looped(seconds: float, strikes: Iterable[tuple[float, Wave]]) -> Wave:
    """Waves that start at those times. What runs off the end comes in at the start, so there is no seam."""
    track = np.zeros(frames(seconds), np.float32)
    for time, wave in strikes:
        start = frames(time) % len(track)
        fits = min(len(wave), len(track) - start)
        track[start : start + fits] += wave[:fits]
        track[: len(wave) - fits] += wave[fits:]
    return track


def in_a_room(wave: Wave, seconds: float, wetness: float) -> Wave:
    """With an echo that dies away in that time."""
    echo = puff(np.random.default_rng(0), seconds, 200, 3500, attack=0.02)
    length = len(wave) + len(echo)
    size = 1 << length.bit_length()
    wet = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echo, size))[:length]
    return mix(wave, wet * (wetness * float(np.linalg.norm(wave) / np.linalg.norm(wet))))


def saturated(wave: Wave) -> Wave:
    """Rounding off the peaks makes a sound fuller at the same height."""
    return np.tanh(wave)


def scaled(wave: Wave, peak: float) -> Wave:
    """In place, since a loop is large."""
    wave *= peak / max(wave.max(), -wave.min())
    return wave
