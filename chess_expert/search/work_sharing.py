"""How threads that search the same tree share out its moves, after ABDADA.

A thread claims each move that it searches, unless that is a node's first. Another puts a claimed
move off until it has tried the rest. If the move has been refuted by then, it takes the score.
The transposition table would not do for that, since two threads seldom reduce a move alike.

A move is known by the key of the position after it. An entry is `key >> 24 << 24` while the move is
claimed, and gains `depth << 16 | score + Value.INFINITE` once it is refuted.
"""

from array import array

import cython

if not cython.compiled:
    from chess_expert.search.constants import Value

SLOTS = 1 << 15


class Claims:
    """The moves that some thread is searching, or has lately refuted."""

    def __init__(self) -> None:
        self.entries = array("Q", [0]) * SLOTS

    def claim(self, key: int) -> None:
        self.entries[key & (SLOTS - 1)] = key >> 24 << 24

    def is_claimed(self, key: int) -> bool:
        return self.entries[key & (SLOTS - 1)] == key >> 24 << 24

    def release(self, key: int) -> None:
        self.entries[key & (SLOTS - 1)] = 0

    def refute(self, key: int, depth: int, score: int) -> None:
        """Release a move, and keep its score. A mate's is not kept, as it depends on the ply."""
        if -Value.WON_BOUND < score < Value.WON_BOUND:
            self.entries[key & (SLOTS - 1)] = key >> 24 << 24 | depth << 16 | score + Value.INFINITE
        else:
            self.release(key)

    def ceiling(self, key: int, depth: int) -> int:
        """Return the most that a move is worth at `depth`, as far as any thread has found."""
        entry = self.entries[key & (SLOTS - 1)]
        score = entry & 0xFFFF
        searched = entry >> 16 & 255
        if (entry ^ key) >> 24 or searched < depth or not score:
            return Value.INFINITE
        return score - Value.INFINITE
