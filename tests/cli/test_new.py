"""Tests of `bamf new` and the starter level that it writes."""

from helpers.support import bamf

from bamf.data import STARTER
from bamf.level import load_level


def test_the_starter_is_clean_and_not_trivial():
    result = bamf("check", "--deep", STARTER)
    [note] = result.stderr.splitlines()  # The first loot is there to be easy.
    assert (result.exit_code, "note: this loot is trivial" in note) == (0, True)


def test_new_never_writes_over_a_file(tmp_path):
    (tmp_path / "a.bamf").write_text("mine")
    assert (bamf("new", tmp_path / "a").exit_code, (tmp_path / "a.bamf").read_text()) == (1, "mine")


def test_the_players_own_levels_are_found_by_name(home):
    (home / "levels").mkdir(parents=True)
    bamf("new", home / "levels" / "mine")
    assert load_level("mine").title == "First Job"
