"""Training the network that evaluates positions for the chess search."""
