"""Standard attacks, pawn structures, and good and bad pieces.

Most tests hand the rules a line, so that they do not depend on what the search prefers.
"""

import math

import chess
import pytest

from chess_expert.advice.explain import Explainer
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.suggest import RuleRun
from chess_expert.search.constants import Value
from chess_expert.search.scores import Line

GREEK = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ"
ISOLANI = "r1bq1rk1/pp2bppp/2n1pn2/8/2BP4/2N2N2/PP3PPP/R1BQR1K1"
CARLSBAD = "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 0 16"
FRENCH = "rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq"
DRAGON = "r1bq1rk1/pp2ppbp/3p1np1/8/4P3/2N1BP2/PPPQB1PP/1K1R3R w - - 0 16"
MAJORITY = "6k1/pp3ppp/4p1n1/8/2P5/1P2N3/P4PPP/6K1 w"
LIFT = "r2q1rk1/pp2bppp/2p1p3/8/3P4/2P5/PPB2PPP/R2QR1K1 w - - 0 20"

SHOWN = [
    (GREEK, "Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Qxg5 Bxg5 Nc6", "greek_gift", "It is the Greek gift"),
    (
        "rnbq1rk1/ppp2ppp/4pn2/3p4/1b1PP3/2NB1N2/PPP2PPP/R1BQK2R w KQ",
        "e5 Nfd7 Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Qxg5 Bxg5 Nc6",
        "greek_gift",
        "It leads to the Greek gift",
    ),
    (
        "r4rk1/1b2bppp/ppq1p3/2ppB3/5P2/1P1BP3/P1PPQ1PP/R4RK1 w",
        "Bxh7+ Kxh7 Qh5+ Kg8 Bxg7 Kxg7 Qg4+ Kh7 Rf3",
        "double_bishop_sacrifice",
        "both are offered",
    ),
    (
        "r1b2rk1/ppq2pp1/2n1p2p/3pP3/8/2PBBN2/P1PQ1PPP/R3R1K1 w",
        "Bxh6 gxh6 Qxh6 f5 exf6 Qg7",
        "shelter_sacrifice",
        "lets the queen in",
    ),
    (
        "r2qkbnr/ppp2ppp/2np4/4p2b/2B1P3/2N2N1P/PPPP1PP1/R1BQK2R w KQkq",
        "Nxe5 Nxe5 Qxh5 Nxc4 Qb5+ c6 Qxc4 Nf6",
        "legals_mate",
        "runs into Legal's mate",
    ),
    (
        "r2qkb1r/ppp1nppp/2np4/4p3/2BPP1b1/2P2N2/PP3PPP/RNBQK2R w KQkq",
        "Bxf7+ Kxf7 Ng5+ Ke8 Qxg4 Qd7",
        "f_pawn_sacrifice",
        "the weak spot",
    ),
    (
        "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2N2N2/PPP2PPP/R1BQKB1R w KQ",
        "Bd3 h6 O-O c5 Ne2 Nc6",
        "greek_gift",
        "It sets up the Greek gift",
    ),
    (
        "r2qkbnr/ppp2ppp/2np4/4N3/2B1P3/2N4P/PPPP1PP1/R1BbK2R w KQkq",
        "Bxf7+ Ke7 Nd5#",
        "legals_mate",
        "It is Legal's mate",
    ),
    (LIFT.replace("2p1p3", "2p1pn2"), "Qd3 g6 Rad1 Re8 h3 Qc7", "battery", "now form a battery"),
    (LIFT, "Qd3 g6 Rad1 Bf6 Bb3 Qc7", "battery", "which threatens Qxh"),
    (LIFT, "Re3 Qc7 Rh3 g6 Qd2 Rad8", "rook_swing", "The rook is lifted"),
    (DRAGON, "h4 Be6 h5 Qa5 hxg6 fxg6", "opens_h_file", "to open the h-file"),
    (DRAGON, "Bh6 Bxh6 Qxh6 Be6 a3 Qa5", "fianchetto_trade", "the king's best defender"),
    (DRAGON, "g4 Be6 g5 Nd7 a3 a6", "pawn_storm", "kings on opposite wings"),
    (
        "r1bqk2r/ppp1bppp/2np1n2/4p3/2B1P3/2NP1N2/PPP2PPP/R1BQR1K1 w kq",
        "d4 exd4 Nxd4 Bd7 Bf4 a6 Qd2 h6",
        "opens_centre",
        "king is still there",
    ),
    (f"{ISOLANI} w", "d5 exd5 Nxd5 Nxd5 Bxd5 Bf6", "isolated_queens_pawn", "breaks with"),
    (f"{ISOLANI} b", "Nb4 Bg5 Nbd5 Rc1 b6 Ne5", "isolated_queens_pawn", "to blockade"),
    (
        "r2q1rk1/pb1nbppp/5n2/2pp4/8/1PN1PN2/PBQ1BPPP/2R2RK1 w",
        "Rfd1 Rc8 h3 Re8 Qb1 h6",
        "hanging_pawns",
        "attacks the hanging pawn",
    ),
    (CARLSBAD, "Rab1 Ng6 b4 a6 a4 Bd6", "carlsbad", "prepares the minority attack"),
    (FRENCH, "c5 c3 Nc6 Nf3 Qb6 a3", "locked_chain", "the base of the pawn chain"),
    (MAJORITY, "b4 Kf8 c5 Ke7 b5 Kd7", "pawn_majority", "to make a passed pawn"),
    (FRENCH, "b6 Nf3 Ba6 Bxa6 Nxa6 O-O", "bad_bishop", "to trade off the bad bishop"),
    (
        "rn2kb1r/pp3ppp/2p1pn2/q4b2/3P4/P1N2N2/1PP1BPPP/R1BQK2R w KQkq",
        "Nh4 Nbd7 Nxf5 Qxf5 O-O Bd6",
        "bishop_pair",
        "to gain the pair of bishops",
    ),
    (
        "2b3k1/pp3ppp/2n1p3/1B1pP3/3P4/5N2/PP3PPP/6K1 w",
        "Bxc6 bxc6 Nd2 Kf8 Nb3 Ke7",
        "good_knight",
        "a good knight against a bad bishop",
    ),
    (
        "r4rk1/pp2bppp/2p2n2/4p3/4P3/N1P1BP2/PP4PP/R4RK1 w - - 0 20",
        "Nc4 Nd7 Rad1 Rfd8 Kf2 f6 Ke2 Kf7",
        "worst_piece",
        "worst-placed minor piece",
    ),
]
NOT_SHOWN = [
    (GREEK, "Bxh7+ Kxh7 O-O Kg8 Re1 c5", "greek_gift"),  # no knight follows
    (LIFT, "Re3 Qc7 Qe2 Rad8 Re1 Rd7", "rook_swing"),
    (DRAGON, "h4 Be6 a3 Qa5 Nd5 Qxd2 Rxd2 Bxd5 exd5 Rfc8", "opens_h_file"),
    (CARLSBAD, "Rab1 Ng6 h3 a6 Rfe1 Bd6 Qd2 h6 Bxf6 Qxf6", "carlsbad"),
    (MAJORITY, "b4 Kf8 Kf1 Ke7 Ke2 Kd6 Kd3 Ne5+ Kd4 f6", "pawn_majority"),
]


