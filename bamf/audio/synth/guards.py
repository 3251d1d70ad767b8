"""The sounds of guards and cameras. A guard has no words, so his intonation tells his alert state."""

import numpy as np

from bamf.audio.synth.instruments import celesta, hertz, muted_brass, pizzicato
from bamf.audio.synth.waves import (
    Rng,
    Wave,
    breakpoints,
    delayed,
    harmonics,
    mix,
    noise,
    noise_burst,
    phase_of,
    resonate,
    reverb,
    ring,
    sample_times,
    saturated,
    sine,
    swell,
    thump,
)

# These are the formants of each vowel, in hertz.
_MM = 250, 1000
_UH = 620, 1150, 2400
_EH = 600, 1750, 2500
_EE = 340, 2150, 2800
_OO = 340, 800


def boot(rng: Rng) -> Wave:
    """Make a guard's step. It is harder than the thief's and has a jingle of keys, so the two are never confused."""
    pitch = rng.uniform(250, 300)
    heel = mix(thump(0.09, 150, 80), 0.7 * ring(0.06, [pitch, 2.7 * pitch]), 0.7 * noise_burst(rng, 0.025, 900, 4000))
    return mix(
        heel, delayed(0.06, 0.35 * noise_burst(rng, 0.05, 500, 2500)), delayed(0.04, 0.05 * ring(0.1, [17 * pitch]))
    )


def suspicious(rng: Rng) -> Wave:
    """Make a rising "hm?"."""
    return mix(_voice(rng, 0.36, _MM, 112, 108, 130, 185), 0.3 * pizzicato(hertz("A4"), 0))


def searching(rng: Rng) -> Wave:
    """Make the intonation of "who's there?"."""
    who, there = _voice(rng, 0.2, _OO, 150, 172, 160), _voice(rng, 0.34, _EH, 175, 190, 140, 115)
    return mix(0.8 * who, delayed(0.22, there), 0.3 * pizzicato(hertz("G#4"), 0))


def cry(rng: Rng) -> Wave:
    """Make a "hey!" over a stab of brass."""
    hey = mix(_voice(rng, 0.26, _EH, 200, 270, 285), delayed(0.14, 0.7 * _voice(rng, 0.24, _EE, 280, 255, 185)))
    stab = mix(*(muted_brass(hertz(note), 0.18) for note in ("D5", "G#5", "D6")))
    return reverb(mix(saturated(2 * hey), 0.22 * stab), 0.3, 0.25)


def calmed(rng: Rng) -> Wave:
    """Make a falling "hm-hmph", and a sigh."""
    sigh = delayed(0.42, 0.2 * noise_burst(rng, 0.3, 500, 2000, attack=0.06))
    return mix(_voice(rng, 0.14, _MM, 135, 130), delayed(0.17, _voice(rng, 0.36, _MM, 122, 104, 85)), sigh)


def aim(rng: Rng) -> Wave:
    """Make a pistol being cocked, late enough to be heard over the cry that comes before it."""
    clicks = (mix(noise_burst(rng, 0.02, 1500, 7000), ring(0.05, [pitch, 1.6 * pitch])) for pitch in (2300, 1750))
    return mix(*map(delayed, (0.24, 0.33), clicks))


def gunshot(rng: Rng) -> Wave:
    bang = mix(
        2.5 * noise_burst(rng, 0.09, 400, 9000, attack=0.0005),
        1.5 * thump(0.22, 220, 55),
        noise_burst(rng, 0.3, 100, 1200),
    )
    return reverb(saturated(bang), 0.7, 0.45)


def rifle_aim(rng: Rng) -> Wave:
    """Make a rifle's bolt being worked, and then a thin tone that rises until the shot is due."""
    clacks = (mix(noise_burst(rng, 0.03, 900, 6000), ring(0.07, [pitch, 1.6 * pitch])) for pitch in (1150, 1500, 900))
    tone = sine(phase_of(breakpoints(0.8, hertz("D6"), hertz("G#6")))) * breakpoints(0.8, 0, 0.2, 0.3, 0.4, 0.5, 0)
    return mix(*map(delayed, (0.05, 0.17, 0.3), clacks), delayed(0.38, tone))


