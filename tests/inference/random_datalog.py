"""Seeded random Datalog programs, and their models by clingo."""

import random

import clingo


def datalog(seed, tests=True):
    """Return the clauses of a stratified program with cycles, and its derived predicates.

    Without `tests`, it has no negation and no comparison.
    """
    choose = random.Random(seed)
    constants = "abcde"[: choose.randint(2, 5)]
    strata = [[("e", 2), ("f", 2), ("g", 1)]]
    clauses = [
        f"{name}({', '.join(choose.choices(constants, k=arity))})."
        for name, arity in strata[0]
        for _ in range(choose.randint(1, 7))
    ]

    def literal(candidates, pool):
        name, arity = choose.choice(candidates)
        terms = [choose.choice(pool if choose.random() < 0.9 else constants) for _ in range(arity)]
        return f"{name}({', '.join(terms)})", [term for term in terms if term.isupper()]

    for level in range(choose.randint(1, 3)):
        lower = [each for stratum in strata for each in stratum]
        strata.append([(f"p{level}{n}", choose.randint(1, 2)) for n in range(choose.randint(1, 3))])
        for own in strata[-1]:
            for number in range(choose.randint(2, 3)):
                callees = lower + strata[-1] * 3 * bool(number)
                body = [literal(callees, "XYZ") for _ in range(choose.randint(1, 3))]
                bound = [name for _, names in body for name in names] or list(constants)
                goals = [text for text, _ in body]
                if choose.random() < 0.3 * tests:
                    goals.append("\\+ " + literal(lower, bound)[0])
                if choose.random() < 0.2 * tests:
                    goals.append(f"{choose.choice(bound)} \\== {choose.choice(bound)}")
                clauses.append(f"{literal([own], bound)[0]} :- {', '.join(goals)}.")
    choose.shuffle(clauses)
    return clauses, [each for stratum in strata[1:] for each in stratum]


def model(clauses):
    control = clingo.Control(["--warn=none"])
    control.add("\n".join(clauses).replace("\\+", "not").replace("\\==", "!="))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        symbols = next(iter(models)).symbols(atoms=True)
        return {(symbol.name, *map(str, symbol.arguments)) for symbol in symbols}
