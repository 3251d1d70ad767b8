"""The result that an engine's driver returns, and the errors that it raises."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class EngineRun(NamedTuple):
    device: str
    """The GL renderer's name and the peer's version."""
    milliseconds: list[float]
    """The time of each frame after the first, until the picture is finished."""
    picture: NDArray[np.float32]
    """The last frame's light on a white background: (height, width, 3), from 0 to 1, top row first."""


class PeerUnavailableError(Exception):
    """The peer cannot run here. The message names what is missing and how to install it."""


class UnsupportedSceneError(PeerUnavailableError):
    """The peer is installed, but cannot draw this scene."""
