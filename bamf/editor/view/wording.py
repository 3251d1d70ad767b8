"""Messages are written for a level's text and for the command line. This rewords their advice for the editor."""

import re

# They are applied in order, so those that suit any field come last.
_REWORDINGS = {
    r"give it more --seconds, or ": "",
    r"give it more --seconds": "win it by hand",
    r"put an @ where": "paint a start where",
    r"put a > where": "paint an exit where",
    r"name what it works, as in wires=a": "press L, and click it and then what it works",
    r"give a door key=\S+": "press L, and click a door and then this key",
    r"put wires=\S+ on a switch": "press L, and click a switch and then this",
    r"put wires=\S+ on more": "link more to it",
    r"add one, as in patrol=1,2": "press L, and click him and then his stops",
    r"name a PNG or JPEG, as in file=\S+": "choose one with the arrow beside its file",
    r"add a line such as lockdown: first=a above the map": "give a stage something to switch, in Lockdown",
    r"wire him, as in lockdown: first=\S+": "link a switch to him, or a stage in Lockdown",
    r"name what a stage works, as in first=a": "click the chain beside a stage, and then what it works",
    r"has no place; give it one, as in at=12:5": "is nowhere on the map; paint it",
    r"the (\w+)= of": r'the "\1" of',
    r"give (?:him|it) (\w+)=(\w+)": r'set "\1" to \2',
    r"that has (\w+)=(\w+)": r'with "\1" set to \2',
}


def in_editor_terms(message: str) -> str:
    for pattern, words in _REWORDINGS.items():
        message = re.sub(pattern, words, message)
    return message
