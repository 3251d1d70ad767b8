"""This package shows the level that is being edited, and the marks on top of it."""
