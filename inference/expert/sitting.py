"""One run of an interview's goals with the answers so far. It leaves the engine as it was."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from inference.builtins.streams.output_streams import MemoryOutput
from inference.builtins.streams.stream_table import Streams
from inference.errors import Halt, refused_halt
from inference.expert.question import Question, Value
from inference.kernel.clauses.updates import erase
from inference.kernel.constants.layout import Pred
from kb.errors import HornbookError
from kb.terms import Compound, String, Term, Var
from kb.writer import show, write_canonical

if TYPE_CHECKING:
    from inference.expert.expertise import Expertise
    from inference.runtime.runtime import Runtime

MOST_OUTCOMES = 100_000  # of one goal
MOST_SUPPOSED = 20_000  # goals that are run below a doubt, after which any other may hold
GLOBAL_STATE = ("$globals", "$flag")  # library modules whose clauses no transaction undoes


class Asking(BaseException):
    """Ends a sitting at a question, past any `catch/3`."""

    def __init__(self, question: Question, rules: list[Term]) -> None:
        self.question, self.rules = question, rules


class Undo(Exception):
    pass


class Outcome(NamedTuple):
    """An answer to a goal. It is undecided if it hangs on some questions."""

    goal: Term
    certainty: float
    hangs_on: list[Question]
    steps: list[Term]
    lemmas: list[Term]


class Sitting:
    """`ruled_out` has the values that a question is known not to have."""

    def __init__(
        self,
        expertise: "Expertise",
        answers: Mapping[Question, Value],
        ruled_out: Mapping[Question, list[Term]],
        seed: int,
    ) -> None:
        self._expertise, self._runtime = expertise, expertise.runtime
        self.answers, self._ruled_out, self._seed = answers, ruled_out, seed
        self.threshold = expertise.threshold
        self.questions: list[Question] = []  # a doubt names one by its place here
        self._numbers: dict[Question, int] = {}
        self._told: dict[Question, Term] = {}
        self.spoiled: set[int] = set()  # questions on which a change to the facts would hang
        self.fuel = MOST_SUPPOSED
        self.depth = 0  # of the queries that were running when it began
        self._sinks: list[MemoryOutput] = []
        self.written: list[str] | None = None  # to standard output and error

    def status(self, question: Question, goal: Term) -> Term:
        """Return what `rules/library/askable.pl` needs to know of a question."""
        if question in self._told:
            return self._told[question]
        value = self.answers.get(question)
        if value is None or (question.kind == "yes_no" and self.is_weak(value)):
            for other in self._ruled_out.get(question, ()):
                if write_canonical(question._fact(other)) == write_canonical(goal):
                    return Compound("no", (1.0, String(f"{question.text} not {show(other)}")))
            if question not in self._numbers:
                self._numbers[question] = len(self.questions)
                self.questions.append(question)
            name = "unknown" if question in self.answers else "open"
            return Compound(name, (self._numbers[question],))
        return self._told.setdefault(question, self._telling(question, value))

    @staticmethod
    def _telling(question: Question, value: Term) -> Term:
        words, module = String(question._said(value)), question._askable.module
        if question.kind != "yes_no":
            return Compound("yes", (Compound(":", (module, question._fact(value))), 1.0, words))
        assert isinstance(value, bool | float)
        if value > 0:
            return Compound("yes", (Compound(":", (module, question.goal)), float(value), words))
        return Compound("no", (-value or 1.0, words))

    def said_about(self, module: str, goal: Term) -> str | None:
        """Return the question about a goal with its answer, if it has one."""
        question = self._expertise.question(module, goal)
        is_answered = question and question in self.answers
        return question._said(self.answers[question]) if question and is_answered else None

    def is_weak(self, value: Value) -> bool:
        return isinstance(value, float) and abs(value) <= self.threshold

    def stop_listening(self) -> None:
        """What clean-up handlers write when a question ends the run is no part of the interview."""
        if self.written is None:
            self.written = [sink.text for sink in self._sinks]

    def outcomes(self, goal: Term, voice: str) -> list[Outcome]:
        """Return the best outcome for each answer to a goal. Raises Asking."""
        runtime, result = self._runtime, Var()
        query = Compound("$interview", (goal, voice, result))
        search = runtime.search(query, "system", [result], runtime.limits, {})
        best: dict[str, Outcome] = {}
        try:
            for _ in range(MOST_OUTCOMES):
                values: Any = search.next()
                if values is None:
                    return [*best.values()]
                found, certainty, numbers, steps = values[0].args
                hangs_on = [self.questions[number] for number in numbers]
                keep_better(best, Outcome(found, certainty, hangs_on, steps, search.lemmas))
        except Halt:
            raise refused_halt() from None
        finally:
            search.close()
        raise HornbookError(
            f"the goal {show(goal.args[1] if isinstance(goal, Compound) else goal)} has over "
            f"{MOST_OUTCOMES:,} answers, and an interview needs them all"
        )

    @contextmanager
    def held(self) -> Iterator[None]:
        """Let goals see the answers during a block, and undo whatever they do."""
        runtime, expertise = self._runtime, self._expertise
        with runtime.lock, self._listening(), _restoring_globals(runtime):
            outer, expertise.sitting, self.depth = expertise.sitting, self, len(runtime.running)
            random, runtime.random = runtime.random, Random(self._seed)
            expertise.natures.forget_tables()
            generation = runtime.own_generation
            try:
                with suppress(Undo), runtime.transaction():
                    yield
                    if runtime.own_generation != generation:
                        raise Undo
            finally:
                self.stop_listening()
                expertise.sitting, runtime.random = outer, random
                expertise.natures.forget_tables()
                runtime.settle()

    @contextmanager
    def _listening(self) -> Iterator[None]:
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


def keep_better(best: dict[str, Outcome], new: Outcome) -> None:
    key = write_canonical(new.goal)
    old = best.setdefault(key, new)
    if old.hangs_on and new.hangs_on:
        best[key] = old._replace(hangs_on=[*dict.fromkeys(old.hangs_on + new.hangs_on)])
    elif not new.hangs_on and (old.hangs_on or new.certainty > old.certainty):
        best[key] = new


@contextmanager
def _restoring_globals(runtime: "Runtime") -> Iterator[None]:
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
