"""An interview whose answers a rule test gives."""

from typing import TYPE_CHECKING

from inference.builtins.streams.stream_table import Streams
from inference.errors import PrologError
from inference.expert.answers import Record, written
from inference.expert.conclusions import Conclusion
from inference.expert.expertise import Expertise
from inference.expert.interview import Interview
from inference.expert.question import BadAnswer
from inference.runtime.questions import Questions
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


def rehearse(runtime: "Runtime", goal: Term, entries: list[Term]) -> list[Conclusion]:
    """With `otherwise(no)`, a question that is not one of yes or no goes unknown."""
    expertise, record, otherwise = Expertise.of(runtime), Record(), None
    expertise.refresh()
    for entry in entries:
        match entry:
            case Compound("otherwise", (str(word),)) if word in ("no", "unknown"):
                otherwise = word
                continue
        try:
            record.add(expertise, entry)
        except BadAnswer as error:
            raise _error(entry, f"{written(expertise, entry)}: {error}") from None
    interview = Interview(expertise, Questions(runtime), [goal], record)
    interview.echo = False
    for question in interview:
        if otherwise is None:
            about = written(expertise, question.goal)
            raise _error(question.goal, f"no answer is given for {about}: {question.text}")
        if otherwise == "no" and question.kind == "yes_no":
            interview.answer(False)
        else:
            interview.unknown()
    Streams.of(runtime).output.write(interview.output)
    return interview.conclusions


def _error(culprit: Term, words: str) -> PrologError:
    formal = Compound("existence_error", ("answer", culprit))
    return PrologError(Compound("error", (formal, Compound("unsettled", (words,)))))
