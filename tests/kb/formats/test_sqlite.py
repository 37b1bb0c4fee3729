"""SQLite databases give the rows that SQLite gives, or name what cannot be read."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from kb.diagnostics import SourceError
from kb.terms import Compound, String

SAMPLES = Path(__file__).parent / "samples"
ROOT = Path(__file__).parents[3]


@pytest.fixture
def database(tmp_path):
    """Return a function that runs a script, with a collation and a function of its own."""

    def write(script, name="t.db"):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.create_collation(
                "ANY_CASE", lambda a, b: (a.lower() > b.lower()) - (a.lower() < b.lower())
            )
            db.create_function("twice", 1, lambda value: 2 * value, deterministic=True)
            db.executescript(script)
        return tmp_path / name

    return write


def test_columns_follow_their_declared_types(load, database, tmp_path):
    script = """
        CREATE TABLE "a ""b" (t TEXT, d DATE, m DECIMAL(8, 2), b BOOLEAN, x BLOB,
                              p PROLOG TEXT, s STRING TEXT, e TEXT, n);
        INSERT INTO "a ""b" VALUES (' 42', '2026-12-31', 0.1, 1, x'00ff', 'f(1)', 's', '', NULL);
    """
    path = database(script, "odd #?%.db")
    before = path.read_bytes()
    plain = (" 42", Compound("date", (2026, 12, 31)), Fraction(1, 10), "true", "00ff")
    assert load(path) == [("a_b", *plain, Compound("f", (1,)), String("s"), None, None)]
    assert path.read_bytes() == before and len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(("declared", "options"), [("DATE", ""), ("", "columns([d:date])")])
@pytest.mark.parametrize("function", ["julianday({})", "strftime('%s', {}) + 0"])
@pytest.mark.parametrize(
    "moment",
    ["2026-12-31", "2026-12-31 12:00", "2026-12-31 23:59:59", "1901-05-03 06:00", "1970-01-05"],
)
def test_julian_days_and_unix_seconds_are_dates(
    load, database, declared, options, function, moment
):
    value = function.format(repr(moment))
    path = database(f"CREATE TABLE t (d {declared}); INSERT INTO t VALUES ({value})")
    assert load(path, options) == [("t", Compound("date", tuple(map(int, moment[:10].split("-")))))]


@pytest.mark.parametrize(
    "number", [0, -1, 2026, 46387, 46387.5, 739981, 20261231, 31122026, 1798675200000, 1e300]
)
def test_any_other_number_is_no_date(load, database, number):
    path = database(f"CREATE TABLE t (d DATE); INSERT INTO t VALUES (1798675200), ({number})")
    with pytest.raises(SourceError, match=r"t.db\[t\]:2:1: d is .*, which is not"):
        load(path)


def test_the_options_that_a_refused_date_names_settle_it(load, database):
    with pytest.raises(SourceError, match=r"d is '20818'.*columns\(\[d:number\]\)"):
        load(SAMPLES / "numeric-date.db")
    assert load(SAMPLES / "numeric-date.db", "columns([d:number])") == [("t", "a", 20818)]
    path = database("CREATE TABLE t (d DATE); INSERT INTO t VALUES (20261231)")
    assert load(path, "columns([d:date(ymd)])") == [("t", Compound("date", (2026, 12, 31)))]


def test_a_view_with_the_name_of_the_facts_comes_before_the_only_table(load):
    everyone = [row[1:] for row in load(SAMPLES / "view.db", name="person")]
    adults = [row[1:] for row in load(SAMPLES / "view.db", name="adults")]
    assert adults == [row for row in everyone if row[1] >= 18] != everyone


def test_a_name_that_fits_two_tables_is_refused(load, database):
    path = database("""CREATE TABLE "Order Lines" (a); CREATE VIEW OrderLines AS SELECT 1""")
    with pytest.raises(SourceError, match="could be the table 'Order Lines' or 'OrderLines'"):
        load(path, name="order_lines")


@pytest.mark.parametrize("name", ["collation.db", "extension.db"])
def test_the_databases_of_other_programs_are_read(load, name):
    with closing(sqlite3.connect(f"{(SAMPLES / name).as_uri()}?mode=ro", uri=True)) as db:
        expected = [("t", *row) for row in db.execute("SELECT * FROM t NOT INDEXED")]
    assert load(SAMPLES / name) == expected != []


def test_a_collation_is_not_needed_for_a_table_and_not_guessed_for_a_view(load, database):
    path = database("""
        CREATE TABLE t (n TEXT COLLATE ANY_CASE PRIMARY KEY) WITHOUT ROWID;
        INSERT INTO t VALUES ('ann'), ('Bob');
        CREATE VIEW v AS SELECT * FROM t WHERE n = 'bob';
    """)
    assert load(path) == [("t", "ann"), ("t", "Bob")]
    with pytest.raises(SourceError, match="the view v cannot be read: "):
        load(path, name="v")


def test_a_table_that_needs_an_extension_is_named(load, database):
    load(SAMPLES / "extension.db")
    assert "v (no such module: vec0)" in load.notes
    with pytest.raises(SourceError, match="the table v cannot be read: no such module: vec0"):
        load(SAMPLES / "extension.db", name="v")
    path = database("""
        CREATE TABLE g (a, b AS (twice(a)));
        CREATE TABLE t (a CHECK (twice(a) > 0));
        CREATE INDEX i ON t (twice(a));
        CREATE VIEW broken AS SELECT * FROM gone;
        INSERT INTO t VALUES (1);
    """)
    assert load(path) == [("t", 1)] and "g (unknown function: twice())" in load.notes


@pytest.mark.parametrize("endings", [[], ["-wal"], ["-wal", "-shm"]])
def test_a_logged_database_is_read_whole_in_a_read_only_folder(tmp_path, endings):
    folder = tmp_path / "shelf"
    folder.mkdir()
    with closing(sqlite3.connect(tmp_path / "t.db", isolation_level=None)) as db:
        db.executescript("""
            PRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1);
            PRAGMA wal_checkpoint(TRUNCATE); INSERT INTO t VALUES (2);
        """)
        if not endings:
            db.execute("PRAGMA wal_checkpoint")
        for ending in ["", *endings]:
            Path(shutil.copy(tmp_path / f"t.db{ending}", folder)).chmod(0o444)
    folder.chmod(0o555)
    # Root may write anywhere, unless it gives that right up.
    bound = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    command = [*bound * (os.geteuid() == 0), sys.executable, "-m", "hornbook", "query", "t(N)"]
    done = subprocess.run([*command, folder / "t.db"], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "N = 1\nN = 2\n", done.stderr
    assert len(list(folder.iterdir())) == 1 + len(endings)


def test_a_change_that_a_crash_left_unfinished_is_not_read(load, database, tmp_path):
    path = database("CREATE TABLE t (n); INSERT INTO t VALUES (1)", "open.db")
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.executemany("INSERT INTO t VALUES (?)", [["x" * 1000]] * 500)
        for ending in ("", "-journal"):
            shutil.copy(f"{path}{ending}", tmp_path / f"t.db{ending}")
    assert load(tmp_path / "t.db") == [("t", 1)]
