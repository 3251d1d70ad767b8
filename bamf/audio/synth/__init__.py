"""This package synthesises the samples of any sound from its name, the same each time. It needs only numpy."""

from bamf.audio.synth.catalogue import LOOPS, ONE_SHOTS, loop_wave, muffled, variants_of

__all__ = ["LOOPS", "ONE_SHOTS", "loop_wave", "muffled", "variants_of"]
