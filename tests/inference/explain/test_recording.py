"""On seeded random programs, a recorded run is the plain one, and its proofs pass the checker."""

from itertools import islice

import pytest

from kb.terms import Compound, Var, compound, subterms
from kb.writer import write_canonical
from tests.inference import random_programs
from tests.inference.checker import Checker

SEEDS = range(60)
ANSWERS = 12  # of each question, since one with updates may have no end of them


def oracle(engine, has_updates):
    def answers(goal):
        names = {each.functor for each in subterms(goal) if isinstance(each, Compound)}
        names |= {each for each in subterms(goal) if isinstance(each, str)}
        if has_updates and names & {"seen", "p1", "p2", "p3"}:
            return None
        found = Var("Found")
        (answer,) = engine.query(compound("findall", goal, goal, found))
        return answer["Found"]

    return answers


def run(system, goal, **options):
    """Return a goal's first answers with their proofs, and then the facts that it has left."""
    with system.engine.query(goal, **options) as query:
        found = [
            (write_canonical([*each.values()]), query.proof) for each in islice(query, ANSWERS)
        ]
    return [each for each, _ in found], [proof for _, proof in found], system.answers("seen(X)")


def test_recording_changes_no_answer_and_the_checker_accepts_each_proof(program):
    checked = failed = 0
    for seed in SEEDS:
        lines, names = random_programs.program(seed)
        text = "\n".join(lines)
        plain, recorded, traced, asked = (program(text, collect_every=seed % 2) for _ in range(4))
        checker = Checker(lines, oracle(program(text).engine, seed % 3 == 0))
        for goal in (f"{name}({args})" for name in names for args in ("X, Y", "b, Y", "c, a")):
            answers, _, facts = run(plain, goal)
            again, proofs, same_facts = run(recorded, goal, explain=True)
            assert (again, same_facts) == (answers, facts), f"{goal}\n{text}"
            assert run(traced, goal, trace=lambda *_: None)[::2] == (answers, facts), text
            for proof in proofs:
                assert checker.accepts(proof.to_json()), f"{proof.to_text()}\n{text}"
            checked += len(proofs)
            if seed % 3:
                why = asked.engine.explain(goal, every=True)
                assert bool(why) == bool(answers), f"{goal}\n{text}"
                assert not why or why.written == proofs[0].written
                failed += not why and bool(str(why) and why.to_json())
    assert checked > 15 * len(SEEDS)
    assert failed > len(SEEDS) / 2


LINES = [
    "p(X) :- q(X), \\+ r(X), findall(Y, q(Y), _), ( r(X) -> fail ; maplist(q, [X]) ).",
    "q(a).",
    "q(b).",
    "r(b).",
]


@pytest.mark.parametrize(
    "forge",
    [
        lambda proof: proof.update(goal="p(b)"),
        lambda proof: proof.update(source="test.pl:2"),
        lambda proof: proof["because"].pop(),
        lambda proof: proof["because"].pop(3),
        lambda proof: proof["because"][0].update(goal="q(b)", source="test.pl:3"),
        lambda proof: proof["because"][1].update(goal="\\+ r(_)"),
        lambda proof: proof["because"][2].update(goal="findall(Y, q(Y), [a])"),
        lambda proof: proof["because"][2]["because"].pop(),
        lambda proof: proof["because"][4]["because"].pop(),
    ],
)
def test_the_checker_refuses_a_forged_proof(program, forge):
    engine = program("\n".join(LINES)).engine
    checker, proof = Checker(LINES, oracle(engine, False)), engine.why("p(a)").to_json()
    assert checker.accepts(proof)
    forge(proof)
    assert not checker.accepts(proof)
