"""How each sound is made, and how loud it is. This is the mixing desk."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bamf.audio.names import Ambience, Drone, Effect, Loop, MusicLayer, Shot, UiSound
from bamf.audio.synth import ambience, chimes, drones, guards, machines, music, thief
from bamf.audio.synth.waves import Dice, Wave, band, frames, mix, scaled

_LOWEST, _HIGHEST, _THROUGH_A_WALL = 30, 11_000, 600  # hertz
_LEAK = 0.15
_RINGING = frames(0.03)
_EDGE = frames(0.001)
_QUICK_SIZE = 1024  # transforms of a multiple of this are fast


class Recipe(NamedTuple):
    make: Callable[[Dice], Wave]
    peak: float  # of full scale; SDL has no limiter, so those that sound together must leave room
    variants: int = 1
    placed: bool = False  # in the level, where a wall may muffle it


# In the order that they are made, so the first needed come first.
SHOTS: dict[Shot, Recipe] = {
    UiSound.MOVE: Recipe(chimes.move, 0.1),
    UiSound.CHOOSE: Recipe(chimes.choose, 0.16),
    UiSound.BACK: Recipe(chimes.back, 0.14),
    UiSound.CHECKPOINT: Recipe(chimes.checkpoint, 0.1),
    UiSound.MEDAL: Recipe(chimes.medal, 0.22),
    Effect.TELEPORT: Recipe(thief.teleport, 0.4, 5),
    Effect.REFUSED: Recipe(thief.refused, 0.18),
    Effect.STEP: Recipe(thief.step, 0.25, 4),
    Effect.TIPTOE: Recipe(thief.tiptoe, 0.03, 3),
    Effect.SLIDE: Recipe(thief.slide, 0.07),
    Effect.JUMP: Recipe(thief.jump, 0.11, 2),
    Effect.LEDGE: Recipe(thief.ledge, 0.19),
    Effect.MANTLE: Recipe(thief.rustle, 0.08),
    Effect.RUNG: Recipe(thief.rung, 0.13, 3),
    Effect.SOFT_LANDING: Recipe(thief.soft_landing, 0.2, 2),
    Effect.LOUD_LANDING: Recipe(thief.loud_landing, 0.45),
    Effect.FATAL_LANDING: Recipe(thief.fatal_landing, 0.5),
    Effect.SPRING: Recipe(thief.spring, 0.26),
    Effect.PILE: Recipe(thief.pile, 0.2),
    Effect.DIAL: Recipe(thief.dial, 0.2, 5),
    Effect.RUMMAGE: Recipe(thief.rustle, 0.08, 3),
    Effect.BOOT: Recipe(guards.boot, 0.34, 3, placed=True),
    Effect.SUSPICIOUS: Recipe(guards.suspicious, 0.3, 2, placed=True),
    Effect.SEARCHING: Recipe(guards.searching, 0.34, placed=True),
    Effect.CRY: Recipe(guards.cry, 0.42, 2, placed=True),
    Effect.CALMED: Recipe(guards.calmed, 0.2, placed=True),
    Effect.AIM: Recipe(guards.aim, 0.3, placed=True),
    Effect.SHOT: Recipe(guards.shot, 0.6, placed=True),
    Effect.SLUMP: Recipe(guards.slump, 0.34, placed=True),
    Effect.HELMET: Recipe(guards.helmet, 0.35, placed=True),
    Effect.SNORE: Recipe(guards.snore, 0.2, placed=True),
    Effect.CAMERA: Recipe(guards.camera, 0.18, placed=True),
    Effect.DOOR_OPENS: Recipe(machines.door_opens, 0.26, 2, placed=True),
    Effect.DOOR_SHUTS: Recipe(machines.door_shuts, 0.26, placed=True),
    Effect.SHUTTER: Recipe(machines.shutter, 0.3, placed=True),
    Effect.SWITCH: Recipe(machines.switch, 0.22, placed=True),
    Effect.TICK: Recipe(machines.tick, 0.22, 2),
    Effect.CRACK: Recipe(machines.crack, 0.2, 2, placed=True),
    Effect.COLLAPSE: Recipe(machines.collapse, 0.26, placed=True),
    Effect.LAMP_OUT: Recipe(machines.lamp_out, 0.32, placed=True),
    Effect.LIFT_JOLT: Recipe(machines.lift_jolt, 0.16, placed=True),
    Effect.LOOT: Recipe(chimes.loot, 0.22),
    Effect.SECRET: Recipe(chimes.secret, 0.22),
    Effect.KEY: Recipe(chimes.key, 0.2),
    Effect.SAFE: Recipe(chimes.safe, 0.3),
    Effect.OBJECTIVE: Recipe(chimes.objective, 0.22),
    Effect.EXIT_OPENS: Recipe(chimes.exit_opens, 0.24),
    Effect.DEATH: Recipe(chimes.death, 0.28),
    Effect.WIN: Recipe(chimes.win, 0.4),
}

LOOPS: dict[Loop, Recipe] = {
    MusicLayer.BASS: Recipe(music.bass, 0.14),
    MusicLayer.TUNE: Recipe(music.tune, 0.13),
    MusicLayer.TENSION: Recipe(music.tension, 0.12),
    MusicLayer.CHASE: Recipe(music.chase, 0.2),
    Drone.WIND: Recipe(drones.wind, 0.2),
    Drone.GALE: Recipe(drones.gale, 0.16),
    Drone.WHISTLE: Recipe(drones.whistle, 0.1),
    Drone.SHRIEK: Recipe(drones.shriek, 0.1),
    Drone.ALARM: Recipe(drones.alarm, 0.12),
    Drone.LIFT: Recipe(drones.lift, 0.08),
    Ambience.TOWNHOUSE: Recipe(ambience.townhouse, 0.055),
    Ambience.FOUNDRY: Recipe(ambience.foundry, 0.06),
    Ambience.OBSERVATORY: Recipe(ambience.observatory, 0.04),
    Ambience.PALACE: Recipe(ambience.palace, 0.045),
    Ambience.NOON: Recipe(ambience.noon, 0.025),
    Ambience.DUSK: Recipe(ambience.dusk, 0.035),
    Ambience.NIGHT: Recipe(ambience.night, 0.035),
}


def takes(shot: Shot) -> list[Wave]:
    """Its variants, in mono."""
    recipe = SHOTS[shot]
    waves = (recipe.make(np.random.default_rng(seed)) for seed in range(recipe.variants))
    return [scaled(_filtered(wave, _HIGHEST), recipe.peak) for wave in waves]


def muffled(wave: Wave) -> Wave:
    """A little leaks through unchanged, or a camera's beep would vanish altogether."""
    return mix((1 - _LEAK) * _filtered(wave, _THROUGH_A_WALL), _LEAK * wave)


def loop_wave(loop: Loop) -> Wave:
    """In mono, or with a column for each ear."""
    recipe = LOOPS[loop]
    return scaled(recipe.make(np.random.default_rng(0)), recipe.peak)


def _filtered(wave: Wave, highest: float) -> Wave:
    """With no offset, and with ends at exactly nothing."""
    length = len(wave) + _RINGING
    wave = band(np.pad(wave, (0, _RINGING + -length % _QUICK_SIZE)), _LOWEST, highest)[:length]
    wave[:_EDGE] *= np.linspace(0, 1, _EDGE) ** 0.5
    wave[-_RINGING:] *= np.linspace(1, 0, _RINGING)
    return wave
