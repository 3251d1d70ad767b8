"""The player's settings are defined here, each with its range and default."""

from contextlib import suppress
from enum import StrEnum, auto
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from bamf.replay.timeline import RetryMode
from bamf.saves.bindings import DEFAULT_BINDINGS, Action, Bindings, check_bindings, missing_bindings
from bamf.saves.json_file import Fields, Versioned

_Volume = Annotated[float, Meta(ge=0, le=1)]


class SlowAim(StrEnum):
    """This setting says when time slows down to help the player aim."""

    OFF = auto()
    HELD = auto()  # Time slows while the teleport's button is down, and the thief teleports when it comes up.
    AIRBORNE = auto()  # Time slows whenever the thief is in mid-air.


class Settings(Versioned, frozen=True, kw_only=True):
    """Settings is the content of `settings.json`."""

    mode: RetryMode = RetryMode.CHECKPOINTS
    game_speed: Annotated[float, Meta(ge=0.5, le=1)] = 1
    slow_aim: SlowAim = SlowAim.OFF
    pen_input: bool = False  # A pen or a touch screen holds the pointer in place, so the game cannot move it.
    hints: bool = True
    fullscreen: bool = False
    brightness: Annotated[float, Meta(ge=-1, le=1)] = 0
    text_size: Annotated[float, Meta(ge=1, le=1.4)] = 1
    reduced_motion: bool = False
    plain_cover: bool = False
    backend: Literal["auto", "gl", "cpu"] = "auto"
    master_volume: _Volume = 0.8
    effects_volume: _Volume = 1
    ambience_volume: _Volume = 0.7
    music_volume: _Volume = 0.7
    bindings: Bindings = field(default_factory=DEFAULT_BINDINGS.copy)

    def __post_init__(self) -> None:
        self.bindings.update(missing_bindings(self.bindings))
        check_bindings(self.bindings)

    def with_changes(self, before: "Settings", fields: dict[str, Any]) -> "Settings":
        """Return these settings with `fields` set.

        Of the bindings, only those that differ from `before` are set, so that another window's changes survive. If the
        result would clash, all of them are set.
        """
        if "bindings" in fields:
            changed = {action: each for action, each in fields["bindings"].items() if each != before.bindings[action]}
            with suppress(ValueError):
                check_bindings(merged := self.bindings | changed)
                fields = fields | {"bindings": merged}
        return replace(self, **fields)


def without_unknown_actions(fields: Fields) -> Fields:
    """Drop the bindings of actions that only another version of Bamf has, which are no sign of damage."""
    if not isinstance(bindings := fields.get("bindings"), dict):
        return fields
    return fields | {"bindings": {action: each for action, each in bindings.items() if action in list(Action)}}
