"""What a Datalog program means, found without the engine.

`model` has clingo find its facts. Given those, `Meaning` answers goals and finds the size of each
fact's smallest proof, in plain Python. A value is known by its text, so 1 and 1.0 are two.
"""

import math
import operator
from collections import defaultdict
from functools import cache
from itertools import product

import clingo

from kb.clauses import operands
from kb.terms import Compound, String, Var, variables
from kb.writer import write_term
from tests.inference.checker import both, filled, key, read

parsed = cache(read)


def text(term):
    return write_term(term, quoted=True, spacing=True)


def parts(goal):
    return (goal.functor, goal.args) if isinstance(goal, Compound) else (goal, ())


def head_and_body(clause):
    term = parsed(clause)
    return term.args if key(term) == (":-", 2) else (term, "true")


def standard_order(term):
    if isinstance(term, int | float):
        return 0, term, isinstance(term, int)
    if isinstance(term, list) and term:
        return 3, 2, "[|]", [standard_order(term[0]), standard_order(term[1:])]
    if isinstance(term, Compound):
        return 3, len(term.args), term.functor, [*map(standard_order, term.args)]
    return (1, text(term)) if isinstance(term, String) else (2, str(term))


FUNCTIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "mod": operator.mod}
FUNCTIONS |= {"abs": abs, "min": min, "max": max}
COMPARISONS = {"<": operator.lt, "=<": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS |= {"=:=": operator.eq, "=\\=": operator.ne}
ORDERS = {"@<": operator.lt, "@>": operator.gt, "@>=": operator.ge, "==": operator.eq}
ORDERS |= dict.fromkeys(("\\==", "\\=", "dif"), operator.ne)
TYPES = {"number": int | float, "integer": int, "float": float}
TESTS = COMPARISONS | ORDERS | TYPES


def evaluated(term):
    if isinstance(term, int | float):
        return term
    name, args = parts(term)
    if not (args and name in FUNCTIONS):
        raise TypeError(term)
    return FUNCTIONS[name](*map(evaluated, args))


def passes(test):
    name, args = parts(test)
    if name in TYPES:
        return isinstance(args[0], TYPES[name])
    return TESTS[name](*map(evaluated if name in COMPARISONS else standard_order, args))


def negated(goal):
    """Return the goal that a negation says has no answer, or None for any other goal."""
    match goal:
        case Compound("\\+", (inner,)):
            return inner
        case Compound("forall", (case, test)):
            return Compound(",", (case, Compound("\\+", (test,))))
    return None


def simplified(goal):
    """Write a choice as a plain disjunction. The condition of an if-then-else is ground."""
    match goal:
        case Compound(";", (Compound("->", (test, then)), otherwise)):
            return Compound(";", (both(test, then), both(Compound("\\+", (test,)), otherwise)))
        case Compound("member", (value, [first, *rest])):
            same = Compound("=", (value, first))
            return Compound(";", (same, Compound("member", (value, rest)))) if rest else same
    return goal


def ways(body):
    """Return the goals on each way through the disjunctions of a body."""
    body = simplified(body)
    if key(body) == (",", 2):
        return [first + second for first, second in product(*map(ways, body.args))]
    if key(body) == (";", 2):
        return ways(body.args[0]) + ways(body.args[1])
    return [[] if body == "true" else [body]]


class Arithmetic:
    """What clingo calls for tests and sums. It may ask about any values, in any order."""

    @staticmethod
    @cache
    def value(expression, *symbols):
        term = parsed(expression.string)
        term = filled(
            term, dict(zip(variables(term), (parsed(x.string) for x in symbols), strict=True))
        )
        try:
            return clingo.String(
                text(int(passes(term)) if key(term)[0] in TESTS else evaluated(term))
            )
        except TypeError:
            return []

    @staticmethod
    def halves(symbol):
        """Every float here is a number of halves, and clingo has only integers."""
        number = parsed(symbol.string)
        return clingo.Number(int(2 * number)) if isinstance(number, int | float) else []

    @staticmethod
    def floats(symbol):
        return clingo.Number(isinstance(parsed(symbol.string), float))

    @staticmethod
    def number(halves, floats):
        if halves.type != clingo.SymbolType.Number:  # the least or the greatest of nothing
            return []
        return clingo.String(text(halves.number / 2 if floats.number else halves.number // 2))


class ClingoRule:
    """Translates one clause. `group` has the predicates that stand for all their values in it."""

    def __init__(self, group):
        self.group, self.names = group, {}

    def term(self, term):
        if isinstance(term, Var):
            return self.names.setdefault(term, f"V{len(self.names)}")
        return str(clingo.String(text(term)))

    def atom(self, goal, spell=None):
        name, args = parts(goal)
        return f"{name}{'_' * (name in self.group)}({', '.join(map(spell or self.term, args))})"

    def value(self, term):
        own = variables(term)
        names = {each: f"A{n}" for n, each in enumerate(own)}
        written = clingo.String(write_term(term, quoted=True, spacing=True, names=names))
        return f"@value({', '.join([str(written), *map(self.term, own)])})"

    def goals(self, goals):
        return ", ".join(map(self.goal, goals)) or "#true"

    def goal(self, goal):
        name, args = parts(goal)
        if (inner := negated(goal)) is not None:
            if key(inner)[0] not in (",", ";", *TESTS):
                return "not " + self.atom(
                    inner, lambda x: "_" if getattr(x, "name", "") == "_" else self.term(x)
                )
            return f"0 = #count {{ {'; '.join(f'0: {self.goals(way)}' for way in ways(inner))} }}"
        if name in TESTS:
            return f'{self.value(goal)} = "1"'
        if name in ("=", "is"):
            return f"{self.term(args[0])} = {(self.term if name == '=' else self.value)(args[1])}"
        return self.aggregate(*args) if name == "aggregate_all" else self.atom(goal)

    def aggregate(self, operation, body, result):
        """A fact that is stated twice counts twice, so each call also says which copy it uses."""
        name, (expression,) = ("sum", (1,)) if operation == "count" else parts(operation)
        [way] = ways(body)
        calls = {self.term(Var()): x for x in way if key(x)[0] not in TESTS and negated(x) is None}
        copies = [f"{parts(x)[0]}_copy_({self.atom(x)}, {copy})" for copy, x in calls.items()]
        value, halves, floats = (self.term(Var()) for _ in range(3))
        own = ", ".join([*calls, *map(self.atom, calls.values())])
        cases = f"{own}: {', '.join(copies)}, {self.goals(way)}, {value} = {self.value(expression)}"
        return (
            f"{halves} = #{name} {{ @halves({value}), {cases} }}, "
            f"{floats} = #sum {{ @floats({value}), {cases} }}, "
            f"{self.term(result)} = @number({halves}, {floats})"
        )


@cache
def for_clingo(clause, group):
    head, body = head_and_body(clause)
    rule = ClingoRule(group)
    return "".join(f"{rule.atom(head)} :- {rule.goals(way)}.\n" for way in ways(body))


def moded(clauses):
    """Yield each head that has a mode, and the names that are declared together with it."""
    for clause in clauses:
        if clause.startswith(":- table") and "/" not in clause:
            heads = operands(parsed(clause).args[0].args[0], ",")
            yield from ((head, tuple(each.functor for each in heads)) for head in heads)


def best_values(head):
    mode = next(each for each in head.args if isinstance(each, str))

    def atom(suffix, value):
        args = (value if each == mode else f"K{n}" for n, each in enumerate(head.args))
        return f"{head.functor}{suffix}({', '.join(args)})"

    best = f"#{mode} {{ @halves(W): {atom('_', 'W')} }}"
    return f"{atom('', 'V')} :- {atom('_', 'V')}, @halves(V) = {best}."


def copies(clauses):
    """Yield the rules that number the copies of each fact. What has rules has each answer once."""
    derived = {key(head) for head, body in map(head_and_body, clauses) if body != "true"}
    for name, arity in derived:
        atom = f"{name}({', '.join(f'A{n}' for n in range(arity))})"
        yield f"{name}_copy_({atom}, 0) :- {atom}."
    for line, (head, _) in enumerate(map(head_and_body, clauses)):
        if key(head) not in derived:
            yield f"{key(head)[0]}_copy_({ClingoRule(()).atom(head)}, {line})."


def without_directives(lines):
    return [line for line in lines if not line.startswith(":-")]


def model(lines):
    """Return each fact that follows, as its name and the texts of its arguments."""
    groups, clauses = (
        {head.functor: group for head, group in moded(lines)},
        without_directives(lines),
    )
    rules = [for_clingo(x, groups.get(key(head_and_body(x)[0])[0], ())) for x in clauses]
    rules += [best_values(head) for head, _ in moded(lines)]
    if any("aggregate_all" in clause for clause in clauses):
        rules += copies(clauses)
    control = clingo.Control(["--warn=none"])
    control.add("\n".join(rules))
    control.ground([("base", [])], Arithmetic)
    with control.solve(yield_=True) as models:
        symbols = [each for each in next(iter(models)).symbols(atoms=True) if each.name[-1] != "_"]
        return {(symbol.name, *(each.string for each in symbol.arguments)) for symbol in symbols}


def fact_of(goal):
    return (key(goal)[0], *map(text, parts(goal)[1]))


def matched(terms, row, values):
    for term, value in zip(terms, row, strict=True):
        term = values.get(term, term) if isinstance(term, Var) else term
        if isinstance(term, Var):
            values = values | {term: value}
        elif term != value or repr(term) != repr(value):
            return None
    return values


class Meaning:
    """The answers of goals, by the model of a program."""

    def __init__(self, lines):
        self.facts = model(lines)
        self.clauses = [*map(head_and_body, without_directives(lines))]
        derived = {key(head)[0] for head, body in self.clauses if body != "true"}
        stated = [fact_of(head) for head, _ in self.clauses if key(head)[0] not in derived]
        self.rows = defaultdict(list)
        for fact in stated + sorted(each for each in self.facts if each[0] in derived):
            self.rows[fact[0]].append((fact, [*map(parsed, fact[1:])]))

    def answers(self, goal):
        return [filled(goal, values) for values, _ in self.solve(goal, {})]

    def solve(self, goal, values):
        """Yield the values of each solution, and the facts that stand beneath it in a proof."""
        name, args = parts(goal := simplified(goal))
        if name == ",":
            for some, first in self.solve(args[0], values):
                yield from ((more, first + second) for more, second in self.solve(args[1], some))
        elif name == ";":
            yield from (solution for branch in args for solution in self.solve(branch, values))
        elif name == "true" or name in TESTS:
            yield from [(values, ())] * (name == "true" or passes(filled(goal, values)))
        elif (inner := negated(goal)) is not None:
            yield from [(values, ())] * (not any(self.solve(inner, values)))
        elif name == "aggregate_all":
            yield from self.aggregate(*args, values)
        else:
            if name in ("=", "is"):
                value = filled(args[1], values)
                args, rows = args[:1], [(None, [value if name == "=" else evaluated(value)])]
            else:
                rows = self.rows[name]
            for fact, row in rows:
                if (more := matched(args, row, values)) is not None:
                    yield more, (fact,) if fact else ()

    def aggregate(self, operation, body, result, values):
        name, (expression,) = ("sum", (1,)) if operation == "count" else parts(operation)
        numbers = [evaluated(filled(expression, each)) for each, _ in self.solve(body, values)]
        if numbers or name == "sum":
            total = {"sum": sum, "min": min, "max": max}[name](numbers)
            if (more := matched([result], [total], values)) is not None:
                yield more, ()

    def least_sizes(self):
        """Return the fewest rule and fact steps that prove each fact, outside any aggregate."""
        instances = {
            (fact_of(filled(head, values)), used)
            for head, body in self.clauses
            for values, used in self.solve(body, {})
        }
        sizes, is_changing = defaultdict(lambda: math.inf), True
        while is_changing:
            is_changing = False
            for fact, used in instances:
                if fact in self.facts and (size := 1 + sum(sizes[x] for x in used)) < sizes[fact]:
                    sizes[fact], is_changing = size, True
        return {fact: sizes[fact] for fact in self.facts}
