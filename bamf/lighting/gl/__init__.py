"""The GPU back end, which paints the light map with OpenGL 3.3 core. Its programs are in shaders/."""
