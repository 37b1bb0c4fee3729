"""Translate all that a Prolog goal reaches into a stratified Datalog program, or say why not.

A clause becomes one Datalog rule for each alternative through its body.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from textwrap import indent

from inference.builtins.arithmetic.evaluation import READINGS
from inference.datalog.datalog_program import (
    GOAL,
    Argument,
    Check,
    Constants,
    DatalogProgram,
    DatalogRule,
    Identity,
    Negation,
    Site,
    Step,
    Subgoal,
    calls,
)
from inference.datalog.limit_meter import Meter
from inference.error_messages import predicate_name, shown
from inference.errors import existence_error
from inference.kernel.constants.layout import Clause, Route, Shape
from inference.program.catalogue import named_term
from inference.runtime.error_locations import reread
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime import Runtime
from inference.runtime.unknown_predicates import remedy_for
from kb.clauses import Key, head_and_body, key_of, operands, parts, unqualified
from kb.diagnostics import Diagnostic
from kb.errors import HornbookError
from kb.reader import diagnose
from kb.terms import Compound, Term, Var, compound, subterms, variables
from kb.writer import write_term

SHOWN_DEPTH, SHOWN_LINES, SHOWN_COLUMNS = 40, 20, 200  # of a clause in a message
REASONS = [  # the names of some builtins, what is wrong with them, and what to write instead
    ("!", "a cut depends on the order of clauses", "use \\+ to keep the cases apart"),
    ("-> *->", "if-then-else commits to its condition", "write (If, Then ; \\+ If, Else)"),
    ("once ignore", "{} keeps only the first solution", ""),
    ("is", "{} calculates a new value", "a comparison may hold the arithmetic itself"),
    ("succ plus between", "{} calculates new values", ""),
    ("findall bagof setof aggregate aggregate_all", "{} gathers answers into a new value", ""),
    ("assert asserta assertz retract retractall", "{} changes the program", ""),
    ("var nonvar ground", "{} depends on the order of goals", ""),
    ("call", "{} runs a term as a goal", ""),
    ("member memberchk", "{} takes a list apart", "write the choices as facts, or with ;"),
]
MAX_WAYS = 4096  # through the disjunctions of one clause
IDENTITIES = {"==": True, "\\==": False, "\\=": False, "dif": False}
ARITHMETIC = {(name, 2) for name in ("<", ">", "=<", ">=", "=:=", "=\\=")}
TYPES = ("atom", "number", "integer", "float", "rational", "string", "atomic", "compound")
TESTS = {
    *ARITHMETIC,
    *((name, 2) for name in (*IDENTITIES, "@<", "@>", "@=<", "@>=")),
    *((name, 1) for name in (*TYPES, "is_list")),
}
CHANGING = {("random", 1), *((name, 0) for name in READINGS)}
MOVE_IT = "put it after a goal that gives {} a value"
Resolver = Callable[[str, Site], int]  # the relation that a goal means in a module; 0 if built in
Callers = dict[int, int]  # of each relation, the one through which it was first reached


class NotDatalogError(HornbookError):
    """A goal reaches a clause that pyDatalog cannot be given."""


class Refusal(Exception):
    """Raised, with the reason, for a goal of a clause that is not Datalog."""

    def __init__(self, site: Site, reason: str, remedy: str = "") -> None:
        super().__init__(reason)
        self.site = site
        self.reason = reason
        self.remedy = remedy


def builtin_refusal(site: Site, key: Key) -> Refusal:
    name = f"{shown(key[0])}/{key[1]}"
    for names, reason, remedy in REASONS:
        if key[0] in names.split():
            return Refusal(site, reason.format(name), remedy)
    return Refusal(site, f"{name} is built in, and is not a comparison or a test of a type")


def spelled(term: Term) -> str:
    """Return a term as text, with its variables' own names."""
    names = {variable: variable.name for variable in variables(term)}
    return write_term(term, quoted=True, spacing=True, names=names, max_depth=SHOWN_DEPTH)


def point_at(runtime: Runtime, site: Site, message: str, remedy: str) -> Diagnostic | None:
    """Return a message with its caret on a goal, if the clause can be read from its source."""
    written = reread(runtime, site.clause)
    if written is None:
        return None
    key, text = key_of(site.goal), spelled(site.goal)

    def is_culprit(part: Term) -> bool:
        return key_of(part) == key and spelled(part) == text

    return diagnose(*written, is_culprit, message, remedy=remedy)


def chain(runtime: Runtime, preds: Sequence[int]) -> str:
    return " -> ".join(predicate_name(runtime.store.indicator(pred)) for pred in preds)


