from typing import NamedTuple


class DisplaySettings(NamedTuple):
    """What the player has asked of the picture."""

    brightness: float = 0  # from -1 to 1
    reduced_motion: bool = False
    text_size: float = 1
