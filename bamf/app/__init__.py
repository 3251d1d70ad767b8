"""This package is the playable game: its window, main loop, scenes and menus, and the saving of runs."""
