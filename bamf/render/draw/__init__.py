"""Drawing primitives: draw lists, chunk caches, the UI canvas, text, colours, strokes and ray casts."""
