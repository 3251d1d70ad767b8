"""What the player has chosen."""

from contextlib import suppress
from enum import StrEnum, auto
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from bamf.replay.timeline import RetryMode
from bamf.saves.bindings import DEFAULT_BINDINGS, Action, Bindings, check_bindings, missing_bindings
from bamf.saves.json_file import Fields, Versioned

_Share = Annotated[float, Meta(ge=0, le=1)]


class SlowAim(StrEnum):
    OFF = auto()
    HELD = auto()  # Time slows while the teleport's button is down, and he goes when it comes up.
    AIRBORNE = auto()


class Settings(Versioned, frozen=True, kw_only=True):
    mode: RetryMode = RetryMode.CHECKPOINTS
    game_speed: Annotated[float, Meta(ge=0.5, le=1)] = 1
    slow_aim: SlowAim = SlowAim.OFF
    hints: bool = True
    fullscreen: bool = False
    brightness: Annotated[float, Meta(ge=-1, le=1)] = 0
    text_size: Annotated[float, Meta(ge=1, le=1.4)] = 1
    reduced_motion: bool = False
    backend: Literal["auto", "gl", "cpu"] = "auto"
    master_volume: _Share = 0.8
    effects_volume: _Share = 1
    ambience_volume: _Share = 0.7
    music_volume: _Share = 0.7
    bindings: Bindings = field(default_factory=DEFAULT_BINDINGS.copy)

    def __post_init__(self) -> None:
        self.bindings.update(missing_bindings(self.bindings))
        check_bindings(self.bindings)

    def with_changes(self, before: "Settings", fields: dict[str, Any]) -> "Settings":
        """Set `fields`, but only those bindings that differ from `before`, unless the result would then clash."""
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
