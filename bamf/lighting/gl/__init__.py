"""The GPU back end: OpenGL 3.3 core, with its programs in shaders/."""
