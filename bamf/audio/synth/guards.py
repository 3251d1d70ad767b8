"""The sounds of guards and cameras. A guard has no words: his tune tells his mood."""

import numpy as np

from bamf.audio.synth.instruments import hertz, muted_brass, pizzicato
from bamf.audio.synth.waves import (
    Dice,
    Wave,
    after,
    clock,
    contour,
    cycles,
    harmonics,
    in_a_room,
    mix,
    noise,
    puff,
    resonate,
    ring,
    saturated,
    swell,
    thump,
)

# The resonances of the mouth for each vowel, in hertz.
_MM, _UH, _EH, _EE, _OO = (250, 1000), (620, 1150, 2400), (600, 1750, 2500), (340, 2150, 2800), (340, 800)


def boot(dice: Dice) -> Wave:
    """Harder than the thief's step, and with a jingle of keys, so that the two are never confused."""
    pitch = dice.uniform(250, 300)
    heel = mix(thump(0.09, 150, 80), 0.7 * ring(0.06, [pitch, 2.7 * pitch]), 0.7 * puff(dice, 0.025, 900, 4000))
    return mix(heel, after(0.06, 0.35 * puff(dice, 0.05, 500, 2500)), after(0.04, 0.05 * ring(0.1, [17 * pitch])))


def suspicious(dice: Dice) -> Wave:
    """A rising "hm?"."""
    return mix(_say(dice, 0.36, _MM, 112, 108, 130, 185), 0.3 * pizzicato(hertz("A4"), 0))


def searching(dice: Dice) -> Wave:
    """The tune of "who's there?"."""
    who, there = _say(dice, 0.2, _OO, 150, 172, 160), _say(dice, 0.34, _EH, 175, 190, 140, 115)
    return mix(0.8 * who, after(0.22, there), 0.3 * pizzicato(hertz("G#4"), 0))


def cry(dice: Dice) -> Wave:
    """A "hey!" over a stab of brass."""
    hey = mix(_say(dice, 0.26, _EH, 200, 270, 285), after(0.14, 0.7 * _say(dice, 0.24, _EE, 280, 255, 185)))
    stab = mix(*(muted_brass(hertz(note), 0.18) for note in ("D5", "G#5", "D6")))
    return in_a_room(mix(saturated(2 * hey), 0.22 * stab), 0.3, 0.25)


def calmed(dice: Dice) -> Wave:
    """A falling "hm-hmph", and a sigh."""
    sigh = after(0.42, 0.2 * puff(dice, 0.3, 500, 2000, attack=0.06))
    return mix(_say(dice, 0.14, _MM, 135, 130), after(0.17, _say(dice, 0.36, _MM, 122, 104, 85)), sigh)


def aim(dice: Dice) -> Wave:
    """A hammer drawn back, late enough to be heard over the cry that comes before it."""
    clicks = (mix(puff(dice, 0.02, 1500, 7000), ring(0.05, [pitch, 1.6 * pitch])) for pitch in (2300, 1750))
    return mix(*map(after, (0.24, 0.33), clicks))


def shot(dice: Dice) -> Wave:
    bang = mix(2.5 * puff(dice, 0.09, 400, 9000, attack=0.0005), 1.5 * thump(0.22, 220, 55), puff(dice, 0.3, 100, 1200))
    return in_a_room(saturated(bang), 0.7, 0.45)


def slump(dice: Dice) -> Wave:
    fall = mix(thump(0.22, 120, 55), 0.7 * puff(dice, 0.2, 150, 1200))
    return mix(0.6 * _say(dice, 0.2, _UH, 150, 120, 80), after(0.17, 0.5 * fall), after(0.32, fall))


def helmet(dice: Dice) -> Wave:
    return mix(ring(0.6, [523, 871, 1390, 2210, 3120]), 0.7 * puff(dice, 0.03, 800, 6000))


def snore(dice: Dice) -> Wave:
    breath_out = noise(dice, 0.8, 900, 2200) * swell(0.8)
    return mix(_say(dice, 0.9, (210, 520, 1100), 27, 36, 41, 33) * swell(0.9), after(1.05, 0.14 * breath_out))


def camera(dice: Dice) -> Wave:
    return harmonics(hertz("A6") * clock(0.055), (1, 0, 0.15)) * np.sqrt(swell(0.055))


def _say(dice: Dice, seconds: float, vowel: tuple[int, ...], *pitches: float) -> Wave:
    """A buzzing throat, with some breath and waver, through a mouth."""
    pitch = contour(seconds, *pitches) * dice.uniform(0.93, 1.07) * (1 + 0.03 * noise(dice, seconds, 8, 40))
    throat = 2 * (cycles(pitch) % 1) - 1 + 0.15 * noise(dice, seconds, 400, 4000)
    return resonate(throat, vowel, 260) * swell(seconds) ** 0.6
