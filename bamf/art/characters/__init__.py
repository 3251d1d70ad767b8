"""This package draws the thief, the guards and the captives by skeletal animation."""