def _clause_text(runtime: Runtime, clause: int) -> str:
    written = reread(runtime, clause)
    if written is None:
        return f"{spelled(named_term(runtime, clause))}."
    source, sentence = written
    lines = source.text[sentence.start : sentence.end].expandtabs(4).splitlines()
    lines[SHOWN_LINES:] = ["..."] if lines[SHOWN_LINES:] else []
    return "\n".join("".join(filter(str.isprintable, line[:SHOWN_COLUMNS])) for line in lines)


def explained(runtime: Runtime, refusal: Refusal, route: Sequence[int]) -> NotDatalogError:
    """Return the error for a refusal. `route` lists the predicates from the goal to the clause."""
    site, store = refusal.site, runtime.store
    message = f"{chain(runtime, route[-1:]) or 'the goal'} is not Datalog: {refusal.reason}"
    lines = [f"{message}; {refusal.remedy}" if refusal.remedy else message]
    if site.clause != GOAL:
        diagnostic = point_at(runtime, site, message, refusal.remedy)
        if diagnostic:
            lines = [str(diagnostic)]
        elif place := runtime.origins.cite(store.get(site.clause, Clause.ORIGIN)):
            lines = [f"{place}: {lines[0]}"]
        text = _clause_text(runtime, site.clause)
        if not (diagnostic and text in lines[0]):
            lines += ["The clause is:", indent(text, "    ")]
    if len(route) > 1:
        lines.append(f"The goal reaches it through {chain(runtime, route)}.")
    lines.append("The native engine is not limited to Datalog.")
    return NotDatalogError("\n".join(lines))


@dataclass
class BodyPath:
    """The goals so far on one way through a body, and what they have done to the variables."""

    steps: list[Step] = field(default_factory=list)
    bound: set[Var] = field(default_factory=set)
    aliases: dict[Var, Argument] = field(default_factory=dict)
    negated: dict[Var, Site] = field(default_factory=dict)  # while they had no value
    waiting: list[Site] = field(default_factory=list)  # calls of dif/2

    def fork(self) -> "BodyPath":
        return BodyPath(
            [*self.steps], {*self.bound}, {**self.aliases}, {**self.negated}, [*self.waiting]
        )

    def follow(self, argument: Argument) -> Argument:
        while isinstance(argument, Var) and argument in self.aliases:
            argument = self.aliases[argument]
        return argument

    def is_free(self, argument: Argument) -> bool:
        argument = self.follow(argument)
        return isinstance(argument, Var) and argument not in self.bound

    def free_in(self, term: Term) -> list[Var]:
        return [variable for variable in variables(term) if self.is_free(variable)]

    def use(self, arguments: Sequence[Argument]) -> None:
        """Refuse variables that an earlier negation took to mean "any value at all"."""
        for argument in arguments:
            if isinstance(argument, Var) and (site := self.negated.get(argument)):
                reason = f"the negation runs before {argument.name} has a value"
                raise Refusal(site, reason, MOVE_IT.format(argument.name))


