"""`bamf edit`. The text is the only truth: every edit is a change to it, and the picture is drawn from it."""
