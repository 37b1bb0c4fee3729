"""A cell that just misses what it is compared with stops the program, and says how to mend it."""

import random
from itertools import product
from pathlib import Path

import pandas
import pytest

from hornbook import Engine, HornbookError, SourceError
from inference.expert.verdicts import Verdicts
from inference.tools.check.checker import check_program
from inference.tools.check.similar_values import TRUTHS, Spellings, ValueSet
from kb.sources import open_source
from kb.support.name_normalising import fold_spelling

FILES = {
    "people.csv": "id,name\n007,ann\n12,bob\n",
    "banned.csv": "id,reason\n12,fraud\n",
    "flag.csv": "person,status\nann,clear\ncho,Bankrupt\ndee,Self Employed\n",
    "staff.csv": "name,age\nann,30\nbob,40\ncho,50\n",
    "barred.csv": "ann\nbob\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def load(rules, *tables, **files):
    for name, text in {"rules.pl": rules, **{f"{n}.csv": t for n, t in files.items()}}.items():
        Path(name).write_text(text)
    return Engine("rules.pl", *tables, *(f"{name}.csv" for name in files), notify=lambda _: None)


def values(engine, goal):
    return [answer["X"] for answer in engine.ask(goal)]


def test_an_id_that_is_text_in_one_table_and_a_number_in_another():
    goal = "people(_I, X), \\+ banned(_I, _)"
    said = r"people.csv:3:1: id is '12', but banned.csv:2 has 12.*banned.csv .*columns\(\[id:text"
    engine = load("", "people.csv", "banned.csv")
    with pytest.raises(SourceError, match=said):
        engine.ask(goal)
    with pytest.raises(SourceError, match=said):
        Verdicts(engine.runtime, "\\+ banned(I, _)", "people(I, _)")
    with pytest.raises(SourceError, match=said):
        load(f"ok(X) :- {goal}.", "people.csv", "banned.csv")
    mended = load(":- load_facts('banned.csv', banned, [columns([id:text])]).", "people.csv")
    assert values(mended, goal) == ["ann"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann|bob", "ann|cy"),
        ("AB1 2CD|x", "AB12CD|y"),
        ("007|008", "7|9"),
        ("1.50|a|b", "1.5|2"),
        ("31/12/2026|soon|later", "2026-12-31|2026-01-01"),
        ("TRUE|maybe", "true|false"),
        ("employed.|x", "employed|y"),
        ('"Acme, Inc."|x', "Acme Inc|y"),
        ("ａｎｎ|x", "ann|y"),
    ],
)
def test_cells_of_two_tables_that_just_miss(one, other):
    tables = {
        name: "key,n\n" + "".join(f"{cell},1\n" for cell in cells.split("|"))
        for name, cells in (("a", one), ("b", other))
    }
    with pytest.raises(SourceError, match=r"[ab].csv:2:1: key is .* [ab].csv:2 has"):
        load("in(K) :- b(K, _).\nout(K) :- a(K, _), \\+ in(K).", **tables)
    assert len(values(load("any(K) :- a(K, _) ; b(K, _).", **tables), "any(X)")) >= 4


@pytest.mark.parametrize(
    "rules",
    [
        "ok(P) :- \\+ flag(P, bankrupt).",
        "bad(P) :- flag(P, bankrupt).",
        'bad(P) :- flag(P, "Bankrupt").',
        "bad(P) :- flag(P, self_employed).",
        "bad(P) :- flag(P, 'self-employed').",
        "ok(P) :- flag(P, F), F \\== bankrupt.",
        "ok(P) :- flag(P, F), G = F, dif(bankrupt, G).",
        "bad(P) :- flag(P, F), memberchk(F, [fraud, bankrupt]).",
        "bad(P) :- findall(F, flag(P, F), Fs), member(bankrupt, Fs).",
        "grave(bankrupt). bad(P) :- flag(P, F), grave(F).",
        "grave([bankrupt]). bad(P) :- flag(P, F), grave(Fs), member(F, Fs).",
        "rate(bankrupt, _, 0). rate(P, R) :- flag(P, F), rate(F, P, R).",
        "has(P, F) :- flag(P, F). has(P, F) :- has(Q, F), Q = P. bad(P) :- has(P, bankrupt).",
        "same(X, Y) :- X == Y. bad(P) :- flag(P, F), same(bankrupt, F).",
        "grave(bankrupt). ok(Gs) :- findall(F, flag(_, F), Fs), exclude(grave, Fs, Gs).",
        "n(N) :- aggregate_all(count, flag(_, bankrupt), N).",
        "all(Ps) :- exclude([P]>>flag(P, bankrupt), [cho], Ps).",
        ":- use_module(library(forward)). flag(P, bankrupt) ==> bad(P).",
        ":- ['flag.csv']. ok :- \\+ flag(_, bankrupt). :- initialization((ok, throw(ran))).",
    ],
)
def test_a_value_of_a_rule_that_just_misses_a_cell(rules):
    with pytest.raises(SourceError, match=r"flag.csv:[34]:1: status is '.*', but rules.pl:1 has"):
        load(rules, "flag.csv")


