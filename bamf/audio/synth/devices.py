"""The sounds of doors, switches, lifts, crumbling floors and lamps."""

from bamf.audio.synth.waves import (
    Rng,
    Wave,
    breakpoints,
    delayed,
    mix,
    noise,
    noise_burst,
    phase_of,
    resonate,
    ring,
    swell,
    thump,
)


def door_opens(rng: Rng) -> Wave:
    hinge = phase_of(breakpoints(0.32, *rng.uniform(55, 130, 4))) % 1 - 0.5
    return mix(click(rng, 1300), delayed(0.04, 0.5 * resonate(hinge, (720, 1250, 1900), 120) * swell(0.32)))


def door_shuts(rng: Rng) -> Wave:
    wood = mix(thump(0.2, 140, 75), 0.5 * ring(0.15, [190, 310, 520]), 0.6 * noise_burst(rng, 0.08, 200, 1500))
    return mix(wood, delayed(0.045, 0.5 * click(rng, 1500)))


def shutter(rng: Rng) -> Wave:
    slats = (delayed(0.028 * slat, 0.35 * click(rng, rng.uniform(650, 950))) for slat in range(9))
    return mix(*slats, 0.4 * noise(rng, 0.28, 120, 700) * swell(0.28), delayed(0.25, lift_jolt(rng)))


def switch(rng: Rng) -> Wave:
    return mix(0.5 * click(rng, 1700), delayed(0.04, mix(click(rng, 1050), 0.6 * thump(0.07, 260, 160))))


def tick(rng: Rng) -> Wave:
    return click(rng, rng.uniform(1300, 1700))


def crack(rng: Rng) -> Wave:
    return mix(0.5 * noise_burst(rng, 0.3, 120, 600), rubble(rng, 0.35, 9, 1000, 5000))


def collapse(rng: Rng) -> Wave:
    return mix(0.7 * thump(0.3, 110, 50), noise_burst(rng, 0.7, 70, 600, attack=0.02), rubble(rng, 0.55, 18, 400, 2600))


def lamp_out(rng: Rng) -> Wave:
    shards = (delayed(rng.uniform(0.02, 0.3), 0.25 * ring(0.14, [rng.uniform(2800, 7000)])) for _ in range(10))
    return mix(0.7 * thump(0.05, 700, 300), noise_burst(rng, 0.12, 1800, 9000), *shards)


def lift_jolt(rng: Rng) -> Wave:
    return mix(thump(0.2, 120, 65), 0.5 * ring(0.3, [233, 391, 647, 1030]), 0.4 * noise_burst(rng, 0.04, 500, 3000))


def click(rng: Rng, pitch: float) -> Wave:
    return mix(ring(0.045, [pitch, 1.6 * pitch, 2.7 * pitch]), 0.7 * noise_burst(rng, 0.012, 1000, 6000, attack=0.0005))


def rubble(rng: Rng, seconds: float, pieces: int, low: float, high: float) -> Wave:
    """Make a run of short noise bursts that grow fainter."""
    shares = (piece / pieces for piece in range(pieces))
    return mix(
        *(
            delayed(seconds * share * rng.uniform(0.7, 1), (1 - share) * noise_burst(rng, 0.04, low, high))
            for share in shares
        )
    )
