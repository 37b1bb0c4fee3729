"""The searches of the lower levels, written to be read: minimax, alpha-beta, and piece values.

Each search returns a value for the side to move, and the move that gets it. Both are in negamax
form: what is good for one side is as bad for the other, so one function serves both, and a value
changes its sign as it passes up the tree. Moves are the kernel's integers, for speed.
"""

from collections.abc import Callable
from random import Random

import chess

from chess_expert.search.constants import Value
from chess_expert.search.conversion import kernel_board
from chess_expert.search.move_generation import MoveGenerator

PieceValue = Callable[[chess.PieceType, chess.Square], int]  # the square as White sees the board

MATERIAL = {
    chess.PAWN: 100,
    chess.KNIGHT: 300,
    chess.BISHOP: 300,
    chess.ROOK: 500,
    chess.QUEEN: 900,
    chess.KING: 0,
}
# Round numbers that state the textbook's advice, not tuned.
CENTRE_BONUS = {chess.KNIGHT: 10, chess.BISHOP: 5, chess.QUEEN: 2}  # for each step inwards
PAWN_STEP = 3  # for each rank gained, and as much again for each file from the edge
SEVENTH_RANK = 20
KING_EXPOSURE = 10  # for each step from the knight's file of the home rank

POLL_NODES = 1024

INFINITY = 1_000_000
NO_MOVE = 0


def material(kind: chess.PieceType, _square: chess.Square) -> int:
    return MATERIAL[kind]


def piece_square(kind: chess.PieceType, square: chess.Square) -> int:
    """Return a piece's value on a square.

    Pawns advance, rooks like the seventh rank, the king hides, and the rest seek the centre.
    """
    file, rank = square % 8, square // 8
    files_in, ranks_in = min(file, 7 - file), min(rank, 7 - rank)
    if kind == chess.PAWN:
        bonus = PAWN_STEP * (rank - 1) * (1 + files_in)
    elif kind == chess.ROOK:
        bonus = SEVENTH_RANK if rank == 6 else files_in
    elif kind == chess.KING:
        bonus = -KING_EXPOSURE * (rank + abs(files_in - 1))
    else:
        bonus = CENTRE_BONUS[kind] * (files_in + ranks_in)
    return MATERIAL[kind] + bonus


class CutOff(Exception):
    """The search was told to stop."""


class GameTree:
    """A position to walk down from and back up to, which keeps its value and counts the moves."""

    def __init__(
        self,
        board: chess.Board,
        piece_value: PieceValue,
        random: Random,
        should_stop: Callable[[], bool],
    ) -> None:
        self.nodes = 0
        self._should_stop = should_stop
        self._kernel = kernel_board(board)
        self._generator = MoveGenerator(self._kernel)
        self._first_moves = sorted(self._generator.legal_moves())
        random.shuffle(self._first_moves)  # which decides among equally good moves
        self._turn = board.turn
        self._piece_values = {
            colour: {
                kind: [piece_value(kind, square if colour else square ^ 56) for square in range(64)]
                for kind in MATERIAL
            }
            for colour in (chess.WHITE, chess.BLACK)
        }
        self._kinds = [board.piece_type_at(square) or 0 for square in chess.SQUARES]
        self._value = sum(
            self._piece_values[piece.color][piece.piece_type][square]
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
            return Value.DRAW
        last = self._path[-1][0]
        self._kernel.unmake(last)
        is_mate = self._generator.gives_check(last)
        self._kernel.make(last)
        return len(self._path) - Value.MATE if is_mate else Value.DRAW

    def capture_priority(self, move: int) -> int:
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
            self._value += self._piece_values[not self._turn][victim][square]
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
        piece_value = self._piece_values[self._turn]
        self._value += piece_value[becomes][target] - piece_value[self._kinds[origin]][origin]
        self._kinds[origin], self._kinds[target] = 0, becomes


def minimax(tree: GameTree, depth: int) -> tuple[int, int]:
    """Try every line of `depth` plies, and expect each side to choose its best."""
    moves = tree.moves()
    if not moves:
        return tree.result(), NO_MOVE
    if depth == 0:
        return tree.estimate(), NO_MOVE
    best, choice = -INFINITY, NO_MOVE
    for move in moves:
        tree.make(move)
        value = -minimax(tree, depth - 1)[0]
        tree.unmake()
        if value > best:
            best, choice = value, move
    return best, choice


def alpha_beta(
    tree: GameTree,
    depth: int,
    alpha: int = -INFINITY,
    beta: int = INFINITY,
    *,
    ordered: bool = False,
) -> tuple[int, int]:
    """Find minimax's value without the lines that cannot change it.

    The mover is already sure of `alpha` elsewhere, and the opponent can hold the mover to `beta`.
    The sooner a good move is tried, the more is cut off, which is what `ordered` is for.
    """
    moves = tree.moves()
    if not moves:
        return tree.result(), NO_MOVE
    if depth == 0:
        return tree.estimate(), NO_MOVE
    if ordered:
        moves.sort(key=tree.capture_priority, reverse=True)
    choice = NO_MOVE
    for move in moves:
        tree.make(move)
        value = -alpha_beta(tree, depth - 1, -beta, -alpha, ordered=ordered)[0]
        tree.unmake()
        if value > alpha:
            alpha, choice = value, move
        if alpha >= beta:
            break  # the opponent will not allow this position, so its other moves do not matter
    return alpha, choice
