"""The transposition table: what earlier searches found out about positions.

An entry is two words. The second is
`move | bound << 16 | depth << 18 | age << 26 | score << 32 | evaluation << 48`, with both scores
raised by `Value.INFINITE` to keep them positive. The first is the position's key xor the second, so
an entry that two threads wrote at once matches no key. Two entries make a bucket, and a new one
replaces the one that is shallower or left from an earlier search.
"""

import cython

from chess_expert.search.bitboards import zeroed

if not cython.compiled:
    from chess_expert.search.constants import Bound, Value

BUCKET_BYTES = 32


class TranspositionTable:
    """A hash table of what earlier searches found about positions.

    `probe` leaves what it finds in `move`, `bound`, `depth`, `score` and `evaluation`. So each
    thread has an object of its own, over the same `memory`.
    """

    def __init__(self, megabytes: int, memory: memoryview | None = None) -> None:
        self.memory = memory or zeroed(megabytes << 20)
        self.buckets = (megabytes << 20) // BUCKET_BYTES
        self.words = self.memory.cast("Q")
        self.age = 0
        self.move = 0
        self.bound = 0
        self.depth = 0
        self.score = 0
        self.evaluation = 0

    def next_age(self) -> None:
        self.age = (self.age + 1) & 63

    def bucket(self, key: int) -> int:
        return ((key >> 32) * self.buckets >> 32) << 2

    def prefetch_bucket(self, key: int) -> None:
        """Have a bucket fetched from memory while the move that leads to it is made."""
        if cython.compiled:
            prefetch(cython.address(self.words[self.bucket(key)]))  # type: ignore  # noqa: F821

    def probe(self, key: int, ply: int) -> bool:
        slot = self.bucket(key)
        entry = self.words[slot + 1]
        if self.words[slot] ^ entry != key:
            entry = self.words[slot + 3]
            if self.words[slot + 2] ^ entry != key:
                return False
        self.move = entry & 0xFFFF
        self.bound = entry >> 16 & 3
        self.depth = entry >> 18 & 255
        score = entry >> 32 & 0xFFFF
        self.score = shift_mate(score - Value.INFINITE, -ply)
        score = entry >> 48
        self.evaluation = score - Value.INFINITE
        return True

    def allows_cutoff(self, depth: int, beta: int) -> bool:
        """Does the entry last found make a null-window search to `depth` needless?"""
        return self.depth >= depth and self.is_better_estimate(beta - 1)

    def is_better_estimate(self, estimate: int) -> bool:
        """Is the score last found nearer to the truth than `estimate`?"""
        return self.bound & (Bound.LOWER if self.score > estimate else Bound.UPPER) != 0

    def store(
        self, key: int, ply: int, move: int, bound: int, depth: int, score: int, evaluation: int
    ) -> None:
        slot = self.bucket(key)
        if self.key_in(slot) != key and (
            self.key_in(slot + 2) == key or self.keep_priority(slot + 2) < self.keep_priority(slot)
        ):
            slot += 2
        if self.key_in(slot) == key:
            if bound != Bound.EXACT and depth + 3 < self.keep_priority(slot):
                return
            if not move:
                move = self.words[slot + 1] & 0xFFFF
        entry = evaluation + Value.INFINITE
        entry = entry << 16 | shift_mate(score, ply) + Value.INFINITE
        entry = (entry << 6 | self.age) << 26 | depth << 18 | bound << 16 | move
        self.words[slot] = key ^ entry
        self.words[slot + 1] = entry

    def key_in(self, slot: int) -> int:
        return self.words[slot] ^ self.words[slot + 1]

    def keep_priority(self, slot: int) -> int:
        """Return an entry's depth, less four for each search that has begun since."""
        depth = self.words[slot + 1] >> 18 & 255
        age = self.words[slot + 1] >> 26 & 63
        return depth - 4 * ((self.age - age) & 63)


def shift_mate(score: int, plies: int) -> int:
    """Move the score of a mate or a certain win by some plies, and return any other score as it is.

    The search counts a mate from the root, but the table from the position that it stores.
    """
    if score > Value.WON_BOUND:
        return score + plies
    if score < -Value.WON_BOUND:
        return score - plies
    return score
