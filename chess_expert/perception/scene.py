"""One position as the rules see it.

A position is the handle `position(N)`, a move is an atom in UCI notation (`g1f3`), a square is an
atom (`f3`) and a piece is `piece(Side, Kind, Square)`.
"""

from collections.abc import Callable, Iterable
from functools import cached_property

import chess

from chess_expert.search import Calculator
from kb.terms import Compound, Term

POSITION = "position"
SIDES = ("black", "white")  # by python-chess's colour
KINDS = {kind: chess.piece_name(kind) for kind in chess.PIECE_TYPES}
SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}
PIECES = {
    (colour, kind, square): Compound("piece", (SIDES[colour], KINDS[kind], name))
    for colour in chess.COLORS
    for kind in KINDS
    for name, square in SQUARES.items()
}

Row = tuple[Term, ...]
Relation = Callable[["Scene"], Iterable[Row]]


def piece_of(term: Term) -> tuple[chess.Piece, chess.Square] | None:
    """Return the piece and the square that `term` names, if it is a whole piece term."""
    match term:
        case Compound("piece", (str(side), str(kind), str(square))):
            if side in SIDES and kind in KINDS.values() and square in SQUARES:
                return chess.Piece(chess.PIECE_NAMES.index(kind), side == "white"), SQUARES[square]
    return None


def index_key(term: Term) -> str | None:
    """Return the atom that rows are looked up by: a piece is known by its square."""
    if isinstance(term, Compound) and term.functor == "piece" and len(term.args) == 3:
        term = term.args[2]
    return term if isinstance(term, str) else None


class Scene:
    """Each relation is worked out when a rule first asks for it, and kept."""

    def __init__(
        self,
        handle: int,
        board: chess.Board,
        calculator: Calculator,
        past: tuple[chess.Move, ...],
        plies_ahead: int = 0,
    ) -> None:
        self.term = Compound(POSITION, (handle,))
        self.board = board
        self.calculator = calculator
        self.past = past
        self.plies_ahead = plies_ahead
        self.successors: dict[str, Scene] = {}
        self._rows: dict[Relation, list[Row]] = {}
        self._indexes: dict[tuple[Relation, int], dict[str | None, list[Row]]] = {}

    @cached_property
    def moves(self) -> dict[str, chess.Move]:
        """The legal moves, by their atoms."""
        return {move.uci(): move for move in self.calculator.legal_moves(self.board)}

    def piece(self, square: chess.Square) -> Compound:
        """Return the piece on an occupied square."""
        kind = self.board.piece_type_at(square)
        assert kind is not None
        return PIECES[bool(self.board.occupied_co[chess.WHITE] >> square & 1), kind, square]

    def select(self, relation: Relation, pattern: Row) -> list[Row]:
        """Return rows of `relation`, among them all that unify with `pattern`."""
        if relation not in self._rows:
            self._rows[relation] = list(relation(self))
        for column, term in enumerate(pattern):
            if key := index_key(term):
                return self._index(relation, column).get(key, [])
        return self._rows[relation]

    def _index(self, relation: Relation, column: int) -> dict[str | None, list[Row]]:
        if (relation, column) not in self._indexes:
            index: dict[str | None, list[Row]] = {}
            for row in self._rows[relation]:
                index.setdefault(index_key(row[column]), []).append(row)
            self._indexes[relation, column] = index
        return self._indexes[relation, column]
