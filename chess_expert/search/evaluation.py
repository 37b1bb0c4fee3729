"""The worth of a quiet position: material and piece squares, tapered from middlegame to ending."""

import cython

from chess_expert.search import weights

if not cython.compiled:
    from chess_expert.search.board import Board
    from chess_expert.search.codes import lowest

MIDDLEGAME = weights.MIDDLEGAME
ENDGAME = weights.ENDGAME
PHASES = weights.PHASES
FULL_PHASE = weights.FULL_PHASE
TEMPO = weights.TEMPO


class Evaluator:
    def __init__(self, board: "Board", weights: object = None) -> None:
        self.board = board

    def evaluate(self) -> int:
        """Return centipawns for the side to move."""
        board = self.board
        middlegame = 0
        endgame = 0
        phase = 0
        men = board.occupied()
        while men:
            square = lowest(men)
            men &= men - 1
            piece = board.squares[square]
            middlegame += MIDDLEGAME[piece << 6 | square]
            endgame += ENDGAME[piece << 6 | square]
            phase += PHASES[piece & 7]
        share = min(phase, FULL_PHASE) * 256 // FULL_PHASE
        blend = middlegame * share + endgame * (256 - share)
        # A shift rounds a negative number alike in C and in Python, which a division does not.
        return ((-blend if board.side else blend) >> 8) + TEMPO
