"""Read named lines of play, and index the positions in them by name, plan and known moves.

The lines come from `opening/6` facts, or from a table such as Lichess's. An index is cached on disk
under a digest of its sources, and a cache that fails only costs time.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b, sha256
from typing import NamedTuple

import chess
from platformdirs import user_cache_path

from chess_expert.errors import PositionError
from chess_expert.notation.moves import read_move
from inference import Engine
from kb.support.atomic_files import write_atomically
from kb.terms import Compound, String

FACT = "opening", 6
FORM = 'opening(Eco, "Name", "Moves", "MainLine", "White\'s plan", "Black\'s plan")'
COLUMNS = {"eco": "eco", "name": "name", "opening": "name", "pgn": "pgn", "moves": "pgn"}
DELIMITERS = "\t,;|"

NOT_A_MOVE = re.compile(r"\{[^}]*\}|(?<![\w-])\d+ ?[.…]+|(?<!\S)(?:1-0|0-1|1/2-1/2|\*|\d+)(?!\S)")
BOOKS = "repertoire", "table"

CACHE_FORMAT = 1  # raise it when an index, or the way that one is made, changes
CACHED_FILES = 8  # files


class NamedLine(NamedTuple):
    """One named opening.

    `moves` lead to the position that has the name, and `sequel` goes on from there. One from a
    table has no plans.
    """

    place: str
    book: str  # repertoire or table
    eco: str
    name: str
    moves: str
    sequel: str = ""
    white: str = ""
    black: str = ""


def lines_in_facts(engine: Engine) -> Iterator[NamedLine]:
    for clause in engine.clauses(*FACT):
        place, fact = clause.source or "opening/6", clause.term
        parts = fact.args if isinstance(fact, Compound) and fact.functor == FACT[0] else ()
        texts = [part.text if isinstance(part, String) else part for part in parts]
        words = [" ".join(text.split()) for text in texts if isinstance(text, str)]
        if len(words) != FACT[1] or not words[1]:
            raise PositionError(f"{place}: an opening is a fact of six quoted texts: {FORM}")
        eco, name, moves, sequel, white, black = words
        yield NamedLine(
            place, "repertoire", eco, name, moves, sequel, white.rstrip("."), black.rstrip(".")
        )


def lines_in_table(lines: Sequence[str], file: str) -> Iterator[NamedLine]:
    """Read the rows below the header, which may come again where tables were joined."""
    start, delimiter, header = header_of(lines, file)
    places = [header.index(column) for column in ("eco", "name", "pgn")]
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    found = False
    try:
        for row in rows:
            place, cells = f"{file}:{start + rows.line_num}", [" ".join(x.split()) for x in row]
            if not any(cells) or cells[0].startswith(("#", "```")) or columns(cells) == header:
                continue
            eco, name, moves = (cells[at] if at < len(cells) else "" for at in places)
            if not (name and moves):
                raise PositionError(f"{place}: the row has no {'moves' if name else 'name'}")
            found = True
            yield NamedLine(place, "table", eco, name, moves)
    except csv.Error as error:
        raise PositionError(f"{file}:{start + rows.line_num}: {error}") from None
    if not found:
        raise PositionError(f"{file} has no openings below its header")


def header_of(lines: Sequence[str], file: str) -> tuple[int, str, list[str]]:
    """Return the header's line number, its delimiter and its columns."""
    for number, line in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            header = columns(line.split(delimiter))
            if {*COLUMNS.values()} <= {*header}:
                return number, delimiter, header
    raise PositionError(
        f"{file} is not a table of openings: it needs a header with the columns eco, name and pgn"
    )


def columns(cells: Sequence[str]) -> list[str]:
    return [COLUMNS.get(cell.strip().strip('"').strip().lower(), "") for cell in cells]


@dataclass
class OpeningIndex:
    """The names, plans and known moves of opening positions, as plain data that JSON can hold.

    Positions go by `position_key`, and lines by number.
    """

    names: list[list[str]] = field(default_factory=list)  # of each line: ECO, name, two plans
    named: dict[str, int] = field(default_factory=dict)  # the line that names a position
    planned: dict[str, int] = field(default_factory=dict)  # the line whose plans hold in it
    moves: dict[str, dict[str, str]] = field(default_factory=dict)  # by book: UCI, best first


