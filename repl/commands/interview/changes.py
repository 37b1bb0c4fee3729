"""What changes if an answer does."""

from inference import Engine
from inference.expert.certainty import shown
from inference.expert.interview import Interview
from inference.expert.question import Question, Value
from kb.english import printable
from kb.errors import HornbookError
from kb.terms import Term
from kb.writer import write_term
from repl.commands.interview.findings import stated
from repl.commands.interview.naming import short_name

MOST_CHOICES = 30  # of a menu, each of which is tried


def differences(before: Interview, after: Interview) -> list[str]:
    """Return a line for each conclusion that comes, goes, or changes its certainty."""
    old, new = ({each.written: each for each in one.conclusions} for one in (before, after))
    was_open, is_open = ({each.written: each for each in one.undecided} for one in (before, after))
    lines = []
    for written, each in new.items():
        if written not in old:
            lines.append(f"Then: {stated(after, each)}")
        elif shown(old[written].certainty) != shown(each.certainty):
            lines.append(f"Then: {stated(after, each)}, and not {shown(old[written].certainty)}")
    lines += [f"Undecided: {x.text}" for written, x in is_open.items() if written not in was_open]
    gone = (old | was_open).items()
    lines += [f"No longer: {x.text}" for written, x in gone if written not in new | is_open]
    return [*map(printable, lines)]


def sensitivities(engine: Engine, interview: Interview) -> list[str]:
    """Try each other answer to each question that has few, and ask nothing."""
    lines, untried = [], []
    for question, given in interview.answers:
        name = short_name(engine, question)
        if not (others := _alternatives(question, given)):
            untried.append(name)
        for value in others:
            word = ("no", "yes")[value] if isinstance(value, bool) else write_term(value)
            if effects := _effects(interview, question, value):
                lines += [printable(f"If {name} = {word}"), *(f"  {each}" for each in effects)]
    lines = lines or ["No other answer to a yes/no question or a menu changes the conclusions."]
    if untried:
        lines.append(printable(f"To try {' or '.join(untried)}: what if {untried[0]} = ANSWER"))
    return lines


def _alternatives(question: Question, given: Value) -> list[Term]:
    every: list[Term] = [True, False] if question.kind == "yes_no" else [*question.choices]
    return [each for each in every if each != given] if len(every) <= MOST_CHOICES else []


def _effects(interview: Interview, question: Question, value: Value) -> list[str]:
    other = interview.what_if(question, value)
    try:
        if other.question:
            return [printable(f"It would ask: {other.question.text}")]
    except HornbookError as error:
        return [f"An error: {str(error).partition(chr(10))[0]}"]
    return differences(interview, other)
