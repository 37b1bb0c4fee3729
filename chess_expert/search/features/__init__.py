"""What the evaluation counts in a position."""
