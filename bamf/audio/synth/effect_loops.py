"""The effects that loop. Each pitch fits a whole number of cycles into its loop, so that there is no seam."""

import numpy as np

from bamf.audio.synth.waves import Rng, Wave, harmonics, mix, mix_loop, noise, resonate, ring, sample_times, sine

_LENGTH = 2  # seconds


def wind(rng: Rng) -> Wave:
    return widened(noise(rng, _LENGTH, 110, 650))


def gale(rng: Rng) -> Wave:
    """Make a higher wind, with the flapping of the thief's cloak."""
    return widened(noise(rng, _LENGTH, 600, 3200) * (1 + 0.35 * sine(19 * sample_times(_LENGTH))))


def whistle(rng: Rng) -> Wave:
    air = resonate(noise(rng, _LENGTH, 500, 4000), (1175,), 70)
    return air + 0.35 * sine(1175 * sample_times(_LENGTH))


def shriek(rng: Rng) -> Wave:
    """Make a fluttering tone a tritone above the whistle, so that it is another sound and not more of the same."""
    time = sample_times(1)
    return harmonics(1661 * time + 0.5 * sine(14 * time), (1, 0.25)) * (0.6 + 0.4 * sine(14 * time))


def skid(rng: Rng) -> Wave:
    """Make soles scraping over the joints of a floor."""
    scrape = resonate(noise(rng, _LENGTH, 300, 5000), (820, 1900, 3100), 500)
    return scrape * (0.55 + 0.45 * sine(27 * sample_times(_LENGTH)))


def alarm(rng: Rng) -> Wave:
    """Make an electric bell that rings in bursts."""
    bell = ring(0.4, [880, 1397, 2349, 3520])
    return mix_loop(1, ((strike / 20, rng.uniform(0.7, 1) * bell) for strike in range(12)))


def lift(rng: Rng) -> Wave:
    time = sample_times(_LENGTH)
    chain = noise(rng, _LENGTH, 400, 1400) * (0.5 + 0.5 * sine(9 * time)) ** 4
    return mix(harmonics(73.5 * time, (0.7, 1, 0.5, 0.3, 0.2)), chain)


def widened(loop: Wave) -> Wave:
    """Turn a mono loop of noise into stereo. Each ear hears a different part, so it seems to be all around."""
    return np.column_stack([loop, np.roll(loop, len(loop) // 2)])
