"""The static evaluation: a weighted sum of features, tapered from middlegame to ending.

Sums are pairs of a middlegame and an endgame value in one number (see `Unit.HALF`). Every feature
passes through `weigh`, which also counts it while `sign` is not 0, so the search, the fit and the
explanation see the same features. `attacks[piece]` holds the squares that such pieces attack,
`attacks[side]` those that the side attacks, and `twice[side]` those that it attacks twice.
"""

from array import array

import cython

from chess_expert.search import bitboards
from chess_expert.search.evaluation.weights import Weights, packed_weights

if not cython.compiled:
    from chess_expert.search.board import (
        Board,
        bishop_attacks,
        lowest,
        pawn_attacks,
        population,
        rook_attacks,
    )
    from chess_expert.search.constants import Kind, Side
    from chess_expert.search.evaluation.constants import Feature, Unit
    from chess_expert.search.evaluation.pawns import PawnEvaluator


A_FILE = bitboards.A_FILE
LIGHT_SQUARES = bitboards.LIGHT_SQUARES
DISTANCES = bitboards.DISTANCES


LIMIT = 15_000  # centipawns, well short of the scores of certain wins
ENDING = 14  # the phase up to which a position may be drawish
MAX_PRESSURE = 48
ONE = 1
ONE_PAIR = 1 << Unit.HALF  # an endgame value of 1
KNIGHT_ATTACKS = bitboards.KNIGHT_ATTACKS
KING_ATTACKS = bitboards.KING_ATTACKS
ALL = bitboards.ALL
CENTRE = bitboards.CENTRE
WHITE_HALF = bitboards.WHITE_HALF
WINGS = bitboards.WINGS
PATHS = bitboards.PATHS
FLANKS = bitboards.FLANKS
SPOTS = bitboards.SPOTS
ZONES = bitboards.ZONES
CENTRALITY = bitboards.CENTRALITY


def gap(first: int, second: int) -> int:
    return max(first - second, second - first)


def forward(bits: int, side: int) -> int:
    return bits >> 8 if side else bits << 8 & ALL


