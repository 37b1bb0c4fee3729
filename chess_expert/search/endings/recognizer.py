"""Recognize the positions whose result is certain, so that the search need not look further."""

from array import array
from typing import TYPE_CHECKING

import chess
import cython

from chess_expert.search import bitboards
from chess_expert.search.endings import retrograde

if TYPE_CHECKING:
    from chess_expert.search.endings.tablebases import Tablebases

if not cython.compiled:
    from chess_expert.search.board import Board, lowest, population
    from chess_expert.search.constants import Clock, Kind, Side, Size, Value
    from chess_expert.search.move_generation import MoveGenerator

A_FILE = chess.BB_FILE_A
H_FILE = chess.BB_FILE_H
EDGES = chess.BB_FILE_A | chess.BB_FILE_H | chess.BB_BACKRANKS
LIGHT_SQUARES = bitboards.LIGHT_SQUARES
DISTANCES = bitboards.DISTANCES
PLANES = retrograde.PLANES
PLANE_BYTES = retrograde.PLANE_BYTES
TO_PAWN_MOVE = 3  # the table after those of the pawn, the rook and the queen
CACHE_MASK = (1 << 16) - 1


class Recognizer:
    """Knows the three-man endings, the standard draws and a user's tablebases, for one board.

    `reads` counts the probes of `tablebases`, each of which takes as long as hundreds of nodes.
    """

    def __init__(self, board: "Board", tablebases: "Tablebases | None" = None) -> None:
        self.board = board
        self.generator = MoveGenerator(board)
        self.tablebases = tablebases
        self.most_men = tablebases.most_men if tablebases else 0
        self.reads = 0
        self.has_tables = False
        self.tables = b""
        self.cached_keys = array("Q", [0]) * (CACHE_MASK + 1 if tablebases else 1)
        self.cached_values = array("i", [0]) * len(self.cached_keys)

    def probe(self, ply: int, may_read: bool) -> int:
        """Return the exact score, or `Value.UNKNOWN`. It counts the clock, but no repetitions.

        Without `may_read`, the tablebases give only what they have given before.
        """
        men = population(self.board.occupied())
        if men <= 3:
            return Value.DRAW if self.board.lacks_material() else self.three_men(ply)
        if self.holds_corner(Side.WHITE) or self.holds_corner(Side.BLACK):
            return Value.DRAW
        if men == 4 and self.has_harmless_pair():
            return self.immediate_mate(ply)
        if men <= self.most_men and not self.board.clock and not self.board.rights:
            return self.from_tablebases(ply, may_read)
        return Value.UNKNOWN

    def three_men(self, ply: int) -> int:
        """Score a queen, a rook or a pawn against the bare king."""
        if self.board.rights:  # castling may be the quickest way. The next move ends the right
            return Value.UNKNOWN
        if not self.has_tables:
            with cython.gil:
                self.tables = retrograde.three_man_tables()
                self.has_tables = True
        piece = lowest(self.board.occupied() ^ self.board.of_kind(Kind.KING))
        strong = self.board.squares[piece] & Side.BLACK
        kind = self.board.squares[piece] & 7
        flip = 56 if strong else 0
        index = (
            (piece ^ flip) << 12
            | (lowest(self.board.pieces[strong | Kind.KING]) ^ flip) << 6
            | lowest(self.board.pieces[strong ^ Side.BLACK]) ^ flip
        )
        is_weak = self.board.side != strong
        plies = self.distance(0 if kind == Kind.PAWN else kind - Kind.BISHOP, index, is_weak)
        value = Value.MATE - ply - plies
        if kind == Kind.PAWN and self.board.clock + plies > Clock.FIFTY_MOVES:
            # The quickest mate may come too late, where a slower one resets the clock in time.
            plies = self.distance(TO_PAWN_MOVE, index, is_weak)
            value = Value.WON - ply - plies
        if plies < 0 or (plies and self.board.clock + plies > Clock.FIFTY_MOVES):
            return Value.DRAW
        return -value if is_weak else value

    def distance(self, table: int, index: int, is_weak: bool) -> int:
        """Return the plies that a table gives for a position, which are negative in a draw."""
        start = (2 * table + is_weak) * PLANES * PLANE_BYTES + (index >> 3)
        moves = 0
        for bit in range(PLANES):
            moves |= (self.tables[start + bit * PLANE_BYTES] >> (index & 7) & 1) << bit
        return 2 * moves - 1 - is_weak

    def holds_corner(self, strong: int) -> bool:
        """Is a bare king on or beside the corner of a rook's pawns, which no bishop can attack?

        Then it can always step into the corner, where nothing can check it.
        """
        weak = strong ^ Side.BLACK
        if self.board.pieces[weak] != self.board.pieces[weak | Kind.KING]:
            return False
        pawns = self.board.pieces[strong | Kind.PAWN]
        bishops = self.board.pieces[strong | Kind.BISHOP]
        if not pawns or (pawns & ~A_FILE and pawns & ~H_FILE):
            return False
        corner = (0 if strong else 56) | lowest(pawns) & 7
        bishops &= ~LIGHT_SQUARES if LIGHT_SQUARES >> corner & 1 else LIGHT_SQUARES
        return (
            self.board.pieces[strong] == self.board.pieces[strong | Kind.KING] | pawns | bishops
            and DISTANCES[corner << 6 | lowest(self.board.pieces[weak])] <= 1
        )

    def has_harmless_pair(self) -> bool:
        """Are the two men beside the kings both knights, or a minor piece on each side?"""
        minors = self.board.of_kind(Kind.KNIGHT) | self.board.of_kind(Kind.BISHOP)
        return population(minors) == 2 and (
            not self.board.of_kind(Kind.BISHOP)
            or population(self.board.pieces[self.board.side]) == 2
        )

    def immediate_mate(self, ply: int) -> int:
        """Score a harmless pair: it can mate a king on the edge, but never by force."""
        if self.is_mated():
            return ply - Value.MATE
        if self.board.pieces[self.board.side ^ Side.BLACK | Kind.KING] & EDGES:
            for index in range(Size.MOVES, self.generator.generate(1, True)):
                move = self.generator.moves[index]
                self.board.make(move)
                mates = self.is_mated()
                self.board.unmake(move)
                if mates:
                    return Value.MATE - ply - 1
        return Value.DRAW

    def is_mated(self) -> bool:
        return self.board.checkers() != 0 and self.generator.generate(0, True) == 0

    def from_tablebases(self, ply: int, may_read: bool) -> int:
        slot = self.board.key & CACHE_MASK
        if self.cached_keys[slot] != self.board.key:
            if not may_read:
                return Value.UNKNOWN
            with cython.gil:
                self.cached_values[slot] = self.read()
            self.cached_keys[slot] = self.board.key
        value = self.cached_values[slot]
        if value == Value.WON:
            return value - ply
        if value == -Value.WON:
            return ply - Value.MATE if self.is_mated() else value + ply
        return value

    def read(self) -> int:
        assert self.tablebases is not None
        self.reads += 1
        position = chess.Board(None)
        for square in chess.scan_forward(self.board.occupied()):
            piece = self.board.squares[square]
            position.set_piece_at(square, chess.Piece(piece & 7, piece < Side.BLACK))
        position.turn = self.board.side == Side.WHITE
        position.ep_square = self.board.en_passant or None
        return self.tablebases.value(position)