@pytest.mark.parametrize(
    "rules",
    [
        "bad(P) :- flag(P, 'Bankrupt').",
        "bad(P) :- flag(P, bankrupt). bad(P) :- flag(P, 'Bankrupt').",
        "bad(P) :- flag(P, F), downcase_atom(F, bankrupt).",
        "means('Bankrupt', bankrupt). means(bankrupt, bankrupt). "
        "bad(P) :- flag(P, F), means(F, bankrupt).",
        "of(P, s, V) :- flag(P, V). of(cho, t, bankrupt). bad(P) :- of(P, t, bankrupt).",
        "kind(bankrupt). bad(P) :- flag(P, F), F @< 'C', kind(_).",
        "bad(cho) :- (flag(cho, F) -> true ; F = bankrupt), F @< 'C'.",
        ":- load_facts('flag.csv', flag, [columns([status:lowercase])]). "
        "bad(P) :- flag(P, bankrupt).",
        ":- load_facts('flag.csv', flag, [columns([2:one_of([clear, bankrupt, self_employed])])]). "
        "bad(P) :- flag(P, bankrupt).",
        ":- load_facts('flag.csv', flag, [columns([status:verbatim])]). "
        "bad(cho) :- \\+ flag(cho, bankrupt).",
    ],
)
def test_rules_that_provide_for_a_cell_as_it_is(rules):
    assert values(load(rules, "flag.csv"), "bad(X)") == ["cho"]


def test_yes_just_misses_true_unless_the_column_is_boolean():
    rules, table = "ok(X) :- consent(X, _), \\+ consent(X, true).", "who,given\nann,yes\nbo,no\n"
    with pytest.raises(SourceError, match=r"two words for one answer.*given:boolean"):
        values(load(rules, consent=table), "ok(X)")
    typed = ":- load_facts('consent.csv', consent, [columns([given:boolean])]).\n"
    assert values(load(typed + rules), "ok(X)") == ["bo"]


def test_one_of_refuses_other_words():
    with pytest.raises(SourceError, match=r"flag.csv:4:2: status is 'Self Employed', which is not"):
        load(":- load_facts('flag.csv', flag, [columns([status:one_of([clear, bankrupt])])]).")


def test_a_float_column_is_not_compared_with_a_decimal_in_silence():
    rules = ":- load_facts('t.csv', t, [columns([x:float])]). half(K) :- t(K, 0.5)."
    with pytest.raises(SourceError, match="one is a float and the other a number"):
        load(rules, t="k,x\na,0.5\n")


def test_a_question_is_refused_only_where_a_miss_could_make_it_hold():
    engine = load("ok(P) :- \\+ flag(P, 'Bankrupt').", "flag.csv")
    for goal, bindings in [
        ("ok('Cho')", {}),
        ("ok(P)", {"P": "CHO"}),
        ("\\+ flag(_, bankrupt)", {}),
    ]:
        with pytest.raises(SourceError, match="but the question has"):
            engine.ask(goal, **bindings)
    assert engine.holds("ok(P)", P="ann")
    assert not engine.holds("flag('Cho', _)")


def test_what_is_told_later_is_held_to_the_cells():
    engine = load("ok(N) :- people(I, N), \\+ out(I).", "people.csv")
    engine.tell("out", "9")
    assert values(engine, "ok(X)") == ["ann", "bob"]
    for tell in (lambda: engine.tell("out", 12), lambda: engine.tell_all("out", [3, 12])):
        with pytest.raises(SourceError, match="id is '12', but what was told has 12"):
            tell()
    assert values(engine, "out(X)") == ["9"]
    engine.add("special :- people(12, _)")
    with pytest.raises(SourceError, match="id is '12'"):
        engine.holds("special")


