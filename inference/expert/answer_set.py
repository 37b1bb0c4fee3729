"""The answers of an interview, and reading them from an answers file."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from inference.expert.askables import is_same
from inference.expert.expert_system import ExpertSystem
from inference.expert.questions import AnswerValue, BadAnswer, Question
from kb.clauses import unqualified
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError, UsageError
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.sources import DataSource, Source, open_source
from kb.terms import Compound, Number, Term, Var, variables
from kb.writer import show

Answers = str | os.PathLike[str] | Source | Mapping[Any, Any] | Iterable[tuple[Any, Any]]
FORMAT = 1
HEADER = "% Hornbook answers, format {}\n"
VERSION = re.compile(r"% Hornbook answers, format (\d{1,9})")
ENTRIES = "write yes(Goal), no(Goal) or unknown(Goal)"
MOST_FAULTS = 20


@dataclass
class AnswerSet:
    """The answers given so far in an interview.

    `ruled_out` has the values that a question is known not to have, as `no(colour(red))` says.
    """

    given: dict[Question, AnswerValue] = field(default_factory=dict)
    ruled_out: dict[Question, list[Term]] = field(default_factory=dict)

    def copy(self) -> "AnswerSet":
        return AnswerSet(dict(self.given), dict(self.ruled_out))

    def add(self, system: ExpertSystem, entry: Term) -> None:
        """Take in one term of an answers file. Raises BadAnswer."""
        match entry:
            case Compound("yes" | "no" | "unknown" as word, (goal,)):
                certainty: Term = 1
            case Compound("yes" | "no" as word, (goal, certainty)):
                if not isinstance(certainty, Number) or not 0 < certainty <= 1:
                    raise BadAnswer(f"a certainty is above 0 and at most 1, not {show(certainty)}")
            case _:
                raise BadAnswer(f"this is not an answer; {ENTRIES}")
        assert isinstance(certainty, Number)
        question = system.question_about(goal)
        askable, value = question.askable, None
        if word != "unknown" and askable.value is None:
            value = question.read(certainty if word == "yes" else -certainty)
        elif word != "unknown" and askable.value is not None:
            found = (askable.match(unqualified(goal, "user")[1]) or {}).get(askable.value, Var())
            if variables(found) or certainty != 1:
                raise BadAnswer(f"the answer must be {question.wanted}, with no certainty")
            value = named = question.read(found)
            if word == "no":
                self.ruled_out[question] = [*self.ruled_out.get(question, ()), named]
                value = self.given.get(question)
            if value is not None and any(
                is_same(value, other) for other in self.ruled_out.get(question, ())
            ):
                raise BadAnswer(f"this contradicts an earlier answer to {question.text}")
            if word == "no":
                return
        earlier = self.given.setdefault(question, value)
        if earlier != value:
            raise BadAnswer(f"this contradicts an earlier answer: {question.with_answer(earlier)}")

    def entries(self) -> list[str]:
        """Return the lines of an answers file that give these answers."""
        entries = [question.entry(value) for question, value in self.given.items()]
        for question, values in self.ruled_out.items():
            if self.given.get(question) is None:
                entries += map(question.denial, values)
        return entries

    def to_text(self) -> str:
        return HEADER.format(FORMAT) + "".join(f"{entry}\n" for entry in self.entries())


def answers_source(answers: str | os.PathLike[str] | Source) -> Source:
    """Return the source for an answers file, given its path or its text.

    A `str` is taken as text if it is empty, has a line break, or starts like an entry or a comment.
    """
    if isinstance(answers, Source):
        return answers
    if isinstance(answers, str) and re.search(r"\n|^\s*(%|$|(yes|no|unknown)\()", answers):
        return Source("answers", answers)
    if not os.path.exists(os.path.expanduser(answers)):
        raise HornbookError(f"cannot find the answers file {os.fspath(answers)}")
    source = open_source(answers)
    if isinstance(source, DataSource):
        raise UsageError(f"{source.label} is a data file, not an answers file; {ENTRIES}")
    return source


def check_format(source: Source) -> None:
    version = VERSION.match(source.text)
    if version and int(version[1]) > FORMAT:
        raise HornbookError(
            f"{source.label}:1: these answers are in format {version[1]}, which needs a newer "
            f"Hornbook; this one reads format {FORMAT}"
        )


def read_answers(system: ExpertSystem, source: Source) -> AnswerSet:
    """Return the answers in a file. Raises SourceError, with each entry that is wrong."""
    check_format(source)
    answers = AnswerSet()
    faults: list[Diagnostic] = []
    for item in _sentences(system, source):
        if isinstance(item, Diagnostic):
            faults.append(item)
        else:
            try:
                answers.add(system, item.term)
            except BadAnswer as error:
                message, _, remedy = str(error).partition("; ")
                faults.append(diagnose(source, item, None, message, remedy=remedy))
        if len(faults) >= MOST_FAULTS:
            break
    if faults:
        raise SourceError(faults)
    return answers


def read_entries(system: ExpertSystem, source: Source) -> list[tuple[str, Sentence]]:
    """Return each sentence of an answers file, paired with its entry as Hornbook would write it.

    Raises SourceError if one is no answer for these rules, or contradicts another.
    """
    read_answers(system, source)
    found = []
    for item in _sentences(system, source):
        assert isinstance(item, Sentence)
        alone = AnswerSet()
        alone.add(system, item.term)
        found.append((alone.entries()[0], item))
    return found


def _sentences(system: ExpertSystem, source: Source) -> Iterable[Sentence | Diagnostic]:
    own = system.runtime.modules["user"].syntax
    return read_sentences(source, Syntax(own.operators, is_exact=own.is_exact))
