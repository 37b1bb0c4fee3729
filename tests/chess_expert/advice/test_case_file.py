"""Retrieving and adapting cases, and the user's file of them."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from chess_expert import Expert
from chess_expert.advice.endings.case_file import CaseFile
from inference import Engine
from kb.errors import HornbookError
from kb.terms import compound

AGAINST_PAWN = "8/8/8/4k3/8/2p5/8/QR4K1 w - - 0 1"
LEARNT = "case([1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 1], [win(pawn), play(queen_and_rook)])."


def cases_told(advice):
    reasons = (reason for each in advice.suggestions for reason in each.reasons)
    return [reason.text for reason in reasons if reason.idea == "known_case"]


def case_file(path):
    engine = Engine()
    engine.tell("method", "rook", ["rook"], "words")
    return CaseFile(path, engine, "user")


def rook_against(pawns):
    return compound("case", [1, 0, 1, 0, 0, 0], [1, 0, 0, 0, 0, pawns], [compound("play", "rook")])


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        (AGAINST_PAWN, "a lone king: win the pawn, then mate as with queen and rook."),
        ("8/8/4k3/8/8/3K4/R7/7N w - - 0 1", "mate as with the rook, with a knight to spare."),
        ("7k/8/8/8/3n4/8/K7/3q4 b - - 0 1", "the known case of a queen against a lone king"),
    ],
)
def test_the_advice_says_how_a_case_was_adapted(expert, fen, words):
    advice = expert.advise(fen, search=False)
    assert words in cases_told(advice)[0]
    assert words in str(advice)


def test_no_case_is_forced_on_a_level_ending(expert):
    assert not cases_told(expert.advise("3r3k/8/8/8/8/8/8/K3R3 w - - 0 1", search=False))


def test_further_cases_stand_by_with_other_moves(expert):
    told = cases_told(expert.advise("8/8/4k3/8/8/8/1R6/Q4K1N w - - 0 1", search=False))
    assert "a queen and a rook against" in told[0]
    assert len(set(told)) > 1


def test_the_next_case_is_searched_beside_the_nearest(expert):
    advice = expert.advise("8/5r2/8/4P3/KQ6/6k1/8/8 w - - 0 1", depth=2)
    told = cases_told(advice)
    assert "case of a queen against" in told[0]
    assert any("case of a pawn against" in each for each in told[1:])
    assert all(each.score for each in advice.suggestions)


def test_a_confirmed_case_is_kept_once_and_used_later(tmp_path):
    path = tmp_path / "mine.pl"
    learner = Expert(cases=path)
    learner.advise(AGAINST_PAWN, search=False)
    assert "cases_format(1)." in path.read_text()
    assert LEARNT not in path.read_text()
    learner.advise(AGAINST_PAWN, depth=4)
    later = Expert(cases=path).advise(AGAINST_PAWN, depth=4)
    assert path.read_text().count(LEARNT) == 1
    assert cases_told(later)[0].startswith("This is your own case")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_users_lines_are_kept(tmp_path, encoding):
    path = tmp_path / "mine.pl"
    own = "seen(réti).\r\n% no line end".encode(encoding)
    path.write_bytes(own)
    assert case_file(path).add(rook_against(1))
    assert path.read_bytes().startswith(own)
    assert not case_file(path).add(rook_against(1))


def test_writers_at_the_same_time_lose_nothing(tmp_path):
    path = tmp_path / "mine.pl"
    files = [case_file(path) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        added = list(pool.map(lambda n: files[n].add(rook_against(n // 2)), range(8)))
    assert sum(added) == path.read_text().count("\ncase(") == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cases_format(2).", "mine.pl:1:1: .*format 1 only"),
        ("\ncase([1, 0, 1", "mine.pl:2:"),
        ("case([1, 0], [1, 0], [play(rook)]).", "mine.pl:1:.: material is six counts"),
        ("case([1,0,1,0,0,0], [1,0,0,0,0,0], [play(rock)]).", "the last step is play"),
        ("case([1,0,1,0,0,0], [1,0,0,0,0,0], [win(X), play(rook)]).", "win\\(Kind\\)"),
        ("case(krk).", "a case is a fact"),
        ("cse([], [], []).", "did you mean case/3"),
        ("\x00\x01\x02\x03\x00\x00\x07", "mine.pl"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, text, message):
    path = tmp_path / "mine.pl"
    path.write_text(text)
    with pytest.raises(HornbookError, match=message):
        case_file(path)
    assert path.read_text() == text


@pytest.mark.parametrize(("name", "message"), [(".", "not a regular"), ("no/a.pl", "cannot write")])
def test_an_impossible_place_is_refused(tmp_path, name, message):
    with pytest.raises(HornbookError, match=message):
        case_file(tmp_path / name)