def test_a_reload_that_brings_a_near_miss_keeps_the_old_rows():
    engine = load(
        "ok(P) :- t(P, _), \\+ t(P, bankrupt).", t="who,status\nann,clear\ncho,bankrupt\n"
    )
    Path("t.csv").write_text("who,status\nann,clear\ncho,BANKRUPT \ndee,clear\n")
    with pytest.raises(SourceError, match="BANKRUPT"):
        engine.reload()
    assert values(engine, "ok(X)") == ["ann"]


def test_check_reports_a_near_miss_as_an_error():
    Path("rules.pl").write_text("ok(P) :- flag(P, _), \\+ flag(P, bankrupt).")
    found = check_program(Engine().runtime, [*map(open_source, ["rules.pl", "flag.csv"])])
    assert [(each.severity, each.code) for each in found] == [("error", "near_miss")]


@pytest.mark.parametrize(
    ("rules", "tables", "barred"),
    [
        ("", ["staff.csv"], "ann\nbob\n"),
        ("", ["staff.csv"], "ann\n"),
        ("", ["staff.csv"], "ann,late\nbob,rude\n"),
        ("person(ann). ok(P) :- person(P), \\+ barred(P).", [], "ann\nzed\n"),
        ("ok(P) :- staff(P, _), \\+ barred(P).", ["staff.csv"], "Ann\nZed\n"),
        ("", ["flag.csv"], "Bankrupt\nZed\n"),
        ("", [], "u101\nu102\n"),
        ("", [], "ann@example.org\nbob@example.com\n"),
        ("", [], "ann,fraud\nbob,fraud\n"),
    ],
)
def test_a_first_row_that_is_data_is_not_taken_for_a_header(rules, tables, barred):
    with pytest.raises(SourceError, match=r"(?s)barred.csv:1:.*header\(none\)"):
        load(rules, *tables, barred=barred)
    mended = f":- load_facts('barred.csv', barred, [header(none), columns([1:lowercase])]). {rules}"
    goal = "barred(X, _)" if "," in barred else "barred(X)"
    assert len(values(load(mended, *tables), goal)) == barred.count("\n")


def test_a_header_that_another_table_describes_is_still_a_header():
    engine = load("", "staff.csv", fields="field,meaning\nname,who it is\nage,in years\n")
    assert values(engine, "staff(X, 30)") == ["ann"]
    engine = load("", firms="consignee\nAcme\n", fees="role,fee\nconsignee,5\n")
    assert values(engine, "firms(X)") == ["Acme"]


def test_a_row_that_is_told_to_a_table_is_held_to_the_rules():
    engine = load("ok(P) :- flag(P, _), \\+ flag(P, clear).", "flag.csv")
    with pytest.raises(HornbookError, match=r"status is 'Clear', but rules.pl:1 has clear"):
        engine.tell("flag", "eve", "Clear")
    assert values(engine, "ok(X)") == ["cho", "dee"]


@pytest.mark.parametrize(
    ("rules", "file"),
    [
        ("ok(X) :- \\+ member(X, [a, b]).", "member"),
        ("n(N) :- findall(P, length(P, _), Ps), length(Ps, N).", "length"),
    ],
)
def test_a_table_may_not_hide_a_library_predicate_that_is_used(rules, file):
    table = {file: "part,size\nbolt,5\n"}
    with pytest.raises(SourceError, match=f"{file}/2 hides the library's, which rules.pl:1 calls"):
        load(rules, **table)
    assert values(load(f"big(P) :- {file}(P, S), S > 2.", **table), "big(X)") == ["bolt"]


