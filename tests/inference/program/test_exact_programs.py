"""Which programs and questions have exact decimals, and that nothing else changes with them."""

import io
import json
import sqlite3
from contextlib import closing, suppress
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest

from hornbook import Compound, Engine, HornbookError, PrologError, UsageError
from inference.expert.verdicts import Verdicts

EXACT = ":- set_prolog_flag(decimals, exact).\n"
FLOAT = ":- set_prolog_flag(decimals, float).\n"
FILES = {
    "prices.csv": "item,price\ntea,£4.20\ncake,£3.00\nbun,£0.50\n",
    "people.csv": "id,income,rent\nann,1300,455\nbob,1300,456\n",
    "policy.pl": "ok(P) :- people(P, Income, Rent), Rent =< Income * 0.35.\n",
    "sums.pl": """
        rate(0.5). rate(3.0).
        half :- H is 1/2, rate(H).
        root :- H is sqrt(0.25), rate(H).
        real :- forall(rate(R), float(R)).
        odd :- 0.1 + 0.2 =\\= 0.3.
        spelt :- atom_length(3.0, 3), term_to_atom(1r4, '1r4').
        affords(Income, Rent) :- Rent =< Income * 0.35.
    """,
    "flag.pl": EXACT,
    "broken.pl": f"{EXACT}a b.\n",
}
AS_IN_SWI = "half, root, real, odd, spelt, \\+ affords(1300, 455), 0.1 + 0.2 > 0.3"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(**FILES)


def write(**files):
    for name, text in files.items():
        Path(name if "." in name else f"{name}.pl").write_text(text, encoding="utf-8")


def loaded(way, *sources, **options):
    """Return an engine that has loaded sources together, one by one, or by goals."""
    engine = Engine(*sources * (way == "together"), notify=lambda _: None, **options)
    for source in sources * (way != "together"):
        engine.load(source) if way == "in turn" else engine.holds("consult(File)", File=source)
    return engine


def values(engine, goal, **bindings):
    return [answer["X"] for answer in engine.ask(goal, **bindings)]


ways = pytest.mark.parametrize("way", ["together", "in turn", "consulted"])
orders = pytest.mark.parametrize("order", [1, -1])


@ways
@orders
def test_a_table_that_no_rule_uses_changes_nothing(way, order):
    engine = loaded(way, *["sums.pl", "prices.csv"][::order])
    assert engine.holds(AS_IN_SWI)
    assert values(engine, "prices(tea, _P), X is _P * 3") == [Decimal("12.6")]
    assert engine.holds(AS_IN_SWI)


@ways
@orders
def test_rules_over_a_table_compute_exactly(way, order):
    engine = loaded(way, *["policy.pl", "sums.pl", "people.csv"][::order])
    assert values(engine, "ok(X)") == ["ann"]
    assert engine.holds("half, affords(1300, 455), 0.1 + 0.2 =:= 0.3")
    assert "455 =< 1300*0.35" in str(engine.why("ok(ann)"))
    assert "456 =< 455 is false" in str(engine.why("ok(bob)"))


@pytest.mark.parametrize("file", ["people.jsonl", "all.json", "all.xlsx", "all.db"])
def test_a_table_in_any_format_decides_before_the_first_directive_runs(file):
    row = {"id": "ann", "income": 1300, "rent": 455}
    if file.endswith("xlsx"):
        book = openpyxl.Workbook()
        for sheet in (book.create_sheet("People"), book.create_sheet("Others")):
            sheet.append([*row])
            sheet.append([*row.values()])
        book.save(file)
    elif file.endswith("db"):
        with closing(sqlite3.connect(file)) as db:
            db.executescript("CREATE TABLE People AS SELECT 'ann' id, 1300 income, 455 rent")
    else:
        write(**{file: json.dumps(row if "l" in file[-1] else {"people": [row], "more": [row]})})
    write(cap=":- Cap is 1300 * 0.35, assertz(cap(Cap)).\nlong(12345678901234567.89).")
    engine = loaded("together", "cap", "policy", file)
    assert engine.holds("ok(ann), cap(455), long(_L), _L * 100 =:= 1234567890123456789")


@pytest.mark.parametrize(
    "text",
    [
        ":- ensure_loaded(policy), consult('people.csv').",
        ":- [flag].",
        ":- include(flag).",
        "main :- load_facts('people.csv', people).",
        EXACT,
    ],
)
def test_what_comes_later_in_a_file_decides_for_all_of_it(text):
    write(cap=f":- Cap is 1300 * 0.35, assertz(cap(Cap)).\n{text}")
    assert values(Engine("cap"), "cap(X)") == [455]


@pytest.mark.parametrize(
    "text",
    [
        "% :- load_facts('people.csv', people).\n/* prices(_, _) */ said('load_facts(a, b)').",
        f"/*\n{EXACT}*/",
        "load_facts(File, File). start :- load_facts(a, _).",
    ],
)
def test_a_mention_that_is_no_use_decides_nothing(text):
    write(other=text)
    assert Engine("sums", "other", "prices.csv").holds(AS_IN_SWI)


