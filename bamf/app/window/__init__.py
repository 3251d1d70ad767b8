"""The operating system's window: GL or CPU drawing, frame pacing and start-up."""
