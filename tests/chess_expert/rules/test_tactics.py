"""Tactics and defence: each idea in a position of its own, and a near miss that lacks it."""

import chess
import pytest

from chess_expert.advice.rulebook import Rulebook

# The idea, its position and move, its words, and a position where that move lacks the idea.
IDEAS = [
    ("hanging_piece", "4k3/8/8/3n4/8/8/8/3RK3 w", "Rxd5",
     "takes the knight on d5", "4k3/8/4p3/3n4/8/8/8/3RK3 w"),
    ("winning_exchange", "4k3/8/4p3/3n4/8/8/4R3/3RK3 w", "Rxd5",
     "only seems to be guarded", "4k3/8/4p3/3n4/8/8/8/3RK3 w"),
    ("fork", "4k3/1r6/8/8/4N3/8/4P3/4K3 w", "Nd6+",
     "forks the king on e8 and the rook on b7", "4k3/1r2p3/8/8/4N3/8/4P3/4K3 w"),
    ("pin", "4k3/8/8/4q3/8/8/5K2/R4B1R w", "Re1",
     "pins the queen on e5 to the king on e8", "3k4/8/8/4q3/8/8/5K2/R4B1R w"),
    ("pin", "4k3/8/3p4/4n3/8/8/5P2/4R1K1 w", "f4",
     "attacks the knight on e5, which is pinned", "2k5/8/3p4/4n3/8/8/5P2/4R1K1 w"),
    ("skewer", "8/8/2k3r1/R7/8/8/P7/1K6 w", "Ra6+",
     "skewers the king on c6", "8/5p2/2k3r1/R7/8/8/P7/1K6 w"),
    ("discovered_attack", "3q2k1/5pp1/7p/8/8/3B4/5PPP/3R2K1 w", "Bh7+",
     "the rook on d1 attacks the queen on d8", "3q2k1/5pp1/7p/3p4/8/3B4/5PPP/3R2K1 w"),
    ("discovered_check", "4k3/8/8/8/4N3/8/8/4RK2 w", "Nc5+",
     "uncovers a check from the rook on e1", "3k4/8/8/8/4N3/8/8/4RK2 w"),
    ("double_check", "4k3/8/8/8/4N3/8/8/4RK2 w", "Nf6+",
     "both give check", "4k3/8/8/8/4N3/8/8/3R1K2 w"),
    ("capturing_defender", "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 w", "Bxf6",
     "which guarded the bishop on d5", "6k1/5ppp/4pn2/3b2B1/8/8/5PPP/3R2K1 w"),
    ("deflection", "3qk3/5p2/8/8/2B5/8/5PPP/3Q2K1 w", "Bxf7+",
     "and still guard the queen on d8", "r2qk3/5p2/8/8/2B5/8/5PPP/3Q2K1 w"),
    ("attraction", "3q2k1/6p1/8/4N3/8/8/6P1/1K5R w", "Rh8+",
     "lures the king on g8 to h8", "3q2k1/6p1/8/8/8/N7/6P1/1K5R w"),
    ("double_attack", "5rk1/1n3ppp/8/6N1/8/8/4QPPP/6K1 w", "Qe4",
     "the knight on b7, and mate is threatened on h7", "5rk1/1n3p1p/6p1/6N1/8/8/4QPPP/6K1 w"),
    ("trapped_piece", "6k1/8/8/8/8/1P6/b1P5/2K4R w", "Kb2",
     "the bishop on a2, which has no safe square", "6k1/8/8/8/8/8/b1P5/2K4R w"),
    ("intermezzo", "1R3rk1/5ppp/3b4/8/q7/2N5/5PPP/5RK1 w", "Rxf8+",
     "the queen on a4 can still be taken", "1R3rk1/5ppp/3b4/q7/8/2N5/5PPP/5RK1 w"),
    ("x_ray_attack", "R1r3k1/4Rppp/8/8/8/8/5PPP/6K1 w", "Re8+",
     "through the rook on c8", "2r3k1/4Rppp/8/8/8/8/5PPP/R5K1 w"),
    ("interference", "3r4/4k3/8/2P5/3b1B2/3K4/7P/8 w", "Bd6+",
     "cuts the rook on d8 off from the bishop on d4", "3r4/4k3/8/8/3b1B2/3K4/7P/8 w"),
    ("clearance", "r5k1/2p2p1p/8/4R3/3Q4/7P/6P1/7K w", "Rg5+",
     "clear the way for the queen on d4 to h8", "r5k1/2p2p1p/8/4R3/8/7P/3Q2P1/7K w"),
    ("forcing_move", "8/8/8/8/4R3/2K5/P7/6qk w", "Rh4+",
     "Kg2 2. Rg4+", "8/8/8/8/4R3/2K5/P7/5q1k w"),
    ("forcing_trade", "6k1/5ppp/4p3/3n4/8/2N5/5PPP/6K1 w", "Nxd5",
     "Taking the knight on d5 costs no time", "6k1/5ppp/8/3n4/8/2N5/5PPP/6K1 w"),
    ("speculation", "5rk1/5ppp/8/8/2B5/8/5PPP/6K1 w", "Bxf7+",
     "checks the king on g8", "k4r2/5ppp/8/8/2B5/8/5PPP/6K1 w"),
    ("speculation", "6k1/5ppp/4p3/3n4/8/8/5PPP/3R2K1 w", "Rxd5",
     "offered for the knight on d5", "6k1/5ppp/4p3/3p4/8/8/5PPP/3R2K1 w"),
    ("speculation", "6k1/6p1/7p/8/8/4B3/5PPP/6K1 w", "Bxh6",
     "for the pawn on h6, in the hope of getting at the king", "1k6/6p1/7p/8/8/4B3/5PPP/6K1 w"),
    ("promotion", "8/P7/8/7k/8/8/8/4K3 w", "a8=Q",
     "queens on a8", "7r/P7/8/7k/8/8/8/4K3 w"),
    ("under_promotion", "8/2q1P1k1/8/8/8/8/P7/1K6 w", "e8=N+",
     "a knight does more", "8/4P1k1/8/8/8/8/P7/1K6 w"),
    ("advanced_pawn", "6k1/8/P7/8/8/7n/8/4K3 w", "a7",
     "one step from queening", "r5k1/8/P7/8/8/8/8/4K3 w"),
    ("unstoppable_pawn", "8/8/8/5k2/P7/8/8/4K3 w", "a5",
     "too far away to catch it", "8/8/8/4k3/P7/8/8/4K3 w"),
    ("king_raid", "7k/8/1p6/1P6/4K3/8/8/8 w", "Kd5",
     "heads for the pawn on b6", "7k/8/8/1P6/4K3/8/8/8 w"),
    ("forcing_check", "q5k1/6pp/8/8/8/7P/5PP1/3Q2K1 w", "Qb3+",
     "check", "q5k1/6pp/8/8/p7/7P/5PP1/3Q2K1 w"),
    ("exposed_king", "r1b2rk1/5ppp/8/8/8/5Q2/PPP5/1K2RR2 w", "Qxf7+",
     "nowhere to run", "r1b2rk1/5pp1/7p/8/8/5Q2/PPP5/1K2RR2 w"),
    ("sacrifice", "5rk1/q6p/6p1/7Q/8/3B3P/6PK/8 w", "Bxg6",
     "break open the shelter", "5rk1/q6p/6p1/8/8/3B3P/6PK/4Q3 w"),
    ("defensive_move", "r5k1/5ppp/8/8/8/8/5PPP/6K1 w", "h3",
     "makes room for the king", "r5k1/5ppp/8/8/8/6P1/5P1P/6K1 w"),
    ("defensive_move", "1. e4 e5 2. Bc4 Nc6 3. Qh5", "g6",
     "blocks the way of the queen on h5", "1. e4 e5 2. Bc4 Nc6 3. d3"),
    ("defensive_move", "1. e4 e5 2. Bc4 Nc6 3. Qh5", "Qe7",
     "guards f7 against the threat of Qxf7#", "1. e4 e5 2. Bc4 Nc6 3. d3"),
    ("counterattack", "4k3/1r6/8/5p2/4N3/8/4P3/4K3 w", "Nd6+",
     "fxe4 is threatened", "4k3/1r6/8/8/4N3/8/4P3/4K3 w"),
]  # fmt: skip
CAUTIONS = [
    ("1. e4 e5 2. Bc4 Nc6 3. Qh5", "Nf6", "allows_mate", "The queen on h5 then mates on f7."),
    ("4k3/8/8/8/1p6/2N5/P7/4K3 w", "Kd2", "hangs_piece", "The knight on c3 can then be won"),
    ("6k1/8/8/8/8/8/p7/4K2R w", "Rh4", "allows_promotion", "then queens on a1"),
    ("4k3/4p3/8/4n3/8/8/8/1R2K3 w", "Rb2", "allows_tactic", "The knight on e5 then checks on d3"),
]
THREATS = [
    ("r5k1/5ppp/8/8/8/8/5PPP/6K1 w", [("a8a1", "mate_in_1", 10000)]),
    ("r5k1/5ppp/8/8/8/8/3R1PPP/6K1 w", [("a8a1", "mate_in_2", 9990)]),
    ("4k3/1r6/8/8/4N3/8/4P3/4K3 b", [("e4d6", "fork", 500)]),
    ("8/P7/8/3n3k/8/8/8/3RK3 b", [("d1d5", "hanging_piece", 300), ("a7a8q", "promotion", 800)]),
    ("4k3/8/4p3/3r4/8/2N5/P7/4K3 b", [("c3d5", "winning_exchange", 200)]),
    ("4k3/8/8/3n4/8/8/8/3RK3 w", []),
    ("4k3/8/8/3n4/8/8/4R3/3RK3 b", []),  # in check
]


