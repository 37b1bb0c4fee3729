"""Answer a question at the prompt: page its answers, trace its calls, and hint at slips."""

import time
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from itertools import count

from inference import Engine, PrologError, refusing_halt
from kb.clauses import goals, key_of
from kb.support.english import counted
from kb.terms import Compound, Term, Var, compound, subterms, variables
from repl import prompt
from repl.answers import Answer, DistinctAnswers, write_answers
from repl.options import goal_text
from repl.prompt.registry import REGISTRY
from repl.prompt.session import LastQuestion, Pager, PagingStopped, Session

MAX_INDENT = 20  # levels; a deeper call shows its depth as a number
MARK = "$variables"
REMEMBERED_ANSWERS = 10_000  # for `:why N`
LOADERS = {"consult", "reconsult", "[|]", "ensure_loaded", "use_module", "load_files", "make"}
LEAVING = "To leave, type :quit"
HINTS = {"exit": LEAVING, "quit": LEAVING, "q": LEAVING, "bye": LEAVING}  # from other prompts


class TracePrinter:
    """Prints a trace line at each port: call, exit, redo and fail.

    The question's variables keep their names, and others are _1, _2...
    """

    def __init__(self, engine: Engine, pager: Pager, named: Mapping[str, Var]) -> None:
        self._engine = engine
        self._pager = pager
        self._named = named
        self._names: dict[str, str] = {}  # by the name that the machine gives, which is an address
        self._numbers = count(1)

    def around(self, goal: Term) -> Term:
        """Return a goal preceded by a marker goal, whose trace reveals its variables' addresses."""
        return compound(",", compound("=", compound(MARK, [*self._named.values()]), Var()), goal)

    def __call__(self, port: str, depth: int, goal: Term) -> None:
        match goal:
            case Compound("=", (Compound(name, (own,)), _)) if name == MARK:
                addresses = (variable.name for variable in variables(own))
                self._names.update(zip(addresses, self._named, strict=False))
                return
        names = {variable: self._name(variable) for variable in variables(goal)}
        indent = "  " * min(depth, MAX_INDENT) + (f"[{depth}] " * (depth > MAX_INDENT))
        self._pager.write(f"{indent}{port} {self._engine.show(goal, names=names)}")

    def _name(self, variable: Var) -> str:
        if variable.name not in self._names:
            self._names[variable.name] = f"_{next(self._numbers)}"
        return self._names[variable.name]


class PagedAnswers(DistinctAnswers):
    """Answers in pages: each iteration stops when the screen is full, and the next goes on."""

    def __init__(self, session: Session, asked: LastQuestion, pager: Pager) -> None:
        super().__init__(asked.query, repeats=session.repeats)
        self._engine, self._asked, self._pager = session.engine, asked, pager
        self._rest = super().__iter__()
        self.seconds = 0.0  # spent searching

    def __iter__(self) -> Iterator[Answer]:
        while True:
            started = time.perf_counter()
            try:
                answer = next(self._rest, None)
            finally:
                self.seconds += time.perf_counter() - started
            if answer is None:
                self._asked.finished = True
                return
            if self.given <= REMEMBERED_ANSWERS:
                self._asked.answers.append(dict(zip(self.names, answer, strict=True)))
            yield answer
            if self._pager.counts:
                parts = (
                    f"{name} = {self._engine.show(value, labels=True)}"
                    for name, value in zip(self.names, answer, strict=True)
                )
                self._pager.count(len(", ".join(parts)))
            if self._pager.is_full and not (self.query.exhausted or self._settled):
                return


def ask(
    session: Session, text: str, *, trace: bool = False, table: bool = False, timed: bool = False
) -> None:
    """Print the answers to a question as they come."""
    text, engine, console, pager = goal_text(text), session.engine, session.console, Pager(session)
    sentence = engine.read(text)
    goal = sentence.term
    is_plain = not (trace or session.tracing or table or timed)
    may_ask = (
        is_plain and (session.screen.is_terminal or session.interview) and session.may_ask(goal)
    )
    if may_ask and prompt.answer_by_asking(session, text):
        return
    if trace or session.tracing:
        tracer = TracePrinter(engine, pager, sentence.variables)
        query = engine.query(tracer.around(goal), trace=tracer)
        query.question = replace(query.question, goal=goal)
    else:
        query = engine.query(text)
    asked = session.last_question = LastQuestion(text.removesuffix("."), query)
    answers = PagedAnswers(session, asked, pager)
    form = "table" if (table or session.tabular) and query.names else "text"
    # A halt that is typed leaves the REPL. One in a file is for `hornbook run` to obey.
    leaving = any(key_of(part) in (("halt", 0), ("halt", 1)) for part in subterms(goal))
    loads = all((key_of(each.term) or [""])[0] in LOADERS for each in goals(goal, "user"))
    try:
        with (
            query,
            nullcontext() if leaving else refusing_halt(),
            session.loading() if loads else nullcontext(),
        ):
            while not asked.finished:
                pager.wait()
                for _ in range(2 * (form == "table")):
                    pager.count(0)  # its heading
                write_answers(form, answers, engine, console)
    except PagingStopped:
        console.note(f"Stopped after {counted(answers.given, 'answer')}; there may be more.")
    except PrologError as error:
        if _is_unknown(goal, error.term) and (hint := _hint(session, goal)):
            error.add_note(hint)
        raise
    finally:
        session.workspace.name_asserted(goal)
    for note in answers.notes():
        console.note(note)
    if asked.finished and not answers.given:
        question = "" if "\n" in text else f" {asked.text}"
        if answers.are_undecided:
            console.result(f"undecided: it depends on what is not known. Try :why{question}")
        else:
            console.result(f"false: not provable from these facts. Try :why{question}")
        if _looks_like_fact(session, goal):
            session.confirm(f"To add it as a fact, type :tell {engine.show(goal)}")
    if timed:
        work = f"{counted(answers.given, 'answer')}, {counted(query.inferences, 'inference')}"
        console.note(f"{work}, {answers.seconds:.3f} seconds")


def set_tracing(session: Session, on: bool) -> None:
    session.tracing = on
    session.confirm("Questions are now traced, until notrace." if on else "Tracing is off.")


def _hint(session: Session, goal: Term) -> str | None:
    """Return what may have been meant by a goal that has no predicate."""
    name, _ = key_of(goal) or ("", 0)
    if name in HINTS and isinstance(goal, str):
        return HINTS[name]
    if name in REGISTRY:
        return f"Commands start with a colon: {REGISTRY[name].usage}"
    if variables(goal):
        return None
    return f"That asked a question. To add it as a fact, type :tell {session.engine.show(goal)}"


def _looks_like_fact(session: Session, goal: Term) -> bool:
    """Say whether a goal could be one more of the facts that have been told."""
    key = key_of(goal)
    first = session.workspace.first_clause(key) if key and not variables(goal) else None
    return first is not None and first.source is None and key_of(first.term) == key


def _is_unknown(goal: Term, error: Term) -> bool:
    """Say whether `error` is that `goal` itself has no predicate."""
    unknown = Compound("existence_error", ("procedure", Compound("/", key_of(goal) or ())))
    return isinstance(error, Compound) and error.args[:1] == (unknown,)
