"""Levels: their model, the tables of entity types and materials, and the parser of their text."""

from bamf.level.files import find_level, load_level, shipped_levels
from bamf.level.model import Level
from bamf.level.parser.parse import parse_level

__all__ = ["Level", "find_level", "load_level", "parse_level", "shipped_levels"]
