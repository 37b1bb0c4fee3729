"""Which move to try next: the table's, good captures, killers, quiet moves, bad captures.

`merits` runs parallel to the generator's `moves`. `killers` holds two quiet moves a ply that
caused a cut-off, and `history[piece << 6 | target]` how often such a move did anywhere.
"""

from array import array

import cython

if not cython.compiled:
    from chess_expert.search.codes import Size
    from chess_expert.search.exchange import first_gain, static_exchange
    from chess_expert.search.generator import Generator

TABLE_MERIT = 1 << 30
CAPTURE_MERIT = 1 << 28
KILLER_MERIT = 1 << 26
HISTORY_LIMIT = 1 << 24


class Picker:
    def __init__(self, generator: "Generator") -> None:
        self.generator = generator
        self.board = self.generator.board
        self.moves = self.generator.moves
        self.merits = array("i", [0]) * len(self.moves)
        self.killers = array("i", [0]) * (2 * Size.PLIES)
        self.history = array("i", [0]) * 1024

    def prepare(self, ply: int, quiet: bool, favourite: int) -> int:
        """Generate and rate the moves of `ply`, and return where they end."""
        end = self.generator.generate(ply, quiet)
        for index in range(ply * Size.MOVES, end):
            move = self.moves[index]
            self.merits[index] = TABLE_MERIT if move == favourite else self.merit(move, ply)
        return end

    def merit(self, move: int, ply: int) -> int:
        piece = self.board.squares[move & 63]
        if move >> 12 or self.board.victim(move):
            order = first_gain(self.board, move) * 8 - (piece & 7)
            safe = self.board.victim(move) >= piece & 7 or static_exchange(self.board, move) >= 0
            return order + CAPTURE_MERIT if safe else order - CAPTURE_MERIT
        if move == self.killers[2 * ply]:
            return KILLER_MERIT + 1
        if move == self.killers[2 * ply + 1]:
            return KILLER_MERIT
        return self.history[piece << 6 | move >> 6 & 63]

    def pick(self, index: int, end: int) -> int:
        """Bring the best of the moves left to `index` and return it. Most nodes need only one."""
        best = index
        for other in range(index + 1, end):
            if self.merits[other] > self.merits[best]:
                best = other
        move = self.moves[best]
        merit = self.merits[best]
        self.moves[best] = self.moves[index]
        self.merits[best] = self.merits[index]
        self.moves[index] = move
        self.merits[index] = merit
        return move

    def loses_material(self, index: int) -> bool:
        return self.merits[index] < 0

    def reward(self, move: int, ply: int, depth: int) -> None:
        """Remember a move that caused a cut-off, if it was quiet."""
        if move >> 12 or self.board.victim(move):
            return
        if move != self.killers[2 * ply]:
            self.killers[2 * ply + 1] = self.killers[2 * ply]
            self.killers[2 * ply] = move
        slot = self.board.squares[move & 63] << 6 | move >> 6 & 63
        self.history[slot] += depth * depth
        if self.history[slot] > HISTORY_LIMIT:
            for other in range(1024):
                self.history[other] >>= 1
