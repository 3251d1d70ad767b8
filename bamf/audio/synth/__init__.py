"""Makes the samples of any sound from its name, the same each time. It needs only numpy."""

from bamf.audio.synth.catalogue import LOOPS, SHOTS, loop_wave, muffled, takes

__all__ = ["LOOPS", "SHOTS", "loop_wave", "muffled", "takes"]
