"""How good a position is for the player whom a search works for.

A score is `(outcome, value, haste)`, and scores compare as tuples do. So a real win outranks any
estimate, then the game's own numbers decide, and then the faster win and the slower loss.
"""

from math import inf

from inference.games.game import DRAW, Ending
from kb.terms import Number

Score = tuple[int, Number, int]
FAR = 1 << 40  # moves, more than any game has
ENDLESS: Score = (DRAW, 0, 0)  # play that goes round for ever
WORST: Score = (-2, -inf, 0)
BEST: Score = (2, inf, 0)


def at_end(ending: Ending, plies: int) -> Score:
    return ending.outcome, ending.utility, ending.outcome * (FAR - plies)


def delayed(score: Score, plies: int) -> Score:
    """Return the score of the same result, so many moves later."""
    return score[0], score[1], score[2] - score[0] * plies


def plies_of(score: Score) -> int:
    """Return how many moves away a win or a loss is."""
    return FAR - abs(score[2])
