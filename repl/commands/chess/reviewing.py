"""Taking games from the reader through the workers to the outputs, one at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from chess_expert.knowledge import Knowledge
from chess_expert.reading import Record
from chess_expert.review.findings import Review
from chess_expert.review.formats import Format
from chess_expert.review.games import Task, review_game
from chess_expert.review.journal import Journal
from chess_expert.review.pgn import exercise
from chess_expert.review.summary import Summary
from chess_expert.review.weighing import Effort
from repl.console import Console
from repl.jobs import Crew
from repl.progress import Progress

MAX_REMEMBERED_NOTES = 1000  # of the rules, so that each is told once
Entry = tuple[Record, Task | None, Review | None]  # the review is one that was recalled


@dataclass
class Run:
    console: Console
    progress: Progress
    format: Format
    summary: Summary | None
    journal: Journal | None = None
    write: Callable[[str], None] = field(init=False)
    write_exercise: Callable[[str], None] | None = None
    unreadable: int = 0
    _told: set[str] = field(default_factory=set)

    def review(
        self,
        records: Iterable[Record],
        title: str,
        effort: Effort,
        knowledge: Knowledge,
        crew: Crew,
    ) -> None:
        self.write(self.format.start(title))
        self.progress.show("starting")
        results = crew.run(review_game, self._work(records, effort, knowledge), self._note)
        try:
            with closing(results):
                for (record, task, recalled), fresh in results:
                    if self.journal and task and fresh:
                        self.journal.record(task, fresh)
                    self._deliver(record, fresh or recalled)
                    (self.progress.advance if fresh else self.progress.skip)()
            self.progress.finish()
        finally:
            self.progress.clear()
        self.write(self.format.end(self.summary))

    def _work(
        self, records: Iterable[Record], effort: Effort, knowledge: Knowledge
    ) -> Iterator[tuple[Entry, Task | None]]:
        for record in records:
            task = recalled = None
            if record.game:
                moves = tuple(move.uci() for move in record.game.mainline_moves())
                task = Task(record.game.board().fen(), moves, effort, knowledge)
                recalled = self.journal.recall(task) if self.journal else None
            yield (record, task, recalled), None if recalled else task

    def _deliver(self, record: Record, review: Review | None) -> None:
        for note in record.notes:
            self._note(note)
        if record.error:
            self.unreadable += 1
            self._note(str(record.error))
        if record.game and review:
            for note in review["notes"]:
                if note not in self._told and len(self._told) < MAX_REMEMBERED_NOTES:
                    self._told.add(note)
                    self._note(note)
            if self.summary:
                for move in self.summary.add(record.number, record.game.headers, review):
                    if self.write_exercise:
                        self.write_exercise(exercise(record.game, move))
        self.progress.clear()
        self.write(self.format.game(record, review))

    def _note(self, text: str) -> None:
        self.progress.clear()
        self.console.note(text)

    def close_journal(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        assert self.journal is not None
        self.journal.close(finished=error is None)
        if error and self.journal.games:
            error.add_note(
                f"What is done is kept in {self.journal.path}: --resume goes on from it."
            )
