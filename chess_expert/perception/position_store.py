"""The positions that rules hold handles to, and the one board on which they are examined.

A `Position` keeps only what it takes to set the board up again, so making one costs about as much
as calling a predicate. The `PositionStore` sets its board to whichever one a rule asks about.
"""

from typing import Any

import cython

from chess_expert.errors import RuleError
from chess_expert.perception import prolog_terms
from chess_expert.search import bitboards
from kb.terms import Compound, Term, Var
from kb.writer import show

if not cython.compiled:
    from chess_expert.search.board import Board, lowest
    from chess_expert.search.constants import Kind, Side
    from chess_expert.search.count.counter import Count
    from chess_expert.search.move_generation import MoveGenerator

MAX_PLIES_AHEAD = 4  # two moves of each side: anything deeper is the search's work
MAX_POSITIONS = 500_000  # for one piece of advice; the bundled rules need a few hundred
ONE = 1
EVERY_SQUARE = (1 << 64) - 1
RIGHTS_KEPT = bitboards.RIGHTS_KEPT
SIDES, KINDS, SQUARES = prolog_terms.SIDES, prolog_terms.KINDS, prolog_terms.SQUARES
PIECES, MOVES = prolog_terms.PIECES, prolog_terms.MOVES


class Position:
    """A position that a rule has a handle to, with just enough to set the board up again.

    `past` is `(move, key before it, earlier past)`, or None where the known game starts. `parent`
    is the position that a rule reached it from, by the `step` that `successors` has it under.
    """

    def __init__(self, handle: int, past: Any, ply: int, plies_ahead: int) -> None:
        self.term = Compound(prolog_terms.POSITION, (handle,))
        self.past = past
        self.ply = ply
        self.plies_ahead = plies_ahead
        self.moves: Any = None  # the legal ones, once they are asked for
        self.mates: Any = None  # the rows of forces_mate/3, likewise
        self.counts: dict[int, tuple[int, int]] = {}  # the net and the best reply, by move
        self.successors: dict[int, Position] = {}  # by move; 0 is a pass, ~square a piece taken off
        self.parent: Any = None
        self.step = 0

    def lead_to(self, step: int, successor: "Position") -> None:
        self.successors[step] = successor
        successor.parent, successor.step = self.term, step

    def copy(self, board: "Board") -> None:
        self.kinds = [board.of_kind(kind) for kind in range(1, 7)]
        self.black = board.pieces[8]
        self.side = board.side
        self.rights = board.rights
        self.en_passant = board.en_passant
        self.clock = board.clock
        self.key = board.key


class PositionStore:
    """Keeps the positions by handle, and sets its one board to whichever a rule asks about."""

    def __init__(self) -> None:
        self.board = Board()
        self.generator = MoveGenerator(self.board)
        self.count = Count(self.board, self.generator)
        self.positions: dict[int, Position] = {}
        self.handles = 0  # never reused, as a user's rules may table or assert them
        self.current: Any = None

    def add(self, board: "Board", past: Any, ply: int, plies_ahead: int) -> Position:
        if len(self.positions) >= MAX_POSITIONS:
            raise RuleError(f"the rules may look at no more than {MAX_POSITIONS:,} positions")
        self.handles += 1
        state = Position(self.handles, past, ply, plies_ahead)
        state.copy(board)
        self.positions[self.handles] = state
        return state

    def select(self, position: Term) -> Position:
        """Set the board to a position, and return it."""
        state: Any = None
        if (
            type(position) is Compound
            and position.functor == prolog_terms.POSITION
            and position.args
        ):
            handle = position.args[0]
            state = self.positions.get(handle) if type(handle) is int else None
        if state is None:
            given = "an unbound variable" if isinstance(position, Var) else show(position)
            raise RuleError(f"a board predicate's first argument must be a position, not {given}")
        found: Position = state
        if found is not self.current:
            self.board.arrange(
                found.kinds, found.black, found.side, found.rights, found.en_passant, found.clock
            )
            self.current = found
        return found

    def layout(self, position: Term) -> tuple[list[int], int, int, int, int]:
        """Return the bitboards of the kinds and of Black, the side, rights and en passant."""
        state = self.select(position)
        return state.kinds, state.black, state.side, state.rights, state.en_passant

    def successor(self, state: Position, move: int) -> Position:
        """Return the position after a legal move or a pass in `state`, which is on the board."""
        # What the opponent threatens is part of the position, so a first pass is free.
        ahead = state.plies_ahead + (1 if move or state.plies_ahead else 0)
        if move not in state.successors:
            if ahead > MAX_PLIES_AHEAD:
                raise RuleError(f"a rule looks no more than {MAX_PLIES_AHEAD} plies ahead")
            self.current = None
            if move:
                self.board.make(move)
            else:
                self.board.make_null_move()
            next_state = self.add(self.board, (move, state.key, state.past), state.ply + 1, ahead)
            state.lead_to(move, next_state)
            if move:
                self.board.unmake(move)
            else:
                self.board.unmake_null_move()
            self.current = state
        found: Position = state.successors[move]
        found.plies_ahead = min(found.plies_ahead, ahead)  # a searched line may have come nearer
        return found

    def follow(self, position: Term, move: int) -> Term:
        """Return the position after a move of a searched line. Rules may look ahead from both."""
        state = self.select(position)
        state.plies_ahead = 0
        following = self.successor(state, move)
        following.plies_ahead = 0
        return following.term

    def without_piece(self, state: Position, square: int) -> Any:
        """Return `state` less a piece, or None if a king could then be taken."""
        if ~square not in state.successors:
            board = self.board
            other = board.side ^ Side.BLACK
            king = lowest(board.pieces[other | Kind.KING])
            if board.attackers(king, board.side, board.occupied() ^ ONE << square):
                return None
            self.current = None
            board.remove(square)
            board.rights &= RIGHTS_KEPT[square]
            if square == board.en_passant ^ 8:
                board.en_passant = 0
            state.lead_to(~square, self.add(board, state.past, state.ply, state.plies_ahead))
            self.select(state.term)
        return state.successors[~square]

    def piece(self, square: int) -> Term:
        return PIECES[self.board.squares[square] << 6 | square]

    def pieces_like(self, pattern: Term) -> int:
        """Return the squares of the pieces that may unify with `pattern`."""
        if type(pattern) is Var:
            return self.board.occupied()
        if type(pattern) is not Compound or pattern.functor != "piece" or len(pattern.args) != 3:
            return 0
        side, kind, square = pattern.args
        found = squares_like(square) & self.board.occupied()
        if type(side) is str:
            index = SIDES.get(side, 7)  # no piece has the number 7
            found &= self.board.pieces[index]
        if type(kind) is str:
            found &= self.board.of_kind(KINDS.get(kind, 7))
        return found

    def legal_moves(self, state: Position) -> list[int]:
        """Return the legal moves of `state`, which is on the board."""
        if state.moves is None:
            state.moves = self.generator.legal_moves()
        legal: list[int] = state.moves
        return legal

    def moves_like(self, state: Position, pattern: Term) -> list[int]:
        """Return the legal moves of `state`, which is on the board, that unify with `pattern`."""
        legal = self.legal_moves(state)
        if type(pattern) is Var:
            return legal
        move = MOVES.get(pattern, 0) if type(pattern) is str else 0
        return [move] if move in legal else []


def squares_like(pattern: Term) -> int:
    if type(pattern) is Var:
        return EVERY_SQUARE
    if type(pattern) is not str or pattern not in SQUARES:
        return 0
    square = SQUARES[pattern]
    return ONE << square
