"""The sounds of alarm bells, and of the building locking down."""

from bamf.audio.synth.instruments import hertz, muted_brass
from bamf.audio.synth.waves import Rng, Wave, delayed, mix, noise, noise_burst, reverb, ring, saturated, swell, thump

_BELL_PITCH = hertz("A5")
# These are a cast bell's partials, strongest first, as multiples of its prime. The minor third makes it a bell.
_BELL_PARTIALS = 1, 2, 1.2, 0.5, 3, 1.5, 4.2
_STROKE_EVERY = 0.21  # seconds


def bell(rng: Rng) -> Wave:
    """Make a bell that is rung hard, with each back stroke a little weaker."""
    strokes = (delayed(_STROKE_EVERY * count, (1 - 0.25 * (count % 2)) * _stroke(rng, 1.6)) for count in range(7))
    return reverb(mix(*strokes), 0.8, 0.3)


def dead_bell(rng: Rng) -> Wave:
    """Make three tugs at a muffled bell, which has the same rhythm and none of the ring."""
    clank = mix(ring(0.17, [0.5 * _BELL_PITCH, 0.68 * _BELL_PITCH, 1.2 * _BELL_PITCH]), 0.6 * thump(0.08, 240, 150))
    tugs = (saturated(2 * mix(clank, 0.5 * noise_burst(rng, 0.04, 300, 1400))) for _ in range(3))
    return mix(*(delayed(_STROKE_EVERY * count, tug) for count, tug in enumerate(tugs)))


def muffling(rng: Rng) -> Wave:
    """Make a faint ring that is choked by cloth, and the knot being pulled tight."""
    cloth = noise(rng, 0.22, 700, 3500) * swell(0.22)
    return mix(0.6 * _stroke(rng, 0.22), delayed(0.08, 0.6 * cloth), delayed(0.3, 0.7 * thump(0.09, 260, 170)))


def stage(rng: Rng) -> Wave:
    """Make three heavy bolts going home under falling brass. It starts late, so as not to mask the bell."""
    bolts = []
    for count, note in enumerate(("D3", "C#3", "G#2")):
        iron = mix(thump(0.4, 130, 48), 0.5 * ring(0.45, [147, 233, 391, 647]), 0.6 * noise_burst(rng, 0.06, 300, 3000))
        brass = mix(*(muted_brass(octave * hertz(note), 0.9 if count == 2 else 0.28) for octave in (1, 2)))
        bolts.append(delayed(0.45 + 0.36 * count, mix(saturated(1.4 * iron), 0.3 * brass)))
    return reverb(mix(*bolts), 0.9, 0.35)


def _stroke(rng: Rng, seconds: float) -> Wave:
    clapper = 0.4 * noise_burst(rng, 0.015, 1500, 7000)
    return mix(ring(seconds, [_BELL_PITCH * partial for partial in _BELL_PARTIALS]), clapper)
