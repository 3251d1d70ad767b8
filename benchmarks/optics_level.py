"""The heaviest level with mirrors, stained glass and bounced light all on, for the frame budgets.

Its replay must still win. So the glass is nearly clear and the bounce is faint, which cost the same as strong ones.
"""

import re
from itertools import count

from bamf.bench.frames import shipped_run
from bamf.data import LEVELS
from bamf.level import Level, parse_level
from bamf.replay.format import Replay
from bamf.textfile import read_text

NAME = "observatory-optics"
_MIRROR, _GLASS = "ϻ", "ϙ"
_LEGEND = f"{_MIRROR} = mirror\n{_GLASS} = glass color=#fffefd\n"
_CEILING = re.compile(r"[#X]{5}")
_CEILINGS_PER_MIRROR = 5


def run_named(name: str) -> tuple[Level, Replay]:
    """Return a shipped level and its replay or, for `NAME`, the observatory with all its glass stained and mirrors."""
    if name != NAME:
        return shipped_run(name)
    settings, _, rest = read_text(LEVELS / "observatory.bamf").partition("[map]\n")
    picture, _, legend = rest.partition("[legend]\n")
    rows = "\n".join(_with_mirrors(picture.replace("|", _GLASS).splitlines()))
    text = f"{settings}bounce: strength=0.01\n[map]\n{rows}\n[legend]\n{_LEGEND}{legend}"
    return parse_level(text), shipped_run("observatory")[1]


def _with_mirrors(rows: list[str]) -> list[str]:
    """Make a mirror of one in so many of the stretches of wall that have air below them and wall above."""
    ceilings, mirrored = count(), rows[:1]
    for above, row, below in zip(rows, rows[1:], [*rows[2:], ""], strict=False):
        for match in _CEILING.finditer(row):
            start, end = match.span()
            is_ceiling = below[start:end] == "....." and _CEILING.fullmatch(above[start:end])
            if is_ceiling and not next(ceilings) % _CEILINGS_PER_MIRROR:
                row = row[:start] + _MIRROR * len(match[0]) + row[end:]
        mirrored.append(row)
    return mirrored
