"""What the tests share: ways to play levels, drive the game and find stored files."""
