"""The evaluation: its features against python-chess, its symmetry, its terms and its endings."""

import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import chess
import pytest

import chess_expert
from chess_expert.search.board import COMPILED, Board
from chess_expert.search.conversion import arrange, kernel_board
from chess_expert.search.evaluation.breakdown import evaluation_terms
from chess_expert.search.evaluation.constants import Feature, Unit
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.evaluation.weights import FAMILIES, NAMES, bundled_weights
from chess_expert.search.iterative_deepening import Search


def random_positions():
    random = Random(5)
    for _ in range(10):
        board = chess.Board()
        while board.ply() < 240 and not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
            if board.ply() % 7 == 0:
                yield board.copy(stack=False)


BOARDS = list(random_positions())


def evaluate(board):
    return Evaluator(kernel_board(board)).evaluate()


def features(board):
    return dict(zip(NAMES, Evaluator(kernel_board(board)).trace(), strict=True))


def test_every_feature_has_its_own_name_and_weights():
    ends = [first + len(names) for first, names in FAMILIES.items()]
    assert [0, *ends] == [*FAMILIES, Feature.COUNT]
    assert list(bundled_weights()) == NAMES


def test_either_colour_is_judged_alike():
    for board in BOARDS:
        assert evaluate(board) == evaluate(board.mirror()), board.fen()


def test_either_wing_is_judged_alike():
    for board in BOARDS:
        if not board.castling_rights:
            assert features(board) == features(board.transform(chess.flip_horizontal)), board.fen()


def test_the_pawn_cache_changes_nothing():
    kernel = Board()
    evaluator = Evaluator(kernel)
    for board in BOARDS * 2:
        arrange(kernel, board)
        assert evaluator.evaluate() == evaluate(board), board.fen()


def test_the_evaluation_is_the_weighted_sum_of_its_trace():
    random = Random(1)
    weights = {name: (random.randint(-99, 99), random.randint(-99, 99)) for name in NAMES}
    for board in BOARDS:
        evaluator = Evaluator(kernel_board(board), weights)
        counts, share = evaluator.trace(), evaluator.phase / Unit.FULL_PHASE
        pairs = zip(counts, weights.values(), strict=True)
        total = sum(count * (early * share + late * (1 - share)) for count, (early, late) in pairs)
        assert evaluator.evaluate() == pytest.approx(
            total * evaluator.scale / Unit.FULL_SCALE, abs=1
        )


def passers(board):
    """Count White's, the plain way."""
    return sum(
        not any(
            other // 8 > pawn // 8 and abs(other % 8 - pawn % 8) <= files
            for colour, files in ((chess.WHITE, 0), (chess.BLACK, 1))
            for other in board.pieces(chess.PAWN, colour)
        )
        for pawn in board.pieces(chess.PAWN, chess.WHITE)
    )


def test_men_and_passers_are_counted_as_python_chess_sees_them():
    for board in BOARDS:
        ours = board if board.turn else board.mirror()
        found = features(board)
        for kind in range(1, 6):
            lead = len(ours.pieces(kind, chess.WHITE)) - len(ours.pieces(kind, chess.BLACK))
            assert found[chess.piece_name(kind)] == lead
        lead = passers(ours) - passers(ours.mirror())
        assert sum(found[name] for name in FAMILIES[Feature.PASSED]) == lead


@pytest.mark.parametrize(
    ("fen", "name", "count"),
    [
        ("4k3/pp6/8/8/8/P7/P7/4K3 w", "doubled pawn", 1),
        ("4k3/pp6/8/8/8/P7/P7/4K3 b", "isolated pawn", -2),
        ("4k3/8/8/2p5/2P5/1P6/8/4K3 w", "backward pawn", 1),
        ("4k3/8/8/3N4/4P3/8/8/4K3 w", "knight on an outpost", 1),
        ("4k3/2p5/8/3N4/4P3/8/8/4K3 w", "knight on an outpost", 0),
        ("4k3/p7/8/8/8/8/8/R3K2R w", "rook on an open file", 1),
        ("8/8/8/P3k3/8/8/8/4K3 w", "passer that the king cannot catch", 1),
        ("8/8/8/P2k4/8/8/8/4K3 b", "passer that the king cannot catch", 0),
        ("4k3/n7/P7/8/8/8/8/4K3 w", "blockaded passer on rank 6", 1),
        ("6k1/5p1p/8/8/8/8/5PPP/6K1 w", "shelter before the king missing", -1),
        ("6k1/5ppp/7P/8/8/8/8/1K6 w", "blocked storming pawn on rank 6", -1),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "safe rook check", 1),
        ("6k1/1b3ppp/8/8/8/8/8/R3K3 w", "safe rook check", 0),
        ("4k3/8/8/2r5/3P4/8/8/4K3 b", "pawn attacks rook", -1),
    ],
)
def test_a_feature_is_seen(fen, name, count):
    assert features(chess.Board(f"{fen} - - 0 1"))[name] == count


@pytest.mark.parametrize(
    ("fen", "wins"),
    [
        ("7k/8/8/7P/8/8/4B3/4K3 w", False),  # the wrong bishop
        ("7k/8/8/7P/8/8/3B4/4K3 w", True),
        ("4k3/8/8/8/8/8/3NN3/4K3 w", False),
        ("4k3/4b3/8/8/8/8/3R4/4K3 w", False),
        ("3rk3/8/8/8/8/8/4B3/4KR2 w", False),
        ("4k3/4r3/8/8/8/8/3Q4/3K4 w", True),
        ("4k3/4bp2/6p1/8/8/6PP/4BP2/4K3 w", False),  # opposite bishops
    ],
)
def test_a_lead_that_cannot_win_counts_for_little(fen, wins):
    value = evaluate(chess.Board(f"{fen} - - 0 1"))
    assert value > 300 if wins else 0 <= value < 100


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
@pytest.mark.parametrize("men", ["Q3K3", "R3K3", "2B1KB2"])
def test_a_bare_king_is_mated(men):
    board, searcher = chess.Board(f"8/8/8/3k4/8/8/8/{men} w - - 0 1"), Search(megabytes=1)
    while not board.is_game_over() and board.halfmove_clock < 100:
        board.push(searcher.best_lines(board, nodes=20_000).lines[0].moves[0])
    assert board.is_checkmate()


def test_terms_add_up_to_the_evaluation_largest_first():
    for board in BOARDS:
        values = [term.centipawns for term in evaluation_terms(board)]
        assert sum(values) == evaluate(board)
        assert values == sorted(values, key=abs, reverse=True)


def test_a_missing_queen_is_a_matter_of_material():
    largest = evaluation_terms(chess.Board(chess.STARTING_FEN.replace("Q", "1", 1)))[0]
    assert largest.name == "material"
    assert -1200 < largest.centipawns < -800


@pytest.mark.skipif(not COMPILED, reason="there is no compiled kernel to compare with")
def test_the_interpreted_kernel_gives_the_same_numbers(tmp_path):
    package = Path(chess_expert.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("*.so"))
    script = (
        "import sys, chess; from chess_expert.search.board import COMPILED\n"
        "from chess_expert.search.evaluation.breakdown import evaluation_terms\n"
        "print(COMPILED, [evaluation_terms(chess.Board(fen)) for fen in sys.stdin])"
    )
    fens = "\n".join(board.fen() for board in BOARDS)
    output = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, input=fens, text=True
    )
    assert output.strip() == f"False {[evaluation_terms(board) for board in BOARDS]}"
