"""The hour only paints the sky. When it changes in the editor, light that the maker has not chosen goes with it."""

from bamf.editor.editing.document import Document

HOUR = "hour"
# Each has a colour and an intensity. Those of dusk are the starter's.
_USUAL_LIGHT = {
    "noon": {"ambient": ("#b0b8ff", "0.16"), "sun": ("#fff0d0", "0.7"), "sky": ("#b8d4ff", "0.62")},
    "dusk": {"ambient": ("#8f9cff", "0.12"), "sun": ("#ffb070", "0.6"), "sky": ("#8fa4e8", "0.4")},
    "night": {"ambient": ("#7f90ff", "0.13"), "sun": ("#a8c4ff", "0.26"), "sky": ("#4858b0", "0.24")},
}
_FIELDS = "color", "intensity"


def with_hour(document: Document, hour: str) -> Document:
    """Set the hour. Each light that is as usual for some hour becomes as usual for this one."""
    for setting, values in _USUAL_LIGHT[hour.lower()].items():
        written = tuple(document.field_text(setting, name) for name in _FIELDS)
        if any(written == lights[setting] for lights in _USUAL_LIGHT.values()):
            for name, value in zip(_FIELDS, values, strict=True):
                document = document.with_field(setting, name, value)
    return document.with_setting(HOUR, hour)
