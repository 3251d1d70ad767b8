"""Upgrades what Bamf 0.1 and 0.2 stored. Nothing else in the code knows their formats.

Those releases named a level by a hash of their own Python objects, and their recordings carry no copy of it. So the
text of each level that they shipped is kept in `assets/released/`, as `NAME.HASH.bamf`. A player's own level cannot be
looked up like that: its records are marked as of an unknown level, and are recognised later by replaying them.
"""

from bamf.data import ASSETS
from bamf.level import parse_level
from bamf.sim.replay import Replay
from bamf.textfile import read_text

_RELEASED_LEVELS = ASSETS / "released"
# What those releases wrote in a recording's `rules:` line. It stands for revision 1.
_OLD_RULES = "b558fe4790b9551b"


def upgrade_recording(replay: Replay) -> Replay:
    """Give an old recording today's headers and, if it was made on a shipped level, a copy of that level."""
    if replay.digests.get("rules") != _OLD_RULES:
        return replay
    digests = replay.digests | {"rules": "1"}
    old_hash = digests.pop("level", None)
    for path in _RELEASED_LEVELS.iterdir():
        name, its_hash, _ = path.name.split(".")
        if its_hash == old_hash:
            level = parse_level(read_text(path))
            return replay._replace(
                digests={"level": level.fingerprint} | digests, level_text=level.text, shipped_name=name
            )
    return replay._replace(digests=digests)
