"""These tables say how each sound is made, and how loud it is."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bamf.audio.names import Ambience, EffectLoop, Loop, MusicLayer, OneShot, SoundEffect, UiSound
from bamf.audio.synth import ambience, chimes, devices, effect_loops, guards, heist, lockdown, momentum, music, thief
from bamf.audio.synth.waves import Rng, Wave, band_pass, mix, normalised, sample_count

# These cut-off frequencies are in hertz.
_LOWEST = 30
_HIGHEST = 11_000
_MUFFLED_CUTOFF = 600

_LEAK = 0.15  # the share of a muffled sound that is left unfiltered
_RINGING = sample_count(0.03)
_EDGE = sample_count(0.001)
_QUICK_SIZE = 1024  # transforms of a multiple of this are fast


class SoundDef(NamedTuple):
    """A sound's generator and its level. Each variant is made from a different random seed."""

    make: Callable[[Rng], Wave]
    peak: float  # of full scale; SDL has no limiter, so those that sound together must leave room
    variants: int = 1
    positional: bool = False  # whether it has a place in the level, where a wall may muffle it


# Sounds are synthesised in this order, so those that are needed first come first.
ONE_SHOTS: dict[OneShot, SoundDef] = {
    UiSound.MOVE: SoundDef(chimes.move, 0.1),
    UiSound.CHOOSE: SoundDef(chimes.choose, 0.16),
    UiSound.BACK: SoundDef(chimes.back, 0.14),
    UiSound.CHECKPOINT: SoundDef(chimes.checkpoint, 0.1),
    UiSound.MEDAL: SoundDef(chimes.medal, 0.22),
    SoundEffect.TELEPORT: SoundDef(thief.teleport, 0.4, 5),
    SoundEffect.REFUSED: SoundDef(thief.refused, 0.18),
    SoundEffect.STEP: SoundDef(thief.step, 0.25, 4),
    SoundEffect.TIPTOE: SoundDef(thief.tiptoe, 0.03, 3),
    SoundEffect.SLIDE: SoundDef(thief.slide, 0.07),
    SoundEffect.JUMP: SoundDef(thief.jump, 0.11, 2),
    SoundEffect.LEDGE: SoundDef(thief.ledge, 0.19),
    SoundEffect.MANTLE: SoundDef(thief.rustle, 0.08),
    SoundEffect.RUNG: SoundDef(thief.rung, 0.13, 3),
    SoundEffect.SOFT_LANDING: SoundDef(thief.soft_landing, 0.2, 2),
    SoundEffect.LOUD_LANDING: SoundDef(thief.loud_landing, 0.45),
    SoundEffect.FATAL_LANDING: SoundDef(thief.fatal_landing, 0.5),
    SoundEffect.SPRING: SoundDef(thief.spring, 0.26, positional=True),
    SoundEffect.PILE: SoundDef(thief.pile, 0.2, positional=True),
    SoundEffect.DIAL: SoundDef(thief.dial, 0.2, 5),
    SoundEffect.RUMMAGE: SoundDef(thief.rustle, 0.08, 3),
    SoundEffect.BOOT: SoundDef(guards.boot, 0.34, 3, positional=True),
    SoundEffect.SUSPICIOUS: SoundDef(guards.suspicious, 0.3, 2, positional=True),
    SoundEffect.SEARCHING: SoundDef(guards.searching, 0.34, positional=True),
    SoundEffect.CRY: SoundDef(guards.cry, 0.42, 2, positional=True),
    SoundEffect.CALMED: SoundDef(guards.calmed, 0.2, positional=True),
    SoundEffect.AIM: SoundDef(guards.aim, 0.3, positional=True),
    SoundEffect.SHOT: SoundDef(guards.gunshot, 0.6, positional=True),
    SoundEffect.SLUMP: SoundDef(guards.slump, 0.34, positional=True),
    SoundEffect.HELMET: SoundDef(guards.helmet, 0.35, positional=True),
    SoundEffect.SNORE: SoundDef(guards.snore, 0.2, positional=True),
    SoundEffect.CAMERA: SoundDef(guards.camera, 0.18, positional=True),
    SoundEffect.DOOR_OPENS: SoundDef(devices.door_opens, 0.26, 2, positional=True),
    SoundEffect.DOOR_SHUTS: SoundDef(devices.door_shuts, 0.26, positional=True),
    SoundEffect.SHUTTER: SoundDef(devices.shutter, 0.3, positional=True),
    SoundEffect.SWITCH: SoundDef(devices.switch, 0.22, positional=True),
    SoundEffect.TICK: SoundDef(devices.tick, 0.22, 2, positional=True),
    SoundEffect.CRACK: SoundDef(devices.crack, 0.2, 2, positional=True),
    SoundEffect.COLLAPSE: SoundDef(devices.collapse, 0.26, positional=True),
    SoundEffect.LAMP_OUT: SoundDef(devices.lamp_out, 0.32, positional=True),
    SoundEffect.LIFT_JOLT: SoundDef(devices.lift_jolt, 0.16, positional=True),
    SoundEffect.LOOT: SoundDef(chimes.loot, 0.22),
    SoundEffect.SECRET: SoundDef(chimes.secret, 0.22),
    SoundEffect.KEY: SoundDef(chimes.key, 0.2),
    SoundEffect.SAFE: SoundDef(chimes.safe, 0.3),
    SoundEffect.OBJECTIVE: SoundDef(chimes.objective, 0.22),
    SoundEffect.EXIT_OPENS: SoundDef(chimes.exit_opens, 0.24),
    SoundEffect.DEATH: SoundDef(chimes.death, 0.28),
    SoundEffect.WIN: SoundDef(chimes.win, 0.4),
    SoundEffect.DUCK: SoundDef(guards.duck, 0.32, positional=True),
    SoundEffect.TRAIL_NOTICED: SoundDef(guards.trail_noticed, 0.19, positional=True),
    SoundEffect.CHANGE_NOTICED: SoundDef(guards.change_noticed, 0.34, positional=True),
    SoundEffect.BELL_RUN: SoundDef(guards.whistle, 0.18, positional=True),
    SoundEffect.RIFLE_AIM: SoundDef(guards.rifle_aim, 0.3, positional=True),
    SoundEffect.RIFLE_SHOT: SoundDef(guards.rifle_shot, 0.6, positional=True),
    SoundEffect.BELL: SoundDef(lockdown.bell, 0.4, positional=True),
    SoundEffect.DEAD_BELL: SoundDef(lockdown.dead_bell, 0.32, positional=True),
    SoundEffect.MUFFLING: SoundDef(lockdown.muffling, 0.16),
    SoundEffect.LOCKDOWN: SoundDef(lockdown.stage, 0.36),
    SoundEffect.CHUTE: SoundDef(momentum.chute, 0.3, positional=True),
    SoundEffect.CRASH: SoundDef(momentum.crash, 0.42),
    SoundEffect.BOARDS: SoundDef(momentum.boards, 0.45, 2, positional=True),
    SoundEffect.BOWLED_OVER: SoundDef(momentum.bowled_over, 0.4, positional=True),
    SoundEffect.HEAVE: SoundDef(momentum.heave, 0.15),
    SoundEffect.HANDLE: SoundDef(momentum.handle, 0.12),
    SoundEffect.TOSS: SoundDef(momentum.toss, 0.1),
    SoundEffect.THUD: SoundDef(momentum.thud, 0.38, 2, positional=True),
    SoundEffect.CLANK: SoundDef(momentum.clank, 0.28, 2, positional=True),
    SoundEffect.SHATTER: SoundDef(momentum.shatter, 0.36, positional=True),
    SoundEffect.PLATE_SINKS: SoundDef(heist.plate_sinks, 0.26, positional=True),
    SoundEffect.PLATE_RISES: SoundDef(heist.plate_rises, 0.16, positional=True),
    SoundEffect.TRIPWIRE: SoundDef(heist.tripwire, 0.3, positional=True),
    SoundEffect.PUMP: SoundDef(heist.pump, 0.26, positional=True),
    SoundEffect.PUMP_STOPS: SoundDef(heist.pump_stops, 0.26, positional=True),
    SoundEffect.INTERLOCK: SoundDef(heist.interlock, 0.22, positional=True),
    SoundEffect.TRAP: SoundDef(heist.trap, 0.3),
    SoundEffect.STALLED: SoundDef(heist.stalled, 0.2),
    SoundEffect.RESUMED: SoundDef(heist.resumed, 0.16),
    SoundEffect.POCKET: SoundDef(heist.pocket, 0.1),
    SoundEffect.SPARE_KEY: SoundDef(heist.jingle, 0.18, positional=True),
    SoundEffect.JINGLING_BOOT: SoundDef(heist.jingling_boot, 0.34, 3, positional=True),
}

