"""The guards' rules: what they perceive, what they decide, and how they walk."""
