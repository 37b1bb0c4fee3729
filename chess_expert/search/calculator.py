"""The kernel's answers about single positions: legal moves, checks, exchanges and move counts."""

import chess

from chess_expert.search.board import Board
from chess_expert.search.bridge import arrange, decode, encode, kernel_board
from chess_expert.search.exchange import played_exchange, static_exchange
from chess_expert.search.generator import Generator
from kb.errors import HornbookError

MAX_PERFT_DEPTH = 20


class Calculator:
    """A board is set up once for a run of questions, so it must not change between them."""

    def __init__(self) -> None:
        self._kernel = Board()
        self._generator = Generator(self._kernel)
        self._board: chess.Board | None = None

    def _turn_to(self, board: chess.Board) -> None:
        if board is not self._board:
            arrange(self._kernel, board)
            self._board = board

    def legal_moves(self, board: chess.Board) -> list[chess.Move]:
        self._turn_to(board)
        return [decode(move) for move in self._generator.legal_moves()]

    def captures(self, board: chess.Board) -> list[chess.Move]:
        self._turn_to(board)
        return [decode(move) for move in self._generator.legal_moves() if self._kernel.victim(move)]

    def gives_check(self, board: chess.Board, move: chess.Move) -> bool:
        self._turn_to(board)
        return self._generator.gives_check(encode(move))

    def exchange(self, board: chess.Board, move: chess.Move) -> int:
        """Return what the legal `move` wins once the legal captures on its square are over."""
        self._turn_to(board)
        return played_exchange(self._generator, encode(move), 0)

    def static_exchange(self, board: chess.Board, attacker: int, target: int) -> int:
        """Return what one piece would win by taking another, whoever's turn it is."""
        self._turn_to(board)
        return static_exchange(self._kernel, attacker | target << 6)


def perft(board: chess.Board, depth: int) -> dict[chess.Move, int]:
    """Count the legal lines of `depth` plies, by their first move."""
    if not 1 <= depth <= MAX_PERFT_DEPTH:
        raise HornbookError(f"the depth of a move count is 1 to {MAX_PERFT_DEPTH}, not {depth}")
    kernel = kernel_board(board)
    generator = Generator(kernel)
    counts = {}
    for move in generator.legal_moves():
        kernel.make(move)
        counts[decode(move)] = generator.perft(depth - 1, lambda: None)
        kernel.unmake(move)
    return counts
