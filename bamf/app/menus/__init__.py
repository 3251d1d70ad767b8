"""The menu pages."""
