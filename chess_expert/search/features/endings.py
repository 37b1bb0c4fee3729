"""How much of a lead counts in endings that are hard to win. The scales are rules of thumb."""

import cython

from chess_expert.search import geometry
from chess_expert.search.features import masks

if not cython.compiled:
    from chess_expert.search.board import Board
    from chess_expert.search.codes import Kind, Side, lowest, population
    from chess_expert.search.features.codes import Unit

A_FILE = geometry.A_FILE
LIGHT_SQUARES = masks.LIGHT_SQUARES
DISTANCES = masks.DISTANCES


def force(board: "Board", side: int) -> int:
    """Return what the pieces of `side` are worth, in pawns."""
    return (
        3 * population(board.pieces[side | Kind.KNIGHT] | board.pieces[side | Kind.BISHOP])
        + 5 * population(board.pieces[side | Kind.ROOK])
        + 9 * population(board.pieces[side | Kind.QUEEN])
    )


def scale(board: "Board", leader: int) -> int:
    """Return the part of its lead that the side `leader` keeps, out of `FULL_SCALE`."""
    other = leader ^ Side.BLACK
    own = force(board, leader)
    enemy = force(board, other)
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
