"""The engine as a Python program uses it: values, rows, transactions, errors and threads."""

import gc
import json
import random
import sqlite3
import threading
from collections import namedtuple
from contextlib import closing, suppress
from dataclasses import InitVar, dataclass, make_dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import partial
from typing import ClassVar
from uuid import UUID

import numpy
import pandas
import pytest

import hornbook
from hornbook import (
    Compound,
    Engine,
    HornbookError,
    LimitError,
    Limits,
    MissingSource,
    NotATerm,
    UndecidedError,
    UsageError,
)
from kb.sources import Source


def values(engine, goal, **bindings):
    return [tuple(answer.values()) for answer in engine.ask(goal, **bindings)]


@pytest.mark.parametrize(
    ("told", "answered"),
    [
        (date(2026, 2, 28), date(2026, 2, 28)),
        (datetime(2026, 2, 28), date(2026, 2, 28)),
        (Compound("date", (2026, 2, 30)), Compound("date", (2026, 2, 30))),
        (Decimal("1200.50"), Decimal("1200.5")),
        (Decimal("12.00"), 12),
        (Fraction(1, 2), Fraction(1, 2)),
        ([Decimal("0.1"), Fraction(1, 3)], [Decimal("0.1"), Fraction(1, 3)]),
        (Compound("on", ([date(2000, 1, 2)],)), Compound("on", ([date(2000, 1, 2)],))),
        ((1, True), [1, True]),
        (numpy.int64(3), 3),
        (numpy.bool_(False), False),
    ],
)
def test_a_value_comes_back_in_its_python_form(told, answered):
    engine = Engine()
    engine.tell("value", told)
    query = engine.ask("value(X)")
    answer = next(query)
    assert repr(answer["X"]) == repr(answered)
    assert query.why(answer).holds
    assert values(engine, "value(X)", X=told)


def test_an_answer_is_proved_whatever_the_order_of_its_keys():
    engine = Engine()
    engine.tell_all("pair", [(1, 2), (2, 1)])
    query = engine.ask("pair(X, Y)")
    assert next(query) == {"X": 1, "Y": 2}
    assert query.why({"Y": 2, "X": 1}).written == "pair(1, 2)"


def test_a_python_predicate_gets_and_gives_dates_and_decimals():
    engine = Engine()

    @engine.predicate
    def weekday(day: date, fee: Decimal) -> list:
        return [day.strftime("%a"), fee.quantize(Decimal("0.1")), day.replace(day=1)]

    goal = "weekday(date(2026, 12, 25), Fee, [Day, Rounded, date(_, _, First)])"
    assert values(engine, goal, Fee=Decimal("1.27"))[0][1:] == ("Fri", Decimal("1.3"), 1)


Road = namedtuple("Road", "start km")
ROADS = [("oslo", 463), ("bergen", 12)]


@dataclass
class Route:
    unit: ClassVar[str] = "km"
    start: str
    km: int
    check: InitVar[bool] = False


def from_sqlite():
    with closing(sqlite3.connect(":memory:")) as connection:
        yield from connection.execute("values (?, ?), (?, ?)", [*ROADS[0], *ROADS[1]])


@pytest.mark.parametrize(
    "rows",
    [
        lambda: ROADS,
        lambda: map(list, ROADS),
        lambda: map(Road._make, ROADS),
        lambda: [{"start": "oslo", "km": 463}, {"km": 12, "start": "bergen"}],
        lambda: [make_dataclass("Road", ["start", "km"])(*row) for row in ROADS],
        lambda: [Route(*row) for row in ROADS],
        lambda: pandas.DataFrame(ROADS),
        lambda: numpy.array(ROADS, dtype=object),
        from_sqlite,
    ],
)
def test_facts_come_from_any_iterable_of_rows(rows):
    engine = Engine()
    assert engine.tell_all("road", rows()) == 2
    frame = pandas.DataFrame(engine.ask("road(Start, Km)"))
    assert frame.to_dict("list") == {"Start": ["oslo", "bergen"], "Km": [463, 12]}


