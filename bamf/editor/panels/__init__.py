"""The panels surround the map. Each is a function that draws it from the editor's state."""
