"""Which kind of position a user gave, and which moment of a game is meant."""

import os
import re
from dataclasses import dataclass

import chess

from chess_expert.errors import PositionError, quoted
from chess_expert.reading.fen import read_fen, side_name
from chess_expert.reading.games import GameError, play, split_games
from kb.sources import decode

MAX_FILE_BYTES = 256 << 20
FEN_START = re.compile(r"[^\s/.\[{]*/[^\s/]*/|[pnbrqkPNBRQK1-8]+/[pnbrqkPNBRQK1-8]+(\s|$)")
FILE_NAME = re.compile(r".*\.(pgn|fen|epd|txt)|(\.{0,2}|~)/.*|[\w/-]+\.[a-z]{3,4}", re.IGNORECASE)
MOMENT = re.compile(r"([0-9]{1,6})\s*(w?|b|\.|\.\.\.)")


@dataclass(frozen=True)
class Setting:
    board: chess.Board  # with the game so far on its move stack
    played: chess.Move | None = None  # what the game went on with
    notes: tuple[str, ...] = ()


def read_position(
    position: str | os.PathLike[str], game: int | None = None, at: str | None = None
) -> Setting:
    """Read a FEN, an EPD line, moves, or a file that holds any of them."""
    name = os.fspath(position)
    if not isinstance(position, str) or os.path.exists(name) or FILE_NAME.fullmatch(name):
        refuse_address(name)
        return read(read_text(name), name, game, at)
    return read(name, None, game, at)


def read_line(text: str) -> Setting:
    """Read a FEN, an EPD line or moves. The text never names a file."""
    return read(text, None, None, None)


def read_text(name: str) -> str:
    try:
        with open(name, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        raise PositionError(f"cannot read {name}: {(cause or str(error)).lower()}") from None
    if len(data) > MAX_FILE_BYTES:
        raise PositionError(f"cannot read {name}: it is over {MAX_FILE_BYTES >> 20} MB; split it")
    text = decode(data)
    if "\0" in text:
        raise PositionError(f"cannot read {name}: it is not text")
    return text


def refuse_address(text: str) -> None:
    if re.match(r"https?://|www\.|(lichess\.org|chess\.com)/", text):
        raise PositionError(
            "a web address is not a position: save the game as PGN, or give its FEN"
        )


def read(text: str, file: str | None, number: int | None, at: str | None) -> Setting:
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    bare = text.strip().strip("\ufeff\"'")
    refuse_address(bare)
    if FEN_START.match(bare):
        if number is not None or at is not None:
            raise PositionError("a FEN is not a game, so it has no game number or move to go to")
        if len(bare.splitlines()) > 1:
            raise PositionError(f"{file or 'this'} has several lines: give a list with --input")
        board, notes = read_fen(bare)
        return Setting(board, None, tuple(notes))
    board, notes = read_game(text, file, number)
    played = None if at is None else rewind(board, at)
    return Setting(board, played, tuple(notes))


def read_game(text: str, file: str | None, number: int | None) -> tuple[chess.Board, list[str]]:
    games = split_games(text)
    count = 0
    for count, game in enumerate(games, 1):
        if count == (1 if number is None else number):
            try:
                board, notes = play(game)
            except GameError as error:
                line = text.count("\n", 0, error.offset) + 1
                raise PositionError(f"{file}:{line}: {error}" if file else str(error)) from None
            if number is None and next(games, None):
                notes.append("took the first of several games; --game chooses another")
            return board, notes
    if count:
        raise PositionError(f"there is no game {number}: {file or 'the text'} has {count}")
    raise PositionError(f"{file or 'the text'} holds no position: give a FEN, moves or a PGN file")


def rewind(board: chess.Board, at: str) -> chess.Move | None:
    """Take the game back to just before the move `at`, and return the move that was played."""
    moment = MOMENT.fullmatch(at.strip().lower())
    if moment is None:
        raise PositionError(f"{quoted(at)} is no move of a game: write 23w or 23b")
    back = board.ply() - (2 * (int(moment[1]) - 1) + (moment[2] in ("b", "...")))
    if not 0 <= back <= len(board.move_stack):
        edge, verb = (board, "ends before") if back < 0 else (board.root(), "starts at")
        where = f"{side_name(edge.turn)}'s move {edge.fullmove_number}"
        raise PositionError(f"there is no move {at}: the game {verb} {where}")
    played = None
    for _ in range(back):
        played = board.pop()
    return played
