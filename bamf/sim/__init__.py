"""The game's rules. `step(runtime, state, command)` returns the next state, with the same bits on every machine.

Start with step.py for the order of a tick, state.py for what a run consists of, and tuning.py for the numbers.
"""
