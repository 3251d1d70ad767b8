"""Tests that no crash, second editor, outside change or single choice loses an editor's work."""

import errno
import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest
from helpers.editor import TEXT

from bamf.editor.editing.document import Document
from bamf.editor.editing.edit_session import EditSession
from bamf.editor.files.file_controller import FileController
from bamf.editor.files.level_file import LevelFile

RELEASED = Path(__file__).parents[1] / "released" / "drafts-0.2"
BASE, MINE, THEIRS = (TEXT.replace("First", word) for word in ("Base", "My", "Their"))
OFFER = ["Restore it", "Discard it", "Ask me next time"]


class HeadlessEditor:
    """A HeadlessEditor is an edit session and its file controller, without a window."""

    def __init__(self, path):
        level_file = LevelFile(path)
        self.session = EditSession(level_file.initial_document)
        self.file_controller = FileController(level_file, self.session)

    @property
    def text(self):
        return self.session.document.text

    @property
    def choices(self):
        return [each.label for each in self.file_controller.dialog.widgets()] if self.file_controller.dialog else []

    def wait(self, seconds=1):
        self.file_controller.update(seconds)
        return self

    def edit(self, text):
        self.session.commit(Document(text))
        return self.wait()

    def choose(self, label):
        self.file_controller.dialog.widgets()[self.choices.index(label)].press()
        return self.wait()

    def end(self):
        self.file_controller.finish()


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def backups(home):
    return [path.read_bytes().decode() for path in home.glob("drafts/backups/*.bamf")]


def released_name(level):
    """Return the name that release 0.2 gave to a level's draft."""
    return hashlib.sha256(os.fsencode(level.resolve())).hexdigest()[:16] + ".json"


@pytest.fixture
def level(tmp_path):
    return put(tmp_path / "levels" / "a.bamf", BASE)


@pytest.fixture
def fill_disk(monkeypatch):
    real = os.fsync

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda full=True: monkeypatch.setattr(os, "fsync", refuse if full else real)


@pytest.mark.parametrize(("file", "was_saved"), [("d9e147bf46721332.json", True), ("bd8714d3c58032b0.json", False)])
def test_a_released_draft_opens_whole(tmp_path, home, file, was_saved):
    """Release 0.2 named these drafts for /tmp/levels/first.bamf and /tmp/levels/never-saved.bamf."""
    level = tmp_path / "first.bamf"
    if was_saved:
        shutil.copy(RELEASED / "first.bamf", level)
    (home / "drafts").mkdir(parents=True)
    shutil.copy(RELEASED / file, home / "drafts" / released_name(level))
    editor = HeadlessEditor(level).choose("Restore it")
    editor.file_controller.save()
    assert level.read_bytes().decode() == json.loads((RELEASED / file).read_bytes())["text"]
    assert ("[map]\n###." in editor.text, editor.text.endswith("b = lamp radius=7\n")) == (True, True)
    assert not list(home.glob("drafts/*.json"))


def test_a_released_draft_of_a_new_level_with_a_dot_in_its_name_is_offered(tmp_path, home):
    """The release took `.5` for an ending, and so meant to save this level as `act1.5`."""
    old = tmp_path / "act1.5"
    put(home / "drafts" / released_name(old), json.dumps({"version": 1, "on_disk": None, "text": MINE}))
    put(old, THEIRS)
    assert HeadlessEditor(tmp_path / "act1.5.bamf").choices == []
    old.unlink()
    assert HeadlessEditor(LevelFile.for_name(str(old)).path).choose("Restore it").text == MINE


def test_a_released_draft_is_found_by_its_text_after_a_move(level, home):
    put(home / "drafts" / "0123456789abcdef.json", json.dumps({"version": 1, "on_disk": BASE, "text": MINE}))
    assert HeadlessEditor(put(level.with_name("b.bamf"), THEIRS)).choices == []
    assert HeadlessEditor(level).choose("Restore it").text == MINE


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"version": 1, "on_disk": BASE, "text": MINE})[:-40],
        json.dumps({"version": 1, "text": MINE}),
        json.dumps({"version": 1, "on_disk": BASE}),
        json.dumps({"version": 1, "on_disk": BASE, "text": "no map here"}),
        "",
    ],
    ids=["truncated", "no on_disk", "no text", "not a level", "empty"],
)
def test_a_damaged_draft_is_set_aside_and_reported(level, home, capsys, content):
    put(home / "drafts" / released_name(level), content)
    editor = HeadlessEditor(level)
    assert "set aside" in capsys.readouterr().err
    editor.choose("Carry on").edit(THEIRS).file_controller.save()
    assert [path.read_text("utf-8") for path in home.glob("drafts/*.damaged-1")] == [content]
    assert HeadlessEditor(level).choices == []


