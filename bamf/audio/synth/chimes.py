"""The sounds of rewards, endings and the interface. All are in the music's key, since they sound over it."""

from bamf.audio.synth.devices import lift_jolt
from bamf.audio.synth.instruments import Instrument, celesta, hertz, muted_brass, pizzicato, vibraphone
from bamf.audio.synth.waves import Rng, Wave, delayed, mix, ring


def loot(rng: Rng) -> Wave:
    return _phrase(celesta, 0.055, "A5 D6 A6")


def secret(rng: Rng) -> Wave:
    return _phrase(celesta, 0.06, "F5 A5 C6 E6 G6 A6")


def key(rng: Rng) -> Wave:
    jangle = (delayed(0.035 * each, 0.4 * ring(0.12, list(rng.uniform(3000, 6500, 3)))) for each in range(5))
    return mix(*jangle, delayed(0.1, _phrase(celesta, 0.08, "E6 A6")))


def safe(rng: Rng) -> Wave:
    return mix(lift_jolt(rng), delayed(0.14, 0.8 * loot(rng)))


def objective(rng: Rng) -> Wave:
    return _phrase(celesta, 0.1, "D5 F5+A5")


def exit_opens(rng: Rng) -> Wave:
    """Make a rising phrase, which waits for the chime of whatever was last taken."""
    return delayed(0.4, _phrase(vibraphone, 0.11, "D4 A4 D5 E5+A5"))


def death(rng: Rng) -> Wave:
    falling = _phrase(muted_brass, 0.2, "A3 G#3 G3")
    return delayed(0.3, mix(falling, delayed(0.6, mix(muted_brass(hertz("F3"), 0.7), pizzicato(hertz("D2"), 0.6)))))


def win(rng: Rng) -> Wave:
    """Make the music's theme, resolved into the major key."""
    bass = _phrase(pizzicato, 0.26, "A2 C#3 D2")
    return mix(_phrase(vibraphone, 0.13, "A4 D5 E5 G5 D5+F#5+A5+D6"), 0.8 * bass)


def move(rng: Rng) -> Wave:
    return ring(0.08, [hertz("A5"), hertz("A6")], attack=0.003)


def choose(rng: Rng) -> Wave:
    return _phrase(celesta, 0.06, "A5 D6")


def back(rng: Rng) -> Wave:
    return _phrase(celesta, 0.06, "D5 A4")


def checkpoint(rng: Rng) -> Wave:
    return _phrase(celesta, 0.12, "D5+A5 A5+E6")


def medal(rng: Rng) -> Wave:
    return _phrase(celesta, 0.07, "D5 A5 D6 A5+D6+A6")


def _phrase(instrument: Instrument, gap: float, chords: str) -> Wave:
    """Play chords `gap` seconds apart. Spaces separate the chords, and a plus joins the notes of one."""
    timed = ((index * gap, note) for index, chord in enumerate(chords.split()) for note in chord.split("+"))
    return mix(*(delayed(time, instrument(hertz(note), gap)) for time, note in timed))
