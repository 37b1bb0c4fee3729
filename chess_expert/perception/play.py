"""Board predicates about the game: the moves that were made, that can be, and where they lead.

Each function gets a predicate's arguments, and returns rows that include all that unify with them.
"""

import cython

from chess_expert.perception import names
from chess_expert.perception.names import Rows
from kb.terms import Term

if not cython.compiled:
    from chess_expert.perception.scenes import Stage, squares_like
    from chess_expert.search.board import Board
    from chess_expert.search.codes import Kind, Size, lowest
    from chess_expert.search.exchange import played_exchange

SQUARE_NAMES, KIND_NAMES, MOVE_NAMES = names.SQUARE_NAMES, names.KIND_NAMES, names.MOVE_NAMES


def turn(stage: "Stage", position: Term, side: Term) -> Rows:
    return [(None, names.SIDE_NAMES[stage.show(position).side])]


def move_number(stage: "Stage", position: Term, number: Term) -> Rows:
    return [(None, stage.show(position).ply // 2 + 1)]


def clock(stage: "Stage", position: Term, plies: Term) -> Rows:
    return [(None, stage.show(position).clock)]


def played(stage: "Stage", position: Term, ago: Term, name: Term, start: Term, end: Term) -> Rows:
    rows: Rows = []
    past = stage.show(position).past
    count = 0
    while past is not None and (type(ago) is not int or count < ago):
        move, _, past = past
        count += 1
        if move and (type(ago) is not int or count == ago):
            origin, target = SQUARE_NAMES[move & 63], SQUARE_NAMES[move >> 6 & 63]
            rows.append((None, count, MOVE_NAMES[move], origin, target))
    return rows


def seen_before(stage: "Stage", position: Term, times: Term) -> Rows:
    scene = stage.show(position)
    past = scene.past
    count = 0
    while past is not None:
        _, key, past = past
        count += key == scene.key
    return [(None, count)]


def in_check(stage: "Stage", position: Term) -> bool:
    stage.show(position)
    return stage.board.checkers() != 0


def is_stuck(stage: "Stage") -> bool:
    return stage.generator.generate(1, True) == Size.MOVES


def checkmate(stage: "Stage", position: Term) -> bool:
    return in_check(stage, position) and is_stuck(stage)


def stalemate(stage: "Stage", position: Term) -> bool:
    return not in_check(stage, position) and is_stuck(stage)


def move_count(stage: "Stage", position: Term, count: Term) -> Rows:
    stage.show(position)
    return [(None, stage.generator.generate(0, True))]


def moves(stage: "Stage", position: Term, name: Term, kind: Term, start: Term, end: Term) -> Rows:
    rows: Rows = []
    origins = squares_like(start)
    targets = squares_like(end)
    for move in stage.moves_like(stage.show(position), name):
        origin = move & 63
        target = move >> 6 & 63
        if origins >> origin & targets >> target & 1:
            mover = KIND_NAMES[stage.board.squares[origin] & 7]
            if type(kind) is not str or kind == mover:
                row = None, MOVE_NAMES[move], mover, SQUARE_NAMES[origin], SQUARE_NAMES[target]
                rows.append(row)
    return rows


def victim_square(board: "Board", move: int) -> int:
    """Return where the victim of a capture stands, which en passant is not where the move goes."""
    target = move >> 6 & 63
    return target if board.squares[target] else target ^ 8


def captures(stage: "Stage", position: Term, name: Term, victim: Term) -> Rows:
    rows: Rows = []
    scene = stage.show(position)
    wanted = stage.pieces_like(victim)
    for move in stage.moves_like(scene, name):
        if stage.board.victim(move) and wanted >> victim_square(stage.board, move) & 1:
            rows.append((None, MOVE_NAMES[move], stage.piece(victim_square(stage.board, move))))
    return rows


def profits(stage: "Stage", position: Term, name: Term, victim: Term, amount: Term) -> Rows:
    found = []
    scene = stage.show(position)
    wanted = stage.pieces_like(victim)
    for move in stage.moves_like(scene, name):
        if stage.board.victim(move) and wanted >> victim_square(stage.board, move) & 1:
            gain = played_exchange(stage.generator, move, 0)
            if gain > 0:
                found.append((-gain, stage.board.squares[move & 63], move))
    found.sort()
    rows: Rows = []
    for loss, _, move in found:
        rows.append((None, MOVE_NAMES[move], stage.piece(victim_square(stage.board, move)), -loss))
    return rows


def exchange(stage: "Stage", position: Term, name: Term, gain: Term) -> Rows:
    rows: Rows = []
    for move in stage.moves_like(stage.show(position), name):
        rows.append((None, MOVE_NAMES[move], played_exchange(stage.generator, move, 0)))
    return rows


def checks(stage: "Stage", position: Term, name: Term) -> Rows:
    rows: Rows = []
    for move in stage.moves_like(stage.show(position), name):
        if stage.generator.gives_check(move):
            rows.append((None, MOVE_NAMES[move]))
    return rows


def checkmates(stage: "Stage", position: Term, name: Term) -> Rows:
    rows: Rows = []
    for move in stage.moves_like(stage.show(position), name):
        stage.board.make(move)
        mated = stage.board.checkers() != 0 and is_stuck(stage)
        stage.board.unmake(move)
        if mated:
            rows.append((None, MOVE_NAMES[move]))
    return rows


def promotes(stage: "Stage", position: Term, name: Term, kind: Term) -> Rows:
    rows: Rows = []
    for move in stage.moves_like(stage.show(position), name):
        if move >> 12:
            rows.append((None, MOVE_NAMES[move], KIND_NAMES[move >> 12]))
    return rows


def castles(stage: "Stage", position: Term, name: Term, wing: Term) -> Rows:
    rows: Rows = []
    for move in stage.moves_like(stage.show(position), name):
        step = (move >> 6 & 63) - (move & 63)
        if stage.board.squares[move & 63] & 7 == Kind.KING and step * step == 4:
            rows.append((None, MOVE_NAMES[move], "kingside" if step > 0 else "queenside"))
    return rows


def may_castle(stage: "Stage", position: Term, side: Term, wing: Term) -> Rows:
    rights = stage.show(position).rights
    rows: Rows = []
    for bit in range(4):
        if rights >> bit & 1:
            rows.append((None, ("white", "black")[bit >> 1], ("kingside", "queenside")[bit & 1]))
    return rows


def after(stage: "Stage", position: Term, name: Term, result: Term) -> Rows:
    rows: Rows = []
    scene = stage.show(position)
    for move in stage.moves_like(scene, name):
        rows.append((None, MOVE_NAMES[move], stage.successor(scene, move).term))
    return rows


def after_pass(stage: "Stage", position: Term, result: Term) -> Rows:
    scene = stage.show(position)
    return [] if stage.board.checkers() else [(None, stage.successor(scene, 0).term)]


def without(stage: "Stage", position: Term, piece: Term, result: Term) -> Rows:
    rows: Rows = []
    scene = stage.show(position)
    squares = stage.pieces_like(piece) & ~stage.board.both(Kind.KING)
    while squares:
        rest = stage.lacking(scene, lowest(squares))
        if rest is not None:
            rows.append((None, stage.piece(lowest(squares)), rest.term))
        squares &= squares - 1
    return rows
