"""Read a FEN or an EPD line, and refuse a position that cannot arise in a game."""

import re

import chess

from chess_expert.errors import PositionError, quoted

FIELDS = (
    ("the side to move is 'w' or 'b'", re.compile(r"[wb]")),
    ("castling rights are '-' or some of 'KQkq'", re.compile(r"-|[KQkq]{1,4}")),
    ("the en passant square is '-' or on rank 3 or 6", re.compile(r"-|[a-h][36]")),
)
PUNCTUATION = str.maketrans({";": " ;", "–": "-", "—": "-"})
COUNTER = re.compile(r"[0-9]{1,6}")
QUOTED = re.compile(r'"(?:\\.|[^"\\])*"?|“[^”]*”?')
OPCODE = re.compile(r"[A-Za-z]\w*")
# Those of the EPD standard, and the depths of a perft suite.
KNOWN_OPCODE = re.compile(
    r"ac[dns]|[abdps]m|[cv][0-9]|c[ce]|draw_(accept|claim|offer|reject)|eco|fmvn|hmvc|id|nic|noop"
    r"|[ps]v|rc|ref(com|req)|resign|tc(gs|ri|si)|ts|D[0-9]+"
)
IMPOSSIBLE = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.MISSING_KING: "{kingless} has no king",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.TOO_MUCH_MATERIAL: "a side has more pieces than promotions could give it",
    chess.Status.OPPOSITE_CHECK: "{waiting} is in check, but it is {mover}'s move",
    chess.Status.INVALID_EP_SQUARE: "no pawn can just have passed the en passant square",
}


def side_name(colour: chess.Color) -> str:
    return "White" if colour == chess.WHITE else "Black"


def read_fen(text: str) -> tuple[chess.Board, list[str]]:
    """Return the position, and notes on what had to be mended."""
    placement, *rest = text.rstrip("; \t").translate(PUNCTUATION).split() or [""]
    check_placement(placement)
    if not rest:
        raise PositionError("malformed FEN: add 'w' or 'b' after the pieces, for the side to move")
    for field, (rule, pattern) in zip(rest, FIELDS, strict=False):
        if not pattern.fullmatch(field):
            raise PositionError(f"malformed FEN: {rule}, not {quoted(field)}")
    board = chess.Board(None)
    board.set_board_fen(placement)
    turn, castling, en_passant = [*rest, "-", "-"][:3]
    board.turn = turn == "w"
    board.set_castling_fen("".join(right for right in "KQkq" if right in castling) or "-")
    board.ep_square = None if en_passant == "-" else chess.parse_square(en_passant)
    board.halfmove_clock, board.fullmove_number = read_counters(rest[3:], is_ended=";" in text)
    return validated(board)


def check_placement(placement: str) -> None:
    """Refuse a FEN's first field unless it is eight ranks of eight squares."""
    if stray := re.search(r"[^1-8pnbrqkPNBRQK/]", placement):
        raise PositionError(
            f"malformed FEN: {stray[0]!r} is neither a piece nor a count from 1 to 8"
        )
    rows = placement.split("/")
    if len(rows) != 8:
        raise PositionError(f"malformed FEN: it has {len(rows)} ranks, not 8")
    for rank, row in zip(range(8, 0, -1), rows, strict=True):
        width = sum(int(mark) if mark.isdigit() else 1 for mark in row)
        if width != 8:
            raise PositionError(f"malformed FEN: rank {rank}, {quoted(row)}, has {width} squares")
        if re.search(r"\d\d", row):
            raise PositionError(f"malformed FEN: rank {rank}, {row!r}, has two counts in a row")


def read_counters(fields: list[str], *, is_ended: bool) -> tuple[int, int]:
    """Return the half-move clock and the move number, from a FEN's end or an EPD's operations.

    An operation of a program's own counts only if it `is_ended` by a semicolon. Without one it
    is more likely a mistyped move.
    """
    counters = {"hmvc": 0, "fmvn": 1}
    for name in counters:
        if fields and COUNTER.fullmatch(fields[0]):
            counters[name], fields = int(fields[0]), fields[1:]
    opcodes = OPCODE if is_ended else KNOWN_OPCODE
    operations = [
        each.split() for each in QUOTED.sub(without_semicolons, " ".join(fields)).split(";")
    ]
    for place, (opcode, *operands) in enumerate(filter(None, operations)):
        words = quoted(" ".join([opcode, *operands]))
        if opcode in counters:
            number = "".join(operands[:1]).strip('"').removeprefix("+")
            if len(operands) != 1 or not COUNTER.fullmatch(number):
                raise PositionError(f"malformed EPD: {words} needs one whole number")
            counters[opcode] = int(number)
        elif place == 0 and fields[0] != ";" and not opcodes.fullmatch(opcode):
            raise PositionError(
                f"malformed FEN: {words} is neither a move counter, an EPD operation nor a move"
            )
    return counters["hmvc"], max(counters["fmvn"], 1)


def without_semicolons(string: re.Match[str]) -> str:
    """Return a quoted operand without the semicolons that would end its operation."""
    return string[0].replace(";", "")


def validated(board: chess.Board) -> tuple[chess.Board, list[str]]:
    """Return a copy of `board` that the kernel can trust, and notes on what had to be mended."""
    require_standard_chess(board)
    status = board.status()
    for fault, cause in IMPOSSIBLE.items():
        if status & fault:
            raise PositionError(
                "impossible position: "
                + cause.format(
                    kingless=side_name(not board.kings & board.occupied_co[chess.WHITE]),
                    mover=side_name(board.turn),
                    waiting=side_name(not board.turn),
                )
            )
    board = board.copy()
    if status & chess.Status.INVALID_CASTLING_RIGHTS:
        board.castling_rights = board.clean_castling_rights()
        return board, ["dropped castling rights whose king or rook is not on its square"]
    return board, []


def require_standard_chess(board: chess.Board) -> None:
    if board.chess960 or board.uci_variant != "chess":
        raise PositionError("only standard chess is supported, not a variant: give a chess.Board")


def require_possible_check(board: chess.Board) -> None:
    """Refuse a check that no move gives. Moves can still be counted there, as test suites do."""
    if board.status() & chess.Status.IMPOSSIBLE_CHECK:
        raise PositionError("impossible position: no move could have given this check")
