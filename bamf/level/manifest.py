"""Reads `pack.txt`, the manifest that gives a pack its title and its order."""

import re
from pathlib import Path
from typing import NamedTuple

from bamf.textfile import Errors, Line, lines_after_version, quote, read_text, suggest

MANIFEST = "pack.txt"
VERSION_LINE = "bamf-pack 1"
MAX_TITLE_LENGTH = 80

# Each setting, with the most characters that it may have.
_SETTINGS = {"title": MAX_TITLE_LENGTH, "author": 80, "id": 80, "intro": 1000, "outro": 1000, "cover": 1000}
_SETTING = re.compile(r"\s*(\w+)\s*:\s*(.*)")
_HEADING = re.compile(r"\s*\[\s*levels\s*\]\s*", re.IGNORECASE)


class Manifest(NamedTuple):
    """A manifest's settings by name, and its list of levels. Each is the line's number with the text that it gives."""

    settings: dict[str, Line]
    levels: list[Line]

    def text_of(self, setting: str) -> str:
        return self.settings[setting].text if setting in self.settings else ""


def read_manifest(path: Path) -> Manifest:
    """Read a manifest, or raise a `BadFileError` with all of its errors."""
    errors, manifest, is_in_list = Errors(str(path)), Manifest({}, []), False
    for line in lines_after_version(read_text(path), "bamf-pack", 1, errors):
        if line.is_blank_or_comment:
            continue
        if _HEADING.fullmatch(line.text):
            is_in_list = True
        elif (setting := _SETTING.fullmatch(line.text)) and (not is_in_list or setting[1].lower() in _SETTINGS):
            _add_setting(manifest, line, setting, errors)
        elif is_in_list:
            manifest.levels.append(Line(line.number, line.text.strip()))
        else:
            errors.add(line.number, line.indent, "this is not a setting; write 'name: value', or put it below [levels]")
    errors.raise_if_any()
    return manifest


def _add_setting(manifest: Manifest, line: Line, setting: re.Match[str], errors: Errors) -> None:
    name, value = setting[1].lower(), setting[2].rstrip()
    if name not in _SETTINGS:
        errors.add(line.number, line.indent, f"there is no setting {quote(name)}; {suggest(name, _SETTINGS)}")
    elif name in manifest.settings:
        errors.add(line.number, line.indent, f"{name} is set on line {manifest.settings[name].number} too; keep one")
    elif len(value) > _SETTINGS[name]:
        errors.add(line.number, setting.start(2), f"{name} is over the limit of {_SETTINGS[name]:,} characters; cut it")
    else:
        manifest.settings[name] = Line(line.number, value)
