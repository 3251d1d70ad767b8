"""The thief's rules: movement, collision, the teleport, interaction and combat."""
