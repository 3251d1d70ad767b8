"""These are the editor's widgets, which know nothing of levels."""
