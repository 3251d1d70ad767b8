"""What can fill the window: a level being played, a replay, or the title's backdrop."""
