"""The files that a release stored open whole. tests/stored/README.md says how each was made."""

import json
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parent.parent / "stored" / "0.1.0"


@pytest.fixture(autouse=True)
def copies(warm_folder):
    shutil.copytree(STORED, warm_folder, dirs_exist_ok=True)


@pytest.fixture
def answers(hornbook):
    """Return a goal's answers as they print, without the names of its variables."""

    def ask(goal, source):
        outcome = hornbook("query", goal, source)
        assert outcome.status in (0, 1), outcome.err
        return [line.removeprefix("X = ") for line in outcome.out.splitlines() if line != "false"]

    return ask


@pytest.fixture
def rows(hornbook):
    """Return a goal's answers as lists of JSON's values, in which 2 and 2.0 are equal."""

    def ask(goal, source):
        outcome = hornbook("query", goal, source, "--format", "json")
        assert outcome.status == 0, outcome.err
        return [list(json.loads(line).values()) for line in outcome.out.splitlines()]

    return ask


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("X likes tea and 'crème brûlée'", ["zoë"]),
        ("'Ann Lee' likes twice(X)", ["knock"]),
        ("current_op(X, xfx, likes)", ["700"]),
        ("visited(X)", []),
        ("edge(_A, _B), X = [_A, _B]", ["[a, b]", "[b, c]", "[c, a]"]),
        ("findall(_To, path(a, _To), _All), msort(_All, X)", ["[a, b, c]"]),
        (
            r"""motto("Grüße, \"世界\"\n", 'it''s \\ 🙂', X, '', "", [], '[]', {x, y})""",
            ["[97, 98]"],
        ),
        ("member(_N, [half, tenth, below]), number_of(_N, X)", ["0.5", "0.1", "-7"]),
        ("number_of(X, _N), _N =:= 2", ["whole"]),
        ("number_of(X, _N), _N =:= 1.5e-10", ["tiny"]),
        ("number_of(X, _N), _N * 3 =:= 1", ["third"]),
        ("number_of(large, X)", ["123456789012345678901234567890"]),
        (
            "shape(-(1), -(a), -(1, -(2, 3)), :-(a, (b, c)), [x, y|z], X, 'hello world'(1))",
            ["date(2026, 12, 31)"],
        ),
        ("same(a, X, b)", ["a"]),
        ("member(_N, [5, 50, 500, 5000]), size(_N, X)", ["small", "medium", "large"]),
        ("phrase(greeting, X)", ["[hello, world]"]),
        ("retract(stock(X, _))", ["first", "second"]),
        ("raining, X = wet", ["wet"]),
    ],
)
def test_a_saved_knowledge_base(answers, goal, expected):
    assert answers(goal, "plain.pl") == expected


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        (
            "reading(_Name, X), _Name \\== third",
            ["0.1", "0.35", "1.75", "1234567890.0123456789", "0.2", "-0.07"],
        ),
        ("reading(third, _Third), X is _Third * 3", ["250"]),
        ("_ costs X", ["4.2", "0.1", "12"]),
        ("X costs _", ["café", "thé", '"gâteau"']),
        ("findall(_Share, share(_, _Share), _All), msort(_All, X)", ["[0.01, 0.42, 1.2]"]),
        ("both(X, _Other), X =:= _Other", ["0.25"]),
        ("member(X, [454, 455, 456]), affords(1300, X)", ["454", "455"]),
        ("scaled(3, X)", ["1.5"]),
        ("paid(X, _)", []),
    ],
)
def test_a_saved_knowledge_base_with_decimals(answers, goal, expected):
    assert answers(goal, "decimals.pl") == expected


def test_a_saved_knowledge_base_that_switches_decimals_on_and_off(answers):
    names = answers("rate(X, _) ; fee(X, _) ; tax(X, _)", "switched.pl")
    assert names == ["first", "second", "third", "fourth", "fifth", "sixth"]
    for name in ("rate", "fee", "tax"):
        assert answers(f"findall(_N, {name}(_, _N), X)", "switched.pl") == ["[0.1, 0.2]"]
    assert answers("aggregate_all(sum(_Fee), fee(_, _Fee), X)", "switched.pl") == ["0.3"]


