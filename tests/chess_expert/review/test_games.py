"""Reviewing games from Python."""

import io
import json

import chess.pgn
import pytest

from chess_expert import MoveReview, PlayerSummary, PositionError, format_reviews, review_games
from chess_expert.review import games
from kb.errors import HornbookError, UsageError

BLUNDER = '[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 2. Nf3 Qg5 *\n\n'
MATE = '[White "Cy"]\n[Black "Ann"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
BROKEN = '[White "Di"]\n\n1. e4 e5 2. Ke5 *\n\n'
NODES = 2000


def found(source, **options):
    return [each.to_json() for each in review_games(source, nodes=NODES, **options)]


@pytest.fixture
def reviewed(monkeypatch):
    """The main lines that this process has worked on."""
    lines, real = [], games.review_game
    monkeypatch.setattr(games, "review_game", lambda *task: lines.append(task[-1]) or real(*task))
    return lines


def test_a_review_is_typed():
    [review] = review_games(BLUNDER, nodes=NODES)
    move = review.moves[-1]
    assert (review.number, review.game.headers["Black"], review.error) == (1, "Bo", None)
    assert (move.label, move.mark, move.allowed.san) == ("2...Qg5", "blunder", "Nxg5")
    assert move.score.cp < -500 < move.best.score.cp
    assert str(move).startswith("2...Qg5 Blunder. The queen is not safe on g5.")
    assert MoveReview.from_json(json.loads(json.dumps(move.to_json()))) == move


def test_text_files_games_and_workers_give_the_same(tmp_path):
    path = tmp_path / "two.pgn"
    path.write_text(BLUNDER + MATE)
    parsed = [chess.pgn.read_game(io.StringIO(text)) for text in (BLUNDER, MATE)]
    expected = found(BLUNDER + MATE)
    assert [each["game"] for each in expected] == [1, 2]
    for source in (path, str(path), parsed, [BLUNDER, parsed[1]], (BLUNDER + MATE).split("\n")):
        assert found(source) == expected
    assert found(parsed[0]) == expected[:1]
    assert found(path, jobs=2) == expected


def test_writing_pgn_changes_no_game():
    game = chess.pgn.read_game(io.StringIO(BLUNDER))
    before = str(game)
    [review] = review_games(game, nodes=NODES)
    assert "Qg5 $4" in review.to_pgn()
    assert str(review.game) == str(game) == before


def test_games_are_reviewed_only_when_asked_for(reviewed):
    reviews = review_games(BLUNDER + MATE, nodes=NODES)
    assert not reviewed
    next(reviews)
    assert len(reviewed) == 1


def test_a_bad_game_has_an_error_and_keeps_its_place():
    first, bad, last = review_games(BLUNDER + BROKEN + MATE, nodes=NODES)
    assert (first.error, last.error, bad.moves, bad.to_pgn()) == (None, None, (), BROKEN)
    assert isinstance(bad.error, PositionError)


@pytest.mark.parametrize("is_block", [True, False])
def test_a_review_that_is_left_early_can_be_resumed(tmp_path, reviewed, is_block):
    journal = tmp_path / "journal"
    reviews = review_games(BLUNDER + MATE, nodes=NODES, journal=journal)
    if is_block:
        with reviews:
            next(reviews)
    else:
        next(reviews)
        reviews.close()
    with pytest.raises(HornbookError, match="unfinished review"):
        found(BLUNDER + MATE, journal=journal)
    resumed = list(review_games(BLUNDER + MATE, nodes=NODES, journal=journal, resume=True))
    assert ([each.is_recalled for each in resumed], len(reviewed)) == ([True, False], 2)
    assert not journal.exists()


def test_a_rule_file_that_has_changed_is_read_again(tmp_path):
    rules = tmp_path / "coach.pl"
    rules.write_text(":- ensure_loaded(inner).\n")
    for idea in ("first", "second"):
        (tmp_path / "inner.pl").write_text(f"caution(P, M, {idea}, 5) :- checks(P, M).\n")
        [review] = review_games(MATE, nodes=NODES, rules=rules)
        assert [each.idea for each in review.moves[-1].cautions] == [idea]


def test_a_coachs_caution_is_always_shown_whatever_its_module(tmp_path):
    rules = tmp_path / "coach.pl"
    rules.write_text("chess:caution(P, M, rude, 5) :- checks(P, M).\n")
    [review] = review_games(MATE, nodes=NODES, rules=rules)
    assert [each.idea for each in review.moves[-1].cautions] == ["rude"]


def test_formats_add_each_game_to_the_summary():
    reviews, summary = list(review_games(BLUNDER + MATE, nodes=NODES)), PlayerSummary("bo")
    *lines, last = map(json.loads, format_reviews(reviews, "json", summary=summary))
    assert (len(lines), last["names"], last["games"]) == (2, ["Bo"], 1)
    assert summary.exercises(reviews) == []  # nearly any other move would do
    with pytest.raises(UsageError, match="pgn, json, html"):
        format_reviews(reviews, "pdf")


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (5, {}),
        ([chess.Board()], {}),
        (MATE, {"nodes": 0}),
        (MATE, {"time": "1"}),
        (MATE, {"jobs": 0}),
        (MATE, {"resume": True}),
    ],
)
def test_a_call_that_means_nothing(source, options):
    with pytest.raises(UsageError):
        list(review_games(source, **options))


@pytest.mark.parametrize("source", ["absent.pgn", "", []])
def test_no_games(source):
    with pytest.raises(PositionError, match=r"cannot read absent|holds no game"):
        found(source)


def test_a_summary_takes_one_review_or_many_and_counts_each_game_once():
    reviews, summary = list(review_games(BLUNDER + MATE, nodes=NODES)), PlayerSummary("Ann")
    summary.add(reviews)
    once = summary.to_json()
    summary.add(reviews[0])
    lines = list(format_reviews(reviews, "json", summary=summary))
    assert (summary.games, json.loads(lines[-1])) == (2, once)
    assert list(format_reviews(reviews, "json", summary="Ann")) == lines
    assert list(format_reviews(reviews[0], "pgn")) == [reviews[0].to_pgn()]


def test_a_summary_of_a_player_in_no_game_names_the_nearest():
    reviews, summary = list(review_games(BLUNDER, nodes=NODES)), PlayerSummary("Anne")
    summary.add(reviews)
    for show in (str, PlayerSummary.to_json):
        with pytest.raises(PositionError, match="no game by 'Anne'; the nearest names are 'Ann'"):
            show(summary)
    with pytest.raises(PositionError, match="no game by 'Zed'"):
        list(format_reviews(reviews, "html", summary="Zed"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: PlayerSummary(None),
        lambda: PlayerSummary("Bo").add(BLUNDER),
        lambda: PlayerSummary("Bo").exercises([3]),
        lambda: format_reviews(3),
        lambda: format_reviews([], summary=3),
        lambda: review_games(BLUNDER, nodes="500"),
        lambda: review_games(BLUNDER, journal=3),
    ],
)
def test_an_argument_of_a_wrong_type_is_refused(call):
    with pytest.raises(UsageError, match=r" is .*, not "):
        call()


def test_a_journal_needs_its_folder(tmp_path):
    with pytest.raises(HornbookError, match="there is no folder"):
        found(BLUNDER, journal=tmp_path / "no" / "journal")
