"""Drivers that light the same scenes as Bamf does with other engines. Each module has a `run(frames, size)`."""
