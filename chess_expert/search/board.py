"""The search's board: a position in bitboards, on which moves are made and unmade.

`pieces[piece]` is the bitboard of one piece and `pieces[side]` that of a whole side.
`squares[square]` is the piece there, or 0. Each move made pushes the Zobrist key that it replaced
on `keys`, and on `undo` the word `captured | rights << 4 | en_passant << 8 | clock << 14`.
`en_passant` is 0 unless a pawn stands ready to capture there.
"""

from array import array
from collections.abc import Sequence

import cython

from chess_expert.search import bitboards

if not cython.compiled:
    from chess_expert.search.constants import Kind, Side, Size

    def lowest(bits: int) -> int:
        """Return the lowest square of a bitboard that is not empty. `board.pxd` has the C form."""
        return (bits & -bits).bit_length() - 1

    def population(bits: int) -> int:
        """Return how many squares a bitboard has. `board.pxd` has the C form."""
        return bits.bit_count()


COMPILED: bool = cython.compiled

ONE = 1
A_FILE = bitboards.A_FILE
B_FILE = bitboards.B_FILE
FILE_GATHER = bitboards.FILE_GATHER
LIGHT_SQUARES = bitboards.LIGHT_SQUARES
KNIGHT_ATTACKS = bitboards.KNIGHT_ATTACKS
KING_ATTACKS = bitboards.KING_ATTACKS
PAWN_ATTACKS = bitboards.PAWN_ATTACKS
RISING = bitboards.RISING
FALLING = bitboards.FALLING
STRAIGHT = bitboards.STRAIGHT
BETWEEN = bitboards.BETWEEN
ROW_ATTACKS = bitboards.ROW_ATTACKS
FILE_ATTACKS = bitboards.FILE_ATTACKS
RIGHTS_KEPT = bitboards.RIGHTS_KEPT
KEYS = bitboards.KEYS
RIGHTS_KEYS = 0 << 6
EN_PASSANT_KEYS = 7 << 6
TURN_KEY = KEYS[8 << 6]


def pawn_attacks(pawns: int, side: int) -> int:
    """Return the squares that a bitboard of pawns of `side` attacks."""
    beside = (pawns & ~A_FILE) >> 1 | (pawns & ~(A_FILE << 7)) << 1
    return beside >> 8 if side else beside << 8


def bishop_attacks(square: int, occupied: int) -> int:
    row = (square & 7) << 6
    rising = RISING[square]
    falling = FALLING[square]
    return (rising & ROW_ATTACKS[row + ((rising & occupied) * B_FILE >> 58 & 63)]) | (
        falling & ROW_ATTACKS[row + ((falling & occupied) * B_FILE >> 58 & 63)]
    )


def rook_attacks(square: int, occupied: int) -> int:
    file = square & 7
    start = square & 56
    along_rank = ROW_ATTACKS[(file << 6) + (occupied >> start + 1 & 63)] & 255
    along_file = FILE_ATTACKS[(start << 3) + ((occupied >> file & A_FILE) * FILE_GATHER >> 58 & 63)]
    return along_rank << start | along_file << file


