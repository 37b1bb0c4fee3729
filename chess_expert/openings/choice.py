"""Whether advice stays in the book, once the search has had its say."""

from collections.abc import Sequence

import chess

from chess_expert.consultation import Candidate
from chess_expert.search import Analysis
from chess_expert.verification import winning_chance

BOOK_IDEAS = "book_move", "opening_line"
CLEARLY_WORSE = 5  # points of winning chance: about half a pawn in a level position


def book_choice(candidates: Sequence[Candidate], analysis: Analysis) -> chess.Move | None:
    """Return the book move that the rules weigh most, of those that are not clearly worse.

    Without a search the master's first move stands, whether it is in a book or not.
    """
    best = analysis.best
    weights = {
        candidate.move: weight
        for candidate in (candidates if best else candidates[:1])
        for weight in sorted(x.centipawns for x in candidate.reasons if x.idea in BOOK_IDEAS)
    }
    for move in sorted(weights, key=lambda move: -weights[move]):
        if best is None:
            return move
        line = analysis.lines[move]
        if best.mate is not None or line.mate is not None:
            if line.mate == best.mate:
                return move
        elif winning_chance(best) - winning_chance(line) < CLEARLY_WORSE:
            return move
    return None
