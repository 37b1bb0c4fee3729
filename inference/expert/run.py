"""One run of an interview's goals with the answers so far. It leaves the engine as it was."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple, NoReturn

from inference.builtins.streams.output_streams import MemoryOutput
from inference.builtins.streams.stream_table import Streams
from inference.errors import Halt, refused_halt
from inference.expert.expert_system import ExpertSystem, variant_of
from inference.expert.questions import AnswerValue, Question
from inference.kernel.clauses.updates import erase
from inference.kernel.constants.layout import Pred
from inference.kernel.proof_reader import Log
from inference.runtime.runtime import Runtime
from inference.runtime.search import Search
from kb.data_values import UnknownCell
from kb.errors import HornbookError
from kb.terms import Compound, String, Term, Var, compound
from kb.writer import show, write_canonical

MOST_RESULTS = 100_000  # of one goal
GLOBAL_STATE = ("$globals", "$flag")  # library modules whose clauses no transaction undoes


class QuestionReached(BaseException):
    """Ends a run at a question, past any `catch/3`."""

    def __init__(self, question: Question, rules: list[Term]) -> None:
        self.question, self.rules = question, rules


class _Undo(Exception):
    """Raised at the end of a run, to undo its transaction."""


class GoalResult(NamedTuple):
    """An answer to a goal, and the `logs` of its proof: one, or one for each of some cases.

    It is undecided if it hangs on some questions, or on some blank `cells` of tables.
    """

    goal: Term
    certainty: float
    logs: Sequence[Log] = ()
    is_firm: bool = True
    hangs_on: Sequence[Question] = ()
    cells: Sequence[UnknownCell] = ()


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
        self._met: dict[int, Question] = {}  # those without an answer, by their blanks
        self._statuses: dict[object, list[Term]] = {}  # by the goal that they bear on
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

    def ask(self, blank: int, rules: list[Term]) -> NoReturn:
        """End the run at the question with this blank, which these rules need."""
        self.stop_capturing()
        self._runtime.unknowns.skipped_effects.clear()
        raise QuestionReached(self._met[blank], rules)

    def sort_out(self, cells: Sequence[UnknownCell]) -> tuple[list[Question], list[UnknownCell]]:
        """Return the questions that some cells stand for, as they were met, and the other cells."""
        blanks, wanted = self._runtime.unknowns.blanks, set(cells)
        asked = {blanks[blank][0]: question for blank, question in self._met.items()}
        questions = [question for cell, question in asked.items() if cell in wanted]
        return questions, [cell for cell in cells if cell not in asked]

    def questions_about(self, module: str, goal: Term) -> list[Term]:
        """Return `Goal-Status` for each question that bears on a goal."""
        key = module, variant_of(goal)
        if (found := self._statuses.get(key)) is None:
            found = self._statuses[key] = [
                compound("-", compound(":", module, general), self.status(question, goal))
                for question, general in self._system.topics(module, goal)
            ]
        return found

    def status(self, question: Question | None, goal: Term) -> Term:
        """Return what `rules/library/askable.pl` needs to know of a question."""
        if question is None:
            return "unbound"
        value = self.answers.get(question)
        if value is None or (question.kind == "yes_no" and self.is_weak(value)):
            for other in self._ruled_out.get(question, ()):
                if write_canonical(question.fact(other)) == write_canonical(goal):
                    return Compound("no", (1.0, String(f"{question.text} not {show(other)}")))
            self._met[blank := self._system.blank_for(question)] = question
            return Compound("unknown" if question in self.answers else "open", (blank,))
        return self._status_of_answer(question, value)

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
        runtime, found = self._runtime, Var()
        query = Compound(",", (Compound("=", (found, goal)), Compound("$interview", (goal, mode))))
        search = runtime.search(query, "system", [found], runtime.limits, {})
        search.record()
        best: dict[str, GoalResult] = {}
        try:
            for _ in range(MOST_RESULTS):
                if (values := search.next()) is None:
                    for each in search.undecided:
                        open_ = self.sort_out(each.cells)
                        keep_better(best, GoalResult(each.values[0], 0, each.logs, False, *open_))
                    return [*best.values()]
                keep_better(best, self._result(values[0], search))
        except Halt:
            raise refused_halt() from None
        finally:
            search.close()
        raise HornbookError(
            f"the goal {show(goal.args[1] if isinstance(goal, Compound) else goal)} has over "
            f"{MOST_RESULTS:,} answers, and an interview needs them all"
        )

    def _result(self, goal: Term, search: Search) -> GoalResult:
        """Return a search's latest answer.

        One that holds in every case is still undecided if what it does differs from case to case.
        """
        unknowns = self._runtime.unknowns
        logs = search.cases.logs if search.cases else [search.log]
        if search.cases and unknowns.skipped_effects:
            cells = unknowns.cells_of(unknowns.skipped_effects)
            return GoalResult(goal, 0, logs, False, *self.sort_out(cells))
        return GoalResult(goal, min(float(log.steps()[-1].term(0)) for log in logs), logs)

    @contextmanager
    def isolated(self) -> Iterator[None]:
        """Let goals see the answers during a block, and undo whatever they do."""
        runtime, system = self._runtime, self._system
        with runtime.lock, self._capturing_output(), _restoring_globals(runtime):
            outer, self._depth = self.current(runtime), len(runtime.running)
            runtime.extensions[Run] = self
            random, runtime.random = runtime.random, Random(self._seed)
            system.analysis.forget_tables()
            generation, had_unknowns = runtime.own_generation, runtime.db.may_be_unknown
            runtime.db.may_be_unknown = True
            try:
                with suppress(_Undo), runtime.transaction():
                    yield
                    if runtime.own_generation != generation:
                        raise _Undo
            finally:
                self.stop_capturing()
                runtime.extensions[Run], runtime.random = outer, random
                runtime.db.may_be_unknown = had_unknowns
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
    if not (old.is_firm or new.is_firm):
        questions = [*dict.fromkeys([*old.hangs_on, *new.hangs_on])]
        best[key] = old._replace(
            hangs_on=questions, cells=[*dict.fromkeys([*old.cells, *new.cells])]
        )
    elif new.is_firm and (not old.is_firm or new.certainty > old.certainty):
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
