"""Board predicates about where pieces stand and what they bear on, whoever's turn it is.

Each function gets a predicate's arguments, and returns rows that include all that unify with them.
"""

import cython

from chess_expert.perception import names
from chess_expert.perception.names import Rows
from chess_expert.search import geometry, weights
from kb.terms import Term

if not cython.compiled:
    from chess_expert.perception.scenes import Stage, squares_like
    from chess_expert.search.board import Board, pawn_attacks
    from chess_expert.search.codes import Kind, Side, lowest, population
    from chess_expert.search.exchange import static_exchange

ONE = 1
LINES = geometry.LINES
VALUES = weights.EXCHANGE_VALUES
SQUARE_NAMES = names.SQUARE_NAMES


def freedom(board: "Board", square: int) -> int:
    """Return the squares that the piece on `square` bears on and no pin keeps it from."""
    side = board.squares[square] & Side.BLACK
    king = lowest(board.pieces[side | Kind.KING])
    occupied = board.occupied()
    found = board.reach(square, occupied)
    line = LINES[king << 6 | square] if square != king else 0
    if line:
        exposed = board.attackers(king, side ^ Side.BLACK, occupied ^ ONE << square)
        if exposed & ~board.attackers(king, side ^ Side.BLACK, occupied):
            return found & (line | board.both(Kind.KING))
    return found


def stands(stage: "Stage", position: Term, piece: Term) -> Rows:
    stage.show(position)
    rows: Rows = []
    origins = stage.pieces_like(piece)
    while origins:
        rows.append((None, stage.piece(lowest(origins))))
        origins &= origins - 1
    return rows


def piece_count(stage: "Stage", position: Term, pattern: Term, count: Term) -> Rows:
    stage.show(position)
    return [(None, None, population(stage.pieces_like(pattern)))]


def material(stage: "Stage", position: Term, owner: Term, centipawns: Term) -> Rows:
    stage.show(position)
    rows: Rows = []
    for side, name in names.SIDE_NAMES.items():
        total = 0
        for kind in range(1, 6):
            total += VALUES[kind] * population(stage.board.pieces[side | kind])
        if type(owner) is not str or owner == name:
            rows.append((None, name, total))
    return rows


def controls(stage: "Stage", position: Term, piece: Term, square: Term) -> Rows:
    stage.show(position)
    rows: Rows = []
    origins = stage.pieces_like(piece)
    wanted = squares_like(square)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        targets = stage.board.reach(origin, stage.board.occupied()) & wanted
        while targets:
            rows.append((None, stage.piece(origin), SQUARE_NAMES[lowest(targets)]))
            targets &= targets - 1
    return rows


def contacts(stage: "Stage", first: Term, second: Term, flip: int, staked: bool) -> Rows:
    """Return pairs of a piece and one that it bears on, whose side is its own xor `flip`."""
    board = stage.board
    rows: Rows = []
    origins = stage.pieces_like(first)
    wanted = stage.pieces_like(second)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        targets = wanted & board.pieces[(board.squares[origin] & Side.BLACK) ^ flip]
        targets &= board.reach(origin, board.occupied())
        if staked and targets:
            targets &= freedom(board, origin)
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            if staked:
                gain = static_exchange(board, origin | target << 6)
                rows.append((None, stage.piece(origin), stage.piece(target), gain))
            else:
                rows.append((None, stage.piece(origin), stage.piece(target)))
    return rows


def attacks(stage: "Stage", position: Term, attacker: Term, target: Term) -> Rows:
    stage.show(position)
    return contacts(stage, attacker, target, Side.BLACK, False)


def guards(stage: "Stage", position: Term, guard: Term, piece: Term) -> Rows:
    stage.show(position)
    return contacts(stage, guard, piece, 0, False)


def stake(stage: "Stage", position: Term, attacker: Term, target: Term, gain: Term) -> Rows:
    stage.show(position)
    return contacts(stage, attacker, target, Side.BLACK, True)


def lined_up(stage: "Stage", position: Term, slider: Term, front: Term, back: Term) -> Rows:
    stage.show(position)
    board = stage.board
    rows: Rows = []
    occupied = board.occupied()
    sliders = board.both(Kind.BISHOP) | board.both(Kind.ROOK) | board.both(Kind.QUEEN)
    origins = stage.pieces_like(slider) & sliders
    wanted = stage.pieces_like(front)
    behind = stage.pieces_like(back)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        seen = board.reach(origin, occupied)
        targets = seen & wanted
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            found = board.reach(origin, occupied ^ ONE << target) & ~seen & behind
            if found:
                rows.append(
                    (None, stage.piece(origin), stage.piece(target), stage.piece(lowest(found)))
                )
    return rows


def could_go(stage: "Stage", position: Term, piece: Term, square: Term, gain: Term) -> Rows:
    stage.show(position)
    board = stage.board
    rows: Rows = []
    origins = stage.pieces_like(piece) & ~board.both(Kind.PAWN)
    wanted = squares_like(square) & ~board.both(Kind.KING)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        targets = (
            freedom(board, origin) & wanted & ~board.pieces[board.squares[origin] & Side.BLACK]
        )
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            won = static_exchange(board, origin | target << 6)
            rows.append((None, stage.piece(origin), SQUARE_NAMES[target], won))
    return rows


def scope(stage: "Stage", position: Term, piece: Term, count: Term) -> Rows:
    stage.show(position)
    board = stage.board
    rows: Rows = []
    origins = stage.pieces_like(piece)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        side = board.squares[origin] & Side.BLACK
        pawns = board.pieces[(side ^ Side.BLACK) | Kind.PAWN]
        barred = board.pieces[side] | pawn_attacks(pawns, side ^ Side.BLACK)
        free = population(board.reach(origin, board.occupied()) & ~barred)
        rows.append((None, stage.piece(origin), free))
    return rows