@pytest.mark.parametrize(
    ("source", "goal"),
    [
        ("plain.pl", "number_of(_, X) ; size(50, X) ; X likes _ ; stock(X, _)"),
        ("decimals.pl", "reading(_, X) ; _ costs X ; scaled(3, X)"),
        ("switched.pl", "findall(_N, (rate(_, _N) ; fee(_, _N) ; tax(_, _N)), X)"),
    ],
)
def test_a_saved_knowledge_base_can_be_added_to(hornbook, answers, source, goal):
    before = answers(goal, source)
    assert hornbook(source, stdin=f":tell added(0.3)\n:save {source}\n").status == 0
    assert answers(goal, source) == before != []
    assert answers("added(X)", source) == ["0.3"]


def test_an_interviews_answers(hornbook):
    outcome = hornbook("interview", "inputs/clinic.pl", "--answers", "answers.pl")
    assert outcome.status == 0
    assert r"seen('Zoë O\'Neil', 41, 38.6, 'lower back', cough) (certainty 0.6)" in outcome.out
    assert "It hangs on: Weight?" in outcome.out


def test_cups(hornbook):
    game = ("game", "learn", "nim", "--set", "piles=3,2", "--set", "misere", "--format", "json")
    outcome = hornbook(*game, "--cups", "cups.pl", "--games", "1", "--seed", "1")
    cups = {
        (*cup["state"]["args"][0], cup["player"]): [action["args"] for action in cup["actions"]]
        for cup in json.loads(outcome.out)["cups"]
    }
    assert len(cups) == 18
    assert cups[3, 2, "first"] == [[1, 1]]
    assert cups[3, 1, "second"] == [[1, 3]]
    assert cups[1, 1, "second"] == [[1, 1], [2, 1]]


@pytest.mark.parametrize(
    ("fen", "plan"),
    [
        ("8/8/4k2p/8/8/3K4/R7/Q7 w", "win the pawn, then mate as with queen and rook"),
        ("8/8/4k1n1/8/8/3K4/8/Q7 w", "win the knight, then mate as with"),
        ("8/7p/4k1b1/8/8/2K5/R7/R7 w", "win the bishop, then win the pawn, then mate as with two"),
    ],
)
def test_chess_cases(hornbook, folder, fen, plan):
    outcome = hornbook("chess", "advise", fen, "--cases", "cases.pl", "--no-search")
    [own] = [line for line in outcome.out.splitlines() if "your own case" in line]
    assert plan in own
    assert (folder / "cases.pl").read_bytes() == (STORED / "cases.pl").read_bytes()


def json_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("output", "options"), [("half.pgn", ()), ("coached.pgn", ("--rules", "inputs/coach.pl"))]
)
def test_a_half_finished_review(hornbook, folder, output, options):
    review = ("chess", "review", "inputs/games.pgn", "--nodes", "5000", "--format", "json")
    outcome = hornbook(*review, *options, "-o", output, "--resume")
    assert outcome.status == 0
    assert "2 of the games done" in outcome.err
    games = json_lines(folder / output)
    assert [game["moves"][-1]["san"] for game in games] == ["Qxf7#", "d3", "Kxd5", "Qh4#"]
    kept = [entry["review"] for entry in json_lines(STORED / f"{output}.resume")[1:]]
    for game, stored in zip(games[:2], kept, strict=True):
        for move, stored_move in zip(game["moves"], stored["moves"], strict=True):
            assert stored_move.items() <= move.items()
    assert not list(folder.glob(f"{output}.*"))


def test_a_half_finished_review_becomes_pgn_and_a_page(hornbook, folder):
    review = ("chess", "review", "inputs/games.pgn", "--nodes", "5000", "--player", "Bo")
    shutil.copy("half.pgn.resume", "half.html.resume")
    for output in ("half.pgn", "half.html"):
        assert hornbook(*review, "-o", output, "--resume").status == 0
        assert "delivers checkmate: the king on e8" in (folder / output).read_text("utf-8")


