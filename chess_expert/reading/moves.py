"""One move, in algebraic or UCI notation."""

import re

import chess

from chess_expert.errors import PositionError, quoted
from chess_expert.reading.fen import side_name

LOOK_ALIKES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×–—‑", "KQRBNKQRBNx---", "♙♟")
CASTLING = re.compile(r"[oO0]-?[oO0](-?[oO0])?")
ALGEBRAIC = re.compile(r"([KQRBN]?)([a-h]?)([1-8]?)[-x]?([a-h][1-8])=?([QRBNqrbn]?)")


def read_move(board: chess.Board, text: str) -> chess.Move:
    """Return the legal move that `text` names."""
    plain = text.strip().translate(LOOK_ALIKES).rstrip("+#!?")
    if castling := CASTLING.fullmatch(plain):
        plain = "O-O-O" if castling[1] else "O-O"
    elif re.match(r"[kqrn].", plain):  # a small b stays a file
        plain = plain[0].upper() + plain[1:]
    if not castling and not ALGEBRAIC.fullmatch(plain):
        foreign = re.fullmatch(r"[^\W\d][a-h]?[1-8]?x?[a-h][1-8]", plain)
        hint = "pieces are K, Q, R, B and N" if foreign else "write moves like e4, Nf3 or g1f3"
        raise PositionError(f"{quoted(text)} is not a move: {hint}")
    try:
        move = board.parse_san(plain)
    except chess.AmbiguousMoveError:
        options = " or ".join(sorted(map(board.san, matches(board, plain))))
        raise PositionError(f"{text} is ambiguous: write {options}") from None
    except ValueError:
        raise PositionError(f"{text} is illegal: {objection(board, plain)}") from None
    return move


def matches(board: chess.Board, plain: str, *, legal: bool = True) -> list[chess.Move]:
    """Return the moves that fit `plain`, whatever they promote to."""
    parts = ALGEBRAIC.fullmatch(plain)
    assert parts is not None
    letter, file, rank, target, _ = parts.groups()
    origins = chess.BB_ALL
    if letter or not (file and rank):
        origins = board.pieces_mask(chess.PIECE_SYMBOLS.index(letter.lower() or "p"), board.turn)
    if file or not letter:
        origins &= chess.BB_FILES[chess.parse_file(file or target[0])]
    if rank:
        origins &= chess.BB_RANKS[chess.parse_rank(rank)]
    generate = board.generate_legal_moves if legal else board.generate_pseudo_legal_moves
    return list(generate(origins, chess.BB_SQUARES[chess.parse_square(target)]))


def objection(board: chess.Board, plain: str) -> str:
    """Say why a well-formed move cannot be played."""
    side = side_name(board.turn)
    if not any(board.legal_moves):
        return "the game is over"
    parts = ALGEBRAIC.fullmatch(plain)
    if parts is None:
        return f"{side} cannot castle on that side now"
    letter, file, rank, target, _ = parts.groups()
    if fitting := matches(board, plain):
        if fitting[0].promotion:
            return f"say what the pawn becomes, as in {board.san(fitting[0])}"
        return "only a pawn on the last rank promotes"
    if matches(board, plain, legal=False):
        return f"{side}'s king would be in check"
    if file and rank:
        return f"{side} has no move from {file}{rank} to {target}"
    kind = chess.piece_name(chess.PIECE_SYMBOLS.index(letter.lower() or "p"))
    return f"no {side.lower()} {kind} {f'on the {file}-file ' if file else ''}can move to {target}"
