"""The OpenGL back end of the compositor, which keeps its pictures in a texture atlas."""
