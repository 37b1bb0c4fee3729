"""The static evaluation of a position: its features, their weights, and its terms for a player."""