def reasons(expert, position, move):
    advice = expert.advise(position, search=False, move=move)
    assert advice.notes == ()
    return {reason.idea: reason.text for reason in advice.asked.reasons}


@pytest.mark.parametrize(("idea", "position", "san", "words", "near_miss"), IDEAS)
def test_an_idea_is_seen_where_it_works(expert, idea, position, san, words, near_miss):
    assert words in reasons(expert, position, san)[idea]
    assert idea not in reasons(expert, near_miss, san.rstrip("+"))


@pytest.mark.parametrize(("idea", "position", "san"), [row[:3] for row in IDEAS])
def test_the_other_colour_sees_it_too(expert, idea, position, san):
    advice = expert.advise(position, search=False, move=san)
    move = advice.asked.move
    mirrored = chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)
    assert idea in reasons(expert, chess.Board(advice.fen).mirror(), mirrored)


@pytest.mark.parametrize(("position", "san", "idea", "words"), CAUTIONS)
def test_a_blunder_is_cautioned_and_is_not_the_first_choice(expert, position, san, idea, words):
    advice = expert.advise(position, search=False, move=san)
    assert words in {each.idea: each.text for each in advice.asked.cautions}[idea]
    assert advice.best.san != san


def test_a_sacrifice_that_is_repaid_is_not_cautioned(expert):
    first = expert.advise("3q2k1/6p1/8/4N3/8/8/6P1/1K5R w", search=False).suggestions[0]
    assert (first.san, first.cautions) == ("Rh8+", ())


