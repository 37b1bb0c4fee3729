"""One run of an interview's goals with the answers so far. It leaves the engine as it was."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, NamedTuple, NoReturn

from inference.builtins.streams.output_streams import MemoryOutput
from inference.builtins.streams.stream_table import Streams
from inference.errors import Halt, refused_halt
from inference.expert.expert_system import ExpertSystem
from inference.expert.questions import AnswerValue, Question
from inference.kernel.clauses.updates import erase
from inference.kernel.constants.layout import Pred
from inference.runtime.runtime import Runtime
from kb.errors import HornbookError
from kb.terms import Compound, String, Term, Var
from kb.writer import show, write_canonical

MOST_RESULTS = 100_000  # of one goal
MOST_SUPPOSED = 20_000  # goals that are run after an unknown answer, after which any other may hold
GLOBAL_STATE = ("$globals", "$flag")  # library modules whose clauses no transaction undoes


class QuestionReached(BaseException):
    """Ends a run at a question, past any `catch/3`."""

    def __init__(self, question: Question, rules: list[Term]) -> None:
        self.question, self.rules = question, rules


class _Undo(Exception):
    """Raised at the end of a run, to undo its transaction."""


class GoalResult(NamedTuple):
    """An answer to a goal. It is undecided if it hangs on some questions."""

    goal: Term
    certainty: float
    hangs_on: list[Question]
    steps: list[Term]
    stores: dict[int, Any]  # of the proofs that the steps refer to


class Run:
    """One run of an interview's goals.

    It gives the rules the `answers` so far, and the values that are `ruled_out`.
    """

    def __init__(
        self,
        system: ExpertSystem,
        answers: Mapping[Question, AnswerValue],
        ruled_out: Mapping[Question, list[Term]],
        seed: int,
    ) -> None:
        self._system, self._runtime = system, system.runtime
        self.answers, self._ruled_out, self._seed = answers, ruled_out, seed
        self.threshold = system.threshold
        self.questions: list[Question] = []  # the library names one by its place here
        self._numbers: dict[Question, int] = {}
        self._statuses: dict[Question, Term] = {}
        self.spoiled: set[int] = set()  # questions on which a change to the facts would hang
        self.budget = MOST_SUPPOSED
        self._depth = 0  # of the queries that were running when it began
        self._sinks: list[MemoryOutput] = []
        self.written: list[str] | None = None  # to standard output and error

    @staticmethod
    def current(runtime: Runtime) -> "Run | None":
        """Return the run that is under way."""
        run: Run | None = runtime.extensions.get(Run)
        return run

    def is_own_query(self) -> bool:
        """Tell whether the running query is this run's, not a forward rule's or a function's."""
        return len(self._runtime.running) == self._depth + 1 and not self._runtime.db.is_settling

    def ask(self, number: int, rules: list[Term]) -> NoReturn:
        """End the run at the question of this number, which these rules need."""
        self.stop_capturing()
        raise QuestionReached(self.questions[number], rules)

    def renew_budget(self) -> None:
        self.budget = MOST_SUPPOSED

    def status(self, question: Question, goal: Term) -> Term:
        """Return what `rules/library/askable.pl` needs to know of a question."""
        if question in self._statuses:
            return self._statuses[question]
        value = self.answers.get(question)
        if value is None or (question.kind == "yes_no" and self.is_weak(value)):
            for other in self._ruled_out.get(question, ()):
                if write_canonical(question.fact(other)) == write_canonical(goal):
                    return Compound("no", (1.0, String(f"{question.text} not {show(other)}")))
            if question not in self._numbers:
                self._numbers[question] = len(self.questions)
                self.questions.append(question)
            name = "unknown" if question in self.answers else "open"
            return Compound(name, (self._numbers[question],))
        return self._statuses.setdefault(question, self._status_of_answer(question, value))

    @staticmethod
    def _status_of_answer(question: Question, value: Term) -> Term:
        words, module = String(question.with_answer(value)), question.askable.module
        if question.kind != "yes_no":
            return Compound("yes", (Compound(":", (module, question.fact(value))), 1.0, words))
        assert isinstance(value, bool | float)
        if value > 0:
            return Compound("yes", (Compound(":", (module, question.goal)), float(value), words))
        return Compound("no", (-value or 1.0, words))

    def answer_about(self, module: str, goal: Term) -> str | None:
        """Return the question about a goal with its answer, if it has one."""
        question = self._system.question(module, goal)
        is_answered = question and question in self.answers
        return question.with_answer(self.answers[question]) if question and is_answered else None

    def is_weak(self, value: AnswerValue) -> bool:
        return isinstance(value, float) and abs(value) <= self.threshold

    def stop_capturing(self) -> None:
        """Stop capturing output, to leave out what clean-up handlers write after a question."""
        if self.written is None:
            self.written = [sink.text for sink in self._sinks]

    def results(self, goal: Term, mode: str) -> list[GoalResult]:
        """Return the best result for each answer to a goal. Raises QuestionReached.

        In the `mode` `asks` an open question ends the run, and in `muted` it counts as unknown.
        """
        runtime, result = self._runtime, Var()
        query = Compound("$interview", (goal, mode, result))
        search = runtime.search(query, "system", [result], runtime.limits, {})
        best: dict[str, GoalResult] = {}
        stores: dict[int, Any] = {}
        search.keep_proofs_in(stores)
        try:
            for _ in range(MOST_RESULTS):
                values: Any = search.next()
                if values is None:
                    return [*best.values()]
                found, certainty, numbers, steps = values[0].args
                hangs_on = [self.questions[number] for number in numbers]
                keep_better(best, GoalResult(found, certainty, hangs_on, steps, stores))
        except Halt:
            raise refused_halt() from None
        finally:
            search.close()
        raise HornbookError(
            f"the goal {show(goal.args[1] if isinstance(goal, Compound) else goal)} has over "
            f"{MOST_RESULTS:,} answers, and an interview needs them all"
        )

    @contextmanager
    def isolated(self) -> Iterator[None]:
        """Let goals see the answers during a block, and undo whatever they do."""
        runtime, system = self._runtime, self._system
        with runtime.lock, self._capturing_output(), _restoring_globals(runtime):
            outer, self._depth = self.current(runtime), len(runtime.running)
            runtime.extensions[Run] = self
            random, runtime.random = runtime.random, Random(self._seed)
            system.analysis.forget_tables()
            generation = runtime.own_generation
            try:
                with suppress(_Undo), runtime.transaction():
                    yield
                    if runtime.own_generation != generation:
                        raise _Undo
            finally:
                self.stop_capturing()
                runtime.extensions[Run], runtime.random = outer, random
                system.analysis.forget_tables()
                runtime.settle()

    @contextmanager
    def _capturing_output(self) -> Iterator[None]:
        streams = Streams.of(self._runtime)
        before = streams.output, streams.standard, streams.aliases
        room = self._runtime.limits.memory
        self._sinks = [streams.add(MemoryOutput(room)), streams.add(MemoryOutput(room))]
        taken = dict(zip(("user_output", "user_error"), self._sinks, strict=True))
        streams.output = self._sinks[0]
        streams.standard, streams.aliases = streams.standard | taken, streams.aliases | taken
        try:
            yield
        finally:
            streams.output, streams.standard, streams.aliases = before
            for sink in self._sinks:
                streams.open.pop(sink.name, None)


def keep_better(best: dict[str, GoalResult], new: GoalResult) -> None:
    key = write_canonical(new.goal)
    old = best.setdefault(key, new)
    if old.hangs_on and new.hangs_on:
        best[key] = old._replace(hangs_on=[*dict.fromkeys(old.hangs_on + new.hangs_on)])
    elif not new.hangs_on and (old.hangs_on or new.certainty > old.certainty):
        best[key] = new


@contextmanager
def _restoring_globals(runtime: Runtime) -> Iterator[None]:
    store = runtime.store

    def preds() -> list[int]:
        found = (pred for module in GLOBAL_STATE for pred in store.defined(module).values())
        return [pred for pred in found if pred in runtime.linker.dynamic]

    saved = {pred: [*map(store.term, store.clauses(pred))] for pred in preds()}
    generation = runtime.db.generation
    try:
        yield
    finally:
        for pred in preds():
            if store.get(pred, Pred.CHANGED) > generation:
                for clause in store.clauses(pred):
                    erase(runtime.db, clause)
                for term in saved.get(pred, ()):
                    runtime.add_clause(term, store.module(pred))
