"""The unlit overlay: the HUD and the marks on the world, with `guards/`, `aiming/` and `wayfinding/`."""
