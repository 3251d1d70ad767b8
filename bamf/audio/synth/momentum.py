"""The sounds of chutes, boards, crashes and the things that the thief carries."""

from bamf.audio.synth.devices import lamp_out, rubble
from bamf.audio.synth.thief import rustle
from bamf.audio.synth.waves import (
    Rng,
    Wave,
    breakpoints,
    decay,
    delayed,
    mix,
    noise,
    noise_burst,
    phase_of,
    resonate,
    ring,
    saturated,
    sine,
    swell,
    thump,
)


def chute(rng: Rng) -> Wave:
    """Make the boom of sheet metal, and a whoop that rises as the body goes round the bend."""
    tin = resonate(noise(rng, 0.45, 200, 3000), (310, 740, 1270), 90) * decay(0.45, attack=0.03)
    whoop = sine(phase_of(breakpoints(0.3, 240, 330, 560, 980))) * swell(0.3)
    return mix(
        0.7 * ring(0.3, [155, 262, 419]), 1.6 * tin, 0.45 * whoop, 0.4 * noise(rng, 0.3, 1500, 5000) * swell(0.3)
    )


def crash(rng: Rng) -> Wave:
    """Make a flat slap against masonry, and the plaster that trickles down after it."""
    slap = mix(1.2 * thump(0.2, 210, 70), 1.5 * noise_burst(rng, 0.09, 400, 3600, attack=0.001))
    return mix(saturated(slap), delayed(0.14, 0.3 * rubble(rng, 0.4, 10, 1800, 6000)))


def boards(rng: Rng) -> Wave:
    """Make three planks snapping, and their ends clattering down."""
    snaps = (delayed(time, noise_burst(rng, 0.06, 700, 6000, attack=0.0005)) for time in (0, 0.03, 0.075))
    ends = (delayed(rng.uniform(0.15, 0.6), 0.35 * _knock(rng.uniform(280, 620))) for _ in range(7))
    return mix(saturated(1.5 * mix(*snaps, 0.7 * thump(0.16, 190, 90))), 0.4 * rubble(rng, 0.3, 12, 1200, 5000), *ends)


def bowled_over(rng: Rng) -> Wave:
    """Make a heavy blow, and a rattle like that of skittles."""
    pins = (delayed(0.05 + 0.045 * pin, 0.88**pin * _knock(rng.uniform(700, 1150))) for pin in range(6))
    return mix(saturated(1.4 * mix(thump(0.22, 170, 60), 0.7 * noise_burst(rng, 0.07, 250, 1800))), 0.6 * mix(*pins))


def heave(rng: Rng) -> Wave:
    """Make the sound of something heavy being swung onto a shoulder."""
    effort = sine(phase_of(breakpoints(0.2, 130, 150, 220))) * swell(0.2)
    return mix(0.7 * rustle(rng), 0.35 * effort, delayed(0.17, thump(0.1, 190, 110)))


def handle(rng: Rng) -> Wave:
    """Make the clink of a lantern's wire handle."""
    return mix(ring(0.12, [1870, 3010, 4650]), delayed(0.08, 0.6 * ring(0.16, [2230, 3590, 5200])))


def toss(rng: Rng) -> Wave:
    return mix(
        noise(rng, 0.18, 350, 1500) * swell(0.18), 0.3 * sine(phase_of(breakpoints(0.16, 400, 200))) * swell(0.16)
    )


def thud(rng: Rng) -> Wave:
    """Make a dead weight landing, with no ring at all."""
    sand = noise_burst(rng, 0.22, 2500, 7000, attack=0.03)
    return mix(saturated(1.6 * mix(thump(0.17, 125, 62), 0.8 * noise_burst(rng, 0.11, 130, 700))), 0.16 * sand)


def clank(rng: Rng) -> Wave:
    """Make a tin lantern landing, and rocking once."""
    pitch = rng.uniform(600, 690)
    tin = mix(ring(0.2, [pitch, 1.73 * pitch, 2.9 * pitch, 4.7 * pitch]), 0.5 * noise_burst(rng, 0.02, 900, 5000))
    return mix(tin, delayed(0.1, 0.4 * tin))


def shatter(rng: Rng) -> Wave:
    """Make a lantern's glass breaking, and its flame flaring out."""
    return mix(0.6 * clank(rng), lamp_out(rng), delayed(0.05, 0.5 * noise_burst(rng, 0.5, 150, 800, attack=0.1)))


def _knock(pitch: float) -> Wave:
    return ring(0.08, [pitch, 2.76 * pitch])
