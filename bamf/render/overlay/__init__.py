"""The unlit overlay: HUD, cursor, vision cones, markers, prompts and the map."""
