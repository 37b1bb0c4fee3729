"""What is outside Datalog is refused at its place, with the reason."""

import pytest

from inference import PrologError
from inference.datalog.pydatalog.refusals import NotDatalogError

FACTS = "v(1). e(1, 2).\n"


@pytest.mark.parametrize(
    ("clause", "culprit", "reason"),
    [
        ("p(X) :- v(X), !.", "!", "a cut"),
        ("p(X) :- (v(X) -> true ; X = 2).", "->", "if-then-else"),
        ("p(X) :- v(Y), X is Y + 1.", "is", "calculates a new value"),
        ("p(X) :- findall(Y, v(Y), X).", "findall", "gathers answers"),
        ("p(X) :- v(X), write(X).", "write", "write/1 is built in"),
        ("p(X) :- v(X), X.", "", "runs a term as a goal|does not name a predicate"),
        ("p(f(X)) :- v(X).", "f(X)", "builds a term"),
        ("p(X) :- v(X), v(g(X)).", "g(X)", "builds a term"),
        ("p(X) :- v(Y), X = Y + 1.", "+", "builds a term"),
        ("p(X) :- v(_).", "p(X)", "X is unsafe"),
        ("p(X) :- v(X) ; v(1).", "p(X)", "X is unsafe"),
        ("p(X).", "", "X is unsafe"),
        ("p(X) :- v(X), dif(X, Y).", "dif", "Y is unsafe"),
        ("p(X) :- X \\== 1, v(X).", "\\==", "the test runs before X"),
        ("p(X) :- v(X), X \\= _.", "\\=", "the test runs before _"),
        ("p(X) :- X > 1.", ">", "the test runs before X"),
        ("p(X) :- v(1), \\+ e(X, _), v(X).", "\\+", "the negation runs before X"),
        ("p(X) :- \\+ v(X).", "\\+", "the negation runs before X"),
        ("p(X) :- Y = Z, \\+ v(Y), e(X, Z).", "\\+", "the negation runs before"),
        ("p(X) :- v(X), \\+ v(Y), Y = 2.", "\\+", "the negation runs before Y"),
        ("p(X) :- v(X), \\+ p(X).", "\\+", "not stratified.*: p/1 -> p/1"),
        ("p(X) :- v(X), not(q(X)). q(X) :- p(X).", "not", "p/1 -> q/1 -> p/1"),
        ("p(X) :- v(X), X > random(3).", ">", "another value each time"),
        ("p(X) :- v(X), q(X, 1). :- table q(_, min). q(1, 1).", "q(X", "tabled with a mode"),
        ("p(X) :- v(X)" + ", (v(X) ; e(X, _))" * 13 + ".", "", "more than 4,096 ways"),
    ],
    ids=lambda value: value[:40],
)
def test_a_clause_is_refused(program, clause, culprit, reason):
    engine = program(FACTS + clause).engine
    column = f"{clause.index(culprit) + 1}:" if culprit else ""
    with pytest.raises(NotDatalogError, match=reason) as refusal:
        engine.query_datalog("p(X)")
    assert str(refusal.value).startswith(f"test.pl:2:{column}")
    assert "p/1 is not Datalog" in str(refusal.value)


def test_a_refusal_shows_the_whole_clause_and_the_way_to_it(program):
    engine = program(f"{FACTS}a(X) :- b(X).\nb(X) :-\n    v(X),\n    !.\n").engine
    with pytest.raises(NotDatalogError) as refusal:
        engine.query_datalog("a(X)")
    assert str(refusal.value).startswith("test.pl:5:5: b/1 is not Datalog")
    assert "    b(X) :-\n        v(X),\n        !.\n" in str(refusal.value)
    assert "through a/1 -> b/1." in str(refusal.value)


def test_a_clause_with_no_source_and_a_python_function_are_refused(program):
    engine = program(FACTS).engine
    engine.add("p(X) :- v(X), !")
    engine.define("outside", 1, lambda value: True)
    with pytest.raises(NotDatalogError, match=r"(?s)^p/1 is not Datalog: a cut.*v\(\w+\), !\."):
        engine.query_datalog("p(X)")
    with pytest.raises(NotDatalogError, match=r"^the goal .* outside/1 is a Python function"):
        engine.query_datalog("v(X), outside(X)")


@pytest.mark.parametrize("clause", ["p(X) :- e(X).", "p(X) :- w(X), X > 1. w(tall)."])
def test_an_error_reads_as_it_does_natively(program, clause):
    engine = program(FACTS + clause).engine
    with pytest.raises(PrologError) as native:
        list(engine.ask("p(X)"))
    with pytest.raises(PrologError) as ours:
        engine.query_datalog("p(X)")
    assert ours.value.diagnostic.place == native.value.diagnostic.place
    assert ours.value.term.args[0] == native.value.term.args[0]
    assert ours.value.remedy == native.value.remedy
