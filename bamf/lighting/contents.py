"""A scene as the modules that `Scene` calls for its queries read it. They cannot import `Scene` itself."""

from copy import copy
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.bounce_settings import Bounce
from bamf.lighting.lights import Color, Daylight
from bamf.lighting.optics import Mirrors, Panes
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.shapes import Tag


class SceneContents(Protocol):
    """The checked solids, lights, glass and mirrors of a `Scene`."""

    solids: Solids
    glass: Panes
    mirrors: Mirrors
    lamps: NDArray[Any]  # LAMP records
    ignores: dict[int, frozenset[Tag]]  # the tags that each lamp ignores, by its index, if there are any
    daylights: tuple[Daylight, ...]
    ambient: Color
    bounce: Bounce | None

    @property
    def occluders(self) -> Solids:
        """All that blocks light: the solids, and then the mirrors."""


def lamps_alone(scene: SceneContents, indices: NDArray[np.int64]) -> SceneContents:
    """Return a scene with no light but that of the lamps at some indices, which need no checking again."""
    part = copy(scene)
    part.lamps, part.daylights, part.ambient = scene.lamps.take(indices), (), (0.0, 0.0, 0.0)
    if scene.ignores:
        part.ignores = {new: scene.ignores[old] for new, old in enumerate(indices.tolist()) if old in scene.ignores}
    return part
