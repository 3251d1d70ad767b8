"""The ambient loops of each theme and each hour. The two kinds differ in length, so that a pair seldom repeats."""

from collections.abc import Iterable

import numpy as np

from bamf.audio.synth.effect_loops import widened
from bamf.audio.synth.instruments import hertz
from bamf.audio.synth.waves import (
    SAMPLE_RATE,
    Rng,
    Wave,
    breakpoints,
    delayed,
    harmonics,
    mix,
    mix_loop,
    noise,
    noise_burst,
    phase_of,
    resonate,
    reverb,
    ring,
    sample_times,
    sine,
    swell,
)

# These are the lengths of the loops, in seconds.
_BUILDING = 8
_HOUR = 11


def townhouse(rng: Rng) -> Wave:
    """Make a long-case clock, and a fire in the grate."""
    tick, tock = (reverb(ring(0.05, [pitch, 2.3 * pitch]), 0.4, 0.5) for pitch in (820, 640))
    pendulum = ((second, 0.35 * (tock if second % 2 else tick)) for second in range(_BUILDING))
    embers = (
        (rng.uniform(0, _BUILDING), rng.uniform(0.05, 0.3) * noise_burst(rng, 0.01, 1200, 6000)) for _ in range(30)
    )
    return _soundscape(0.35 * _gusts(rng, _BUILDING, 60, 260), pendulum, embers)


def foundry(rng: Rng) -> Wave:
    """Make a furnace, a distant hammer and a steam valve."""
    engine = harmonics(55 * sample_times(_BUILDING), (1, 0.7, 0.4, 0.2)) * (
        0.7 + 0.3 * sine(1.5 * sample_times(_BUILDING))
    )
    hammer = reverb(ring(0.5, [294, 467, 781, 1190]), 1.2, 1.2)
    blows = ((time, force * hammer) for time, force in ((0.5, 0.5), (1.2, 0.3), (4.5, 0.45)))
    steam = [(5.7, 0.35 * noise_burst(rng, 2, 2200, 6500, attack=0.25))]
    return _soundscape(0.6 * _gusts(rng, _BUILDING, 50, 320) + 0.12 * engine, blows, steam)


def observatory(rng: Rng) -> Wave:
    """Make wind singing in the dome, and the telescope's clockwork."""
    dome = resonate(_gusts(rng, _BUILDING, 150, 1500), [hertz(note) for note in ("D4", "A4", "E5")], 14)
    pawl = reverb(ring(0.03, [2600, 3900]), 0.5, 0.8)
    clockwork = ((tooth / 3, (0.06 if tooth % 4 else 0.14) * pawl) for tooth in range(3 * _BUILDING))
    return _soundscape(0.7 * dome + 0.3 * _gusts(rng, _BUILDING, 120, 700), clockwork, [])


def palace(rng: Rng) -> Wave:
    """Make a fountain in a marble hall, and a chandelier stirring."""
    bubbles = (
        sine(phase_of(breakpoints(0.04, pitch, 1.4 * pitch))) * swell(0.04) for pitch in rng.uniform(600, 1700, 120)
    )
    fountain = ((rng.uniform(0, _BUILDING), rng.uniform(0.02, 0.13) * bubble) for bubble in bubbles)
    crystals = (reverb(ring(0.7, [hertz(note)]), 1.2, 0.9) for note in ("A6", "D7", "E7"))
    chandelier = zip((2, 2.3, 6.1), (0.1 * crystal for crystal in crystals), strict=True)
    return _soundscape(
        0.3 * _gusts(rng, _BUILDING, 70, 300) + 0.045 * noise(rng, _BUILDING, 900, 3500), fountain, chandelier
    )


def noon(rng: Rng) -> Wave:
    """Make sparrows and rustling leaves."""
    near = [(time, 0.2 * _chirps(rng)) for time in (0.6, 4.9, 9.1)]
    far = [(time, 0.1 * _chirps(rng)) for time in (2.4, 6.3, 7.4, 11)]
    return _soundscape(0.08 * _gusts(rng, _HOUR, 300, 1800), near, far)


def dusk(rng: Rng) -> Wave:
    """Make a blackbird, and a bell across the town."""
    notes = (_whistled(0.18, *rng.uniform(1500, 2600, 3)) for _ in range(5))
    blackbird = reverb(mix(*(delayed(0.21 * index, note) for index, note in enumerate(notes))), 0.6, 0.6)
    bell = reverb(ring(3.5, [hertz(note) for note in ("D4", "D3", "F4", "A4", "D5")], attack=0.01), 1, 0.8)
    return _soundscape(0.16 * _gusts(rng, _HOUR, 150, 800), [(2, 0.14 * blackbird)], [(7, 0.2 * bell)])


def night(rng: Rng) -> Wave:
    """Make crickets and an owl."""
    trill = mix(*(delayed(0.035 * pulse, _whistled(0.028, 4300, 4250)) for pulse in range(4)))
    crickets = ((_HOUR * turn / 19 + rng.uniform(0, 0.08), rng.uniform(0.05, 0.12) * trill) for turn in range(16))
    owl = reverb(mix(_whistled(0.3, 400, 440, 425), delayed(0.55, _whistled(0.7, 430, 440, 415, 380))), 0.8, 0.7)
    return _soundscape(0.18 * _gusts(rng, _HOUR, 90, 500), crickets, [(9, 0.16 * owl)])


def _chirps(rng: Rng) -> Wave:
    pitch = rng.uniform(2900, 3900)
    chirp = _whistled(0.07, pitch, 1.3 * pitch, 0.9 * pitch)
    return mix(*(delayed(0.13 * index, chirp) for index in range(rng.integers(2, 5))))


def _whistled(seconds: float, *pitches: float) -> Wave:
    return sine(phase_of(breakpoints(seconds, *pitches))) * swell(seconds)


def _gusts(rng: Rng, seconds: float, low: float, high: float) -> Wave:
    """Return band-limited noise whose strength rises and falls over the loop."""
    turn = sample_times(seconds) / seconds
    strength: Wave = 0.75 + 0.15 * sine(turn) + 0.1 * sine(3 * turn + rng.uniform())
    return noise(rng, seconds, low, high) * strength


def _soundscape(air: Wave, left: Iterable[tuple[float, Wave]], right: Iterable[tuple[float, Wave]]) -> Wave:
    """Mix a stereo loop from `air`, which is all around, and from timed sounds panned left and right."""
    stereo = widened(air)
    seconds = len(air) / SAMPLE_RATE
    for strikes, sides in ((left, (1, 0.5)), (right, (0.5, 1))):
        stereo += np.outer(mix_loop(seconds, strikes), np.array(sides, np.float32))
    return stereo
