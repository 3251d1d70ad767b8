"""These tests list packs and play them through, as a player does."""

import shutil

import pytest
from helpers.packs import png, room, write_folder, write_zip
from helpers.player import launched

pytestmark = pytest.mark.usefixtures("no_display")

SMALL = 128, 72


def job(manifest="title: The Job\nauthor: Ann", widths=(8, 9), names="ab"):
    levels = {f"{name}.bamf": room(f"Room {width}", width) for name, width in zip(names, widths, strict=True)}
    return levels | ({"pack.txt": f"bamf-pack 1\n{manifest}"} if manifest else {})


def win(player):
    player.keys("SPACE")
    player.click_tile(player.app.scene.run.runtime.level.width - 0.5, 1.1)
    player.wait(0.5)
    assert player.state.won


def notes(player):
    return [widget.note[:4] for widget in player.app.pages[-1].widgets()[:-1]]


def win_one_and_leave_one(player, path):
    player.drop(path)
    player.keys("RETURN RETURN")
    win(player)
    player.choose("Next level")
    player.keys("SPACE")
    player.wait(0.5)
    player.keys("ESCAPE")
    player.choose("Title screen")


def test_a_pack_is_played_through_to_its_ending_past_its_bad_levels(tmp_path, home):
    files = job(widths=(8, 9, 10, 11), names="adef") | {"b.bamf": "oops", "c.bamf": "oops", "g.bamf": "oops"}
    path = write_zip(tmp_path / "job.zip", files)
    with launched(SMALL) as player:
        player.drop(path)
        assert player.labels == ["1. Room 8", "2. b", "3. c", "4. Room 9", "5.", "6.", "7. g", "Back"]
        assert player.widget("2. b").help.startswith("b.bamf:1:1: error")
        win_one_and_leave_one(player, path)
    (home / "levels").mkdir()
    path.rename(home / "levels" / "moved.zip")
    with launched(SMALL) as player:
        assert player.widget("Continue").note == "4. Room 9"
        player.choose("Continue")
        assert player.state.tick == 30
        for choice in ("Next level", "Next level", "The end"):
            win(player)
            player.choose(choice)
        player.choose("Title screen", "Levels")
        assert notes(player)[:3] == ["Not ", "Not ", "Lock"]
        player.choose("Your own levels")
        assert player.widget("The Job").note.startswith("4 of 7 won")


@pytest.mark.parametrize(
    ("before", "after", "name", "is_moved", "expected"),
    [
        (job(), {f"Job/{name.upper()}": text for name, text in job().items()}, "new.zip", True, "Best"),
        (job(), job(widths=(10, 9)), "v2.zip", False, "Old "),
        (job(), job(names="cd"), "job.zip", True, "Best"),
        (job(), job("title: The Job, mended\nauthor: Ann"), "job.zip", True, "Best"),
        (job("title: One\nid: x"), job("title: Two\nid: x", (10, 11)), "v2.zip", False, "Old "),
        (job(""), job(""), "renamed.zip", True, "Best"),
        (job(""), job("author: Ann", (10, 11)), "job.zip", True, "Old "),
    ],
    ids=["rezipped", "new version", "levels renamed", "retitled", "by id", "bare", "signed later"],
)
def test_records_and_runs_follow_a_pack(tmp_path, before, after, name, is_moved, expected):
    with launched(SMALL) as player:
        win_one_and_leave_one(player, write_zip(tmp_path / "job.zip", before))
        if is_moved:
            (tmp_path / "job.zip").unlink()
        player.drop(write_zip(tmp_path / name, after))
        assert notes(player) == [expected, "Not "]
        player.choose(player.labels[1], "Carry on")
        assert player.state.tick == 30


def test_packs_with_the_same_level_names_share_nothing_even_at_one_path(tmp_path):
    path = tmp_path / "job.zip"
    with launched(SMALL) as player:
        win_one_and_leave_one(player, write_zip(path, job()))
        for other, manifest in (("b.zip", "title: Other\nauthor: Ann"), ("job.zip", "title: The Job\nauthor: Bob")):
            player.drop(write_zip(tmp_path / other, job(manifest)))
            player.choose("1. Room 8", "Back")
            assert notes(player) == ["Not ", "Not "]
            player.choose("2. Room 9")
            assert "Carry on" not in player.labels
        player.drop(write_folder(tmp_path / "again", job()))
        assert notes(player) == ["Best", "Not "]


def test_a_title_without_an_author_does_not_make_two_packs_one(tmp_path):
    with launched(SMALL) as player:
        win_one_and_leave_one(player, write_zip(tmp_path / "ann" / "job.zip", job("")))
        (tmp_path / "ann" / "job.zip").unlink()
        player.drop(write_zip(tmp_path / "bob" / "job.zip", job("", (10, 11))))
        assert notes(player) == ["Not ", "Not "]
        player.drop(write_zip(tmp_path / "found" / "job.zip", job("")))
        assert notes(player) == ["Best", "Not "]


def test_nothing_in_the_levels_folder_goes_unlisted(home):
    loose = {"yard.bamf": room("Yard", 8, "background: art/a.png"), "yard.replay": "", "art/a.png": png()}
    odd = {"._yard.bamf": "", "cut.zip": "PK", "empty/notes.txt": "", "old.bamf.txt": room("Old")}
    write_folder(home / "levels", loose | odd)
    write_folder(home / "levels" / "bare", job(""))
    shutil.copy(write_zip(home / "job.zip", job()), home / "levels")
    with launched(SMALL) as player:
        player.choose("Levels", "Your own levels")
        assert [(widget.label, widget.note) for widget in player.app.pages[-1].widgets()[:-1]] == [
            ("bare", "0 of 2 won"),
            ("cut.zip", "Cannot be opened"),
            ("empty", "Cannot be opened"),
            ("The Job", "0 of 2 won  ·  by Ann"),
            ("yard", "Not yet won"),
            ("old.bamf.txt", "Not a level or a pack"),
        ]


def test_a_long_pack_turns_its_pages(tmp_path):
    with launched(SMALL) as player:
        player.drop(write_zip(tmp_path / "job.zip", job(widths=[8] * 14, names="abcdefghijklmn")))
        player.choose("More")
        assert player.labels == ["13.", "14.", "More", "Back"]
