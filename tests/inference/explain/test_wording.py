"""Sentences: formats, negative forms, open values, comparisons and counts."""

import pickle
import subprocess
import sys

import pytest

from inference import PrologError

EXACT = ":- set_prolog_flag(decimals, exact)."
GERMAN = ":- set_prolog_flag(locale, de_DE). :- set_prolog_flag(currency, eur)."
RULES = """
%! age(?Person, ?Age)
%  Person is Age years old.
age(al, 3). age(bo, 17).
%! owes(?Person, ?Amount)
%  {Person} owes {Amount:money(GBP)}.
owes(al, 1200). owes(bo, 5).
%! fine(?Person, ?Amount)
%  Person has been fined Amount.
%  @not Person has no fines.
fine(bo, 5).
%! uncle(?Man, ?Child)
%  Man is an uncle of Child.
uncle(bo, cy).
%! child(?Child)
%  Child is a child.
child(al). child(bo).
"""


@pytest.mark.parametrize(
    ("flags", "form", "value", "expected"),
    [
        ("", "money", "1234.5", "1,234.50"),
        ("", "money(EUR)", "-1234", "-€1,234.00"),
        ("", "money(JPY)", "1234", "JP¥1,234"),
        ("", "money", "0.1 + 0.2", "0.30"),
        (":- set_prolog_flag(currency, 'GBP').", "money", "2", "£2.00"),
        (GERMAN, "money", "1234.5", "1.234,50\xa0€"),
        (EXACT, "money", "1.005", "1.005"),
        (EXACT, "money", "200 / 3", "66.67"),
        (EXACT, "money", "10 ** 30 + 0.01", f"1{',000' * 10}.01"),
        (EXACT, "number", "1234.56789", "1,234.56789"),
        (EXACT, "number(1)", "0.25", "0.3"),
        (EXACT, "percent", "0.12345", "12.345%"),
        ("", "percent", "0.07", "7%"),
        ("", "percent(1)", "1 / 3", "33.3%"),
        ("", "plural(child, children)", "1", "1 child"),
        ("", "plural(child, children)", "0", "0 children"),
        ("", "plural(year)", "1200", "1,200 years"),
        ("", "money", "inf", "1.0Inf"),
        ("", "money", "nan", "1.5NaN"),
        ("", "number", "10 ** 200", "1" + "0" * 200),
    ],
)
def test_a_number_takes_a_format(program, flags, form, value, expected):
    engine = program(f"{flags}\n% @reason {{X:{form}}}\np(X) :- X is {value}.").engine
    assert engine.why("p(_)").text == expected


@pytest.mark.parametrize(
    ("form", "value", "expected"),
    [
        ("date", "date(2026, 1, 5)", "5 January 2026"),
        ("date(short)", "date(2026, 1, 5)", "05/01/2026"),
        ("date", "date(2026, 2, 30)", "date(2026, 2, 30)"),
        ("list", "[a, b, c]", "a, b and c"),
        ("list(or)", "[a, b]", "a or b"),
        ("list", "['{0}', '{1}', c]", "{0}, {1} and c"),
        ("list", "[]", "none"),
        ("list", str([*range(25)]), f"{', '.join(map(str, range(20)))} and 5 more"),
        ("plural(item)", "[a, b]", "2 items"),
        ("money", "unpaid", "unpaid"),
        ("words", "fuel_tank", "fuel tank"),
        ("words(title)", "flat", "a flat battery"),
    ],
)
def test_other_values_take_a_format(program, form, value, expected):
    text = f'title(flat, "a flat battery").\n% @reason {{X:{form}}}\np(X) :- X = {value}.'
    assert program(text).engine.why("p(_)").text == expected


@pytest.mark.parametrize("flag", ["currency", "locale"])
def test_a_flag_for_formats_is_checked_unless_the_program_made_it(program, flag):
    with pytest.raises(PrologError, match=flag):
        program().holds(f"set_prolog_flag({flag}, nowhere)")
    own = program(f":- create_prolog_flag({flag}, nowhere, []).\n% @reason {{X:money}}\np(X).")
    assert own.engine.why("p(1)").text == "1.00"


