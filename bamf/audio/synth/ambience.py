"""A building's own sound, and the hour's outside it. Their lengths differ, so the pair seldom repeats."""

from collections.abc import Iterable

import numpy as np

from bamf.audio.synth.drones import wide
from bamf.audio.synth.instruments import hertz
from bamf.audio.synth.waves import (
    RATE,
    Dice,
    Wave,
    after,
    clock,
    contour,
    cycles,
    harmonics,
    in_a_room,
    looped,
    mix,
    noise,
    puff,
    resonate,
    ring,
    sine,
    swell,
)

_BUILDING, _HOUR = 8, 11  # seconds


def townhouse(dice: Dice) -> Wave:
    """A long-case clock, and a fire in the grate."""
    tick, tock = (in_a_room(ring(0.05, [pitch, 2.3 * pitch]), 0.4, 0.5) for pitch in (820, 640))
    pendulum = ((second, 0.35 * (tock if second % 2 else tick)) for second in range(_BUILDING))
    embers = ((dice.uniform(0, _BUILDING), dice.uniform(0.05, 0.3) * puff(dice, 0.01, 1200, 6000)) for _ in range(30))
    return _scene(0.35 * _gusts(dice, _BUILDING, 60, 260), pendulum, embers)


def foundry(dice: Dice) -> Wave:
    """A furnace, a distant hammer and a steam valve."""
    engine = harmonics(55 * clock(_BUILDING), (1, 0.7, 0.4, 0.2)) * (0.7 + 0.3 * sine(1.5 * clock(_BUILDING)))
    hammer = in_a_room(ring(0.5, [294, 467, 781, 1190]), 1.2, 1.2)
    blows = ((time, force * hammer) for time, force in ((0.5, 0.5), (1.2, 0.3), (4.5, 0.45)))
    steam = [(5.7, 0.35 * puff(dice, 2, 2200, 6500, attack=0.25))]
    return _scene(0.6 * _gusts(dice, _BUILDING, 50, 320) + 0.12 * engine, blows, steam)


def observatory(dice: Dice) -> Wave:
    """Wind singing in the dome, and the telescope's clockwork."""
    dome = resonate(_gusts(dice, _BUILDING, 150, 1500), [hertz(note) for note in ("D4", "A4", "E5")], 14)
    pawl = in_a_room(ring(0.03, [2600, 3900]), 0.5, 0.8)
    clockwork = ((tooth / 3, (0.06 if tooth % 4 else 0.14) * pawl) for tooth in range(3 * _BUILDING))
    return _scene(0.7 * dome + 0.3 * _gusts(dice, _BUILDING, 120, 700), clockwork, [])


def palace(dice: Dice) -> Wave:
    """A fountain in a marble hall, and a chandelier stirring."""
    bubbles = (sine(cycles(contour(0.04, pitch, 1.4 * pitch))) * swell(0.04) for pitch in dice.uniform(600, 1700, 120))
    fountain = ((dice.uniform(0, _BUILDING), dice.uniform(0.02, 0.13) * bubble) for bubble in bubbles)
    crystals = (in_a_room(ring(0.7, [hertz(note)]), 1.2, 0.9) for note in ("A6", "D7", "E7"))
    chandelier = zip((2, 2.3, 6.1), (0.1 * crystal for crystal in crystals), strict=True)
    return _scene(
        0.3 * _gusts(dice, _BUILDING, 70, 300) + 0.045 * noise(dice, _BUILDING, 900, 3500), fountain, chandelier
    )


def noon(dice: Dice) -> Wave:
    """Sparrows, and leaves."""
    near = [(time, 0.2 * _chirps(dice)) for time in (0.6, 4.9, 9.1)]
    far = [(time, 0.1 * _chirps(dice)) for time in (2.4, 6.3, 7.4, 11)]
    return _scene(0.08 * _gusts(dice, _HOUR, 300, 1800), near, far)


def dusk(dice: Dice) -> Wave:
    """A blackbird, and a bell across the town."""
    notes = (_whistled(0.18, *dice.uniform(1500, 2600, 3)) for _ in range(5))
    blackbird = in_a_room(mix(*(after(0.21 * index, note) for index, note in enumerate(notes))), 0.6, 0.6)
    bell = in_a_room(ring(3.5, [hertz(note) for note in ("D4", "D3", "F4", "A4", "D5")], attack=0.01), 1, 0.8)
    return _scene(0.16 * _gusts(dice, _HOUR, 150, 800), [(2, 0.14 * blackbird)], [(7, 0.2 * bell)])


def night(dice: Dice) -> Wave:
    """Crickets, and an owl."""
    trill = mix(*(after(0.035 * pulse, _whistled(0.028, 4300, 4250)) for pulse in range(4)))
    crickets = ((_HOUR * turn / 19 + dice.uniform(0, 0.08), dice.uniform(0.05, 0.12) * trill) for turn in range(16))
    owl = in_a_room(mix(_whistled(0.3, 400, 440, 425), after(0.55, _whistled(0.7, 430, 440, 415, 380))), 0.8, 0.7)
    return _scene(0.18 * _gusts(dice, _HOUR, 90, 500), crickets, [(9, 0.16 * owl)])


def _chirps(dice: Dice) -> Wave:
    pitch = dice.uniform(2900, 3900)
    chirp = _whistled(0.07, pitch, 1.3 * pitch, 0.9 * pitch)
    return mix(*(after(0.13 * index, chirp) for index in range(dice.integers(2, 5))))


def _whistled(seconds: float, *pitches: float) -> Wave:
    return sine(cycles(contour(seconds, *pitches))) * swell(seconds)


def _gusts(dice: Dice, seconds: float, low: float, high: float) -> Wave:
    turn = clock(seconds) / seconds
    strength: Wave = 0.75 + 0.15 * sine(turn) + 0.1 * sine(3 * turn + dice.uniform())
    return noise(dice, seconds, low, high) * strength


def _scene(air: Wave, left: Iterable[tuple[float, Wave]], right: Iterable[tuple[float, Wave]]) -> Wave:
    """Air all around, and things that happen to either side."""
    stereo, seconds = wide(air), len(air) / RATE
    for strikes, sides in ((left, (1, 0.5)), (right, (0.5, 1))):
        stereo += np.outer(looped(seconds, strikes), np.array(sides, np.float32))
    return stereo
