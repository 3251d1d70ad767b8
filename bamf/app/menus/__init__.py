"""These are the game's menu pages. They are laid out in the units of `bamf.ui.style`."""
