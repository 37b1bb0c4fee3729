"""The clauses being checked, in the form that the passes share, and what a pass reports."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from inference import expert
from inference.error_messages import indicator_text
from inference.kernel.constants.layout import Pred, Route
from inference.program.body_walker import GRAMMAR, Call, calls_in
from inference.program.origins import ReadSentence
from inference.runtime.runtime import Runtime
from kb.clauses import Key, key_of, parts, unqualified
from kb.diagnostics import Diagnostic
from kb.reader import diagnose
from kb.reader.places import Cursor
from kb.terms import Compound, Term, Var

GOAL = "goal", 1
NECKS = (":-", "-->", "=>")
MAX_CALLS = 200  # in a clause whose goals are compared with each other
MAX_SAMPLED = 50  # callers or sibling clauses that a pass looks at, so that it stays linear

GENERATORS = {("member", 2): 0, ("between", 3): 2, ("is", 2): 0, ("select", 3): 0}  # by output
SEARCH_DEPTH = 4  # rules to look through for the facts that give a variable its values


class ParsedClause:
    """A fact, a rule or a grammar rule as it was written. A directive is one with no `pred`."""

    __slots__ = (
        "args",
        "calls",
        "declares_goal",
        "head",
        "module",
        "neck",
        "pred",
        "sentence",
        "source",
    )

    def __init__(self, written: ReadSentence, program: "ParsedProgram") -> None:
        self.source, self.sentence, module, self.pred = written
        head = self.sentence.term
        self.neck, self.declares_goal = "", False
        self.calls: list[Call] = []
        form = program.runtime.hooks.form_of(self.pred) if self.pred else None
        if isinstance(head, Compound) and head.functor == ":":
            module, head = unqualified(head, module)
        if isinstance(head, Compound) and not self.pred:
            body = head.args[0]
            self.declares_goal = key_of(body) == GOAL and not program.own(module, GOAL)
            if self.declares_goal and isinstance(body, Compound):
                body = body.args[0]
            self.calls = calls_in(body, module, program.marks)
            head = head.functor
        elif isinstance(head, Compound) and form and form.is_forward and head.functor == "==>":
            self.neck = head.functor
            self.calls = calls_in(form.take_apart(head, "true", module)[1], module, program.marks)
            head = Compound(head.functor, (Var(), head.args[1]))
        elif isinstance(head, Compound) and head.functor in NECKS and len(head.args) == 2:
            self.neck = head.functor
            head, body = head.args
            if isinstance(head, Compound) and head.functor == "," and len(head.args) == 2:
                head, guard = head.args
                body = Compound(",", (guard, body))
                self.neck += ","
            extra = GRAMMAR if self.neck.startswith("-->") else 0
            self.calls = calls_in(body, module, program.marks, extra)
        if isinstance(head, Compound) and head.functor == ":":
            head = unqualified(head, module)[1]
        if isinstance(head, Compound) and form and not form.is_forward:
            head = head.args[0]
            self.pred = program.own(module, key_of(head) or ("true", 0)) or self.pred
        self.head, self.module = head, module
        self.args = head.args if isinstance(head, Compound) else (parts(head) or ("", ()))[1]

    @property
    def line(self) -> int:
        return self.sentence.place.line

    @property
    def goals(self) -> list[Call]:
        """The calls of the body itself, without those in their arguments."""
        return [call for call in self.calls if not call.enclosed]


class Mistake(NamedTuple):
    """A likely mistake. The caret goes on `culprit` or `span`, or else at the clause's start."""

    code: str
    clause: ParsedClause
    culprit: Term | None
    message: str
    remedy: str
    span: tuple[int, int] | None = None  # offsets in the source

    def diagnostic(self) -> Diagnostic:
        if self.span:
            (start, end), sentence = self.span, self.clause.sentence
            cursor = Cursor(
                self.clause.source, sentence.start, self.clause.line, sentence.place.column
            )
            place, line = cursor.place(start), cursor.source_line()
            return Diagnostic(
                place, self.message, line, end - start, self.remedy, "warning", self.code
            )
        return diagnose(
            self.clause.source,
            self.clause.sentence,
            None if self.culprit is None else lambda part: part is self.culprit,
            self.message,
            remedy=self.remedy,
            severity="warning",
            code=self.code,
        )


