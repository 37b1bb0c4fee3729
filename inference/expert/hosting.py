"""What the commands need of an interview, beyond the methods that are promised to users."""

from collections.abc import Iterable, Mapping

from inference.builtins.streams.file_copies import FileCopies
from inference.expert import answers
from inference.expert.askables import Askable
from inference.expert.interview import Interview
from inference.expert.question import Question, Value
from kb.reader import Sentence, Syntax, read_sentences
from kb.sources import Source
from kb.terms import Term


def goals_of(interview: Interview) -> list[Term]:
    """Return what the interview looks for, each goal with its module."""
    return interview._goals


def has_factors(interview: Interview) -> bool:
    return bool(interview._expertise.weighed)


def askables_of(interview: Interview) -> list[Askable]:
    return [each for some in interview._expertise.askables.values() for each in some]


def question_for(interview: Interview, goal: Term) -> Question:
    """Return the question about a goal as a rule has it. Raises BadAnswer."""
    return answers.question_about(interview._expertise, goal)


def with_answer(question: Question, value: Value) -> str:
    """Return a question and its answer in words."""
    return question._said(value)


def file_entry(interview: Interview, question: Question, value: Value) -> str:
    """Return the line of an answers file that gives this answer."""
    return f"{answers.written(interview._expertise, answers.entry_for(question, value))}."


def branch(
    interview: Interview, withdrawn: Iterable[Question], given: Mapping[Question, Value], seed: int
) -> Interview:
    """Return a silent copy that lacks some answers and has others, which have been read already."""
    other = interview._silent_copy(seed)
    other._drafts, other.acts = FileCopies(), True  # it is a case of its own
    for question in withdrawn:
        other._record.given.pop(question, None)
        other._record.ruled_out.pop(question, None)
    other._record.given.update(given)
    return other


def make_real(supposed: Interview) -> None:
    """Let a `what_if` take the place of its interview, also in what it does to files."""
    supposed.acts, supposed._standing = True, None


def entries_of(interview: Interview) -> list[str]:
    """Return the lines of an answers file that give the answers so far."""
    return interview.to_text().split("\n")[1:-1]


def entries_in(interview: Interview, source: Source) -> list[tuple[str, Sentence]]:
    """Return each sentence of an answers file, after its entry as `entries_of` would write it.

    Raises SourceError if one is no answer for these rules, or contradicts another.
    """
    expertise, found = interview._expertise, []
    answers.read_answers(expertise, source)
    own = expertise.runtime.modules["user"].syntax
    for item in read_sentences(source, Syntax(own.operators, is_exact=own.is_exact)):
        assert isinstance(item, Sentence)
        record = answers.Record()
        record.add(expertise, item.term)
        found.append((record.to_text(expertise).split("\n")[1], item))
    return found