def test_missing_values_are_unknown():
    engine = Engine()
    engine.tell_all("pair", [(None, None), (float("nan"), pandas.NA), (pandas.NaT, None), (1, 1)])
    assert values(engine, "pair(X, X)") == [(1,)]
    assert values(engine, "aggregate_all(count, pair(_, _), N)") == [(4,)]
    with pytest.raises(UndecidedError):
        engine.holds("pair(X, X), X \\== 1")


def test_rows_may_be_lone_values_or_the_engines_own_answers():
    engine = Engine()
    engine.tell_all("city", ["oslo", "bergen"])
    engine.tell_all("city", engine.ask("city(_C), atom_concat(new_, _C, New)"))
    assert values(engine, "city(C)") == [("oslo",), ("bergen",), ("new_oslo",), ("new_bergen",)]


@pytest.mark.parametrize(
    ("last", "error", "words"),
    [
        ((1, 2), UsageError, "row 5001 has 2 values"),
        ((object(),), NotATerm, "row 5001: <object"),
        ((Decimal("NaN"),), NotATerm, "not an exact number"),
        ((Decimal("1e999999999"),), NotATerm, "not an exact number"),
    ],
)
def test_one_wrong_row_adds_none(last, error, words):
    engine = Engine()
    engine.tell("n", "before")
    with pytest.raises(error, match=words):
        engine.tell_all("n", [*range(5000), last])
    assert values(engine, "n(X)") == [("before",)]


def test_retract_removes_the_facts_that_match_and_no_rule():
    engine = Engine()
    engine.tell_all("likes", [("ann", "tea"), ("bo", "tea"), ("ann", "jam")])
    engine.add("likes(ann, X) :- X = rain")
    assert engine.retract("likes", "ann", ...) == 2
    assert engine.retract("likes", "cy", "tea") == engine.retract("unheard_of", 1) == 0
    assert values(engine, "likes(A, B)") == [("bo", "tea"), ("ann", "rain")]


@pytest.mark.parametrize("seed", range(12))
def test_nested_transactions_do_what_copies_of_a_list_do(seed):
    engine, dice = Engine(), random.Random(seed)
    engine.add(":-(seen(N), n(N, _))")
    engine.declare("n", 2)

    def change(model, depth):
        for _ in range(30):
            key, kind = dice.randrange(12), dice.random()
            if kind < 0.3:
                values(engine, "asserta((n(K, f(X)) :- X = 0.5))", K=key)
                model.insert(0, (key, Compound("f", (0.5,))))
            elif kind < 0.7:
                engine.tell("n", key, [kind])
                model.append((key, [kind]))
            elif kind < 0.85:
                values(engine, "retractall(n(K, _))", K=key)
                model[:] = [row for row in model if row[0] != key]
            elif depth < 2:
                watching, seen, copy = engine.ask("n(K, V)"), model[:], model[:]
                first = [next(watching)] if model else [*watching]
                with suppress(KeyError), engine.transaction():
                    change(copy, depth + 1)
                    if dice.random() < 0.6:
                        raise KeyError
                    model[:] = copy
                assert [tuple(row.values()) for row in (*first, *watching)] == seen
            assert values(engine, "n(K, V)", K=key) == [row for row in model if row[0] == key]
        assert values(engine, "n(K, V)") == model

    change([], 0)


def test_an_undone_change_leaves_no_table_and_keeps_citations(program):
    system = program(":- table path/2.\nedge(a, b).\npath(X, Y) :- edge(X, Y).\n")
    with suppress(KeyError), system.engine.transaction():
        system.engine.retract("edge", ..., ...)
        system.engine.tell("edge", "a", "c")
        assert system.answers("path(a, X)") == ["c"]
        raise KeyError
    assert system.answers("path(a, X)") == ["b"]
    assert system.engine.why("edge(a, b)").source == "test.pl:2"


def test_a_limit_holds_for_one_query_only():
    engine, goal = Engine(), "between(1, 50000, N), N >= 50000"
    for asking in (
        lambda **given: next(engine.ask(goal, **given)),
        lambda **x: engine.why(goal, **x),
    ):
        with pytest.raises(LimitError, match="1,000 inferences"):
            asking(limits=Limits(inferences=1000))
        assert asking()


