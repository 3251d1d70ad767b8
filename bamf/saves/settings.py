"""What the player has chosen."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta, field

from bamf.saves.bindings import DEFAULT_BINDINGS, Bindings, check_bindings
from bamf.saves.shelf import Versioned
from bamf.sim.run import Mode

_Share = Annotated[float, Meta(ge=0, le=1)]


class SlowAim(StrEnum):
    OFF = auto()
    HELD = auto()  # Time slows while the teleport's button is down, and he goes when it comes up.
    AIRBORNE = auto()


class Settings(Versioned, frozen=True, kw_only=True):
    mode: Mode = Mode.CHECKPOINTS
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
        check_bindings(self.bindings)