class Evaluator:
    """Judges whatever position `board` holds, by the bundled weights unless given others.

    `phase` and `scale` are those of the last position judged.
    """

    def __init__(self, board: "Board", weights: Weights | None = None) -> None:
        table, counts = packed_weights(weights), array("i", [0]) * Feature.COUNT
        self.board = board
        self.weights = table
        self.counts = counts
        self.pawns = PawnEvaluator(board, table, counts)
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
        self.attacks[us | Kind.PAWN] = pawn_attacks(self.board.pieces[us | Kind.PAWN], us)
        self.attacks[them | Kind.PAWN] = pawn_attacks(self.board.pieces[them | Kind.PAWN], them)
        total = -self.pawns.evaluate(-self.tracing) if us else self.pawns.evaluate(self.tracing)
        self.sign = -self.tracing
        total -= self.pieces(them)
        self.sign = self.tracing
        total += self.pieces(us) + self.weigh(Feature.TEMPO, 1) + self.attack_features(us)
        self.sign = -self.tracing
        total -= self.attack_features(them)

        if self.phase > Unit.FULL_PHASE:
            self.phase = Unit.FULL_PHASE
        endgame = (total + (ONE_PAIR >> 1)) >> Unit.HALF
        middlegame = total - endgame * ONE_PAIR
        blend = middlegame * self.phase + endgame * (Unit.FULL_PHASE - self.phase)
        self.scale = Unit.FULL_SCALE
        if self.phase <= ENDING:
            self.scale = draw_scale(self.board, us if blend > 0 else them)
        # Only a positive number is divided alike in C and in Python.
        lead = (blend if blend > 0 else -blend) * self.scale // (Unit.FULL_PHASE * Unit.FULL_SCALE)
        return min(lead, LIMIT) if blend > 0 else -min(lead, LIMIT)

    def weigh(self, feature: int, count: int) -> int:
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
            self.attacks[other | Kind.PAWN]
            | pawns & forward(self.occupied, other)
            | self.board.pieces[side | Kind.KING]
        )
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
                # Unlike `Board.attacks_from`, a slider sees through the pieces that it backs up.
                if kind == Kind.KNIGHT:
                    seen = KNIGHT_ATTACKS[square]
                    mobility = Feature.KNIGHT_MOBILITY
                    total += self.minor(side, kind, square)
                    total += self.weigh(Feature.KNIGHT_WITH_PAWNS, extra_pawns)
                elif kind == Kind.BISHOP:
                    seen = bishop_attacks(square, self.occupied ^ queens)
                    mobility = Feature.BISHOP_MOBILITY
                    total += self.minor(side, kind, square) + self.bishop(side, square, seen)
                elif kind == Kind.ROOK:
                    heavy = queens | self.board.pieces[side | Kind.ROOK]
                    seen = rook_attacks(square, self.occupied ^ heavy)
                    mobility = Feature.ROOK_MOBILITY
                    total += self.rook(side, square)
                    total += self.weigh(Feature.ROOK_WITH_PAWNS, extra_pawns)
                else:
                    seen = bishop_attacks(square, self.occupied)
                    seen |= rook_attacks(square, self.occupied)
                    mobility = Feature.QUEEN_MOBILITY
                    self.phase += 4
                total += self.weigh(Feature.MATERIAL + kind - 1, 1)
                total += self.weigh(
                    Feature.PLACEMENT + (kind - 1) * 32 + SPOTS[side << 3 | square], 1
                )
                total += self.weigh(mobility + population(seen & safe), 1)
                total += self.weigh(
                    Feature.HOME_DISTANCE + kind - 2, DISTANCES[home << 6 | square] - 3
                )
                total += self.weigh(Feature.APPROACH + kind - 2, DISTANCES[king << 6 | square] - 5)
                if seen & zone:
                    hits = population(seen & zone)
                    pressure += 2 + hits
                    total += self.weigh(Feature.ZONE_ATTACKS + kind - 2, hits)
                twice |= once & seen
                once |= seen
                reach |= seen
            self.attacks[side | kind] = reach
        self.attacks[side] = once
        self.twice[side] = twice
        self.pressure[side] = pressure
        bishops = self.board.pieces[side | Kind.BISHOP]
        if bishops & LIGHT_SQUARES and bishops & ~LIGHT_SQUARES:
            total += self.weigh(Feature.BISHOP_PAIR, 1)
        if self.board.rights & (12 if side else 3):
            total += self.weigh(Feature.CASTLING, 1)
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
            total += self.weigh(Feature.OUTPOST + kind - 2, 1)
        if forward(ONE << square, side) & (self.board.pieces[side | Kind.PAWN] | enemy_pawns):
            total += self.weigh(Feature.MINOR_BEHIND_PAWN, 1)
        return total

    def bishop(self, side: int, square: int, seen: int) -> int:
        colour = LIGHT_SQUARES if LIGHT_SQUARES >> square & 1 else ~LIGHT_SQUARES
        pawns = self.board.pieces[side | Kind.PAWN] & colour
        blocked = pawns & forward(self.occupied, side ^ Side.BLACK)
        targets = self.board.pieces[side ^ Side.BLACK | Kind.PAWN] & colour
        return (
            self.weigh(Feature.BISHOP_PAWNS, population(pawns))
            + self.weigh(Feature.BISHOP_BLOCKED, population(blocked))
            + self.weigh(Feature.BISHOP_TARGETS, population(targets))
            + self.weigh(Feature.LONG_DIAGONAL, population(seen & CENTRE) >> 1)
        )

    def rook(self, side: int, square: int) -> int:
        self.phase += 2
        file = A_FILE << (square & 7)
        if file & self.board.pieces[side | Kind.PAWN]:
            return 0
        if file & self.board.pieces[side ^ Side.BLACK | Kind.PAWN]:
            return self.weigh(Feature.ROOK_FILE, 1)
        return self.weigh(Feature.ROOK_FILE + 1, 1)

    def attack_features(self, side: int) -> int:
        """Weigh what depends on the attacks of both sides."""
        total = self.king_attack(side) + self.king_exposure(side) + self.threats(side)
        passers = self.pawns.passed & self.board.pieces[side]
        while passers:
            total += self.passer(side, lowest(passers))
            passers &= passers - 1
        if not self.board.pieces[side ^ Side.BLACK | Kind.PAWN]:
            total += self.cornering(side)
        return total

    def king_attack(self, side: int) -> int:
        """Weigh the threats to the enemy king. They multiply, so their sum also counts squared."""
        other = side ^ Side.BLACK
        king = lowest(self.board.pieces[other | Kind.KING])
        royal = self.attacks[other | Kind.KING] | self.attacks[other | Kind.QUEEN]
        weak = self.attacks[side] & ~self.twice[other] & (~self.attacks[other] | royal)
        safe = ~self.board.pieces[side] & (~self.attacks[other] | weak & self.twice[side])
        diagonal = bishop_attacks(king, self.occupied) & safe
        straight = rook_attacks(king, self.occupied) & safe
        holes = population(weak & ZONES[king])
        total = self.weigh(Feature.WEAK_ZONE, holes)
        pressure = self.pressure[side] + 2 * holes
        if KNIGHT_ATTACKS[king] & safe & self.attacks[side | Kind.KNIGHT]:
            total += self.weigh(Feature.SAFE_CHECK, 1)
            pressure += 5
        if diagonal & self.attacks[side | Kind.BISHOP]:
            total += self.weigh(Feature.SAFE_CHECK + 1, 1)
            pressure += 3
        if straight & self.attacks[side | Kind.ROOK]:
            total += self.weigh(Feature.SAFE_CHECK + 2, 1)
            pressure += 5
        if (diagonal | straight) & self.attacks[side | Kind.QUEEN]:
            total += self.weigh(Feature.SAFE_CHECK + 3, 1)
            pressure += 4
        pressure = min(pressure, MAX_PRESSURE)
        feature = Feature.DANGER + (1 if self.board.pieces[side | Kind.QUEEN] else 0)
        return total + self.weigh(feature, pressure * pressure >> 5)

    def king_exposure(self, side: int) -> int:
        """Weigh how open the enemy king stands, and who holds the squares around it."""
        other = side ^ Side.BLACK
        king = lowest(self.board.pieces[other | Kind.KING])
        flights = KING_ATTACKS[king] & ~(self.attacks[side] | self.board.pieces[other])
        total = self.weigh(Feature.FLIGHTS + min(population(flights), 3), 1)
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
            + self.weigh(Feature.RISKY_CHECK, population(checks & self.attacks[other]))
            + self.weigh(Feature.OPEN_KING, population(diagonal & ~self.occupied))
            + self.weigh(Feature.OPEN_KING + 1, population(straight & ~self.occupied))
            + self.weigh(Feature.WING, population(wing & self.attacks[side]))
            + self.weigh(Feature.WING + 1, population(wing & self.twice[side]))
            + self.weigh(Feature.GUARDED_ZONE, population(ZONES[king] & minors))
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
            total += self.weigh(Feature.HANGING, population(hanging))
            if hanging & self.attacks[side | Kind.QUEEN]:
                total += self.weigh(Feature.QUEEN_THREAT, 1)
            if hanging & self.attacks[side | Kind.KING]:
                total += self.weigh(Feature.KING_THREAT, 1)
        lonely = men & self.twice[side] & self.attacks[other] & ~(guarded | self.twice[other])
        total += self.weigh(Feature.OUTNUMBERED, population(lonely))
        steps = forward(self.board.pieces[side | Kind.PAWN], side) & ~(self.occupied | guarded)
        steps &= self.attacks[side] | ~self.attacks[other]
        return total + self.weigh(
            Feature.PUSH_THREAT, population(pawn_attacks(steps, side) & pieces)
        )

    def victims(self, family: int, men: int) -> int:
        total = 0
        while men:
            total += self.weigh(family + (self.board.squares[lowest(men)] & 7), 1)
            men &= men - 1
        return total

    def passer(self, side: int, square: int) -> int:
        other = side ^ Side.BLACK
        row = (SPOTS[side << 3 | square] >> 2) - 1
        path = PATHS[side << 3 | square]
        stop = forward(ONE << square, side)
        total = 0
        if stop & self.occupied:
            total += self.weigh(Feature.BLOCKADED + row, 1)
        elif not stop & self.attacks[other] & ~self.attacks[side]:
            total += self.weigh(Feature.SAFE_STEP + row, 1)
            if not path & (self.attacks[other] | self.board.pieces[other]):
                total += self.weigh(Feature.FREE_PATH + row, 1)
        if stop & self.attacks[side]:
            total += self.weigh(Feature.ESCORTED + row, 1)
        rooks = PATHS[other << 3 | square] & self.board.pieces[side | Kind.ROOK]
        if rooks and rooks & rook_attacks(square, self.occupied):
            total += self.weigh(Feature.ROOK_BEHIND, 1)
        king = self.board.pieces[other | Kind.KING]
        if self.board.pieces[other] == king | self.board.pieces[other | Kind.PAWN]:
            goal = square & 7 if side else square | 56
            moves = min(6 - row, 5) + (0 if self.board.side == side else 1)
            if DISTANCES[goal << 6 | lowest(king)] > moves and not path & self.occupied:
                total += self.weigh(Feature.UNSTOPPABLE, 1)
        return total

    def cornering(self, side: int) -> int:
        """Weigh how near a side that is far ahead in pieces is to mating a king with no pawns."""
        own = piece_material(self.board, side)
        if own - piece_material(self.board, side ^ Side.BLACK) < 4:
            return 0
        king = lowest(self.board.pieces[side | Kind.KING])
        lone_king = lowest(self.board.pieces[side ^ Side.BLACK | Kind.KING])
        apart = gap(king & 7, lone_king & 7) + gap(king >> 3, lone_king >> 3)
        total = self.weigh(Feature.KINGS_CLOSE, 14 - apart)
        bishops = self.board.pieces[side | Kind.BISHOP]
        if own == 6 and population(bishops) == 1:
            file = lone_king & 7 ^ (7 if bishops & LIGHT_SQUARES else 0)
            return total + self.weigh(Feature.KING_TO_CORNER, gap(file + (lone_king >> 3), 7))
        return total + self.weigh(Feature.KING_TO_EDGE, 6 - CENTRALITY[lone_king])


