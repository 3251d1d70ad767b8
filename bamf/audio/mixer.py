"""The sound device: a channel for each loop, and a pool for everything else."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

import pygame

from bamf.audio.bank import Bank
from bamf.audio.cues import Cue
from bamf.audio.names import Loop, Shot
from bamf.audio.spatial import SILENT, Gain
from bamf.audio.synth import LOOPS
from bamf.audio.synth.waves import RATE
from bamf.audio.volumes import Volumes, volume_of

_BUFFER = 512  # frames, or 21 ms
_VOICES = 24
_MOST_ALIKE = 3  # so that a crowd's boots neither clip nor take every voice
_STDERR = 2


def open_mixer(volumes: Volumes) -> "Mixer | None":
    try:
        with _stderr_hushed():
            pygame.mixer.quit()  # One that is already open may have another format.
            # With no changes allowed, SDL converts to whatever the device wants.
            pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # There is no device, or pygame was built with no mixer.
        return None
    return Mixer(volumes)


class Mixer:
    def __init__(self, volumes: Volumes) -> None:
        pygame.mixer.set_num_channels(_VOICES + len(LOOPS))
        self._volumes = volumes
        self._channels = {loop: pygame.Channel(_VOICES + index) for index, loop in enumerate(LOOPS)}
        self._looping: dict[Loop, Gain] = {}
        # Each voice and what it last played, the longest ago first.
        self._voices: dict[pygame.Channel, Cue | None] = dict.fromkeys(map(pygame.Channel, range(_VOICES)))
        self._bank = Bank()

    def set_volumes(self, volumes: Volumes) -> None:
        self._volumes = volumes
        for loop, gain in self._looping.items():
            self._set_gain(self._channels[loop], loop, gain)
        for voice, cue in self._voices.items():
            if cue:
                self._set_gain(voice, cue.sound, cue.gain)

    def play(self, cue: Cue) -> None:
        if take := self._bank.next_take(cue.sound, cue.muffled):
            voice = self._voice_for(cue)
            del self._voices[voice]
            self._voices[voice] = cue
            self._start(voice, take, cue.sound, cue.gain)

    def is_looping(self, loop: Loop) -> bool:
        return loop in self._looping

    def set_loops(self, gains: Mapping[Loop, Gain]) -> None:
        """Every loop runs from when it is ready, heard or not, which keeps the music's layers in time."""
        for loop, sound in self._bank.loops.items():
            gain = gains.get(loop, SILENT)
            if loop not in self._looping:
                self._start(self._channels[loop], sound, loop, gain, repeats=-1)
            elif gain != self._looping[loop]:
                self._set_gain(self._channels[loop], loop, gain)
            self._looping[loop] = gain

    def close(self) -> None:
        self._bank.close()
        pygame.mixer.quit()

    def _voice_for(self, cue: Cue) -> pygame.Channel:
        """The oldest of too many alike, or else a free one, or else the oldest of all."""
        busy = {voice: last.sound for voice, last in self._voices.items() if last and voice.get_busy()}
        alike = [voice for voice, sound in busy.items() if sound is cue.sound]
        if len(alike) >= _MOST_ALIKE:
            return alike[0]
        return min(self._voices, key=lambda voice: voice in busy)

    def _start(
        self, channel: pygame.Channel, take: pygame.Sound, name: Shot | Loop, gain: Gain, repeats: int = 0
    ) -> None:
        # Ending a sound clears its channel's panning, and panning after the start could let a buffer out at full.
        channel.stop()
        self._set_gain(channel, name, gain)
        channel.play(take, repeats)

    def _set_gain(self, channel: pygame.Channel, name: Shot | Loop, gain: Gain) -> None:
        channel.set_volume(*gain.times(volume_of(name, self._volumes)))


@contextmanager
def _stderr_hushed() -> Iterator[None]:
    """ALSA complains from C, straight to the file descriptor."""
    with ExitStack() as undo:
        with suppress(OSError):  # A windowed process may have no stderr.
            original = os.dup(_STDERR)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, _STDERR)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            os.dup2(nowhere, _STDERR)
        yield
