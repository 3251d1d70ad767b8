"""A level and a driver for the tests of runs and their recordings."""

from helpers.support import replay_of, shaft

# It has two checkpoints, and enough height for a fatal fall.
CHECKPOINT_YARD = shaft(19, ".@....!.........!......>\n" + "#" * 24)


def advance(run, actions):
    """Play replay actions, separated by semicolons, whose ticks count from the run's present tick."""
    for command in replay_of(actions).commands():
        run.advance(command)
