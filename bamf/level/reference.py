"""Writes the reference page from the table of kinds: `python -m bamf.level.reference > docs/level-reference.md`."""

from collections.abc import Iterator

from bamf.level.entity_types import ENTITY_TYPES, PLAIN_SETTINGS, SETTINGS, EntityType, Field

_HEAD = """# Level reference

Every setting, kind and field of [the level format](levels.md). `python -m bamf.level.reference` writes this page from
the table that the parser reads.
"""


def reference_page() -> str:
    lines = [_HEAD, "## Settings", "", *_table("Setting", PLAIN_SETTINGS)]
    for name, kind in SETTINGS.items():
        lines += _section(name, kind)
    lines += ["## Kinds", "", "| Kind | Built-in glyph | What it is |", "|---|---|---|"]
    for name, kind in ENTITY_TYPES.items():
        glyphs = " or ".join("space" if glyph == " " else f"`{glyph}`".replace("|", "\\|") for glyph in kind.glyphs)
        lines.append(f"| {f'[{name}](#{name})' if kind.fields else name} | {glyphs} | {kind.help} |")
    lines.append("")
    for name, kind in ENTITY_TYPES.items():
        lines += _section(name, kind) if kind.fields else ()
    return "\n".join(lines)


def _section(name: str, kind: EntityType) -> Iterator[str]:
    limit = f" At most {kind.limit:,} cells." if kind.limit else ""
    yield from (f"### {name}", "", f"{kind.help}.{limit}", "", *_table("Field", kind.fields))


def _table(heading: str, fields: dict[str, Field]) -> Iterator[str]:
    yield from (f"| {heading} | Values | Default | Meaning |", "|---|---|---|---|")
    for key, field in fields.items():
        default = f"`{field.default}`" if field.default else "none"
        yield f"| `{key}` | {field.type.describe()} | {default} | {field.help} |"
    yield ""


if __name__ == "__main__":
    print(reference_page(), end="")
