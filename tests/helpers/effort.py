"""Costly tests take a sample by default, and their full spread under `--hypothesis-profile thorough`."""

from hypothesis import settings


def is_thorough():
    return settings.default is settings.get_profile("thorough")