def test_a_speculation_is_not_the_first_choice(taught):
    bold = taught("suggest(_, d1d5, speculation, positional, 900).")
    advice = bold.advise("6k1/5ppp/4p3/3n4/8/8/5PPP/3R2K1 w", search=False)
    sans = [each.san for each in advice.suggestions]
    assert sans.index("Rxd5") > 0


@pytest.mark.parametrize(
    ("position", "san", "is_cautioned"),
    [
        ("1. d4 d5", "c4", False),
        ("1. d4 d5 2. c4 e6 3. Nc3 Nf6", "Bg5", False),
        ("1. d4 d5", "g4", True),
    ],
)
def test_only_a_main_line_may_offer_a_pawn(expert, position, san, is_cautioned):
    cautions = expert.advise(position, search=False, move=san).asked.cautions
    assert ("hangs_piece" in [each.idea for each in cautions]) == is_cautioned


def test_a_threat_of_mate_outweighs_a_free_piece(expert):
    advice = expert.advise("r5k1/5ppp/8/7n/8/8/4BPPP/6K1 w", search=False, move="Bxh5")
    assert advice.best.san != "Bxh5"
    assert "hanging_piece" in [reason.idea for reason in advice.asked.reasons]


def test_a_move_that_mates_is_not_called_a_fork(expert):
    assert "fork" not in reasons(expert, "6rk/6pp/3q4/6N1/8/8/8/1K6 w", "Nf7#")


@pytest.fixture(scope="module")
def rulebook():
    return Rulebook()


@pytest.mark.parametrize(("fen", "expected"), THREATS)
def test_threats_are_named(rulebook, fen, expected):
    position = rulebook.reset_to(chess.Board(fen))
    answers = rulebook.engine.query("threat(P, Threat)", {"P": position}, module="chess")
    assert [answer["Threat"].args for answer in answers] == expected
