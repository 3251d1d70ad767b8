"""The player's settings that change how a frame is drawn."""

from typing import NamedTuple


class DisplaySettings(NamedTuple):
    """The options that the painter reads. None of them affects the rules."""

    brightness: float = 0  # from -1 to 1
    reduced_motion: bool = False
    text_size: float = 1
    plain_cover: bool = False  # whether all that is out of sight is plain black
