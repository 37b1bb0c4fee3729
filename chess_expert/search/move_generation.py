"""Generate the legal moves of a position.

`moves` has a row of `Size.MOVES` for each ply, so a deeper ply leaves the lists above it alone.
"""

from array import array
from collections.abc import Callable

import cython

from chess_expert.search import bitboards

if not cython.compiled:
    from chess_expert.search.board import Board, bishop_attacks, lowest, rook_attacks
    from chess_expert.search.constants import Kind, Side, Size

ONE = 1
LAST_RANKS = 0xFF00_0000_0000_00FF
KNIGHT_ATTACKS = bitboards.KNIGHT_ATTACKS
KING_ATTACKS = bitboards.KING_ATTACKS
PAWN_ATTACKS = bitboards.PAWN_ATTACKS
LINES = bitboards.LINES
BETWEEN = bitboards.BETWEEN


class MoveGenerator:
    """Generates the legal moves of the position on a board, into a row for each ply."""

    def __init__(self, board: "Board") -> None:
        self.board = board
        self.moves = array("i", [0]) * (Size.MOVES * (Size.PLIES + 1))
        self.end = 0

    def generate(self, ply: int, quiet: bool) -> int:
        """Fill the row of `ply` and return where its moves end.

        Without `quiet`, give only captures and promotions to a queen.
        """
        side = self.board.side
        own = self.board.pieces[side]
        enemy = self.board.pieces[side ^ Side.BLACK]
        occupied = own | enemy
        king = lowest(self.board.pieces[side | Kind.KING])
        checkers = self.board.attackers(king, side ^ Side.BLACK, occupied)
        wanted = ~own if quiet else enemy
        self.end = ply * Size.MOVES

        self.add_king_moves(king, KING_ATTACKS[king] & wanted, occupied ^ ONE << king)
        if checkers & (checkers - 1):
            return self.end
        if quiet and self.board.rights and not checkers:
            self.add_castling(king, occupied)

        allowed = checkers | BETWEEN[king << 6 | lowest(checkers)] if checkers else ~own
        pinned = self.pinned(king, own, enemy)
        men = own ^ ONE << king
        while men:
            origin = lowest(men)
            men &= men - 1
            allowed_here = allowed & LINES[king << 6 | origin] if pinned >> origin & 1 else allowed
            kind = self.board.squares[origin] & 7
            if kind == Kind.PAWN:
                self.add_pawn_moves(origin, allowed_here, enemy, occupied, quiet)
            elif kind == Kind.KNIGHT:
                self.add(origin, KNIGHT_ATTACKS[origin] & allowed_here & wanted)
            else:
                if kind != Kind.ROOK:
                    self.add(origin, bishop_attacks(origin, occupied) & allowed_here & wanted)
                if kind != Kind.BISHOP:
                    self.add(origin, rook_attacks(origin, occupied) & allowed_here & wanted)
        if self.board.en_passant:
            self.add_en_passant(king, occupied)
        return self.end

    def pinned(self, king: int, own: int, enemy: int) -> int:
        """Return the pieces that stand alone between their king and an enemy slider."""
        other = self.board.side ^ Side.BLACK
        queens = self.board.pieces[other | Kind.QUEEN]
        snipers = bishop_attacks(king, enemy) & (self.board.pieces[other | Kind.BISHOP] | queens)
        snipers |= rook_attacks(king, enemy) & (self.board.pieces[other | Kind.ROOK] | queens)
        pinned = 0
        while snipers:
            shield = BETWEEN[king << 6 | lowest(snipers)] & own
            snipers &= snipers - 1
            if not shield & (shield - 1):
                pinned |= shield
        return pinned

    def push(self, move: int) -> None:
        self.moves[self.end] = move
        self.end += 1

    def add(self, origin: int, targets: int) -> None:
        while targets:
            self.push(origin | lowest(targets) << 6)
            targets &= targets - 1

    def add_king_moves(self, king: int, targets: int, occupied: int) -> None:
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            if self.is_safe(target, occupied):
                self.push(king | target << 6)

    def is_safe(self, square: int, occupied: int) -> bool:
        return not self.board.attackers(square, self.board.side ^ Side.BLACK, occupied)

    def add_castling(self, king: int, occupied: int) -> None:
        rights = self.board.rights >> 2 if self.board.side else self.board.rights
        if rights & 1:
            self.add_castle(king, king + 3, 1, occupied)
        if rights & 2:
            self.add_castle(king, king - 4, -1, occupied)

    def add_castle(self, king: int, rook: int, step: int, occupied: int) -> None:
        if (
            not BETWEEN[king << 6 | rook] & occupied
            and self.is_safe(king + step, occupied)
            and self.is_safe(king + 2 * step, occupied)
        ):
            self.push(king | (king + 2 * step) << 6)

    def add_pawn_moves(
        self, origin: int, allowed_here: int, enemy: int, occupied: int, quiet: bool
    ) -> None:
        side = self.board.side
        step = -8 if side else 8
        targets = PAWN_ATTACKS[side << 3 | origin] & enemy
        ahead = ONE << origin + step & ~occupied
        targets |= ahead if quiet else ahead & LAST_RANKS
        if quiet and ahead and origin >> 3 == (6 if side else 1):
            targets |= ONE << origin + 2 * step & ~occupied
        targets &= allowed_here
        if not targets & LAST_RANKS:
            self.add(origin, targets)
            return
        while targets:
            move = origin | lowest(targets) << 6
            targets &= targets - 1
            self.push(move | Kind.QUEEN << 12)
            if quiet:
                self.push(move | Kind.KNIGHT << 12)
                self.push(move | Kind.ROOK << 12)
                self.push(move | Kind.BISHOP << 12)

    def add_en_passant(self, king: int, occupied: int) -> None:
        """Add the legal en passant captures.

        Two pawns leave their squares at once, so pins cannot tell which are legal: the resulting
        position is tested.
        """
        side = self.board.side
        target = self.board.en_passant
        pawns = (
            PAWN_ATTACKS[(side ^ Side.BLACK) << 3 | target] & self.board.pieces[side | Kind.PAWN]
        )
        while pawns:
            origin = lowest(pawns)
            pawns &= pawns - 1
            if self.is_safe(king, occupied ^ ONE << origin ^ ONE << target ^ ONE << (target ^ 8)):
                self.push(origin | target << 6)

    def legal_moves(self) -> list[int]:
        end = self.generate(0, True)
        return [self.moves[index] for index in range(end)]

    def gives_check(self, move: int) -> bool:
        self.board.make(move)
        checkers = self.board.checkers()
        self.board.unmake(move)
        return checkers != 0

    def perft(self, depth: int, poll: Callable[[], object]) -> int:
        """Count the legal lines of `depth` plies. Calls to `poll` let Ctrl-C through."""
        if depth == 0:
            return 1
        start = depth * Size.MOVES
        end = self.generate(depth, True)
        if depth == 1:
            return end - start
        if depth == 4:
            poll()
        count = 0
        for index in range(start, end):
            move = self.moves[index]
            self.board.make(move)
            count += self.perft(depth - 1, poll)
            self.board.unmake(move)
        return count
