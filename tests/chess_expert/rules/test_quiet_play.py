"""Positional ideas and cautions: each is seen, for both sides, and not in a near miss."""

import random
import re

import chess
import pytest

UNFILLED = re.compile(r"_|piece\(|\b(Piece|Square|Target|Victim|Move|File)\b")
ITALIAN = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"
HEAVY = "r2q1rk1/ppp2ppp/8/8/8/8/PPP2PPP/R2Q1RK1 w"
ROOKS = "r5k1/pp3ppp/4p3/8/8/8/PP3PPP/R4RK1 w"
HOLE = "6k1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/6K1 w"
KNIGHT_HOME = "6k1/pp3ppp/3p4/4p3/4P3/8/PP3PPP/1N4K1 w"
NO_HOLE = "6k1/ppp2ppp/3p4/4p3/4P3/2N5/PP3PPP/6K1 w"
PASSER = "6k1/5ppp/8/8/1P6/8/5PPP/R5K1 w"
CHAIN = "6k1/pp3ppp/4p3/3p4/3P4/4P3/PPP2PPP/6K1 w"
KNIGHTS = "6k1/5ppp/4p3/3n4/8/2N5/PP3PPP/6K1 w"
PIN = "1. d4 d5 2. Nf3 Nf6 3. Bg5 c6"

