"""Drawing primitives: the UI canvas, text, colours, strokes and ray casts."""
