"""Perft: count the legal lines from a position, to test the move generator."""

from collections.abc import Mapping
from dataclasses import dataclass

import chess

from chess_expert.errors import check_type
from chess_expert.notation.positions import AnyPosition, read_position
from chess_expert.search.conversion import decode, kernel_board
from chess_expert.search.move_generation import MoveGenerator
from chess_expert.search.scores import Json
from kb.errors import UsageError

DEFAULT_PERFT_DEPTH = 4  # plies
MAX_PERFT_DEPTH = 20


@dataclass(frozen=True)
class Perft:
    """The number of lines of `depth` plies that start with each move, in the order of UCI names."""

    fen: str
    depth: int
    moves: Mapping[chess.Move, int]

    @property
    def nodes(self) -> int:
        """The number of all the lines."""
        return sum(self.moves.values())

    def to_json(self, *, divide: bool = False) -> Json:
        """Return the count as JSON values. With `divide`, each first move's count is given too."""
        fields: Json = {"fen": self.fen, "depth": self.depth, "nodes": self.nodes}
        if divide:
            fields["moves"] = {move.uci(): count for move, count in self.moves.items()}
        return fields


def perft(position: AnyPosition = chess.STARTING_FEN, depth: int = DEFAULT_PERFT_DEPTH) -> Perft:
    """Count the legal lines of `depth` plies from a position."""
    board = read_position(position).board
    counts = sorted(divide(board, depth).items(), key=lambda pair: pair[0].uci())
    return Perft(board.fen(), depth, dict(counts))


def divide(board: chess.Board, depth: int) -> dict[chess.Move, int]:
    """Count the legal lines of `depth` plies from a valid board, by their first move."""
    check_type("depth", depth, int, "a whole number")
    if not 1 <= depth <= MAX_PERFT_DEPTH:
        raise UsageError(f"the depth of a move count is 1 to {MAX_PERFT_DEPTH}, not {depth!r}")
    kernel = kernel_board(board)
    generator = MoveGenerator(kernel)
    counts = {}
    for move in generator.legal_moves():
        kernel.make(move)
        counts[decode(move)] = generator.perft(depth - 1, lambda: None)
        kernel.unmake(move)
    return counts
