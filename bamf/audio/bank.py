"""Synthesises every sound on a thread of its own, and holds them as the mixer needs them."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle

import numpy as np
import pygame

from bamf.audio.names import Loop, MusicLayer, Shot
from bamf.audio.synth import LOOPS, SHOTS, loop_wave, muffled, takes
from bamf.audio.synth.waves import Wave

_FULL_SCALE = 32767
_BYTES_PER_FRAME = 4


class Bank:
    def __init__(self) -> None:
        self.loops: dict[Loop, pygame.Sound] = {}
        self._takes: dict[tuple[Shot, bool], Iterator[pygame.Sound]] = {}
        self._closing = False
        self._worker = threading.Thread(target=self._fill, name="bamf-audio", daemon=True)
        self._worker.start()

    def next_take(self, shot: Shot, is_muffled: bool) -> pygame.Sound | None:
        """Each variant in turn, or nothing if they are not yet made."""
        turns = self._takes.get((shot, is_muffled))
        return next(turns) if turns else None

    def close(self) -> None:
        self._closing = True
        self._worker.join()

    def _fill(self) -> None:
        with suppress(pygame.error):  # The mixer was shut under it, as when the process ends.
            for _ in self._steps():
                if self._closing:
                    return

    def _steps(self) -> Iterator[None]:
        for shot in SHOTS:
            waves = takes(shot)
            self._takes[shot, False] = cycle([_sound(wave) for wave in waves])
            if SHOTS[shot].placed:
                self._takes[shot, True] = cycle([_sound(muffled(wave)) for wave in waves])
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
    """Written straight into the sound's own memory, to spare a copy of a long one."""
    sound = pygame.Sound(buffer=bytes(len(wave) * _BYTES_PER_FRAME))
    np.multiply(wave.reshape(len(wave), -1), _FULL_SCALE, out=pygame.sndarray.samples(sound), casting="unsafe")
    return sound