@ways
def test_a_question_that_joins_rules_with_a_table_is_exact(way):
    engine = loaded(way, "sums.pl", "prices.csv", "people.csv")
    assert values(engine, "rate(_R), prices(X, _R)") == ["bun", "cake"]
    assert values(engine, "prices(X, _R), rate(_R)") == ["cake", "bun"]
    assert values(engine, "people(X, _I, _R), affords(_I, _R)") == ["ann"]
    assert values(engine, "prices(X, 4.20) ; prices(X, 3.0) ; prices(X, 5.0e-1)") == [
        *("tea", "cake", "bun")
    ]
    assert values(engine, "prices(X, P)", P=4.2) == ["tea"]
    assert [*engine.query(Compound("prices", ("tea", 4.2)))] == [{}]
    assert "456 =< 455 is false" in str(engine.why("people(bob, I, R), affords(I, R)"))
    verdicts = Verdicts(engine.runtime, "affords(I, R)", "people(_, I, R)")
    assert [each.verdict for each in verdicts] == ["yes", "no"]
    assert engine.holds(AS_IN_SWI)


def test_many_indexed_floats_join_with_cells():
    facts = "".join(f"v({n}, {n / 10}, f({n / 10})).\n" for n in range(100))
    write(many=facts)
    engine = Engine("many", "prices.csv")
    indexed = "v(X, 4.2, _), v(X, _, f(4.2))"
    assert values(engine, indexed) == [42]
    assert values(engine, "prices(_, _P), v(X, _P, _), v(X, _, f(_P))") == [42, 30, 5]
    assert values(engine, indexed) == [42]


def test_exact_and_float_questions_take_turns_also_through_a_table():
    write(tabled=":- table share/1. share(X) :- member(N, [1300, 2600]), X is N * 0.35.")
    engine = Engine("tabled", "prices.csv")
    exact, inexact = engine.ask("prices(_, _), share(X)"), engine.ask("between(1, 3, _), share(X)")
    pairs = [(one["X"], other["X"]) for one, other in zip(exact, inexact, strict=True)]
    assert sorted(set(pairs)) == [(455, 1300 * 0.35), (910, 2600 * 0.35)]


def test_a_decimal_in_a_question_is_exact_for_that_question_alone():
    engine = Engine("sums")
    engine.tell("w", 0.1)
    assert engine.holds("affords(I, R), w(W)", I=Decimal(1300), R=455, W=Decimal("0.10"))
    assert values(engine, "L = [_A], X is _A + 0.2", L=[Decimal("0.1")]) == [Decimal("0.3")]
    assert "456 =< 455" in str(engine.why("affords(I, 456)", I=Decimal(1300)))
    query = engine.ask("X is S * 0.35", S=Decimal(1300))
    assert query.why(next(query))
    assert engine.holds(f"w(0.1), {AS_IN_SWI}")
    assert repr(values(engine, "w(X)")) == "[0.1]"


@pytest.mark.parametrize("source", ["broken.pl", "ragged.csv", "asks.pl"])
@pytest.mark.parametrize("way", ["in turn", "consulted"])
def test_a_source_that_fails_decides_nothing(source, way):
    write(**{"ragged.csv": "a,b\n£1,2\n£3\n"}, asks=":- load_facts('people.csv', p), throw(no).")
    engine = Engine("sums")
    engine.add("uses :- ragged(_, _)")
    with pytest.raises(HornbookError):
        engine.load(source) if way == "in turn" else engine.holds("consult(F)", F=source)
    assert engine.holds(AS_IN_SWI)


def test_a_decision_is_undone_with_its_transaction():
    engine = Engine("sums")
    with suppress(KeyError), engine.transaction():
        engine.load("flag")
        assert engine.holds("affords(1300, 455)")
        raise KeyError
    assert engine.holds(AS_IN_SWI)


def test_a_told_decimal_counts_as_a_table():
    engine = Engine("sums")
    engine.tell("pay", "ann", 1300.1)
    engine.tell_all("pay", [("bob", Decimal(1300))])
    assert values(engine, "pay(_, _P), X is _P * 0.35") == [Decimal("455.035"), 455]
    assert engine.holds(AS_IN_SWI)
    engine.add("fits(Who) :- pay(Who, Pay), affords(Pay, 455)")
    assert values(engine, "fits(X)") == ["ann", "bob"]
    engine.tell("pay", "cy", 0.1)
    assert engine.holds("pay(cy, 0.1)")
    assert engine.retract("pay", ..., 1300.1) == 1


def test_what_an_exact_question_stores_stays_exact():
    engine = Engine("sums", "prices.csv")
    assert engine.holds("prices(tea, _P), _Q is _P / 3, assertz(third(_Q))")
    assert engine.holds("third(1.4), third(_Q), _Q * 3 =:= 4.2")
    assert engine.holds(AS_IN_SWI)


