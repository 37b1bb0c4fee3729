"""Draw a board as text, in ASCII or in a terminal's colours."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

import chess

# In colour, both the squares and the pieces are painted, so the terminal's theme has no say.
# The numbers are of the 256-colour palette.
SQUARE_COLOURS = (94, 137)  # dark, light
MARKED_COLOURS = (64, 100)
PIECE_COLOURS = (16, 231)  # black, white
FIGURES = (
    "",
    "♟\ufe0e",
    "♞",
    "♝",
    "♜",
    "♛",
    "♚",
)  # the selector keeps the pawn from being an emoji


def diagram(
    board: chess.Board,
    *,
    side: chess.Color | None = None,
    move: chess.Move | None = None,
    captions: Sequence[str] = (),
    colour: bool = False,
) -> str:
    """Draw `board` as `side` sees it, by default the side to move, with `move`'s squares marked.

    `captions` stand to the right, one a rank. Without `colour` it is ASCII, and White has capitals.
    """
    step = 1 if (board.turn if side is None else side) == chess.WHITE else -1
    files, ranks = range(8)[::step], range(8)[::-step]
    marked = (move.from_square, move.to_square) if move else ()
    draw = coloured_square if colour else ascii_square
    rows = [
        f"{rank + 1} " + "".join(draw(board, chess.square(file, rank), marked) for file in files)
        for rank in ranks
    ]
    rows.append("  " + "".join(f" {chess.FILE_NAMES[file]} " for file in files))
    pairs = zip_longest(rows, captions, fillvalue="")
    return "\n".join(f"  {row:26}   {caption}".rstrip() for row, caption in pairs)


def ascii_square(board: chess.Board, square: chess.Square, marked: Collection[chess.Square]) -> str:
    piece = board.piece_at(square)
    letter = piece.symbol() if piece else "."
    return f"[{letter}]" if square in marked else f" {letter} "


def coloured_square(
    board: chess.Board, square: chess.Square, marked: Collection[chess.Square]
) -> str:
    piece = board.piece_at(square)
    is_light = bool(chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES)
    ground = (MARKED_COLOURS if square in marked else SQUARE_COLOURS)[is_light]
    ink, figure = (PIECE_COLOURS[piece.color], FIGURES[piece.piece_type]) if piece else (16, " ")
    return f"\x1b[48;5;{ground};38;5;{ink}m {figure} \x1b[0m"
