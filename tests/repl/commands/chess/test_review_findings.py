"""What `chess review` finds in a game, and how it writes that as JSON, PGN and a summary."""

import io
import json
from math import exp

import chess
import chess.pgn
import pytest

from chess_expert.review.summary import Player

SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"
FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
RIM = """% @reason The coach dislikes this bishop move.
caution(Position, Move, pet_hate, 10) :- moves(Position, Move, bishop, _From, _To).
"""
ANNOTATED = """[Event "Club \\"open\\""]
[White "Zoë"]
[Black "Bo"]
[Result "1-0"]
[TimeControl "300+2"]
[Annotator "Bo"]

{ Before } 1. e4 { [%clk 0:04:58] usual } e5 $1 ( 1... c5 { sharp } 2. Nf3 ( 2. c3 ) )
2. Qh5 $5 Nc6 { [%eval 0.12] } 3. Bc4 Nf6 $18 { oops } 4. Qxf7# 1-0
"""


def game(moves, **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


def games_of(text):
    stream = io.StringIO(text)
    found = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(each.errors for each in found)
    return found


def nodes(node):
    yield node
    for child in node.variations:
        yield from nodes(child)


@pytest.fixture
def review(hornbook, folder):
    def run(text, *options, **rules):
        (folder / "games.pgn").write_text(text, encoding="utf-8")
        outcome = hornbook("chess", "review", "games.pgn", "--nodes", "20000", *options, **rules)
        assert outcome.status == 0, outcome.err
        return outcome

    return run


@pytest.fixture
def judged(review):
    def run(text, *options, **rules):
        return json.loads(review(text, "--format", "json", *options, **rules).out)["moves"]

    return run


@pytest.mark.parametrize(
    ("fen", "moves", "kind", "san", "idea"),
    [
        (chess.STARTING_FEN, "e4 e5 Qh5 Nc6 Bc4 Nf6", "allowed", "Qxf7#", "mate"),
        (chess.STARTING_FEN, "e4 e5 Qh5 Nc6 Bc4 Nf6 d3", "missed", "Qxf7#", "mate"),
        (chess.STARTING_FEN, "e4 e5 Nf3 Qg5", "allowed", "Nxg5", "hanging_piece"),
        (FORK, "1. Kd2", "missed", "Nd6+", "fork"),
        ("1r2k3/7p/8/8/4N3/8/4P3/4K3 b - - 0 30", "30... Rb7", "allowed", "Nd6+", "fork"),
    ],
)
def test_a_blunder_is_explained_by_its_idea(judged, fen, moves, kind, san, idea):
    last = judged(game(moves, FEN=fen))[-1]
    assert (last["mark"], last[kind]["san"]) == ("blunder", san)
    assert idea in last[kind]["idea"]
    assert f"It {'allows' if kind == 'allowed' else 'misses'} {san}." in last["text"]
    assert last["best"]["text"] in last["text"]
    assert not last["cautions"]  # which would only repeat it


def test_lines_are_legal_and_figures_agree(judged):
    board = chess.Board()
    for ply, move in enumerate(judged("1. e4 e5 2. Nf3 Qg5 3. d3 f6 4. Bxg5 *"), 1):
        assert (move["ply"], move["number"]) == (ply, board.fullmove_number)
        board.variation_san(map(chess.Move.from_uci, move["best"]["line"]))
        assert board.push_san(move["san"]).uci() == move["move"]
        if move["allowed"]:
            board.variation_san(map(chess.Move.from_uci, move["allowed"]["line"]))
        best, own = (100 / (1 + exp(-0.00368208 * x["score"]["cp"])) for x in (move["best"], move))
        assert (move["chance"], move["lost"]) == pytest.approx((own, best - own), abs=0.11)


def test_a_quiet_idea_does_not_pose_as_the_cause_of_a_blunder(judged):
    last = judged("1. e4 e5 2. Nf3 Qg5 *")[-1]
    assert last["missed"] is None
    assert last["best"]["idea"] not in ("development", "centre_pawn", "activity")


def test_a_mate_that_slips_is_told_though_the_game_stays_won(judged):
    (move,) = judged(game("1. Re2", FEN="6k1/5ppp/8/8/8/8/5PPP/NNB1R1K1 w - - 0 1"))
    assert (move["mark"], move["best"]["score"]) == (None, {"mate": 1})
    assert "mate" in move["missed"]["idea"]


@pytest.mark.parametrize(
    "moves", ["1. e4 e5 2. f4 exf4", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4", "1. e4 Nf6 2. e5 Nd5"]
)
def test_a_book_move_is_not_scolded(judged, moves):
    assert {(move["book"], move["mark"], move["text"]) for move in judged(moves)} == {
        (True, None, "")
    }


def test_a_caution_is_shown_where_little_is_lost_but_not_again_at_once(judged):
    first, _, second = judged("1. Nh3 d5 2. Na3 *")
    assert first["lost"] < 10
    assert [each["idea"] for each in first["cautions"]] == ["knight_on_rim"]
    assert "knight_on_rim" not in str(second["cautions"])


def test_a_stalemate_is_told_beside_the_mate_that_was_missed(judged):
    (move,) = judged(game("1. Qe6", FEN="7k/5Q2/6K1/8/8/8/8/8 w - - 0 1"))
    assert "mate" in move["missed"]["idea"]
    assert "It only draws by stalemate, where Qe8# wins." in move["text"]


def test_a_coach_adds_cautions_and_disables_ideas(judged):
    rules = RIM + ":- disable(knight_on_rim).\n"
    moves = judged("1. Nh3 e5 2. e4 Bc5 3. Bc4 Bb6 *", "--rules", "coach.pl", coach=rules)
    assert "knight_on_rim" not in str(moves)
    own = [(x["san"], y["source"]) for x in moves for y in x["cautions"] if y["idea"] == "pet_hate"]
    assert own == [(san, "coach.pl:2") for san in ("Bc5", "Bc4", "Bb6")]


def test_a_coach_names_what_was_missed(judged):
    rules = """% @reason The horse leaps.
    suggest(Position, Move, leap, positional, 2000) :- moves(Position, Move, knight, _, d6)."""
    (move,) = judged(game("1. Kd2", FEN=FORK), "--rules", "coach.pl", coach=rules)
    assert move["missed"]["idea"] == "leap"
    assert "The horse leaps." in move["text"]


def test_a_rule_that_throws_is_reported_once(review):
    rules = "caution(_, _, broken, Cost) :- Cost is 1 / 0.\n"
    assert review(SCHOLAR, "--rules", "coach.pl", coach=rules).err.count("was skipped") == 1


def test_a_null_move_is_kept_and_not_judged(review, judged):
    text = "1. e4 -- 2. d4 e5 *"
    assert [move["ply"] for move in judged(text)] == [1, 3, 4]
    assert [bool(x) for x in games_of(review(text).out)[0].mainline_moves()] == [1, 0, 1, 1]


def test_a_game_without_moves_is_passed_through(review):
    assert games_of(review(game("1-0", White="Bye")).out)[0].headers["White"] == "Bye"


def test_pgn_keeps_all_that_was_there(review):
    (before,), (after,) = games_of(ANNOTATED), games_of(review(ANNOTATED).out)
    assert dict(after.headers) == dict(before.headers)
    kept = {tuple(node.board().move_stack): node for node in nodes(after)}
    for old in nodes(before):
        new = kept[tuple(old.board().move_stack)]
        assert new.nags >= old.nags
        assert new.comments[: len(old.comments)] == old.comments
        assert (new.clock(), new.is_mainline()) == (old.clock(), old.is_mainline())
    line = list(after.mainline())
    assert line[3].eval().white().score() == 12
    assert line[5].nags == {18, chess.pgn.NAG_BLUNDER}
    assert line[5].eval().white().mate() == 1
    assert "It allows Qxf7#" in line[5].comments[-1]
    assert len(line[4].variations) == 2


@pytest.mark.parametrize("text", [ANNOTATED, game("1. Kd2 Rb2+ *", FEN=FORK, SetUp="1")])
def test_a_reviewed_file_is_unchanged_by_another_review(review, text):
    once = review(text).out
    assert sorted(review(once).out.splitlines()) == sorted(once.splitlines())
    other = review(once, "--nodes", "3000").out  # whose lines and scores differ
    assert (other.count("Blunder."), other.count("%eval")) == (1, once.count("%eval"))


def test_a_rule_cannot_break_out_of_a_comment(review):
    rules = RIM.replace("this bishop move", "} 9. Qh8 { it")
    (found,) = games_of(review("1. e4 e5 2. Bc4 *", "--rules", "coach.pl", coach=rules).out)
    assert len(list(nodes(found))) == 4
    assert "9. Qh8" in found.end().comments[0]
    once = str(found)
    assert review(once, "--rules", "coach.pl").out.count("Qh8") == 1


@pytest.mark.parametrize(
    ("asked", "names", "meant"),
    [
        ("kasparov", ["Kasparov, Garry", "Deep Blue"], ["Kasparov, Garry"]),
        ("Garry Kasparov", ["Kasparov, Garry", "Deep Blue"], ["Kasparov, Garry"]),
        ("zoe", ["Zoë", "Zoey"], ["Zoë"]),
        ("Ann", ["Ann", "Ann Lee"], ["Ann"]),
    ],
)
def test_a_player_is_found_by_any_form_of_the_name(asked, names, meant):
    assert list(filter(Player(asked).among(names, "games.pgn").is_called, names)) == meant


def test_an_unknown_player_is_refused_with_the_names_there(hornbook, folder):
    (folder / "games.pgn").write_text(game(SCHOLAR, White="Anna", Black="Bo"))
    outcome = hornbook("chess", "review", "games.pgn", "--player", "Ana")
    assert (outcome.status, outcome.out) == (2, "")
    assert "Anna" in outcome.err


SEASON = (
    game("1. Kd2 *", White="Bo", Black="Al", FEN=FORK)
    + game(SCHOLAR, White="Al", Black="bo")
    + game("1. Kf2 *", White="Bo", Black="Cy", FEN=FORK)
    + game("1. Kf1 *", White="Cy", Black="Al", FEN=FORK)
)


def test_the_summary_counts_only_the_players_moves(review):
    summary = json.loads(review(SEASON, "--player", "Bo", "--format", "json").out.splitlines()[-1])
    assert (summary["games"], summary["names"]) == (3, ["Bo", "bo"])
    assert [(x["moves"], x["blunder"]) for x in summary["phases"].values()] == [
        (3, 1),
        (0, 0),
        (2, 2),
    ]
    first = summary["ideas"][0]
    assert (first["idea"], first["missed"], first["phases"]["endgame"]) == ("fork", 2, 2)


def test_practice_positions_have_the_answer_as_their_main_line(review, folder):
    outcome = review(SEASON, "--player", "Bo", "--practice", "drill.pgn", "-o", "out.pgn")
    assert "fork" in outcome.out
    puzzles = games_of((folder / "drill.pgn").read_text(encoding="utf-8"))
    assert [each.variations[-1].san() for each in puzzles] == ["Kd2", "Nf6", "Kf2"]
    assert (puzzles[0].board().fen(), puzzles[0].next().san()) == (FORK, "Nd6+")
