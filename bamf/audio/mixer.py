"""The mixer drives the sound device. It has a channel for each loop, and a pool of voices for the one-shots."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

import pygame

from bamf.audio.bank import SoundBank
from bamf.audio.cues import SoundCue
from bamf.audio.names import Loop, OneShot
from bamf.audio.spatial import SILENT, Gain
from bamf.audio.synth import LOOPS
from bamf.audio.synth.waves import SAMPLE_RATE
from bamf.audio.volumes import Volumes, volume_of

_BUFFER = 512  # frames, or 21 ms
_VOICES = 24
_MAX_SAME_SOUND = 3  # so that a crowd's boots neither clip nor take every voice
_STDERR = 2


def open_mixer(volumes: Volumes) -> "Mixer | None":
    """Open the sound device, or return None if there is none."""
    try:
        with _stderr_silenced():
            pygame.mixer.quit()  # A mixer that is already open may have another format.
            # With no changes allowed, SDL converts to whatever the device wants.
            pygame.mixer.init(SAMPLE_RATE, -16, 2, _BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # There is no device, or pygame was built with no mixer.
        return None
    return Mixer(volumes)


class Mixer:
    """SDL's open mixer, with the sound bank that feeds it."""

    def __init__(self, volumes: Volumes) -> None:
        pygame.mixer.set_num_channels(_VOICES + len(LOOPS))
        self._volumes = volumes
        self._channels = {loop: pygame.Channel(_VOICES + index) for index, loop in enumerate(LOOPS)}
        self._looping: dict[Loop, Gain] = {}
        # This maps each voice to what it last played, with the least recently used voice first.
        self._voices: dict[pygame.Channel, SoundCue | None] = dict.fromkeys(map(pygame.Channel, range(_VOICES)))
        self._bank = SoundBank()

    def set_volumes(self, volumes: Volumes) -> None:
        self._volumes = volumes
        for loop, gain in self._looping.items():
            self._set_gain(self._channels[loop], loop, gain)
        for voice, cue in self._voices.items():
            if cue:
                self._set_gain(voice, cue.sound, cue.gain)

    def play(self, cue: SoundCue) -> None:
        if variant := self._bank.next_variant(cue.sound, cue.muffled):
            voice = self._voice_for(cue)
            del self._voices[voice]
            self._voices[voice] = cue
            self._start(voice, variant, cue.sound, cue.gain)

    def is_looping(self, loop: Loop) -> bool:
        return loop in self._looping

    def set_loops(self, gains: Mapping[Loop, Gain]) -> None:
        """Set the loops' gains. Every loop runs from when it is ready, heard or not, which keeps the music in time."""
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

    def _voice_for(self, cue: SoundCue) -> pygame.Channel:
        """Choose a voice: steal the oldest of too many alike, or else take a free one, or else steal the oldest."""
        busy = {voice: last.sound for voice, last in self._voices.items() if last and voice.get_busy()}
        alike = [voice for voice, sound in busy.items() if sound is cue.sound]
        if len(alike) >= _MAX_SAME_SOUND:
            return alike[0]
        return min(self._voices, key=lambda voice: voice in busy)

    def _start(
        self, channel: pygame.Channel, variant: pygame.Sound, name: OneShot | Loop, gain: Gain, repeats: int = 0
    ) -> None:
        # Ending a sound clears its channel's panning, and panning after the start could let a buffer out at full.
        channel.stop()
        self._set_gain(channel, name, gain)
        channel.play(variant, repeats)

    def _set_gain(self, channel: pygame.Channel, name: OneShot | Loop, gain: Gain) -> None:
        channel.set_volume(*gain.times(volume_of(name, self._volumes)))


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Send stderr to the null device. ALSA complains from C, straight to the file descriptor."""
    with ExitStack() as undo:
        with suppress(OSError):  # A windowed process may have no stderr.
            original = os.dup(_STDERR)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, _STDERR)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            os.dup2(nowhere, _STDERR)
        yield
