"""Reasons read from given lines: claims, what a line wins, its tactic, and a move's fault."""

import math

import chess
import pytest

from benchmarks.chess_claims import balances
from chess_expert.advice.explain import Explainer
from chess_expert.advice.line_wording import describe_line
from chess_expert.advice.move_wording import describe_term
from chess_expert.advice.options import Knowledge
from chess_expert.advice.pipeline import rulebook_snapshot
from chess_expert.advice.suggest import RuleRun
from chess_expert.search.constants import Value
from chess_expert.search.scores import Line
from kb.terms import compound

FORK = "4k3/1r6/8/2b5/4N3/8/4P3/4K3 w"
OPEN = "4k3/1r6/8/8/4N3/8/4P3/4K3 w"
RUN = "r7/8/4P2k/8/8/8/8/4R1K1 w"
ROOK = compound("wins", compound("piece", "black", "rook", "b7"))
QUEENS = compound("promotes", compound("piece", "white", "pawn", "e6"))


class Given:
    """A position whose lines are dictated, as `(moves, value)`, the best first."""

    def __init__(self, position, *lines):
        self.board = chess.Board()
        if "/" in position:
            self.board.set_fen(position)
        else:
            for san in position.split():
                self.board.push_san(san)
        self.lines = []
        for sans, value in lines:
            ahead = self.board.copy()
            self.lines.append(Line(tuple(map(ahead.push_san, sans.split())), value))
        self.moves = [line.moves[0] for line in self.lines]
        self.run = RuleRun(rulebook_snapshot(Knowledge()).restore(), self.board, math.inf)
        self.explainer = Explainer(self.run, self.lines, math.inf)

    def status(self, claim):
        goal = "claim_status(chess, Position, Move, Claim, Status)"
        given = {"Position": self.run.position, "Move": self.moves[0].uci(), "Claim": claim}
        return self.run.rulebook.ask(goal, **given)["Status"]

    def words(self):
        return describe_line(self.explainer.upshot(self.moves[0]))


@pytest.mark.parametrize(
    ("position", "sans", "claim", "holds"),
    [
        (OPEN, "Nd6+ Kd7 Nxb7 Kc6 Na5+ Kb5 Nb3 Kb4", ROOK, True),
        (OPEN, "Nf6+ Kf7 Ne4 Kg6 Kf2 Kf5 Kf3 Ke5", ROOK, False),
        (FORK, "Nxc5 Rb5 Ne4 Ke7 Kf2 Ke6 Kf3 Ke5", ROOK, True),
        (FORK.replace("2b5", "2p5"), "Nxc5 Rb5 Ne4 Ke7 Kf2 Ke6 Kf3 Ke5", ROOK, False),
        ("2k5/1r5p/8/8/8/8/7P/1R2K3 w", "Rxb7 Kxb7 Kd2 Kc6 Kd3 Kd5 Ke3 Ke5", ROOK, False),
        (RUN, "e7 Kg7 e8=Q Rxe8 Rxe8 Kf7 Re1 Kf6", QUEENS, True),
        (RUN, "e7 Re8 Kg2 Kg7 Kg3 Kf7 Kg4 Rxe7", QUEENS, False),
    ],
)
def test_a_claim_goes_by_the_line(position, sans, claim, holds):
    given = Given(position, (sans, 600))
    assert given.status(claim) == ("holds" if holds else "fails")
    won = balances(given.board, [move.uci() for move in given.lines[0].moves])[-1]
    assert (won >= 2) == holds


def test_mate_settles_a_claim_of_material_and_other_claims_are_not_checked():
    assert Given(OPEN, ("Nf6+ Kf7", Value.MATE - 9)).status(ROOK) == "holds"
    assert Given(OPEN, ("Nd6+ Kd7 Nxb7", 10 - Value.MATE)).status(ROOK) == "fails"
    assert Given(OPEN.replace("1r6", "r7"), ("Nf6+", Value.MATE - 9)).status(ROOK) == "fails"
    assert Given(OPEN, ("Nd6+", 0)).status(compound("whatever", 1)) == "unchecked"


@pytest.mark.parametrize(
    ("position", "sans", "value", "words"),
    [
        (OPEN, "Nd6+ Kd7 Nxb7 Kc6 Na5+", 900, "1. Nd6+ Kd7 2. Nxb7 wins the rook"),
        ("4k3/7p/4p3/3r4/8/2N5/7P/4K3 w", "Nxd5 exd5", 100, "exd5 wins the rook for the knight"),
        ("8/P7/8/7k/8/8/1P6/4K3 w", "a8=R Kg5", 900, "1. a8=R promotes a pawn"),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "dxc6 O-O f6", -20, "4... dxc6 wins back a bishop"),
        (
            "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6",
            "dxc6 Nxe5 Bd6 Nf3 Nf6",
            -90,
            "loses a pawn over the whole exchange",
        ),
        ("6k1/6p1/8/7Q/8/8/qr4PP/7K w", "Qe8+ Kh7 Qh5+ Kg8 Qe8+", 0, "Kg8 draws by repetition"),
        ("7k/7p/8/8/8/1q6/8/K5R1 w", "Rg8+ Kxg8", 0, "Kxg8 is stalemate"),
        ("e4 e5", "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 d3 d6", 0, "4. Nc3"),
        ("4k3/p7/8/8/8/8/4P3/R3K3 w", "Kd2 Kd8 Kd3 Ke8 Kd4 Kd8 Rxa7 Ke8", 600, "3. Kd4"),
    ],
)
def test_a_line_is_told_up_to_what_it_comes_to(position, sans, value, words):
    assert Given(position, (sans, value)).words().endswith(words)


