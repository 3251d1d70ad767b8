"""The names by which a level asks for a prop or a hanging. Each stands for one drawing, whatever the level's theme."""

from bamf.data import ASSETS

THEME_NAMES = ("townhouse", "foundry", "observatory", "palace")


def _drawings_by_name() -> dict[str, str]:
    """Name each drawing after its file. If an earlier theme has that name, the drawing's own theme goes before it.

    A set piece belongs to no theme, so it stands only where a level puts it.
    """
    drawings: dict[str, str] = {}
    for theme in THEME_NAMES:
        for folder in ("props", "hangings"):
            for stem in sorted(path.stem for path in (ASSETS / "art" / theme / folder).glob("*.svg")):
                drawings[f"{theme}-{stem}" if stem in drawings else stem] = f"{theme}/{folder}/{stem}"
    for path in (ASSETS / "art" / "set-pieces").glob("*.svg"):
        drawings.setdefault(path.stem, f"set-pieces/{path.stem}")
    return dict(sorted(drawings.items()))


PROP_DRAWINGS = _drawings_by_name()