def test_a_table_that_was_refused_leaves_no_trace():
    engine = load("", "staff.csv")
    with pytest.raises(SourceError, match="header"):
        engine.load("barred.csv")
    assert values(engine, "staff(X, 30)") == ["ann"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"who": ["cho"], "status": ["Bankrupt"]}, "status is 'Bankrupt'"),
        ({"who": ["Cho"], "status": ["bankrupt"]}, "who is 'Cho'"),
    ],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_a_dataframe_counts_as_a_table(flags, words, is_first):
    engine = Engine()
    engine.tell("person", "cho")
    engine.add("ok(P) :- person(P), \\+ flags(P, bankrupt).")
    engine.declare("flags", 2)
    if not is_first:
        engine.tell_all("flags", pandas.DataFrame({"who": ["ann"], "status": ["clear"]}))
    frame = pandas.DataFrame(flags)
    with pytest.raises(HornbookError, match=words):
        engine.tell_all("flags", frame)
    assert not engine.holds("flags(Who, _), Who \\== ann")
    if is_first:
        engine.tell_all("flags", frame.itertuples(index=False))
        assert engine.holds("ok(cho)")


def test_a_rule_that_just_misses_a_dataframe_is_not_run():
    engine = Engine()
    engine.tell_all("flags", pandas.DataFrame({"who": ["cho"], "status": ["Bankrupt"]}))
    engine.add("ok(P) :- flags(P, _), \\+ flags(P, bankrupt).")
    with pytest.raises(HornbookError, match="status is 'Bankrupt'"):
        engine.holds("ok(cho)")


def load_packages(count, pairs):
    """Load a chain of so many packages, with a row more for each pair of names."""
    rows = [(f"lib{number}", f"lib{number + 1}") for number in range(count)] + pairs
    text = "package,needed\n" + "".join(f"{one},{other}\n" for one, other in rows)
    return load("needs(X, Z) :- link(X, Y), link(Y, Z).", link=text)


HYPHENATED = [("black-box", "blackbox"), ("is_typedarray", "is-typed-array")]


@pytest.mark.parametrize(("count", "pairs"), [(1000, HYPHENATED[:1]), (2000, HYPHENATED)])
def test_a_rare_pair_among_thousands_of_names_is_no_miss(count, pairs):
    engine = load_packages(count, [*pairs, ("lib0", "black-box")])
    assert values(engine, "needs(lib0, X)") == ["lib2", "blackbox"]


@pytest.mark.parametrize(
    ("count", "pairs", "words"),
    [
        (900, HYPHENATED[:1], "'black-box'.* has blackbox"),
        (1900, HYPHENATED, "'black-box'.* has blackbox"),
        (3000, [("Blackbox", "blackbox")], "differ in case"),
        (3000, [("black box", "blackbox")], "'black box'.* differ in spacing"),
        (3000, [("blackbox.", "blackbox")], r"'blackbox\.'.* differ in spacing"),
        (3000, [*HYPHENATED, ("Zlib", "zlib")], "'Zlib'.* differ in case"),
    ],
)
def test_other_pairs_among_many_names_are_misses(count, pairs, words):
    with pytest.raises(SourceError, match=words):
        load_packages(count, pairs)


def test_a_rule_still_misses_one_of_thousands_of_names():
    load_packages(3000, [("black-box", "lib0")])
    with pytest.raises(SourceError, match=r"'black-box', but rules.pl:1 has blackbox"):
        load("free :- \\+ link(blackbox, _).", "link.csv")


@pytest.mark.parametrize("seed", range(20))
def test_the_index_of_spellings_finds_what_folding_every_text_would(seed):
    chance, db = random.Random(seed), Engine().runtime.db
    pieces = [
        "a",
        "A",
        "É",
        "e\u0301",
        "ß",
        "ss",
        "ａ",
        "1",
        " ",
        "-",
        "_",
        ".",
        "+",
        "no",
        "False",
    ]
    columns = [
        {"".join(chance.choices(pieces, k=chance.randint(1, 3))) for _ in range(60)} for _ in "ab"
    ]
    forms = {text: fold_spelling(text) for column in columns for text in column}
    forms = {text: TRUTHS.get(form, form) for text, form in forms.items()}
    expected = {(a, b) for a, b in product(*columns) if a != b and forms[a] == forms[b]}
    shared = Spellings(db)
    for known in ((shared, shared), (Spellings(db), Spellings(db))):
        one, other = (
            ValueSet(lambda texts=texts: ({db.atom(text): 1 for text in texts}, {}), each)
            for texts, each in zip(columns, known, strict=True)
        )
        assert set(one.near_misses(other)) == expected != set()
