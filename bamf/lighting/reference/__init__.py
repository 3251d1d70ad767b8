"""The light model by brute force: many shadow rays from every point, each tested against every solid, pane and mirror.

This package shares no code with the renderers, only the types of the solids and lights. The tests hold them to it,
and `bamf bench` reports their error against it.
"""

from bamf.lighting.reference.blocking import clear_rays, in_air
from bamf.lighting.reference.bounced import PathTracer
from bamf.lighting.reference.direct import (
    light_at,
    light_on_surfaces,
    texel_centres,
    transmittance,
    visible_fraction,
)

__all__ = [
    "PathTracer",
    "clear_rays",
    "in_air",
    "light_at",
    "light_on_surfaces",
    "texel_centres",
    "transmittance",
    "visible_fraction",
]
