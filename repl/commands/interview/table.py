"""`hornbook interview --input`: an interview for each row of a table, as text, CSV or JSON."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import inference
from inference import format_certainty
from kb.errors import HornbookError
from kb.formats.tables.errors import comma_list
from kb.json_text import json_line
from kb.support.english import counted, printable
from kb.terms import Term
from repl.commands import Status
from repl.commands.interview.one_interview import open_answers
from repl.console import Console
from repl.destination import Destination, draft_of, refuse_overlap
from repl.jobs import writing_rows
from repl.options import Setup
from repl.progress import ThrottledProgress
from repl.rows import RowWriter

if TYPE_CHECKING:
    from inference import InterviewResult, Interviews

HEADINGS = ("status", "conclusion", "certainty", "others", "undecided", "missing", "error")
STATUSES = ("concluded", "undecided", "none", "missing", "error")  # in the order of the tally


def interview_table(
    table: str,
    answers: str | None,
    scheduler: str | None,
    destination: Destination,
    setup: Setup,
    console: Console,
    **options: Any,
) -> Status:
    """Write a row for each case, and then the tally. The `options` go to `Engine.interviews`."""
    if path := destination.path:
        refuse_overlap([table, *filter(None, [answers])], [path, draft_of(path)])
    engine = setup.engine(console, data=True)
    is_remote = scheduler is not None
    sources = inference.ProgramSources.load(engine.runtime, setup.sources, with_data=is_remote)
    destination.spare_sources(engine, is_streamed=True)
    with engine.interviews(
        table,
        answers=() if answers is None else open_answers(answers),
        proofs="text" if destination.form == "text" else "json",
        scheduler=scheduler,
        sources=sources,
        **options,
    ) as results:
        for remark in results.remarks:
            console.note(f"{results.label}: {remark}")
        writer = ResultWriter(destination.form, results.id_header)
        progress = ThrottledProgress("row", results.count, is_logged=True)
        tally, told = Tally(), set[str]()
        with writing_rows(destination, engine, writer.heading(), progress) as write:
            for result in results:
                write(writer.row(result))
                tally.add(result)
                for note in result.notes:
                    if note not in told:
                        told.add(note)
                        progress.clear()
                        console.note(note)
    return tally.report(results, console)


class ResultWriter(RowWriter["InterviewResult"]):
    """Formats the results of a table's interviews as rows.

    The first column is the table's own id column, or else the number of the row's line.
    """

    def __init__(self, form: str, id_header: str | None) -> None:
        first = "line" if id_header is None else id_header
        first = f"{first} (input)" if first.lower() in HEADINGS else first
        super().__init__(form, [first, *HEADINGS])

    def text(self, item: "InterviewResult") -> str:
        name = printable(item.id or f"line {item.line}")
        lines = [*map(printable, str(item).split("\n"))]
        return f"{name}: {lines[0]}" if len(lines) == 1 else "\n  ".join([f"{name}:", *lines])

    def values(self, item: "InterviewResult") -> list[Term]:
        others = (
            x["conclusion"]
            + (f" ({format_certainty(x['certainty'])})" if x["certainty"] != 1 else "")
            for x in item.conclusions[1:]
        )
        undecided = (f"{x['conclusion']} needs {', '.join(x['needs'])}" for x in item.undecided)
        return [
            item.line if item.id is None else item.id,
            item.status,
            item.conclusion or "",
            "" if item.certainty is None else format_certainty(item.certainty),
            "; ".join(others),
            "; ".join(undecided),
            "; ".join(item.missing),
            item.error or "",
        ]

    def json(self, item: "InterviewResult") -> str:
        return json_line(item.to_json())


class Tally:
    """Counts the rows' outcomes and missing answers, for the summary at the end."""

    def __init__(self) -> None:
        self._statuses: Counter[str] = Counter()
        self._missing: Counter[str] = Counter()
        self._first_error: InterviewResult | None = None

    def add(self, result: "InterviewResult") -> None:
        self._statuses[result.status] += 1
        self._missing.update(result.missing)
        if result.error and not self._first_error:
            self._first_error = result

    def report(self, results: "Interviews", console: Console) -> Status:
        label, statuses = results.label, self._statuses
        for sentence in results.unused_columns() if statuses else ():
            console.note(f"{label}: {sentence}")
        if self._missing:
            names = (f"{name} in {counted(n, 'row')}" for name, n in self._missing.items())
            remedy = "give each a column, or an answer for all rows with --answers"
            console.error(HornbookError(f"answers are missing: {comma_list(names)}; {remedy}"))
        if first := self._first_error:
            more = f" (the first of {statuses['error']:,} errors)" * (statuses["error"] > 1)
            console.error(HornbookError(f"{label}:{first.line}: {first.error}{more}"))
        parts = ", ".join(f"{statuses[each]:,} {each}" for each in STATUSES if statuses[each])
        total = counted(statuses.total(), "row")
        console.note(f"{total}: {parts}." if parts else f"{label} has no rows.")
        if statuses["error"] or statuses["missing"]:
            return Status.ERROR
        return Status.SUCCESS if statuses["concluded"] else Status.NO
