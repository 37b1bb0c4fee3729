"""`hornbook why --each`: verdicts as text, a table, CSV or JSON, written as they are reached."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from inference import Engine
from kb.row_templates import Show
from kb.support.english import counted, printable
from kb.terms import Term
from repl.answers import BINDING_PRIORITY
from repl.commands import Status
from repl.console import Console
from repl.destination import Destination
from repl.jobs import writing_rows
from repl.options import Setup
from repl.progress import ThrottledProgress
from repl.rows import RowWriter, width_of

if TYPE_CHECKING:
    from inference import ParallelVerdicts, Verdict

LEAST_WIDTH = 10  # of a column whose values are not known in advance
MOST_WIDTH = 60  # a longer value pushes the rest of its own row along


def write_verdicts(
    goal: str,
    each: str,
    every: bool,
    jobs: int | None,
    destination: Destination,
    setup: Setup,
    console: Console,
) -> Status:
    """Write a row for each verdict, and then the first error and the tally."""
    engine = setup.engine(console, data=True)
    engine.load(*setup.sources)
    destination.spare_sources(engine, is_streamed=True)
    verdicts = engine.verdicts(
        goal,
        each=each,
        every=every,
        explain=destination.form == "json",
        jobs=1 if console.debug else jobs,
    )
    writer = VerdictWriter(destination.form, verdicts, engine)
    rows = verdicts.map(lambda verdict: (writer.row(verdict), verdict.verdict, verdict.error))
    progress = ThrottledProgress("verdict", len(verdicts))
    tally: Counter[str] = Counter()
    first_error = None
    with writing_rows(destination, engine, writer.heading(), progress) as write, closing(rows):
        for text, word, error in rows:
            write(text)
            tally[word] += 1
            first_error = first_error or error
    if first_error:
        console.error(first_error)
    console.note(_summary(tally) if tally else f"No verdicts: {each} has no answer.")
    if tally["error"]:
        return Status.ERROR
    return Status.SUCCESS if set(tally) == {"yes"} else Status.NO


def _summary(tally: Counter[str]) -> str:
    parts = [f"{tally['yes']:,} yes", f"{tally['no']:,} no"]
    if tally["undecided"]:
        parts.append(f"{tally['undecided']:,} undecided")
    if tally["error"]:
        parts.append(counted(tally["error"], "error"))
    which = " The first error is above." if tally["error"] > 1 else ""
    return f"{counted(tally.total(), 'verdict')}: {', '.join(parts)}.{which}"


class VerdictWriter(RowWriter["Verdict"]):
    """Formats verdicts as rows: a column for each variable, the verdict, and its reasons."""

    def __init__(self, form: str, verdicts: "ParallelVerdicts", engine: Engine) -> None:
        super().__init__(form, [*verdicts.names, "verdict", "reasons"])
        self._variables, self._engine = verdicts.names, engine
        self._binding = partial(engine.show, priority=BINDING_PRIORITY, labels=True)
        if form == "table":
            widths = [self._width(name, verdicts) for name in verdicts.names]
            self.widths = [*widths, len("undecided"), len("reasons")]

    def _width(self, name: str, verdicts: "ParallelVerdicts") -> int:
        known = (width_of(self._engine.show(value, labels=True)) for value in verdicts.values(name))
        return max(width_of(name), min(max(known, default=LEAST_WIDTH), MOST_WIDTH))

    def text(self, item: "Verdict") -> str:
        return item.to_text(self._binding)

    def cells(self, item: "Verdict") -> list[str]:
        known, show = item.terms, self._engine.show
        cells = [show(known[x], labels=True) if x in known else "" for x in self._variables]
        return [*cells, item.verdict, "\n".join(map(printable, item.reasons))]

    def values(self, item: "Verdict") -> list[Term]:
        values = [item.terms.get(name, "") for name in self._variables]
        return [*values, item.verdict, "; ".join(item.reasons)]

    def show(self, values: Sequence[Term]) -> Show:
        return self._engine.show

    def json(self, item: "Verdict") -> str:
        return item.to_json_text()
