"""Read the lines of a file of games or positions, and say what is wrong with any other file."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from chess_expert.errors import PositionError
from kb.support.decoding import ERRORS, detect_encoding
from kb.support.did_you_mean import close_matches

MAX_LINE_CHARACTERS = 4_000_000
CHESS_SUFFIXES = (".pgn", ".epd", ".fen")
DATABASE_SUFFIXES = (".cbh", ".cbv", ".cbg", ".2cbh", ".si4", ".sg4", ".si5", ".sg5")
PACKED = re.compile(rb"\x1f\x8b|BZh[1-9]|\xfd7zXZ|PK\x03\x04|\x28\xb5\x2f\xfd|.\x2a\x4d\x18|7z\xbc")
DOCUMENT = re.compile(rb"\s*(%PDF|\{\\rtf|<!doctype html|<html)", re.IGNORECASE)


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yield a file's lines as they are read, each line end made a newline."""
    name = os.fspath(path)
    try:
        with open(name, "rb") as file:
            yield from stream_lines(file, name)
    except (OSError, ValueError) as error:
        raise PositionError(f"cannot read {name}: {why_unreadable(name, error)}") from None


def stream_lines(file: io.BufferedReader, name: str) -> Iterator[str]:
    """Yield the lines of an open file or pipe, and leave it open."""
    text = io.TextIOWrapper(file, text_encoding(file.peek(), name), ERRORS)
    try:
        while line := text.readline(MAX_LINE_CHARACTERS + 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise PositionError(
                    f"cannot read {name}: a line has over {MAX_LINE_CHARACTERS:,} characters"
                )
            # Files joined end to end keep their byte order marks; DOS ended a file with Ctrl-Z.
            yield line.replace("\ufeff", "").replace("\x1a", "")
    finally:
        if not file.closed:
            text.detach()


def text_lines(text: str) -> Iterator[str]:
    """Yield the lines of a text, each with a newline at its end."""
    return io.StringIO(text if text.endswith("\n") else f"{text}\n", newline=None)


def text_encoding(start: bytes, name: str) -> str:
    """Return the encoding of a file that starts so, or refuse it if it is not plain text."""
    encoding = detect_encoding(start)
    if name.lower().endswith(DATABASE_SUFFIXES):
        cause = "it is a chess program's database; export the games from it as PGN"
    elif PACKED.match(start):
        cause = "it is compressed; unpack it first"
    elif DOCUMENT.match(start):
        cause = "it is a document or a web page; save the games as plain PGN"
    elif "\0" in start.decode(encoding, "replace"):
        cause = "it is not text; give a PGN, FEN or EPD file"
    else:
        return encoding
    raise PositionError(f"cannot read {name}: {cause}")


def why_unreadable(name: str, error: Exception) -> str:
    """Say why a file cannot be opened, and which file may have been meant."""
    if os.path.isdir(name):
        inside = chess_files(Path(name))
        example = f", such as {Path(name, inside[0])}" if inside else ""
        return f"it is a folder; name a PGN file{example}"
    cause = (getattr(error, "strerror", None) or str(error)).lower()
    if isinstance(error, FileNotFoundError) and (meant := similar_file(name)):
        return f"{cause}; did you mean {meant}?"
    return cause


def similar_file(name: str) -> Path | None:
    """Return a chess file in the same folder whose name is close to `name`."""
    path = Path(name)
    wanted = path.name + ("" if path.suffix else ".pgn")
    close = close_matches(wanted, chess_files(path.parent), cutoff=0.8)
    return path.parent / close[0] if close else None


def chess_files(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if name.lower().endswith(CHESS_SUFFIXES))
    except (OSError, ValueError):
        return []
