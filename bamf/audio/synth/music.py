"""Plays the score, as loops that are laid over one another."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, cycle

from bamf.audio.synth import instruments, score
from bamf.audio.synth.instruments import Instrument, hertz
from bamf.audio.synth.waves import Dice, Wave, looped

_Strikes = Iterator[tuple[float, Wave]]

_NOTE = re.compile(r"([A-G]\S+)((?: -)*)")
_EIGHTHS_IN_A_CHORUS = round(2 * score.CHORUS / score.BEAT)
_DRUM_TAKES = 4


def bass(dice: Dice) -> Wave:
    taps = _drum(dice, instruments.brush_tap, score.BRUSH_TAPS, 0.3)
    sweeps = _drum(dice, instruments.brush_sweep, score.BRUSH_SWEEPS, 0.2)
    return looped(score.CHORUS, chain(_part(dice, instruments.pizzicato, score.BASS, 1), taps, sweeps))


def tune(dice: Dice) -> Wave:
    return looped(_time_of(len(_eighths(score.TUNE))), _part(dice, instruments.vibraphone, score.TUNE, 1))


def tension(dice: Dice) -> Wave:
    strings = _part(dice, instruments.tremolo_strings, score.STRINGS, 0.3)
    return looped(score.CHORUS, chain(strings, _drum(dice, instruments.woodblock, score.WOODBLOCK, 0.9)))


def chase(dice: Dice) -> Wave:
    strikes = chain(
        _part(dice, instruments.muted_brass, score.BRASS, 0.55),
        _part(dice, instruments.pizzicato, score.RUNNING_BASS, 0.35),
        _drum(dice, instruments.kick, score.KICK, 0.7),
        _drum(dice, instruments.snare, score.SNARE, 0.8),
        _drum(dice, instruments.ride, score.RIDE, 1),
    )
    return looped(score.CHORUS, strikes)


def _eighths(part: str) -> list[str]:
    return part.replace("|", " ").split()


def _time_of(eighth: int) -> float:
    beat, off_the_beat = divmod(eighth, 2)
    return (beat + off_the_beat * score.SWING) * score.BEAT


def _part(dice: Dice, instrument: Instrument, part: str, loudness: float) -> _Strikes:
    play, text = cache(instrument), " ".join(_eighths(part))
    for found in _NOTE.finditer(text):
        start, notes = text.count(" ", 0, found.start()), found[1].split("+")
        held = (1 + found[2].count("-")) * score.BEAT / 2
        touch = loudness * dice.uniform(0.8, 1) / len(notes) ** 0.7  # No player strikes two notes alike.
        for note in notes:
            yield _time_of(start), touch * play(hertz(note), held)


def _drum(dice: Dice, drum: Callable[[Dice], Wave], pattern: str, loudness: float) -> _Strikes:
    takes = cycle([drum(dice) for _ in range(_DRUM_TAKES)])
    for eighth, hit in zip(range(_EIGHTHS_IN_A_CHORUS), cycle(pattern.replace(" ", ""))):
        if hit != ".":
            yield _time_of(eighth), loudness * int(hit) / 9 * next(takes)
