"""The repertoire, tables of openings and Polyglot books."""

import io
import re
import struct

import chess
import chess.pgn
import chess.polyglot
import pytest

from chess_expert import Expert, PositionError
from chess_expert.advice.openings.book import bundled_lines, load_index

NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"
SHUFFLE = " Be2 Nc6 Bf1 Nb8"
TABLE = """eco\tname\tpgn
A00\tAmar Opening\t1. Nh3
A00\tAmar Opening: Paris Gambit\t1. Nh3 d5 2. g3 e5 3. f4
C60\tRuy Lopez: Cozio Defense\t1. e4 e5 2. Nf3 Nc6 3. Bb5 Nge7
"""


def board_after(moves):
    game = chess.pgn.read_game(io.StringIO(moves))
    assert game.errors == []
    return game.end().board()


def name_of(expert, position):
    opening = expert.advise(position, search=False).opening
    return opening and opening.name


def book_of(path, *entries):
    """Write a book of (moves so far, move, weight)."""
    rows = []
    for moves, san, weight in entries:
        board = board_after(moves)
        move = board.parse_san(san)
        target = chess.H1 if san == "O-O" else move.to_square
        rows.append((chess.polyglot.zobrist_hash(board), move.from_square << 6 | target, weight, 0))
    path.write_bytes(b"".join(struct.pack(">QHHI", *row) for row in sorted(rows)))
    return path


def test_every_line_is_legal_and_names_a_position_of_its_own():
    lines = bundled_lines()
    for line in lines:
        text = f"{line.moves} {line.sequel}"
        written = re.sub(r"\d+\. ", "", text).split()
        assert len(board_after(text).move_stack) == len(written), line.name
        assert re.fullmatch(r"[A-E]\d\d", line.eco), line.name
        assert line.white
        assert line.black
    assert len({board_after(line.moves).epd() for line in lines}) == len(lines) >= 100


@pytest.mark.parametrize(
    ("position", "name"),
    [
        (chess.STARTING_FEN, None),
        ("1. a3", None),
        ("1. e4 c5", "Sicilian Defense"),
        (NAJDORF.removesuffix(" a6"), "Sicilian Defense: Modern Variations, Main Line"),
        (NAJDORF, "Sicilian Defense: Najdorf Variation"),
        (board_after(NAJDORF).fen(), "Sicilian Defense: Najdorf Variation"),
        ("1. c4 e6 2. Nc3 Nf6 3. d4 Bb4", "Nimzo-Indian Defense"),
        ("1. Nf3 Nc6 2. e4 e5 3. Bb5", "Ruy Lopez"),
        (board_after("1. e4 e6 2. d4 d5 3. e5 c5").fen(), "French Defense: Advance Variation"),
        (NAJDORF + " 6. h3 e6 7. g4 Be7 8. Bg2", "Sicilian Defense: Najdorf Variation"),
        (NAJDORF + " h3 e6" + SHUFFLE * 3, None),
    ],
)
def test_a_position_has_the_name_that_it_has_reached(expert, position, name):
    assert name_of(expert, position) == name


def test_the_opening_line_is_advised_with_its_name_and_plan(expert):
    advice = expert.advise("1. e4 e5 2. Nf3 Nc6", depth=4)
    assert (advice.best.san, advice.best.origin) == ("Bb5", "book")
    assert "the Ruy Lopez, where White plans to" in advice.best.text
    opening = advice.to_json()["opening"]
    assert opening["eco"] == "C44"
    assert re.fullmatch(r"White plans to .*\. Black plans to .*\.", opening["plan"])
    assert "Opening: King's Knight Opening: Normal Variation (C44)." in str(advice)


def test_past_the_book_a_plan_is_only_the_usual_one(expert):
    opening = expert.advise(NAJDORF + " 6. h3 e6", search=False).opening
    assert opening.plan.startswith("White's usual plan in this opening is to fight for d5")


def test_a_main_line_may_offer_a_pawn(expert):
    assert expert.advise("1. d4 d5", search=False).best.san == "c4"