def test_babel_is_imported_only_for_a_format_and_ignores_the_environment(monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    script = f"""if True:
        import sys
        from inference import Engine
        from kb.sources import Source
        str(Engine(Source("a.pl", "% @reason {{X}} it is\\np(X) :- X > 1.")).why("p(2)"))
        print("babel" in sys.modules)
        print(Engine(Source("b.pl", {RULES!r})).why("owes(al, _)").text[-8:])
    """
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert printed.stdout.split() == [b"False", b"1,200.00"]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("34 >= 18", "34 is at least 18"),
        ("\\+ 17 >= 18", "17 is less than 18"),
        ("(1 + 2) * 3 > 8 - (2 - 1)", "(1 + 2) × 3 is more than 8 − (2 − 1)"),
        ("8 / (2 * 2) < max(1, 3)", "8 ÷ (2 × 2) is less than the greater of 1 and 3"),
        ("date(2020, 1, 1) @< date(2021, 1, 1)", "1 January 2020 is before 1 January 2021"),
        ("\\+ date(2021, 1, 1) < date(2021, 1, 1)", "1 January 2021 is on or after 1 January 2021"),
        ("\\+ memberchk(c, [a, b])", "c is not one of a and b"),
        ("sub_atom('SW1', 0, _, _, 'SW')", "SW1 starts with SW"),
        ("\\+ sub_atom(abc, 0, _, _, bc)", "abc does not start with bc"),
        ("\\+ (2 > 1, 2 > 3)", "it is not true that 2 is more than 1 and 2 is more than 3"),
        ("\\+ age(cy, _)", "no age of cy is known"),
        ("\\+ age(_, 9)", "nothing shows that anyone is 9 years old"),
        ("\\+ owes(cy, _)", "nothing shows that cy owes any amount"),
        ("\\+ fine(al, _)", "al has no fines"),
        ("\\+ fine(bo, 9)", "nothing shows that bo has been fined 9"),
        ("\\+ uncle(_, al)", "no uncle of al is known"),
        ("\\+ uncle(al, _)", "al is not known to be an uncle"),
        ("\\+ uncle(al, cy)", "al is not known to be an uncle of cy"),
        (
            "\\+ (owes(bo, D), D > 9)",
            "nothing shows that bo owes more than £9.00",
        ),
        ("aggregate_all(count, (child(K), age(K, A), A < 9), _)", "the count is 1: al"),
        ("aggregate_all(count, (child(_K), child(_)), _)", "the count is 4: al, al, bo and bo"),
        ("aggregate_all(count, fine(al, _), _)", "the count is 0: al has no fines"),
        (
            "aggregate_all(sum(D), (child(K), owes(K, D)), _)",
            "the total is £1,205.00: £1,200.00 for al and £5.00 for bo",
        ),
        ("aggregate_all(max(A), age(_, A), _)", "the highest is 17, out of 3 for al and 17 for bo"),
    ],
)
def test_a_goal_reads_as_english(program, goal, expected):
    proof = program(RULES).engine.why(goal)
    assert (proof.text, proof.to_json()["text"]) == (expected, expected)
    assert pickle.loads(pickle.dumps(proof)).text == expected


def test_a_program_without_doc_comments_keeps_its_prolog(program):
    assert program("p.").engine.why("34 >= 18").text == "34 >= 18"


def test_a_condition_that_words_would_falsify_stays_in_prolog(program):
    engine = program(RULES).engine
    assert "->" in engine.why("\\+ (child(al) -> age(al, 9) ; child(bo))").text


def test_an_undescribed_python_predicate_is_a_reason(program):
    engine = program("%! ok(P)\n%  P is fine.\nok(P) :- vetted(P).").engine

    @engine.predicate
    def vetted(person: str) -> bool:
        return True

    assert "vetted(al)" in str(engine.why("ok(al)"))
