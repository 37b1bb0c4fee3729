"""Read a position in whichever form a user gave it: a FEN, moves, a game or a file."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import chess

from chess_expert.errors import PositionError, SeveralPositions, check_type, quoted
from chess_expert.notation.fen import KNOWN_OPCODE, read_fen, side_name, validated
from chess_expert.notation.files import read_lines, similar_file
from chess_expert.notation.moves import looks_like_move
from chess_expert.notation.pgn import ADDRESS, GameRecord, read_record
from chess_expert.notation.pgn_splitting import split_games
from chess_expert.notation.pgn_tokens import TAG
from kb.errors import UsageError

FEN_START = re.compile(
    r"(?!1/2)[^\s/.:\[{%;]*/[^\s/]*/|[pnbrqkPNBRQK1-8]{3,8}/[pnbrqkPNBRQK1-8]+(\s|$)"
)
LABEL = re.compile(r"(position\s+)?(fen\b:?|startpos(\s+moves)?)\s*", re.IGNORECASE)
FEN_AND_MOVES = re.compile(
    r"(\S+\s+[wb]\s+\S+\s+\S+(?:\s+[0-9]+\s+[0-9]+(?!\S))?)\s+(?:moves\b\s*)?(.*)", re.DOTALL
)
FILE_NAME = re.compile(
    r"[^\n{;]*\.(pgn|fen|epd|txt)(\.\w+)?|(\.{0,2}|~)/.*|[\w/-]+\.[a-z]{3,4}", re.IGNORECASE
)
MOMENT = re.compile(r"([0-9]{1,6})\s*(w?|b|\.|\.\.\.|…)")


@dataclass(frozen=True)
class GivenPosition:
    """A position as a user gave it, with `notes` on anything that had to be mended."""

    board: chess.Board  # with the game so far on its move stack
    played: chess.Move | None = None  # what the game went on with
    notes: tuple[str, ...] = ()


AnyPosition = str | os.PathLike[str] | chess.Board | GivenPosition


def read_position(
    position: AnyPosition, game: int | None = None, at: str | None = None
) -> GivenPosition:
    """Read a FEN, an EPD line, moves, a file that holds any of them, or a python-chess board.

    `game` chooses among the games of a file, and `at` is a move of the game, such as `23b`.
    """
    check_type("game", game, int | None, "the number of a game")
    check_type("at", at, str | None, "text such as '23b'")
    if isinstance(position, GivenPosition):
        return position
    if isinstance(position, chess.Board):
        if game is not None:
            raise UsageError("a board is one game, so it has no game number")
        board, notes = validated(position)
        played = None if at is None else rewind(board, at)
        return GivenPosition(board, played or None, tuple(notes))
    if not isinstance(position, str | os.PathLike):
        raise UsageError(f"a position is text, a path or a chess.Board, not {position!r:.60}")
    name = os.fspath(position)
    if not isinstance(position, str) or names_file(name):
        return position_in(read_lines(name), name, game, at)
    return position_in(io.StringIO(name, newline=None), None, game, at)


def read_line(text: str) -> GivenPosition:
    """Read a FEN, an EPD line or moves. The text never names a file."""
    return position_in(io.StringIO(text, newline=None), None)


def names_file(text: str) -> bool:
    """Tell whether text is meant as the name of a file, rather than as a position or a game."""
    if looks_like_move(text) or ADDRESS.match(text):
        return os.path.isfile(text)
    if os.path.exists(text) or FILE_NAME.fullmatch(text):
        return True
    return bool(re.fullmatch(r"[\w/-]+", text) and similar_file(text))


def position_in(
    lines: Iterable[str], name: str | None, game: int | None = None, at: str | None = None
) -> GivenPosition:
    """Read the position in lines that keep their ends. Messages call their source `name`."""
    blank, first, rest = first_line(lines)
    bare = first.strip().strip("\ufeff\"'`“”‘’")
    if label := LABEL.match(bare):
        bare = bare[label.end() :]
        first = (
            f"{bare}\n" if bare or "fen" in label[0].lower() else f'[FEN "{chess.STARTING_FEN}"]'
        )
    if FEN_START.match(bare):
        skipped, second, rest = first_line(rest)
        if FEN_START.match(second.strip().strip("\"'")):
            raise SeveralPositions(
                f"{name or 'this'} has several lines, but one position is wanted"
            )
        fen, moves = split_fen(bare)
        if not moves and not second:
            if game is not None or at is not None:
                raise PositionError(
                    "a FEN is not a game, so it has no game number or move to go to"
                )
            board, notes = read_fen(fen)
            return GivenPosition(board, None, tuple(notes))
        escaped = re.sub(r'["\\]', r"\\\g<0>", fen)
        first = f'[FEN "{escaped}"] {moves}\n'
        rest = chain(skipped, [second], rest)
    count = 0
    games = split_games(chain(blank, [first], rest), name)
    for count, written in enumerate(games, 1):
        if count == (1 if game is None else game):
            is_choice = game is None and next(games, None)
            choice = ("took the first of several games; the `game` option chooses another",)
            return position_of(read_record(written, name), at, choice if is_choice else ())
    if count:
        raise PositionError(f"there is no game {game}: {name or 'the text'} has {count}")
    raise PositionError(f"{name or 'the text'} holds no position: give a FEN, moves or a PGN file")


def positions_in(
    lines: Iterable[str], name: str
) -> Iterator[tuple[str, GivenPosition | PositionError]]:
    """Yield the position on each line, or at the end of each game of PGN.

    Each comes with the place to put before a message about it, empty if its error has one.
    """
    blank, first, rest = first_line(lines)
    lines = chain(blank, [first], rest)
    if name.lower().endswith(".pgn") or TAG.match(first.lstrip()):
        for written in split_games(lines, name):
            record = read_record(written, name)
            yield (
                ("", record.error)
                if record.error
                else (f"{name}:{record.line}: ", position_of(record))
            )
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield f"{name}:{number}: ", read_line(line)
            except PositionError as error:
                yield f"{name}:{number}: ", error


def first_line(lines: Iterable[str]) -> tuple[Iterable[str], str, Iterator[str]]:
    """Return the blank lines at the start, the first with text or else nothing, and the rest."""
    rest = iter(lines)
    for count, line in enumerate(rest):
        if line.strip():
            return ("\n" for _ in range(count)), line, rest
    return (), "", rest


def split_fen(text: str) -> tuple[str, str]:
    """Part a FEN from the moves that follow it. EPD operations stay with the FEN."""
    parts = FEN_AND_MOVES.fullmatch(text)
    first, semicolon, _ = parts[2].partition(";") if parts else ("", "", "")
    if not parts or not (words := first.split()):
        return text, ""
    if re.match(r"[0-9]+[.…]", words[0]):
        return parts[1], parts[2]
    # A comment's opcode, such as c4, is also a pawn's move.
    has_operand = len(words) > 1 and (words[1][0] in '"“' or words[1].isdecimal())
    is_operation = has_operand or (semicolon and KNOWN_OPCODE.fullmatch(words[0]))
    return (parts[1], parts[2]) if looks_like_move(words[0]) and not is_operation else (text, "")


def position_of(
    record: GameRecord, at: str | None = None, notes: tuple[str, ...] = ()
) -> GivenPosition:
    """Return a game's last position, or the one before the move `at`."""
    if record.game is None:
        assert record.error is not None
        raise record.error
    board = record.game.end().board()
    played = None if at is None else rewind(board, at)
    if not all(board.move_stack):  # rules and search know no passes, so history starts after one
        board = board.copy(stack=board.move_stack[::-1].index(chess.Move.null()))
    return GivenPosition(board, played or None, record.notes + notes)


def rewind(board: chess.Board, at: str) -> chess.Move | None:
    """Take the game back to just before the move `at`, and return the move that was played."""
    moment = MOMENT.fullmatch(at.strip().lower())
    if moment is None:
        raise PositionError(f"{quoted(at)} is no move of a game: write 23w or 23b")
    back = board.ply() - (2 * (int(moment[1]) - 1) + (moment[2] in ("b", "...", "…")))
    if not 0 <= back <= len(board.move_stack):
        edge, verb = (board, "ends before") if back < 0 else (board.root(), "starts at")
        where = f"{side_name(edge.turn)}'s move {edge.fullmove_number}"
        raise PositionError(f"there is no move {at}: the game {verb} {where}")
    played = None
    for _ in range(back):
        played = board.pop()
    return played
