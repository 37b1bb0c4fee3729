"""A knowledge base that can be told things and asked things."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any, Literal, TextIO, TypeVar

from inference import batch, datalog, expert, explain, program, tools
from inference.errors import Halt, refusing_halt
from inference.kernel.constants.instructions import Register
from inference.program.builtin_registry import Result
from inference.query import Query
from inference.runtime import python
from inference.runtime.answer_iteration import AnswerIterator
from inference.runtime.limits import Limits
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import Progress, StandardStreams
from kb.doc_comments import Doc
from kb.errors import UsageError
from kb.reader import Sentence
from kb.sources import Source, SourceName, open_source
from kb.terms import Term, Var

Function = TypeVar("Function", bound=Callable[..., Any])
DEFAULT_LIMITS = Limits()


def _check_fact_name(name: str) -> None:
    if not isinstance(name, str):
        raise UsageError(f"the name of a fact is a str, not {name!r:.60}")
    if name in (":-", ":"):
        raise UsageError(f"{name} is not the name of a fact; a rule is added with add")


def _check_key(name: str, arity: int) -> None:
    if not isinstance(name, str):
        raise UsageError(f"the name of a predicate is a str, not {name!r:.60}")
    if not isinstance(arity, int) or not 0 <= arity <= Register.MAX_ARITY:
        raise UsageError(f"an arity is an int from 0 to {Register.MAX_ARITY}, not {arity!r:.60}")


def _check_options(today: object, streams: Iterable[object], **functions: object) -> None:
    if today is not None and not isinstance(today, date):
        raise UsageError(f"today is a datetime.date, not {today!r:.60}")
    for stream in streams:
        if stream is not None and not (hasattr(stream, "write") or hasattr(stream, "readline")):
            raise UsageError(f"a stream is an open text file, not {stream!r:.60}")
    for name, function in functions.items():
        if function is not None and not callable(function):
            raise UsageError(f"{name} is a function, not {function!r:.60}")


class Engine:
    """A knowledge base to query: facts and rules from files, or from bundled rule sets by name.

    A program reads and writes `stdin`, `stdout` and `stderr`, which are the process's own unless
    given. Notes and warnings go to `notify`, or else to `stderr`. A `safe` engine lets programs
    open no files. A `standard` one never tables a predicate of its own accord. `today` pins
    what `today/1` gives, and `progress` is told how far the loading of a large source has got.
    `decimals` sets that flag for the whole program, which otherwise decides for itself.
    """

    def __init__(
        self,
        *sources: SourceName,
        stdin: TextIO | None = None,
        stdout: TextIO | None = None,
        stderr: TextIO | None = None,
        notify: Callable[[str], None] | None = None,
        limits: Limits = DEFAULT_LIMITS,
        safe: bool = False,
        standard: bool = False,
        today: date | None = None,
        progress: Progress | None = None,
        decimals: Literal["exact", "float"] | None = None,
    ) -> None:
        _check_options(today, (stdin, stdout, stderr), notify=notify, progress=progress)
        self.runtime = Runtime(
            StandardStreams(stdin, stdout, stderr), notify, limits, safe, standard
        )
        self.runtime.today = today
        self.runtime.progress = progress or self.runtime.progress
        self._transactions = 0  # that are open
        if decimals not in (None, "exact", "float"):
            raise UsageError(f'decimals are "exact" or "float", not {decimals!r:.60}')
        if decimals:
            self.runtime.decimals.decide(decimals, f"the engine was made with {decimals} decimals")
        self.load(*sources)

    def load(self, *sources: SourceName, module: str = "user", script: bool = False) -> None:
        """Add sources, each in place of what it gave before. One with an error adds nothing.

        In a `script`, `halt` raises Halt, and so does the end of `initialization(Goal, main)`.
        """
        opened = [each if isinstance(each, Source) else open_source(each) for each in sources]
        runtime = self.runtime
        with runtime.lock:
            runtime.loader.script, runtime.loader.main_goal = script, None
            runtime.load(opened, module)
            if script and runtime.loader.main_goal is not None:
                raise Halt(1 if runtime.once(runtime.loader.main_goal) is None else 0)

    def reload(self) -> list[str]:
        """Load again the files that have changed, and return their names."""
        with self.runtime.lock:
            changed = self.runtime.loader.reload()
            self.runtime.refresh()
            return changed

    def is_source(self, path: str) -> bool:
        """Tell whether a file has been loaded, under any name, directly or by another source."""
        return self.runtime.loader.is_source(path)

    def close(self) -> None:
        """Close the files that the program has left open. Raises if one could not be written."""
        with self.runtime.lock:
            for close in self.runtime.hooks.close:
                close()

    def tell(self, name: str, *values: Any) -> None:
        """Add a fact, as `tell_all` does for a row. A `str` is an atom, and is never parsed."""
        _check_fact_name(name)
        with self.runtime.lock:
            python.tell(self.runtime, name, values)
            self._changed()

    def _changed(self) -> None:
        """Update the forward rules' conclusions now, or at the end of an open transaction."""
        if not self._transactions:
            self.runtime.refresh()
            if self.runtime.db.is_unsettled:
                self.runtime.settle()

    def tell_all(self, name: str, rows: Iterable[Any]) -> int:
        """Add a fact for each row, and return how many. If one is wrong, none is added.

        A row is a sequence, a mapping, a dataclass or a lone value. `rows` may be a DataFrame.
        """
        _check_fact_name(name)
        with self.transaction():
            return python.tell_all(self.runtime, name, rows)

    def retract(self, name: str, *values: Any) -> int:
        """Remove every fact that matches, and return how many. `...` matches any value."""
        _check_fact_name(name)
        with self.runtime.lock:
            return python.retract(self.runtime, name, values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Undo the changes made in this block if it raises. Other threads wait for its end."""
        with self.runtime.transaction():
            self._transactions += 1
            try:
                yield
            finally:
                self._transactions -= 1
            self._changed()

    def add(self, clause: Term, module: str = "user") -> None:
        """Add a fact or a rule. A `str` is read as Prolog text."""
        with self.runtime.lock:
            self.runtime.add(clause, module)
            self._changed()

    def read(self, text: str, module: str = "user") -> Sentence:
        """Return the term in a text, read with the engine's operators. Raises SourceError."""
        return self.runtime.read(text, module)

    def show(
        self,
        term: Term,
        *,
        priority: int = 1200,
        names: Mapping[Var, str] | None = None,
        labels: bool = False,
    ) -> str:
        """Return a term as text that reads back, or with `labels` for a family tree's people."""
        if labels:
            term = explain.people_of(self.runtime).labelled(term)
        return self.runtime.show(term, priority=priority, names=names)

    def ask(self, goal: str, /, *, limits: Limits | None = None, **bindings: Any) -> Query:
        """Return the answers to a goal, some of whose variables may be given values."""
        runtime, question = self.runtime, self.runtime.goal_cache.prepare(goal, bindings, "user")
        return Query(runtime, question, limits or runtime.limits, False, None, True)

    def holds(self, goal: str, /, *, limits: Limits | None = None, **bindings: Any) -> bool:
        """Tell whether a goal has an answer. Raises UndecidedError if blanks leave that open."""
        runtime, question = self.runtime, self.runtime.goal_cache.prepare(goal, bindings, "user")
        question = PreparedGoal("user", question.goal, {}, question.given, question.is_exact)
        with AnswerIterator(runtime, question, limits or runtime.limits, plain=True) as query:
            return query.decide()

    def why(
        self, goal: str, /, *, every: bool = False, limits: Limits | None = None, **bindings: Any
    ) -> "explain.Proof | explain.Unknown | explain.WhyNot":
        """Return the proof of a goal's first answer, or why it has none. See `explain`."""
        with refusing_halt():
            return self.explain(goal, bindings, every=every, limits=limits)

    def explain(
        self,
        goal: Term,
        bindings: Mapping[str, Any] | None = None,
        *,
        every: bool = False,
        module: str = "user",
        limits: Limits | None = None,
    ) -> "explain.Proof | explain.Unknown | explain.WhyNot":
        """Return the proof of a goal's first answer, or why it has none, as `why` does.

        With `every`, a why-not lists all the conditions of a rule that fail. The goal runs once,
        with its side effects. Investigating its failure has none.
        """
        return explain.why(self.runtime, goal, bindings, every=every, module=module, limits=limits)

    def query(
        self,
        goal: Term,
        bindings: Mapping[str, Any] | None = None,
        *,
        module: str = "user",
        limits: Limits | None = None,
        explain: bool = False,
        trace: Callable[[str, int, Term], None] | None = None,
    ) -> Query:
        """Return the answers to a goal, given as text or as a term, with dates left as terms.

        Variables whose names start with `_` are left out of the answers. With `explain`, each
        answer has a `proof`. `trace` is called with the port, the depth and the goal at each
        `call`, `exit`, `redo` and `fail`.
        """
        question = self.runtime.goal_cache.prepare(goal, bindings or {}, module)
        self.runtime.refresh()
        return Query(self.runtime, question, limits or self.runtime.limits, explain, trace)

    def query_datalog(self, goal: str) -> "datalog.DatalogQuery":
        """Return a goal's distinct answers as pyDatalog finds them. Raises NotDatalogError."""
        with self.runtime.lock:
            return datalog.DatalogQuery(self.runtime, goal)

    def verdicts(
        self,
        goal: str,
        *,
        each: str,
        bindings: Mapping[str, Any] | None = None,
        every: bool = False,
        explain: bool = False,
        jobs: int | None = 1,
        module: str = "user",
    ) -> "batch.ParallelVerdicts":
        """Return a verdict on a goal, with its reasons, for each answer to `each`, lazily.

        With `every`, a refusal gives all the conditions that fail, and with `explain` each verdict
        has its proof or its why-not. `jobs` processes share a long run; None means one a core.
        """
        return batch.verdicts(
            self.runtime,
            goal,
            each=each,
            bindings=bindings,
            every=every,
            explain=explain,
            jobs=jobs,
            module=module,
        )

    def interview(
        self, goal: Term | None = None, *, answers: "expert.Answers" = ()
    ) -> "expert.Interview":
        """Start an interview about a goal, or else about those of the `:- goal` directives.

        `answers` are known already: an answers file, its text, or a mapping from goals to values.
        """
        return expert.start_interview(self.runtime, goal, answers)

    def check(
        self, *sources: SourceName, ignore: str | Collection[str] = ()
    ) -> "list[tools.Finding]":
        """Return the mistakes in the program and in more sources, which are not run."""
        return tools.check_program(self.runtime, sources, ignore=ignore)

    def test(
        self, *sources: SourceName, on_outcome: "Callable[[tools.TestOutcome], None] | None" = None
    ) -> "tools.TestReport":
        """Run the tests of the program and of more sources, on a copy of the program."""
        return tools.run_tests(self.runtime, sources, on_outcome=on_outcome)

    def export(
        self,
        *predicates: str,
        target: "tools.ExportTarget | None" = None,
        on_answer: Callable[[], None] = lambda: None,
    ) -> "tools.Export":
        """Return all the answers of predicates such as `uncle/2`, or of all, to be written out.

        `on_answer` is called for each. What a `target` cannot hold is refused before any is sought.
        """
        return tools.export_predicates(
            self.runtime, predicates or "all", target=target, on_answer=on_answer
        )

    def draw(
        self, relation: str | None = None, *, around: str | None = None, depth: int | None = None
    ) -> "tools.Drawing":
        """Return a picture of a relation, or else of which predicate uses which."""
        return tools.draw_graph(self.runtime, relation, around=around, depth=depth)

    def interviews(
        self,
        table: str | os.PathLike[str],
        *,
        goal: str | None = None,
        answers: "expert.Answers" = (),
        id_column: str | None = None,
        blank: Literal["unknown", "missing", "no"] = "unknown",
        options: str = "",
        how: bool = False,
        why_not: Iterable[str] = (),
        proofs: Literal["text", "json"] = "text",
        jobs: int | None = None,
        scheduler: str | None = None,
        sources: "batch.ProgramSources | None" = None,
    ) -> "batch.Interviews":
        """Return the result of an interview with each row of a table, lazily.

        The arguments are the options of `hornbook interview --input`. See `batch.interviews`.
        """
        return batch.interviews(
            self.runtime,
            table,
            goal=goal,
            answers=answers,
            id_column=id_column,
            blank=blank,
            options=options,
            how=how,
            why_not=why_not,
            proofs=proofs,
            jobs=jobs,
            scheduler=scheduler,
            sources=sources,
        )

    def predicate(self, function: Function) -> Function:
        """Make a function callable from rules, with its result as one more argument.

        A result of None fails, and a generator gives an answer for each value. A function that is
        annotated as returning `bool` is a test, and has no extra argument.
        """
        python.define_function(self.runtime, function)
        return function

    def define(
        self,
        name: str,
        arity: int,
        function: Callable[..., Result],
        *,
        module: str = "user",
        doc: str = "",
        pure: bool = False,
        plain: bool = False,
    ) -> None:
        """Make a predicate of a function that gets every argument, an unbound one as a `Var`.

        It returns a bool, or a tuple to unify with the arguments, or a list or an iterator of
        such rows. None in a row leaves that argument alone. `doc` is a doc comment.
        If it is `pure`, its arguments alone decide its answers, so tables of them outlast a query.
        If it is `plain`, it gets dates and decimals as `ask` gives them.
        """
        _check_key(name, arity)
        definition = python.Definition(name, arity, function, module, doc, pure, plain)
        python.define(self.runtime, definition)

    def declare(self, name: str, arity: int, module: str = "user") -> None:
        """Let a predicate exist with no clauses, as `dynamic` does."""
        _check_key(name, arity)
        with self.runtime.lock:
            self.runtime.linker.dynamic.add(self.runtime.linker.declare(module, name, arity))

    def import_all(self, source: str, module: str = "user") -> None:
        """Let a module call all that another defines. Its own definitions still come first."""
        with self.runtime.lock:
            for key in self.runtime.store.defined(source):
                if not key[0].startswith("$"):
                    self.runtime.linker.import_(module, key[0], source, key)

    def doc(self, name: str, arity: int, module: str = "user") -> Doc | None:
        """Return the doc comment of a predicate that the program defines."""
        with self.runtime.lock:
            return program.own_doc(self.runtime, module, (name, arity))

    def predicates(self, module: str = "user") -> "list[program.PredicateInfo]":
        """Return what a module can call: its own predicates, and then the built-in ones."""
        with self.runtime.lock:
            return program.predicates(self.runtime, module)

    def clauses(self, name: str, arity: int, module: str = "user") -> "list[program.ClauseInfo]":
        """Return the clauses of a predicate, in order."""
        runtime = self.runtime
        with runtime.lock:
            pred = runtime.linker.own(runtime.store.record(module, name, arity))
            return program.clauses(runtime, pred) if pred else []
