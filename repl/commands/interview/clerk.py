"""Holding the interviews of a table's rows, in this process or in a worker."""

import threading
from contextlib import suppress
from dataclasses import dataclass

from inference import Engine
from inference.expert.interview import Interview
from inference.expert.questions import Question, Value
from kb.errors import HornbookError
from kb.formats.tables.cases import Case
from kb.sources import Source
from repl.commands.interview.columns import BadCell, Columns, answer_in
from repl.commands.interview.parcel import Parcel
from repl.commands.interview.rows import Outcome
from repl.commands.interview.single import InterviewOptions

MOST_QUESTIONS = 1000  # of one row, since rules can think of new ones for ever

_kept = threading.local()


@dataclass(frozen=True)
class Brief:
    """What holds for every row. `token` tells one run's from another's."""

    token: str
    parcel: Parcel
    wishes: InterviewOptions
    answers: Source | None
    headers: tuple[str, ...]
    blank: str
    form: str


Task = tuple[Brief, list[Case]]


def attend(task: Task) -> list[Outcome]:
    """Do some rows in a worker, which loads the program once for all its tasks."""
    brief, cases = task
    if getattr(_kept, "token", None) != brief.token:
        try:
            _kept.clerk, _kept.token = Clerk(brief.parcel.unpack(), brief), brief.token
        except HornbookError as error:  # as plain text, which is sure to survive the way back
            raise HornbookError(f"a worker could not load the rules: {error}") from None
    return [*map(_kept.clerk.outcome, cases)]


class Clerk:
    def __init__(self, engine: Engine, brief: Brief) -> None:
        self._engine, self._brief, wishes = engine, brief, brief.wishes
        self._common = common = engine.interview(wishes.goal, answers=brief.answers or ())
        self._shared = dict(common.answers)  # by every row that does not say otherwise
        self._doubted = [common.goal_named(text) for text in wishes.why_not]
        self.columns = Columns(brief.headers, common.known_questions())
        self._notes: list[str] = []
        engine.runtime.hear = self._notes.append

    def outcome(self, case: Case) -> Outcome:
        row = Outcome(case.line, error=case.fault)
        if not case.fault:
            try:
                self._conclude(self._held(case, row), row)
            except HornbookError as error:
                row = Outcome(case.line, error=str(error).partition("\n")[0], used=row.used)
        row.notes, self._notes[:] = [*self._notes], []
        return row

    def _held(self, case: Case, row: Outcome) -> Interview:
        """Each answer makes the goal run again, so those that are plain are all given first."""
        withdrawn, given = [], {}
        for question in dict.fromkeys([*self.columns.named, *self._shared]):
            place = self.columns.place(question)
            if place is not None and (case.cells[place].text or case.cells[place].fault):
                withdrawn.append(question)
            elif question in self._shared:
                continue
            with suppress(BadCell, LookupError):  # which matters only if it is asked
                given[question] = self._answer(case, question, row)
        interview = self._common.branch(withdrawn, given, seed=case.line)
        for count, question in enumerate(interview):
            if count == MOST_QUESTIONS:
                raise HornbookError(f"the rules ask more than {MOST_QUESTIONS:,} questions")
            try:
                value = self._answer(case, question, row)
            except LookupError:
                value = None
                row.missing.append(question.name)
            interview.unknown() if value is None else interview.answer(value)
        return interview

    def _answer(self, case: Case, question: Question, row: Outcome) -> Value:
        """Raises LookupError if the row does not say, and BadCell if it says something else."""
        place, blank = self.columns.place(question), self._brief.blank
        if place is None:
            raise LookupError
        row.used.add(place)
        entry = case.cells[place]
        if entry.text or entry.fault:
            try:
                return answer_in(entry, question, self._brief.headers[place])
            except BadCell as bad:
                raise BadCell(f"{self._brief.headers[place]} {bad}") from None
        if blank == "missing":
            raise LookupError
        return False if blank == "no" and question.kind == "yes_no" else None

    def _conclude(self, interview: Interview, row: Outcome) -> None:
        how, is_text = self._brief.wishes.how, self._brief.form == "text"
        objections = [interview.why_not(goal) for goal in self._doubted]
        row.conclusions = [each.to_json(how=how and not is_text) for each in interview.conclusions]
        row.undecided = [each.to_json() for each in interview.undecided]
        if is_text:
            row.lines = [*interview.summary(how=how), *(each.to_text() for each in objections)]
        else:
            row.why_not = [each.to_json() for each in objections]
