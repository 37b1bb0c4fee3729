"""The positions that rules hold handles to, and the one board on which they are looked at.

A `Scene` keeps only what it takes to set a position up again, so making one costs about as much as
calling a predicate. The `Stage` sets its board to whichever scene a rule asks about.
"""

from typing import Any

import cython

from chess_expert.errors import RuleError
from chess_expert.perception import names
from chess_expert.search import geometry
from kb.terms import Compound, Term, Var
from kb.writer import show

if not cython.compiled:
    from chess_expert.search.board import Board
    from chess_expert.search.codes import Kind, Side, lowest
    from chess_expert.search.generator import Generator

MAX_PLIES_AHEAD = 4  # two moves of each side: anything deeper is the search's work
MAX_SCENES = 500_000  # in one consultation; the bundled rules need a few hundred
ONE = 1
EVERY_SQUARE = (1 << 64) - 1
RIGHTS_KEPT = geometry.RIGHTS_KEPT
SIDES, KINDS, SQUARES = names.SIDES, names.KINDS, names.SQUARES
PIECES, MOVES = names.PIECES, names.MOVES


class Scene:
    """`past` is `(move, key before it, earlier past)`, or None where the known game starts."""

    def __init__(self, handle: int, past: Any, ply: int, plies_ahead: int) -> None:
        self.term = Compound(names.POSITION, (handle,))
        self.past = past
        self.ply = ply
        self.plies_ahead = plies_ahead
        self.moves: Any = None  # the legal ones, once they are asked for
        self.successors: dict[int, Scene] = {}  # by move; 0 is a pass, ~square a piece taken off

    def copy(self, board: "Board") -> None:
        self.kinds = [board.both(kind) for kind in range(1, 7)]
        self.black = board.pieces[8]
        self.side = board.side
        self.rights = board.rights
        self.en_passant = board.en_passant
        self.clock = board.clock
        self.key = board.key


class Stage:
    def __init__(self) -> None:
        self.board = Board()
        self.generator = Generator(self.board)
        self.scenes: dict[int, Scene] = {}
        self.handles = 0  # never reused, as a user's rules may table or assert them
        self.shown: Any = None

    def add(self, board: "Board", past: Any, ply: int, plies_ahead: int) -> Scene:
        if len(self.scenes) >= MAX_SCENES:
            raise RuleError(f"the rules may look at no more than {MAX_SCENES:,} positions")
        self.handles += 1
        scene = Scene(self.handles, past, ply, plies_ahead)
        scene.copy(board)
        self.scenes[self.handles] = scene
        return scene

    def show(self, position: Term) -> Scene:
        """Set the board to a position, and return its scene."""
        scene: Any = None
        if type(position) is Compound and position.functor == names.POSITION and position.args:
            handle = position.args[0]
            scene = self.scenes.get(handle) if type(handle) is int else None
        if scene is None:
            given = "an unbound variable" if isinstance(position, Var) else show(position)
            raise RuleError(f"a board predicate's first argument must be a position, not {given}")
        found: Scene = scene
        if found is not self.shown:
            self.board.arrange(
                found.kinds, found.black, found.side, found.rights, found.en_passant, found.clock
            )
            self.shown = found
        return found

    def layout(self, position: Term) -> tuple[list[int], int, int, int, int]:
        """Return the bitboards of the kinds and of Black, the side, rights and en passant."""
        scene = self.show(position)
        return scene.kinds, scene.black, scene.side, scene.rights, scene.en_passant

    def successor(self, scene: Scene, move: int) -> Scene:
        """Return the scene after a legal move or a pass in `scene`, which is on the board."""
        if move not in scene.successors:
            # What the opponent threatens is part of the position, so a first pass is free.
            ahead = scene.plies_ahead + (1 if move or scene.plies_ahead else 0)
            if ahead > MAX_PLIES_AHEAD:
                raise RuleError(f"a rule looks no more than {MAX_PLIES_AHEAD} plies ahead")
            self.shown = None
            if move:
                self.board.make(move)
            else:
                self.board.pass_turn()
            next_scene = self.add(self.board, (move, scene.key, scene.past), scene.ply + 1, ahead)
            scene.successors[move] = next_scene
            if move:
                self.board.unmake(move)
            else:
                self.board.take_turn_back()
            self.shown = scene
        return scene.successors[move]

    def lacking(self, scene: Scene, square: int) -> Any:
        """Return `scene` less a piece, or None if a king could then be taken."""
        if ~square not in scene.successors:
            board = self.board
            other = board.side ^ Side.BLACK
            king = lowest(board.pieces[other | Kind.KING])
            if board.attackers(king, board.side, board.occupied() ^ ONE << square):
                return None
            self.shown = None
            board.lift(square)
            board.rights &= RIGHTS_KEPT[square]
            if square == board.en_passant ^ 8:
                board.en_passant = 0
            scene.successors[~square] = self.add(board, scene.past, scene.ply, scene.plies_ahead)
            self.show(scene.term)
        return scene.successors[~square]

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
            found &= self.board.both(KINDS.get(kind, 7))
        return found

    def moves_like(self, scene: Scene, pattern: Term) -> list[int]:
        """Return the legal moves of `scene`, which is on the board, that unify with `pattern`."""
        if scene.moves is None:
            scene.moves = self.generator.legal_moves()
        legal: list[int] = scene.moves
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
