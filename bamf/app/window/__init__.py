"""This package wraps the operating system's window: GL or CPU drawing, frame pacing, signals and start-up."""
