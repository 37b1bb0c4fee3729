"""The answers of an interview, and the file that keeps them."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from inference.expert.askables import is_same
from inference.expert.question import BadAnswer, Question, Value
from kb.clauses import key_of, unqualified
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError, UsageError
from kb.reader import Syntax, diagnose, read_sentences
from kb.sources import DataSource, Source, open_source
from kb.terms import Compound, Number, Term, Var, variables
from kb.writer import show, write_term

if TYPE_CHECKING:
    from inference.expert.expertise import Expertise

Answers = str | os.PathLike[str] | Source | Mapping[Any, Any] | Iterable[tuple[Any, Any]]
FORMAT = 1
HEADER = "% Hornbook answers, format {}\n"
VERSION = re.compile(r"% Hornbook answers, format (\d{1,9})")
ENTRIES = "write yes(Goal), no(Goal) or unknown(Goal)"
MOST_FAULTS = 20


@dataclass
class Record:
    """`ruled_out` has the values that questions do not have, as `no(colour(red))` says."""

    given: dict[Question, Value] = field(default_factory=dict)
    ruled_out: dict[Question, list[Term]] = field(default_factory=dict)

    def copy(self) -> "Record":
        return Record(dict(self.given), dict(self.ruled_out))

    def add(self, expertise: "Expertise", entry: Term) -> None:
        """Take in one term of an answers file. Raises BadAnswer."""
        match entry:
            case Compound("yes" | "no" | "unknown" as word, (goal,)):
                sureness: Term = 1
            case Compound("yes" | "no" as word, (goal, sureness)):
                if not isinstance(sureness, Number) or not 0 < sureness <= 1:
                    raise BadAnswer(f"a certainty is above 0 and at most 1, not {show(sureness)}")
            case _:
                raise BadAnswer(f"this is not an answer; {ENTRIES}")
        assert isinstance(sureness, Number)
        question = question_about(expertise, goal)
        askable, value = question._askable, None
        if word != "unknown" and askable.value is None:
            value = question.read(sureness if word == "yes" else -sureness)
        elif word != "unknown" and askable.value is not None:
            found = (askable.match(unqualified(goal, "user")[1]) or {}).get(askable.value, Var())
            if variables(found) or sureness != 1:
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
            raise BadAnswer(f"this contradicts an earlier answer: {question._said(earlier)}")

    def to_text(self, expertise: "Expertise") -> str:
        entries = [entry_for(question, value) for question, value in self.given.items()]
        for question, values in self.ruled_out.items():
            if self.given.get(question) is None:
                entries += [Compound("no", (_placed(question, value),)) for value in values]
        return HEADER.format(FORMAT) + "".join(f"{written(expertise, e)}.\n" for e in entries)


def entry_for(question: Question, value: Value) -> Term:
    if value is None:
        return Compound("unknown", (_placed(question, Var()),))
    if question.kind != "yes_no":
        return Compound("yes", (_placed(question, value),))
    assert isinstance(value, bool | float)
    sureness = () if isinstance(value, bool) else (abs(value),)
    return Compound("yes" if value > 0 else "no", (_placed(question, value), *sureness))


def _placed(question: Question, value: Term) -> Term:
    module, fact = question._askable.module, question._fact(value)
    return fact if module == "user" else Compound(":", (module, fact))


def written(expertise: "Expertise", term: Term) -> str:
    operators = expertise.runtime.modules["user"].syntax.operators
    names = dict.fromkeys(variables(term), "_")
    return write_term(term, operators, quoted=True, spacing=True, names=names)


def question_about(expertise: "Expertise", goal: Term) -> Question:
    """Return the question about a goal. A bare name stands for a question with one argument."""
    module, plain = unqualified(goal, "user")
    askables = (each for some in expertise.askables.values() for each in some)
    if expertise.pred(module, key_of(plain)) not in expertise.askables:
        name = plain.functor if isinstance(plain, Compound) else plain
        homes = {each.module for each in askables if each.key[0] == name}
        module = homes.pop() if len(homes) == 1 else module
    found = expertise.question(module, plain)
    if found is None and isinstance(plain, str):
        found = expertise.question(module, Compound(plain, (Var(),)))
        found = found if found and found.kind != "yes_no" else None
    if found:
        return found
    text = written(expertise, plain)
    if variables(plain) and expertise.topics(module, plain):
        raise BadAnswer(f"{text} has a variable, so it is no one question")
    from difflib import get_close_matches

    patterns = [written(expertise, e.pattern) for some in expertise.askables.values() for e in some]
    near = get_close_matches(text, patterns, 1, 0.5)
    raise BadAnswer(f"nothing asks about {text}" + "".join(f"; did you mean {n}?" for n in near))


def source_of(answers: str | os.PathLike[str] | Source) -> Source:
    """A `str` is the text of a file if it is empty, or has a line break or an entry."""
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


def read_answers(expertise: "Expertise", source: Source) -> Record:
    """Return the answers in a file. Raises SourceError, with each entry that is wrong."""
    check_format(source)
    modules, record = expertise.runtime.modules, Record()
    syntax = Syntax(modules["user"].syntax.operators, is_exact=modules["user"].syntax.is_exact)
    faults: list[Diagnostic] = []
    for item in read_sentences(source, syntax):
        if isinstance(item, Diagnostic):
            faults.append(item)
        else:
            try:
                record.add(expertise, item.term)
            except BadAnswer as error:
                message, _, remedy = str(error).partition("; ")
                faults.append(diagnose(source, item, None, message, remedy=remedy))
        if len(faults) >= MOST_FAULTS:
            break
    if faults:
        raise SourceError(faults)
    return record