def position_key(board: chess.Board) -> str:
    """Return a position's key, without en passant, which would hide a transposition."""
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    state = *kinds, board.occupied_co[chess.WHITE], board.turn, board.castling_rights
    return blake2b(repr(state).encode(), digest_size=8).hexdigest()


class LinePlayer:
    """Plays lines out. Most start alike, so each step is worked out once."""

    def __init__(self) -> None:
        self.start = position_key(chess.Board())
        self._initial = chess.Board()
        self._steps: dict[tuple[int, str], tuple[str, str, chess.Board]] = {}

    def play(self, line: NamedLine) -> tuple[list[str], list[str], int]:
        """Return a line's positions and moves, and how many of the moves earn its name."""
        naming, sequel = (NOT_A_MOVE.sub(" ", text).split() for text in (line.moves, line.sequel))
        if not naming:
            raise PositionError(f"{line.place}: {line.name} has no moves")
        board, keys, moves = self._initial, [self.start], []
        for word in naming + sequel:
            step = id(board), word
            if step not in self._steps:
                self._steps[step] = self._step(board, word, line)
            move, key, board = self._steps[step]
            keys.append(key)
            moves.append(move)
        return keys, moves, len(naming)

    def _step(self, board: chess.Board, word: str, line: NamedLine) -> tuple[str, str, chess.Board]:
        try:
            move = read_move(board, word)
        except PositionError as error:
            where = f"{line.place}: in {line.name}, at move {board.fullmove_number}"
            raise PositionError(f"{where}: {error}") from None
        after = board.copy(stack=False)
        after.push(move)
        return move.uci(), position_key(after), after


def build_index(lines: Iterable[NamedLine]) -> OpeningIndex:
    """Index the lines. Of two that name one position, the earlier wins."""
    player, index = LinePlayer(), OpeningIndex()
    paths, names, plans = [], dict[str, int](), dict[str, int]()
    counts: dict[str, dict[str, dict[str, int]]] = {book: {} for book in BOOKS}
    for number, line in enumerate(lines):
        keys, moves, naming = player.play(line)
        paths.append(keys)
        index.names.append([line.eco, line.name, line.white, line.black])
        names.setdefault(keys[naming], number)
        if line.white or line.black:
            plans.setdefault(keys[naming], number)
        for key, move in zip(keys, moves, strict=False):
            known = counts[line.book].setdefault(key, {})
            known[move] = known.get(move, 0) + 1
    index.named, index.planned = nearest_labels(names, paths), nearest_labels(plans, paths)
    for book, positions in counts.items():
        index.moves[book] = {key: " ".join(ranked_moves(x, book)) for key, x in positions.items()}
    return index


def ranked_moves(counts: dict[str, int], book: str) -> Iterator[str]:
    """Yield moves by their number of lines, except that a repertoire's first stays first."""
    moves = list(counts)
    if book == "repertoire":
        yield moves.pop(0)
    yield from sorted(moves, key=lambda move: -counts[move])


def nearest_labels(labels: dict[str, int], paths: list[list[str]]) -> dict[str, int]:
    """Give each position the nearest label on any path to it, and never one that lies ahead."""
    nearest: dict[str, tuple[int, int]] = {}
    for path in paths:
        label, plies = None, 0
        for key in path:
            label, plies = (labels[key], 0) if key in labels else (label, plies + 1)
            if label is not None and (key not in nearest or plies < nearest[key][0]):
                nearest[key] = plies, label
    return {key: label for key, (_, label) in nearest.items()}


def cached_index(sources: object, make: Callable[[], OpeningIndex]) -> OpeningIndex:
    """Return the index of `sources`, which JSON can hold. A file starts with its own checksum."""
    digest = sha256(json.dumps([CACHE_FORMAT, sources]).encode()).hexdigest()
    folder = user_cache_path("hornbook") / "openings"
    path = folder / f"{digest[:32]}.v{CACHE_FORMAT}"
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == sha256(data).hexdigest().encode():
            return OpeningIndex(**json.loads(data))
    index = make()
    data = json.dumps(vars(index)).encode()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, sha256(data).hexdigest().encode() + b"\n" + data)
        for old in sorted(folder.glob("*.v*"), key=lambda file: file.stat().st_mtime)[
            :-CACHED_FILES
        ]:
            old.unlink()
    return index
