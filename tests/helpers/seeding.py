"""The fixture that makes the property tests of a module that imports it draw the same cases in every run."""

import pytest
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants


@pytest.fixture(autouse=True)
def draw_no_constants_from_source(monkeypatch):
    """Even with a fixed seed, Hypothesis draws literals from whichever of our modules earlier tests have imported."""
    monkeypatch.setattr(providers, "_get_local_constants", Constants)
    monkeypatch.setattr(providers, "CONSTANTS_CACHE", {})
