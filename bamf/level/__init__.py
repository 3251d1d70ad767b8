"""Levels: the model, its text form and the checks on it."""

from bamf.level.checks import check_level
from bamf.level.files import load_level, shipped_levels
from bamf.level.model import Level, Post
from bamf.level.parse import parse_level

__all__ = ["Level", "Post", "check_level", "load_level", "parse_level", "shipped_levels"]
