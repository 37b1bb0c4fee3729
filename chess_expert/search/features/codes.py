"""The numbers by which the kernel knows the evaluation's features."""

from enum import IntEnum


class Feature(IntEnum):
    """The first feature of each family. `catalogue.py` names the members."""

    MATERIAL = 0
    BISHOP_PAIR = 5
    KNIGHT_WITH_PAWNS = 6
    ROOK_WITH_PAWNS = 7
    PLACEMENT = 8
    OUTPOST = 200
    MINOR_BEHIND_PAWN = 202
    BISHOP_PAWNS = 203
    ROOK_FILE = 204
    KNIGHT_MOBILITY = 206
    BISHOP_MOBILITY = 215
    ROOK_MOBILITY = 229
    QUEEN_MOBILITY = 244
    ISOLATED = 272
    BACKWARD = 273
    EXPOSED = 274
    DOUBLED = 275
    SUPPORTED = 276
    ABREAST = 282
    CANDIDATE = 288
    PASSED = 294
    PASSED_INWARD = 300
    OWN_KING_DISTANCE = 301
    ENEMY_KING_DISTANCE = 307
    BLOCKADED = 313
    SAFE_STEP = 319
    FREE_PATH = 325
    ROOK_BEHIND = 331
    UNSTOPPABLE = 332
    SHELTER = 333
    STORM = 347
    CASTLING = 359
    ZONE_ATTACKS = 360
    SAFE_CHECK = 364
    WEAK_ZONE = 368
    DANGER = 369
    PAWN_THREAT = 371
    MINOR_THREAT = 375
    ROOK_THREAT = 380
    KING_THREAT = 385
    HANGING = 386
    PUSH_THREAT = 387
    TEMPO = 388
    KING_TO_EDGE = 389
    KING_TO_CORNER = 390
    KINGS_CLOSE = 391
    COUNT = 392


class Unit(IntEnum):
    """How sums of weights are held and blended."""

    FULL_PHASE = 24  # the initial position's; a minor piece counts 1, a rook 2 and a queen 4
    FULL_SCALE = 64  # the scale of a position that is not drawish
    HALF = 24  # a pair of weights is one number, `(endgame << HALF) + middlegame`