class ClauseTranslation:
    """Translates one clause into Datalog rules. Whatever is not Datalog raises a Refusal."""

    def __init__(self, clause: int, constants: Constants, resolve: Resolver) -> None:
        self._clause = clause
        self._constants = constants
        self._resolve = resolve

    def rules(self, relation: int, head: Term, body: Term, module: str) -> list[DatalogRule]:
        site = Site(self._clause, head)
        self._arguments(site, BodyPath())
        try:
            ways = self._solutions(body, module, BodyPath())
        except RecursionError:
            raise Refusal(site, "its goals are nested too deeply") from None
        found = []
        for way in ways:
            arguments = self._arguments(site, way)
            way.use(arguments)
            for variable in way.free_in(head):
                reason = f"{variable.name} is unsafe, as it could stand for anything"
                where = " on every side of ;" if len(ways) > 1 else ""
                raise Refusal(site, reason, f"add a goal that gives it a value{where}")
            found.append(DatalogRule(Subgoal(relation, arguments), tuple(way.steps)))
        return found

    def _solutions(self, body: Term, module: str, start: BodyPath) -> list[BodyPath]:
        ways = self._extend([start], body, module)
        for way in ways:
            for site in way.waiting:
                name = way.free_in(site.goal)[0].name
                raise Refusal(site, f"{name} is unsafe, as dif/2 would wait on it for ever")
        return ways

    def _extend(self, ways: list[BodyPath], body: Term, module: str) -> list[BodyPath]:
        for conjunct in operands(body, ","):
            inner, goal = unqualified(conjunct, module)
            if key_of(goal) == (",", 2):
                ways = self._extend(ways, goal, inner)
            elif key_of(goal) in ((";", 2), ("|", 2)):
                ways = self._branch(ways, goal, inner)
            elif goal in ("fail", "false"):
                return []
            elif goal != "true":
                for way in ways:
                    self._add(way, Site(self._clause, goal), inner)
                    self._wake(way)
        return ways

    def _branch(self, ways: list[BodyPath], goal: Term, module: str) -> list[BodyPath]:
        found = []
        for branch in operands(goal, ";", "|"):
            found += self._extend([way.fork() for way in ways], branch, module)
            if len(found) > MAX_WAYS:
                reason = f"there are more than {MAX_WAYS:,} ways through its disjunctions"
                remedy = "make some of them predicates of their own"
                raise Refusal(Site(self._clause, goal), reason, remedy)
        return found

    def _add(self, way: BodyPath, site: Site, module: str) -> None:
        name, terms = parts(site.goal) or ("", ())
        key = name, len(terms)
        if not parts(site.goal) or key == (":", 2):
            raise Refusal(site, f"{spelled(site.goal)} does not name a predicate")
        if key in (("!", 0), ("->", 2), ("*->", 2)):
            raise builtin_refusal(site, key)
        if relation := self._resolve(module, site):
            arguments = self._arguments(site, way)
            way.use(arguments)
            way.bound.update(each for each in arguments if isinstance(each, Var))
            way.steps.append(Subgoal(relation, arguments))
        elif key in (("\\+", 1), ("not", 1), ("tnot", 1)):
            self._negate(way, site, terms[0], module)
        elif key == ("forall", 2):
            self._negate(way, site, compound(",", terms[0], compound("\\+", terms[1])), module)
        elif key == ("=", 2):
            self._unify(way, site)
        elif key == ("dif", 2):
            way.waiting.append(site)
        elif key in TESTS:
            self._test(way, site)
        else:
            raise builtin_refusal(site, key)

    def _arguments(self, site: Site, way: BodyPath) -> tuple[Argument, ...]:
        found: list[Argument] = []
        for term in site.goal.args if isinstance(site.goal, Compound) else ():
            if isinstance(term, Var):
                found.append(way.follow(term))
            elif variables(term):
                reason = f"{spelled(term)} builds a term or takes one apart"
                raise Refusal(replace(site, goal=term), reason, "give each part its own argument")
            else:
                found.append(self._constants.number(term))
        return tuple(found)

    def _unify(self, way: BodyPath, site: Site) -> None:
        left, right = sides = self._arguments(site, way)
        way.use(sides)
        if left == right:
            return
        if isinstance(left, Var) and way.is_free(left):
            way.aliases[left] = right
        elif isinstance(right, Var) and way.is_free(right):
            way.aliases[right] = left
        else:
            way.steps.append(Identity(sides, same=True))

    def _wake(self, way: BodyPath) -> None:
        for site in [site for site in way.waiting if not way.free_in(site.goal)]:
            way.waiting = [other for other in way.waiting if other is not site]
            self._test(way, site)

    def _test(self, way: BodyPath, site: Site) -> None:
        goal = site.goal
        assert isinstance(goal, Compound)
        for variable in way.free_in(goal):
            reason = f"the test runs before {variable.name} has a value"
            other = ", or use dif/2" if goal.functor in ("\\=", "\\==") else ""
            raise Refusal(site, reason, MOVE_IT.format(variable.name) + other)
        if key_of(goal) in ARITHMETIC:
            for part in subterms(goal):
                if key_of(part) in CHANGING:
                    raise Refusal(site, f"{spelled(part)} has another value each time")
        is_flat = all(isinstance(term, Var) or not variables(term) for term in goal.args)
        if goal.functor in IDENTITIES and is_flat:
            way.steps.append(Identity(self._arguments(site, way), IDENTITIES[goal.functor]))
        else:
            way.steps.append(Check(site, tuple(map(way.follow, variables(goal)))))

    def _negate(self, way: BodyPath, site: Site, body: Term, module: str) -> None:
        start = BodyPath(bound={*way.bound}, aliases={**way.aliases})
        for inner in self._solutions(body, module, start):
            way.steps.append(Negation(site, tuple(inner.steps)))
        for variable in map(way.follow, way.free_in(body)):
            assert isinstance(variable, Var)
            way.negated.setdefault(variable, site)


def translate_goal(runtime: Runtime, question: PreparedGoal, meter: Meter) -> DatalogProgram:
    """Return the program whose relation GOAL holds the answers. Raises NotDatalogError."""
    return _ProgramTranslation(runtime, meter).run(question)


