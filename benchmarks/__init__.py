"""Measurements that are too slow, or need too much, for `bamf bench`."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