def test_a_newer_draft_is_never_touched_and_this_editor_keeps_its_own(level, home, capsys):
    content = json.dumps({"version": 2, "on_disk": BASE, "text": THEIRS})
    newer = put(home / "drafts" / released_name(level), content)
    HeadlessEditor(level).choose("Carry on").edit(MINE).end()
    assert "newer Bamf" in capsys.readouterr().err
    HeadlessEditor(level).choose("Carry on").choose("Restore it").file_controller.save()
    assert (level.read_text("utf-8"), newer.read_text("utf-8")) == (MINE, content)


def test_a_full_disk_is_reported_and_the_draft_is_written_when_there_is_room(level, home, fill_disk):
    editor = HeadlessEditor(level).edit(THEIRS)
    fill_disk()
    assert "no space left" in editor.edit(MINE).wait(5).file_controller.warning
    with pytest.raises(OSError, match="No space"):
        editor.file_controller.save()
    assert [json.loads(path.read_bytes())["text"] for path in home.glob("drafts/*.json")] == [THEIRS]
    fill_disk(False)
    assert editor.wait(5).file_controller.warning == ""
    assert [json.loads(path.read_bytes())["text"] for path in home.glob("drafts/*.json")] == [MINE]


def test_with_no_room_for_a_copy_discarding_asks_again(level, home, fill_disk):
    HeadlessEditor(level).edit(MINE).end()
    fill_disk()
    editor = HeadlessEditor(level).choose("Discard it")
    assert (editor.choices, backups(home)) == (["Cancel", "Go on without one"], [])
    assert editor.choose("Cancel").choose("Restore it").text == MINE


def test_a_second_editor_leaves_the_first_ones_draft_alone(level):
    first = HeadlessEditor(level).edit(MINE)
    second = HeadlessEditor(level)
    assert second.choices == []
    second.edit(THEIRS).file_controller.save(then_close=True)
    second.end()
    first.wait().end()
    third = HeadlessEditor(level).choose("Restore it")
    third.file_controller.save()
    assert (third.text, third.choices[0], level.read_text("utf-8")) == (MINE, "Cancel", THEIRS)


def test_every_draft_left_behind_is_offered_until_it_is_dealt_with(level, home):
    for editor in [HeadlessEditor(level).edit(text) for text in (MINE, THEIRS)]:
        editor.end()
    editor = HeadlessEditor(level)
    editor.file_controller.dismiss()
    assert editor.choose("Ask me next time").choices == []
    restored = [HeadlessEditor(level).choose("Restore it") for _ in range(2)]
    assert ({each.text for each in restored}, HeadlessEditor(level).choices) == ({MINE, THEIRS}, [])


def test_closing_the_window_on_the_offer_keeps_the_draft(level):
    HeadlessEditor(level).edit(MINE).end()
    editor = HeadlessEditor(level)
    editor.file_controller.close()
    editor.end()
    assert (editor.file_controller.is_closed, HeadlessEditor(level).choices) == (True, OFFER)


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_file_deleted_outside_is_unsaved(level, is_noticed):
    editor = HeadlessEditor(level)
    level.unlink()
    if is_noticed:
        assert editor.wait().file_controller.caption.endswith("not saved")
    editor.file_controller.close()
    assert editor.choices[0] == "Save and close"
    editor.end()
    HeadlessEditor(level).choose("Restore it").file_controller.save()
    assert level.read_text("utf-8") == BASE