@pytest.mark.parametrize("raised", [ValueError("mine"), MemoryError(), RecursionError()])
@pytest.mark.parametrize("is_generator", [False, True])
def test_a_predicates_exception_comes_back_with_its_traceback(raised, is_generator):
    engine = Engine()

    def explode():
        raise raised

    def values_then_explode():
        yield 1
        explode()

    name = engine.predicate(values_then_explode if is_generator else explode).__name__
    with pytest.raises(type(raised)) as caught:
        values(engine, f"catch({name}(_), _, true)")
    assert caught.value is raised
    assert caught.traceback[-1].name == "explode"


def test_a_stray_stop_iteration_does_not_pass_for_the_last_answer():
    engine = Engine()

    @engine.predicate
    def first():
        return next(iter([]))

    with pytest.raises(RuntimeError, match="StopIteration"):
        values(engine, "first(X)")


def test_a_dropped_query_closes_its_generators_at_once():
    engine, log = Engine(), []

    @engine.predicate
    def naturals():
        try:
            yield from range(10**9)
        finally:
            log.append("closed")

    query = engine.ask("naturals(N)")
    next(query)
    del query
    gc.collect()
    assert (log, engine.runtime.db.machines) == (["closed"], [])


def test_a_remembered_goal_is_read_again_when_the_syntax_changes():
    engine = Engine()
    assert values(engine, "X = 1 - 2 - 3, X = A - _")[0][1] == Compound("-", (1, 2))
    values(engine, "op(500, xfy, -)")
    assert values(engine, "X = 1 - 2 - 3, X = A - _")[0][1] == 1


def test_threads_that_share_one_query_get_each_answer_once():
    engine = Engine()
    engine.tell_all("n", range(3000))
    query, found = engine.ask("n(N)"), []

    def work():
        for answer in query:
            found.append(answer["N"])
            with suppress(KeyError), engine.transaction():
                engine.tell("scratch", answer["N"])
                next(engine.ask("scratch(_) ; true"))
                raise KeyError

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (sorted(found), values(engine, "scratch(X)")) == (list(range(3000)), [])


def test_every_exported_error_is_a_hornbook_error():
    kinds = [getattr(hornbook, name) for name in hornbook.__all__]
    errors = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Exception)]
    assert len(errors) > 6
    assert all(issubclass(kind, HornbookError) for kind in errors)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda engine: engine.ask(None),
        lambda engine: engine.tell(3),
        lambda engine: engine.tell_all("n", "abc"),
        lambda engine: engine.tell_all("n", 3),
        lambda engine: engine.ask("true", limits=5),
        lambda engine: Limits(seconds="soon"),
        lambda engine: engine.add(":- dynamic n/1"),
        lambda engine: engine.declare("n", -1),
        lambda engine: engine.declare("n", 1 << 40),
        lambda engine: engine.define(3, 1, bool),
        lambda engine: engine.predicate(partial(pow, 2)),
        lambda engine: engine.ask("X = 1").why({"Y": 1}),
    ],
)
def test_a_call_that_means_nothing_is_a_usage_error(misuse):
    with pytest.raises(UsageError):
        misuse(Engine())


def test_a_notebook_gets_a_tree_in_which_text_stays_text():
    engine = Engine("family")
    engine.tell("father", "<b>", "al")
    shown = engine.why("parent(P, al)")._repr_html_()
    assert shown.count("<details") == shown.count("</details>") == 1
    assert "&lt;b&gt;" in shown
    assert "<b>" not in shown
    assert "✗" in engine.why("parent(al, _)")._repr_html_()


@pytest.mark.parametrize(
    "formal", ["existence_error(procedure, p/N)", "domain_error(row_arity(N), N)"]
)
def test_an_error_has_words_however_large_its_numbers(formal):
    with pytest.raises(HornbookError, match=r"10+\.\.\."):
        values(Engine(), f"throw(error({formal}, _))", N=10**5000)


def test_a_query_is_true_if_it_has_an_answer_and_loses_none():
    engine = Engine()
    engine.tell_all("can", [("ann", "read"), ("bo", "read")])
    assert not engine.ask("can(nobody, read)")
    query = engine.ask("can(Who, read)")
    assert query and query
    assert [answer["Who"] for answer in query] == ["ann", "bo"]
    assert query
    assert any(engine.ask("can(ann, read)")) and next(engine.ask("can(ann, read)"), None)
    assert list(engine.ask("can(ann, read)")) == [{}]
    assert (engine.holds("can(U, read)", U="bo"), engine.holds("can(_, write)")) == (True, False)


