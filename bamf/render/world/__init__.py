"""The world layer: everything that the light falls on."""
