"""The yard is a small level for the tests of saves. These functions play it."""

from helpers.support import level_text, shaft

ROWS = shaft(28, ".@.......!.........G.............$...........................>..\n" + ("#" * 64 + "\n") * 7)
YARD = level_text(ROWS, "G = guard patrol=$,G", "ambient: intensity=0.1\nview: 64")


def write_yard(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "yard.bamf").write_text(YARD)
    return folder / "yard.bamf"


def play_a_while(player, yard, x=9.5, seconds=2):
    """Open the yard from its start, teleport to column `x`, which by default is near the checkpoint, and wait."""
    player.drop(yard)
    player.click_tile(x, 28)
    player.wait(seconds)


def finish(player):
    """Teleport to the loot and then to the exit."""
    for x in (33.5, 61.5):
        player.click_tile(x, 28)
        player.wait(0.2)
    assert player.state.won


def win(player, yard, seconds=2):
    play_a_while(player, yard, seconds=seconds)
    finish(player)


def folder_contents(home):
    """Return the bytes of every file in the player's folder but the locks, by relative path."""
    files = (path for path in home.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in files}
