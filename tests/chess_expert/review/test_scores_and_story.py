"""One score for each position, and what is made of the scores: marks, praise and the story."""

import gc
from dataclasses import replace
from itertools import pairwise
from multiprocessing import active_children

import chess
import chess.pgn
import pytest

from chess_expert import review_games
from chess_expert.advice.options import Knowledge
from chess_expert.advice.pipeline import rulebook_snapshot
from chess_expert.review.marks import mark_of, praise_of
from chess_expert.review.scoring import ScoredMove
from chess_expert.review.story import story_of
from chess_expert.search.scores import Line

OPERA = """1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6
9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7
16. Qb8+ Nxb8 17. Rd8# 1-0"""
FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"


@pytest.fixture(scope="module")
def opera():
    [review] = review_games(OPERA, nodes=5000)
    return review


def scored(start, moves, value, other):
    """Return the last of `moves` as if it were worth `value`, and the best other move `other`."""
    board = chess.Board(start)
    for san in moves.split():
        board.push_san(san)
    played = Line((board.pop(),), value)
    rival = Line((next(x for x in board.legal_moves if x != played.moves[0]),), other)
    return ScoredMove(board, played, played if value >= other else rival, rival)


def test_a_position_has_one_score(opera):
    for move, reply in pairwise(opera.moves):
        assert move.chance == pytest.approx(100 - reply.chance - reply.lost, abs=0.11)
        assert move.score.cp == (reply.best.score.cp and -reply.best.score.cp)
    assert all(x.lost == 0 if x.move == x.best.move else x.lost >= 0 for x in opera.moves)


def test_a_queen_sacrifice_is_praised_once_in_pgn(opera):
    assert opera.moves[30].praise == "sacrifice"
    assert "Qb8+ $1" in " ".join(opera.to_pgn().split())
    [again] = review_games(opera.to_pgn(), nodes=100)
    text = " ".join(again.to_pgn().split())
    assert text.count("The story:") == text.split("Qb8+ $1")[1].count("Well found") == 1


@pytest.mark.parametrize(
    ("start", "moves", "value", "best", "mark"),
    [
        (chess.STARTING_FEN, "h4", 0, 50, None),
        (chess.STARTING_FEN, "h4", 0, 60, "inaccuracy"),
        (chess.STARTING_FEN, "h4", 0, 120, "mistake"),
        (chess.STARTING_FEN, "h4", 0, 180, "blunder"),
        (chess.STARTING_FEN, "e4", 0, 60, None),  # theory
        (FORK, "Kd2", 350, 900, None),  # a slower win
        (FORK, "Kd2", 250, 900, "blunder"),
    ],
)
def test_marks_go_by_the_chance_lost(start, moves, value, best, mark):
    rulebook = rulebook_snapshot(Knowledge()).restore()
    assert mark_of(scored(start, moves, value, best), rulebook) == mark


@pytest.mark.parametrize(
    ("start", "moves", "other", "praise"),
    [
        (FORK, "Nd6+", 0, "only_move"),
        (FORK, "Nd6+", 250, None),  # others do nearly as well
        (chess.STARTING_FEN, "h4 d5 e4 dxe4", 0, None),  # it takes back on the square
        (chess.STARTING_FEN, "e4 e5 Nf3 Qg5 Nxg5", 0, None),
        (chess.STARTING_FEN, "e4 d6 Bb5+ Nd7", 0, None),
        (chess.STARTING_FEN, "e4 e5 Qh5 Nc6 Bc4 g6", 0, None),
        (chess.STARTING_FEN, "e4 h6 Bc4 a6 Bxf7+", 200, "sacrifice"),
        (chess.STARTING_FEN, "e4 h6 Bc4 a6 Bxf7+", 400, None),
    ],
)
def test_only_a_hard_move_is_praised(start, moves, other, praise):
    rulebook = rulebook_snapshot(Knowledge()).restore()
    assert praise_of(scored(start, moves, 300, other), rulebook) == praise


def story(review, chances, **tags):
    """Tell the start of a game as if White's chance had gone through `chances`."""
    game = chess.pgn.Game(tags)
    game.headers.setdefault("Result", "*")
    moves = []
    for move, pair in zip(review.moves, pairwise(chances), strict=False):
        before, after = pair if move.side == "white" else (100 - x for x in pair)
        mark = "blunder" if before - after >= 15 else None
        moves.append(replace(move, chance=after, lost=before - after, mark=mark))
    game.add_line(chess.Move.from_uci(move.move) for move in moves)
    return story_of(game, moves, None)


@pytest.mark.parametrize(
    ("chances", "words"),
    [
        ([50, 50, 50], "There was no turning point"),
        ([50, 50, 95, 50, 75], "It turned on 2...d6"),  # the larger blunder was paid back
        ([50, 50, 95, 55, 55], "The biggest swing came with 1...e5"),
        ([50, 50, 58, 58, 66], "No single mistake decided it, but White was on top from move 2"),
        ([90, 90, 95], "It never turned"),
    ],
)
def test_the_story_finds_the_turning_point(opera, chances, words):
    assert words in story(opera, chances)


@pytest.mark.parametrize(
    ("result", "how", "words"),
    [
        ("1-0", "Normal", "Black resigned after 1...e5, when White was winning."),
        ("0-1", "Time forfeit", "White lost on time after 1...e5, although White was winning."),
        ("1-0", "timelord won by resignation", "Black resigned"),
        ("1-0", "", "It ended in a win for White"),
        ("1/2-1/2", "Normal", "It was drawn after 1...e5, although White was winning."),
        ("*", "", "without a result"),
    ],
)
def test_the_story_ends_as_the_game_did(opera, result, how, words):
    assert words in story(opera, [50, 50, 90], Result=result, Termination=how)


def test_the_story_of_a_set_position_and_of_no_moves():
    text = '[FEN "7k/5Q2/6K1/8/8/8/8/8 w - - 0 1"]\n\n1. Qe6 1/2-1/2\n\n[White "Bye"]\n\n1-0\n'
    stalemate, bye = review_games(text, nodes=500)
    assert stalemate.story.startswith("Play began from a set position, in which White was winning.")
    assert stalemate.to_json()["story"].endswith("1.Qe6 gave stalemate.")
    assert bye.story == ""


def test_an_iterator_that_is_dropped_ends_its_workers_at_once():
    before = set(active_children())
    gc.disable()
    try:
        reviews = review_games("1. e4 *\n\n" * 20, nodes=100, jobs=2)
        next(reviews)
        assert set(active_children()) - before
        del reviews
        assert not set(active_children()) - before
    finally:
        gc.enable()