LOOPS: dict[Loop, SoundDef] = {
    MusicLayer.BASS: SoundDef(music.bass, 0.14),
    MusicLayer.TUNE: SoundDef(music.tune, 0.13),
    MusicLayer.TENSION: SoundDef(music.tension, 0.12),
    MusicLayer.CHASE: SoundDef(music.chase, 0.2),
    EffectLoop.WIND: SoundDef(effect_loops.wind, 0.2),
    EffectLoop.GALE: SoundDef(effect_loops.gale, 0.16),
    EffectLoop.WHISTLE: SoundDef(effect_loops.whistle, 0.1),
    EffectLoop.SHRIEK: SoundDef(effect_loops.shriek, 0.1),
    EffectLoop.SKID: SoundDef(effect_loops.skid, 0.1),
    EffectLoop.ALARM: SoundDef(effect_loops.alarm, 0.12),
    EffectLoop.LIFT: SoundDef(effect_loops.lift, 0.08),
    Ambience.TOWNHOUSE: SoundDef(ambience.townhouse, 0.055),
    Ambience.FOUNDRY: SoundDef(ambience.foundry, 0.06),
    Ambience.OBSERVATORY: SoundDef(ambience.observatory, 0.04),
    Ambience.PALACE: SoundDef(ambience.palace, 0.045),
    Ambience.NOON: SoundDef(ambience.noon, 0.025),
    Ambience.DUSK: SoundDef(ambience.dusk, 0.035),
    Ambience.NIGHT: SoundDef(ambience.night, 0.035),
}


