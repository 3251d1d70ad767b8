"""The rules of the level's own things: devices, objectives and the alarm."""