def test_a_new_file_in_a_deleted_ones_place_does_not_take_the_only_copy(level, home):
    editor = HeadlessEditor(level)
    level.unlink()
    editor.wait()
    put(level, THEIRS)
    assert (editor.wait().text, backups(home)) == (THEIRS, [BASE])


def test_a_change_outside_is_followed_while_nothing_is_unsaved(level, home):
    editor = HeadlessEditor(level)
    put(level, THEIRS)
    editor.wait().file_controller.close()
    assert (editor.text, editor.file_controller.is_closed, list(home.glob("drafts/*"))) == (THEIRS, True, [])


@pytest.mark.parametrize(
    ("choice", "in_file", "kept"),
    [("Load the file; Undo brings my version back", THEIRS, MINE), ("Overwrite it with my version", MINE, THEIRS)],
    ids=["load", "overwrite"],
)
def test_the_version_that_gives_way_is_kept(level, home, choice, in_file, kept):
    editor = HeadlessEditor(level).edit(MINE)
    put(level, THEIRS)
    editor.wait().file_controller.save()
    assert (editor.choose(choice).text, level.read_text("utf-8"), backups(home)) == (in_file, in_file, [kept])


def test_closing_without_saving_keeps_a_copy_and_asks_no_more(level, home):
    editor = HeadlessEditor(level).edit(MINE)
    editor.file_controller.close()
    editor.choose("Close without saving").end()
    assert (editor.file_controller.is_closed, backups(home), HeadlessEditor(level).choices) == (True, [MINE], [])


@pytest.mark.parametrize("choice", ["Discard it", "Restore it"])
def test_discarding_a_draft_or_undoing_its_restoring_keeps_a_copy(level, home, choice):
    HeadlessEditor(level).edit(MINE).end()
    editor = HeadlessEditor(level).choose(choice)
    editor.session.undo()
    editor.wait().end()
    assert (backups(home), HeadlessEditor(level).choices) == ([MINE], [])


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_draft_follows_bamfs_folder(home, tmp_path, monkeypatch, move):
    HeadlessEditor(home / "levels" / "house.bamf").edit(MINE).end()
    move(home, tmp_path / "elsewhere")
    monkeypatch.setenv("BAMF_HOME", str(tmp_path / "elsewhere"))
    assert HeadlessEditor(tmp_path / "elsewhere" / "levels" / "house.bamf").choose("Restore it").text == MINE


def test_a_draft_follows_a_level_that_is_moved_or_renamed_but_not_a_copy(level, tmp_path):
    HeadlessEditor(level).edit(MINE).end()
    HeadlessEditor(level.with_name("new.bamf")).edit(THEIRS).end()
    assert HeadlessEditor(put(level.with_name("copy.bamf"), BASE)).choices == []
    moved = level.parent.rename(tmp_path / "moved")
    assert HeadlessEditor((moved / "a.bamf").rename(moved / "b.bamf")).choose("Restore it").text == MINE
    assert HeadlessEditor(moved / "new.bamf").choose("Restore it").text == THEIRS


def test_a_draft_made_under_another_name_says_so(level, monkeypatch):
    """The draft's level may have been deleted, and the open level may only have begun from the same text."""
    said = []
    monkeypatch.setattr("bamf.editor.files.file_controller.Dialog", lambda _, words, __: said.append(words))
    HeadlessEditor(level).edit(MINE).end()
    HeadlessEditor(level).end()
    HeadlessEditor(level.rename(level.with_name("b.bamf"))).end()
    assert [str(Path("levels", "a.bamf")) in words for words in said] == [False, True]


def test_a_new_level_with_no_edits_follows_the_file_when_another_editor_saves_it(tmp_path, home):
    idle, busy, saver = (HeadlessEditor(tmp_path / "new.bamf") for _ in range(3))
    busy.edit(MINE)
    saver.edit(THEIRS).file_controller.save()
    assert (idle.wait().text, busy.wait().text, backups(home)) == (THEIRS, MINE, [])


def test_closing_asks_even_while_a_damaged_draft_is_being_reported(tmp_path, home):
    put(home / "drafts" / released_name(tmp_path / "new.bamf"), "")
    editor = HeadlessEditor(tmp_path / "new.bamf")
    editor.file_controller.close()
    assert editor.choices[0] == "Save and close"
