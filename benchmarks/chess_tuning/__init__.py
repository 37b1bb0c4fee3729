"""Fitting the weights of the chess evaluation to self-play."""
