"""The numbers of the evaluation's features. The build makes a C enum of each class."""

from enum import IntEnum


class Feature(IntEnum):
    """The first feature of each family. `weights.py` names the members."""

    MATERIAL = 0
    BISHOP_PAIR = 5
    KNIGHT_WITH_PAWNS = 6
    ROOK_WITH_PAWNS = 7
    PLACEMENT = 8
    OUTPOST = 200
    MINOR_BEHIND_PAWN = 202
    BISHOP_PAWNS = 203
    ROOK_FILE = 204
    HOME_DISTANCE = 206
    KING_PAWN_DISTANCE = 210
    LONG_DIAGONAL = 211
    BISHOP_BLOCKED = 212
    BISHOP_TARGETS = 213
    KNIGHT_MOBILITY = 214
    BISHOP_MOBILITY = 223
    ROOK_MOBILITY = 237
    QUEEN_MOBILITY = 252
    ISOLATED = 280
    BACKWARD = 281
    EXPOSED = 282
    DOUBLED = 283
    SUPPORTED = 284
    ABREAST = 290
    KINGS_WING = 296
    CANDIDATE = 320
    PASSED = 326
    PASSED_INWARD = 332
    OWN_KING_DISTANCE = 333
    ENEMY_KING_DISTANCE = 339
    BLOCKADED = 345
    SAFE_STEP = 351
    FREE_PATH = 357
    ESCORTED = 363
    LINKED = 369
    ROOK_BEHIND = 375
    UNSTOPPABLE = 376
    SHELTER = 377
    STORM = 391
    CASTLING = 403
    ZONE_ATTACKS = 404
    SAFE_CHECK = 408
    WEAK_ZONE = 412
    RISKY_CHECK = 413
    OPEN_KING = 414
    WING = 416
    GUARDED_ZONE = 418
    FLIGHTS = 419
    APPROACH = 423
    DANGER = 427
    PAWN_THREAT = 429
    MINOR_THREAT = 433
    ROOK_THREAT = 438
    KING_THREAT = 443
    HANGING = 444
    PUSH_THREAT = 445
    QUEEN_THREAT = 446
    OUTNUMBERED = 447
    TEMPO = 448
    KING_TO_EDGE = 449
    KING_TO_CORNER = 450
    KINGS_CLOSE = 451
    COUNT = 452


class Unit(IntEnum):
    """How sums of weights are held and blended."""

    FULL_PHASE = 24  # the initial position's; a minor piece counts 1, a rook 2 and a queen 4
    FULL_SCALE = 64  # the scale of a position that is not drawish
    HALF = 24  # a pair of weights is one number, `(endgame << HALF) + middlegame`


class Shape(IntEnum):
    """The network's sizes and its fixed-point units."""

    INPUTS = 1024  # `piece << 6 | square`; the rows of numbers that are no piece are 0
    WIDTH = 512  # neurons for each side's view; the C loops in network.pxd have the same number
    STAGES = 8  # output layers, one for every four men on the board
    ACTIVE = 256  # the sum at which a neuron is fully active
    SHIFT = 15  # from the output layer's sum to centipawns
