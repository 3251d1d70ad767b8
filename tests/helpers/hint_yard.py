"""This is a bright one-screen level with a hint and no guard, for the tests of menus and scenes."""

from helpers.support import BRIGHT, level_text, shaft

ROWS = shaft(28, ".@.......h.......................$...........................>..\n" + ("#" * 64 + "\n") * 7)
HINT_YARD = level_text(ROWS, 'h = hint radius=2 text="{jump} jumps"', f"{BRIGHT}\nview: 64")


def win_the_yard(player, dawdle=0.0):
    player.click_tile(33.5, 28)
    player.wait(0.3 + dawdle)
    player.click_tile(61.5, 28)
    player.wait(0.3)
    assert player.state.won
