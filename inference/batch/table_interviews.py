"""Hold an interview with each row of a table, in this process or in workers."""

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal, Self, get_args

from inference.batch.columns import NotAnAnswer, QuestionColumns, read_answer
from inference.batch.executor import Executor
from inference.batch.snapshot import LiveSnapshot, ProgramSources, Snapshot
from inference.expert.answer_set import Answers
from inference.expert.interview import Interview, start_interview
from inference.expert.questions import AnswerValue, Question
from inference.runtime.runtime import Runtime
from kb.errors import HornbookError, UsageError
from kb.formats.tables.cases import Case, CaseTable, open_cases, read_case_options
from kb.formats.tables.errors import quote_cell
from kb.support.name_normalising import snake_case

Blank = Literal["unknown", "missing", "no"]
ProofForm = Literal["text", "json"]
CaseStatus = Literal["concluded", "undecided", "none", "missing", "error"]
JsonObject = dict[str, Any]

MOST_QUESTIONS = 1000  # of one row, since rules can think of new ones for ever
TASKS = 64  # into which a small table is cut
ROWS_A_TASK = 200  # at most, unless the program that travels with each task is large
BYTES_A_ROW = 10_000  # of that program


@dataclass(frozen=True)
class InterviewResult:
    """What came of one row's interview, as plain data, since it may come from another process.

    `conclusions`, `undecided` and `why_not` are as in JSON, and `lines` has them in words.
    `missing` names the questions that the row leaves open. `notes` are the rules' warnings.
    """

    line: int
    id: str | None = None
    conclusions: list[JsonObject] = field(default_factory=list)
    undecided: list[JsonObject] = field(default_factory=list)
    why_not: list[JsonObject] = field(default_factory=list)
    lines: list[str] = field(default_factory=list, repr=False)
    missing: list[str] = field(default_factory=list)
    error: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> CaseStatus:
        if self.error or self.missing:
            return "error" if self.error else "missing"
        return "concluded" if self.conclusions else "undecided" if self.undecided else "none"

    @property
    def conclusion(self) -> str | None:
        """The most certain conclusion, written as a goal."""
        return self.conclusions[0]["conclusion"] if self.conclusions else None

    @property
    def certainty(self) -> float | None:
        """The certainty of that conclusion."""
        return self.conclusions[0]["certainty"] if self.conclusions else None

    def __str__(self) -> str:
        lines = [f"error: {self.error}"] if self.error else list(self.lines)
        if self.missing:
            lines.append(f"missing: {', '.join(self.missing)}")
        return "\n".join(lines)

    def to_json(self) -> JsonObject:
        """Return what `interview --input --format json` gives for the row."""
        fields = {
            "id": self.id,
            "line": self.line,
            "status": self.status,
            "conclusion": self.conclusion,
            "certainty": self.certainty,
            "conclusions": self.conclusions,
            "undecided": self.undecided,
            "missing": self.missing,
        }
        optional = {"why_not": self.why_not, "error": self.error}
        return fields | {name: value for name, value in optional.items() if value}


