"""This package plays the game's sound, all of which is synthesised. It reads states and events, and changes nothing.

`cues` and `loops` decide what is heard, `synth` makes the samples, and `mixer` alone touches the device.
"""

from bamf.audio.audio import Audio
from bamf.audio.names import UiSound
from bamf.audio.volumes import Volumes

__all__ = ["Audio", "UiSound", "Volumes"]
