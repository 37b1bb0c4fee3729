"""Wins, draws and losses in advice and reviews, and verdicts that have not settled."""

import random

import chess
import pytest

from benchmarks.chess_endings import random_position
from chess_expert import review_games
from chess_expert.advice.line_wording import Upshot
from chess_expert.advice.verify import Verification, verdict_on
from chess_expert.search.analysis import Analysis
from chess_expert.search.constants import Value
from chess_expert.search.endings.outcomes import known_results
from chess_expert.search.scores import Line

OPPOSITION = "8/8/4k3/8/4K3/8/4P3/8 w - - 0 1"
LIMITS = [{"search": False}, {"depth": 1}, {"nodes": 1}, {"nodes": 3000}]


@pytest.mark.parametrize("limit", LIMITS)
def test_a_move_is_judged_by_the_result_that_it_keeps(expert, limit):
    advice = expert.advise(OPPOSITION, move="Kd3", **limit)
    fields = advice.to_json()
    assert (fields["outcome"], fields["best"]["san"], advice.best.outcome) == ("win", "e3", "win")
    assert (fields["asked"]["outcome"], fields["asked"]["verdict"]) == ("draw", "refuted")
    assert advice.asked.finding.startswith("It only draws, where e3 wins.")
    assert "10. " not in str(advice) + advice.to_html()


@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        ("R1k5/8/2K5/8/8/8/8/8 b", "loss"),
        ("k7/1R6/2K5/8/8/8/8/8 b", "draw"),
        ("4k3/8/8/8/8/8/8/4K2R b K", "loss"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 90 90", "draw"),
        ("1k6/P7/8/1K6/8/4B3/8/8 b", "draw"),  # Kc8 is not known, but Black cannot win
        ("8/Pk6/8/1K6/8/4B3/8/8 w", "draw"),
        ("8/8/3k4/8/3r4/4K3/4P3/8 w", "win"),
        ("8/8/3k4/3r4/8/3K4/3Q4/8 w", None),  # the search's 0 is no proof
        ("6k1/5ppp/8/8/8/8/8/R5K1 w", "win"),
        (chess.STARTING_FEN, None),
    ],
)
def test_an_outcome_needs_no_search(expert, fen, outcome):
    assert (
        expert.advise(fen, search=False).outcome == expert.advise(fen, depth=3).outcome == outcome
    )


def test_a_mate_that_the_search_finds_is_certain(expert):
    fen = "k7/7p/2K5/8/8/8/8/6RR w"
    assert expert.advise(fen, search=False).outcome is None
    assert expert.advise(fen, depth=4).outcome == "win"
    lost = expert.advise("k7/7p/1K6/8/8/8/8/6RR b", depth=4, move="h6")
    assert (lost.outcome, lost.asked.outcome) == ("loss", "loss")


@pytest.mark.parametrize(("clock", "outcome"), [(91, "win"), (92, None)])
def test_a_mate_is_not_certain_if_fifty_moves_may_come_first(clock, outcome):
    board = chess.Board(f"k7/7p/8/8/8/2K5/8/6RR w - - {clock} 90")
    line = Line((board.parse_san("Rg7"),), Value.MATE - 9)
    assert known_results(board).with_search(Analysis(line, {}, 9, 0)).outcome == outcome


def test_a_third_repetition_gives_up_the_win(expert):
    board = chess.Board("8/8/4k3/8/8/3K4/R7/8 w - - 0 1")
    for san in ["Ra1", "Kf6", "Ra2", "Ke6"] * 2:
        board.push_san(san)
    asked = expert.advise(board, move="Ra1", search=False).asked
    assert asked.outcome == "draw"
    assert "by repetition" in asked.finding


@pytest.mark.parametrize(("piece", "limit"), [("P", LIMITS[0]), ("R", LIMITS[1])])
def test_advice_that_is_followed_mates_when_it_said(expert, piece, limit):
    rng = random.Random(2)
    while known_results(board := random_position(piece, True, True, rng)).outcome != "win":
        pass
    for moves in range(expert.advise(board, **limit).best.score.mate, 0, -1):
        best = expert.advise(board.fen(), **limit).best
        assert best.score.mate == moves
        for move in best.line[:2]:
            board.push(move)
    assert board.is_checkmate()


def test_a_dead_draw_has_no_plan_and_no_score(expert):
    text = str(expert.advise("k7/8/P7/1K6/8/4B3/8/8 w", depth=3))
    assert "wrong bishop, the lone king cannot be driven from the corner. No move wins." in text
    assert "promotion" not in text
    assert "0.00" not in text


def test_a_review_tells_results():
    [review] = review_games(f'[FEN "{OPPOSITION}"]\n\n1. Kd3 Kd5 2. Ke3 Kd6 *', nodes=300)
    assert [move.mark for move in review.moves] == ["blunder", None, None, "blunder"]
    assert review.moves[0].text.startswith("Blunder. It only draws, where e3 wins.")
    assert review.moves[3].text.startswith("Blunder. It loses, where Ke5 draws.")


@pytest.mark.parametrize(("earlier", "verdict"), [(30, "confirmed"), (200, "playable")])
def test_a_falling_score_is_not_confirmed(earlier, verdict):
    board, move = chess.Board(), chess.Move.from_uci("e2e4")
    line = Line((move,), 30, depth=7)
    analysis = Analysis(line, {move: line}, 9, 0, {move: [earlier]})
    verification = Verification(analysis, known_results(board))
    found = verification.verdict(move)
    words = verification.finding(move, Upshot(board, line, "level", 1, 1))
    assert found == verdict
    assert "depth 7" in words
    assert words.startswith("Confirmed" if found == "confirmed" else "The search has not settled")


def test_a_loss_into_a_known_ending_is_chosen_over_a_quicker_mate():
    board = chess.Board("8/8/8/2Qk4/7K/8/6R1/8 b")
    known, take, step = known_results(board), board.parse_san("Kxc5"), board.parse_san("Ke4")
    lines = {take: known.line_of(take, None), step: Line((step,), 10 - Value.MATE)}
    verification = Verification(Analysis(lines[take], lines, 9, 0), known, [step, take])
    assert (verification.choice, verification.known.outcome) == (take, "loss")


def test_a_slower_win_is_not_refuted_in_an_ending():
    slow, mate = Line((), 350), Line((), Value.MATE - 21)
    lucena = chess.Board("1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1")
    assert verdict_on(lucena, slow, mate) == "playable"
    assert verdict_on(lucena, Line((), 100), mate) == "refuted"
    assert verdict_on(chess.Board(), slow, mate) == "refuted"


def test_a_line_names_the_fifty_move_rule_or_that_nothing_saves_the_game(expert):
    late = expert.advise("8/8/8/8/8/k7/6P1/4K2R w - - 99 120", move="Rh3+", depth=4)
    assert "by the fifty-move rule" in late.asked.finding
    lost = expert.advise("k7/8/1K6/8/8/8/p7/6RR b - - 0 1", depth=4)
    assert "nothing does much better" in lost.best.text
