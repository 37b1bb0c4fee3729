"""The game tree that the simple searches walk. Moves are the kernel's, for speed."""

from collections.abc import Callable
from random import Random

import chess

from chess_expert.search.bridge import kernel_board
from chess_expert.search.codes import Score
from chess_expert.search.generator import Generator
from chess_expert.steps.values import MATERIAL, Worth

POLL_NODES = 1024


class CutOff(Exception):
    """The search was told to stop."""


class Tree:
    """A position to walk down from and back up to, which keeps its value and counts the moves."""

    def __init__(
        self, board: chess.Board, worth: Worth, random: Random, should_stop: Callable[[], bool]
    ) -> None:
        self.nodes = 0
        self._should_stop = should_stop
        self._kernel = kernel_board(board)
        self._generator = Generator(self._kernel)
        self._first_moves = sorted(self._generator.legal_moves())
        random.shuffle(self._first_moves)  # which decides among equally good moves
        self._turn = board.turn
        self._worth = {
            colour: {
                kind: [worth(kind, square if colour else square ^ 56) for square in range(64)]
                for kind in MATERIAL
            }
            for colour in (chess.WHITE, chess.BLACK)
        }
        self._kinds = [board.piece_type_at(square) or 0 for square in chess.SQUARES]
        self._value = sum(
            self._worth[piece.color][piece.piece_type][square]
            * (1 if piece.color == board.turn else -1)
            for square, piece in board.piece_map().items()
        )
        self._path: list[tuple[int, list[int], int]] = []

    def moves(self) -> list[int]:
        """Return the legal moves, or none if neither side has the men to mate."""
        if not self._path:
            return self._first_moves.copy()
        return [] if self._kernel.lacks_material() else self._generator.legal_moves()

    def estimate(self) -> int:
        """Return the worth of the mover's pieces, less that of the other side's."""
        return self._value

    def result(self) -> int:
        """Return the value for the mover of a game that is over. A later mate is less bad."""
        if self._kernel.lacks_material():
            return Score.DRAW
        last = self._path[-1][0]
        self._kernel.unmake(last)
        is_mate = self._generator.gives_check(last)
        self._kernel.make(last)
        return len(self._path) - Score.MATE if is_mate else Score.DRAW

    def promise(self, move: int) -> int:
        """Guess how good a move is: the most valuable victim first, by the least valuable piece."""
        victim, promotion = self._kernel.victim(move), move >> 12
        return 8 * (victim + promotion) - self._kinds[move & 63] if victim or promotion else 0

    def make(self, move: int) -> None:
        self.nodes += 1
        if self.nodes % POLL_NODES == 0 and self._should_stop():
            raise CutOff
        self._path.append((move, self._kinds, self._value))
        self._kinds = self._kinds.copy()
        origin, target = move & 63, move >> 6 & 63
        kind = self._kinds[origin]
        if victim := self._kernel.victim(move):
            square = target if self._kinds[target] else target ^ 8  # else en passant
            self._value += self._worth[not self._turn][victim][square]
            self._kinds[square] = 0
        self._shift(origin, target, move >> 12 or kind)
        if kind == chess.KING and abs(target - origin) == 2:
            corner = origin + 3 if target > origin else origin - 4
            self._shift(corner, (origin + target) // 2, chess.ROOK)
        self._kernel.make(move)
        self._turn, self._value = not self._turn, -self._value

    def unmake(self) -> None:
        move, self._kinds, self._value = self._path.pop()
        self._kernel.unmake(move)
        self._turn = not self._turn

    def _shift(self, origin: int, target: int, becomes: int) -> None:
        worth = self._worth[self._turn]
        self._value += worth[becomes][target] - worth[self._kinds[origin]][origin]
        self._kinds[origin], self._kinds[target] = 0, becomes
