"""`ChessDrill`: its cards, its schedule and its deck."""

import io
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import chess.pgn
import pytest

from chess_expert import ChessDrill, DeckError, PlayerSummary, PositionError, review_games
from chess_expert.drill import adding, deck as deck_module
from kb.errors import UsageError

FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
TWO_MATES = "6k1/5ppp/8/8/8/8/5PPP/RR4K1 w - - 0 1"
ANY_WAY_OUT = "1. e4 e5 2. Ba6"
NODES = 4000
START = datetime(2030, 1, 1, tzinfo=UTC)


def game(moves, fen=FORK, **tags):
    tags = {"White": "Ann", "Black": "Bo", **({"FEN": fen} if fen else {}), **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} *\n\n"


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a deck?.db"


@pytest.fixture
def drill(path):
    def opened(games=None, *, later=timedelta(), player="Ann", **options):
        options = {"nodes": NODES, "clock": lambda: START + later, **options}
        return ChessDrill(path, games, player=player, **options)

    return opened


@pytest.fixture
def stored(path):
    """A deck as the first release of format 1 wrote it, which every later one must open."""
    sql(path, Path(__file__).with_name("format_1.sql").read_text())
    return path


def test_a_deck_of_format_1_opens_whole(stored, drill):
    assert (drill().counts().cards, drill().counts().due, drill().summary().games) == (2, 1, 3)
    assert drill(game("1. Kd2")).added.known == 1
    seen, new = drill(later=timedelta(30))
    assert (seen.card.answers, len(seen.card.mistakes)) == (("e4d6",), 2)
    assert new.card.needs_mate
    assert seen.attempt("Nd6").verdict == "right"
    assert seen.due > START + timedelta(35)


def test_known_games_are_not_reviewed_again_and_one_position_is_one_card(drill, monkeypatch):
    added = drill(
        game("1. Kd2") + game("1. Kf2") + game("1. Kd2") + game("1. Kf1", White="Cy")
    ).added
    assert (added.games, added.known, added.cards) == (2, 1, 1)
    monkeypatch.setattr(adding, "review_game", None)
    again = drill(game("1. Kf2 {oh}", Date="2026.03.14") + game("1.Kd2?", Site="Here"), player=None)
    assert (again.added.games, again.added.known, again.summary().games) == (0, 2, 2)
    [question] = again
    assert [each.move for each in question.card.mistakes] == ["e1d2", "e1f2"]


def test_every_good_answer_is_accepted_and_a_position_with_many_makes_no_card(drill):
    games = game("1. h3", TWO_MATES) + game(ANY_WAY_OUT, None)
    [question] = drill(games)
    assert {"a1a8", "b1b8"} <= set(question.card.answers)
    [text] = PlayerSummary("Ann").exercises(review_games(games, nodes=NODES))
    *answers, played = chess.pgn.read_game(io.StringIO(text)).variations
    assert ([x.move.uci() for x in answers], played.san()) == (list(question.card.answers), "h3")
    assert "Also accepted" in answers[0].comments[0]


def test_a_good_move_that_the_card_lacks_is_right(stored, drill):
    sql(stored, "UPDATE cards SET answers = 'a1a8' WHERE needs_mate")
    [question] = drill()
    assert [question.attempt(move).verdict for move in ("g3", "Rb8")] == ["close", "right"]
    assert question.due > START + timedelta(1)


def test_a_wrong_try_is_refuted_without_the_answer_and_graded_at_once(stored, drill):
    month = timedelta(30)
    question = next(iter(drill(later=month)))
    with pytest.raises(PositionError):
        question.attempt("Qh5")
    assert question.due is None
    attempt = question.attempt("Ng5")
    assert (attempt.verdict, "Nd6" in attempt.text) == ("wrong", False)
    assert drill(later=month).counts().next_due == START + month + timedelta(minutes=10)
    assert question.attempt("Nd6").verdict == "right"
    assert question.due == START + month + timedelta(minutes=10)
    with pytest.raises(UsageError):
        question.attempt("Nd6")


