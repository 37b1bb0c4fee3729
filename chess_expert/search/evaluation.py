"""The worth of a quiet position: a weighted sum of features, tapered from middlegame to ending.

Sums are pairs of a middlegame and an endgame value in one number (see `Unit.HALF`). Every feature
passes through `worth`, which also counts it while `sign` is not 0, so the search, the fit and the
explanation see the same features. `attacks[piece]` holds the squares that such pieces attack,
`attacks[side]` those that the side attacks, and `twice[side]` those that it attacks twice.
"""

from array import array

import cython

from chess_expert.search import geometry
from chess_expert.search.features import masks
from chess_expert.search.weights import Weights, packed

if not cython.compiled:
    from chess_expert.search.board import Board, bishop_attacks, rook_attacks
    from chess_expert.search.codes import Kind, Side, lowest, population
    from chess_expert.search.features.codes import Feature, Unit
    from chess_expert.search.features.endings import force, scale
    from chess_expert.search.features.pawns import Pawns

LIMIT = 20_000  # centipawns, well short of the scores of mates
ENDING = 14  # the phase up to which a position may be drawish
MAX_PRESSURE = 48
ONE = 1
ONE_PAIR = 1 << Unit.HALF  # an endgame value of 1
A_FILE = geometry.A_FILE
KNIGHT_ATTACKS = geometry.KNIGHT_ATTACKS
KING_ATTACKS = geometry.KING_ATTACKS
ALL = masks.ALL
NOT_A_FILE = masks.NOT_A_FILE
NOT_H_FILE = masks.NOT_H_FILE
LIGHT_SQUARES = masks.LIGHT_SQUARES
CENTRE = masks.CENTRE
WHITE_HALF = masks.WHITE_HALF
WINGS = masks.WINGS
PATHS = masks.PATHS
FLANKS = masks.FLANKS
SPOTS = masks.SPOTS
ZONES = masks.ZONES
CENTRALITY = masks.CENTRALITY
DISTANCES = masks.DISTANCES


def gap(first: int, second: int) -> int:
    return max(first - second, second - first)


def forward(bits: int, side: int) -> int:
    return bits >> 8 if side else bits << 8 & ALL


def pawn_attacks(pawns: int, side: int) -> int:
    # The board's would be a call through a pointer, six times a position. C inlines this one.
    return forward((pawns & NOT_A_FILE) >> 1 | (pawns & NOT_H_FILE) << 1, side)