def test_the_book_can_be_switched_off(taught):
    assert taught(":- disable(opening_line).").advise("1. e4", depth=3).best.origin != "book"


def test_a_users_lines_come_first(taught):
    expert = taught('opening("B00", "Owen", "1.e4 b6", "2.d4 Bb7", "take the centre", "hit e4").')
    advice = expert.advise("1. e4", search=False, move="b6")
    assert advice.asked.reasons[0].text == "b6 leads to the Owen, where Black plans to hit e4."
    assert advice.notes == ()
    assert expert.advise("1. d4 b6 2. e4", search=False).best.san == "Bb7"
    assert name_of(expert, "1. e4 c5") == "Sicilian Defense"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('opening(a, "X", "1. e4", "e4", "", "").', "mine.pl:1: in X, at move 1: e4 is illegal"),
        ('opening(a, "X", [e4], "", "", "").', "mine.pl:1: an opening is a fact of six"),
        ('opening(a, "X", "", "e4", "", "").', "mine.pl:1: X has no moves"),
    ],
)
def test_a_bad_line_is_refused(taught, text, message):
    with pytest.raises(PositionError, match=message):
        taught(text)


def test_a_table_adds_names_and_keeps_the_plans(tmp_path):
    (tmp_path / "t.tsv").write_text(TABLE + TABLE)
    expert = Expert(openings=tmp_path / "t.tsv")
    assert name_of(expert, "1. Nh3 d5 2. g3 e5") == "Amar Opening"
    assert expert.advise("1. Nh3", search=False).opening.plan is None
    cozio = board_after("1. e4 e5 2. Nf3 Nc6 3. Bb5 Nge7").fen()
    opening = expert.advise(cozio, search=False).opening
    assert opening.name == "Ruy Lopez: Cozio Defense"
    assert "c3 and d4" in opening.plan


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a header"),
        ("\0\0\0book", "it is not text; the `openings` option takes a table"),
        ("1. e4 e5 *\n", "needs a header"),
        ("eco\tname\tpgn\n", "has no openings"),
        (TABLE + "A00\tOdd\n", "t.tsv:5: the row has no moves"),
        (TABLE + "A00\tOdd\t1. e4 e5 2. Ke3\n", "t.tsv:5: in Odd, at move 2: Ke3 is illegal"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, text, message):
    (tmp_path / "t.tsv").write_text(text)
    with pytest.raises(PositionError, match=message):
        load_index([], tmp_path / "t.tsv")


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    fresh = load_index([], None)
    assert load_index([], None) == fresh
    (file,) = tmp_path.rglob("*.v1")
    file.write_bytes(file.read_bytes().replace(b"Najdorf", b"Nonsense"))
    assert load_index([], None) == fresh
    monkeypatch.setenv("XDG_CACHE_HOME", str(file))
    assert load_index([], None) == fresh


def test_a_book_is_followed_unless_the_search_refutes_it(tmp_path):
    italian, scholar = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5", "1. e4 e5 2. Bc4 Nc6 3. Qh5"
    entries = ("1. e4", "e5", 9), ("1. e4", "c5", 2), (italian, "O-O", 1), (scholar, "Nf6", 5)
    expert = Expert(book=book_of(tmp_path / "b.bin", *entries))
    for position, san in (("1. e4", "e5"), (italian, "O-O")):
        best = expert.advise(position, depth=4).best
        assert (best.san, best.origin) == (san, "book")
    advice = expert.advise(scholar, depth=4, move="Nf6")
    assert "book_move" in [reason.idea for reason in advice.asked.reasons]
    assert advice.best.san != "Nf6"
    assert advice.best.origin != "book"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "no such file"),
        (b"", "it is empty"),
        (TABLE.encode(), "it is text"),
        (bytes(20), "cut short"),
        (b"\xff" + bytes(31), "not a Polyglot book"),
    ],
)
def test_a_bad_book_is_refused(tmp_path, data, message):
    if data is not None:
        (tmp_path / "b.bin").write_bytes(data)
    with pytest.raises(PositionError, match=f"b.bin: .*{message}"):
        Expert(book=tmp_path / "b.bin")