def piece_material(board: "Board", side: int) -> int:
    """Return what the pieces of `side` are worth, in pawns."""
    return (
        3 * population(board.pieces[side | Kind.KNIGHT] | board.pieces[side | Kind.BISHOP])
        + 5 * population(board.pieces[side | Kind.ROOK])
        + 9 * population(board.pieces[side | Kind.QUEEN])
    )


def draw_scale(board: "Board", leader: int) -> int:
    """Return the part of its lead that the side `leader` keeps, out of `FULL_SCALE`.

    Some endings are hard to win. These scales are rules of thumb, and are not fitted.
    """
    other = leader ^ Side.BLACK
    own = piece_material(board, leader)
    enemy = piece_material(board, other)
    pawns = board.pieces[leader | Kind.PAWN]
    bishops = board.pieces[leader | Kind.BISHOP]
    if not pawns:
        if own <= 3 or own == 3 * population(board.pieces[leader | Kind.KNIGHT]) == 6:
            return 1
        if own == 6 and enemy == 3 and population(bishops) == 2:
            return 32
        return 10 if own - enemy <= 3 else Unit.FULL_SCALE
    if own == 3 * population(bishops) and holds_corner(board, leader):
        return 1
    enemy_bishops = board.pieces[other | Kind.BISHOP]
    if (
        population(bishops) == 1
        and population(enemy_bishops) == 1
        and population((bishops | enemy_bishops) & LIGHT_SQUARES) == 1
    ):
        if own == 3 and enemy == 3:
            extra = population(pawns) - population(board.pieces[other | Kind.PAWN])
            return min(16 + 8 * max(extra, 1), Unit.FULL_SCALE)
        if own == enemy and own <= 8:
            return 48
    if 0 < own <= enemy:  # each trade of pawns brings the defender nearer to a draw
        return min(34 + 8 * population(pawns), Unit.FULL_SCALE)
    return Unit.FULL_SCALE


def holds_corner(board: "Board", leader: int) -> bool:
    """Has the leader only rook pawns, whose corner the other king holds and no bishop covers?"""
    pawns = board.pieces[leader | Kind.PAWN]
    file = lowest(pawns) & 7
    if 0 < file < 7 or pawns & ~(A_FILE << file):
        return False
    corner = file if leader else 56 + file
    colour = LIGHT_SQUARES if LIGHT_SQUARES >> corner & 1 else ~LIGHT_SQUARES
    if board.pieces[leader | Kind.BISHOP] & colour:
        return False
    return DISTANCES[corner << 6 | lowest(board.pieces[leader ^ Side.BLACK | Kind.KING])] <= 1
