"""The search: its results, its limits, and its sameness compiled and interpreted."""

import shutil
import subprocess
import sys
from pathlib import Path

import chess
import pytest

import chess_expert
from chess_expert.search.board import COMPILED
from chess_expert.search.conversion import kernel_board
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.iterative_deepening import Search

POSITIONS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
]
GREEK_GIFT = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 0 1"
WORKLOAD = f"""
import chess
from chess_expert.search.board import COMPILED
from chess_expert.search.iterative_deepening import Search
print(COMPILED)
for fen in {POSITIONS!r}:
    print(Search().analyse(chess.Board(fen), nodes=6000))
"""


def analyse(board, candidates=(), **limits):
    return Search(8).analyse(board, candidates, **limits)


def forces_mate(board, moves):
    """Plain minimax on python-chess: can the side to move mate within so many moves?"""
    return any(is_lost(pushed(board, move), moves - 1) for move in board.legal_moves)


def is_lost(board, moves):
    replies = list(board.legal_moves)
    if not replies:
        return board.is_check()
    return moves > 0 and all(forces_mate(pushed(board, reply), moves) for reply in replies)


def pushed(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
def test_node_count_signature():
    """A change that is meant to alter the search must alter this number, and no other may."""
    assert sum(analyse(chess.Board(fen), depth=10).nodes for fen in POSITIONS) == 91_379


@pytest.mark.skipif(not COMPILED, reason="there is no compiled kernel to compare with")
def test_the_interpreted_kernel_searches_the_same_nodes(tmp_path):
    package = Path(chess_expert.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("*.so"))
    compiled, interpreted = (
        subprocess.check_output([sys.executable, "-c", WORKLOAD], cwd=cwd, text=True).splitlines()
        for cwd in (package.parent, tmp_path)
    )
    assert (compiled[0], interpreted[0]) == ("True", "False")
    assert compiled[1:] == interpreted[1:]


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", 1),  # mate outranks the fifty-move rule
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1", 2),
    ],
)
def test_the_shortest_mate_is_found_with_its_whole_line(fen, moves):
    board = chess.Board(fen)
    assert forces_mate(board, moves)
    assert moves == 1 or not forces_mate(board, moves - 1)
    best = analyse(board, depth=4).best
    assert (best.mate, len(best.moves)) == (moves, 2 * moves - 1)
    for move in best.moves:
        board.push_uci(move.uci())
    assert board.is_checkmate()


@pytest.mark.parametrize(
    ("fen", "past", "san"),
    [
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "", "Qg6"),  # stalemate
        ("7k/8/8/8/8/8/8/KQ6 w - - 99 80", "", "Qb2+"),  # fifty moves
        ("7k/8/8/8/8/8/r7/KB6 w - - 0 1", "", "Kxa2"),  # too little material
        ("7k/8/8/8/8/8/8/KQ6 b - - 0 1", "Kg8 Qc1 Kh8 Qb1 Kg8 Qc1 Kh8", "Qb1"),  # repetition
    ],
)
def test_draws_score_nothing(fen, past, san):
    board = chess.Board(fen)
    for played in past.split():
        board.push_san(played)
    move = board.parse_san(san)
    assert analyse(board, [move], depth=2).lines[move].value == 0


def test_a_candidate_keeps_the_lead_within_the_margin():
    board, modest = chess.Board(), chess.Move.from_uci("a2a3")
    assert analyse(board, [modest], depth=3).best.moves[0] != modest
    assert analyse(board, [modest], depth=3, margin=200).best.moves[0] == modest


@pytest.mark.parametrize("fen", POSITIONS)
def test_evaluation_is_the_same_for_either_colour(fen):
    board = chess.Board(fen)
    assert (
        Evaluator(kernel_board(board)).evaluate()
        == Evaluator(kernel_board(board.mirror())).evaluate()
    )


def test_the_node_limit_is_exact():
    analysis = analyse(chess.Board(), nodes=5000)
    assert analysis.nodes == 5000
    assert analysis == analyse(chess.Board(), nodes=5000)


def test_should_stop_ends_the_search():
    assert analyse(chess.Board(), should_stop=lambda: True).nodes <= 2048


def test_an_interrupt_passes_through_the_search():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analyse(chess.Board(), should_stop=interrupt)


def played_out(board, line):
    board = board.copy()
    for move in line.moves:
        assert move in board.legal_moves
        board.push(move)
    return board


@pytest.mark.parametrize("fen", POSITIONS)
def test_several_lines_are_legal_whole_and_in_order(fen):
    board = chess.Board(fen)
    lines = Search(1).best_lines(board, lines=3, depth=6).lines
    assert len({line.moves[0] for line in lines}) == 3
    assert [line.value for line in lines] == sorted((line.value for line in lines), reverse=True)
    for line in lines:
        assert len(line.moves) >= 5
        assert not played_out(board, line).is_check()


def test_a_search_that_is_stopped_at_once_still_has_a_move():
    result = Search(1).best_lines(chess.Board(), nodes=1, should_stop=lambda: True)
    assert (result.depth, len(result.lines)) == (1, 1)


def test_what_is_kept_saves_work_until_it_is_cleared():
    searcher, board = Search(1), chess.Board(POSITIONS[1])
    first, again = (searcher.best_lines(board, depth=7).nodes for _ in range(2))
    searcher.clear()
    assert again < first == searcher.best_lines(board, depth=7).nodes


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
@pytest.mark.parametrize(
    ("fen", "san"),
    [
        ("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1", "Kb1"),  # opposition, seen only by the table
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "Ra6"),  # zugzwang, which a null move hides
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "f8=R"),  # a queen would stalemate
    ],
)
def test_pruning_does_not_hide(fen, san):
    board = chess.Board(fen)
    assert board.san(Search().best_lines(board, nodes=500_000).lines[0].moves[0]) == san


@pytest.mark.skipif(not COMPILED, reason="only the compiled kernel searches in parallel")
class TestThreads:
    def test_they_find_whole_lines_and_the_only_win(self):
        searcher = Search(4, threads=3)
        for fen in POSITIONS:
            board = chess.Board(fen)
            line = searcher.best_lines(board, depth=10).lines[0]
            assert line.depth == 10
            assert not played_out(board, line).is_check()
        board = chess.Board(GREEK_GIFT)
        assert board.san(searcher.best_lines(board, depth=12).lines[0].moves[0]) == "Bxh7+"

    def test_a_limit_of_nodes_stays_repeatable(self):
        board = chess.Board(POSITIONS[1])
        assert Search(8, threads=3).analyse(board, nodes=60_000) == analyse(board, nodes=60_000)

    def test_a_stop_or_an_interrupt_ends_them_all(self):
        searcher, board, polls = Search(4, threads=3), chess.Board(), iter(range(60))
        assert searcher.analyse(board, should_stop=lambda: next(polls) >= 30).depth >= 7
        with pytest.raises(StopIteration):
            searcher.analyse(board, should_stop=lambda: next(polls) < 0)
        assert searcher.best_lines(board, depth=8).depth == 8
