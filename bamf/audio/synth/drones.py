"""Effects that loop. Each pitch fits a whole number of cycles into the loop, so there is no seam."""

import numpy as np

from bamf.audio.synth.waves import Dice, Wave, clock, harmonics, looped, mix, noise, resonate, ring, sine

_LENGTH = 2


def wind(dice: Dice) -> Wave:
    return wide(noise(dice, _LENGTH, 110, 650))


def gale(dice: Dice) -> Wave:
    """With the flapping of his cloak."""
    return wide(noise(dice, _LENGTH, 600, 3200) * (1 + 0.35 * sine(19 * clock(_LENGTH))))


def whistle(dice: Dice) -> Wave:
    air = resonate(noise(dice, _LENGTH, 500, 4000), (1175,), 70)
    return air + 0.35 * sine(1175 * clock(_LENGTH))


def shriek(dice: Dice) -> Wave:
    """A tritone above the whistle, and fluttering, so that it is another sound and not just more of the same."""
    time = clock(1)
    return harmonics(1661 * time + 0.5 * sine(14 * time), (1, 0.25)) * (0.6 + 0.4 * sine(14 * time))


def alarm(dice: Dice) -> Wave:
    """An electric bell, in bursts."""
    bell = ring(0.4, [880, 1397, 2349, 3520])
    return looped(1, ((strike / 20, dice.uniform(0.7, 1) * bell) for strike in range(12)))


def lift(dice: Dice) -> Wave:
    time = clock(_LENGTH)
    chain = noise(dice, _LENGTH, 400, 1400) * (0.5 + 0.5 * sine(9 * time)) ** 4
    return mix(harmonics(73.5 * time, (0.7, 1, 0.5, 0.3, 0.2)), chain)


def wide(loop: Wave) -> Wave:
    """Noise that each ear hears at a different point seems to be all around."""
    return np.column_stack([loop, np.roll(loop, len(loop) // 2)])
