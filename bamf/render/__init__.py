"""Shows a state and its events, and changes nothing: `frame = overlay over (world x light x sight)`."""
