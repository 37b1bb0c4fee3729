"""Board predicates about where pieces stand and what they bear on, whoever's turn it is.

Each function gets a predicate's arguments, and returns rows that include all that unify with them.
"""

import cython

from chess_expert.perception import prolog_terms
from chess_expert.perception.prolog_terms import Rows
from chess_expert.search import bitboards
from kb.terms import Term

if not cython.compiled:
    from chess_expert.perception.position_store import PositionStore, squares_like
    from chess_expert.search.board import lowest, pawn_attacks, population
    from chess_expert.search.constants import Kind, Side
    from chess_expert.search.exchange import freedom, static_exchange

ONE = 1
VALUES = bitboards.EXCHANGE_VALUES
SQUARE_NAMES = prolog_terms.SQUARE_NAMES


def stands(store: "PositionStore", position: Term, piece: Term) -> Rows:
    store.select(position)
    rows: Rows = []
    origins = store.pieces_like(piece)
    while origins:
        rows.append((None, store.piece(lowest(origins))))
        origins &= origins - 1
    return rows


def piece_count(store: "PositionStore", position: Term, pattern: Term, count: Term) -> Rows:
    store.select(position)
    return [(None, None, population(store.pieces_like(pattern)))]


def material(store: "PositionStore", position: Term, owner: Term, centipawns: Term) -> Rows:
    store.select(position)
    rows: Rows = []
    for side, name in prolog_terms.SIDE_NAMES.items():
        total = 0
        for kind in range(1, 6):
            total += VALUES[kind] * population(store.board.pieces[side | kind])
        if type(owner) is not str or owner == name:
            rows.append((None, name, total))
    return rows


def controls(store: "PositionStore", position: Term, piece: Term, square: Term) -> Rows:
    store.select(position)
    rows: Rows = []
    origins = store.pieces_like(piece)
    wanted = squares_like(square)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        targets = store.board.attacks_from(origin, store.board.occupied()) & wanted
        while targets:
            rows.append((None, store.piece(origin), SQUARE_NAMES[lowest(targets)]))
            targets &= targets - 1
    return rows


def contacts(store: "PositionStore", first: Term, second: Term, flip: int, staked: bool) -> Rows:
    """Return pairs of a piece and one that it bears on, whose side is its own xor `flip`."""
    board = store.board
    rows: Rows = []
    origins = store.pieces_like(first)
    wanted = store.pieces_like(second)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        targets = wanted & board.pieces[(board.squares[origin] & Side.BLACK) ^ flip]
        targets &= board.attacks_from(origin, board.occupied())
        if staked and targets:
            targets &= freedom(board, origin)
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            if staked:
                gain = static_exchange(board, origin | target << 6)
                rows.append((None, store.piece(origin), store.piece(target), gain))
            else:
                rows.append((None, store.piece(origin), store.piece(target)))
    return rows


def attacks(store: "PositionStore", position: Term, attacker: Term, target: Term) -> Rows:
    store.select(position)
    return contacts(store, attacker, target, Side.BLACK, False)


def guards(store: "PositionStore", position: Term, guard: Term, piece: Term) -> Rows:
    store.select(position)
    return contacts(store, guard, piece, 0, False)


def stake(store: "PositionStore", position: Term, attacker: Term, target: Term, gain: Term) -> Rows:
    store.select(position)
    return contacts(store, attacker, target, Side.BLACK, True)


def lined_up(store: "PositionStore", position: Term, slider: Term, front: Term, back: Term) -> Rows:
    store.select(position)
    board = store.board
    rows: Rows = []
    occupied = board.occupied()
    sliders = board.of_kind(Kind.BISHOP) | board.of_kind(Kind.ROOK) | board.of_kind(Kind.QUEEN)
    origins = store.pieces_like(slider) & sliders
    wanted = store.pieces_like(front)
    behind = store.pieces_like(back)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        seen = board.attacks_from(origin, occupied)
        targets = seen & wanted
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            found = board.attacks_from(origin, occupied ^ ONE << target) & ~seen & behind
            if found:
                rows.append(
                    (None, store.piece(origin), store.piece(target), store.piece(lowest(found)))
                )
    return rows


def could_go(store: "PositionStore", position: Term, piece: Term, square: Term, gain: Term) -> Rows:
    store.select(position)
    board = store.board
    rows: Rows = []
    origins = store.pieces_like(piece) & ~board.of_kind(Kind.PAWN)
    wanted = squares_like(square) & ~board.of_kind(Kind.KING)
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
            rows.append((None, store.piece(origin), SQUARE_NAMES[target], won))
    return rows


def scope(store: "PositionStore", position: Term, piece: Term, count: Term) -> Rows:
    store.select(position)
    board = store.board
    rows: Rows = []
    origins = store.pieces_like(piece)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        side = board.squares[origin] & Side.BLACK
        pawns = board.pieces[(side ^ Side.BLACK) | Kind.PAWN]
        barred = board.pieces[side] | pawn_attacks(pawns, side ^ Side.BLACK)
        free = population(board.attacks_from(origin, board.occupied()) & ~barred)
        rows.append((None, store.piece(origin), free))
    return rows
