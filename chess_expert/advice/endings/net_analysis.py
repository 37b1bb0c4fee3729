"""Work out how a king, a bishop and a second minor piece force a lone king into a net.

This is retrograde analysis, but from a goal that the rules state, and for only so many moves. A
placement of the three men is numbered `king << 11 | bishop >> 1 << 6 | partner`, as the bishop has
only 32 squares. A set of positions has a bitboard of the lone king's squares for each placement.
"""

import cython

from chess_expert.search import bitboards

if not cython.compiled:
    from chess_expert.search.board import bishop_attacks, lowest

ONE = 1
PLACEMENTS = 1 << 17
NOT_A_FILE, NOT_H_FILE = bitboards.NOT_A_FILE, bitboards.NOT_H_FILE
ALL = bitboards.ALL
KING_ATTACKS, KNIGHT_ATTACKS = bitboards.KING_ATTACKS, bitboards.KNIGHT_ATTACKS


def placement(king: int, bishop: int, partner: int) -> int:
    return king << 11 | bishop >> 1 << 6 | partner


def empty_set() -> memoryview:
    return memoryview(bytearray(8 * PLACEMENTS)).cast("Q")


def around(squares: int) -> int:
    """Return the squares that are a king's step from one of `squares`."""
    beside = (squares & NOT_H_FILE) << 1 | (squares & NOT_A_FILE) >> 1
    return (beside | (beside | squares) << 8 | (beside | squares) >> 8) & ALL


class NetAnalysis:
    """Numbers the positions in which the lone king is to move, by the round that reaches them.

    Round 1 is mate. `step_back` adds a round, and `aim_at` changes the goal of later rounds.
    """

    def __init__(self, is_light: bool, has_knight: bool) -> None:
        self.is_light, self.has_knight = is_light, has_knight
        self.round = 1
        self.rounds = memoryview(bytearray(PLACEMENTS * 64))
        self.men = empty_set()
        self.unguarded = empty_set()
        self.won = empty_set()  # with the three men to move
        self.lost = empty_set()  # with the lone king to move
        self.fresh = empty_set()  # lost since the last round
        self.reached = empty_set()  # lost, for this goal or another
        self.find_mates()

    def bishop_of(self, index: int) -> int:
        pair = index >> 6 & 31
        return pair << 1 | (pair >> 2 & 1) ^ self.is_light

    def partner_attacks(self, square: int, men: int) -> int:
        return KNIGHT_ATTACKS[square] if self.has_knight else bishop_attacks(square, men)

    def standing_room(self, index: int) -> int:
        """Return the squares on which the lone king can stand when it is to move."""
        return ALL ^ (self.men[index] | KING_ATTACKS[index >> 11])

    def find_mates(self) -> None:
        for index in range(PLACEMENTS):
            king, bishop, partner = index >> 11, self.bishop_of(index), index & 63
            if king in (bishop, partner) or bishop == partner:
                continue
            men = ONE << king | ONE << bishop | ONE << partner
            guarded = KING_ATTACKS[king] | bishop_attacks(bishop, men)
            guarded |= self.partner_attacks(partner, men)
            self.men[index], self.unguarded[index] = men, ALL ^ guarded
            self.add(index, self.standing_room(index) & guarded & ~around(ALL ^ guarded))

    def add(self, index: int, squares: int) -> None:
        """Note that the lone king on `squares` cannot keep out of the present goal."""
        self.fresh[index] = squares & ~self.lost[index]
        self.lost[index] |= squares
        squares &= ~self.reached[index]
        self.reached[index] |= squares
        while squares:
            self.rounds[index << 6 | lowest(squares)] = self.round
            squares &= squares - 1

    def step_back(self) -> None:
        """Add the positions that are one move further from the goal."""
        self.round += 1
        for index in range(PLACEMENTS):
            if self.fresh[index]:
                self.take_back(index, self.fresh[index])
        for index in range(PLACEMENTS):
            unguarded = self.unguarded[index]
            self.won[index] &= unguarded & ~self.men[index]
            escapes = unguarded & ~self.won[index]
            self.add(index, self.standing_room(index) & around(unguarded) & ~around(escapes))

    def take_back(self, index: int, squares: int) -> None:
        """Mark as won, with the lone king on `squares`, each placement a move before this one."""
        king, bishop, partner = index >> 11, self.bishop_of(index), index & 63
        men = self.men[index]
        origins = KING_ATTACKS[king] & ~men
        while origins:
            self.won[placement(lowest(origins), bishop, partner)] |= squares
            origins &= origins - 1
        origins = bishop_attacks(bishop, men) & ~men
        while origins:
            self.won[placement(king, lowest(origins), partner)] |= squares
            origins &= origins - 1
        origins = self.partner_attacks(partner, men) & ~men
        while origins:
            self.won[placement(king, bishop, lowest(origins))] |= squares
            origins &= origins - 1

    def aim_at(self, nets: list[tuple[int, int]]) -> None:
        """Make it the goal to close one of some nets, in a position that is already reached.

        A net is a pen that the lone king cannot walk out of, and the posts for the bishop.
        """
        for index in range(PLACEMENTS):
            self.won[index] = self.lost[index] = 0
        for pen, posts in nets:
            for index in range(PLACEMENTS):
                if posts >> self.bishop_of(index) & 1 and self.reached[index] & pen:
                    self.lost[index] |= self.reached[index] & self.shut_in(index, pen)
        self.fresh[:] = self.lost

    def shut_in(self, index: int, pen: int) -> int:
        """Return the squares of `pen` on which the lone king is not in check and has no way out."""
        free = self.unguarded[index] & ~self.men[index]
        outside = free & ~pen
        while around(outside) & free & ~outside:
            outside |= around(outside) & free
        return free & ~outside

    def round_of(self, king: int, bishop: int, partner: int, lone_king: int) -> int:
        """Return the round that reached a position, or 0 if none did."""
        return self.rounds[placement(king, bishop, partner) << 6 | lone_king]
