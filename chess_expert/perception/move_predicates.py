"""Board predicates about moves: those that were made, those that are legal, and where they lead.

Each function gets a predicate's arguments, and returns rows that include all that unify with them.
"""

import cython

from chess_expert.perception import prolog_terms
from chess_expert.perception.prolog_terms import Rows
from kb.terms import Term

if not cython.compiled:
    from chess_expert.perception.position_store import PositionStore, squares_like
    from chess_expert.search.board import lowest
    from chess_expert.search.constants import Kind, Size
    from chess_expert.search.count.counter import victim_square
    from chess_expert.search.exchange import first_gain, played_exchange

SQUARE_NAMES, KIND_NAMES, MOVE_NAMES = (
    prolog_terms.SQUARE_NAMES,
    prolog_terms.KIND_NAMES,
    prolog_terms.MOVE_NAMES,
)


def turn(store: "PositionStore", position: Term, side: Term) -> Rows:
    return [(None, prolog_terms.SIDE_NAMES[store.select(position).side])]


def move_number(store: "PositionStore", position: Term, number: Term) -> Rows:
    return [(None, store.select(position).ply // 2 + 1)]


def clock(store: "PositionStore", position: Term, plies: Term) -> Rows:
    return [(None, store.select(position).clock)]


def played(
    store: "PositionStore", position: Term, ago: Term, name: Term, start: Term, end: Term
) -> Rows:
    rows: Rows = []
    past = store.select(position).past
    count = 0
    while past is not None and (type(ago) is not int or count < ago):
        move, _, past = past
        count += 1
        if move and (type(ago) is not int or count == ago):
            origin, target = SQUARE_NAMES[move & 63], SQUARE_NAMES[move >> 6 & 63]
            rows.append((None, count, MOVE_NAMES[move], origin, target))
    return rows


def seen_before(store: "PositionStore", position: Term, times: Term) -> Rows:
    state = store.select(position)
    past = state.past
    count = 0
    while past is not None:
        _, key, past = past
        count += key == state.key
    return [(None, count)]


def in_check(store: "PositionStore", position: Term) -> bool:
    store.select(position)
    return store.board.checkers() != 0


def is_stuck(store: "PositionStore") -> bool:
    return store.generator.generate(1, True) == Size.MOVES


def checkmate(store: "PositionStore", position: Term) -> bool:
    return in_check(store, position) and is_stuck(store)


def stalemate(store: "PositionStore", position: Term) -> bool:
    return not in_check(store, position) and is_stuck(store)


def move_count(store: "PositionStore", position: Term, count: Term) -> Rows:
    store.select(position)
    return [(None, store.generator.generate(0, True))]


def moves(
    store: "PositionStore", position: Term, name: Term, kind: Term, start: Term, end: Term
) -> Rows:
    rows: Rows = []
    origins = squares_like(start)
    targets = squares_like(end)
    for move in store.moves_like(store.select(position), name):
        origin = move & 63
        target = move >> 6 & 63
        if origins >> origin & targets >> target & 1:
            mover = KIND_NAMES[store.board.squares[origin] & 7]
            if type(kind) is not str or kind == mover:
                row = None, MOVE_NAMES[move], mover, SQUARE_NAMES[origin], SQUARE_NAMES[target]
                rows.append(row)
    return rows


def captures(store: "PositionStore", position: Term, name: Term, victim: Term) -> Rows:
    rows: Rows = []
    state = store.select(position)
    wanted = store.pieces_like(victim)
    for move in store.moves_like(state, name):
        if store.board.victim(move) and wanted >> victim_square(store.board, move) & 1:
            rows.append((None, MOVE_NAMES[move], store.piece(victim_square(store.board, move))))
    return rows


def profits(store: "PositionStore", position: Term, name: Term, victim: Term, amount: Term) -> Rows:
    found = []
    state = store.select(position)
    wanted = store.pieces_like(victim)
    for move in store.moves_like(state, name):
        if store.board.victim(move) and wanted >> victim_square(store.board, move) & 1:
            gain = played_exchange(store.generator, move, 0)
            if gain > 0:
                found.append((-gain, store.board.squares[move & 63], move))
    found.sort()
    rows: Rows = []
    for loss, _, move in found:
        rows.append((None, MOVE_NAMES[move], store.piece(victim_square(store.board, move)), -loss))
    return rows


def exchange(store: "PositionStore", position: Term, name: Term, gain: Term) -> Rows:
    rows: Rows = []
    for move in store.moves_like(store.select(position), name):
        rows.append((None, MOVE_NAMES[move], played_exchange(store.generator, move, 0)))
    return rows


def calm_move(
    store: "PositionStore", position: Term, name: Term, kind: Term, start: Term, end: Term
) -> Rows:
    rows: Rows = []
    for move in store.moves_like(store.select(position), name):
        mover = KIND_NAMES[store.board.squares[move & 63] & 7]
        if (type(kind) is str and kind != mover) or first_gain(store.board, move):
            continue
        if played_exchange(store.generator, move, 0) >= 0:
            origin, target = SQUARE_NAMES[move & 63], SQUARE_NAMES[move >> 6 & 63]
            rows.append((None, MOVE_NAMES[move], mover, origin, target))
    return rows


def attacks_two(store: "PositionStore", position: Term, name: Term) -> Rows:
    rows: Rows = []
    board = store.board
    for move in store.moves_like(store.select(position), name):
        board.make(move)
        targets = board.attacks_from(move >> 6 & 63, board.occupied()) & board.pieces[board.side]
        board.unmake(move)
        if targets & (targets - 1):
            rows.append((None, MOVE_NAMES[move]))
    return rows


def checks(store: "PositionStore", position: Term, name: Term) -> Rows:
    rows: Rows = []
    for move in store.moves_like(store.select(position), name):
        if store.generator.gives_check(move):
            rows.append((None, MOVE_NAMES[move]))
    return rows


def checkmates(store: "PositionStore", position: Term, name: Term) -> Rows:
    rows: Rows = []
    for move in store.moves_like(store.select(position), name):
        if store.count.is_mate(move, 0):
            rows.append((None, MOVE_NAMES[move]))
    return rows


def promotes(store: "PositionStore", position: Term, name: Term, kind: Term) -> Rows:
    rows: Rows = []
    for move in store.moves_like(store.select(position), name):
        if move >> 12:
            rows.append((None, MOVE_NAMES[move], KIND_NAMES[move >> 12]))
    return rows


def castles(store: "PositionStore", position: Term, name: Term, wing: Term) -> Rows:
    rows: Rows = []
    for move in store.moves_like(store.select(position), name):
        step = (move >> 6 & 63) - (move & 63)
        if store.board.squares[move & 63] & 7 == Kind.KING and step * step == 4:
            rows.append((None, MOVE_NAMES[move], "kingside" if step > 0 else "queenside"))
    return rows


def may_castle(store: "PositionStore", position: Term, side: Term, wing: Term) -> Rows:
    rights = store.select(position).rights
    rows: Rows = []
    for bit in range(4):
        if rights >> bit & 1:
            rows.append((None, ("white", "black")[bit >> 1], ("kingside", "queenside")[bit & 1]))
    return rows


def after(store: "PositionStore", position: Term, name: Term, result: Term) -> Rows:
    rows: Rows = []
    state = store.select(position)
    for move in store.moves_like(state, name):
        rows.append((None, MOVE_NAMES[move], store.successor(state, move).term))
    return rows


def after_pass(store: "PositionStore", position: Term, result: Term) -> Rows:
    state = store.select(position)
    return [] if store.board.checkers() else [(None, store.successor(state, 0).term)]


def without(store: "PositionStore", position: Term, piece: Term, result: Term) -> Rows:
    rows: Rows = []
    state = store.select(position)
    squares = store.pieces_like(piece) & ~store.board.of_kind(Kind.KING)
    while squares:
        rest = store.without_piece(state, lowest(squares))
        if rest is not None:
            rows.append((None, store.piece(lowest(squares)), rest.term))
        squares &= squares - 1
    return rows
