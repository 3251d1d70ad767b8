"""This package draws the scenery, the sprites and the characters from SVG, as if they were fully lit."""