def interviews(
    runtime: Runtime,
    table: str | os.PathLike[str],
    *,
    goal: str | None = None,
    answers: Answers = (),
    id_column: str | None = None,
    blank: Blank = "unknown",
    options: str = "",
    how: bool = False,
    why_not: Iterable[str] = (),
    proofs: ProofForm = "text",
    jobs: int | None = None,
    scheduler: str | None = None,
    sources: ProgramSources | None = None,
) -> "Interviews":
    """Return an interview's result for each row of a table, to be worked out on demand.

    The arguments are the options of `hornbook interview --input`. `proofs` says whether `how` and
    `why_not` go into a result's text or into its JSON. Workers rebuild the program from its
    `sources`. Without those they are forks, so there can be no `scheduler`, and `jobs` needs Linux.
    """
    for name, value, choices in (("blank", blank, Blank), ("proofs", proofs, ProofForm)):
        if value not in get_args(choices):
            raise UsageError(f"{name} is one of {', '.join(get_args(choices))}, not {value!r:.60}")
    if not isinstance(table, str | os.PathLike):
        raise UsageError(f"a table is given by the name of its file, not as {table!r:.60}")
    if not isinstance(options, str):
        raise UsageError(f"options are text, such as 'sheet(2)', not {options!r:.60}")
    executor = Executor(jobs, scheduler, runtime.notify)
    reading = read_case_options(options)
    with ExitStack() as resources:
        cases = resources.enter_context(
            open_cases(os.fspath(table), reading._replace(key=id_column or reading.key))
        )
        headers = tuple(
            header if header and name == snake_case(header) else name  # which it was renamed to
            for name, header in zip(cases.names, cases.headers, strict=True)
        )
        doubted = (why_not,) if isinstance(why_not, str) else tuple(why_not)
        request = _Request(goal, answers, headers, blank, how, doubted, proofs)
        interviewer = _Interviewer(runtime, request)
        return Interviews(cases, interviewer, executor, sources, resources.pop_all())


