"""An interview: an object that yields its next question, takes an answer, and concludes."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import getrandbits
from typing import Any, Self, cast

from inference.builtins.streams.rerun_files import FileCopies
from inference.builtins.streams.stream_table import Streams
from inference.errors import PrologError
from inference.expert.answer_set import Answers, AnswerSet, answers_source, read_answers
from inference.expert.conclusions import (
    NO_CONCLUSION,
    Alternative,
    Change,
    Conclusion,
    Undecided,
    changes_between,
    conclusion_lines,
    undecided_lines,
)
from inference.expert.expert_system import MOST_KEPT, ExpertSystem
from inference.expert.explanations import explain_unconcluded
from inference.expert.name_lookup import (
    goal_named,
    known_questions,
    possible_conclusions,
    question_named,
)
from inference.expert.questions import AnswerValue, BadAnswer, Question
from inference.expert.run import GoalResult, QuestionReached, Run, keep_better
from inference.explain.explanation import Explanation, Proof, WhyNot
from inference.explain.proofs import ProofBuilder
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, unqualified
from kb.errors import HornbookError, UsageError
from kb.sources import Source
from kb.terms import Compound, Term

STREAMS = ("user_output", "user_error")
MOST_TRIED = 100  # answers that are supposed, to see what would be asked next


@dataclass
class _State:
    """What the answers so far lead to: the next question, or the conclusions."""

    question: Question | None = None
    conclusions: list[Conclusion] = field(default_factory=list)
    undecided: list[Undecided] = field(default_factory=list)
    written: list[str] = field(default_factory=list)  # by the rules, to each of the STREAMS


def start_interview(
    runtime: Runtime, goal: Term | None = None, answers: Answers = ()
) -> "Interview":
    """Start an interview about a goal, or else about those of the `:- goal` directives."""
    with runtime.lock:
        system = ExpertSystem.of(runtime)
        system.refresh()
        goals = system.goals if goal is None else [_as_goal(runtime, goal)]
        if not goals:
            raise HornbookError(
                "there is no goal to look for; give one, or put one like :- goal(animal(_)). "
                "in a source"
            )
        if isinstance(answers, str | os.PathLike | Source):
            return Interview(system, goals, read_answers(system, answers_source(answers)))
        known = AnswerSet()
        interview = Interview(system, goals, known)
        try:
            pairs = (
                [*answers.items()] if isinstance(answers, Mapping) else [(x, y) for x, y in answers]
            )
        except (TypeError, ValueError):
            wanted = "a file, its text, or a mapping from goals to values"
            raise UsageError(f"answers are {wanted}, not {answers!r:.60}") from None
        for about, value in pairs:
            question = interview.question_about(about)
            try:
                known.given[question] = None if value is None else question.read(value)
            except BadAnswer as error:
                raise BadAnswer(f"{system.write(question.goal)}: {error}") from None
        return interview


def _as_goal(runtime: Runtime, goal: Term) -> Term:
    return Compound(":", ("user", runtime.goal_cache.prepare(goal, {}, "user").goal))


class Interview:
    """Asks what a goal's proof needs, and then concludes. `Engine.interview` makes one.

    It holds only its answers, so any number can share an engine. What the rules write goes to the
    engine's streams once, if `echo` is true. What they do to files is done once, if `acts` is.
    """

    def __init__(
        self,
        system: ExpertSystem,
        goals: list[Term],
        answers: AnswerSet,
        seed: int | None = None,
        file_copies: FileCopies | None = None,
    ) -> None:
        self.system, self._runtime = system, system.runtime
        self._goals, self._answers = goals, answers
        self._seed = getrandbits(64) if seed is None else seed  # the same numbers in each run
        self._state: _State | None = None
        self._echoed = ["" for _ in STREAMS]
        self._file_copies = FileCopies() if file_copies is None else file_copies
        self.echo = self.acts = True

    def __repr__(self) -> str:
        goals = ", ".join(self._written(goal) for goal in self._goals)
        return f"<Interview {goals}, with {len(self._answers.given)} answered>"

    def __iter__(self) -> Iterator[Question]:
        """Yield the next question until there is none. One that got no answer comes again."""
        while (question := self.question) is not None:
            yield question

    @property
    def goals(self) -> list[Term]:
        """What it looks for, each goal as `Module:Goal`."""
        return [*self._goals]

    @property
    def has_factors(self) -> bool:
        """Whether the rules have certainty factors."""
        return bool(self.system.factor_holders)

    @property
    def question(self) -> Question | None:
        """The next question, or None when the interview is over."""
        return self._current().question

    @property
    def answers(self) -> list[tuple[Question, AnswerValue]]:
        """Each question with its answer, in order. An unknown one has None."""
        return [*self._answers.given.items()]

    @property
    def conclusions(self) -> list[Conclusion]:
        """What holds, the most certain first. There are none until the interview is over."""
        return [*self._current().conclusions]

    @property
    def undecided(self) -> list[Undecided]:
        return [*self._current().undecided]

    @property
    def output(self) -> str:
        """All that the rules have written so far."""
        return self._current().written[0]

    def summary(self, *, how: bool = False) -> list[str]:
        """Return lines that state the conclusions, with `how` their proofs, and the undecided."""
        if question := self.question:
            raise UsageError(f"the interview is not over; it still asks: {question.text}")
        lines = conclusion_lines(self.conclusions, how=how) + undecided_lines(self.undecided)
        return lines or [NO_CONCLUSION]

    def answer(self, value: Any) -> None:
        """Answer the next question. Raises BadAnswer, and then nothing has changed."""
        with self._runtime.lock:
            question = self._pending()
            self._answers.given[question], self._state = question.read(value), None

    def unknown(self) -> None:
        """Go on without an answer to the next question."""
        with self._runtime.lock:
            self._answers.given[self._pending()], self._state = None, None

    def back(self) -> Question | None:
        """Take the last answer back, and return its question, or None if there was no answer."""
        with self._runtime.lock:
            if not self._answers.given:
                return None
            self._state = None
            return self._answers.given.popitem()[0]

    def to_text(self) -> str:
        """Return the answers as a file, from which `Engine.interview` can resume."""
        with self._runtime.lock:
            return self._answers.to_text()

    def entries(self) -> list[str]:
        """Return the lines that give the answers in an answers file."""
        with self._runtime.lock:
            return self._answers.entries()

    def known_questions(self) -> list[Question]:
        """Return the questions that the declarations and the rules spell out in full."""
        with self._runtime.lock:
            return known_questions(self.system)

    def possible_conclusions(self) -> list[str]:
        """Return the conclusions that the heads of rules spell out, as Prolog text."""
        with self._runtime.lock:
            heads = possible_conclusions(self._runtime, self._goals)
            return [*dict.fromkeys(map(self._runtime.show, heads))]

    def question_named(self, name: str, remedy: str = "known_questions lists them") -> Question:
        """Return the question that a person means by its name, its text or its subject.

        If no question comes close, the error ends with `remedy`.
        """
        known = dict.fromkeys([*self._answers.given, *self.known_questions()])
        return question_named([*known], name, remedy)

    def goal_named(self, text: str) -> Term:
        """Return the goal that a person means. Where it seeks `animal(_)`, `tiger` will do."""
        with self._runtime.lock:
            return goal_named(self._runtime, self._goals, text)

    def question_about(self, goal: Question | Term) -> Question:
        """Return the question about a goal such as `has(hair)`, `colour(_)` or just `colour`."""
        if isinstance(goal, Question):
            if goal.askable in self.system.all_askables():
                return goal
            return self.system.question_about(Compound(":", (goal.key[0], goal.goal)))
        with self._runtime.lock:
            named = self.system.named
            if isinstance(goal, str) and goal in named:
                return named[goal]
            question = self.system.question_about(_as_goal(self._runtime, goal))
            if isinstance(goal, str) and len(named) < MOST_KEPT:
                named[goal] = question
            return question

    def what_if(self, question: Question | Term, value: Any) -> "Interview":
        """Return a silent copy with one answer changed, or made unknown by None.

        It may have further questions, and it changes no file.
        """
        question, answers = self.question_about(question), self._answers.copy()
        answers.given[question] = None if value is None else question.read(value)
        answers.ruled_out.pop(question, None)
        return Interview(
            self.system, self._goals, answers, self._seed, self._file_copies
        ).silenced()

    def make_real(self) -> None:
        """Let a `what_if` take the place of its interview, also in what it does to files."""
        self.acts, self._state = True, None

    def changes_from(self, other: "Interview") -> list[Change]:
        """Return how the conclusions differ from those of another interview."""
        return changes_between(
            [*other.conclusions, *other.undecided], [*self.conclusions, *self.undecided]
        )

    def alternatives(self) -> Iterator[Alternative]:
        """Try every other answer to each question that `is_listable`. Yield those that matter."""
        for question, given in self.answers:
            for value in question.examples if question.is_listable else ():
                if value != given:
                    found = self._alternative(question, value)
                    if found.changes or found.asks or found.error:
                        yield found

    def upcoming_questions(self, most: int = 20) -> list[Question]:
        """Return the next question, and then some that its answers may lead to, nearest first."""
        found: dict[Question, None] = {}
        pending = deque([self])
        for _ in range(MOST_TRIED):
            if not pending or len(found) >= most:
                break
            with suppress(HornbookError):  # it belongs to a path that may never be taken
                if (question := (supposed := pending.popleft()).question) and question not in found:
                    found[question] = None
                    pending += (supposed.what_if(question, each) for each in question.examples)
        return [*found]

    def branch(
        self, withdrawn: Iterable[Question], given: Mapping[Question, AnswerValue], seed: int
    ) -> "Interview":
        """Return a separate interview without the `withdrawn` answers and with the `given` ones.

        It echoes nothing. The `given` values are as `Question.read` returns them.
        """
        answers = self._answers.copy()
        for question in withdrawn:
            answers.given.pop(question, None)
            answers.ruled_out.pop(question, None)
        answers.given.update(given)
        other = Interview(self.system, self._goals, answers, seed)
        other.echo = False
        return other

    def silenced(self) -> Self:
        """Keep the rules from writing to the engine's streams and from changing files."""
        self.echo = self.acts = False
        return self

    def why_not(self, goal: Term) -> Proof | WhyNot:
        """Return why the answers do not give a goal, or its proof if they do. Nothing is asked."""
        qualified = _as_goal(self._runtime, goal)
        run = self._new_run()
        with run.isolated(), Streams.of(self._runtime).diverted(self._file_copies, is_real=False):
            results = run.results(qualified, "muted")
            proved = [each for each in results if each.is_firm]
            if proved:
                return self._proof(run, max(proved, key=lambda each: each.certainty))
            return explain_unconcluded(self._runtime, run, qualified, results)

    def _alternative(self, question: Question, value: AnswerValue) -> Alternative:
        other = self.what_if(question, value)
        try:
            if other.question:
                return Alternative(question, value, asks=other.question)
        except HornbookError as error:
            return Alternative(question, value, error=str(error).partition("\n")[0])
        return Alternative(question, value, tuple(other.changes_from(self)))

    def _pending(self) -> Question:
        if (question := self.question) is None:
            raise UsageError("the interview is over, so there is no question to answer")
        return question

    def _new_run(self) -> Run:
        self.system.refresh()
        return Run(self.system, dict(self._answers.given), self._answers.ruled_out, self._seed)

    def _current(self) -> _State:
        with self._runtime.lock:
            if self._state is None:
                run = self._new_run()
                try:
                    self._state = self._run(run)
                    self._state.written = run.written or []
                finally:
                    self._echo(run.written or [])
            return self._state

    def _run(self, run: Run) -> _State:
        best: dict[str, GoalResult] = {}
        with (
            run.isolated(),
            Streams.of(self._runtime).diverted(self._file_copies, is_real=self.acts),
        ):
            try:
                for goal in self._goals:
                    for result in run.results(goal, "asks"):
                        keep_better(best, result)
            except QuestionReached as reached:
                why = cast("tuple[Proof, ...]", ProofBuilder(self._runtime).build(reached.rules))
                return _State(replace(reached.question, why=why))
        state, builder = _State(), ProofBuilder(self._runtime)
        for result in best.values():
            term = unqualified(result.goal, "user")[1]
            words = self._written(term), self._headline(builder, result)
            if not result.is_firm:
                asked = tuple(each for each in result.hangs_on if each in run.answers)
                state.undecided.append(Undecided(term, *words, asked, tuple(result.cells)))
            else:
                prove = partial(self._proof, run, result)
                state.conclusions.append(
                    Conclusion(term, *words, result.certainty, self.has_factors, prove)
                )
        if self.has_factors:  # or else the order of the rules would settle ties
            state.conclusions.sort(key=lambda each: each.written)
            state.undecided.sort(key=lambda each: each.written)
        state.conclusions.sort(key=lambda each: -each.certainty)
        return state

    def _headline(self, builder: ProofBuilder, result: GoalResult) -> str:
        """Return the English of a conclusion: its one rule's own, or else its predicate's."""
        module, goal = unqualified(result.goal, "user")
        is_weighed = self.system.pred(module, key_of(goal)) in self.system.factor_holders
        steps = _steps_of(builder, result) if result.is_firm and not is_weighed else ()
        is_by_clause = len(steps) == 1 and steps[0].source
        return (steps[0] if is_by_clause else builder.nodes.builtin(module, goal)).text

    def _proof(self, run: Run, result: GoalResult) -> Proof:
        builder = ProofBuilder(self._runtime)
        builder.answer_about = run.answer_about
        because = _steps_of(builder, result)
        if len(because) != 1:
            because = (builder.nodes.builtin(*unqualified(result.goal, "user"), tuple(because)),)
        return cast("Proof", because[0])

    def _written(self, goal: Term) -> str:
        return self.system.write(unqualified(goal, "user")[1])

    def _echo(self, texts: list[str]) -> None:
        """Write the output that is new in this run, from the first line that differs."""
        for place, text in enumerate(texts):
            before, self._echoed[place] = self._echoed[place], text
            same = len(os.path.commonprefix([before, text]))  # noqa: RUF071 (these are no paths)
            if same < min(len(before), len(text)):
                same = text.rfind("\n", 0, same) + 1
            if self.echo and text[same:]:
                stream = Streams.of(self._runtime).writer(STREAMS[place])
                stream.write(text[same:])
                stream.flush()