def test_truths_are_bools_in_answers_and_in_predicates():
    engine = Engine()
    engine.tell("active", "bo", False)

    @engine.predicate
    def word(is_on):
        return "on" if is_on else "off"

    query = engine.ask("active(bo, Is), word(Is, Word)")
    answer = next(query)
    assert answer["Is"] is False and answer["Word"] == "off"
    assert query.why(answer)
    assert engine.retract("active", "bo", answer["Is"]) == 1


IDS = pandas.DataFrame({"uid": [7, None], "weight": [1.5, 2.0]})


@pytest.mark.parametrize(
    "rows",
    [IDS, IDS.dropna(), IDS.to_dict("records"), IDS.to_numpy(), IDS.astype("float32")],
    ids=["frame", "dropped", "records", "array", "float32"],
)
def test_whole_numbers_stay_whole_beside_a_missing_value(rows):
    engine = Engine()
    engine.tell_all("deny", rows)
    assert engine.holds("deny(7, 1.5)")
    assert len(rows) == 1 or engine.holds("deny(_, 2.0)")


def test_a_missing_value_far_down_counts_and_digits_are_never_lost():
    engine = Engine()
    engine.tell_all("deny", iter(pandas.Series([*range(5000), None]).tolist()))
    assert engine.holds("deny(7)")
    with pytest.raises(UsageError, match=r"column 1 .* Int64"):
        engine.tell_all("deny", pandas.DataFrame({"uid": [2**53 + 3, None]}))


@pytest.mark.parametrize(
    "rules",
    [
        "can(U, A) :- \\+ deny(U, A).",
        ":- dynamic deny/2.",
        "deny(root, all).",
        "free(Us) :- exclude([U]>>deny(U, _), [ann], Us).",
        "denied(U, As) :- include(deny(U), [read], As).",
        ":- use_module(library(forward)).\ndeny(U, _) ==> watched(U).",
    ],
)
def test_a_fact_that_no_rule_would_read_is_refused(rules):
    engine = Engine(Source("rules.pl", rules))
    for change in (engine.tell, engine.retract, lambda name, *row: engine.tell_all(name, [row])):
        with pytest.raises(UsageError, match=r"knows deny/2, so deny/3 would never be read"):
            change("deny", "ann", "read", "root")
    engine.tell("deny", "ann", "read")
    engine.declare("deny", 3)
    engine.tell("deny", "ann", "read", "root")
    assert engine.holds("deny(ann, read), deny(ann, read, root)")


class Role(Enum):
    ADMIN = "admin"


@pytest.mark.parametrize(
    ("row", "fact"),
    [
        ((make_dataclass("User", ["name", "role"])("ann", Role.ADMIN),), "f(ann, admin)"),
        (({"name": "ann", "age": 3},), "f(ann, 3)"),
        (("ann", make_dataclass("HomeTown", ["name"])("York")), "f(ann, home_town('York'))"),
        (("ann", None), "f(ann, _)"),
        (([Role.ADMIN],), "f([admin])"),
        ((UUID(int=1),), "f('00000000-0000-0000-0000-000000000001')"),
        ((time(9, 30),), "f('09:30:00')"),
        ((datetime(2026, 12, 31, 9, 30),), "f('2026-12-31 09:30:00')"),
        ((datetime.fromisoformat("2026-12-31 09:30+01:00"),), "f('2026-12-31 08:30:00+00:00')"),
        ((numpy.float32(0.1),), "f(0.1)"),
    ],
)
def test_tell_and_tell_all_take_the_same_values(row, fact):
    one, many = Engine(), Engine()
    one.tell("f", *row)
    many.tell_all("f", [row[0] if len(row) == 1 and type(row[0]) is not list else row])
    assert one.holds(fact) and many.holds(fact)
    if None not in row:
        assert one.retract("f", *row) == 1


