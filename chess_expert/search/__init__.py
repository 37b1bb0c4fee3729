"""Calculation. The modules with a .pxd are the kernel; the rest speak python-chess for it."""

from chess_expert.search.board import COMPILED
from chess_expert.search.counting import perft
from chess_expert.search.deepening import MAX_DEPTH, Analysis, Thinker, Thought, analyse
from chess_expert.search.line import Line
from chess_expert.search.terms import Term, terms
from chess_expert.search.weights import EXCHANGE_VALUES

__all__ = [
    "COMPILED",
    "EXCHANGE_VALUES",
    "MAX_DEPTH",
    "Analysis",
    "Line",
    "Term",
    "Thinker",
    "Thought",
    "analyse",
    "perft",
    "terms",
]
