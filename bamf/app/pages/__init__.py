"""What is on each of the game's menus."""
