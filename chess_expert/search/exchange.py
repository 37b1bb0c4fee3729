"""Static exchange evaluation: what a run of captures on one square wins, in centipawns.

Each side captures with its cheapest piece, and may stop whenever that suits it.
"""

import cython

from chess_expert.search import bitboards

if not cython.compiled:
    from chess_expert.search.board import Board, lowest
    from chess_expert.search.constants import Kind, Side, Size
    from chess_expert.search.move_generation import MoveGenerator

ONE = 1
LINES = bitboards.LINES
VALUES = bitboards.EXCHANGE_VALUES
PAWN_VALUE = VALUES[1]


def first_gain(board: "Board", move: int) -> int:
    """Return what `move` captures, plus what it gains by promoting."""
    promotion = move >> 12
    return VALUES[board.victim(move)] + (VALUES[promotion] - PAWN_VALUE if promotion else 0)


def freedom(board: "Board", square: int) -> int:
    """Return the squares that the piece on `square` bears on and no pin keeps it from."""
    side = board.squares[square] & Side.BLACK
    king = lowest(board.pieces[side | Kind.KING])
    occupied = board.occupied()
    found = board.attacks_from(square, occupied)
    line = LINES[king << 6 | square] if square != king else 0
    if line:
        exposed = board.attackers(king, side ^ Side.BLACK, occupied ^ ONE << square)
        if exposed & ~board.attackers(king, side ^ Side.BLACK, occupied):
            return found & (line | board.of_kind(Kind.KING))
    return found


def static_exchange(board: "Board", move: int) -> int:
    """Judge `move` from attacks alone, whoever's turn it is. Pins and checks go unseen."""
    origin = move & 63
    target = move >> 6 & 63
    piece = board.squares[origin]
    occupied = board.occupied() ^ ONE << origin
    if board.victim(move) and not board.squares[target]:
        occupied ^= ONE << (target ^ 8)
    standing = move >> 12 if move >> 12 else piece & 7
    other = (piece & Side.BLACK) ^ Side.BLACK
    return first_gain(board, move) - recapture(board, target, standing, other, occupied)


def recapture(board: "Board", target: int, standing: int, side: int, occupied: int) -> int:
    """Return what `side` can win by taking a piece of the kind `standing` on `target`."""
    attackers = board.attackers(target, side, occupied)
    if not attackers:
        return 0
    if standing == Kind.KING:
        return VALUES[standing]
    kind: int = Kind.PAWN
    while not attackers & board.pieces[side | kind]:
        kind += 1
    occupied ^= ONE << lowest(attackers & board.pieces[side | kind])
    return max(0, VALUES[standing] - recapture(board, target, kind, side ^ Side.BLACK, occupied))


def played_exchange(generator: "MoveGenerator", move: int, ply: int) -> int:
    """Judge the legal `move` by playing out legal captures: slower, but true to pins and checks."""
    board = generator.board
    gain = first_gain(board, move)
    board.make(move)
    reply = 0
    end = generator.generate(ply, False)
    for index in range(ply * Size.MOVES, end):
        capture = generator.moves[index]
        if capture >> 6 & 63 == move >> 6 & 63 or (
            board.victim(capture) and not board.squares[capture >> 6 & 63]
        ):
            cheaper = board.squares[capture & 63] < board.squares[reply & 63]
            if cheaper or not reply:
                reply = capture
    if reply:
        gain -= max(0, played_exchange(generator, reply, ply + 1))
    board.unmake(move)
    return gain
