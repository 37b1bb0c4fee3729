"""Rules are compiled when they first run, which should not come out of a position's time."""

import math
import threading

import chess

from chess_expert.consultation import Consultation
from chess_expert.knowledge import Knowledge
from chess_expert.proving import prepared
from chess_expert.rulebook import Rulebook
from chess_expert.threats import main_threat

# It has captures, checks and threats for both sides, so most rules get past their first condition.
BUSY = "r3k2r/pp3ppp/2n1bn2/q1bpp1B1/2B1P1N1/2NP4/PPP1QPPP/R3K2R w KQkq - 0 11"

_kept = threading.local()


def rulebook_for(knowledge: Knowledge) -> Rulebook:
    """Return this thread's warmed rulebook, so that it loads the rules once for all positions."""
    if getattr(_kept, "knowledge", None) != knowledge:
        _kept.rulebook, _kept.knowledge = warmed(Rulebook(knowledge)), knowledge
    rulebook: Rulebook = _kept.rulebook
    return rulebook


def warmed(rulebook: Rulebook, board: chess.Board | None = None) -> Rulebook:
    """Run the bundled rules once, on `board` if that is all they are wanted for."""
    board = board or chess.Board(BUSY)
    if board.is_valid() and not board.is_game_over():
        consultation = Consultation(rulebook, board, math.inf)
        consultation.rules = list(filter(rulebook.trusts, consultation.rules))
        prepared(consultation.ranking(), consultation)
        main_threat(consultation, None)
    return rulebook
