"""The game's rules: `step(stage, state, command)` gives the next state, with the same bits on every machine."""
