"""All that one expert knows of openings, as facts about a position."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import chess

from chess_expert.advice import Opening
from chess_expert.errors import PositionError
from chess_expert.knowledge import Path
from chess_expert.openings.atlas import Atlas, charted, key_of
from chess_expert.openings.cache import cached
from chess_expert.openings.lines import NamedLine, facts_in, rows_in
from chess_expert.openings.polyglot import PolyglotBook
from chess_expert.perception.names import Rows
from chess_expert.reading import read_lines
from inference import Engine
from kb.sources import bundled_source
from kb.terms import String, Term

REPERTOIRE = "chess/openings/repertoire.pl"
LINGERING_PLIES = 12  # for which a name and its plans outlast the last known position
SIDES = "white", "black"


class Theory:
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

    def study(self, own: Iterable[NamedLine], table: Path | None, book: Path | None) -> None:
        """Take in a user's lines and files, all of which come before the bundled repertoire."""
        self._book = None if book is None else PolyglotBook(book)
        self._atlas = atlas_of(list(own), table)

    @cached_property
    def _atlas(self) -> Atlas:
        return atlas_of([], None)

    def book_move(self, position: Term, *_: Term) -> Rows:
        board = self._board_at(position)
        key = key_of(board)
        books = {book: known.get(key, "").split() for book, known in self._atlas.moves.items()}
        if self._book:
            books["polyglot"] = self._book.moves(board)
        return [
            (None, move, book, rank)
            for book, moves in books.items()
            for rank, move in enumerate(moves, 1)
            if board.is_legal(chess.Move.from_uci(move))  # a key says nothing of en passant
        ]

    def opening_name(self, position: Term, *_: Term) -> Rows:
        line = self._line(self._atlas.named, [key_of(self._board_at(position))])
        return [(None, line[0], String(line[1]))] if line else []

    def opening_plan(self, position: Term, *_: Term) -> Rows:
        plans = self._line(self._atlas.planned, [key_of(self._board_at(position))])[2:]
        return [(None, side, String(x)) for side, x in zip(SIDES, plans, strict=False) if x]

    def opening(self, board: chess.Board) -> Opening | None:
        """Return the opening of the position, or else of a recent one in the game."""
        keys = list(recent_keys(board))
        if not (line := self._line(self._atlas.named, keys)):
            return None
        plans = zip(SIDES, self._line(self._atlas.planned, keys)[2:], strict=False)
        # Past the book, a plan may have been carried out or given up.
        aims = " plans" if keys[0] in self._atlas.named else "'s usual plan in this opening is"
        sentences = [f"{side.capitalize()}{aims} to {plan}." for side, plan in plans if plan]
        return Opening(line[0], line[1], tuple(sentences if board.turn else reversed(sentences)))

    def _line(self, labels: dict[str, int], keys: list[str]) -> list[str]:
        return next((self._atlas.names[labels[key]] for key in keys if key in labels), [])


def recent_keys(board: chess.Board) -> Iterator[str]:
    board = board.copy(stack=LINGERING_PLIES)
    yield key_of(board)
    while board.move_stack:
        board.pop()
        yield key_of(board)


def bundled_lines() -> list[NamedLine]:
    engine = Engine()
    engine.load(bundled_source(REPERTOIRE))
    return list(facts_in(engine))


def table_text(table: Path) -> list[str]:
    try:
        return list(read_lines(table))
    except PositionError as error:  # whose advice is about files of games
        cause, _, advice = str(error).rpartition("; ")
        if cause and "PGN" in advice:
            raise PositionError(f"{cause}; --openings takes a table of eco, name and pgn") from None
        raise


def atlas_of(own: list[NamedLine], table: Path | None) -> Atlas:
    text = None if table is None else table_text(table)

    def make() -> Atlas:
        rows = [] if table is None else rows_in(text or [], os.fspath(table))
        return charted([*own, *rows, *bundled_lines()])

    return cached([[line[1:] for line in own], text, bundled_source(REPERTOIRE).text], make)
