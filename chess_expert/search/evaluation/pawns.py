"""Evaluate pawn structure and king shelter, with a pawn hash table of the results.

A slot of the table holds a key, White's sum less Black's, and the passed pawns of both sides.
Each side is judged as if it were White, on a board turned over if need be.
"""

from array import array

import cython

from chess_expert.search import bitboards

if not cython.compiled:
    from chess_expert.search.board import Board, lowest, population
    from chess_expert.search.constants import Kind, Side
    from chess_expert.search.evaluation.constants import Feature

SLOTS = 1 << 14
FAR = 5  # king's moves, beyond which distance from a passer makes no difference
ONE = 1
A_FILE = bitboards.A_FILE
KEYS = bitboards.KEYS
PAWN_ATTACKS = bitboards.PAWN_ATTACKS
PATHS = bitboards.PATHS
FLANKS = bitboards.FLANKS
SPOTS = bitboards.SPOTS
DISTANCES = bitboards.DISTANCES


def flipped(bits: int) -> int:
    """Return a bitboard with its ranks in reverse order."""
    result = bits & 255
    for _ in range(7):
        bits >>= 8
        result = result << 8 | bits & 255
    return result


class PawnEvaluator:
    """Evaluates pawn structure and king shelter, and caches the results in a hash table.

    `weights` and `counts` are shared with the `Evaluator`.
    """

    def __init__(self, board: "Board", weights: memoryview, counts: "array[int]") -> None:
        self.board = board
        self.weights = weights
        self.counts = counts
        self.keys = array("Q", [0]) * SLOTS
        self.sums = array("q", [0]) * SLOTS
        self.passers = array("Q", [0]) * SLOTS
        self.passed = 0
        self.sign = 0

    def weigh(self, feature: int, count: int) -> int:
        if self.sign:
            self.counts[feature] += self.sign * count
        return self.weights[feature] * count

    def evaluate(self, sign: int) -> int:
        """Return White's lead and set `passed`. Count White's features `sign` times each."""
        white = self.board.pieces[Side.WHITE | Kind.PAWN]
        black = self.board.pieces[Side.BLACK | Kind.PAWN]
        white_king = lowest(self.board.pieces[Side.WHITE | Kind.KING])
        black_king = lowest(self.board.pieces[Side.BLACK | Kind.KING])
        key = self.board.pawn_key ^ KEYS[Kind.KING << 6 | white_king]
        key ^= KEYS[(Side.BLACK | Kind.KING) << 6 | black_king]
        slot = key & (SLOTS - 1)
        if sign or self.keys[slot] != key:
            self.passed = 0
            self.sign = -sign
            total = -self.side(flipped(black), flipped(white), black_king ^ 56, white_king ^ 56)
            self.passed = flipped(self.passed)
            self.sign = sign
            self.sums[slot] = total + self.side(white, black, white_king, black_king)
            self.keys[slot] = key
            self.passers[slot] = self.passed
        self.passed = self.passers[slot]
        return self.sums[slot]

    def side(self, own: int, enemy: int, king: int, enemy_king: int) -> int:
        total = self.shelter(own, enemy, king)
        total += self.weigh(Feature.MATERIAL, population(own))
        total += self.weigh(Feature.PLACEMENT + (Kind.KING - 1) * 32 + SPOTS[king], 1)
        nearest = FAR if own else 1
        pawns = own
        while pawns:
            square = lowest(pawns)
            pawns &= pawns - 1
            total += self.weigh(Feature.PLACEMENT + SPOTS[square], 1)
            total += self.structure(square, own, enemy)
            nearest = min(nearest, DISTANCES[king << 6 | square])
            if not (square ^ king) & 4:
                total += self.weigh(Feature.KINGS_WING + SPOTS[square] - 4, 1)
            if not (PATHS[square] & (own | enemy) or FLANKS[square] & enemy):
                self.passed |= ONE << square
                total += self.passer(square, king, enemy_king)
                if (PAWN_ATTACKS[64 + square] | PAWN_ATTACKS[64 + square + 8]) & own:
                    total += self.weigh(Feature.LINKED + (square >> 3) - 1, 1)
        return total + self.weigh(Feature.KING_PAWN_DISTANCE, nearest - 1)

    def structure(self, square: int, own: int, enemy: int) -> int:
        row = (square >> 3) - 1
        opposed = PATHS[square] & enemy
        sentries = FLANKS[square] & enemy
        helpers = FLANKS[64 + square + 8] & own
        total = 0
        if PAWN_ATTACKS[64 + square] & own:
            total += self.weigh(Feature.SUPPORTED + row, 1)
        if PAWN_ATTACKS[64 + square + 8] & own:
            total += self.weigh(Feature.ABREAST + row, 1)
        if PATHS[square] & own:
            total += self.weigh(Feature.DOUBLED, 1)
        elif sentries and not opposed and population(helpers) >= population(sentries):
            total += self.weigh(Feature.CANDIDATE + row, 1)
        if helpers:
            return total
        if not FLANKS[square] & own:
            total += self.weigh(Feature.ISOLATED, 1)
        elif (PAWN_ATTACKS[square + 8] | ONE << square + 8) & enemy:
            total += self.weigh(Feature.BACKWARD, 1)
        else:
            return total
        return total if opposed else total + self.weigh(Feature.EXPOSED, 1)

    def passer(self, square: int, king: int, enemy_king: int) -> int:
        row = (square >> 3) - 1
        stop = square + 8 << 6
        return (
            self.weigh(Feature.PASSED + row, 1)
            + self.weigh(Feature.PASSED_INWARD, SPOTS[square] & 3)
            + self.weigh(Feature.OWN_KING_DISTANCE + row, min(DISTANCES[stop | king], FAR) - 3)
            + self.weigh(
                Feature.ENEMY_KING_DISTANCE + row, min(DISTANCES[stop | enemy_king], FAR) - 3
            )
        )

    def shelter(self, own: int, enemy: int, king: int) -> int:
        """Weigh the nearest pawn of each side, level with the king or ahead, on three files."""
        middle = min(max(king & 7, 1), 6)
        total = 0
        for file in range(middle - 1, middle + 2):
            ahead = A_FILE << file & ~((ONE << (king & 56)) - 1)
            cover = lowest(own & ahead) >> 3 if own & ahead else 0
            total += self.weigh(Feature.SHELTER + (7 if file == king & 7 else 0) + cover, 1)
            if enemy & ahead:
                rank = lowest(enemy & ahead) >> 3
                blocked = 6 if cover and cover == rank - 1 else 0
                total += self.weigh(Feature.STORM + blocked + 6 - rank, 1)
        return total
