"""The deck: one player's games, cards and answers in a SQLite file.

Each change is one transaction, and none stays open while a search runs or a person thinks. So a
kill loses nothing that was finished, and several drills can share a deck.
"""

import json
import os
import sqlite3
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import fsrs

from chess_expert.advice.options import FilePath
from chess_expert.drill.cards import Card, Mistake
from chess_expert.errors import DeckError
from chess_expert.review.move_review import MoveReview
from chess_expert.review.summary import PlayedGame

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"HbDk")
LOCK_SECONDS = 5.0  # to wait for another program's transaction
RETRY = timedelta(minutes=10)  # after which a card that was failed comes back
SCHEDULER = fsrs.Scheduler(learning_steps=[RETRY], relearning_steps=[RETRY], enable_fuzzing=False)

SCHEMA = (
    "CREATE TABLE names (name TEXT PRIMARY KEY)",
    """CREATE TABLE games (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, title TEXT NOT NULL, date TEXT,
    names TEXT NOT NULL, moves TEXT NOT NULL)""",
    """CREATE TABLE cards (
    id INTEGER PRIMARY KEY, position TEXT NOT NULL UNIQUE, fen TEXT NOT NULL, last_move TEXT,
    answers TEXT NOT NULL, needs_mate INTEGER NOT NULL, hint TEXT NOT NULL, reason TEXT NOT NULL,
    due TEXT, state INTEGER, step INTEGER, stability REAL, difficulty REAL, answered TEXT)""",
    """CREATE TABLE mistakes (
    card INTEGER NOT NULL REFERENCES cards, game INTEGER NOT NULL REFERENCES games,
    move TEXT NOT NULL, fault TEXT NOT NULL, PRIMARY KEY (card, game, move))""",
    """CREATE TABLE grades (
    card INTEGER NOT NULL REFERENCES cards, time TEXT NOT NULL, rating INTEGER NOT NULL)""",
    "CREATE INDEX grades_by_card ON grades (card)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
# What is being forgotten comes first. Then come new cards: repeated mistakes, then recent ones.
DUE_CARDS = """
SELECT cards.id FROM cards JOIN mistakes ON card = cards.id JOIN games ON game = games.id
WHERE due IS NULL OR due <= ? GROUP BY cards.id
ORDER BY due IS NULL, due, count(*) DESC, max(date) DESC, cards.id"""

CAUSES = {  # by SQLite's primary result code
    sqlite3.SQLITE_BUSY: "is locked by another program; try again when that has finished",
    sqlite3.SQLITE_READONLY: "or its folder is read-only, so answers could not be saved",
    sqlite3.SQLITE_NOTADB: "is not a deck, nor any SQLite database; name another file",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check that its folder exists, and the permissions",
    sqlite3.SQLITE_FULL: "cannot grow, since the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written; check the disk",
}


@dataclass(frozen=True)
class DeckCounts:
    """How many `cards` there are, how many are `due`, and when the first of the rest will be."""

    cards: int
    due: int
    next_due: datetime | None


def stamp(time: datetime) -> str:
    """Return a time as the deck has it, which sorts as text."""
    return time.astimezone(UTC).isoformat(timespec="seconds")


class Deck:
    """An open deck. A file that is missing or empty becomes one only if it `may_be_new`."""

    def __init__(self, path: FilePath, *, may_be_new: bool) -> None:
        self.name, self._path = os.fspath(path), Path(path)
        is_new = self.is_missing(path)
        if is_new and not may_be_new:
            raise DeckError(
                f"there is no deck at {self.name} yet: give games and a player to start it"
            )
        with self._explaining_errors():
            if not is_new:
                self._look_without_touching()
            self._connection = self._connect("mode=rwc")
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def is_missing(path: FilePath) -> bool:
        return not os.path.exists(path) or (os.path.isfile(path) and not os.path.getsize(path))

    def close(self) -> None:
        self._connection.close()

    def _connect(self, options: str) -> sqlite3.Connection:
        address = f"{self._path.absolute().as_uri()}?{options}"
        connection = sqlite3.connect(
            address, LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        connection.row_factory = sqlite3.Row
        return connection

    def _look_without_touching(self) -> None:
        """Refuse what is not ours before SQLite can replay another program's journal into it."""
        if not self._path.is_file():
            raise DeckError(f"{self.name} is not a file, so it cannot be a deck")
        with closing(self._connect("mode=ro&immutable=1")) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # lets a half-written file be read
            self._require_format(connection)
        if not self._path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise DeckError(f"{self.name} is read-only, so answers could not be saved")

    def _require_format(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise DeckError(f"{self.name} is another program's database; name another file")
        if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise DeckError(
                f"{self.name} is a deck of format {version}, and this Hornbook reads only "
                f"format {FORMAT}: upgrade Hornbook"
            )

    def _prepare(self) -> None:
        """Make the tables, or else find out now whether the deck can be written."""
        with self._transaction("IMMEDIATE") as connection:
            if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                self._require_format(connection)
                connection.execute(f"PRAGMA user_version = {FORMAT}")
                connection.rollback()
            else:
                for statement in SCHEMA:
                    connection.execute(statement)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise DeckError(f"{self.name} has been closed") from error
        except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            cause = CAUSES.get(code, f"is damaged ({error}); restore a copy, or start a new deck")
            raise DeckError(f"{self.name} {cause}") from error

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        with self._explaining_errors(), self._connection as connection:
            connection.execute(f"BEGIN {kind}")
            yield connection

    def names(self) -> list[str]:
        """Return the names that the deck's player goes by, the first one first."""
        with self._transaction() as connection:
            return [name for (name,) in connection.execute("SELECT name FROM names ORDER BY rowid")]

    @contextmanager
    def adding_names(self, names: Iterable[str]) -> Iterator[list[str]]:
        """Give the names so far to a block, and add `names` unless that raises an error."""
        with self._transaction("IMMEDIATE") as connection:
            yield [name for (name,) in connection.execute("SELECT name FROM names ORDER BY rowid")]
            connection.executemany("INSERT OR IGNORE INTO names VALUES (?)", zip(names))

    def game_dates(self) -> dict[str, str | None]:
        """Return the date of each game, by its key."""
        with self._transaction() as connection:
            return dict(map(tuple, connection.execute("SELECT key, date FROM games")))

    def set_date(self, key: str, date: str) -> None:
        with self._transaction("IMMEDIATE") as connection:
            connection.execute("UPDATE games SET date = ? WHERE key = ?", (date, key))

    def games(self) -> Iterator[PlayedGame]:
        """Yield the games in the order in which they were added."""
        with self._transaction() as connection:
            numbers = connection.execute("SELECT id FROM games ORDER BY id").fetchall()
        for (number,) in numbers:
            with self._transaction() as connection:
                row = connection.execute("SELECT * FROM games WHERE id = ?", (number,)).fetchone()
                moves = tuple(map(MoveReview.from_json, json.loads(row["moves"])))
                game = PlayedGame(row["title"], row["date"], tuple(json.loads(row["names"])), moves)
            yield game

    def add(self, key: str, game: PlayedGame, cards: Iterable[Card]) -> int | None:
        """Add a game with its cards, and return how many are new. None says that it was there."""
        moves = json.dumps([move.to_json() for move in game.moves], separators=(",", ":"))
        with self._transaction("IMMEDIATE") as connection:
            added = connection.execute(
                "INSERT OR IGNORE INTO games (key, title, date, names, moves) VALUES (?,?,?,?,?)",
                (key, game.title, game.date, json.dumps(game.names), moves),
            )
            if not added.rowcount:
                return None
            return sum(self._add_card(card, added.lastrowid) for card in cards)

    def _add_card(self, card: Card, game: int | None) -> bool:
        """Add a card, or else its mistake to the card that has its position, which becomes due."""
        execute, position = self._connection.execute, card.board.epd()
        is_new = execute(
            """INSERT OR IGNORE INTO cards
            (position, fen, last_move, answers, needs_mate, hint, reason) VALUES (?,?,?,?,?,?,?)""",
            (
                *(position, card.fen, card.last_move, " ".join(card.answers)),
                *(card.needs_mate, card.hint, card.reason),
            ),
        ).rowcount
        row = execute("SELECT id, answers FROM cards WHERE position = ?", (position,)).fetchone()
        for mistake in card.mistakes:
            if mistake.move not in row["answers"].split():  # two searches can disagree
                values = row["id"], game, mistake.move, mistake.fault
                execute("INSERT OR IGNORE INTO mistakes VALUES (?,?,?,?)", values)
                execute("UPDATE cards SET due = min(due, answered) WHERE id = ?", (row["id"],))
        return bool(is_new)

    def counts(self, now: datetime) -> DeckCounts:
        with self._transaction() as connection:
            cards, later, first = connection.execute(
                """SELECT (SELECT count(*) FROM cards), count(*), min(due)
                FROM cards WHERE due > ?""",
                (stamp(now),),
            ).fetchone()
            return DeckCounts(cards, cards - later, first and datetime.fromisoformat(first))

    def next_due(self, now: datetime, skipped: Collection[int]) -> tuple[int, Card, int] | None:
        """Return the number of the card to ask, the card, and how often it has been graded."""
        with self._transaction() as connection:
            due = connection.execute(DUE_CARDS, (stamp(now),)).fetchall()
            number = next((each for (each,) in due if each not in skipped), None)
            return None if number is None else (number, self._card(number), self._grades(number))

    def _card(self, number: int) -> Card:
        row = self._connection.execute("SELECT * FROM cards WHERE id = ?", (number,)).fetchone()
        mistakes = self._connection.execute(
            """SELECT title, move, fault FROM mistakes JOIN games ON game = games.id
            WHERE card = ? ORDER BY date, game""",
            (number,),
        )
        card = Card(
            *(row["fen"], row["last_move"], tuple(str(row["answers"]).split())),
            *(bool(row["needs_mate"]), row["hint"], row["reason"]),
            mistakes=tuple(Mistake(*each) for each in mistakes),
        )
        card.solution()  # which reads every move, so that a damaged card is reported as one
        return card

    def _grades(self, number: int) -> int:
        rows = self._connection.execute("SELECT 1 FROM grades WHERE card = ?", (number,))
        return len(rows.fetchall())

    def grade(self, number: int, rating: fsrs.Rating, now: datetime, grades: int) -> datetime:
        """Schedule a card, and return when it is due.

        If it no longer has so many `grades`, another drill has just asked it, and that one counts.
        """
        with self._transaction("IMMEDIATE") as connection:
            row = connection.execute("SELECT * FROM cards WHERE id = ?", (number,)).fetchone()
            if self._grades(number) != grades:
                return datetime.fromisoformat(row["due"])
            memory, _ = SCHEDULER.review_card(memory_of(row), rating, now.astimezone(UTC))
            connection.execute(
                """UPDATE cards SET due = ?, state = ?, step = ?, stability = ?, difficulty = ?,
                answered = ? WHERE id = ?""",
                (
                    *(stamp(memory.due), int(memory.state), memory.step),
                    *(memory.stability, memory.difficulty, stamp(now), number),
                ),
            )
            connection.execute(
                "INSERT INTO grades VALUES (?,?,?)", (number, stamp(now), int(rating))
            )
            return datetime.fromisoformat(stamp(memory.due))


def memory_of(row: sqlite3.Row) -> fsrs.Card:
    """Return what the scheduler knows of a card."""
    if row["answered"] is None:
        return fsrs.Card(row["id"])
    return fsrs.Card(
        row["id"],
        fsrs.State(row["state"]),
        row["step"],
        row["stability"],
        row["difficulty"],
        datetime.fromisoformat(row["due"]),
        datetime.fromisoformat(row["answered"]),
    )
