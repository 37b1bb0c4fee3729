"""What earlier searches found out about positions.

An entry is two words: the position's key, then `move | bound << 16 | depth << 18 | score << 26`,
with the score raised by `Score.INFINITE` to keep it positive. A newer entry replaces an older.
"""

from array import array

import cython

if not cython.compiled:
    from chess_expert.search.codes import Bound, Score


class Table:
    """`probe` leaves what it finds in `move`, `bound`, `depth` and `score`."""

    def __init__(self, bits: int) -> None:
        self.words = array("Q", [0]) * (2 << bits)
        self.mask = (1 << bits) - 1
        self.move = 0
        self.bound = 0
        self.depth = 0
        self.score = 0

    def probe(self, key: int, ply: int) -> bool:
        slot = (key & self.mask) << 1
        if self.words[slot] != key:
            return False
        entry = self.words[slot + 1]
        self.move = entry & 0xFFFF
        self.bound = entry >> 16 & 3
        self.depth = entry >> 18 & 255
        score = entry >> 26
        self.score = shift_mate(score - Score.INFINITE, -ply)
        return True

    def settles(self, depth: int, alpha: int, beta: int) -> bool:
        """Does the entry last found make a search to `depth` in this window needless?"""
        if self.depth < depth:
            return False
        if self.score >= beta:
            return self.bound != Bound.UPPER
        return self.score <= alpha and self.bound != Bound.LOWER

    def store(self, key: int, ply: int, move: int, bound: int, depth: int, score: int) -> None:
        slot = (key & self.mask) << 1
        if not move and self.words[slot] == key:
            move = self.words[slot + 1] & 0xFFFF
        raised = shift_mate(score, ply) + Score.INFINITE
        self.words[slot] = key
        self.words[slot + 1] = raised << 26 | depth << 18 | bound << 16 | move


def shift_mate(score: int, plies: int) -> int:
    """The search counts a mate from the root, but the table from the position that it stores."""
    if score > Score.MATE_BOUND:
        return score + plies
    if score < -Score.MATE_BOUND:
        return score - plies
    return score
