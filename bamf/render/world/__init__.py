"""The world layer: everything that the light falls on, drawn as if fully lit."""