class Board:
    """A position and its history. The caller vouches that positions are valid and moves legal."""

    def __init__(self) -> None:
        self.pieces = array("Q", [0]) * 16
        self.squares = array("i", [0]) * 64
        self.keys = array("Q", [0]) * (Size.PAST + Size.PLIES + 1)
        self.undo = array("i", [0]) * (Size.PAST + Size.PLIES + 1)
        self.side: int = Side.WHITE
        self.rights = 0
        self.en_passant = 0
        self.clock = 0
        self.key = 0
        self.pawn_key = 0
        self.white_key = 0  # of its pieces and king
        self.made = 0

    def arrange(
        self, kinds: Sequence[int], black: int, side: int, rights: int, en_passant: int, clock: int
    ) -> None:
        """Set up a position with no past, from the bitboards of pawns to kings and of Black."""
        for piece in range(16):
            self.pieces[piece] = 0
        for square in range(64):
            self.squares[square] = 0
        self.key = KEYS[RIGHTS_KEYS + rights] ^ (TURN_KEY if side else 0)
        self.pawn_key = 0
        self.white_key = 0
        for kind in range(6):
            bits = kinds[kind]
            while bits:
                square = lowest(bits)
                self.put((Side.BLACK if black >> square & 1 else Side.WHITE) + kind + 1, square)
                bits &= bits - 1
        self.side = side
        self.rights = rights
        self.clock = clock
        self.made = 0
        self.en_passant = 0
        if en_passant:
            self.offer_en_passant(en_passant)

    def put(self, piece: int, square: int) -> None:
        self.pieces[piece] ^= ONE << square
        self.pieces[piece & Side.BLACK] ^= ONE << square
        self.squares[square] = piece
        self.key ^= KEYS[piece << 6 | square]
        if piece & 7 == Kind.PAWN:
            self.pawn_key ^= KEYS[piece << 6 | square]
        elif piece < Side.BLACK:
            self.white_key ^= KEYS[piece << 6 | square]

    def remove(self, square: int) -> int:
        """Take the piece off `square` and return it."""
        piece = self.squares[square]
        self.put(piece, square)
        self.squares[square] = 0
        return piece

    def offer_en_passant(self, square: int) -> None:
        if (
            PAWN_ATTACKS[(self.side ^ Side.BLACK) << 3 | square]
            & self.pieces[self.side | Kind.PAWN]
        ):
            self.en_passant = square
            self.key ^= KEYS[EN_PASSANT_KEYS + square]

    def make(self, move: int) -> None:
        origin = move & 63
        target = move >> 6 & 63
        side = self.side
        captured = self.squares[target]
        en_passant = self.en_passant
        self.keys[self.made] = self.key
        self.undo[self.made] = captured | self.rights << 4 | en_passant << 8 | self.clock << 14
        self.made += 1
        self.clock += 1
        self.side = side ^ Side.BLACK
        self.key ^= TURN_KEY
        if en_passant:
            self.key ^= KEYS[EN_PASSANT_KEYS + en_passant]
            self.en_passant = 0
        if captured:
            self.remove(target)
            self.clock = 0
        piece = self.remove(origin)
        self.put(side | move >> 12 if move >> 12 else piece, target)
        if piece & 7 == Kind.PAWN:
            self.clock = 0
            if en_passant and target == en_passant:
                self.remove(target ^ 8)
            elif origin ^ target == 16:
                self.offer_en_passant(target ^ 8)
        elif piece & 7 == Kind.KING:
            if target == origin + 2:
                self.put(self.remove(origin + 3), origin + 1)
            elif target == origin - 2:
                self.put(self.remove(origin - 4), origin - 1)
        rights = self.rights & RIGHTS_KEPT[origin] & RIGHTS_KEPT[target]
        self.key ^= KEYS[RIGHTS_KEYS + self.rights] ^ KEYS[RIGHTS_KEYS + rights]
        self.rights = rights

    def unmake(self, move: int) -> None:
        origin = move & 63
        target = move >> 6 & 63
        self.made -= 1
        undo = self.undo[self.made]
        self.rights = undo >> 4 & 15
        self.en_passant = undo >> 8 & 63
        self.clock = undo >> 14
        self.side ^= Side.BLACK
        piece = self.remove(target)
        self.put(self.side | Kind.PAWN if move >> 12 else piece, origin)
        if undo & 15:
            self.put(undo & 15, target)
        elif piece & 7 == Kind.PAWN:
            if self.en_passant and target == self.en_passant:
                self.put(piece ^ Side.BLACK, target ^ 8)
        elif piece & 7 == Kind.KING:
            if target == origin + 2:
                self.put(self.remove(origin + 1), origin + 3)
            elif target == origin - 2:
                self.put(self.remove(origin - 1), origin - 4)
        self.key = self.keys[self.made]

    def key_after(self, move: int) -> int:
        """Return the key after `move`, unless it promotes or changes a right."""
        target = move >> 6 & 63
        piece = self.squares[move & 63] << 6
        key = self.key ^ TURN_KEY ^ KEYS[piece | move & 63] ^ KEYS[piece | target]
        return key ^ KEYS[self.squares[target] << 6 | target] if self.squares[target] else key

    def make_null_move(self) -> None:
        """Make a null move. Nothing repeats across one, so the clock starts again."""
        self.keys[self.made] = self.key
        self.undo[self.made] = self.en_passant << 8 | self.clock << 14
        self.made += 1
        self.clock = 0
        self.side ^= Side.BLACK
        self.key ^= TURN_KEY
        if self.en_passant:
            self.key ^= KEYS[EN_PASSANT_KEYS + self.en_passant]
            self.en_passant = 0

    def unmake_null_move(self) -> None:
        self.made -= 1
        self.en_passant = self.undo[self.made] >> 8 & 63
        self.clock = self.undo[self.made] >> 14
        self.side ^= Side.BLACK
        self.key = self.keys[self.made]

    def occupied(self) -> int:
        return self.pieces[self.side] | self.pieces[self.side ^ Side.BLACK]

    def attackers(self, square: int, side: int, occupied: int) -> int:
        """Return the pieces of `side` that would attack `square` if only `occupied` were left."""
        queens = self.pieces[side | Kind.QUEEN]
        diagonal = (self.pieces[side | Kind.BISHOP] | queens) & (RISING[square] | FALLING[square])
        straight = (self.pieces[side | Kind.ROOK] | queens) & STRAIGHT[square]
        return occupied & (
            PAWN_ATTACKS[(side ^ Side.BLACK) << 3 | square] & self.pieces[side | Kind.PAWN]
            | KNIGHT_ATTACKS[square] & self.pieces[side | Kind.KNIGHT]
            | KING_ATTACKS[square] & self.pieces[side | Kind.KING]
            | (bishop_attacks(square, occupied) & diagonal if diagonal else 0)
            | (rook_attacks(square, occupied) & straight if straight else 0)
        )

    def attacks_from(self, square: int, occupied: int) -> int:
        """Return the squares that the piece on `square` attacks or defends."""
        kind = self.squares[square] & 7
        if kind == Kind.KNIGHT:
            return KNIGHT_ATTACKS[square]
        if kind == Kind.KING:
            return KING_ATTACKS[square]
        if kind == Kind.PAWN:
            return PAWN_ATTACKS[(self.squares[square] & Side.BLACK) << 3 | square]
        found = 0 if kind == Kind.ROOK else bishop_attacks(square, occupied)
        return found if kind == Kind.BISHOP else found | rook_attacks(square, occupied)

    def attacked_by(self, side: int) -> int:
        """Return the squares that `side` attacks."""
        pawns = self.pieces[side | Kind.PAWN]
        found = pawn_attacks(pawns, side)
        occupied = self.occupied()
        men = self.pieces[side] ^ pawns
        while men:
            found |= self.attacks_from(lowest(men), occupied)
            men &= men - 1
        return found

    def has_captured(self) -> bool:
        return self.undo[self.made - 1] & 15 != 0

    def checkers(self) -> int:
        """Return the pieces that give check to the side to move."""
        king = lowest(self.pieces[self.side | Kind.KING])
        return self.attackers(king, self.side ^ Side.BLACK, self.occupied())

    def checks_directly(self, move: int) -> bool:
        """Would the piece that moves attack the enemy king? Discovered checks go unseen."""
        other = self.side ^ Side.BLACK
        king = lowest(self.pieces[other | Kind.KING])
        kind = self.squares[move & 63] & 7
        target = ONE << (move >> 6 & 63)
        if kind == Kind.PAWN:
            return PAWN_ATTACKS[other << 3 | king] & target != 0
        if kind == Kind.KNIGHT:
            return KNIGHT_ATTACKS[king] & target != 0
        rays = 0 if kind in (Kind.ROOK, Kind.KING) else RISING[king] | FALLING[king]
        if kind in (Kind.ROOK, Kind.QUEEN):
            rays |= STRAIGHT[king]
        return rays & target != 0 and not BETWEEN[king << 6 | move >> 6 & 63] & self.occupied()

    def non_pawn_pieces(self) -> int:
        """Return the pieces of the side to move, without its pawns and king."""
        side = self.side
        return self.pieces[side] ^ self.pieces[side | Kind.PAWN] ^ self.pieces[side | Kind.KING]

    def victim(self, move: int) -> int:
        """Return the kind of piece that `move` captures, or 0."""
        target = move >> 6 & 63
        if target and target == self.en_passant and self.squares[move & 63] & 7 == Kind.PAWN:
            return Kind.PAWN
        return self.squares[target] & 7

    def repeats(self, ply: int) -> bool:
        """Is this position here for the third time, or the second within the last `ply` plies?"""
        seen = False
        back = 4
        while back <= self.clock and back <= self.made:
            if self.keys[self.made - back] == self.key:
                if seen or back < ply:
                    return True
                seen = True
            back += 2
        return False

    def earlier_keys(self) -> list[int]:
        """Return the key before each move made so far."""
        return [self.keys[index] for index in range(self.made)]

    def lacks_material(self) -> bool:
        """Is there, besides the kings, at most one knight, or only bishops on one colour?"""
        men = self.occupied() ^ self.of_kind(Kind.KING)
        if men == self.of_kind(Kind.BISHOP):
            return men & LIGHT_SQUARES == 0 or men & LIGHT_SQUARES == men
        return men == self.of_kind(Kind.KNIGHT) and men & (men - 1) == 0

    def of_kind(self, kind: int) -> int:
        """Return the pieces of a kind, of both sides."""
        return self.pieces[kind] | self.pieces[Side.BLACK | kind]