# An idea, a position, a move that has it and its words, and a near miss: a move, or both anew.
IDEAS = [
    ("development", "1. e4 e5", "Bc4", "The bishop comes into play on c4.", "Ba6"),
    ("centre", "1. d4 Nf6", "c4", "The pawn on c4 fights for d5.", "b4"),
    ("frees_bishop", "1. d4 d5", "e3", "makes way for the bishop on f1", "c3"),
    ("connects_rooks", HEAVY, "Qf3", "the rooks guard each other", "Qe1"),
    ("luft", ROOKS, "h3", "gets a flight square on h2", (PASSER, "h3")),
    (
        "king_safety",
        "6k1/b4ppp/8/8/8/8/5PPP/4R1K1 w",
        "Kf1",
        "off the line of the bishop on a7",
        ("6k1/1b3ppp/8/8/8/8/5PPP/4R1K1 w", "Kf1"),
    ),
    ("king_attack", HEAVY, "Qh5", "the squares around the king on g8", "Qe1"),
    ("pawn_storm", HEAVY, "g4", "towards the shelter of the king on g8", "a4"),
    ("active_king", ROOKS.replace("R4RK1", "R5K1"), "Kf1", "towards the centre", "Kh1"),
    ("open_file", ROOKS, "Rfd1", "The rook takes the open d-file.", "Rfe1"),
    ("half_open_file", ROOKS, "Rfe1", "The rook takes the half-open e-file.", "Rfb1"),
    (
        "doubled_rooks",
        "6k1/pp3ppp/8/8/8/3R4/PP3PPP/R5K1 w",
        "Rad1",
        "doubles with the rook on d3 on the d-file",
        "Rc1",
    ),
    ("seventh_rank", PASSER, "Ra7", "invades the seventh rank", "Ra6"),
    ("rook_behind_passer", PASSER, "Rb1", "behind the pawn on b4", "Rc1"),
    ("central_rook", HEAVY, "Re1", "comes to the e-file", "Rc1"),
    ("outpost", HOLE, "Nd5", "takes the outpost on d5", (NO_HOLE, "Nd5")),
    ("manoeuvre", KNIGHT_HOME, "Nc3", "outpost on d5", "Nd2"),
    ("centralisation", HOLE, "Nd5", "a more central post on d5", "Nb5"),
    ("activity", "6k1/5ppp/8/8/8/8/5PPP/N5K1 w", "Nb3", "had hardly a move", (HOLE, "Nb1")),
    ("blockade", "6k1/5ppp/8/8/3p4/8/5PPP/4N1K1 w", "Nd3", "blockades the pawn on d4", "Nf3"),
    ("pressure", HOLE, "Nb5", "The knight attacks the pawn on", "Na4"),
    ("prepares_attack", KNIGHT_HOME, "Nc3", "prepares to attack the pawn on", (HOLE, "Nd1")),
    ("pawn_break", "1. e4 e6 2. d4 d5 3. e5 b6 4. Nf3", "c5", "undermines the pawn on d4", "c6"),
    ("drives_away", "1. e4 e5 2. Nf3 Nc6 3. Bb5", "a6", "question to the bishop on b5", "a5"),
    ("space", CHAIN, "b4", "gains space on the queenside", "b3"),
    ("passed_pawn", PASSER, "b5", "The passed pawn advances to b5.", "h4"),
    ("pawn_chain", HOLE, "f3", "backs up the pawn on e4", "g3"),
    ("restraint", "6k1/5ppp/5n2/8/8/8/5PPP/5BK1 w", "h3", "the knight on f6 out of g4", "g3"),
    ("recapture", "1. e4 d5 2. exd5", "Qxd5", "takes back on d5", ("1. e4 d5", "exd5")),
    ("simplification", KNIGHTS, "Nxd5", "the side that is ahead", (KNIGHTS.replace("PP3", "P4"),)),
    (
        "good_trade",
        "2b3k1/5ppp/4p3/3b4/8/2N5/5PPP/5BK1 w",
        "Nxd5",
        "breaks up the bishop pair",
        ("2n3k1/3r1ppp/3b4/1N6/8/8/5PPP/5BK1 w", "Nxd6"),
    ),
    ("pawn_trade", "1. d4 d5 2. c4 e6", "cxd5", "leaves the c-file free", "c5"),
    (
        "offers_trade",
        "3r1k2/4bppp/8/8/8/8/4BPPP/R4K2 w",
        "Rd1",
        "challenges the rook on d8",
        ("3r1k2/p3bppp/8/8/8/8/4BPPP/R4K2 w",),
    ),
    ("only_move", "k7/8/8/8/8/8/r7/7K w", "Kg1", "Kg1 is the only legal move.", (HOLE, "Kf1")),
    ("waiting_move", "8/8/4k3/p7/P3K3/8/8/8 w", "Kd4", "leaves nothing to be taken", "Kf3"),
]
CAUTIONS = [
    ("early_queen", "1. e4 e5", "Qh5", "before the minor", ("1. e4 d5 2. exd5", "Qxd5")),
    ("early_queen", "1. e4 d5 2. exd5 Qxd5 3. Nc3", "Qg5", "can develop with an attack", "Qa5"),
    ("early_queen", "1. f3 e5 2. g3", "Qg5", "can be chased", ("1. f3 e5 2. g4", "Qh4#")),
    ("same_piece_twice", ITALIAN, "Bd5", "moves again", ("1. e4 Nf6 2. e5", "Nd5")),
    ("idle_check", "1. e4 d5", "Bb5+", "easily met", ("1. e4 f6 2. d4 e5", "Qh5+")),
    ("knight_on_rim", "1. e4 e5", "Nh3", "On h3, at the rim", ("1. Nf3 e6 2. e3 Qh4", "Nxh4")),
    ("loosens_king", "1. e4 e5", "f3", "the shelter of the king on e1", (ROOKS, "g4")),
    ("gives_up_castling", "1. e4 e5", "Ke2", "the right to castle", (ITALIAN, "O-O")),
    ("gives_up_castling", ITALIAN, "Rg1", "to castle kingside", "Nc3"),
    ("blocks_bishop", "1. e4 e5", "Bd3", "blocks the pawn on d2", "Bc4"),
    ("blocks_bishop", "1. e4 e5", "Qe2", "shuts in the bishop on f1", "Qf3"),
    ("blocks_pawn", "1. d4 d5", "Nc3", "blocks the c-pawn", ("1. d4 d5 2. c4 e6", "Nc3")),
    (
        "spoils_pawns",
        "6k1/5ppp/8/8/1p6/p7/PP3PPP/6K1 w",
        "bxa3",
        "doubled, isolated pawns on the a-file",
        ("6k1/5ppp/8/8/8/p7/PP3PPP/6K1 w",),
    ),
    ("bad_trade", PIN, "Bxf6", "gives up the bishop pair", (PIN.replace("c6", "h6"),)),
    ("bad_trade", KNIGHTS.replace("PP3PPP", "6PP"), "Nxd5", "who is ahead", (KNIGHTS,)),
]
FIRST_MOVES = [
    (chess.STARTING_FEN, "e4 d4 c4 Nf3"),
    ("1. e4", "e5 c5 e6 c6"),
    ("1. d4", "d5 Nf6"),
    ("1. e4 e5", "Nf3 Nc3 Bc4"),
    ("1. e4 e6", "d4"),
    ("1. e4 d5", "exd5"),
    ("1. e4 c5 2. Nf3 d6 3. d4", "cxd4"),
    ("1. d4 d5", "c4 Nf3 Bf4"),
    ("1. e4 e5 2. Nf3", "Nc6 Nf6 d6"),
    ("1. e4 e5 2. Nf3 Nc6", "Bb5 Bc4 d4 Nc3"),
    ("1. a3 e5 2. h3", "d5 Nf6 Nc6"),
    (ITALIAN, "O-O c3 d3 Nc3 b4"),
]


