"""Seeded random Datalog programs, with a clause to a line, and their models by clingo.

The facts are those of `BASE`. A derived predicate has its stratum as the first digit of its name.
"""

import random
import re
from functools import cache
from typing import NamedTuple

from tests.inference.datalog_oracles import model

__all__ = ["BASE", "datalog", "model", "values_of", "written"]

BASE = [("e", 2), ("f", 2), ("g", 1)]
WEIGHTS = ("w", 3)  # more facts of an extended program, whose last argument is a cost
PALETTES = [
    ["0", "1", "2", "3", "4"],
    ["1", "1.0", "2", "0.5", "-1", "2.5", "0"],
    ["a", '"a"', "1", "1.0", "'1'", "d(1, a)", "d(1.0, a)", "[a, 1]", "'B c'", "2", '"b"'],
    ["a", "b", "c", "d", "1", "2"],
]
# {x} and {y} have values by then. {new} may get one, and {l} and {m} are the condition's own.
TESTS = [
    *(f"{{x}} {test} {{y}}" for test in ("\\==", "\\=", "@<", "@>=", "==")),
    "dif({x}, {y})",
    "{new} = {x}",
    "\\+ {lower}",
    "\\+ {lower}",
    "\\+ ({joined}, {l} \\== {y})",
    "\\+ ({joined}, {rejoined})",
    "\\+ ({joined}, \\+ {rejoined})",
    "\\+ ({lower} ; {joined}, {l} @> {x})",
    "forall({joined}, {rejoined})",
    "({lower} ; {x} @< {y} ; {own})",
    "({new} = {x} ; e({x}, {new}), \\+ g({new}))",
    "(f({new}, {x}) ; f({x}, {new}) ; {own}, g({new}))",
]
ARITHMETIC = [
    *(f"number({{x}}), number({{y}}), {{x}} {test} {{y}}" for test in ("<", ">=", "=:=", "=\\=")),
    "number({x}), number({y}), {x} * 2 > {y} + 1",
    "number({x}), {new} is {x} + 1, {new} < 5",
    "number({x}), number({y}), {new} is abs({x} - {y})",
    "integer({x}), integer({y}), {new} is ({x} + 2 * {y}) mod 3",
]
AGGREGATES = [
    "aggregate_all(count, {counted}, {new})",
    "aggregate_all(count, ({joined}, {rejoined}), {new})",
    "aggregate_all(count, ({joined}, {l} \\== {x}, \\+ g({l})), {m}), {m} < 3",
    "aggregate_all(sum({l}), ({joined}, number({l})), {new})",
    "aggregate_all(sum({l} * 2), w({x}, _, {l}), {new})",
    "aggregate_all(max({l}), ({joined}, integer({l})), {new})",
    "aggregate_all(min({l}), ({joined}, float({l})), {new})",
    "aggregate_all(min({m} + 1), ({joined}, w({l}, _, {m})), {new})",
]
CHOICES = [
    "member({new}, [{constants}])",
    "(g({x}) -> {new} = {y} ; e({new}, {x}))",
    "({x} @< {y} -> {new} = {x} ; {x} == {y} -> g({new}) ; {new} = {y})",
]
# How a cost C comes of A, which is a best value, and B. A better A or B never gives a worse C,
# and C is no better than either, so best values alone can prove a best value.
COSTS = {
    "min": ["C is A + B, C =< 9", "C is max(A, B)", "C is 2 * A + B + 1, C < 12"],
    "max": ["C is min(A, B)", "C is min(A - 1, B), C >= -2", "C is min(A, B) - 1, C >= 0"],
}


class Goal(NamedTuple):
    text: str
    binds: list[str]
    needs: frozenset[str] = frozenset()


def written(name, terms):
    return f"{name}({', '.join(terms)})" if terms else name


def variables_in(text):
    return re.findall(r"\b[XYZN]\b", text)


@cache
def values_of(seed):
    """Return the constants of an extended program."""
    choose = random.Random(seed)
    return choose.sample(PALETTES[seed % len(PALETTES)], choose.randint(3, 5))