class Evaluator:
    """Judges whatever position `board` holds, by the bundled weights unless given others.

    `phase` and `scale` are those of the last position judged.
    """

    def __init__(self, board: "Board", weights: Weights | None = None) -> None:
        table, counts = packed(weights), array("i", [0]) * Feature.COUNT
        self.board = board
        self.weights = table
        self.counts = counts
        self.pawns = Pawns(board, table, counts)
        self.attacks = array("Q", [0]) * 16
        self.twice = array("Q", [0]) * 9
        self.pressure = array("i", [0]) * 9  # that a side puts on the enemy king
        self.occupied = 0
        self.tracing = 0
        self.sign = 0
        self.phase = 0
        self.scale = 0

    def trace(self) -> list[int]:
        """Return how much more often the side to move has each feature than the other side."""
        for feature in range(len(self.counts)):
            self.counts[feature] = 0
        self.tracing = 1
        self.evaluate()
        self.tracing = 0
        return [self.counts[feature] for feature in range(len(self.counts))]

    def evaluate(self) -> int:
        """Return centipawns for the side to move."""
        us = self.board.side
        them = us ^ Side.BLACK
        self.occupied = self.board.pieces[us] | self.board.pieces[them]
        self.phase = 0
        total = -self.pawns.judge(-self.tracing) if us else self.pawns.judge(self.tracing)
        self.sign = -self.tracing
        total -= self.pieces(them)
        self.sign = self.tracing
        total += self.pieces(us) + self.worth(Feature.TEMPO, 1) + self.prospects(us)
        self.sign = -self.tracing
        total -= self.prospects(them)

        if self.phase > Unit.FULL_PHASE:
            self.phase = Unit.FULL_PHASE
        endgame = (total + (ONE_PAIR >> 1)) >> Unit.HALF
        middlegame = total - endgame * ONE_PAIR
        blend = middlegame * self.phase + endgame * (Unit.FULL_PHASE - self.phase)
        self.scale = Unit.FULL_SCALE
        if self.phase <= ENDING:
            self.scale = scale(self.board, us if blend > 0 else them)
        # Only a positive number is divided alike in C and in Python.
        lead = (blend if blend > 0 else -blend) * self.scale // (Unit.FULL_PHASE * Unit.FULL_SCALE)
        return min(lead, LIMIT) if blend > 0 else -min(lead, LIMIT)

    def worth(self, feature: int, count: int) -> int:
        if self.sign:
            self.counts[feature] += self.sign * count
        return self.weights[feature] * count

    def pieces(self, side: int) -> int:
        """Weigh the knights to queens of `side`, and note all that the side attacks."""
        other = side ^ Side.BLACK
        pawns = self.board.pieces[side | Kind.PAWN]
        queens = self.board.pieces[side | Kind.QUEEN]
        home = lowest(self.board.pieces[side | Kind.KING])
        king = lowest(self.board.pieces[other | Kind.KING])
        zone = ZONES[king]
        safe = ~(
            pawn_attacks(self.board.pieces[other | Kind.PAWN], other)
            | pawns & forward(self.occupied, other)
            | self.board.pieces[side | Kind.KING]
        )
        self.attacks[side | Kind.PAWN] = pawn_attacks(pawns, side)
        self.attacks[side | Kind.KING] = KING_ATTACKS[home]
        once = self.attacks[side | Kind.PAWN] | self.attacks[side | Kind.KING]
        twice = self.attacks[side | Kind.PAWN] & self.attacks[side | Kind.KING]
        extra_pawns = population(pawns) - 5
        total = 0
        pressure = 0
        for kind in range(2, 6):
            men = self.board.pieces[side | kind]
            reach = 0
            while men:
                square = lowest(men)
                men &= men - 1
                # Unlike `Board.reach`, a slider sees through the pieces that it backs up.
                if kind == Kind.KNIGHT:
                    seen = KNIGHT_ATTACKS[square]
                    mobility = Feature.KNIGHT_MOBILITY
                    total += self.minor(side, kind, square)
                    total += self.worth(Feature.KNIGHT_WITH_PAWNS, extra_pawns)
                elif kind == Kind.BISHOP:
                    seen = bishop_attacks(square, self.occupied ^ queens)
                    mobility = Feature.BISHOP_MOBILITY
                    total += self.minor(side, kind, square) + self.bishop(side, square, seen)
                elif kind == Kind.ROOK:
                    heavy = queens | self.board.pieces[side | Kind.ROOK]
                    seen = rook_attacks(square, self.occupied ^ heavy)
                    mobility = Feature.ROOK_MOBILITY
                    total += self.rook(side, square)
                    total += self.worth(Feature.ROOK_WITH_PAWNS, extra_pawns)
                else:
                    seen = bishop_attacks(square, self.occupied)
                    seen |= rook_attacks(square, self.occupied)
                    mobility = Feature.QUEEN_MOBILITY
                    self.phase += 4
                total += self.worth(Feature.MATERIAL + kind - 1, 1)
                total += self.worth(
                    Feature.PLACEMENT + (kind - 1) * 32 + SPOTS[side << 3 | square], 1
                )
                total += self.worth(mobility + population(seen & safe), 1)
                total += self.worth(
                    Feature.HOME_DISTANCE + kind - 2, DISTANCES[home << 6 | square] - 3
                )
                total += self.worth(Feature.APPROACH + kind - 2, DISTANCES[king << 6 | square] - 5)
                if seen & zone:
                    hits = population(seen & zone)
                    pressure += 2 + hits
                    total += self.worth(Feature.ZONE_ATTACKS + kind - 2, hits)
                twice |= once & seen
                once |= seen
                reach |= seen
            self.attacks[side | kind] = reach
        self.attacks[side] = once
        self.twice[side] = twice
        self.pressure[side] = pressure
        bishops = self.board.pieces[side | Kind.BISHOP]
        if bishops & LIGHT_SQUARES and bishops & ~LIGHT_SQUARES:
            total += self.worth(Feature.BISHOP_PAIR, 1)
        if self.board.rights & (12 if side else 3):
            total += self.worth(Feature.CASTLING, 1)
        return total

    def minor(self, side: int, kind: int, square: int) -> int:
        self.phase += 1
        enemy_pawns = self.board.pieces[side ^ Side.BLACK | Kind.PAWN]
        total = 0
        if (
            self.attacks[side | Kind.PAWN] >> square & 1
            and 3 <= SPOTS[side << 3 | square] >> 2 <= 5
            and not FLANKS[side << 3 | square] & enemy_pawns
        ):
            total += self.worth(Feature.OUTPOST + kind - 2, 1)
        if forward(ONE << square, side) & (self.board.pieces[side | Kind.PAWN] | enemy_pawns):
            total += self.worth(Feature.MINOR_BEHIND_PAWN, 1)
        return total

    def bishop(self, side: int, square: int, seen: int) -> int:
        colour = LIGHT_SQUARES if LIGHT_SQUARES >> square & 1 else ~LIGHT_SQUARES
        pawns = self.board.pieces[side | Kind.PAWN] & colour
        blocked = pawns & forward(self.occupied, side ^ Side.BLACK)
        targets = self.board.pieces[side ^ Side.BLACK | Kind.PAWN] & colour
        return (
            self.worth(Feature.BISHOP_PAWNS, population(pawns))
            + self.worth(Feature.BISHOP_BLOCKED, population(blocked))
            + self.worth(Feature.BISHOP_TARGETS, population(targets))
            + self.worth(Feature.LONG_DIAGONAL, population(seen & CENTRE) >> 1)
        )

    def rook(self, side: int, square: int) -> int:
        self.phase += 2
        file = A_FILE << (square & 7)
        if file & self.board.pieces[side | Kind.PAWN]:
            return 0
        if file & self.board.pieces[side ^ Side.BLACK | Kind.PAWN]:
            return self.worth(Feature.ROOK_FILE, 1)
        return self.worth(Feature.ROOK_FILE + 1, 1)

    def prospects(self, side: int) -> int:
        """Weigh what depends on the attacks of both sides."""
        total = self.king_attack(side) + self.siege(side) + self.threats(side)
        passers = self.pawns.passed & self.board.pieces[side]
        while passers:
            total += self.passer(side, lowest(passers))
            passers &= passers - 1
        if not self.board.pieces[side ^ Side.BLACK | Kind.PAWN]:
            total += self.cornering(side)
        return total

    def king_attack(self, side: int) -> int:
        """Threats to a king multiply, so their sum, the pressure, also counts as its square."""
        other = side ^ Side.BLACK
        king = lowest(self.board.pieces[other | Kind.KING])
        royal = self.attacks[other | Kind.KING] | self.attacks[other | Kind.QUEEN]
        weak = self.attacks[side] & ~self.twice[other] & (~self.attacks[other] | royal)
        safe = ~self.board.pieces[side] & (~self.attacks[other] | weak & self.twice[side])
        diagonal = bishop_attacks(king, self.occupied) & safe
        straight = rook_attacks(king, self.occupied) & safe
        holes = population(weak & ZONES[king])
        total = self.worth(Feature.WEAK_ZONE, holes)
        pressure = self.pressure[side] + 2 * holes
        if KNIGHT_ATTACKS[king] & safe & self.attacks[side | Kind.KNIGHT]:
            total += self.worth(Feature.SAFE_CHECK, 1)
            pressure += 5
        if diagonal & self.attacks[side | Kind.BISHOP]:
            total += self.worth(Feature.SAFE_CHECK + 1, 1)
            pressure += 3
        if straight & self.attacks[side | Kind.ROOK]:
            total += self.worth(Feature.SAFE_CHECK + 2, 1)
            pressure += 5
        if (diagonal | straight) & self.attacks[side | Kind.QUEEN]:
            total += self.worth(Feature.SAFE_CHECK + 3, 1)
            pressure += 4
        pressure = min(pressure, MAX_PRESSURE)
        feature = Feature.DANGER + (1 if self.board.pieces[side | Kind.QUEEN] else 0)
        return total + self.worth(feature, pressure * pressure >> 5)

    def siege(self, side: int) -> int:
        """Weigh how open the enemy king stands, and who holds the squares around it."""
        other = side ^ Side.BLACK
        king = lowest(self.board.pieces[other | Kind.KING])
        flights = KING_ATTACKS[king] & ~(self.attacks[side] | self.board.pieces[other])
        total = self.worth(Feature.FLIGHTS + min(population(flights), 3), 1)
        if not self.board.pieces[side | Kind.QUEEN]:
            return total
        wing = WINGS[king & 7] & (WHITE_HALF if side else ~WHITE_HALF)
        minors = self.attacks[other | Kind.KNIGHT] | self.attacks[other | Kind.BISHOP]
        diagonal = bishop_attacks(king, self.occupied)
        straight = rook_attacks(king, self.occupied)
        checks = diagonal & self.attacks[side | Kind.BISHOP]
        checks |= straight & self.attacks[side | Kind.ROOK]
        checks |= KNIGHT_ATTACKS[king] & self.attacks[side | Kind.KNIGHT]
        return (
            total
            + self.worth(Feature.RISKY_CHECK, population(checks & self.attacks[other]))
            + self.worth(Feature.OPEN_KING, population(diagonal & ~self.occupied))
            + self.worth(Feature.OPEN_KING + 1, population(straight & ~self.occupied))
            + self.worth(Feature.WING, population(wing & self.attacks[side]))
            + self.worth(Feature.WING + 1, population(wing & self.twice[side]))
            + self.worth(Feature.GUARDED_ZONE, population(ZONES[king] & minors))
        )

    def threats(self, side: int) -> int:
        other = side ^ Side.BLACK
        men = self.board.pieces[other] ^ self.board.pieces[other | Kind.KING]
        pieces = men ^ self.board.pieces[other | Kind.PAWN]
        guarded = self.attacks[other | Kind.PAWN]
        minors = self.attacks[side | Kind.KNIGHT] | self.attacks[side | Kind.BISHOP]
        total = self.victims(Feature.PAWN_THREAT - 2, pieces & self.attacks[side | Kind.PAWN])
        total += self.victims(Feature.MINOR_THREAT - 1, (pieces | men & ~guarded) & minors)
        total += self.victims(
            Feature.ROOK_THREAT - 1,
            (men & ~guarded | self.board.pieces[other | Kind.QUEEN])
            & self.attacks[side | Kind.ROOK],
        )
        hanging = men & self.attacks[side] & ~self.attacks[other]
        if hanging:
            total += self.worth(Feature.HANGING, population(hanging))
            if hanging & self.attacks[side | Kind.QUEEN]:
                total += self.worth(Feature.QUEEN_THREAT, 1)
            if hanging & self.attacks[side | Kind.KING]:
                total += self.worth(Feature.KING_THREAT, 1)
        lonely = men & self.twice[side] & self.attacks[other] & ~(guarded | self.twice[other])
        total += self.worth(Feature.OUTNUMBERED, population(lonely))
        steps = forward(self.board.pieces[side | Kind.PAWN], side) & ~(self.occupied | guarded)
        steps &= self.attacks[side] | ~self.attacks[other]
        return total + self.worth(
            Feature.PUSH_THREAT, population(pawn_attacks(steps, side) & pieces)
        )

    def victims(self, family: int, men: int) -> int:
        total = 0
        while men:
            total += self.worth(family + (self.board.squares[lowest(men)] & 7), 1)
            men &= men - 1
        return total

    def passer(self, side: int, square: int) -> int:
        other = side ^ Side.BLACK
        row = (SPOTS[side << 3 | square] >> 2) - 1
        path = PATHS[side << 3 | square]
        stop = forward(ONE << square, side)
        total = 0
        if stop & self.occupied:
            total += self.worth(Feature.BLOCKADED + row, 1)
        elif not stop & self.attacks[other] & ~self.attacks[side]:
            total += self.worth(Feature.SAFE_STEP + row, 1)
            if not path & (self.attacks[other] | self.board.pieces[other]):
                total += self.worth(Feature.FREE_PATH + row, 1)
        if stop & self.attacks[side]:
            total += self.worth(Feature.ESCORTED + row, 1)
        rooks = PATHS[other << 3 | square] & self.board.pieces[side | Kind.ROOK]
        if rooks and rooks & rook_attacks(square, self.occupied):
            total += self.worth(Feature.ROOK_BEHIND, 1)
        king = self.board.pieces[other | Kind.KING]
        if self.board.pieces[other] == king | self.board.pieces[other | Kind.PAWN]:
            goal = square & 7 if side else square | 56
            moves = min(6 - row, 5) + (0 if self.board.side == side else 1)
            if DISTANCES[goal << 6 | lowest(king)] > moves and not path & self.occupied:
                total += self.worth(Feature.UNSTOPPABLE, 1)
        return total

    def cornering(self, side: int) -> int:
        """A side that is far ahead in pieces drives a king that has no pawns to its mate."""
        own = force(self.board, side)
        if own - force(self.board, side ^ Side.BLACK) < 4:
            return 0
        king = lowest(self.board.pieces[side | Kind.KING])
        prey = lowest(self.board.pieces[side ^ Side.BLACK | Kind.KING])
        apart = gap(king & 7, prey & 7) + gap(king >> 3, prey >> 3)
        total = self.worth(Feature.KINGS_CLOSE, 14 - apart)
        bishops = self.board.pieces[side | Kind.BISHOP]
        if own == 6 and population(bishops) == 1:
            file = prey & 7 ^ (7 if bishops & LIGHT_SQUARES else 0)
            return total + self.worth(Feature.KING_TO_CORNER, gap(file + (prey >> 3), 7))
        return total + self.worth(Feature.KING_TO_EDGE, 6 - CENTRALITY[prey])
