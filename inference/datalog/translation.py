"""A Prolog clause as Datalog rules that mean the same, one for each way through its body."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from inference.builtins.arithmetic.evaluation import READINGS
from inference.datalog.refusals import Refusal, builtin_refusal, spelled
from inference.datalog.rules import (
    Argument,
    Call,
    Check,
    Constants,
    Identity,
    Negation,
    Rule,
    Site,
    Step,
)
from kb.clauses import key_of, operands, parts, unqualified
from kb.terms import Compound, Term, Var, compound, subterms, variables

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


@dataclass
class Way:
    """The goals so far on one way through a body, and what they have done to the variables."""

    steps: list[Step] = field(default_factory=list)
    bound: set[Var] = field(default_factory=set)
    aliases: dict[Var, Argument] = field(default_factory=dict)
    negated: dict[Var, Site] = field(default_factory=dict)  # while they had no value
    waiting: list[Site] = field(default_factory=list)  # calls of dif/2

    def fork(self) -> "Way":
        return Way(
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


class Translation:
    """It works on one clause. Whatever is not Datalog raises a Refusal."""

    def __init__(self, clause: int, constants: Constants, resolve: Resolver) -> None:
        self._clause = clause
        self._constants = constants
        self._resolve = resolve

    def rules(self, relation: int, head: Term, body: Term, module: str) -> list[Rule]:
        site = Site(self._clause, head)
        self._arguments(site, Way())
        try:
            ways = self._solutions(body, module, Way())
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
            found.append(Rule(Call(relation, arguments), tuple(way.steps)))
        return found

    def _solutions(self, body: Term, module: str, start: Way) -> list[Way]:
        ways = self._extend([start], body, module)
        for way in ways:
            for site in way.waiting:
                name = way.free_in(site.goal)[0].name
                raise Refusal(site, f"{name} is unsafe, as dif/2 would wait on it for ever")
        return ways

    def _extend(self, ways: list[Way], body: Term, module: str) -> list[Way]:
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

    def _branch(self, ways: list[Way], goal: Term, module: str) -> list[Way]:
        found = []
        for branch in operands(goal, ";", "|"):
            found += self._extend([way.fork() for way in ways], branch, module)
            if len(found) > MAX_WAYS:
                reason = f"there are more than {MAX_WAYS:,} ways through its disjunctions"
                remedy = "make some of them predicates of their own"
                raise Refusal(Site(self._clause, goal), reason, remedy)
        return found

    def _add(self, way: Way, site: Site, module: str) -> None:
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
            way.steps.append(Call(relation, arguments))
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

    def _arguments(self, site: Site, way: Way) -> tuple[Argument, ...]:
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

    def _unify(self, way: Way, site: Site) -> None:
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

    def _wake(self, way: Way) -> None:
        for site in [site for site in way.waiting if not way.free_in(site.goal)]:
            way.waiting = [other for other in way.waiting if other is not site]
            self._test(way, site)

    def _test(self, way: Way, site: Site) -> None:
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

    def _negate(self, way: Way, site: Site, body: Term, module: str) -> None:
        start = Way(bound={*way.bound}, aliases={**way.aliases})
        for inner in self._solutions(body, module, start):
            way.steps.append(Negation(site, tuple(inner.steps)))
        for variable in map(way.follow, way.free_in(body)):
            assert isinstance(variable, Var)
            way.negated.setdefault(variable, site)
