"""These are the scenes that can fill the window: play, the editor's playtest, a replay and the title's backdrop."""
