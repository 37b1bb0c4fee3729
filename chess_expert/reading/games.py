"""The games of a PGN file, one at a time.

python-chess's reader skips whatever it does not know, so it takes `Sf3` for the pawn move `f3`
and prose for an empty game. Advice on the wrong position is worse than none: here every word of
a main line must be a legal move.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import chess
import chess.pgn

from chess_expert.errors import PositionError, quoted
from chess_expert.reading.fen import read_fen, require_possible_check
from chess_expert.reading.files import read_lines
from chess_expert.reading.movetext import Fault, Replay
from chess_expert.reading.results import is_plain, points, standard_result
from chess_expert.reading.splitting import Written, split_games

STANDARD = {"standard", "chess", "normal", "classical", "from position"}
ADDRESS = re.compile(r"(https?://|www\.|(lichess\.org|chess\.com)/)", re.IGNORECASE)
MAX_NOTES = 10  # for one game


@dataclass(frozen=True)
class Record:
    """A game of a file. It has either a `game` or an `error`."""

    number: int  # from 1, counting bad games too
    line: int  # where it starts
    text: str  # as written, up to the next game
    game: chess.pgn.Game | None
    error: PositionError | None = None
    notes: tuple[str, ...] = ()  # what was mended or is in doubt


def read_games(path: str | os.PathLike[str]) -> Iterator[Record]:
    """Yield a file's games, holding one at a time. Only a fault of the whole file is raised."""
    return games_in(read_lines(path), os.fspath(path))


def games_in(lines: Iterable[str], name: str | None = None) -> Iterator[Record]:
    """Yield the games in lines that keep their ends. Messages call their source `name`."""
    written = None
    for written in split_games(lines, name):
        yield record_of(written, name)
    if written is None:
        raise PositionError(f"{name or 'the text'} holds no game")


def record_of(written: Written, name: str | None) -> Record:
    def placed(line: int, message: str) -> str:
        place = f"{name}:{line}: " if name else ""
        return f"{place}{title(written)}: {message}" if name or written.number > 1 else message

    text = "".join(written.pieces)
    try:
        game, notes = build(written)
    except Fault as fault:
        error = PositionError(placed(fault.line, str(fault)))
        return Record(written.number, written.line, text, None, error)
    notes.sort(key=lambda note: note[0])
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [(notes[MAX_NOTES][0], f"and {len(notes) - MAX_NOTES} more notes")]
    told = tuple(placed(*note) for note in notes)
    return Record(written.number, written.line, text, game, None, told)


def title(written: Written) -> str:
    white, black = (quoted(written.tag(side) or "?")[1:-1] for side in ("White", "Black"))
    return f"game {written.number}" + ("" if white == black == "?" else f" ({white} - {black})")


def build(written: Written) -> tuple[chess.pgn.Game, list[tuple[int, str]]]:
    """Return the game, and notes with their lines."""
    if written.movetext and ADDRESS.match(written.movetext[0].text):
        raise Fault(
            written.movetext[0].line,
            "a web address is not a game: download it from there as PGN, or copy its FEN",
        )
    if written.result and written.goes_on:
        cause = "the moves go on after it, to another result: take it out"
        raise Fault(written.result.line, f"{written.result.text} ends the game, but {cause}")
    game = chess.pgn.Game()
    game.headers.update((name, " ".join(written.tag(name).splitlines())) for name in written.tags)
    board, notes = set_up(written, game.headers)
    replay = Replay(game, board, written.movetext, has_result=written.result is not None)
    replay.run()
    notes += replay.notes + settle_result(written, game.headers)
    if outside := written.outside:
        words = quoted(" ".join(token.text for token in outside))
        notes.append((outside[0].line, f"skipped text outside the game: {words}"))
    return game, notes


def set_up(
    written: Written, headers: chess.pgn.Headers
) -> tuple[chess.Board, list[tuple[int, str]]]:
    """Return the first position, and leave `headers` such that python-chess finds the same."""
    for name in ("Variant", "FEN"):
        if value := headers.get(name, "").strip("?; \t"):
            headers[name] = value
        else:
            headers.pop(name, None)
    if (variant := headers.get("Variant", "standard")).lower() not in STANDARD:
        raise Fault(
            written.tags["Variant"].line,
            f"only standard chess is supported, not {quoted(variant)}: choose another game,"
            " or remove the Variant tag if it is wrong",
        )
    if "FEN" not in headers:
        return chess.Board(), []
    line = written.tags["FEN"].line
    try:
        board, notes = read_fen(headers["FEN"])
        require_possible_check(board)
    except PositionError as error:
        raise Fault(line, str(error)) from None
    headers.update(FEN=board.fen(en_passant="fen"), SetUp="1")
    return board, [(line, note) for note in notes]


def settle_result(written: Written, headers: chess.pgn.Headers) -> list[tuple[int, str]]:
    """A Result tag that says more than PGN's results can, such as a forfeit, stays as written."""
    if is_plain(headers["Result"]):
        headers["Result"] = standard_result(headers["Result"])
    tagged = headers["Result"]
    if written.result is None:
        if points(tagged) is None or not written.movetext:
            return []
        return [(written.movetext[-1].line, "the moves end without a result: is the game cut off?")]
    final = written.result.text
    final = standard_result(final) if is_plain(final) else final
    if tagged == "*" or (points(tagged) is None and points(final)):
        headers["Result"] = final
    elif final != "*" and standard_result(final) != standard_result(tagged):
        return [(written.result.line, f"the moves end with {final}; kept the tag's {tagged}")]
    return []
