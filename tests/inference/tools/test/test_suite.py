"""`Engine.test` and `create_domain`."""

from decimal import Decimal

import pytest

from inference import Engine, Limits
from inference.tools.scaffold import create_domain
from kb.errors import HornbookError, UsageError
from kb.sources import Source


def unit(*tests):
    return Source("tests", "\n".join([":- begin_tests(t).", *tests, ":- end_tests(t).\n"]))


def test_a_new_domain_passes_its_tests_and_is_not_overwritten(write):
    rules, tests = create_domain("lending")
    report = Engine(rules).test()
    assert (report.passed, report.unused_rules, tests.name) == (True, (), "lending.plt")
    assert str(report) == "4 tests: 4 passed."
    with pytest.raises(HornbookError, match="exists, so nothing was written"):
        create_domain(rules)


def test_the_report_has_outcomes_and_coverage(write, capsys):
    engine, seen = Engine(write("kin.pl", "a :- b.\nb.\nc :- b.\n")), []
    tests = unit("test(one) :- a.", "test(two) :- write(hello), \\+ b.")
    report = engine.test(tests, on_outcome=seen.append)
    assert not report
    assert [(each.test, each.status, each.output) for each in seen] == [
        ("one", "passed", ""),
        ("two", "failed", "hello"),
    ]
    assert [*report.outcomes] == seen
    assert report.to_json()["summary"]["unused"] == [{"predicate": "c/0", "source": "kin.pl:3"}]
    assert str(report).endswith("kin.pl:3: c/0\n2 tests: 1 passed, 1 failed.")
    assert tuple(capsys.readouterr()) == ("", "")


@pytest.mark.parametrize("safe", [False, True])
def test_tests_see_what_python_has_given_and_change_nothing(safe):
    engine = Engine(safe=safe, decimals="exact")
    engine.tell("price", "tea", Decimal("0.1"))
    engine.add("dear(Item) :- price(Item, Price), triple(Price, Sum), Sum =:= 0.3")

    @engine.predicate
    def triple(number):
        return 3 * number

    assert engine.test(unit("test(a) :- dear(tea), retract(user:price(_, _)).")).passed
    assert engine.holds("dear(tea)")


@pytest.mark.parametrize(
    "rules",
    [
        ":- dynamic seen/1.\n:- assertz(seen(a)).\n",
        ":- use_module(library(forward)).\nthere(a).\nthere(X) ==> seen(X).\n",
    ],
)
def test_what_a_file_asserts_or_derives_is_not_copied_twice(write, rules):
    engine = Engine(write("rules.pl", rules))
    engine.tell("other", 1)
    assert engine.test(unit("test(a, all(X == [a])) :- seen(X).")).passed


def test_the_engines_limits_hold_for_each_test():
    report = Engine(limits=Limits(inferences=10_000)).test(
        unit("test(a) :- repeat, fail.", "test(b) :- true.")
    )
    assert [each.cause for each in report.outcomes] == ["inferences", None]


def test_having_no_tests_is_an_error():
    with pytest.raises(UsageError, match="nothing to test"):
        Engine().test()
    with pytest.raises(HornbookError, match="no tests found in rules"):
        Engine(Source("rules", "a.")).test()