def test_a_hint_brings_the_card_back_sooner(stored, drill):
    [question] = drill()
    assert "rook" in question.hint()
    question.attempt("Ra8")
    assert question.due < START + timedelta(1)


def test_the_same_mistake_in_a_new_game_makes_its_card_due(stored, drill):
    assert drill(game("1. Kd1")).counts().due == 2


def test_two_drills_grade_a_card_once(stored, drill):
    first, second = drill(), drill()
    [one], [other] = first, second
    one.attempt("Ra8")
    other.give_up()
    assert other.due == one.due > START + timedelta(1)


def test_two_drills_add_a_game_once(drill):
    def overtake(done, _total):
        if not done:
            assert drill(game("1. Kd2")).added.cards == 1

    slow = drill(game("1. Kd2"), progress=overtake)
    assert (slow.added.games, slow.counts().cards, slow.summary().games) == (0, 1, 1)


def test_another_player_is_refused_unless_it_is_an_alias(stored, drill):
    games, before = game("1. Kf1", White="annie99"), stored.read_bytes()
    with pytest.raises(DeckError, match="deck of 'Ann', not of 'annie99'"):
        drill(games, player="annie99")
    assert stored.read_bytes() == before
    assert drill(games, player="annie99", alias=True).summary().names == {"Ann", "annie99"}
    assert drill(games + game("1. Kd2"), player=None).added.known == 2


def foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE cards (front)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 2"), "format 2.*upgrade"),
        (foreign, "another program's database"),
        (lambda path: path.write_text(game("1. Kd2")), "is not a deck"),
        (lambda path: path.write_text("x"), "not a deck|another program's"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: sql(path, "UPDATE cards SET answers = 'a1h8'"), "damaged"),
        (lambda path: path.chmod(0o444), "read-only"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_alone(stored, drill, spoil, message):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(DeckError, match=message):
        list(drill(game("1. Kd2")))
    assert (stored.read_bytes(), list(stored.parent.iterdir())) == (before, [stored])


def test_a_locked_deck_says_so(stored, drill, monkeypatch):
    monkeypatch.setattr(deck_module, "LOCK_SECONDS", 0)
    with closing(sqlite3.connect(stored)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(DeckError, match="locked by another program"):
            drill()


@pytest.mark.parametrize(
    ("games", "player", "error"),
    [
        (None, "Ann", DeckError),
        ("absent.pgn", "Ann", PositionError),
        (game("1. Kd2"), "Zed", PositionError),
        (game("1. Kd2"), None, UsageError),
    ],
)
def test_a_drill_that_cannot_start_leaves_no_deck(drill, path, games, player, error):
    with pytest.raises(error):
        drill(games, player=player)
    assert not path.exists()


def test_the_summary_is_that_of_a_review(drill):
    games = game(ANY_WAY_OUT, None) + "".join(game(f"1. K{x}") for x in ("d2", "f2", "f1"))
    summary = PlayerSummary("Ann")
    summary.add(review_games(games, nodes=NODES))
    reviewed, drilled = summary.to_json(), drill(games, jobs=2).summary().to_json()
    assert ("hangs_piece", 1) in [(x["cause"], x["times"]) for x in drilled["causes"]]
    assert (drilled["phases"], drilled["trends"]) == (reviewed["phases"], reviewed["trends"])
    assert drilled["trends"][0]["rates"] == [66.7, 100.0]
    assert "hanging a piece" in str(summary)


def test_a_mistake_without_a_verified_cause_is_no_habit():
    [review] = review_games(game("1. Kd2"), nodes=NODES)
    [move] = review.moves
    bare = replace(move, missed=replace(move.best, idea=None), allowed=None, cause=None)
    summary = PlayerSummary("Ann")
    summary.add(replace(review, moves=(bare,)))
    assert [summary.to_json()[key] for key in ("ideas", "causes", "unexplained")] == [[], [], 1]
