"""Translate one clause into Datalog rules, one for each way through its body, or say why not.

A rule is accepted only if it means the same as the clause does in Prolog, where goals run from left
to right. The *extended* subset is the kernel's. It adds `is/2`, aggregates, if-then-else on values
that are known, and `member/2` of a written list.
"""

from collections.abc import Sequence
from typing import Protocol

from inference.compiler.guards import COMPARISONS, LIBRARY_TYPES, ORDERS, TYPES
from inference.datalog.datalog_program import (
    Aggregate,
    Argument,
    Arguments,
    Calculation,
    Check,
    Columns,
    DatalogProgram,
    Identity,
    Negation,
    Refusal,
    Site,
    Step,
    Subgoal,
    Written,
    calls,
)
from inference.error_messages import shown
from inference.program.body_walker import NEGATIONS
from inference.program.effects import UNSTEADY
from kb.clauses import Key, key_of, operands, parts, unqualified
from kb.terms import Compound, Term, Var, compound, subterms, variables
from kb.writer import write_term

SHOWN_DEPTH = 40  # of a term in a message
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
MAX_EXTENDED_WAYS = 64  # beyond which tables are quicker to start
MAX_EXTENDED_PARTS = 600  # of a clause, which bounds the depth of the kernel's recursion
IDENTITIES = {"==": True, "\\==": False, "\\=": False, "dif": False}
TYPE_TESTS = (TYPES | LIBRARY_TYPES).keys() - {"var", "nonvar"}
TESTS = {
    *((name, 2) for name in (*COMPARISONS, *IDENTITIES, *ORDERS)),
    *((name, 1) for name in (*TYPE_TESTS, "is_list")),
}
MOVE_IT = "put it after a goal that gives {} a value"


class Resolver(Protocol):
    """What the translation of a clause needs of that of the program."""

    program: DatalogProgram
    is_extended: bool

    def resolve(self, module: str, site: Site, given: Columns) -> int:
        """Return the relation that a goal means with these arguments given, or 0 if built in."""

    def is_countable(self, relation: int) -> bool:
        """Tell whether Prolog finds each of a relation's rows just as often as it has it."""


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


class BodyPath:
    """The goals so far on one way through a body, and what they have done to the variables."""

    def __init__(self, bound: set[Var], aliases: dict[Var, Argument]) -> None:
        self.bound, self.aliases = {*bound}, {**aliases}
        self.steps: list[Step] = []
        self.goals: list[tuple[str, Term, int]] = []  # see `Written`
        self.negated: dict[Var, Site] = {}  # while they had no value
        self.waiting: list[Site] = []  # calls of dif/2

    def fork(self) -> "BodyPath":
        other = BodyPath(self.bound, self.aliases)
        other.steps, other.goals = [*self.steps], [*self.goals]
        other.negated, other.waiting = {**self.negated}, [*self.waiting]
        return other

    def follow(self, argument: Argument) -> Argument:
        while isinstance(argument, Var) and argument in self.aliases:
            argument = self.aliases[argument]
        return argument

    def is_free(self, argument: Argument) -> bool:
        argument = self.follow(argument)
        return isinstance(argument, Var) and argument not in self.bound

    def free_in(self, term: Term) -> list[Var]:
        return [variable for variable in variables(term) if self.is_free(variable)]

    def values_in(self, term: Term) -> Arguments:
        return tuple(self.follow(each) for each in variables(term) if not self.is_free(each))

    def use(self, arguments: Sequence[Argument]) -> None:
        """Refuse variables that an earlier negation took to mean "any value at all"."""
        for argument in arguments:
            if isinstance(argument, Var) and (site := self.negated.get(argument)):
                reason = f"the negation runs before {argument.name} has a value"
                raise Refusal(site, reason, MOVE_IT.format(argument.name), lacks_input=True)

    def bind(self, arguments: Sequence[Argument]) -> None:
        self.use(arguments)
        self.bound.update(each for each in arguments if isinstance(each, Var))

    def enclose(self, site: Site, body: Term) -> None:
        """Note that the free variables of a negation or an aggregate are its own."""
        for variable in map(self.follow, self.free_in(body)):
            assert isinstance(variable, Var)
            self.negated.setdefault(variable, site)

    def written(self, term: Term) -> Written:
        values = {each: self.follow(each) for each in variables(term) if not self.is_free(each)}
        return Written(tuple(self.goals), values)


