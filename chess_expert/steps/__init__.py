"""The classic steps from a random mover to a chess engine, written to be read."""

from chess_expert.steps.ladder import DEFAULT_DEPTH, STEPS, Choice, Step

__all__ = ["DEFAULT_DEPTH", "STEPS", "Choice", "Step"]
