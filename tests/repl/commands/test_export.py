"""`hornbook export`."""

import sqlite3
from contextlib import closing

import pytest

from inference import Engine
from kb.formats import csv, prolog, sqlite
from kb.numerals import with_decimals
from kb.terms import Compound, Var
from kb.writer import write_canonical

EXACT = ":- set_prolog_flag(decimals, exact).\n"
FATHERS = "father(a, b). father(a, c). father(b, d). father(b, e). father(c, f)."
EVERYDAY = [
    "t(ann, 1). t('Zoë \"Z\", Jr', -2). t('two\\nlines', 30000000000). t('007', 0).",
    "t('=1+1', a). t('-x', b). t('''=y', c). t('@z', d). t('''tis', e).",
    "t(a, date(2026, 12, 31)). t(b, date(1999, 1, 2)).",
    "t(a, 1.5). t(b, 0.1). t(c, 2.0).",
    f"{EXACT}t(a, 0.35). t(b, 1200). t(c, -1200.505).",
    f"{EXACT}t(a, 12345678901234567890.0123456789). t(b, 0.1).",
]
ODD = [
    "t('42', ' x '). t('2026-01-01', '#N/A'). t('1.5', 'NULL').",
    "t('', a). t(' ', 'e\\x301\\'). t(b, '\\0\\').",
    't("text", [1, "s", f(x)]). t("more", a-b). t("x", []).',
    "t(1, 1r3). t(a, 1r2). t(2.5, date(2026, 2, 30)). t('$VAR'(1), - 1).",
    "t(a, 100000000000000000000000). t(b, 1).",
    "t(1, a). t(2.0, b).",
    "t(1.0Inf, 1.0e300). t(1.0, 5.0e-300).",
    f"{EXACT}t(a, 1r3). t(b, 0.5). t(c, 2.5e0).",
    ":- op(700, xfx, likes).\nt(a likes b, (c :- d, e)). t(+, -).",
    ":- dynamic t/2.",
]


def facts(*sources, decimals=False):
    engine = Engine(*sources, notify=lambda _: None)
    goal = Compound("t", (Var("A"), Var("B")))
    rows = ([*answer.values()] for answer in engine.query(goal))
    return [write_canonical(with_decimals(row) if decimals else row) for row in rows]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("rules", "file"),
    [(rules, file) for rules in EVERYDAY + ODD for file in ("t.pl", "t.db")]
    + [(rules, file) for rules in EVERYDAY for file in ("t.csv", "t.tsv", "t.jsonl", "t.json")],
)
def test_what_is_exported_loads_back_as_the_same_facts(hornbook, folder, rules, file):
    outcome = hornbook("export", "t", "rules", "-o", file, rules=rules)
    assert (outcome.status, outcome.err.count("\n")) == (0, 1)
    if file == "t.pl":
        assert facts(file) == facts("rules.pl")
    else:  # a table has no floats
        assert facts(file, decimals=True) == facts("rules.pl", decimals=True)


@pytest.mark.parametrize("rules", ODD[:4])
def test_a_note_says_what_csv_cannot_keep(hornbook, rules):
    assert "may load back as other" in hornbook("export", "t", "r", "--format", "csv", r=rules).err


def test_five_fathers_become_the_table_of_relatives(hornbook):
    assert hornbook("export", "all", "f", "family", "-o", "kin.db", f=FATHERS).status == 0
    assert sorted(sql("kin.db", "SELECT Uncle, Child FROM uncle")) == [
        *zip("bcc", "fde", strict=True)
    ]
    assert len(sql("kin.db", "SELECT DISTINCT Relative, Person FROM relationship")) == 6 * 5
    assert not sql("kin.db", "SELECT * FROM sqlite_master WHERE name LIKE 'kin%'")


def test_all_leaves_out_what_cannot_be_enumerated(hornbook):
    rules = """
        p(1). same(X, X). big(X) :- X > 9. main :- p(_).
        noisy(X) :- p(X), write(X).
        %! other(+X)
        other(X) :- \\+ p(X).
    """
    outcome = hornbook("export", "all", "rules", "--format", "csv", rules=rules)
    assert (outcome.status, outcome.out) == (0, "arg1\n1\n")
    left_out = {line.split()[1] for line in outcome.err.splitlines()}
    assert left_out == {"same/2", "big/1", "main/0", "noisy/1", "other/1"}


def test_names_stay_names(hornbook, folder):
    rules = "%! 'a\"; drop'(X, x, Order)\n'a\"; drop'(1, 2, 3). '../up'(1). 'P'(1). p(2)."
    assert hornbook("export", "all", "rules", "-o", "t.db", rules=rules).status == 0
    assert sql("t.db", 'SELECT X, x_2, "Order" FROM "a""; drop"') == [(1, 2, 3)]
    assert hornbook("export", "all", "rules", "-o", "out/").status == 0
    assert {*(folder / "out").iterdir()} == {
        folder / "out" / f"{name}.csv" for name in ("a___drop", "___up", "P", "p_2")
    }


