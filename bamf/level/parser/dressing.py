"""Reads a level's dressing: its props, signs, tints, pictures, characters and spoken lines."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import Any

from bamf.geometry import Cell, CellGrid
from bamf.level.dressing import (
    BareMark,
    Bystander,
    Conversation,
    Dressing,
    FacadeMark,
    OwnPicture,
    Prop,
    RoomTint,
    Sign,
    Speaker,
    SpokenLine,
)
from bamf.level.entity_types import Role, types_named_by, types_with_role
from bamf.level.field_types import Lines, Target
from bamf.level.parser.entries import Entry
from bamf.level.parser.tilemap import TileMap
from bamf.level.pictures import check_undamaged, locate_picture, open_picture
from bamf.lighting.lights import WHITE, Color
from bamf.textfile import Errors, quote

MAX_PICTURE_PIXELS = 32_000_000  # in all the files that a level's pictures name
MAX_WALL_TINTS = 256


def read_dressing(tilemap: TileMap, setting: Callable[[str], Any], folder: Path | None, errors: Errors) -> Dressing:
    """Return the dressing, given the value of each plain `setting`. With no `folder`, the level has no pictures."""

    def things(kind: str) -> list[tuple[Cell, Entry]]:
        return sorted(((cell, entry) for cell, _, entry in tilemap.things(kind)), key=lambda thing: thing[1].line)

    paths = _find_pictures(tilemap, folder, errors) if folder else {}
    objectives = tilemap.entries(*types_with_role(Role.OBJECTIVE))
    return Dressing(
        has_automatic_props=bool(setting("props")),
        has_shops=bool(setting("shops")),
        origin=Cell(*setting("origin") or (0, 0)),
        props=tuple(Prop(cell, **entry.values) for cell, entry in things("prop")),
        bare_marks=tuple(BareMark(cell, **entry.values) for cell, entry in things("bare")),
        room_tints=tuple(RoomTint(cell, **entry.values) for cell, entry in things("tint")),
        wall_tints=_wall_tints(tilemap, errors),
        facade_marks=tuple(FacadeMark(cell, **entry.values) for cell, entry in things("facade")),
        signs=tuple(_sign(cell, **entry.values) for cell, entry in things("sign")),
        pictures=tuple(
            OwnPicture(cell, paths[entry.line], **{name: each for name, each in entry.values.items() if name != "file"})
            for cell, entry in things("picture")
            if entry.line in paths
        ),
        bystanders=tuple(
            Bystander(cell, entry.values["name"], entry.values["look"], -1 if entry.values["facing"] == "left" else 1)
            for cell, entry in things("character")
        ),
        conversations=_read_conversations(tilemap, errors),
        objective_lines={glyph: lines for glyph, entry in objectives.items() if (lines := _lines_of(entry))},
    )


def _sign(cell: Cell, text: str, look: str, size: float, color: Color, outside: bool) -> Sign:
    return Sign(cell, Lines.split(text), look, size, color, outside)


def _find_pictures(tilemap: TileMap, folder: Path, errors: Errors) -> dict[int, Path]:
    """Return the file of each picture that has a good one, by its line in the legend."""
    paths: dict[int, Path] = {}
    pixels: dict[Path, int] = {}
    for entry in tilemap.entries("picture").values():
        if not entry.values["file"]:
            errors.add(entry.line, 0, "this picture has no file; name a PNG or JPEG, as in file=poster.png")
            continue
        try:
            path = locate_picture(entry.values["file"], folder)
            if path not in pixels:
                with open_picture(path) as picture:
                    pixels[path] = picture.width * picture.height
            # The header gives the size, so nothing past the limit is decoded.
            if sum(pixels.values()) > MAX_PICTURE_PIXELS:
                limit = f"the limit of {MAX_PICTURE_PIXELS // 10**6} million pixels in all"
                errors.add(*entry.place_of("file"), f"file: the level's pictures are over {limit}; make some smaller")
                break
            check_undamaged(path)
            paths[entry.line] = path
        except ValueError as error:
            errors.add(*entry.place_of("file"), f"file: {error}")
    return paths


def _wall_tints(tilemap: TileMap, errors: Errors) -> dict[Color, CellGrid]:
    """Return the cells of each colour of masonry. Each colour costs a grid as large as the map."""
    colors = set()
    for entry in tilemap.terrain_with("tint", unless=WHITE).values():
        colors.add(entry.values["tint"])
        if len(colors) > MAX_WALL_TINTS:
            errors.add(*entry.place_of("tint"), f"tint: the walls are over the limit of {MAX_WALL_TINTS} colours")
            return {}
    return {color: grid for color, grid in tilemap.grids_by("tint", unless=WHITE).items() if any(grid.rows)}


def _read_conversations(tilemap: TileMap, errors: Errors) -> tuple[Conversation, ...]:
    """Return each group's conversation, and each other speaker's lines as a conversation of his own."""
    entries = dict(sorted(tilemap.entries(*types_named_by(Target.SPEAKER)).items(), key=lambda each: each[1].line))
    groups: dict[str, tuple[str, ...]] = {}  # by each of their members
    for glyph, entry in entries.items():
        group = tuple(dict.fromkeys((glyph, *(each for each in entry.values.get("to", ()) if each in entries))))
        if len(group) == 1 or set(group) <= set(groups.get(glyph, ())):
            continue
        if crowd := next((each for each in group if len(tilemap.cells_of(each)) > 1), None):
            fault = f"{quote(crowd)} is on the map more than once; give each who talks a glyph or a name of his own"
            errors.add(*entry.place_of("to"), f"to: {fault}")
        elif busy := next((each for each in group if each in groups), None):
            fault = f"{quote(busy)} is in a conversation already; list all who talk in the to= of the one who begins"
            errors.add(*entry.place_of("to"), f"to: {fault}")
        else:
            groups |= dict.fromkeys(group, group)
    companies = [[(each, tilemap.cells_of(each)[0]) for each in group] for group in dict.fromkeys(groups.values())]
    companies += [[(glyph, cell)] for glyph in entries if glyph not in groups for cell in tilemap.cells_of(glyph)]
    conversations = (_conversation([(entries[glyph], cell) for glyph, cell in company]) for company in companies)
    return tuple(each for each in conversations if each.lines)


def _conversation(company: list[tuple[Entry, Cell]]) -> Conversation:
    """Let the company take turns. One whose line is empty, or who has run out, lets his turn pass."""
    speakers = tuple(
        Speaker(cell, entry.values.get("name", ""), entry.type.role is Role.GUARD) for entry, cell in company
    )
    rounds = zip_longest(*(Lines.split(entry.values.get("says", "")) for entry, _ in company))
    turns = (turn for each in rounds for turn in zip(speakers, each, strict=True))
    return Conversation(speakers, tuple(SpokenLine(speaker, words) for speaker, words in turns if words))


def _lines_of(objective: Entry) -> tuple[str, ...]:
    return tuple(filter(None, Lines.split(objective.values.get("says", ""))))