def test_forward_rules_derive_again_when_a_table_comes():
    write(forward=":- use_module(library(forward)).\nn(1300). n(P), {C is P * 0.35} ==> cap(C).")
    engine = Engine("forward", "policy")
    assert values(engine, "cap(X)") == [1300 * 0.35]
    engine.load("people.csv")
    assert values(engine, "cap(X)") == [455]


def test_a_query_that_is_open_keeps_its_floats():
    engine = Engine("sums")
    query = engine.ask("rate(X), rate(X), float(X)")
    first = next(query)
    engine.load("flag")
    assert [first, *query] == [{"X": 0.5}, {"X": 3.0}]


def test_a_table_that_is_reached_in_disguise_is_never_half_exact():
    write(hidden="cell(X) :- atom_concat(pri, ces, Name), call(Name, tea, X).")
    engine = Engine("hidden", "prices.csv")
    assert values(engine, "cell(_P), X is _P / 3") == [Decimal("1.4")]
    with pytest.raises(PrologError, match=r"(?s)prices/2 gives exact decimals.*decimals, exact"):
        engine.holds("cell(4.2)")


def test_python_predicates_give_and_take_the_programs_numbers():
    engine = Engine("sums")

    @engine.predicate
    def price(item: str) -> Decimal:
        return Decimal(1300)

    @engine.predicate
    def unmarked(item):
        return Decimal("0.1")

    @engine.predicate
    def tenth(number: float):
        return number * 0.1

    assert engine.holds("price(tea, _P), affords(_P, 455), tenth(0.5, 0.05)")
    assert values(engine, "unmarked(tea, _P), X is _P * 3") == [Decimal("0.3")]
    with pytest.raises(PrologError, match="a Python predicate gives exact decimals"):
        engine.holds("unmarked(tea, 0.1)")
    assert engine.holds(AS_IN_SWI)


@pytest.mark.parametrize("how", ["flag", "option"])
def test_a_program_can_keep_to_floats(how):
    write(floats=FLOAT)
    sources = ["policy", "people.csv", "prices.csv", "sums"]
    engine = Engine(*sources, "floats") if how == "flag" else Engine(*sources, decimals="float")
    engine.tell("w", Decimal("0.1"))
    assert engine.holds(f"prices(tea, 4.2), prices(bun, _P), float(_P), w(0.1), {AS_IN_SWI}")


def test_a_program_cannot_have_both():
    write(floats=FLOAT)
    for sources in (("flag", "floats"), ("floats", "flag")):
        with pytest.raises(HornbookError, match=f"whole program, and {sources[0]}.pl sets"):
            Engine(*sources)
    with pytest.raises(PrologError, match="prices has been loaded"):
        Engine("prices.csv").holds("set_prolog_flag(decimals, float)")
    with pytest.raises(UsageError, match='"exact" or "float"'):
        Engine(decimals=True)


def test_a_float_of_an_exact_program_reads_back():
    output = io.StringIO()
    engine = Engine("flag", stdout=output)
    made = "member(_E, [sqrt(2), float(2), exp(-30), exp(60)]), _X is _E"
    assert engine.holds(f"forall(({made}), assertz(v(_X))), listing(v)")
    write(again=output.getvalue())
    assert Engine("flag", "again").holds(f"forall(({made}), v(_X))")


def test_a_certainty_is_a_decimal_like_any_other():
    write(sure=":- use_module(library(certainty)). wet cf 0.8. wet cf 0.5. level(0.9, high).")
    for engine in (Engine("sure"), Engine("sure", "flag")):
        assert values(engine, "certainty(wet, _C), level(_C, X)") == ["high"]
        assert values(engine, "interview(wet, [], _C), level(_C, X)") == ["high"]


def test_a_random_fraction_does_not_become_a_random_integer():
    write(chance="draw(X) :- random(0.0, 1.0, X).")
    with pytest.raises(HornbookError, match=r"(?s)chance.pl:1:.*random\(0.0e0, 1.0e0, X\)"):
        Engine("chance", "policy", "people.csv")
    assert 0 < values(Engine("flag"), "random(0.0e0, 1.0e0, X)")[0] < 1


@pytest.mark.parametrize("way", ["in turn", "consulted"])
def test_what_a_directive_computed_is_computed_again_when_a_table_comes(way):
    write(cap=":- Cap is 1300 * 0.35, assertz(cap(Cap)).")
    assert values(loaded(way, "cap.pl", "policy.pl", "people.csv"), "cap(X)") == [455]


def test_a_parameter_gets_the_decimal_that_it_asks_for():
    engine = Engine()

    @engine.predicate
    def share(amount: Decimal) -> Decimal:
        return amount / 100 * 7

    assert engine.holds("share(10.00, 0.7), _Third is 100 / 3, share(_Third, _X), _X > 2.33")