def test_empty_cells_stay_empty(hornbook, folder):
    (folder / "t.csv").write_text("name,size\na,\nb,2\n")
    assert hornbook("export", "t", "t.csv", "--format", "csv").out.endswith("\na,\nb,2\n")
    hornbook("export", "t", "t.csv", "-o", "t.db")
    assert sql("t.db", "SELECT * FROM t") == [("a", None), ("b", 2)]


def test_a_database_keeps_all_that_is_not_ours(hornbook):
    sql("t.db", "CREATE TABLE q AS SELECT 'mine'")
    hornbook("export", "p", "rules", "-o", "t.db", rules="p(1).")
    sql("t.db", "CREATE INDEX quick ON p (arg1)")
    assert hornbook("export", "p", "rules", "-o", "t.db", rules="p(2).").status == 0
    outcome = hornbook("export", "p/1", "q/1", "rules", "-o", "t.db", rules="p(3). q(3).")
    assert "will not replace the table q" in outcome.err
    assert sql("t.db", "SELECT * FROM p INDEXED BY quick, q") == [(2, "mine")]
    sql("t.db", "ALTER TABLE p ADD COLUMN remark")
    assert "it has 2 columns" in hornbook("export", "p", "rules", "-o", "t.db").err
    sql("later.db", "CREATE TABLE p /* hornbook export, format 2 */ (arg1)")
    assert "a later Hornbook wrote it" in hornbook("export", "p", "rules", "-o", "later.db").err


@pytest.mark.parametrize("output", ["t.db", "t.pl", "out/"])
@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("q(f(_)).", "the answer q(f(_)) has an unbound variable"),
        ("q(X) :- X is 1 / 0.", "answers of q/1"),
        ("q(X) :- between(1, inf, X).", "memory limit"),
        ("q(_) :- halt.", "call of halt"),
        ("q(interrupt).", "Interrupted"),
    ],
)
def test_a_failure_leaves_the_old_files(hornbook, folder, monkeypatch, output, rule, words):
    def contents():
        files = [folder / output] if output != "out/" else (folder / output).iterdir()
        return {file: file.read_bytes() for file in files}, [*folder.glob(".hornbook*")]

    def interrupting(write):
        def interrupted(*arguments, **options):
            if "interrupt" in repr(arguments):
                raise KeyboardInterrupt
            return write(*arguments, **options)

        return interrupted

    hornbook("export", "p,q", "rules", "-o", output, rules="p(old). q(old).")
    before = contents()
    for module, name in (sqlite, "is_blank"), (csv, "csv_cell"), (prolog, "write_term"):
        monkeypatch.setattr(module, name, interrupting(getattr(module, name)))
    arguments = "p,q", "rules", "-o", output, "--memory", "1M"
    outcome = hornbook("export", *arguments, rules=f"p(new). {rule}")
    assert outcome.status in (2, 130)
    assert words in outcome.err
    assert contents() == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("parnet rules", "did you mean parent/2?"),
        ("parent/3 rules", "no predicate parent/3"),
        ("parent/x rules", "not a list of predicates"),
        ("family rules", "hornbook export all family rules"),
        ("rules", "name the predicates"),
        ("parent,t rules --format csv", "-o FOLDER/"),
        ("done rules -o x.db", "no arguments"),
        ("parent rules --format sqlite", "add -o FILE.db"),
        ("parent rules -o x.doc", "cannot tell the format"),
        ("parent rules -o no/x.csv", "there is no folder no"),
        ("parent rules -o rules.pl", "one of the sources"),
        ("parent rules -o t.csv", "one of the sources"),
        ("t rules -o ./", "one of the sources"),
        ("parent rules -o t.csv --format sqlite", "not a SQLite database"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(hornbook, folder, arguments, words):
    (folder / "t.csv").write_text("a,b\n1,2\n")
    rules = "parent(a, b). done.\n:- load_facts('t.csv', t)."
    outcome = hornbook("export", *arguments.split(), rules=rules)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err
    assert {file.name for file in folder.glob("*.?*")} - {".cache"} == {"t.csv", "rules.pl"}
    assert (folder / "t.csv").read_text() == "a,b\n1,2\n"


@pytest.mark.parametrize("output", ["out.pl", "out.db", "paid.csv", "paid.json"])
def test_equal_rows_of_a_table_are_all_kept(hornbook, folder, output):
    (folder / "in").mkdir()
    (folder / "in/paid.csv").write_text("who,amount\nann,5\nann,5\nbob,1\n")
    assert hornbook("export", "paid", "in/paid.csv", "-o", output).status == 0
    assert hornbook("query", "aggregate_all(sum(_A), paid(_, _A), S)", output).out == "S = 11\n"


def test_an_answer_that_rules_give_twice_is_written_once(hornbook):
    rules = "paid(ann, 5). paid(ann, 6). payer(Who) :- paid(Who, _)."
    assert hornbook("export", "payer", "r", r=rules).out == "payer(ann).\n"
