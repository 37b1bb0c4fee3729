"""An interview as an object that yields its next question and takes an answer."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import getrandbits
from typing import TYPE_CHECKING, Any

from inference.builtins.streams.file_copies import FileCopies
from inference.builtins.streams.stream_table import Streams
from inference.expert.answers import (
    Answers,
    Record,
    question_about,
    read_answers,
    source_of,
    written,
)
from inference.expert.conclusions import Conclusion, Undecided
from inference.expert.expertise import MOST_KEPT, Expertise
from inference.expert.question import BadAnswer, Question, Value
from inference.expert.sitting import Asking, Outcome, Sitting, keep_better
from inference.explain.building import Builder
from inference.explain.nodes import Proof, WhyNot
from inference.runtime.questions import Questions
from kb.clauses import unqualified
from kb.errors import HornbookError, UsageError
from kb.sources import Source
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

STREAMS = ("user_output", "user_error")


@dataclass
class Standing:
    """Where the answers so far lead."""

    question: Question | None = None
    conclusions: list[Conclusion] = field(default_factory=list)
    undecided: list[Undecided] = field(default_factory=list)
    written: list[str] = field(default_factory=list)  # by the rules, to each of the STREAMS


def begin(
    runtime: "Runtime", reader: Questions, goal: Term | None, answers: Answers
) -> "Interview":
    with runtime.lock:
        expertise = Expertise.of(runtime)
        expertise.refresh()
        goals = expertise.goals if goal is None else [_as_goal(reader, goal)]
        if not goals:
            raise HornbookError(
                "there is no goal to look for; give one, or put one like :- goal(animal(_)). "
                "in a source"
            )
        if isinstance(answers, str | os.PathLike | Source):
            return Interview(expertise, reader, goals, read_answers(expertise, source_of(answers)))
        interview = Interview(expertise, reader, goals, Record())
        for about, value in answers.items() if isinstance(answers, Mapping) else answers:
            question = interview.question_about(about)
            try:
                interview._record.given[question] = None if value is None else question.read(value)
            except BadAnswer as error:
                raise BadAnswer(f"{written(expertise, question.goal)}: {error}") from None
        return interview


def _as_goal(reader: Questions, goal: Term) -> Term:
    return Compound(":", ("user", reader.put(goal, {}, "user").goal))


class Interview:
    """It holds only its answers, so any number can share an engine. `Engine.interview` makes one.

    What the rules write goes to the engine's streams once, if `echo` is true. What they do to
    files is done once, if `acts` is.
    """

    def __init__(
        self, expertise: Expertise, reader: Questions, goals: list[Term], record: Record
    ) -> None:
        self._expertise, self._runtime, self._reader = expertise, expertise.runtime, reader
        self._goals, self._record = goals, record
        self._seed = getrandbits(64)  # so that a rule draws the same numbers in each run
        self._standing: Standing | None = None
        self._echoed = ["" for _ in STREAMS]
        self._drafts = FileCopies()
        self.echo = self.acts = True

    def __repr__(self) -> str:
        goals = ", ".join(self._written(goal) for goal in self._goals)
        return f"<Interview {goals}, with {len(self._record.given)} answered>"

    def __iter__(self) -> Iterator[Question]:
        """Yield the next question until there is none. One that got no answer comes again."""
        while (question := self.question) is not None:
            yield question

    @property
    def question(self) -> Question | None:
        """The next question, or None when the interview is over."""
        return self._stand().question

    @property
    def answers(self) -> list[tuple[Question, Value]]:
        """Each question with its answer, in order. An unknown one has None."""
        return [*self._record.given.items()]

    @property
    def conclusions(self) -> list[Conclusion]:
        """What holds, the most certain first. There are none until the interview is over."""
        return [*self._stand().conclusions]

    @property
    def undecided(self) -> list[Undecided]:
        return [*self._stand().undecided]

    @property
    def output(self) -> str:
        """All that the rules have written so far."""
        return self._stand().written[0]

    def answer(self, value: Any) -> None:
        """Answer the next question. Raises BadAnswer, and then nothing has changed."""
        with self._runtime.lock:
            question = self._pending()
            self._record.given[question], self._standing = question.read(value), None

    def unknown(self) -> None:
        """Go on without an answer to the next question."""
        with self._runtime.lock:
            self._record.given[self._pending()], self._standing = None, None

    def back(self) -> Question | None:
        """Take the last answer back, and return its question, or None if there was no answer."""
        with self._runtime.lock:
            if not self._record.given:
                return None
            self._standing = None
            return self._record.given.popitem()[0]

    def to_text(self) -> str:
        """Return the answers as a file, from which `Engine.interview` can resume."""
        with self._runtime.lock:
            return self._record.to_text(self._expertise)

    def question_about(self, goal: Question | Term) -> Question:
        """Return the question about a goal such as `has(hair)`, `colour(_)` or just `colour`."""
        if isinstance(goal, Question):
            if any(goal._askable in some for some in self._expertise.askables.values()):
                return goal
            return question_about(self._expertise, Compound(":", (goal._key[0], goal.goal)))
        with self._runtime.lock:
            named = self._expertise.named
            if isinstance(goal, str) and goal in named:
                return named[goal]
            question = question_about(self._expertise, _as_goal(self._reader, goal))
            if isinstance(goal, str) and len(named) < MOST_KEPT:
                named[goal] = question
            return question

    def what_if(self, question: Question | Term, value: Any) -> "Interview":
        """Return a silent copy with one answer changed, or made unknown by None.

        It may have further questions, and it changes no file.
        """
        question = self.question_about(question)
        other = self._silent_copy(self._seed)
        other._record.given[question] = None if value is None else question.read(value)
        other._record.ruled_out.pop(question, None)
        return other

    def why_not(self, goal: Term) -> Proof | WhyNot:
        """Return why the answers do not give a goal, or its proof if they do. Nothing is asked."""
        from inference.expert.objections import objection

        qualified = _as_goal(self._reader, goal)
        sitting = self._sitting()
        with sitting.held(), Streams.of(self._runtime).diverted(self._drafts, is_real=False):
            outcomes = sitting.outcomes(qualified, "muted")
            proved = [each for each in outcomes if not each.hangs_on]
            if proved:
                return self._proof(max(proved, key=lambda each: each.certainty))
            return objection(self._runtime, sitting, qualified, outcomes)

    def _silent_copy(self, seed: int) -> "Interview":
        other = Interview(self._expertise, self._reader, self._goals, self._record.copy())
        other._seed, other._drafts = seed, self._drafts
        other.echo = other.acts = False
        return other

    def _pending(self) -> Question:
        if (question := self.question) is None:
            raise UsageError("the interview is over, so there is no question to answer")
        return question

    def _sitting(self) -> Sitting:
        self._expertise.refresh()
        return Sitting(self._expertise, self._record.given, self._record.ruled_out, self._seed)

    def _stand(self) -> Standing:
        with self._runtime.lock:
            if self._standing is None:
                sitting = self._sitting()
                try:
                    self._standing = self._run(sitting)
                    self._standing.written = sitting.written or []
                finally:
                    self._pass_on(sitting.written or [])
            return self._standing

    def _run(self, sitting: Sitting) -> Standing:
        best: dict[str, Outcome] = {}
        with sitting.held(), Streams.of(self._runtime).diverted(self._drafts, is_real=self.acts):
            try:
                for goal in self._goals:
                    for outcome in sitting.outcomes(goal, "asks"):
                        keep_better(best, outcome)
            except Asking as asking:
                why = Builder(self._runtime, []).build(asking.rules)
                return Standing(replace(asking.question, why=why))
        standing, builder = Standing(), Builder(self._runtime, [])
        for outcome in best.values():
            module, term = unqualified(outcome.goal, "user")
            words = self._written(term), builder.headline(module, term, outcome.steps)
            if outcome.hangs_on:
                asked = tuple(each for each in outcome.hangs_on if each in sitting.answers)
                standing.undecided.append(Undecided(term, *words, asked))
            else:
                prove = partial(self._proof, outcome)
                standing.conclusions.append(Conclusion(term, *words, outcome.certainty, prove))
        if self._expertise.weighed:  # or else the order of the rules would settle ties
            standing.conclusions.sort(key=lambda each: each.written)
            standing.undecided.sort(key=lambda each: each.written)
        standing.conclusions.sort(key=lambda each: -each.certainty)
        return standing

    def _proof(self, outcome: Outcome) -> Proof:
        with self._runtime.lock:
            recorded = Compound("-", (unqualified(outcome.goal, "user")[1], outcome.steps))
            return Builder(self._runtime, outcome.lemmas).whole(recorded)

    def _written(self, goal: Term) -> str:
        return written(self._expertise, unqualified(goal, "user")[1])

    def _pass_on(self, texts: list[str]) -> None:
        """Write what this run wrote beyond the last, from the line at which they part."""
        for place, text in enumerate(texts):
            before, self._echoed[place] = self._echoed[place], text
            same = len(os.path.commonprefix([before, text]))  # noqa: RUF071 (these are no paths)
            if same < min(len(before), len(text)):
                same = text.rfind("\n", 0, same) + 1
            if self.echo and text[same:]:
                stream = Streams.of(self._runtime).writer(STREAMS[place])
                stream.write(text[same:])
                stream.flush()
