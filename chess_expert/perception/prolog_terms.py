"""The Prolog terms by which rules name the things on a board.

A position is the handle `position(N)`, a move is an atom in UCI notation (`g1f3`), a square is an
atom (`f3`) and a piece is `piece(Side, Kind, Square)`. The tables go by the kernel's numbers.
"""

import chess

from chess_expert.search.constants import Kind, Side
from kb.terms import Compound, Term

Rows = list[tuple[Term | None, ...]]  # what a predicate gives; None leaves an argument alone

POSITION = "position"
SIDE_NAMES = {side.value: side.name.lower() for side in Side}
SIDES = {name: side for side, name in SIDE_NAMES.items()}
KIND_NAMES = ["", *(kind.name.lower() for kind in Kind)]
KINDS = {name: kind for kind, name in enumerate(KIND_NAMES) if name}
SQUARE_NAMES = list(chess.SQUARE_NAMES)
SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}
PIECES = {
    (side | kind) << 6 | square: Compound("piece", (side_name, kind_name, square_name))
    for side_name, side in SIDES.items()
    for kind_name, kind in KINDS.items()
    for square_name, square in SQUARES.items()
}
MOVE_NAMES = {
    origin | target << 6 | kind << 12: first + second + letter
    for first, origin in SQUARES.items()
    for second, target in SQUARES.items()
    for kind, letter in ((0, ""), (2, "n"), (3, "b"), (4, "r"), (5, "q"))
    if not kind or first[1] + second[1] in ("78", "21")
}
MOVES = {name: move for move, name in MOVE_NAMES.items()}


def is_handle(term: Term) -> bool:
    return isinstance(term, Compound) and term.functor == POSITION


def piece_of(term: Term) -> tuple[chess.Piece, chess.Square] | None:
    """Return the piece and the square that `term` names, if it is a whole piece term."""
    match term:
        case Compound("piece", (str(side), str(kind), str(square))):
            if side in SIDES and kind in KINDS and square in SQUARES:
                return chess.Piece(KINDS[kind], side == "white"), SQUARES[square]
    return None


def piece_term(board: chess.Board, square: chess.Square) -> Term:
    """Return the term for the piece that stands on a square."""
    side = Side.WHITE if board.color_at(square) else Side.BLACK
    return PIECES[(side | (board.piece_type_at(square) or 0)) << 6 | square]
