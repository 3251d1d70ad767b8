from bamf.geometry import Rect
from bamf.lighting.lights import Ambient, Lamp, Light, Sky, Sun

__all__ = ["Ambient", "Lamp", "Light", "Rect", "Sky", "Sun"]
