"""This package is the level editor, `bamf edit`.

The level's text is the only model: every edit is a change to the text, and the picture is drawn from it.
`editor.py` has the main loop, and `workspace.py` lists all that the panels show and the commands change.
"""
