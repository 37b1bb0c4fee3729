"""Naming the answers that are missing, where nobody can be asked."""

from collections import deque
from contextlib import suppress

from inference.expert.hosting import file_entry
from inference.expert.interview import Interview
from inference.expert.question import Question, Value
from kb.english import printable
from kb.errors import HornbookError

MOST_NAMED = 20
MOST_TRIED = 100  # answers that are supposed, to see what would be asked next


def missing_answers(interview: Interview, file: str | None) -> HornbookError:
    first = interview.question
    assert first is not None
    later = _later(interview)[1:]
    place = file or "a file, and give that with --answers"
    lines = [
        f"an answer is missing: {printable(first.text)}",
        f"Add a line to {place}:",
        f"  {_entries(interview, first)}",
        f"  or {file_entry(interview, first, None)}",
    ]
    if later:
        lines.append("Depending on that, these may be needed too:")
        for question in later[:MOST_NAMED]:
            lines.append(f"  {printable(question.text)}  {_entries(interview, question)}")
    if len(later) > MOST_NAMED:
        lines.append("  and more")
    return HornbookError("\n".join(lines))


def _later(interview: Interview) -> list[Question]:
    """Return the next question, and those that some answers to it would lead to, nearest first."""
    found: dict[Question, None] = {}
    pending = deque([interview])
    for _ in range(MOST_TRIED):
        if not pending or len(found) > MOST_NAMED + 1:
            break
        with suppress(HornbookError):  # it belongs to a path that may never be taken
            if (question := (supposed := pending.popleft()).question) and question not in found:
                found[question] = None
                pending += (supposed.what_if(question, each) for each in _examples(question))
    return [*found]


def _examples(question: Question) -> list[Value]:
    if question.kind == "yes_no":
        return [True, False]
    bounds: list[Value] = [each for each in (question.low, question.high) if each is not None]
    return [*question.choices] or bounds or ["Some text" if question.kind == "text" else 0]


def _entries(interview: Interview, question: Question) -> str:
    if question.kind == "yes_no":
        return " or ".join(file_entry(interview, question, each) for each in (True, False))
    example = _examples(question)[0]
    return f"{file_entry(interview, question, example)}  % {printable(question.wanted)}"