@pytest.mark.parametrize(
    ("fen", "sans", "idea", "words"),
    [
        (OPEN, "Nd6+ Kd7 Nxb7 Kc7", "fork", "The knight forks the king on e8 and the rook on b7."),
        (
            "8/7p/8/3k4/q7/8/7R/4K3 b",
            "Qa1+ Ke2 Qa2+ Kd3 Qxh2",
            "skewer",
            "After 1... Qa1+ 2. Ke2 Qa2+, the queen on a2 skewers the king on e2",
        ),
        ("4k3/7p/2r5/8/8/8/4B2P/4K3 w", "Bb5 Kd7 Bxc6+ Kxc6", "pin", "to the king on e8"),
        ("q3k3/8/8/8/N7/8/8/R3K3 w", "Nb6 Ke7 Rxa8", "discovered_attack", "queen on a8"),
        ("4k3/8/8/8/8/8/5PPb/5K2 w", "g3 Kd7 Kg2 Kd6 Kxh2", "trapped_piece", "bishop on h2"),
        ("k7/8/6P1/8/8/8/8/4K3 w", "g7 Kb7 g8=Q Kb6", "advanced_pawn", "will promote"),
    ],
)
def test_a_tactic_is_named_wherever_it_strikes(fen, sans, idea, words):
    given = Given(fen, (sans, 1500))
    told = {each.idea: each.text for each in given.explainer.reasons(given.moves[0])}
    assert words in told[idea]


@pytest.mark.parametrize(
    ("position", "better", "worse", "idea", "words"),
    [
        ("e4 e5 Nf3", "Nc6", "Qg5 Nxg5", "hangs_piece", "not safe on g5"),
        ("e4 e5 Nf3 Nc6 Bb5 a6", "Ba4", "O-O axb5", "ignores_threat", "the bishop on b5"),
        ("e4 e5 Nf3 Nc6 d3", "d6", "Nb4 Nxe5", "leaves_unguarded", "guard the pawn on e5"),
        ("e4 e5 Nf3 d6 Bc4 Bg4", "h3", "Ng1 Bxd1", "opens_line", "shielding the queen on d1"),
        ("e4 e5 Nf3 Nc6", "Bb5", "Nxe5 Nxe5", "bad_capture", "was guarded"),
    ],
)
def test_a_loss_has_its_cause(position, better, worse, idea, words):
    given = Given(position, (better, 20), (worse, -500))
    found = given.explainer.difference(given.moves[1], given.moves[0])
    assert (found.allows, found.reply, found.cause.idea) == (True, worse.split()[1], idea)
    assert words in found.cause.text


def test_a_distant_mate_does_not_hide_the_tactic_that_leads_to_it():
    given = Given(OPEN, ("Nd6+ Kd7 Nxb7 Ke6 Kf2", Value.MATE - 45))
    assert given.explainer.reasons(given.moves[0])[0].idea == "fork"
    assert given.words() == "1. Nd6+ Kd7 2. Nxb7 leads to mate in 23"


def test_what_both_moves_do_is_no_reason_for_the_better_one():
    fen = "rnb1kbnr/ppp2ppp/8/4B3/2Bq1P2/8/P3N1PP/RN3RK1 w kq - 0 1"
    given = Given(fen, ("Nxd4 Nf6 Nc3 Be7", -80), ("Bxd4 Nc6 Bf2 Nf6", -200))
    alone = given.explainer.reasons(given.moves[0])
    assert alone[0].text == "The knight takes back on d4."
    compared = given.explainer.difference(given.moves[1], given.moves[0]).reasons
    assert "c7" in compared[0].text
    assert "recapture" not in [each.idea for each in compared]


@pytest.mark.parametrize(
    ("term", "words"),
    [
        (compound("line", ["e4d6", "e8d7", "d6b7"]), "1. Nd6+ Kd7 2. Nxb7"),
        (compound("line", ["e4c5", "pass", "c5b7"]), "Nc5, Nxb7"),
        (compound("later", ["e4c5", "pass"], "c5b7"), "Nxb7"),
        (compound("material", [], ["e4d6", "e8d7", "d6b7"]), "the rook"),
        (compound("winning", ["e4c5", "pass"], ["c5b7"]), "Nxb7, which would win the rook"),
        (compound("line", ["e4e5"]), "line([e4e5])"),
        (compound("later", [1], "x"), "later([1], x)"),
    ],
)
def test_later_moves_are_written_as_a_player_would(term, words):
    assert describe_term(term, chess.Board(OPEN), chess.Move.from_uci("e4d6")) == words
