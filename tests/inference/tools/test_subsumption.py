"""Whether one term is an instance of another, against `subsumes_term/2`."""

import pytest

from inference import Engine
from inference.tools.subsumption import subsumes


@pytest.mark.parametrize(
    "pair",
    [
        "p(X, X), p(a, a)",
        "p(X, X), p(1, 1.0)",
        "p(X, X), p(f(Y), f(Y))",
        "p(X, X), p(Y, Z)",
        "p([X|_]), p([a, b])",
        "p([a]), p([a|_])",
        "p(1), p(1.0)",
        "p(a), p(_)",
    ],
)
def test_it_agrees_with_the_machine(pair):
    engine = Engine()
    assert subsumes(*engine.read(pair).term.args) == engine.holds(f"subsumes_term({pair})")
