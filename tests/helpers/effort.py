"""Costly tests take a sample by default, and their full spread under `--hypothesis-profile thorough`."""

from hypothesis import settings


def is_thorough():
    return settings.default is settings.get_profile("thorough")


def examples(count):
    """Return a decorator that limits a costly property test to this many examples, unless the run is thorough."""
    return settings() if is_thorough() else settings(max_examples=count)
