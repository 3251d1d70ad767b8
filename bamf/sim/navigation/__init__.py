"""Where guards can walk, and their shortest routes."""
