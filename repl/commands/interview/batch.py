"""`hornbook interview --input`: an interview for each row of a table."""

import os
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from itertools import islice

from inference.expert.questions import nearest_question
from kb.english import counted
from kb.errors import HornbookError
from kb.formats.tables.cases import Case, CaseTable, open_cases, read_case_options
from kb.formats.tables.errors import comma_list, quote_cell
from kb.spelling import snake_case
from repl.commands import Status
from repl.commands.interview.clerk import Brief, Clerk, Task, attend
from repl.commands.interview.columns import Columns
from repl.commands.interview.parcel import Parcel
from repl.commands.interview.rows import LAYOUTS, STATUSES, Outcome
from repl.commands.interview.single import InterviewOptions, open_answers
from repl.console import Console
from repl.destination import Destination, draft_of, refuse_overlap, streamed
from repl.jobs import Crew
from repl.options import Setup
from repl.progress import ThrottledProgress
from repl.signals import unwinding

ID_NAMES = ("id", "*_id", "case", "name", "ref", "reference")
TASKS = 64  # into which a small table is cut
ROWS_A_TASK = 200  # at most, unless the program that travels with each task is large
BYTES_A_ROW = 10_000  # of that program


@dataclass(frozen=True)
class Input:
    """The table, and how to read it."""

    name: str
    key: str | None
    blank: str
    options: str


def hold_each(
    setup: Setup,
    wishes: InterviewOptions,
    answers: str | None,
    table: Input,
    crew: Crew,
    destination: Destination,
    console: Console,
) -> Status:
    if path := destination.path:
        refuse_overlap([table.name, *filter(None, [answers])], [path, draft_of(path)])
    options = read_case_options(table.options)
    engine = setup.engine(console, data=True)
    parcel = Parcel.pack(engine, setup, with_data=crew.scheduler is not None)
    destination.spare_sources(engine, is_streamed=True)
    given = None if answers is None else open_answers(answers)
    with open_cases(table.name, replace(options, key=table.key or options.key)) as cases:
        for remark in cases.remarks:
            console.note(f"{cases.label}: {remark}")
        headers = tuple(
            header if header and name == snake_case(header) else name
            for name, header in zip(cases.names, cases.headers, strict=True)
        )
        token = os.urandom(16).hex()
        brief = Brief(token, parcel, wishes, given, headers, table.blank, destination.form)
        clerk = Clerk(engine, brief)
        key = _id_column(cases, clerk.columns) if cases.key is None else cases.key
        tally = Tally(cases.label, console)
        rows = _outcomes(cases, key, clerk, brief, crew, console)
        heading, lines = LAYOUTS[destination.form](None if key is None else headers[key])
        progress = ThrottledProgress("row", cases.count, is_logged=True)
        try:
            with unwinding(), closing(rows), streamed(destination.path) as write:
                write(heading)
                for row in rows:
                    if row.notes or (destination.path is None and sys.stdout.isatty()):
                        progress.clear()
                    write(lines(row))
                    tally.add(row)
                    progress.advance()
                destination.spare_sources(engine)  # the goal may have loaded more
        except (Exception, KeyboardInterrupt) as stop:
            done = f"{tally.statuses.total():,} of {counted(cases.count, 'row')}"
            lost = f"Nothing was written to {destination.path}: it stopped after {done}."
            stop.add_note(lost if destination.path else f"The output is incomplete: it has {done}.")
            raise
        finally:
            progress.clear()
    return tally.close(clerk.columns, key)


def _id_column(cases: CaseTable, columns: Columns) -> int | None:
    """Return a column called `id` or the like, or else the first, if it looks like no question."""
    free = [place for place in range(len(cases.names)) if not columns.meanings(place)]
    for pattern in ID_NAMES:
        for place in free:
            if fnmatch(cases.names[place], pattern):
                return place
    is_free = 0 in free and not nearest_question(columns.named, columns.headers[0])
    return 0 if is_free else None


def _outcomes(
    cases: CaseTable, key: int | None, clerk: Clerk, brief: Brief, crew: Crew, console: Console
) -> Generator[Outcome, None, None]:
    most = max(ROWS_A_TASK, brief.parcel.size // BYTES_A_ROW)
    size = 1 if crew.is_local else min(cases.count // TASKS + 1, most)

    def work() -> Iterator[tuple[list[Case], Task]]:
        rest = cases.cases()
        while some := [*islice(rest, size)]:
            yield some, (brief, some)

    def here(task: Task) -> list[Outcome]:
        return [*map(clerk.outcome, task[1])]

    with closing(crew.run(here if crew.is_local else attend, work(), console.note)) as results:
        for some, rows in results:
            for case, row in zip(some, rows or (), strict=True):
                row.id = None if key is None else case.cells[key].text if case.cells else ""
                yield row


class Tally:
    """What is said once the rows are done."""

    def __init__(self, label: str, console: Console) -> None:
        self._label, self._console = label, console
        self.statuses: Counter[str] = Counter()
        self._missing: Counter[str] = Counter()
        self._used: set[int] = set()
        self._notes: set[str] = set()
        self._first_error: str | None = None

    def add(self, row: Outcome) -> None:
        self.statuses[row.status] += 1
        self._missing.update(row.missing)
        self._used |= row.used
        for note in row.notes:
            if note not in self._notes:
                self._notes.add(note)
                self._console.note(note)
        if row.error and not self._first_error:
            self._first_error = f"{self._label}:{row.line}: {row.error}"

    def close(self, columns: Columns, key: int | None) -> Status:
        console, statuses = self._console, self.statuses
        for place, header in enumerate(columns.headers):
            if place != key and place not in self._used and statuses:
                console.note(
                    f"{self._label}: the column {quote_cell(header)} {_unused(columns, place)}"
                )
        if self._missing:
            names = (f"{name} in {counted(n, 'row')}" for name, n in self._missing.items())
            remedy = "give each a column, or an answer for all rows with --answers"
            console.error(HornbookError(f"answers are missing: {comma_list(names)}; {remedy}"))
        if self._first_error:
            more = f" (the first of {statuses['error']:,} errors)" * (statuses["error"] > 1)
            console.error(HornbookError(self._first_error + more))
        parts = ", ".join(f"{statuses[each]:,} {each}" for each in STATUSES if statuses[each])
        total = counted(statuses.total(), "row")
        console.note(f"{total}: {parts}." if parts else f"{self._label} has no rows.")
        if statuses["error"] or statuses["missing"]:
            return Status.ERROR
        return Status.SUCCESS if statuses["concluded"] else Status.NO


def _unused(columns: Columns, place: int) -> str:
    meanings = columns.meanings(place)
    if len(meanings) > 1:
        return f"could be {' or '.join(meanings)}, so it was not used; name it as one of those"
    if meanings:
        question = next(x for x in columns.named if x.name == meanings[0])
        other = columns.place(question)
        if other is None or other == place:
            return "was not needed"
        return f"was not used, since {quote_cell(columns.headers[other])} answers {meanings[0]}"
    lacking = [each for each in columns.named if columns.place(each) is None]
    near = nearest_question(lacking, columns.headers[place])
    return "matches no question that was asked" + (f"; did you mean {near}?" if near else "")
