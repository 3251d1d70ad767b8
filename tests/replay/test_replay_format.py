"""Tests of reading and writing replay text."""

import pytest
from helpers.runs import CHECKPOINT_YARD
from helpers.support import play
from hypothesis import given
from hypothesis import strategies as st

from bamf.replay.format import format_replay, parse_replay
from bamf.textfile import BadFileError


def test_spacing_case_and_line_endings_do_not_change_a_replay():
    clean = parse_replay("bamf-replay 1\n0 +right\n30 teleport 41.5 12.1\n90 end\n")
    assert (
        parse_replay("\ufeff\r\nBAMF-Replay  1 \r\n; go\r\n 0\t+RIGHT\r\n\r\n030 Teleport +41.50 12.1000\r\n90 END")
        == clean
    )


def test_a_tap_within_one_tick_counts_for_that_tick():
    assert play(CHECKPOINT_YARD, "5 +jump; 5 -jump; 60 end") == play(CHECKPOINT_YARD, "5 +jump; 6 -jump; 60 end")


def test_the_end_tick_is_run_and_without_one_the_run_plays_out():
    assert (len(play(CHECKPOINT_YARD, "90 end")), len(play(CHECKPOINT_YARD, "90 +sneak"))) == (91, 391)


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("4 +left", 1, "after tick 5"),
        ("6.5 +left", 1, "not a tick"),
        ("-6 +left", 1, "not a tick"),
        ("99999999999 end", 1, "24 hours"),
        ("6", 1, "no action"),
        ("6 +rihgt", 3, "did you mean '\\+right'"),
        ("6 jump", 3, "did you mean"),
        ("6 +left +jump", 9, "too many"),
        ("6 teleport 1", 3, "needs a place"),
        ("6 teleport 1,5 2", 12, "with a point"),
        ("6 teleport nan 2", 12, "not a number"),
        ("5 teleport 1 2", 14, "already has a teleport"),
    ],
)
def test_errors_are_located(line, column, words):
    with pytest.raises(BadFileError, match=f"^<replay>:3:{column}: error: .*{words}[^\\n]*$"):
        parse_replay(f"bamf-replay 1\n5 teleport 3 3\n{line}")


@given(
    st.lists(
        st.lists(
            st.sampled_from(["0", "7", "teleport", "+jump", "-jump", "end", "1e400", ":", "level"])
            | st.text(max_size=3),
            max_size=5,
        )
    )
)
def test_any_text_gives_a_replay_or_located_errors(lines):
    try:
        replay = parse_replay("\n".join(["bamf-replay 1", *map(" ".join, lines)]))
    except BadFileError as error:
        assert all(problem.line > 1 for problem in error.problems)
    else:
        assert list(parse_replay(format_replay(replay)).commands()) == list(replay.commands())
