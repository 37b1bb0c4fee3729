"""Tables over a Python predicate outlast a query only if it is declared pure."""

import pytest

from inference import Engine


@pytest.mark.parametrize(("pure", "expected"), [(True, 1), (False, 2)])
def test_a_table_over_a_pure_function_is_filled_once(tmp_path, pure, expected):
    calls = []
    (tmp_path / "rules.pl").write_text(":- table kept/1.\nkept(X) :- source(X).\n")
    engine = Engine()
    engine.define("source", 1, lambda _: calls.append(1) or [(7,)], pure=pure)
    engine.load(tmp_path / "rules.pl")
    for _ in range(2):
        assert list(engine.query("kept(X)")) == [{"X": 7}]
    assert len(calls) == expected
