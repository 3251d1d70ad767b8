"""The window, the controls and the screens."""
