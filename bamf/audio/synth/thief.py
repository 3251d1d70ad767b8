"""The sounds that the thief makes."""

from bamf.audio.synth.waves import (
    Rng,
    Wave,
    breakpoints,
    decay,
    delayed,
    harmonics,
    mix,
    noise,
    noise_burst,
    phase_of,
    ring,
    sample_times,
    saturated,
    sine,
    swell,
    thump,
)


def teleport(rng: Rng) -> Wave:
    """Make the "bamf": air claps into the hole that the thief leaves, the hole rings low, and smoke breathes out.

    It is over in a third of a second and has little treble, so that it can be heard thousands of times.
    """
    size = rng.uniform(0.88, 1.12)
    clap = mix(noise_burst(rng, 0.05, 500, 3200, attack=0.001), delayed(0.009, 0.7 * noise_burst(rng, 0.08, 300, 1600)))
    hole = mix(0.8 * thump(0.22, 200 * size, 64 * size), 0.5 * thump(0.11, 520 * size, 190 * size))
    smoke = mix(
        1.1 * noise_burst(rng, 0.3, 220, 900, attack=0.04), 0.9 * noise_burst(rng, 0.3, 1100 * size, 3400, attack=0.1)
    )
    return saturated(1.1 * mix(1.3 * clap, hole, delayed(0.03, smoke)))


def refused(rng: Rng) -> Wave:
    return mix(thump(0.06, 330, 250), delayed(0.07, thump(0.08, 250, 180)), 0.3 * noise_burst(rng, 0.02, 800, 2500))


def step(rng: Rng) -> Wave:
    heel = mix(0.7 * thump(0.07, rng.uniform(170, 220), 95), noise_burst(rng, 0.05, 400, 2600))
    return mix(heel, delayed(rng.uniform(0.02, 0.03), 0.35 * noise_burst(rng, 0.05, 900, 4000)))


def tiptoe(rng: Rng) -> Wave:
    return noise_burst(rng, 0.08, 200, 1100, attack=0.012)


def slide(rng: Rng) -> Wave:
    return noise_burst(rng, 0.7, 500, 2400, attack=0.04)


def jump(rng: Rng) -> Wave:
    cloak = noise(rng, 0.16, 500, 2200) * swell(0.16)
    return mix(
        0.6 * thump(0.05, 200, 120), 0.6 * cloak, 0.35 * sine(phase_of(breakpoints(0.12, 220, 420))) * swell(0.12)
    )


def ledge(rng: Rng) -> Wave:
    return mix(
        noise_burst(rng, 0.04, 600, 3000),
        delayed(0.035, noise_burst(rng, 0.06, 400, 2000)),
        0.5 * thump(0.08, 220, 130),
    )


def rustle(rng: Rng) -> Wave:
    return noise(rng, 0.24, 700, 3200) * swell(0.24) * breakpoints(0.24, *rng.uniform(0.2, 1, 9))


def rung(rng: Rng) -> Wave:
    pitch = rng.uniform(380, 470)
    return mix(ring(0.09, [pitch, 2.4 * pitch, 4.1 * pitch]), 0.5 * noise_burst(rng, 0.03, 700, 3000))


def soft_landing(rng: Rng) -> Wave:
    return mix(thump(0.13, 150, 70), 0.7 * noise_burst(rng, 0.1, 250, 1600))


def loud_landing(rng: Rng) -> Wave:
    grit = delayed(0.04, 0.25 * noise_burst(rng, 0.3, 1200, 5000))
    return saturated(
        mix(1.2 * thump(0.35, 140, 48), noise_burst(rng, 0.2, 150, 2200), 0.4 * ring(0.25, [173, 281, 409]), grit)
    )


def fatal_landing(rng: Rng) -> Wave:
    crunch = (delayed(time, 0.9 * noise_burst(rng, 0.04, 900, 4500)) for time in (0.015, 0.05, 0.075, 0.12))
    return saturated(mix(1.8 * thump(0.6, 120, 38), 1.4 * noise_burst(rng, 0.4, 100, 1200), *crunch))


def spring(rng: Rng) -> Wave:
    pitch = breakpoints(0.5, 130, 270, 330, 350) * (1 + 0.16 * sine(17 * sample_times(0.5)))
    return mix(harmonics(phase_of(pitch), (1, 0.5, 0.3, 0.15)) * decay(0.5), 0.6 * noise_burst(rng, 0.03, 400, 2500))


def pile(rng: Rng) -> Wave:
    straw = noise_burst(rng, 0.5, 1500, 6000, attack=0.03) * breakpoints(0.5, *rng.uniform(0.1, 0.6, 30))
    return mix(noise_burst(rng, 0.3, 80, 500, attack=0.015), straw)


def dial(rng: Rng) -> Wave:
    pitch = rng.uniform(1900, 2300)
    return mix(ring(0.03, [pitch, 1.7 * pitch]), 0.6 * noise_burst(rng, 0.01, 1500, 6000), 0.4 * ring(0.05, [610]))
