"""Everything that can be heard, by name."""

from enum import Enum, StrEnum, auto


class Effect(Enum):
    """Played once, for something that happens in a level."""

    # The thief
    TELEPORT = auto()
    REFUSED = auto()
    STEP = auto()
    TIPTOE = auto()
    SLIDE = auto()
    JUMP = auto()
    LEDGE = auto()
    MANTLE = auto()
    RUNG = auto()
    SOFT_LANDING = auto()
    LOUD_LANDING = auto()
    FATAL_LANDING = auto()
    SPRING = auto()
    PILE = auto()
    DIAL = auto()
    RUMMAGE = auto()
    # Guards and cameras
    BOOT = auto()
    SUSPICIOUS = auto()
    SEARCHING = auto()
    CRY = auto()
    CALMED = auto()
    AIM = auto()
    SHOT = auto()
    SLUMP = auto()
    HELMET = auto()
    SNORE = auto()
    CAMERA = auto()
    # Machines
    DOOR_OPENS = auto()
    DOOR_SHUTS = auto()
    SHUTTER = auto()
    SWITCH = auto()
    TICK = auto()
    CRACK = auto()
    COLLAPSE = auto()
    LAMP_OUT = auto()
    LIFT_JOLT = auto()
    # The job
    LOOT = auto()
    SECRET = auto()
    KEY = auto()
    SAFE = auto()
    OBJECTIVE = auto()
    EXIT_OPENS = auto()
    DEATH = auto()
    WIN = auto()


class UiSound(StrEnum):
    """Played once, for the interface."""

    MOVE = auto()
    CHOOSE = auto()
    BACK = auto()
    CHECKPOINT = auto()
    MEDAL = auto()


class Drone(Enum):
    """An effect that lasts as long as its cause."""

    WIND = auto()
    GALE = auto()
    WHISTLE = auto()  # the fall is nearly fatal
    SHRIEK = auto()  # it is fatal
    ALARM = auto()
    LIFT = auto()


class Ambience(StrEnum):
    """Named as a level's themes and hours are."""

    TOWNHOUSE = auto()
    FOUNDRY = auto()
    OBSERVATORY = auto()
    PALACE = auto()
    NOON = auto()
    DUSK = auto()
    NIGHT = auto()


class MusicLayer(Enum):
    """Of the music."""

    BASS = auto()
    TUNE = auto()
    TENSION = auto()
    CHASE = auto()


Shot = Effect | UiSound
Loop = Drone | Ambience | MusicLayer
