"""Tests of how the editor loads and saves a level's file."""

import os

import pytest
from helpers.editor import TEXT, UNTIDY

from bamf.editor.editing.document import Document
from bamf.editor.files.level_file import ChangedOutsideError, LevelFile
from bamf.level import shipped_levels
from bamf.textfile import BadFileError


@pytest.mark.parametrize(
    "content", [*(path.read_bytes() for path in shipped_levels().values()), UNTIDY.encode()], ids=len
)
def test_load_then_save_changes_no_byte(tmp_path, content):
    (tmp_path / "a.bamf").write_bytes(content)
    level_file = LevelFile(tmp_path / "a.bamf")
    level_file.save(level_file.initial_document)
    assert (tmp_path / "a.bamf").read_bytes() == content


@pytest.fixture
def level_file(tmp_path):
    (tmp_path / "a.bamf").write_bytes(TEXT.encode())
    return LevelFile(tmp_path / "a.bamf")


EDITED, THEIRS = Document(TEXT.replace("First", "My")), TEXT.replace("First", "Their")


def test_a_file_changed_outside_is_not_overwritten_unasked(level_file):
    level_file.path.write_bytes(THEIRS.encode())
    with pytest.raises(ChangedOutsideError):
        level_file.save(EDITED)
    assert level_file.path.read_text("utf-8") == THEIRS
    level_file.save(EDITED, overwrite=True)
    assert level_file.path.read_text("utf-8") == EDITED.text


def test_a_save_that_fails_part_way_loses_nothing(level_file, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        level_file.save(EDITED)
    assert (level_file.path.read_text("utf-8"), list(level_file.path.parent.glob(".*"))) == (TEXT, [])


def test_a_shipped_level_is_edited_as_a_copy(home):
    level_file = LevelFile.for_name("house")
    assert (level_file.path, level_file.initial_document.text) == (
        home / "levels" / "house.bamf",
        shipped_levels()["house"].read_text("utf-8"),
    )


def test_a_file_with_no_map_is_not_opened(tmp_path):
    (tmp_path / "a.bamf").write_text("my notes")
    with pytest.raises(BadFileError, match="version line"):
        LevelFile(tmp_path / "a.bamf")
