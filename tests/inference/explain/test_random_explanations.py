"""On seeded random programs, proofs are sound and the facts that a why-not names are enough."""

import random
from functools import partial
from itertools import product

from kb.terms import Var
from tests.inference.checker import Checker, read
from tests.inference.random_datalog import datalog, model

SEEDS = range(60)


def declared(seed, derived):
    choose = random.Random(seed)
    return [
        f":- table {name}/{arity}." for name, arity in derived if choose.random() < seed % 3 / 2
    ]


def answers_in(facts, goal):
    holds = goal.args[0] != goal.args[1] if goal.functor == "\\==" else None
    return [goal] if holds or (goal.functor, *goal.args) in facts else []


def test_the_checker_accepts_a_proof_of_every_answer(program):
    checked = 0
    for seed in SEEDS:
        clauses, derived = datalog(seed)
        lines, facts = declared(seed, derived) + clauses, model(clauses)
        engine = program("\n".join(lines)).engine
        checker = Checker(lines, partial(answers_in, facts))
        for fact in sorted(facts):
            proof = engine.why(f"{fact[0]}({', '.join(fact[1:])})")
            assert checker.accepts(proof.to_json()), f"{proof}\n" + "\n".join(lines)
            checked += proof.kind == "rule"
    assert checked > 200


def missing(node):
    own = [read(node["goal"])] if node["kind"] == "missing" else []
    return own + [goal for child in node["because"] for goal in missing(child)]


def test_adding_the_missing_facts_makes_the_goal_hold(program):
    mended = by_base_facts = 0
    for seed in SEEDS:
        clauses, derived = datalog(seed, tests=False)
        facts = model(clauses)
        engine = program("\n".join(declared(seed, derived) + clauses)).engine
        candidates = [
            (name, *terms) for name, arity in derived for terms in product("abz", repeat=arity)
        ]
        absent = [goal for goal in candidates if goal not in facts]
        for goal in random.Random(seed).sample(absent, min(3, len(absent))):
            why_not = engine.explain(f"{goal[0]}({', '.join(goal[1:])})", every=True)
            named = [
                (term.functor, *("new" if isinstance(part, Var) else part for part in term.args))
                for term in missing(why_not.to_json())
            ]
            added = [f"{name}({', '.join(terms)})." for name, *terms in named]
            assert goal in model(clauses + added), f"{why_not}\n" + "\n".join(clauses)
            mended += 1
            by_base_facts += goal in model(clauses + [each for each in added if each[0] != "p"])
    assert by_base_facts > 0.5 * mended > 40
