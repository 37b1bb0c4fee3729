"""Playing chess: the levels from a random mover to the full search, and a coached game."""
