"""Correction history: how far searches have lately differed from the static evaluation.

`errors` has three tables: by the pawns, by White's other men and by Black's, each with the side to
move. An entry is a moving average in 256ths of a centipawn.
"""

from array import array

import cython

if not cython.compiled:
    from chess_expert.search.board import Board

SLOTS = 1 << 13  # in each table
MAX_ERROR = 80 << 8


class CorrectionHistory:
    """Corrects the static evaluation by how far recent searches of like positions differed."""

    def __init__(self, board: "Board") -> None:
        self.board = board
        self.errors = array("i", [0]) * (3 * SLOTS)

    def slot(self, table: int) -> int:
        key = self.board.white_key if table else self.board.pawn_key
        if table == 2:
            key ^= self.board.key ^ self.board.pawn_key
        return table * SLOTS + ((key ^ self.board.side) & (SLOTS - 1))

    def corrected(self, evaluation: int) -> int:
        """Add the usual error, and shrink a lead as the fifty-move rule draws near."""
        error = (
            2 * self.errors[self.slot(0)] + self.errors[self.slot(1)] + self.errors[self.slot(2)]
        )
        return (evaluation * (256 - self.board.clock) >> 8) + (error * 3 >> 11)

    def update(self, centipawns: int, depth: int) -> None:
        """Record by how much a search to `depth` differed from the static evaluation."""
        found = max(-300, min(centipawns, 300)) * 256
        for table in range(3):
            error = self.errors[self.slot(table)]
            error += (found - error) * min(depth + 1, 16) >> 8
            self.errors[self.slot(table)] = max(-MAX_ERROR, min(error, MAX_ERROR))
