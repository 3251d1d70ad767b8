"""Writes the reference page from the entity types: `python -m bamf.level.reference > docs/level-reference.md`."""

from collections.abc import Iterator

from bamf.level.entity_types import ENTITY_TYPES, PLAIN_SETTINGS, SETTINGS, EntityType, Field

_INTRODUCTION = """# Level reference

Every setting, kind and field of [the level format](levels.md). `python -m bamf.level.reference` writes this page from
the table that the parser reads.
"""
_ABOUT_KINDS = "Besides its own fields, any kind but terrain takes [`at=`](levels.md#names-and-places).\n"


def reference_page() -> str:
    lines = [_INTRODUCTION, "## Settings", "", *_table("Setting", PLAIN_SETTINGS)]
    for name, entity_type in SETTINGS.items():
        lines += _section(name, entity_type)
    lines += ["## Kinds", "", _ABOUT_KINDS, "| Kind | Built-in glyph | What it is |", "|---|---|---|"]
    for name, entity_type in ENTITY_TYPES.items():
        glyphs = " or ".join(map(_glyph_in_table, entity_type.glyphs))
        link = f"[{name}](#{name})" if entity_type.fields else name
        lines.append(f"| {link} | {glyphs} | {entity_type.help} |")
    lines.append("")
    for name, entity_type in ENTITY_TYPES.items():
        if entity_type.fields:
            lines += _section(name, entity_type)
    return "\n".join(lines)


def _glyph_in_table(glyph: str) -> str:
    return "space" if glyph == " " else f"`{glyph}`".replace("|", "\\|")


def _section(name: str, entity_type: EntityType) -> Iterator[str]:
    limit = f" At most {entity_type.limit:,} cells." if entity_type.limit else ""
    yield from (f"### {name}", "", f"{entity_type.help}.{limit}", "", *_table("Field", entity_type.fields))


def _table(heading: str, fields: dict[str, Field]) -> Iterator[str]:
    yield from (f"| {heading} | Values | Default | Meaning |", "|---|---|---|---|")
    for key, field in fields.items():
        default = f"`{field.default}`" if field.default else "none"
        yield f"| `{key}` | {field.type.describe()} | {default} | {field.help} |"
    yield ""


if __name__ == "__main__":
    print(reference_page(), end="")
