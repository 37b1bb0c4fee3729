"""The pipeline: suggestions, verdicts, claims and the words for them."""

import chess
import pytest

from chess_expert import PositionError, advise
from chess_expert.advice.verify import verdict_on
from chess_expert.search.scores import Line
from kb.errors import HornbookError

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
POISONED = "4r1k1/5ppp/8/3n4/8/8/5PPP/3R2K1 w - - 0 1"  # Rxd5 allows mate on the back rank
MATE_IN_ONE = 31999


def test_a_fork_is_suggested_confirmed_and_worded():
    advice = advise(FORK, depth=5)
    assert (advice.best.san, advice.best.origin) == ("Nd6+", "rules")
    assert advice.suggestions[0].verdict == "confirmed"
    assert advice.suggestions[0].gain >= 500
    assert advice.suggestions[0].reasons[0].holds is True
    assert advice.best.text.startswith("Play Nd6+. The knight forks the king on e8 and the rook")
    assert advice.best.text.endswith("2. Nxb7 wins the rook.")


def test_a_refuted_idea_comes_with_the_reply_and_the_rules_reason_for_it(expert):
    advice = expert.advise(POISONED, depth=4, move="Rxd5")
    greedy = advice.asked
    assert (greedy.san, greedy.verdict, greedy.score.mate) == ("Rxd5", "refuted", -1)
    assert greedy.reasons[0].holds is False
    assert greedy.refutation.idea == "mate_in_1"
    assert "Refuted by Re1#" in str(advice)


def test_a_move_that_only_the_search_found_is_labelled_so(expert, monkeypatch):
    monkeypatch.setattr(expert._rulebook, "rules", [])
    best = expert.advise("kbK5/pp6/1P6/8/8/8/8/R7 w", depth=4).best
    assert (best.san, best.origin, best.score.mate) == ("Ra6", "search", 2)
    assert best.point is None


@pytest.mark.parametrize("position", [FORK, POISONED, "1. e4 e5 2. Nf3 f6"])
def test_suggestions_are_the_same_with_or_without_search(expert, position):
    alone, checked = expert.advise(position, search=False), expert.advise(position, depth=3)
    assert 0 < len(alone.suggestions) <= 8
    assert [(each.move, each.gain) for each in alone.suggestions] == [
        (each.move, each.gain) for each in checked.suggestions
    ]
    assert alone.best.move == alone.suggestions[0].move
    assert {each.verdict for each in alone.suggestions} == {"unchecked"}
    assert {reason.holds for each in alone.suggestions for reason in each.reasons} == {None}


def test_with_no_idea_and_no_search_there_is_still_a_move(expert, taught):
    position = "4k3/p7/8/8/8/8/P7/4K3 w"
    seen = expert.advise(position, search=False).suggestions
    ideas = {reason.idea for each in seen for reason in each.reasons}
    silenced = taught("".join(f":- disable({idea}).\n" for idea in ideas))
    advice = silenced.advise(position, search=False)
    assert advice.suggestions == ()
    assert "No idea applies" in advice.best.text


def test_too_few_nodes_leave_the_suggestions_unchecked(expert):
    advice = expert.advise(chess.Board(), nodes=1)
    assert advice.suggestions[0].verdict == "unchecked"
    assert "too few nodes" in advice.notes[0]


def test_a_users_own_move_is_judged_without_joining_the_suggestions(expert):
    advice = expert.advise("1. e4 e5 2. Nf3 Nc6", depth=4, move="Nxe5")
    assert advice.asked.verdict == "refuted"
    assert advice.asked.refutation.idea == "hanging_piece"
    assert "loses a knight for a pawn" in advice.asked.finding
    assert "Nxe5" not in [each.san for each in advice.suggestions]


@pytest.mark.parametrize(
    ("position", "result", "winner"),
    [
        ("1. f3 e5 2. g4 Qh4#", "checkmate", "black"),
        ("7k/5Q2/8/8/8/8/8/K7 b", "stalemate", None),
        ("7k/8/8/8/8/8/8/KB6 w", "insufficient_material", None),
        ("7k/8/8/8/8/8/8/KR6 w - - 150 99", "seventyfive_moves", None),
        ("Nf3 Nf6 Ng1 Ng8 " * 4, "fivefold_repetition", None),
    ],
)
def test_a_finished_game_has_a_result_and_no_best_move(expert, position, result, winner):
    advice = expert.advise(position)
    assert (advice.best, advice.result, advice.winner) == (None, result, winner)


@pytest.mark.parametrize("board", [chess.Board(None), chess.Board("B6b/8/8/8/2K5/5k2/8/b6B b")])
def test_an_impossible_board_is_refused(expert, board):
    with pytest.raises(PositionError, match="impossible position"):
        expert.advise(board)


@pytest.mark.parametrize(
    "limit", [{"time": 0}, {"time": float("nan")}, {"depth": 0}, {"depth": 65}, {"nodes": 0}]
)
def test_a_senseless_limit_is_refused(expert, limit):
    with pytest.raises(HornbookError, match="must be"):
        expert.advise(FORK, **limit)


@pytest.mark.parametrize(
    ("value", "best", "verdict"),
    [
        (0, 21, "confirmed"),
        (0, 22, "playable"),
        (0, 110, "playable"),
        (0, 111, "refuted"),
        (1500, 2500, "confirmed"),
        (2500, MATE_IN_ONE, "playable"),
        (MATE_IN_ONE - 2, MATE_IN_ONE, "confirmed"),
    ],
)
def test_verdicts_go_by_winning_chance(value, best, verdict):
    assert verdict_on(chess.Board(), Line((), value), Line((), best)) == verdict