def test_a_review_as_pgn(hornbook):
    again = hornbook("chess", "review", "review.pgn", "--nodes", "500", "--format", "json")
    games = [json.loads(line) for line in again.out.splitlines()]
    for game, stored in zip(games, json_lines(STORED / "review.jsonl"), strict=True):
        assert game["tags"] == stored["tags"] | {"Annotator": "Hornbook"}
        assert game["fen"] == stored["fen"]
        assert [move["san"] for move in game["moves"]] == [move["san"] for move in stored["moves"]]
    kept = hornbook("chess", "review", "review.pgn", "--nodes", "500").out
    assert "An early queen." in kept
    assert "3... Qe7 4. Qd1 Qc5 5. b3 b5 6. Bd3 (-0.59)." in kept


def test_an_unfinished_game(hornbook, folder):
    play = ("chess", "play", "played.pgn", "-o", "played.pgn", "--nodes", "500", "--no-warnings")
    assert hornbook(*play, stdin="Bb5\nquit\n").status == 0
    game = " ".join((folder / "played.pgn").read_text("utf-8").split())
    assert game.count('[White "Zoë"] [Black "Hornbook (full)"]') == 1
    assert "1. e4 e5 { e5 is the main line" in game
    assert "2. Nf3 Nc6 {" in game
    assert "3. Bb5" in game


SALES = [
    "[café, 3, 4.2, date(2026, 12, 31)]",
    """['tea, "green"', -2, 12, date(1901, 5, 3)]""",
    "['=1+1', 0, 0.07, date(2000, 2, 29)]",
]


@pytest.mark.parametrize("source", ["export.db", "export.pl"])
def test_an_export_with_every_type_of_column(answers, rows, source):
    def column(place):
        return answers(f"functor(_Item, item, 9), call(_Item), arg({place}, _Item, X)", source)

    assert column(1) == ["café", "'007'", "'=1+1'"]
    assert column(2) == [r'"Café \"noir\""', '"12"', r'"a,b\nc"']
    assert column(3) == ["3", "-2", "9007199254740993"]
    assert column(4) == ["4.2", "12", "-0.07"]
    numbers = rows("item(_, _, _, _, Weight, Size, _, _, _)", source)
    assert numbers == [[1.5, 1], [2.5e-7, 2.5], [10**22, 3]]
    assert column(7) == ["1234567890.0123456789", "0.1", "123456789012345678901234567890"]
    assert column(8) == ["date(2026, 12, 31)", "date(1901, 5, 3)", "date(2000, 2, 29)"]
    assert answers("""item(X, _, _, _, _, _, _, _, box([a, 'B c'], "s"))""", source) == ["café"]
    assert answers("item('007', _, _, _, _, _, _, _, _Third), X is _Third * 3", source) == ["1"]
    assert answers("item(X, _, _, _, _, _, _, _, '')", source) == ["'=1+1'"]
    assert answers("debt(X, blank(_), 4.2, date(2026, 12, 31))", source) == ["ann"]
    assert answers("debt(X, late, blank(_), blank(_))", source) == ["bo"]
    sale = "sale_4" if source == "export.db" else "sale"
    assert answers(f"{sale}(_A, _B, _C, _D), X = [_A, _B, _C, _D]", source) == SALES
    assert answers("sale(X) ; returned(X)", source) == ["café"]


def test_an_exported_table_can_be_replaced(hornbook, answers):
    assert hornbook("export", "sale/1", "new.pl", "-o", "export.db", new="sale(tea).").status == 0
    assert answers("sale(X)", "export.db") == ["tea"]
    assert answers("sale_4(_, X, _, _)", "export.db") == ["3", "-2", "0"]


@pytest.mark.parametrize("source", ["sale.csv", "sale.tsv", "sale.json", "sale.jsonl"])
def test_a_plain_export(answers, rows, source):
    assert answers("sale(X, _, _, _)", source) == ["café", """'tea, "green"'""", "'=1+1'"]
    assert rows("sale(_, Count, Price, _)", source) == [[3, 4.2], [-2, 12], [0, 0.07]]
    days = answers("sale(_, _, _, X)", source)
    assert days == ["date(2026, 12, 31)", "date(1901, 5, 3)", "date(2000, 2, 29)"]