class ClauseTranslation:
    """Translates one clause. Whatever is not Datalog raises a Refusal."""

    def __init__(self, clause: int, resolver: Resolver) -> None:
        self._clause = clause
        self._resolver = resolver
        self._program = resolver.program

    def ways(
        self, relation: int, head: Term, body: Term, module: str
    ) -> list[tuple[Subgoal, BodyPath]]:
        """Return the head and the body of each rule."""
        site, start = Site(self._clause, head), BodyPath(set(), {})
        if self._resolver.is_extended and sum(1 for _ in subterms(body)) > MAX_EXTENDED_PARTS:
            raise Refusal(site, "it is too long")
        columns = self._subgoal(relation, site, start).arguments
        start.bind([columns[n] for n in self._program.inputs.get(relation, ())])
        try:
            ways = self._solutions(body, module, start)
        except RecursionError:
            raise Refusal(site, "its goals are nested too deeply") from None
        found = []
        for way in ways:
            subgoal = self._subgoal(relation, site, way)
            way.use(subgoal.arguments)
            for variable in way.free_in(head):
                reason = f"{variable.name} is unsafe, as it could stand for anything"
                where = " on every side of ;" if len(ways) > 1 else ""
                remedy = f"add a goal that gives it a value{where}"
                raise Refusal(site, reason, remedy, lacks_input=True)
            found.append((subgoal, way))
        return found

    def _solutions(self, body: Term, module: str, start: BodyPath) -> list[BodyPath]:
        ways = self._extend([start], body, module)
        for way in ways:
            for site in way.waiting:
                name = way.free_in(site.goal)[0].name
                reason = f"{name} is unsafe, as dif/2 would wait on it for ever"
                raise Refusal(site, reason, lacks_input=True)
        return ways

    def _extend(self, ways: list[BodyPath], body: Term, module: str) -> list[BodyPath]:
        for conjunct in operands(body, ","):
            inner, goal = unqualified(conjunct, module)
            if key_of(goal) == (",", 2):
                ways = self._extend(ways, goal, inner)
            elif key_of(goal) in ((";", 2), ("|", 2)):
                ways = self._branch(ways, goal, inner)
            elif items := self._listed(ways, goal, inner):
                ways = [self._choose(way, goal, item, inner) for way in ways for item in items]
            elif goal in ("fail", "false"):
                return []
            elif goal != "true":
                for way in ways:
                    self._add(way, Site(self._clause, goal), inner)
                    self._wake(way)
        return ways

    def _branch(self, ways: list[BodyPath], goal: Term, module: str) -> list[BodyPath]:
        found = []
        most = MAX_EXTENDED_WAYS if self._resolver.is_extended else MAX_WAYS
        for branch in self._branches(ways, goal):
            found += self._extend([way.fork() for way in ways], branch, module)
            if len(found) > most:
                reason = f"there are more than {most:,} ways through its disjunctions"
                remedy = "make some of them predicates of their own"
                raise Refusal(Site(self._clause, goal), reason, remedy)
        return found

    def _branches(self, ways: list[BodyPath], goal: Term) -> list[Term]:
        """Return the sides of a disjunction. A condition that binds nothing makes two sides."""
        sides = operands(goal, ";", "|")
        if not self._resolver.is_extended or all(key_of(each) != ("->", 2) for each in sides):
            return sides
        match goal:
            case Compound(_, (Compound("->", (condition, then)), otherwise)):
                if any(way.free_in(condition) for way in ways):
                    reason = "its condition has a variable without a value"
                    raise Refusal(Site(self._clause, goal), reason, lacks_input=True)
                failed = compound("\\+", condition)
                return [compound(",", condition, then), compound(",", failed, otherwise)]
        assert isinstance(goal, Compound)
        return [*goal.args]

    def _listed(self, ways: list[BodyPath], goal: Term, module: str) -> list[Term]:
        """Return the items of a short list that a goal chooses from as a disjunction would."""
        match goal:
            case Compound("member" | "memberchk" as name, (item, list(items))) if (
                self._resolver.is_extended
                and len(ways) * len(items) <= MAX_EXTENDED_WAYS
                and not variables(items)
                and (name == "member" or not any(way.free_in(item) for way in ways))
                and not self._resolver.resolve(module, Site(self._clause, goal), ())
            ):
                return items
        return []

    def _choose(self, way: BodyPath, goal: Term, item: Term, module: str) -> BodyPath:
        assert isinstance(goal, Compound)
        way = way.fork()
        self._unify(way, Site(self._clause, compound("=", goal.args[0], item)))
        self._wake(way)
        way.goals.append((module, goal, -1))
        return way

    def _add(self, way: BodyPath, site: Site, module: str) -> None:
        name, terms = parts(site.goal) or ("", ())
        key, is_extended = (name, len(terms)), self._resolver.is_extended
        if not parts(site.goal) or key == (":", 2):
            raise Refusal(site, f"{spelled(site.goal)} does not name a predicate")
        if key in (("!", 0), ("->", 2), ("*->", 2)):
            raise builtin_refusal(site, key)
        given = tuple(n for n, term in enumerate(terms) if not way.free_in(term))
        position = -1
        if relation := self._resolver.resolve(module, site, given):
            subgoal, position = self._subgoal(relation, site, way), len(way.steps)
            way.bind(subgoal.arguments)
            way.steps.append(subgoal)
        elif key in NEGATIONS:
            self._negate(way, site, terms[0], module)
        elif key == ("forall", 2):
            position = self._for_all(way, site, terms, module)
        elif key == ("=", 2):
            self._unify(way, site)
        elif key == ("dif", 2):
            way.waiting.append(site)
        elif key in TESTS:
            self._test(way, site)
        elif key == ("is", 2) and is_extended:
            way.steps.append(self._calculation(way, site, terms[1], way, terms[0]))
        elif key == ("aggregate_all", 3) and is_extended:
            position = len(way.steps)
            way.steps.append(self._aggregate(way, site, module))
        else:
            raise builtin_refusal(site, key)
        way.goals.append((module, site.goal, position))

    def _subgoal(self, relation: int, site: Site, way: BodyPath) -> Subgoal:
        arguments = self._arguments(site, way)
        if places := self._program.places.get(relation):
            arguments = tuple(arguments[place] for place in places)
        return Subgoal(relation, arguments)

    def _arguments(self, site: Site, way: BodyPath) -> Arguments:
        terms = site.goal.args if isinstance(site.goal, Compound) else ()
        return tuple(self._argument(term, way) for term in terms)

    def _argument(self, term: Term, way: BodyPath) -> Argument:
        if isinstance(term, Var):
            return way.follow(term)
        if variables(term):
            reason = f"{spelled(term)} builds a term or takes one apart"
            raise Refusal(Site(self._clause, term), reason, "give each part its own argument")
        return self._program.constants.number(term)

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

    def _require_values(self, way: BodyPath, site: Site, term: Term, is_arithmetic: bool) -> None:
        for variable in way.free_in(term):
            reason = f"the test runs before {variable.name} has a value"
            other = ", or use dif/2" if key_of(term) in (("\\=", 2), ("\\==", 2)) else ""
            raise Refusal(site, reason, MOVE_IT.format(variable.name) + other, lacks_input=True)
        for part in subterms(term) if is_arithmetic else ():
            if key_of(part) in UNSTEADY:
                raise Refusal(site, f"{spelled(part)} has another value each time")
            if isinstance(part, list) and self._resolver.is_extended:
                raise Refusal(site, "it evaluates a list")

    def _test(self, way: BodyPath, site: Site) -> None:
        goal = site.goal
        assert isinstance(goal, Compound)
        self._require_values(way, site, goal, goal.functor in COMPARISONS)
        is_flat = all(isinstance(term, Var) or not variables(term) for term in goal.args)
        if goal.functor in IDENTITIES and is_flat:
            way.steps.append(Identity(self._arguments(site, way), IDENTITIES[goal.functor]))
            return
        if self._resolver.is_extended and (
            goal.functor == "is_list" or not (is_flat or goal.functor in COMPARISONS)
        ):
            raise Refusal(site, f"{spelled(goal)} looks inside a term")
        way.steps.append(Check(site, way.values_in(goal)))

    def _calculation(
        self, inner: BodyPath, site: Site, expression: Term, outer: BodyPath, result: Term
    ) -> Calculation:
        """Return the step that evaluates an expression on one path, for a result on another."""
        self._require_values(inner, site, expression, is_arithmetic=True)
        step = Calculation(expression, inner.values_in(expression), self._argument(result, outer))
        outer.bind([step.result])
        return step

    def _negate(self, way: BodyPath, site: Site, body: Term, module: str) -> None:
        for inner in self._enclosed(way, site, body, module):
            way.steps.append(Negation(site, tuple(inner.steps), way.values_in(body)))
        way.enclose(site, body)

    def _for_all(self, way: BodyPath, site: Site, goals: Sequence[Term], module: str) -> int:
        """Add a `forall/2`, and return the position of the step that has its cases, or -1."""
        condition, action = goals
        position, both = len(way.steps), compound(",", condition, action)
        self._negate(way, site, compound(",", condition, compound("\\+", action)), module)
        ways = self._enclosed(way, site, both, module) if self._resolver.is_extended else []
        if len(ways) != 1 or not isinstance(negation := way.steps[-1], Negation):
            return -1
        steps, count = tuple(ways[0].steps), Calculation(1, (), Var())
        cases = Aggregate(
            site, steps, negation.shared, "sum", count, condition, ways[0].written(both)
        )
        way.steps[position] = negation._replace(cases=cases)
        return position

    def _enclosed(self, way: BodyPath, site: Site, body: Term, module: str) -> list[BodyPath]:
        """Return the ways through a negated or aggregated goal, with variables of its own."""
        awaited = {way.follow(each) for test in way.waiting for each in way.free_in(test.goal)}
        for variable in way.free_in(body):
            if way.follow(variable) in awaited:
                reason = f"dif/2 still waits on {variable.name} here"
                raise Refusal(site, reason, MOVE_IT.format(variable.name), lacks_input=True)
        own = {way.follow(each): Var(each.name) for each in way.free_in(body)}
        renamed = {old: new for old, new in own.items() if isinstance(old, Var)}
        return self._solutions(body, module, BodyPath(way.bound, way.aliases | renamed))

    def _aggregate(self, way: BodyPath, site: Site, module: str) -> Aggregate:
        assert isinstance(site.goal, Compound)
        operation, body, result = site.goal.args
        name, terms = ("sum", (1,)) if operation == "count" else parts(operation) or ("", ())
        if name not in ("sum", "min", "max") or len(terms) != 1:
            raise builtin_refusal(site, ("aggregate_all", 3))
        ways = self._enclosed(way, site, body, module)
        if len(ways) != 1 or any(key_of(part) == ("->", 2) for part in subterms(body)):
            raise Refusal(site, "an aggregate has a disjunction")
        counted = calls(step for step in ways[0].steps if isinstance(step, Subgoal))
        if name == "sum" and not all(self._resolver.is_countable(x.relation) for x in counted):
            raise Refusal(site, "it counts the derivations of a rule that is not tabled")
        shared = way.values_in([operation, body])
        way.enclose(site, [operation, body])
        value = self._calculation(ways[0], site, terms[0], way, result)
        return Aggregate(
            site, tuple(ways[0].steps), shared, name, value, body, ways[0].written(body)
        )
