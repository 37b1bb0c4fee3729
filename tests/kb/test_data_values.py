"""Terms as JSON."""

from kb.data_values import to_json
from kb.reader import Syntax, read_term


def test_each_kind_of_term_has_a_json_value():
    term = read_term('[a, "s", 1, 1r2, 1.0Inf, X, f([])]', Syntax()).term
    assert to_json(term) == ["a", "s", 1, 0.5, "1.0Inf", "X", {"functor": "f", "args": [[]]}]
