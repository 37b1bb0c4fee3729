"""The point of a move and the difference between two, from a position to the printed advice."""

import pytest

from chess_expert.advice.views.paragraphs import critique, sections

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
NODES = 40_000
GOES_ON = """
% @reason Piece gets ready to go to Square.
explain(Position, Move, second_step, goes_on(Square), 2000) :-
    step(Position, Move, 1, _Before, Piece, _Victim),
    step(Position, Move, 3, Piece, piece(_, _, Square), _Taken).
"""


@pytest.mark.parametrize(
    ("fen", "said", "unsaid"),
    [
        ("4r3/1k6/pp3Br1/1b2P2p/3R1p2/P1R2P2/1P4PP/6K1 b", "runs into mate", "Caution"),
        ("3rR1k1/bp3pp1/p1p2n1p/5q2/5B2/1PN4P/1PPQ1PP1/R5K1 b", "material is level", "wins a"),
        ("r1b1kbnr/pp4pp/5p2/2q5/2Npp3/3B1N2/P1PB1PPP/1R1QK2R w Kkq", "pins the pawn", "guards"),
        ("8/8/8/2Kp4/3P4/5k2/8/8 b", "zugzwang", "no simple"),
        ("4r2k/p3q2p/1p3Q2/2p5/2P5/1P4R1/P3r1PP/2K2R2 b", "Qxf6. That answers the check", "f1"),
    ],
)
def test_the_point_is_what_the_line_shows(expert, fen, said, unsaid):
    text = expert.advise(fen, nodes=NODES).best.text
    assert said in text
    assert unsaid not in text


def test_a_bad_move_is_not_praised_and_its_refutation_is_named(expert):
    advice = expert.advise("5rk1/R3Rp2/6p1/3K3p/7P/8/8/8 b", nodes=NODES, move="f5")
    asked = advice.to_json()["asked"]
    assert (asked["point"], asked["cause"]["idea"]) == (None, "opens_line")
    assert "mate in 3" in asked["refutation"]["text"]
    assert critique(advice).remarks[0][1] == advice.asked.cause


def test_the_better_move_is_told_by_what_it_does_to_the_reply(expert):
    advice = expert.advise("5r1k/5r2/2b2RQp/1p1p2p1/1q4P1/8/8/1B3R1K b", nodes=NODES, move="Rxf6")
    text = str(critique(advice))
    assert "takes the bishop on b1, without which there is no Qh7#" in text
    assert "loses the queen" not in text


def test_the_point_comes_first_and_at_most_two_reasons_follow(expert):
    advice = expert.advise("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d4 exd4", nodes=NODES)
    data = advice.to_json()
    assert data["best"]["point"] == advice.best.remarks[0][1].to_json()
    for each in data["suggestions"]:
        assert each["point"] in (None, each["reasons"][0])
    for section in sections(advice):
        assert sum(bool(idea) for _, idea in section.remarks) <= 3


def test_with_no_reason_the_advice_says_so_and_shows_the_line(taught):
    silent = taught(":- disable(fork).\n:- disable(winning_attack).\n:- disable(manoeuvre).")
    best = silent.advise(FORK, depth=5).best
    assert best.point is None
    assert "no simple reason" in best.text
    assert "2. Nxb7 wins the rook" in best.text


@pytest.mark.parametrize(
    ("check", "point", "holds"),
    [
        ("", "second_step", None),
        (
            "bears_out(P, M, goes_on(S)) :- step(P, M, 3, _, piece(_, _, S), _).",
            "second_step",
            True,
        ),
        ("bears_out(_, _, goes_on(a1)).", "fork", True),
    ],
)
def test_a_user_can_explain_and_add_a_claim(taught, check, point, holds):
    advice = taught(GOES_ON + check).advise(FORK, depth=5, why=True)
    assert (advice.best.point.idea, advice.best.point.holds, advice.notes) == (point, holds, ())
    assert advice.best.point.proof


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("explain(_, _, bad, none, 1) :- repeat, fail.", "loops"),
        ("criticise(_, _, bad, none, 1) :- throw(oops).", "oops"),
        ("explain(_, _, bad, mine, 1).  bears_out(_, _, mine) :- throw(oops).", "oops"),
        ("explain(P, _, bad, none, 1) :- score(P, _, _).", "must be asked about a move"),
        ("suggest(P, M, bad, none, 1) :- best_move(P, M).", "cannot ask the search"),
    ],
)
def test_a_faulty_explaining_rule_costs_a_note(taught, rule, cause):
    advice = taught(rule).advise(FORK, depth=4, time=0.6, move="Kd1")
    [note] = advice.notes
    assert "mine.pl:1: " in note
    assert cause in note
    assert advice.best.point.idea == "fork"


def test_advice_does_not_depend_on_what_was_asked_before(expert):
    position = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 h6"
    first = str(expert.advise(position, nodes=5000, move="Qb3"))
    expert.advise(FORK, nodes=5000)
    assert str(expert.advise(position, nodes=5000, move="Qb3")) == first