def rifle_shot(rng: Rng) -> Wave:
    """Make a sharper crack than the pistol's, with an echo from far walls."""
    crack = saturated(mix(5 * noise_burst(rng, 0.11, 1200, 10000, attack=0.0005), 1.5 * thump(0.3, 170, 45)))
    echoes = (delayed(0.24 * count, 0.5**count * noise_burst(rng, 0.35, 150, 1800)) for count in (1, 2, 3))
    return reverb(mix(crack, *echoes), 1, 0.45)


def duck(rng: Rng) -> Wave:
    """Make the swish of a coat, and a short "hup!"."""
    return mix(0.7 * noise(rng, 0.16, 900, 4500) * swell(0.16), delayed(0.03, _voice(rng, 0.13, _UH, 170, 235, 250)))


def trail_noticed(rng: Rng) -> Wave:
    """Make a quick rising glint. It lies above the voices, because a "hm?" often comes with it."""
    return mix(*(delayed(0.05 * count, celesta(hertz(note), 0)) for count, note in enumerate(("D6", "G#6", "D7"))))


def change_noticed(rng: Rng) -> Wave:
    """Make a gasp and a "what?", over two plucked notes a tritone apart."""
    gasp = 0.4 * noise(rng, 0.16, 900, 2800) * swell(0.16)
    plucks = mix(pizzicato(hertz("D4"), 0), delayed(0.17, pizzicato(hertz("G#4"), 0)))
    return mix(gasp, delayed(0.17, _voice(rng, 0.28, _UH, 140, 165, 260)), 0.4 * plucks)


def whistle(rng: Rng) -> Wave:
    """Make a short and a long blast on a pea whistle, late enough to follow whatever the sentry says first."""

    def blast(seconds: float) -> Wave:
        trill = sine(34 * sample_times(seconds))
        tone = sine(phase_of(hertz("D7") * (1 + 0.035 * trill))) * (0.75 + 0.25 * trill)
        return mix(tone, 0.2 * noise(rng, seconds, 1800, 4000)) * swell(seconds) ** 0.3

    return mix(delayed(0.35, blast(0.11)), delayed(0.53, blast(0.36)))


def slump(rng: Rng) -> Wave:
    fall = mix(thump(0.22, 120, 55), 0.7 * noise_burst(rng, 0.2, 150, 1200))
    return mix(0.6 * _voice(rng, 0.2, _UH, 150, 120, 80), delayed(0.17, 0.5 * fall), delayed(0.32, fall))


def helmet(rng: Rng) -> Wave:
    return mix(ring(0.6, [523, 871, 1390, 2210, 3120]), 0.7 * noise_burst(rng, 0.03, 800, 6000))


def snore(rng: Rng) -> Wave:
    breath_out = noise(rng, 0.8, 900, 2200) * swell(0.8)
    return mix(_voice(rng, 0.9, (210, 520, 1100), 27, 36, 41, 33) * swell(0.9), delayed(1.05, 0.14 * breath_out))


def camera(rng: Rng) -> Wave:
    return harmonics(hertz("A6") * sample_times(0.055), (1, 0, 0.15)) * np.sqrt(swell(0.055))


def _voice(rng: Rng, seconds: float, vowel: tuple[int, ...], *pitches: float) -> Wave:
    """Make a vowel by formant synthesis: a wavering sawtooth and some breath noise, through resonant filters."""
    pitch = breakpoints(seconds, *pitches) * rng.uniform(0.93, 1.07) * (1 + 0.03 * noise(rng, seconds, 8, 40))
    throat = 2 * (phase_of(pitch) % 1) - 1 + 0.15 * noise(rng, seconds, 400, 4000)
    return resonate(throat, vowel, 260) * swell(seconds) ** 0.6
