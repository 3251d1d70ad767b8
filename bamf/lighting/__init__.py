"""2D lighting with exact soft shadows: a scene goes in and a light buffer comes out, on the GPU or the CPU."""

from bamf.geometry import Rect
from bamf.lighting.backends import open_renderer
from bamf.lighting.errors import BackendError, SceneError
from bamf.lighting.lights import Ambient, Lamp, Light, Sky, Sun
from bamf.lighting.scene import Scene

__all__ = ["Ambient", "BackendError", "Lamp", "Light", "Rect", "Scene", "SceneError", "Sky", "Sun", "open_renderer"]
