"""The sequencer, which renders the score as loops that are layered over one another."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, cycle

from bamf.audio.synth import instruments, score
from bamf.audio.synth.instruments import Instrument, hertz
from bamf.audio.synth.waves import Rng, Wave, mix_loop

_Strikes = Iterator[tuple[float, Wave]]

_NOTE = re.compile(r"([A-G]\S+)((?: -)*)")
_EIGHTHS_IN_A_CHORUS = round(2 * score.CHORUS / score.BEAT)
_DRUM_VARIANTS = 4


def bass(rng: Rng) -> Wave:
    taps = _drum(rng, instruments.brush_tap, score.BRUSH_TAPS, 0.3)
    sweeps = _drum(rng, instruments.brush_sweep, score.BRUSH_SWEEPS, 0.2)
    return mix_loop(score.CHORUS, chain(_part(rng, instruments.pizzicato, score.BASS, 1), taps, sweeps))


def tune(rng: Rng) -> Wave:
    return mix_loop(_time_of(len(_eighths(score.TUNE))), _part(rng, instruments.vibraphone, score.TUNE, 1))


def tension(rng: Rng) -> Wave:
    strings = _part(rng, instruments.tremolo_strings, score.STRINGS, 0.3)
    return mix_loop(score.CHORUS, chain(strings, _drum(rng, instruments.woodblock, score.WOODBLOCK, 0.9)))


def chase(rng: Rng) -> Wave:
    strikes = chain(
        _part(rng, instruments.muted_brass, score.BRASS, 0.55),
        _part(rng, instruments.pizzicato, score.RUNNING_BASS, 0.35),
        _drum(rng, instruments.kick, score.KICK, 0.7),
        _drum(rng, instruments.snare, score.SNARE, 0.8),
        _drum(rng, instruments.ride, score.RIDE, 1),
    )
    return mix_loop(score.CHORUS, strikes)


def _eighths(part: str) -> list[str]:
    return part.replace("|", " ").split()


def _time_of(eighth: int) -> float:
    """Return the time in seconds of an eighth note, with swing."""
    beat, off_the_beat = divmod(eighth, 2)
    return (beat + off_the_beat * score.SWING) * score.BEAT


def _part(rng: Rng, instrument: Instrument, part: str, loudness: float) -> _Strikes:
    """Yield the start time and the wave of each note in a part of the score."""
    play = cache(instrument)
    text = " ".join(_eighths(part))
    for found in _NOTE.finditer(text):
        start = text.count(" ", 0, found.start())
        notes = found[1].split("+")
        held = (1 + found[2].count("-")) * score.BEAT / 2
        touch = loudness * rng.uniform(0.8, 1) / len(notes) ** 0.7  # No player strikes two notes alike.
        for note in notes:
            yield _time_of(start), touch * play(hertz(note), held)


def _drum(rng: Rng, drum: Callable[[Rng], Wave], pattern: str, loudness: float) -> _Strikes:
    """Yield the start time and the wave of each hit, as a drum pattern repeats for one chorus."""
    variants = cycle([drum(rng) for _ in range(_DRUM_VARIANTS)])
    for eighth, hit in zip(range(_EIGHTHS_IN_A_CHORUS), cycle(pattern.replace(" ", ""))):
        if hit != ".":
            yield _time_of(eighth), loudness * int(hit) / 9 * next(variants)
