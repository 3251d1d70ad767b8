"""The sound bank synthesises every sound on a background thread, and holds each in the mixer's format."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle

import numpy as np
import pygame

from bamf.audio.names import Loop, MusicLayer, OneShot
from bamf.audio.synth import LOOPS, ONE_SHOTS, loop_wave, muffled, variants_of
from bamf.audio.synth.waves import Wave

_FULL_SCALE = 32767
_BYTES_PER_FRAME = 4


class SoundBank:
    """The sounds that have been synthesised so far. The one-shots come first, and then the loops."""

    def __init__(self) -> None:
        self.loops: dict[Loop, pygame.Sound] = {}
        self._variants: dict[tuple[OneShot, bool], Iterator[pygame.Sound]] = {}
        self._closing = False
        self._worker = threading.Thread(target=self._fill, name="bamf-audio", daemon=True)
        self._worker.start()

    def next_variant(self, sound_name: OneShot, is_muffled: bool) -> pygame.Sound | None:
        """Return a sound's variants in turn (round robin), or None if they are not yet made."""
        variants = self._variants.get((sound_name, is_muffled))
        return next(variants) if variants else None

    def close(self) -> None:
        self._closing = True
        self._worker.join()

    def _fill(self) -> None:
        with suppress(pygame.error):  # The mixer was closed under this thread, as when the process ends.
            for _ in self._synthesise_each():
                if self._closing:
                    return

    def _synthesise_each(self) -> Iterator[None]:
        """Synthesise the sounds, and yield after each so that the thread can stop early."""
        for sound_name in ONE_SHOTS:
            waves = variants_of(sound_name)
            self._variants[sound_name, False] = cycle([_sound(wave) for wave in waves])
            if ONE_SHOTS[sound_name].positional:
                self._variants[sound_name, True] = cycle([_sound(muffled(wave)) for wave in waves])
            yield
        # The layers appear all at once, so that they are started together and stay in time.
        layers: dict[Loop, pygame.Sound] = {}
        for layer in MusicLayer:
            layers[layer] = _sound(loop_wave(layer))
            yield
        self.loops = layers
        for loop in LOOPS:
            if loop not in layers:
                self.loops = {**self.loops, loop: _sound(loop_wave(loop))}
                yield


def _sound(wave: Wave) -> pygame.Sound:
    """Convert a wave to 16-bit stereo, straight into the sound's own memory to spare a copy of a long one."""
    sound = pygame.Sound(buffer=bytes(len(wave) * _BYTES_PER_FRAME))
    np.multiply(wave.reshape(len(wave), -1), _FULL_SCALE, out=pygame.sndarray.samples(sound), casting="unsafe")
    return sound
