"""An interview for each row of a table."""

import csv
import io
import json
import shutil

import openpyxl
import pytest

from inference import ProgramSources

CLINIC = """\
:- askable(has(_), "Do they have ~w?").
:- askable(fears(_), "Do they fear ~w?").
:- askable(heat(_), "Temperature?", number(30, 45)).
:- askable(mood(_), "Mood?", one_of([normal, very_low])).
:- goal(ill(_)).
sign(itch).
ill(flu) :- has(cough), heat(T), T > 38.
ill(hives) :- sign(Sign), has(Sign).
ill(gloom) :- mood(very_low).
odd :- has(spots), fears(spots).
"""
HEADER = "id,cough,heat,itch,mood\n"


@pytest.fixture
def rows(hornbook, folder):
    def run(table, *options):
        (folder / "cases.csv").write_text(table, encoding="utf-8")
        arguments = "interview", "clinic", "--input=cases.csv", "--format=json", *options
        done = hornbook(*arguments, clinic=CLINIC)
        return done, [*map(json.loads, done.out.splitlines())]

    return run


@pytest.mark.parametrize(
    "table",
    [
        HEADER + "007,yes,38.5,no,normal\n",
        "has(cough),HAS ITCH,heat(_),Mood?,Patient ID\nx,0,38.5,Normal,007\n",
        "Who;Do they have cough?;Heat (°C);hasItch;mood\n007;TRUE;38,5;n;normal\n",
        "id,cough,Heat (°C),itch,mood\n007,y,38.5 °C,n,normal\n",
    ],
)
def test_headers_and_cells_are_read_forgivingly(rows, table):
    done, (row,) = rows(table)
    assert (done.status, done.err) == (0, "1 row: 1 concluded.\n")
    assert (row["id"], row["conclusions"]) == ("007", [{"conclusion": "ill(flu)", "certainty": 1}])


def test_a_bad_row_spoils_no_other(rows):
    lines = ["a,y,99,n,normal", "b,n,99,n,Very low", "c,n,1,n,normal,5", "d,n,,n,no", "e,y,,n,?"]
    done, found = rows(HEADER + "\n".join([*lines, "f,n,,n,normal"]))
    assert [(row["line"], row["status"]) for row in found] == [
        *enumerate(["error", "concluded", "error", "error", "undecided", "none"], 2)
    ]
    assert done.status == 2
    assert "cases.csv:2: heat is '99', but the answer must be a number from 30 to 45" in done.err


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], "undecided"),
        (["--blank=no"], "none"),
        (["--blank=missing"], "missing"),
        (["--answers=usual"], "concluded"),
    ],
)
def test_what_a_blank_means(rows, folder, options, status):
    (folder / "usual").write_text("yes(has(cough)). yes(heat(31)).")
    assert rows(HEADER + "a,,40,n,normal\n", *options)[1][0]["status"] == status


def test_columns_that_match_nothing_are_reported(rows):
    table = "id,cough,haet,itch,mood,spots\na,y,40,n,normal,y\n"
    done, (row,) = rows(table)
    assert (done.status, row["missing"]) == (2, ["heat"])
    assert "'haet' matches no question that was asked; did you mean heat?" in done.err
    assert "'spots' could be has(spots) or fears(spots)" in done.err
    assert rows(table, "--input-options=rename([haet:heat])")[0].status == 0


def test_a_workbook_gives_csv_whose_text_stays_text(hornbook, folder):
    book = openpyxl.Workbook()
    book.active.append(["name", "cough", "heat", "itch", "mood"])
    book.active.append(["@al", True, 39.5, 1, "normal"])
    book.save("cases.xlsx")
    assert hornbook("interview", "c", "--input=cases.xlsx", "-o", "out.csv", c=CLINIC).status == 0
    (row,) = csv.DictReader(io.StringIO((folder / "out.csv").read_text()))
    assert (row["name"], row["conclusion"], row["others"]) == ("'@al", "ill(flu)", "ill(hives)")


@pytest.mark.parametrize("table", ["found.csv", "found.csv.part"])
def test_the_output_is_never_the_input(hornbook, folder, table):
    (folder / table).write_text(HEADER)
    done = hornbook("interview", "clinic", "--input", table, "-o", "found.csv", clinic=CLINIC)
    assert (done.status, (folder / table).read_text()) == (2, HEADER)


def test_the_output_is_the_same_whoever_works(hornbook, folder, monkeypatch):
    from distributed import LocalCluster

    mine = folder / "mine"
    mine.mkdir()
    (mine / "clinic.pl").write_text(CLINIC)
    (mine / "signs.csv").write_text("sign\nrash\n")
    (mine / "main.pl").write_text(
        f":- consult(clinic).\n:- load_facts('{mine}/signs.csv', more).\n"
        "ill(lucky(N)) :- more(Sign), has(Sign), random_between(1, 1000, N).\n"
    )
    lines = (f"{n},y,{29 + n % 15},n,normal,{'yn'[n % 2]}\n" for n in range(70))
    (folder / "cases.csv").write_text("id,cough,heat,itch,mood,rash\n" + "".join(lines))
    options = "interview", "mine/main.pl", "--input=cases.csv", "--how"
    alone = hornbook(*options)
    assert all(part in alone.out for part in ("lucky", "signs.csv:2", "error", "ill(flu)"))
    assert hornbook(*options, "--jobs=2") == alone

    def load_and_delete(*arguments, load=ProgramSources.load, **keywords):
        sources = load(*arguments, **keywords)
        shutil.rmtree(mine)  # a worker elsewhere would not see it
        return sources

    monkeypatch.setattr(ProgramSources, "load", load_and_delete)
    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=folder / "dask",
    ) as cluster:
        assert hornbook(*options, "--scheduler", cluster.scheduler_address).out == alone.out