class Interviews:
    """An iterator of the rows' results, in order. Its end, or `close`, closes the table.

    `label` is the table's name in messages, `count` its number of rows, and `remarks` say how it
    was read. `id_header` heads the column that names the rows, if there is one.
    """

    def __init__(
        self,
        cases: CaseTable,
        interviewer: "_Interviewer",
        executor: Executor,
        sources: ProgramSources | None,
        resources: ExitStack,
    ) -> None:
        self.label, self.count, self.remarks = cases.label, cases.count, cases.remarks
        self._columns = columns = interviewer.columns
        self._id_place = columns.id_place(cases.names) if cases.key is None else cases.key
        self.id_header = None if self._id_place is None else columns.headers[self._id_place]
        self._used: set[int] = set()
        self._resources = resources
        self._results = self._run(cases, interviewer, executor, sources)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> InterviewResult:
        return next(self._results)

    def close(self) -> None:
        """End the workers, and close the table."""
        self._results.close()
        self._resources.close()

    def unused_columns(self) -> list[str]:
        """Return a sentence on each column that has answered no question so far."""
        return [
            f"the column {quote_cell(header)} {self._columns.why_unused(place)}"
            for place, header in enumerate(self._columns.headers)
            if place != self._id_place and place not in self._used
        ]

    def _run(
        self,
        cases: CaseTable,
        interviewer: "_Interviewer",
        executor: Executor,
        sources: ProgramSources | None,
    ) -> Generator[InterviewResult, None, None]:
        snapshot: Snapshot[_Interviewer] = LiveSnapshot(interviewer)
        most = ROWS_A_TASK
        if sources and not executor.is_local:
            snapshot = Snapshot(_rebuild, os.urandom(16), sources, interviewer.request)
            most = max(most, sources.size // BYTES_A_ROW)
        size = 1 if executor.is_local else min(cases.count // TASKS + 1, most)
        tasks = ((some, some) for some in _batches(cases.cases(), size))
        done = executor.map_items(_Interviewer.hold_all, snapshot, tasks)
        with self._resources, closing(done):
            for some, results in done:
                for case, (result, used) in zip(some, results or (), strict=True):
                    self._used |= used
                    yield replace(result, id=self._id_of(case))

    def _id_of(self, case: Case) -> str | None:
        if self._id_place is None:
            return None
        return case.cells[self._id_place].text if case.cells else ""


def _batches(cases: Iterator[Case], size: int) -> Iterator[list[Case]]:
    while some := list(islice(cases, size)):
        yield some


@dataclass(frozen=True)
class _Request:
    """The goal, answers and options that the interviews of all rows share."""

    goal: str | None
    answers: Answers
    headers: tuple[str, ...]
    blank: Blank
    how: bool
    why_not: tuple[str, ...]
    proofs: ProofForm


def _rebuild(_run_id: bytes, sources: ProgramSources, request: _Request) -> "_Interviewer":
    """Build a worker's interviewer.

    The run's id keeps a cluster's worker from reusing the program of an earlier run.
    """
    return _Interviewer(sources.rebuild(), request)


class _Interviewer:
    """Holds the interviews of rows, each on a branch of one that has the answers common to all."""

    def __init__(self, runtime: Runtime, request: _Request) -> None:
        self._runtime, self.request = runtime, request
        self._common = common = start_interview(runtime, request.goal, request.answers)
        self._common_answers = dict(common.answers)
        self._why_not = [common.goal_named(text) for text in request.why_not]
        self.columns = QuestionColumns(request.headers, common.known_questions())

    def hold_all(self, cases: list[Case]) -> list[tuple[InterviewResult, set[int]]]:
        """Return each row's result, with the places of the columns that were read for it."""
        return [self._hold(case) for case in cases]

    def _hold(self, case: Case) -> tuple[InterviewResult, set[int]]:
        used: set[int] = set()
        if case.fault:
            return InterviewResult(case.line, error=case.fault), used
        runtime, notes, missing = self._runtime, list[str](), list[str]()
        with runtime.lock:
            on_note, runtime.on_note = runtime.on_note, notes.append
            try:
                interview = self._begin(case, used)
                self._finish(interview, case, used, missing)
                return self._result(interview, case, missing, notes), used
            except HornbookError as error:
                return InterviewResult(
                    case.line, error=str(error).partition("\n")[0], notes=notes
                ), used
            finally:
                runtime.on_note = on_note

    def _begin(self, case: Case, used: set[int]) -> Interview:
        """Start a row's interview, with its answers to all the known questions given at once.

        Giving them one by one would run the goal again for each.
        """
        withdrawn, given = [], {}
        for question in dict.fromkeys([*self.columns.known, *self._common_answers]):
            place = self.columns.place(question)
            if place is not None and (case.cells[place].text or case.cells[place].fault):
                withdrawn.append(question)
            elif question in self._common_answers:
                continue
            with suppress(NotAnAnswer, LookupError):  # which matters only if it is asked
                given[question] = self._answer(case, question, used)
        return self._common.branch(withdrawn, given, seed=case.line)

    def _finish(self, interview: Interview, case: Case, used: set[int], missing: list[str]) -> None:
        """Answer the questions that are left."""
        for count, question in enumerate(interview):
            if count == MOST_QUESTIONS:
                raise HornbookError(f"the rules ask more than {MOST_QUESTIONS:,} questions")
            try:
                value = self._answer(case, question, used)
            except LookupError:
                value = None
                missing.append(question.name)
            if value is None:
                interview.unknown()
            else:
                interview.answer(value)

    def _answer(self, case: Case, question: Question, used: set[int]) -> AnswerValue:
        """Return a row's answer to a question.

        Raises LookupError if the row has none, and NotAnAnswer if its cell does not fit.
        """
        place, blank = self.columns.place(question), self.request.blank
        if place is None:
            raise LookupError
        used.add(place)
        cell = case.cells[place]
        if cell.text or cell.fault:
            return read_answer(cell, question, self.request.headers[place])
        if blank == "missing":
            raise LookupError
        return False if blank == "no" and question.kind == "yes_no" else None

    def _result(
        self, interview: Interview, case: Case, missing: list[str], notes: list[str]
    ) -> InterviewResult:
        how, as_text = self.request.how, self.request.proofs == "text"
        why_nots = [interview.why_not(goal) for goal in self._why_not]
        lines = interview.summary(how=how and as_text)
        return InterviewResult(
            case.line,
            conclusions=[each.to_json(how=how and not as_text) for each in interview.conclusions],
            undecided=[each.to_json() for each in interview.undecided],
            why_not=[] if as_text else [each.to_json() for each in why_nots],
            lines=[*lines, *(each.to_text() for each in why_nots)] if as_text else lines,
            missing=missing,
            notes=notes,
        )
