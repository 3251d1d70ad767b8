"""The table of what each character wears.

In the dark only an outline shows, so each kind of guard has a build of his own: the guard is a barrel, the sentry a
column in a long coat, and the marksman a stick under a wide brim. Only a helmeted one wears bright steel.
"""

from typing import NamedTuple

from bamf.art.characters.rig import Character


class Costume(NamedTuple):
    """A character's look. A string is a colour, or else it names a file in `assets/art/figures`."""

    head: str
    face: str  # The files are named `<face>-<expression>`.
    torso: str
    sleeves: str
    gloves: str
    trousers: str
    boots: str
    arm_radii: tuple[float, float, float]  # at the shoulder, elbow and wrist
    leg_radii: tuple[float, float, float]  # at the hip, knee and ankle
    boot_height: float = 14
    foot: str = "boot"
    shoulder: str | None = None
    collar: str | None = None
    scarf: str | None = None
    coat_tails: str | None = None
    greatcoat: str | None = None
    cape: str | None = None
    slung: str | None = None  # It hangs on the back whenever it is not in hand.
    gathered_torso: str | None = None  # It stands in for a torso with a long skirt, which could not bend.


_THIEF = Costume(
    head="thief-head",
    face="thief-face",
    torso="thief-torso",
    sleeves="#6555b4",
    gloves="#f6efe0",
    trousers="#3c3464",
    boots="#221b36",
    arm_radii=(6, 4.6, 4.4),
    leg_radii=(9, 6, 3.8),
    boot_height=0,
    foot="shoe",
    collar="thief-collar",
    scarf="#f5384a",
    coat_tails="#54469a",
)
_GUARD = Costume(
    head="guard-head",
    face="guard-face",
    torso="guard-torso",
    sleeves="#4a82ea",
    gloves="#ffffff",
    trousers="#2c4a92",
    boots="#262a40",
    arm_radii=(9.5, 8, 6),
    leg_radii=(15, 9.5, 6.5),
)
_SENTRY = Costume(
    head="sentry-head",
    face="guard-face",
    torso="sentry-torso",
    sleeves="#30b884",
    gloves="#ffffff",
    trousers="#e8e0cc",
    boots="#262a40",
    arm_radii=(8, 6, 6.5),
    leg_radii=(9, 7, 5),
    boot_height=32,
    shoulder="epaulette",
    greatcoat="#1e9066",
)
_MARKSMAN = Costume(
    head="marksman-head",
    face="guard-face",
    torso="marksman-torso",
    sleeves="#dcaa5c",
    gloves="#7a5038",
    trousers="#77683e",
    boots="#4a3024",
    arm_radii=(6, 4.8, 4.4),
    leg_radii=(8.5, 5.5, 4.4),
    boot_height=26,
    cape="#94522a",
    slung="rifle",
)
_CAPTIVE = Costume(
    head="captive-head",
    face="captive-face",
    torso="captive-torso",
    sleeves="#ffb848",
    gloves="#f8cba2",
    trousers="#8a563a",
    boots="#4a3024",
    arm_radii=(6.5, 5, 4),
    leg_radii=(10, 7, 4.5),
)


def _skirted(costume: Costume) -> Costume:
    return costume._replace(gathered_torso=f"{costume.torso}-gathered")


def _bystander(look: str, face: str, sleeves: str, trousers: str, hands: str = "#f8cba2") -> Costume:
    return _CAPTIVE._replace(
        head=f"{look}-head", face=face, torso=f"{look}-torso", sleeves=sleeves, gloves=hands, trousers=trousers
    )


COSTUMES: dict[Character, Costume] = {
    "thief": _THIEF,
    "guard": _GUARD,
    "helmeted": _GUARD._replace(head="helmeted-head", torso="helmeted-torso", shoulder="pauldron"),
    "sentry": _SENTRY,
    "helmeted sentry": _SENTRY._replace(head="helmeted-sentry-head", torso="helmeted-sentry-torso"),
    "marksman": _MARKSMAN,
    "helmeted marksman": _MARKSMAN._replace(head="helmeted-marksman-head", torso="helmeted-marksman-torso"),
    "captive": _CAPTIVE,
    "pawnbroker": _bystander("pawnbroker", "guard-face", "#ece2c8", "#5a5048"),
    "artisan": _skirted(_bystander("artisan", "captive-face", "#58a8a8", "#4a4260")),
    "lord": _bystander("lord", "guard-face", "#3a3450", "#8c88a0", "#ffffff")._replace(cape="#a82840"),
    "lady": _skirted(_bystander("lady", "captive-face", "#f6efe0", "#b03c78", "#ffffff")),
    "labourer": _bystander("labourer", "guard-face", "#b07850", "#566074", "#b07850")._replace(arm_radii=(9, 7.5, 5.5)),
    "scholar": _skirted(_bystander("scholar", "guard-face", "#6c6488", "#4a4460"))._replace(arm_radii=(7, 7, 8)),
}
