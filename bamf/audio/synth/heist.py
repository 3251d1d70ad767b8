"""The sounds of plates, tripwires, pumps, traps and the keys that guards carry."""

from bamf.audio.synth.devices import click
from bamf.audio.synth.guards import boot
from bamf.audio.synth.instruments import hertz, muted_brass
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
    resonate,
    ring,
    saturated,
    swell,
    thump,
)


def plate_sinks(rng: Rng) -> Wave:
    """Make a slab grinding down, and coming to rest with a thud."""
    return mix(_grind(rng, 0.13), delayed(0.11, mix(thump(0.16, 160, 80), 0.4 * click(rng, 620))))


def plate_rises(rng: Rng) -> Wave:
    return mix(0.5 * click(rng, 620), delayed(0.03, _grind(rng, 0.17)), delayed(0.19, 0.5 * click(rng, 930)))


def tripwire(rng: Rng) -> Wave:
    """Make a wire snapping, and its twang going flat."""
    twang = harmonics(phase_of(breakpoints(0.45, 660, 590, 560, 545)), (1, 0.7, 0.6, 0.4, 0.3, 0.2)) * decay(0.45)
    return mix(click(rng, 2400), 0.5 * twang)


def pump(rng: Rng) -> Wave:
    """Make an engine catching, with strokes that come faster and higher."""
    return _strokes(rng, (0, 0.17, 0.3, 0.4, 0.48), 110, 1.12)


def pump_stops(rng: Rng) -> Wave:
    """Make strokes that come slower and lower, and a last sigh of steam."""
    steam = 0.3 * noise_burst(rng, 0.4, 2000, 7000, attack=0.06)
    return mix(_strokes(rng, (0, 0.1, 0.24, 0.44), 170, 0.85), delayed(0.5, steam))


def stalled(rng: Rng) -> Wave:
    return mix(muted_brass(hertz("A3"), 0.14), delayed(0.16, muted_brass(hertz("G#3"), 0.4)))


def resumed(rng: Rng) -> Wave:
    return mix(muted_brass(hertz("A3"), 0.09), delayed(0.11, muted_brass(hertz("D4"), 0.25)))


def interlock(rng: Rng) -> Wave:
    """Make three tumblers falling into line. It starts late, so as not to mask the switch."""
    tumblers = (
        mix(0.6 * click(rng, 900), ring(0.25, [hertz(note), 2.76 * hertz(note)])) for note in ("D5", "F5", "A5")
    )
    return mix(*(delayed(0.1 + 0.08 * count, tumbler) for count, tumbler in enumerate(tumblers)))


def trap(rng: Rng) -> Wave:
    """Make a ratchet running out and a weight dropping. It starts late, so as not to mask the prize's chime."""
    ratchet = (delayed(0.2 + 0.3 * (tooth / 9) ** 0.7, 0.5 * click(rng, 1500 - 80 * tooth)) for tooth in range(9))
    weight = saturated(1.4 * mix(thump(0.35, 120, 50), 0.5 * ring(0.4, [147, 208, 391])))
    return mix(*ratchet, delayed(0.55, weight))


def pocket(rng: Rng) -> Wave:
    """Make a key ring sliding off a belt."""
    return resonate(noise(rng, 0.15, 1500, 7000), (2600, 4100), 400) * swell(0.15)


def jingle(rng: Rng) -> Wave:
    return mix(*(delayed(0.03 * key, 0.8**key * ring(0.1, list(rng.uniform(2800, 5600, 2)))) for key in range(4)))


def jingling_boot(rng: Rng) -> Wave:
    return mix(boot(rng), delayed(0.04, 0.3 * jingle(rng)))


def _grind(rng: Rng, seconds: float) -> Wave:
    return 0.7 * noise(rng, seconds, 180, 1100) * swell(seconds) * breakpoints(seconds, *rng.uniform(0.3, 1, 12))


def _strokes(rng: Rng, times: tuple[float, ...], first_pitch: float, ratio: float) -> Wave:
    strokes = []
    for count, time in enumerate(times):
        pitch = first_pitch * ratio**count
        strokes.append(delayed(time, mix(thump(0.11, 2 * pitch, pitch), 0.6 * noise_burst(rng, 0.07, 700, 3500))))
    return mix(*strokes)