def variants_of(sound: OneShot) -> list[Wave]:
    """Synthesise every variant of a one-shot, in mono."""
    definition = ONE_SHOTS[sound]
    waves = (definition.make(np.random.default_rng(seed)) for seed in range(definition.variants))
    return [normalised(_filtered(wave, _HIGHEST), definition.peak) for wave in waves]


def muffled(wave: Wave) -> Wave:
    """Low-pass a wave as a wall does. A little leaks through unchanged, or a camera's beep would vanish."""
    return mix((1 - _LEAK) * _filtered(wave, _MUFFLED_CUTOFF), _LEAK * wave)


def loop_wave(loop: Loop) -> Wave:
    """Synthesise a loop, in mono or with a column for each ear."""
    definition = LOOPS[loop]
    return normalised(definition.make(np.random.default_rng(0)), definition.peak)


def _filtered(wave: Wave, highest: float) -> Wave:
    """Band-pass a wave, which removes any DC offset, and fade its ends to exactly zero."""
    length = len(wave) + _RINGING
    wave = band_pass(np.pad(wave, (0, _RINGING + -length % _QUICK_SIZE)), _LOWEST, highest)[:length]
    wave[:_EDGE] *= np.linspace(0, 1, _EDGE) ** 0.5
    wave[-_RINGING:] *= np.linspace(1, 0, _RINGING)
    return wave