def datalog(seed, tests=True, extended=False, calculates=True, order=0):
    """Return the clauses of a stratified program with cycles, and its derived predicates.

    Without `tests`, it has no negation and no comparison. If it is `extended`, it has values and
    conditions of many kinds, and directives for the tables without which it would mean something
    else. Unless it `calculates`, it keeps to pyDatalog's subset. Each `order` puts the
    conditions of the same rules in another order.
    """
    generator = Generator(seed, tests, extended, calculates, order)
    for level in range(generator.choose.randint(1, 3)):
        if extended and calculates and generator.choose.random() < 0.3:
            generator.add_best_values(level)
        generator.add_stratum(level)
    generator.choose.shuffle(generator.clauses)
    return generator.directives() + generator.clauses, generator.derived


class Generator:
    def __init__(self, seed, tests, extended, calculates, order):
        self.choose = choose = random.Random(seed)
        self.arrange = random.Random(f"{seed} {order}")
        self.tests, self.extended = tests, extended
        comparisons = [each for each in ARITHMETIC if " is " not in each]
        self.conditions = [
            TESTS,
            TESTS,
            *([ARITHMETIC, AGGREGATES, CHOICES + AGGREGATES] if calculates else [comparisons]),
        ]
        self.constants = values_of(seed) if extended else "abcde"[: choose.randint(2, 5)]
        self.base, self.derived, self.moded = [*BASE], [], []
        self.clauses = [
            self.fact(*each) for each in BASE for _ in range(choose.randint(1, 7) + 2 * extended)
        ]
        if extended:
            self.base.append(WEIGHTS)
            for _ in range(choose.randint(3, 8)):
                ends = choose.choices(self.constants, k=2)
                self.clauses.append(written("w", [*ends, str(choose.randint(0, 4))]) + ".")

    def directives(self):
        """Declare the modes, and what is counted or summed, since repeats would count too."""
        counting = re.findall(r"aggregate_all\((?:count|sum).*", "\n".join(self.clauses))
        counted = [x for x in self.derived if x[0][0] == "p" and x[0] in " ".join(counting)]
        return [f":- table {x}." for x in self.moded + [f"{n}/{arity}" for n, arity in counted]]

    def fact(self, name, arity):
        return written(name, self.choose.choices(self.constants, k=arity)) + "."

    def call(self, candidates, pool):
        choose, (name, arity) = self.choose, self.choose.choice(candidates)
        terms = [
            choose.choice(pool if choose.random() < 0.9 else self.constants) for _ in range(arity)
        ]
        if self.extended and len(set(pool)) >= arity > len(set(terms)) and choose.random() < 0.8:
            terms = choose.sample(sorted(set(pool)), arity)  # as few rows have a value twice
        return Goal(written(name, terms), [term for term in terms if variables_in(term)])

    def call_with(self, candidates, variable, pool):
        name, arity = self.choose.choice([each for each in candidates if each[1]])
        terms = [variable, *self.choose.choices(pool, k=arity - 1)]
        return written(name, self.choose.sample(terms, arity))

    def add_stratum(self, level):
        choose, lower = self.choose, self.base + self.derived
        arities = (0, 1, 1, 2, 2, 2, 2, 2, 3) if self.extended else (1, 2)
        own = [(f"p{level}{n}", choose.choice(arities)) for n in range(choose.randint(1, 3))]
        self.derived += own
        for head in own:
            for number in range(choose.randint(2, 3)):
                self.add_rule(head, lower, own * bool(number))
            if self.extended:
                self.clauses += [self.fact(*head)] * choose.choice((0, 0, 1, 2))
                if head[1] == 2 and choose.random() < 0.7:
                    self.add_closure(head[0], lower, own)

    def add_rule(self, head, lower, own):
        choose, pool = self.choose, "XYZXYZXYZN_" if self.extended else "XYZ"
        goals = [self.call(lower + own * 3, pool) for _ in range(choose.randint(1, 3))]

        def bound():
            return [name for goal in goals for name in goal.binds] or list(self.constants)

        if self.extended:
            for _ in range(choose.choice((0, 1, 1, 2))):
                goals.append(self.condition(len(goals), bound(), lower, own or lower))
        else:
            if choose.random() < 0.3 * self.tests:
                goals.append(Goal("\\+ " + self.call(lower, bound()).text, []))
            if choose.random() < 0.2 * self.tests:
                goals.append(Goal(f"{choose.choice(bound())} \\== {choose.choice(bound())}", []))
        self.add(self.call([head], bound()).text, goals)

    def condition(self, number, bound, lower, own):
        choose, local = self.choose, f"L{number}"
        template = choose.choice(choose.choice(self.conditions))
        x = choose.choice(bound)
        parts = {
            "x": x,
            "y": choose.choice([each for each in bound if each != x] + self.constants[:1]),
            "lower": self.call(lower, [*bound, "_"]).text,
            "counted": self.call(lower, [*bound, "_", "_", local]).text,
            "own": self.call(own, bound).text,
            "joined": self.call_with(lower, local, [*bound, "_", "_"]),
            "rejoined": self.call_with(lower, local, [*bound, "_", local]),
            "constants": ", ".join(choose.choices(self.constants, k=3)),
            "l": local,
            "m": f"M{number}",
        }
        new = choose.choice("NNNNZ")
        needs = frozenset(variables_in(template.format(new="", **parts)))
        return Goal(template.format(new=new, **parts), [new] * 3 * ("{new}" in template), needs)

    def add_closure(self, name, lower, own):
        """Add a rule whose calls form a chain, as those of real programs mostly do."""
        choose = self.choose
        names = [each for each, arity in lower + own * 3 if arity == 2]
        stops = choose.choice(("XZY", "XZY", "XZNY"))
        callees = choose.sample([name, *choose.choices(names, k=len(stops) - 2)], len(stops) - 1)
        links = [stops[n : n + 2][:: choose.choice((1, 1, 1, -1))] for n in range(len(callees))]
        self.add(
            f"{name}(X, Y)",
            [Goal(written(x, y), [*y]) for x, y in zip(callees, links, strict=True)],
        )

    def add_best_values(self, level):
        """Add one or two predicates with the same table mode, which may call each other."""
        choose, lower = self.choose, self.base + self.derived
        mode = choose.choice(("min", "max"))
        places = {f"m{level}{n}": choose.choice((2, 2, 0)) for n in range(choose.randint(1, 2))}

        def best(name, start, end, cost):
            terms = [start, end]
            terms.insert(places[name], cost)
            return Goal(written(name, terms), [start, end, cost])

        def step(start, end, cost):
            return Goal(written("w", [start, end, cost]), [start, end, cost])

        for name in places:
            head = best(name, "X", "Y", "C").text
            self.add(head, [step("X", "Y", "C")])
            if choose.random() < 0.3:
                self.clauses.append(
                    best(name, *choose.choices(self.constants, k=2), "2").text + "."
                )
            for _ in range(choose.randint(1, 2)):
                first, second = choose.sample((("X", "Z"), ("Z", "Y")), 2)
                goals = [best(choose.choice([*places]), *first, "A")]
                goals.append(
                    step(*second, "B") if choose.random() < 0.7 else best(name, *second, "B")
                )
                goals.append(Goal(choose.choice(COSTS[mode]), [], frozenset("AB")))
                if choose.random() < 0.3:
                    goals.append(Goal("\\+ " + self.call(lower, "XYZ").text, [], frozenset("XYZ")))
                self.add(head, goals)
        self.moded.append(", ".join(best(name, "_", "_", mode).text for name in places))
        self.derived += [(name, 3) for name in places]

    def add(self, head, goals):
        """Add a rule. In an extended program, any goal may come next that has what it needs."""
        waiting, body, bound = [*goals], [], set()
        while waiting:
            ready = [goal for goal in waiting if goal.needs <= bound]
            goal = self.arrange.choice(ready) if self.extended else ready[0]
            waiting.remove(goal)
            body.append(goal.text)
            bound.update(goal.binds)
        self.clauses.append(f"{head} :- {', '.join(body)}.")