class _ProgramTranslation:
    """Translates a goal, and every predicate that it reaches, into a `DatalogProgram`."""

    def __init__(self, runtime: Runtime, meter: Meter) -> None:
        self._runtime = runtime
        self._store = runtime.store
        self._meter = meter
        self._program = DatalogProgram()
        self._callers: Callers = {}
        self._pending: deque[int] = deque()
        self._current = GOAL

    def run(self, question: PreparedGoal) -> DatalogProgram:
        head = Compound("goal", tuple(question.wanted.values()))
        try:
            self._program.rules[GOAL] = self._translation(GOAL).rules(
                GOAL, head, question.goal, question.module
            )
            while self._pending:
                self._current = self._pending.popleft()
                self._read(self._current)
            for stratum in self._program.strata(GOAL):
                self._check_negations(stratum)
        except Refusal as refusal:
            route = _route(self._callers, GOAL, self._current)[1:]
            raise explained(self._runtime, refusal, route) from None
        return self._program

    def _translation(self, clause: int) -> ClauseTranslation:
        return ClauseTranslation(clause, self._program.constants, self._resolve)

    def _read(self, pred: int) -> None:
        store, program = self._store, self._program
        rows = []
        for clause in store.clauses(pred):
            self._meter.tick()
            if store.shape(clause) <= Shape.GROUND:
                rows.append(tuple(map(program.constants.number, store.contents(clause)[0])))
                continue
            head, body = head_and_body(named_term(self._runtime, clause))
            for rule in self._translation(clause).rules(pred, head, body, store.module(pred)):
                program.add(rule)
        if pred not in program.rules:
            program.facts[pred] = rows
        elif rows:
            stated, columns = program.new_relation(), tuple(Var() for _ in rows[0])
            program.facts[stated] = rows
            program.add(DatalogRule(Subgoal(pred, columns), (Subgoal(stated, columns),)))

    def _resolve(self, module: str, site: Site) -> int:
        runtime, store = self._runtime, self._store
        self._meter.tick()
        key = key_of(site.goal)
        assert key is not None
        record = store.record(module, *key)
        pred = runtime.linker.own(record)
        if not pred:
            return (
                0 if key == ("\\+", 1) or runtime.linker.find(record) else self._lack(record, site)
            )
        name = chain(runtime, [pred])
        if store.routed(pred, Route.BUILTIN):
            raise Refusal(site, f"{name} is a Python function")
        if runtime.hooks.factor_rules(pred):
            raise Refusal(site, f"{name} has certainty factors")
        if runtime.linker.table_modes.get(pred):
            raise Refusal(
                site, f"{name} is tabled with a mode, so it keeps only some of its answers"
            )
        if pred in runtime.linker.metas:
            raise Refusal(site, f"{name} is a meta-predicate")
        if pred not in self._callers:
            if runtime.db.may_be_unknown and any(map(store.is_uncertain, store.clauses(pred))):
                remedy = "use the native engine, or list the blank columns in optional([...])"
                raise Refusal(site, f"{name} has facts with unknown values", remedy)
            self._callers[pred] = self._current
            self._pending.append(pred)
        return pred

    def _lack(self, record: int, site: Site) -> int:
        """Report an unknown predicate as a run would, or return an empty relation for it."""
        if self._runtime.modules.unknown(self._store.module(record)) == "fail":
            return self._program.new_relation()
        error = existence_error("procedure", self._store.indicator(record))
        error.remedy = remedy_for(self._runtime, error.term)
        error.diagnostic = point_at(self._runtime, site, error.message, error.remedy)
        raise error

    def _check_negations(self, stratum: list[int]) -> None:
        members = set(stratum)
        for pred in stratum:
            steps = (step for rule in self._program.rules.get(pred, ()) for step in rule.body)
            for negation in (step for step in steps if isinstance(step, Negation)):
                for call in calls(negation.body):
                    if call.relation in members:
                        self._current = pred
                        cycle = chain(self._runtime, [pred, *self._path(call.relation, pred)])
                        reason = f"its negation is not stratified, as it depends on itself: {cycle}"
                        raise Refusal(negation.site, reason)

    def _path(self, start: int, end: int) -> list[int]:
        callers: Callers = {}
        pending = deque([start])
        while (relation := pending.popleft()) != end:
            for callee in self._program.callees(relation):
                if callee not in callers:
                    callers[callee] = relation
                    pending.append(callee)
        return _route(callers, start, end)


def _route(callers: Callers, start: int, end: int) -> list[int]:
    route = [end]
    while route[-1] != start:
        route.append(callers[route[-1]])
    return route[::-1]
