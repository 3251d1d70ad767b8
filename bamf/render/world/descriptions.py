"""What the player is told about each entity type: what the thing is, and what he can do with it or about it."""

from bamf.level.entity_types import ENTITY_TYPES

# Each row is a name and a few words. An entity type's help text is for level makers, and is only the fallback.
DESCRIPTIONS = {
    "glass": ("Glass", "You can teleport through it"),
    "stained glass": ("Stained glass", "You can teleport through it. Only light of its own colour passes"),
    "mesh": ("Mesh", "You can see through it, but not teleport"),
    "smoke": ("Smoke", "Nobody sees through it. Walk in to hide"),
    "platform": ("Platform", "Jump up through it. Crouch and jump to drop"),
    "ladder": ("Ladder", "Climb it, or catch it before you fall too fast"),
    "spring": ("Spring", "Land on it at any speed to bounce back up"),
    "pile": ("Hay", "Land in it at any speed, without a sound"),
    "crumble": ("Crumbling floor", "It gives way under you, so keep moving"),
    "chute": ("Chute", "Fall in to shoot out sideways. Fly in to shoot up"),
    "boards": ("Boards", "Hit them fast, or drop something heavy, to break through"),
    "mirror": ("Mirror", "You can teleport to whatever it shows you. Guards see in it too"),
    "reflector": ("Slanted mirror", "You can teleport to whatever it shows you. Guards see in it too"),
    "sandbag": ("Sandbag", "Carry it, and let go at speed to hit something"),
    "lantern": ("Lantern", "Carry it to move the light. A hard landing breaks it"),
    "exit": ("Exit", "It opens when the job is done"),
    "checkpoint": ("Checkpoint", "Stand here unnoticed to save your place"),
    "loot": ("Loot", "You came for this. Touch it to take it"),
    "secret": ("Secret", "A bonus. Touch it to take it"),
    "safe": ("Safe", "You came for this. Stand beside it and work on it"),
    "key": ("Key", "Stand beside it to take it. It opens a locked door"),
    "captive": ("Captive", "Untie, then carry to the exit. Land softly"),
    "holdout": ("Alarm", "Set it off, then stay alive until time is up"),
    "lamp": ("Lamp", "You cannot put it out by hand"),
    "switch": ("Switch", "It works whatever its wires lead to"),
    "pump": ("Pump", "Work it, and come back before it runs down"),
    "plate": ("Pressure plate", "Anybody or a sandbag on it works whatever its wires lead to"),
    "trigger": ("Tripwires", "Enter, even by teleport, and they work whatever their wires lead to"),
    "door": ("Door", "You can open it, and so can guards"),
    "shutter": ("Shutter", "It will not open by hand"),
    "lift": ("Lift", "Step on and ride"),
    "guard": ("Guard", "Take him from behind, or drop on him if he has no helmet"),
    "sentry": ("Sentry", "He looks up, sees your trail in bright light, and runs for a bell"),
    "marksman": ("Marksman", "He sees far in bright light. Keep out of his narrow cone"),
    "bell": ("Alarm bell", "Muffle it before a sentry rings for a lockdown"),
    "camera": ("Camera", "It sounds the alarm if it sees you"),
    "searchlight": ("Searchlight", "It sounds the alarm if its beam stays on you"),
}


def describe(kind: str, status: str | None = None, name: str | None = None) -> str:
    """Return a tooltip: the thing's name, and then its status or else its type's description."""
    usual_name, description = DESCRIPTIONS.get(kind) or (kind.capitalize(), ENTITY_TYPES[kind].help)
    return f"{name or usual_name}. {status or description}"