def said(suggestion):
    return {each.idea: each.text for each in (*suggestion.reasons, *suggestion.cautions)}


@pytest.mark.parametrize(("idea", "position", "san", "words", "_"), IDEAS + CAUTIONS)
def test_an_idea_is_seen_for_both_sides(expert, idea, position, san, words, _):
    advice = expert.advise(position, search=False, move=san)
    assert words in said(advice.asked)[idea]
    assert advice.notes == ()
    if idea != "recapture":  # a mirrored board has no past
        move = advice.asked.move
        mirrored = chess.Move(move.from_square ^ 56, move.to_square ^ 56)
        other = expert.advise(chess.Board(advice.fen).mirror(), search=False, move=mirrored)
        assert idea in said(other.asked)


@pytest.mark.parametrize(("idea", "position", "san", "_", "miss"), IDEAS + CAUTIONS)
def test_a_near_miss_is_not_seen(expert, idea, position, san, _, miss):
    position, san = (position, miss) if isinstance(miss, str) else (*miss, san)[:2]
    assert idea not in said(expert.advise(position, search=False, move=san).asked)


@pytest.mark.parametrize(("position", "sound"), FIRST_MOVES)
def test_the_first_moves_of_a_game_are_sound(expert, position, sound):
    assert expert.advise(position, search=False).best.san in sound.split()


def test_when_every_move_is_bad_the_advice_says_so(expert):
    advice = expert.advise("1r6/8/8/8/8/6k1/P7/7K w", search=False)
    assert any(
        "Every move allows mate" in said(each).get("waiting_move", "")
        for each in advice.suggestions
    )


@pytest.mark.parametrize(
    ("seed", "opening", "plies", "budget"),
    [
        (0, "", 200, {"search": False}),
        (2, "", 100, {"search": False}),
        (3, "f3 e5 g4", 40, {"depth": 2}),  # it starts with a mate to be found
    ],
)
def test_in_random_games_no_rule_fails_and_no_mate_is_missed(expert, seed, opening, plies, budget):
    dice, board = random.Random(seed), chess.Board()
    for san in opening.split():
        board.push_san(san)
    for _ in range(plies):
        advice = expert.advise(board, **budget)
        assert advice.notes == (), board.fen()
        assert advice.suggestions, board.fen()
        assert board.is_legal(advice.best.move)
        for each in advice.suggestions:
            assert board.is_legal(each.move)
            assert each.reasons
            assert not UNFILLED.search(" ".join(said(each).values()))
        if mating := set(filter(board.gives_checkmate, board.legal_moves)):
            assert advice.suggestions[0].move in mating
        board.push(dice.choice(list(board.legal_moves)))
        if board.is_game_over():
            break
