"""Tests that an unknown word is taken for a misspelling only if it is one."""

import pytest
from helpers.support import level_text

from bamf.level import parse_level
from bamf.textfile import BadFileError


def error_for(entry):
    with pytest.raises(BadFileError) as caught:
        parse_level(level_text("@>x\n###", f"x = {entry}"))
    return str(caught.value)


@pytest.mark.parametrize(
    "entry", ["laser", "water", "spike", "trap", "alarm", "dog", "crate", "lever", "lamp rate=2", "guard facing=height"]
)
def test_another_word_is_not_taken_for_a_misspelling(entry):
    assert "did you mean" not in error_for(entry)


@pytest.mark.parametrize(
    ("entry", "meant"),
    [
        ("lader", "ladder"),
        ("gaurd", "guard"),
        ("guards", "guard"),
        ("cam", "camera"),
        ("search_light", "searchlight"),
        ("marksmen", "marksman"),
        ("lamp colour=#ffffff", "color"),
        ("lamp intencitty=1", "intensity"),
    ],
)
def test_a_slip_is_corrected(entry, meant):
    assert f"did you mean '{meant}'?" in error_for(entry)