class ParsedProgram:
    """The clauses being checked. It is `complete` unless predicates may yet come from elsewhere."""

    def __init__(self, runtime: Runtime, written: Sequence[ReadSentence], complete: bool) -> None:
        self.runtime = runtime
        self.complete = complete
        self.own = cache(self._own)
        self.marks = cache(runtime.graph.marks)
        self.callers = cache(self._callers)
        self.clauses = [ParsedClause(each, self) for each in written]
        self.sites: defaultdict[Key, list[tuple[ParsedClause, Call]]] = defaultdict(list)
        for clause in self.clauses:
            for call in clause.calls:
                self.sites[call.key].append((clause, call))

    def _own(self, module: str, key: Key) -> int:
        """Return the program's own predicate that a name means in a module, or 0."""
        store = self.runtime.store
        pred = store.defined(module).get(key)
        return pred or self.runtime.linker.own(store.record(module, *key))

    @cached_property
    def definitions(self) -> dict[int, list[ParsedClause]]:
        found = defaultdict(list)
        for clause in self.clauses:
            if clause.pred:
                found[clause.pred].append(clause)
        return dict(found)

    def calls_of(self, *keys: Key) -> Iterator[tuple[ParsedClause, Call]]:
        for key in keys:
            yield from self.sites.get(key, ())

    def _callers(self, pred: int) -> list[tuple[ParsedClause, Call]]:
        """Return the first calls of a predicate from outside its own clauses."""
        return [
            (clause, call)
            for clause, call in self.calls_of(self.runtime.store.key(pred))
            if clause.pred != pred and self.own(call.module, call.key) == pred
        ][:MAX_SAMPLED]

    @property
    def expert_system(self) -> "expert.ExpertSystem | None":
        """The interview declarations. Their code is imported only if the program may have some."""
        return expert.ExpertSystem.find(self.runtime) if self.runtime.hooks.rule_forms else None

    @property
    def with_factors(self) -> set[int]:
        """The predicates with certainty factors, whose rules count in any order."""
        return {*self.expert_system.factor_holders} if self.expert_system else set()

    def is_test(self, pred: int) -> bool:
        """Tell whether these are the tests of a unit, which are not stored as clauses."""
        return self.runtime.store.routed(pred, Route.UNDEFINED)

    def is_tabled(self, pred: int) -> bool:
        return pred in self.runtime.linker.table_modes

    def name(self, pred: int) -> str:
        return indicator_text(self.runtime.store.key(pred))


def calls_around(clause: ParsedClause, call: Call) -> tuple[list[Call], list[Call]]:
    """Return the calls that can end before a call, and those that can begin after it."""
    place = next(number for number, each in enumerate(clause.calls) if each is call)
    before, after = clause.calls[:place], clause.calls[place + 1 :]
    return (
        [each for each in before if not each.excludes(call) and not each.encloses(call)],
        [each for each in after if not each.excludes(call)],
    )


def generates(program: ParsedProgram, call: Call, variable: Var, depth: int = SEARCH_DEPTH) -> bool:
    """Tell whether a call enumerates values for a variable, as a relation does, or needs them."""
    pred, place = program.own(call.module, call.key), call.args.index(variable)
    if not pred:
        return GENERATORS.get(call.key) == place
    clauses = program.definitions.get(pred, [])
    # Recursion over a structure is a procedure, though its last case is a plain fact.
    is_procedure = any(
        place < len(each.args) and each.neck and isinstance(each.args[place], Compound | list)
        for each in clauses[:MAX_SAMPLED]
    )
    if is_procedure:
        return False
    live = program.runtime.store.get(pred, Pred.LIVE)
    if live > len(clauses) or not live:
        return True  # it has plain facts, or waits for them
    for clause in clauses[:SEARCH_DEPTH]:
        argument = clause.args[place] if place < len(clause.args) else Var()
        if not clause.neck and not clause.sentence.variables:
            return True
        if depth and isinstance(argument, Var):
            first = next((each for each in clause.goals if argument in each.args), None)
            if first and generates(program, first, argument, depth - 1):
                return True
    return False
