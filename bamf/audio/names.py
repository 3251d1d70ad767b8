"""These enums name everything that can be heard."""

from enum import Enum, StrEnum, auto


class SoundEffect(Enum):
    """A sound that is played once, for something that happens in a level."""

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
    # Momentum and carried things
    CHUTE = auto()
    CRASH = auto()
    BOARDS = auto()
    BOWLED_OVER = auto()
    HEAVE = auto()
    HANDLE = auto()  # the thief picks up a lantern
    TOSS = auto()
    THUD = auto()
    CLANK = auto()
    SHATTER = auto()
    # Guards and cameras
    BOOT = auto()
    JINGLING_BOOT = auto()  # the step of a guard who has a key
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
    # Sentries and marksmen
    DUCK = auto()
    TRAIL_NOTICED = auto()
    CHANGE_NOTICED = auto()
    BELL_RUN = auto()
    RIFLE_AIM = auto()
    RIFLE_SHOT = auto()
    # Bells and lockdown
    BELL = auto()
    DEAD_BELL = auto()  # a sentry tugs at a muffled bell
    MUFFLING = auto()
    LOCKDOWN = auto()
    # Devices
    DOOR_OPENS = auto()
    DOOR_SHUTS = auto()
    SHUTTER = auto()
    SWITCH = auto()
    TICK = auto()
    CRACK = auto()
    COLLAPSE = auto()
    LAMP_OUT = auto()
    LIFT_JOLT = auto()
    PLATE_SINKS = auto()
    PLATE_RISES = auto()
    TRIPWIRE = auto()
    PUMP = auto()
    PUMP_STOPS = auto()
    INTERLOCK = auto()  # the last of the switches that something needs goes on
    # Objectives and the end of a run
    LOOT = auto()
    SECRET = auto()
    KEY = auto()
    SAFE = auto()
    OBJECTIVE = auto()
    TRAP = auto()
    STALLED = auto()
    RESUMED = auto()
    POCKET = auto()
    SPARE_KEY = auto()
    EXIT_OPENS = auto()
    DEATH = auto()
    WIN = auto()


class UiSound(StrEnum):
    """A sound that is played once, for the interface."""

    MOVE = auto()
    CHOOSE = auto()
    BACK = auto()
    CHECKPOINT = auto()
    MEDAL = auto()


class EffectLoop(Enum):
    """An effect that loops for as long as its cause lasts."""

    WIND = auto()
    GALE = auto()
    WHISTLE = auto()  # the speed is nearly fatal
    SHRIEK = auto()  # the speed is fatal
    SKID = auto()
    ALARM = auto()
    LIFT = auto()


class Ambience(StrEnum):
    """A background loop. Each plays in the levels whose theme or hour has the same name."""

    TOWNHOUSE = auto()
    FOUNDRY = auto()
    OBSERVATORY = auto()
    PALACE = auto()
    NOON = auto()
    DUSK = auto()
    NIGHT = auto()


class MusicLayer(Enum):
    """One of the stems that are mixed to make the adaptive music."""

    BASS = auto()
    TUNE = auto()
    TENSION = auto()
    CHASE = auto()


OneShot = SoundEffect | UiSound
Loop = EffectLoop | Ambience | MusicLayer