def test_named_values_line_up_however_they_come():
    engine = Engine(decimals="exact")
    hours = pandas.DataFrame({"hours": numpy.array([7.1], "float32"), "who": ["cy"]})
    engine.tell("s", {"who": "al", "hours": 1})
    engine.tell("s", make_dataclass("Shift", ["hours", "who"])(2, "bo"))
    for rows in (hours, hours.set_index("who"), hours.groupby("who").sum()):
        engine.tell_all("s", rows)
    assert engine.retract("s", {"hours": 1, "who": "al"}) == 1
    assert values(engine, "s(W, H)") == [("bo", 2), *[("cy", Decimal("7.1"))] * 3]


def test_sources_are_still_known_in_another_working_folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/kin.pl").write_text("other(X).\n")
    (tmp_path / "pupils.csv").write_text("name,age\nann,9\n")
    (tmp_path / "kin.pl").write_text(text := ":- load_facts('pupils.csv', pupil).\nkin(a).\n")
    monkeypatch.chdir(tmp_path)
    engine = Engine("kin.pl", notify=lambda note: None)
    monkeypatch.chdir("out")
    for name, predicate in (("../kin.pl", "kin/1"), ("../pupils.csv", "pupil/2")):
        with pytest.raises(HornbookError, match="source"):
            engine.export(predicate).write(name)
    assert (tmp_path / "kin.pl").read_text() == text
    assert (engine.check(), engine.reload()) == ([], [])
    (tmp_path / "kin.pl").write_text("kin(b).\n")
    assert (engine.reload(), list(engine.ask("kin(X)"))) == (["kin.pl"], [{"X": "b"}])


@pytest.mark.parametrize(
    "change",
    [
        "retract(p(a))",
        "retract(p(a)), assertz(p(z))",
        "asserta(p(y)), asserta(p(z))",
        "retract(p(c))",
    ],
)
def test_the_tests_see_the_clauses_that_the_engine_has(change):
    engine = Engine(Source("p.pl", ":- dynamic p/1. p(a). p(b). p(a). :- assertz(p(c))."))
    assert engine.holds(change)
    held = [answer["X"] for answer in engine.ask("p(X)")]
    unit = f":- begin_tests(p). test(p, all(X == {engine.show(held)})) :- p(X). :- end_tests(p)."
    assert engine.test(Source("p.plt", unit)).passed


@pytest.mark.parametrize("income", [1300, "1300", 1300.0, Decimal("1300.00")])
def test_a_number_that_is_asked_for_is_exact(income):
    text = ':- askable(income(_), "Income?", number). ok :- income(I), 455 =< I * 0.35.'
    visit = Engine(Source("rent.pl", text)).interview("ok")
    with pytest.raises(UsageError, match="still asks: Income"):
        visit.summary()
    visit.answer(income)
    assert visit.summary() == ["ok"]


def test_a_bundled_adviser_leaves_floats_as_they_are():
    assert Engine("car", "animals").holds("float(0.5)")


def test_a_verdict_has_python_values_text_and_json():
    engine = Engine()
    engine.tell("fee", "ann", Decimal("1.10"), [date(2026, 1, 2), True])
    engine.tell("fee", "bo", 2, [])
    [verdict] = engine.verdicts("fee(P, X, Y)", each="fee(P, _, _)", bindings={"P": "ann"})
    assert verdict.bindings == next(engine.ask("fee(P, X, Y)"))
    assert json.loads(json.dumps(verdict.to_json())) == json.loads(verdict.to_json_text())
    assert str(verdict).startswith("P = ann, X = 1.1, Y = [date(2026, 1, 2), true]: yes")


@pytest.mark.parametrize(
    "call",
    [
        lambda: Engine(today="2026-09-01"),
        lambda: Engine(notify=True),
        lambda: Engine(stdout="log.txt"),
        lambda: Engine(["family"]),
        lambda: Engine().check(ignore=None),
        lambda: Engine("family").test(on_outcome=3),
        lambda: Engine("car").interview(answers=[False, "oak"]),
        lambda: Engine("car").interviews("cases.csv", options={"sheet": 2}),
        lambda: Engine().verdicts("atom(X)", each="member(X, [a])")["a"],
        lambda: Engine().verdicts("atom(X)", each="member(X, [a])", bindings={"Y": 1}),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call):
    with pytest.raises(UsageError):
        call()


def test_a_missing_table_of_cases_is_a_missing_source():
    with pytest.raises(MissingSource, match=r"cannot find nope\.csv"):
        Engine("car").interviews("nope.csv")
