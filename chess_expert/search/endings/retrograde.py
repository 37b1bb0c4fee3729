"""Solve king and queen, rook or pawn against king, by retrograde analysis.

The strong side is White. A position is numbered `piece << 12 | strong king << 6 | weak king`, and a
set of positions is one integer with a bit for each number. To take a move back in all the positions
of a set at once is then a shift and a mask, which is fast without a compiler too.
"""

import struct
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import chess

Positions = int
Level = tuple[Positions, Positions]  # won with White to move, and lost with Black to move
Unmove = Callable[[Positions], Positions]

WEAK_KING, STRONG_KING, PIECE = 1, 64, 4096  # what one square adds to a position's number
PLANES = 5  # bits of a distance in moves
PLANE_BYTES = 64**3 // 8
STRAIGHT, DIAGONAL = (1, -1, 8, -8), (7, -7, 9, -9)


@cache
def three_man_tables() -> bytes:
    """Return the distances to mate with a pawn, a rook and a queen, then those to a pawn's move.

    Each table has `PLANES` bit planes for White to move, lowest first, and as many for Black. A
    distance is 0 in a draw. Otherwise it counts the moves of the side to move, where a Black that
    is mated counts one more.
    """
    analysis = RetrogradeAnalysis()
    rook, queen = analysis.with_piece(STRAIGHT), analysis.with_piece(STRAIGHT + DIAGONAL)
    pawn, pawn_move = analysis.with_pawn(rook, queen)
    return b"".join(plane for table in (pawn, rook, queen, pawn_move) for plane in planes(table))


class RetrogradeAnalysis:
    """Finds an ending's levels. Level n has what White wins within n moves."""

    def __init__(self) -> None:
        rings = [chess.BB_KING_ATTACKS[king] | 1 << king for king in chess.SQUARES]
        apart = from_rows([chess.BB_ALL ^ ring for ring in rings] * 64)
        on_weak_king = from_rows(1 << piece for piece in chess.SQUARES for _ in chess.SQUARES)
        on_strong_king = from_rows(
            chess.BB_ALL * (piece == king) for piece in chess.SQUARES for king in chess.SQUARES
        )
        self.captured = apart & on_weak_king
        self.placed = apart & ~(on_weak_king | on_strong_king)
        self.origins = {
            (man, step): where(man, origins_of(step))
            for man in (WEAK_KING, STRONG_KING, PIECE)
            for step in (STRAIGHT + DIAGONAL if man == PIECE else STRAIGHT)
        }

    def with_piece(self, steps: tuple[int, ...]) -> list[Level]:
        """Return the levels to mate with a piece that slides by `steps`."""
        origins = {step: self.origins[PIECE, step] & self.placed for step in steps}

        def unslide(after: Positions) -> Positions:
            before = 0
            for step in steps:
                front = after
                while front := shifted(front, step * PIECE) & origins[step]:
                    before |= front
            return before

        return self.levels(self.placed, unslide(self.captured), unslide, [])

    def with_pawn(self, rook: list[Level], queen: list[Level]) -> tuple[list[Level], list[Level]]:
        """Return the levels to mate, and those to a move of the pawn that keeps the win."""
        placed = self.placed & where(PIECE, chess.BB_ALL ^ chess.BB_BACKRANKS)
        at_home = placed & where(PIECE, chess.BB_RANK_2)
        last_rank = where(PIECE, chess.BB_RANK_8)
        checks = placed & (self.back(self.captured, PIECE, 7) | self.back(self.captured, PIECE, 9))

        def unpush(after: Positions) -> Positions:
            before = after >> 8 * PIECE & placed
            return before | before >> 8 * PIECE & at_home

        promoting = [  # to a rook where a queen would stalemate
            unpush((lost | queen[min(moves, len(queen) - 1)][1]) & last_rank)
            for moves, (_, lost) in enumerate(rook)
        ]
        to_mate = self.levels(placed, checks, unpush, promoting)
        pushing = unpush(to_mate[-1][1]) | promoting[-1]
        return to_mate, self.levels(placed, checks, lambda after: 0, [pushing])

    def levels(
        self, placed: Positions, checks: Positions, unmove: Unmove, exits: list[Positions]
    ) -> list[Level]:
        """Work back from the mates. `exits[n]` are won in n + 1 moves by leaving the table."""
        legal = placed ^ checks  # with White to move
        open_to_king = legal | self.captured
        losable = placed & (checks | self.king_back(open_to_king, WEAK_KING))  # not stalemate
        found: list[Level] = []
        won = lost = 0
        while True:
            can_escape = self.king_back(open_to_king ^ won, WEAK_KING)
            newly_lost = losable ^ losable & can_escape ^ lost
            lost |= newly_lost
            moves = len(found)
            found.append((won, lost))
            if not newly_lost and moves >= len(exits):
                return found
            before = self.king_back(newly_lost, STRONG_KING) | unmove(newly_lost)
            won |= legal & (before | exits[moves] if moves < len(exits) else before)

    def back(self, after: Positions, man: int, step: int) -> Positions:
        """Return the positions from which one step of a man leads to one of `after`."""
        return shifted(after, step * man) & self.origins[man, step]

    def king_back(self, after: Positions, king: int) -> Positions:
        beside = self.back(after, king, 1) | self.back(after, king, -1)
        row = beside | after
        return beside | self.back(row, king, 8) | self.back(row, king, -8)


def shifted(positions: Positions, places: int) -> Positions:
    return positions >> places if places > 0 else positions << -places


def origins_of(step: int) -> chess.Bitboard:
    """Return the squares from which a step stays on the board."""
    return sum(
        1 << square
        for square in chess.SQUARES
        if 0 <= square + step < 64 and chess.BB_KING_ATTACKS[square] >> square + step & 1
    )


def where(man: int, squares: chess.Bitboard) -> Positions:
    """Return the positions in which a man stands on one of `squares`."""
    if man == WEAK_KING:
        pattern = squares.to_bytes(8, "little")
    else:
        pattern = b"".join(bytes([255 * (squares >> each & 1)]) * (man // 8) for each in range(64))
    return int.from_bytes(pattern * (PLANE_BYTES // len(pattern)), "little")


def from_rows(rows: Iterable[chess.Bitboard]) -> Positions:
    """Make a set from the weak king's squares for each place of the piece and the strong king."""
    return int.from_bytes(struct.pack("<4096Q", *rows), "little")


def planes(levels: list[Level]) -> Iterator[bytes]:
    """Yield the bit planes of the first level that has each position, for White and for Black."""
    for sets in ([won for won, _ in levels[1:]], [lost for _, lost in levels]):
        bits, earlier = [0] * PLANES, 0
        for distance, positions in enumerate(sets, 1):
            added, earlier = positions ^ earlier, positions
            for bit in range(PLANES):
                if distance >> bit & 1:
                    bits[bit] |= added
        yield from (plane.to_bytes(PLANE_BYTES, "little") for plane in bits)
