"""A 2D lighting library with exact soft shadows. A scene goes in and a light buffer comes out, on the GPU or the CPU.

This module exports the public names, which docs/lighting.md describes. A frame passes through these stages:

1. scene.py checks the lights, and solids/ checks and indexes the solids.
2. lamps/ finds which solids shadow each lamp, and daylight/ finds the outlines of the sun's and sky's shadows.
3. cache.py decides which tiles of the light map are out of date.
4. cpu/ or gl/ paints those tiles, and renderer.py hands out the result, which pixels.py or upscale.py applies.
5. If the scene asks for bounced light, bounce/ works that out, and cpu/ or gl/ blends it in before the handing out.

probe.py reads the light at single points, and reference/ is the same model by brute force.

A solid is an occluder, and a texel is a pixel of the light map. A kernel is a function that numba compiles
for the CPU (jit.py). The skin is a tiny margin round each solid that keeps light out of the joins (grid.py).
"""

from bamf.geometry import Rect
from bamf.lighting.backends import open_renderer
from bamf.lighting.bounce_settings import Bounce
from bamf.lighting.errors import BackendError, SceneError
from bamf.lighting.lights import Ambient, Lamp, Light, Sky, Sun
from bamf.lighting.optics import Glass, Mirror
from bamf.lighting.precompile import warm_up
from bamf.lighting.scene import Scene
from bamf.lighting.solids.shapes import Circle, Polygon, Segment, Solid
from bamf.lighting.solids.tracing import solids_from_grid, solids_from_mask

__all__ = [
    "Ambient",
    "BackendError",
    "Bounce",
    "Circle",
    "Glass",
    "Lamp",
    "Light",
    "Mirror",
    "Polygon",
    "Rect",
    "Scene",
    "SceneError",
    "Segment",
    "Sky",
    "Solid",
    "Sun",
    "open_renderer",
    "solids_from_grid",
    "solids_from_mask",
    "warm_up",
]
