"""`Engine.export`."""

import io
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from inference import Engine
from kb.errors import HornbookError, UsageError

RULES = (
    "road(a, b).\nroad(b, c).\nfar(X, Z) :- road(X, Y), road(Y, Z).\nopen.\nsay(X) :- print(X).\n"
)


@pytest.fixture
def engine(write):
    return Engine(write("roads.pl", RULES))


def test_an_export_has_the_answers_and_what_was_left_out(engine):
    export = engine.export()
    rows = {each.indicator: [*each.rows] for each in export.relations}
    assert rows == {"road/2": [("a", "b"), ("b", "c")], "far/2": [("a", "c")], "open/0": [()]}
    assert export.skipped == {"say/1": "it has an effect, such as writing"}


def test_it_gives_text_and_writes_to_a_stream(engine):
    export, stream = engine.export("far"), io.StringIO()
    assert str(export) == "far(a, c).\n"
    assert export.to_text("json") == '{"arg1": "a", "arg2": "c"}\n'
    export.write(stream, "csv")
    assert stream.getvalue().split() == ["arg1,arg2", "a,c"]


@pytest.mark.parametrize(
    "name", ["far.pl", "far.db", "far.csv", "far.tsv", "far.json", "far.jsonl"]
)
def test_every_format_loads_back(engine, name):
    assert engine.export("far/2").write(Path(name)) == []
    assert Engine(name).holds("far(a, c)")


def test_tables_leave_out_a_predicate_without_arguments_unless_it_was_named(engine):
    notes = engine.export().write("tables/")
    assert notes == ["note: open/0 is left out: it has no arguments to make columns of"]
    assert sorted(path.name for path in Path("tables").iterdir()) == ["far.csv", "road.csv"]
    with pytest.raises(UsageError, match="open/0 has no arguments"):
        engine.export("open", "far").write("all.db")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda engine: engine.export("raod"), "did you mean road/2"),
        (lambda engine: engine.export(3), "predicates are named as"),
        (lambda engine: engine.export().to_text("csv"), "CSV holds one predicate"),
        (lambda engine: engine.export().to_text("xml"), "the formats are"),
        (lambda engine: engine.export().to_text("sqlite"), "not text"),
        (lambda engine: engine.export().write(None), "a path or a stream"),
        (lambda engine: engine.export().write("roads.pl"), "one of the sources"),
    ],
)
def test_wrong_arguments_are_refused(engine, call, words):
    with pytest.raises(UsageError, match=words):
        call(engine)
    assert Path("roads.pl").read_text(encoding="utf-8") == RULES


def test_halt_does_not_end_the_calling_program(engine):
    engine.add("stop(1) :- halt")
    with pytest.raises(HornbookError, match="a call of halt"):
        engine.export("stop")


def test_rows_hold_the_values_that_a_question_gives(write):
    engine = Engine(write("paid.csv", "day,sum,late\n2024-03-01,1.10,true\n"))
    export = engine.export("paid")
    [row] = export.relations[0].rows
    assert row == (date(2024, 3, 1), Decimal("1.1"), True)
    assert [*map(type, row)] == [*map(type, next(engine.ask("paid(A, B, C)")).values())]
    assert export.to_text("csv").splitlines()[1].startswith("2024-03-01,1.1")


def test_what_rules_write_goes_to_the_engines_stream(write):
    stream = io.StringIO()
    engine = Engine(write("noisy.pl", "noisy(a) :- write(hello).\n"), stdout=stream)
    assert (str(engine.export("noisy")), stream.getvalue()) == ("noisy(a).\n", "hello")


def test_a_binary_stream_gets_bytes_and_a_closed_one_is_refused(engine):
    export, stream = engine.export("far"), io.BytesIO()
    export.write(stream)
    assert stream.getvalue() == b"far(a, c).\n"
    stream.close()
    with pytest.raises(UsageError, match="open for writing"):
        export.write(stream)


@pytest.mark.parametrize("where", [("a.csv",), ("a.xyz",), ("",), (io.StringIO(), "sqlite")])
def test_a_refusal_names_no_option_of_the_command(engine, where):
    with pytest.raises(UsageError) as refusal:
        engine.export().write(*where)
    assert " -" not in str(refusal.value)
