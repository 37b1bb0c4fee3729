"""Look a position up in the opening index and a Polyglot book, for advice and for the rules."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import chess
import chess.polyglot

from chess_expert.advice.openings.index import (
    NamedLine,
    OpeningIndex,
    build_index,
    cached_index,
    lines_in_facts,
    lines_in_table,
    position_key,
)
from chess_expert.advice.options import FilePath
from chess_expert.advice.results import Opening
from chess_expert.errors import PositionError
from chess_expert.notation.files import read_lines
from chess_expert.perception.prolog_terms import Rows
from inference import Engine
from kb.sources import bundled_source
from kb.terms import String, Term

ENTRY_BYTES = 16
KEY_BYTES = 8
SAMPLES = 256  # entries that are looked at to tell a book from another file

REPERTOIRE = "chess/openings/repertoire.pl"
LINGERING_PLIES = 12  # for which a name and its plans outlast the last known position
SIDES = "white", "black"


class PolyglotBook:
    """A Polyglot file, which is searched on disk and never loaded."""

    def __init__(self, path: FilePath) -> None:
        self._name, self._path = os.fspath(path), os.path.abspath(path)
        try:
            fault = self._fault()
        except (OSError, ValueError) as error:
            fault = (getattr(error, "strerror", None) or str(error)).lower()
        if fault:
            raise PositionError(f"cannot read the book {self._name}: {fault}")

    def _fault(self) -> str | None:
        if os.path.exists(self._path) and not os.path.isfile(self._path):
            return "it is not a plain file; name a Polyglot .bin file"
        with open(self._path, "rb") as file:
            count, rest = divmod(os.fstat(file.fileno()).st_size, ENTRY_BYTES)
            entries = []
            for number in range(0, count + bool(rest), count // SAMPLES + 1):
                file.seek(number * ENTRY_BYTES)
                entries.append(file.read(ENTRY_BYTES))
        if not entries:
            return "it is empty"
        if all(byte >= ord("\t") for entry in entries for byte in entry):
            return "it is text, not a Polyglot book; a table goes with the `openings` option"
        keys = [entry[:KEY_BYTES] for entry in entries if len(entry) == ENTRY_BYTES]
        if keys != sorted(keys):
            return "it is not a Polyglot book, whose entries are in order"
        if rest:
            return f"it is cut short, or not a Polyglot book, whose entries are {ENTRY_BYTES} bytes"
        return None

    def moves(self, board: chess.Board) -> list[str]:
        """Return the legal moves that have any weight, the heaviest first."""
        try:
            with chess.polyglot.open_reader(self._path) as reader:
                entries = sorted(reader.find_all(board), key=lambda entry: -entry.weight)
        except OSError as error:
            raise PositionError(f"cannot read the book {self._name}: {error}") from None
        return list(dict.fromkeys(entry.move.uci() for entry in entries))


class OpeningBook:
    """Defines the predicates about openings. `board_at` turns a position's handle into a board."""

    def __init__(
        self, engine: Engine, module: str, board_at: Callable[[Term], chess.Board]
    ) -> None:
        self._board_at = board_at
        self._book: PolyglotBook | None = None
        for function, modes, sentence in (
            (self.book_move, "?Move, ?Book, ?Rank", "Move is choice number Rank of the Book"),
            (self.opening_name, "?Eco, ?Name", "The position belongs to the Name"),
            (self.opening_plan, "?Side, ?Plan", "In this opening Side plans to Plan"),
        ):
            doc = f"%! {function.__name__}(+Position, {modes})\n%  {sentence}."
            engine.define(function.__name__, modes.count(",") + 2, function, module=module, doc=doc)

    def load(self, own: Iterable[NamedLine], table: FilePath | None, book: FilePath | None) -> None:
        """Take in a user's lines and files, all of which come before the bundled repertoire."""
        self._book = None if book is None else PolyglotBook(book)
        self._index = load_index(list(own), table)

    @cached_property
    def _index(self) -> OpeningIndex:
        return load_index([], None)

    def book_move(self, position: Term, *_: Term) -> Rows:
        board = self._board_at(position)
        key = position_key(board)
        books = {book: known.get(key, "").split() for book, known in self._index.moves.items()}
        if self._book:
            books["polyglot"] = self._book.moves(board)
        return [
            (None, move, book, rank)
            for book, moves in books.items()
            for rank, move in enumerate(moves, 1)
            if board.is_legal(chess.Move.from_uci(move))  # a key says nothing of en passant
        ]

    def opening_name(self, position: Term, *_: Term) -> Rows:
        line = self._line(self._index.named, [position_key(self._board_at(position))])
        return [(None, line[0], String(line[1]))] if line else []

    def opening_plan(self, position: Term, *_: Term) -> Rows:
        plans = self._line(self._index.planned, [position_key(self._board_at(position))])[2:]
        return [(None, side, String(x)) for side, x in zip(SIDES, plans, strict=False) if x]

    def opening(self, board: chess.Board) -> Opening | None:
        """Return the opening of the position, or else of a recent one in the game."""
        keys = list(recent_keys(board))
        if not (line := self._line(self._index.named, keys)):
            return None
        plans = zip(SIDES, self._line(self._index.planned, keys)[2:], strict=False)
        # Past the book, a plan may have been carried out or given up.
        aims = " plans" if keys[0] in self._index.named else "'s usual plan in this opening is"
        sentences = [f"{side.capitalize()}{aims} to {plan}." for side, plan in plans if plan]
        return Opening(line[0], line[1], tuple(sentences if board.turn else reversed(sentences)))

    def _line(self, labels: dict[str, int], keys: list[str]) -> list[str]:
        return next((self._index.names[labels[key]] for key in keys if key in labels), [])


def recent_keys(board: chess.Board) -> Iterator[str]:
    board = board.copy(stack=LINGERING_PLIES)
    yield position_key(board)
    while board.move_stack:
        board.pop()
        yield position_key(board)


def bundled_lines() -> list[NamedLine]:
    engine = Engine()
    engine.load(bundled_source(REPERTOIRE))
    return list(lines_in_facts(engine))


def table_text(table: FilePath) -> list[str]:
    try:
        return list(read_lines(table))
    except PositionError as error:  # whose advice is about files of games
        cause, _, advice = str(error).rpartition("; ")
        if cause and "PGN" in advice:
            raise PositionError(
                f"{cause}; the `openings` option takes a table of eco, name and pgn"
            ) from None
        raise


def load_index(own: list[NamedLine], table: FilePath | None) -> OpeningIndex:
    text = None if table is None else table_text(table)

    def make() -> OpeningIndex:
        rows = [] if table is None else lines_in_table(text or [], os.fspath(table))
        return build_index([*own, *rows, *bundled_lines()])

    return cached_index([[line[1:] for line in own], text, bundled_source(REPERTOIRE).text], make)