@pytest.fixture(scope="module")
def rulebook():
    return Rulebook()


def explainer_of(rulebook, fen, *lines, mirrored=False):
    """Return an explainer that takes each of `lines` as verified, and their first moves."""
    board, verified = chess.Board(fen), []
    for line in lines:
        copy = board.copy()
        moves = [copy.push_san(san) for san in line.split()]
        if mirrored:
            moves = [chess.Move(x.from_square ^ 56, x.to_square ^ 56) for x in moves]
        value = Value.MATE - len(moves) if copy.is_checkmate() else 60
        verified.append(Line(tuple(moves), value))
    run = RuleRun(rulebook, board.mirror() if mirrored else board, math.inf)
    return Explainer(run, verified, math.inf), *(line.moves[0] for line in verified)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(("fen", "line", "idea", "words"), SHOWN)
def test_a_plan_that_the_line_follows_is_told(rulebook, fen, line, idea, words, mirrored):
    explainer, move = explainer_of(rulebook, fen, line, mirrored=mirrored)
    told = {each.idea: each.text for each in explainer.reasons(move)}
    assert words in told.get(idea, ""), told
    assert rulebook.take_notes() == []


@pytest.mark.parametrize(("fen", "line", "idea"), NOT_SHOWN)
def test_a_plan_that_the_line_does_not_follow_is_not_told(rulebook, fen, line, idea):
    explainer, move = explainer_of(rulebook, fen, line)
    assert idea not in [each.idea for each in explainer.reasons(move)]


def test_the_fried_liver_is_only_that_position(rulebook):
    fen = "r1bqkb1r/ppp2ppp/2n5/3np1N1/2B5/8/PPPP1PPP/RNBQK2R w KQkq"
    for mirrored, idea in (False, "fried_liver"), (True, "f_pawn_sacrifice"):
        explainer, move = explainer_of(rulebook, fen, "Nxf7 Kxf7 Qf3+ Ke6 Nc3", mirrored=mirrored)
        assert explainer.reasons(move)[0].idea == idea


def test_shutting_in_a_bishop_is_criticised(rulebook):
    fen = "rnbqkbnr/pp2pppp/2p5/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq"
    lines = "Bf5 Nf3 e6 Be2 Nd7 O-O", "e6 Nf3 Nd7 Bd3 Ne7 O-O"
    explainer, better, move = explainer_of(rulebook, fen, *lines)
    assert "shuts in the bishop on c8" in explainer.fault(move, better).cause.text


def test_the_signs_of_the_greek_gift_suggest_it(expert):
    assert expert.advise(GREEK, search=False).best.san == "Bxh7+"
    guarded = expert.advise(GREEK.replace("1b1P4", "3P4").replace("pppn1", "pppnb"), search=False)
    assert "greek_gift" not in [x.idea for each in guarded.suggestions for x in each.reasons]


def test_the_greek_gift_is_named_as_a_refutation(expert):
    fen = "rnbqk2r/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R b KQkq"
    assert expert.advise(fen, nodes=60_000, move="O-O").asked.refutation.idea == "greek_gift"


def test_advice_names_the_structure_and_its_plans(expert, taught):
    advice = expert.advise(f"{ISOLANI} w", nodes=60_000)
    structure = advice.to_json()["structure"]
    assert structure["idea"] == "isolated_queens_pawn"
    assert structure["plans"]
    for text in "White has an isolated queen's pawn on d4.", *structure["plans"]:
        assert text in str(advice)
    assert "pawn on d4." in advice.to_html()
    silenced = taught(":- disable(isolated_queens_pawn).")
    assert silenced.advise(f"{ISOLANI} w", nodes=20_000).structure is None


def test_no_plan_is_offered_without_a_line_or_beside_a_tactic(expert):
    assert expert.advise(f"{ISOLANI} w", search=False).structure is None
    queen_hangs = f"{ISOLANI} w".replace("r1bq1rk1", "r1b2rk1").replace("/8/", "/6q1/")
    assert expert.advise(queen_hangs, nodes=5000).structure is None