def scripted_conclusions(runtime: Runtime, goal: Term, entries: list[Term]) -> list[Conclusion]:
    """Hold an interview whose answers a rule gives, as interview/2 does.

    With `otherwise(no)`, a question that is not one of yes or no goes unknown.
    """
    system, answers, otherwise = ExpertSystem.of(runtime), AnswerSet(), None
    system.refresh()
    for entry in entries:
        match entry:
            case Compound("otherwise", (str(word),)) if word in ("no", "unknown"):
                otherwise = word
                continue
        try:
            answers.add(system, entry)
        except BadAnswer as error:
            raise _missing_answer(entry, f"{system.write(entry)}: {error}") from None
    interview = Interview(system, [goal], answers)
    interview.echo = False
    for question in interview:
        if otherwise is None:
            about = system.write(question.goal)
            raise _missing_answer(question.goal, f"no answer is given for {about}: {question.text}")
        if otherwise == "no" and question.kind == "yes_no":
            interview.answer(False)
        else:
            interview.unknown()
    Streams.of(runtime).output.write(interview.output)
    return interview.conclusions


def _missing_answer(culprit: Term, words: str) -> PrologError:
    formal = Compound("existence_error", ("answer", culprit))
    return PrologError(Compound("error", (formal, Compound("unsettled", (words,)))))


def _steps_of(builder: ProofBuilder, result: GoalResult) -> Sequence[Explanation]:
    cases = [builder.of_steps(log.steps()[1:]) for log in result.logs]
    return builder.by_cases(*unqualified(result.goal, "user"), cases)
