"""Quiet positions from the search's games against itself, labelled with Stockfish's scores.

A call to Stockfish costs far more than the evaluation of a position, so each call scores several
moves, one ply deep. Each line then runs through the captures that follow, and ends in a quiet
position whose score it has. Most of those moves are random, as most moves that a search tries are.
The games are very fast and few positions are taken from each, as a network learns a game by heart.
"""

import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from random import Random

import chess
import click
import numpy as np

from benchmarks.chess_openings import from_line
from chess_expert.search.alpha_beta import AlphaBeta
from chess_expert.search.board import Board
from chess_expert.search.constants import Value
from chess_expert.search.conversion import arrange, decode
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.exchange import static_exchange
from chess_expert.search.move_generation import MoveGenerator
from chess_expert.search.transposition import TranspositionTable

GAMES = 1000  # in a batch
NODES = 30  # after which the search starts no further depth
RANDOM_PLIES = (2, 9)  # that open a game
TABLE_SHARE = 0.6  # of the games, which open with a line from the table if there is one
LOPSIDED = 200  # centipawns after the opening, at which another is drawn
WON, WON_PLIES = 600, 6  # a game ends once a side has led by so much for so long
PLAYED_OUT = 0.1  # the share of games that go on even then
MAX_CLOCK, MAX_PLIES = 30, 240  # plies without progress, and in all, at which a game is drawn
LABELLED = 0.4  # the share of level positions that Stockfish is shown; it halves at LOPSIDED
TRIED, LINES = 8, 4  # moves that it tries in each, and the best of them that are kept
LOOSE = 150  # centipawns that a capture may win in a position that counts as quiet

# The men are four bitboards: Black's, and one for each bit of their kinds. `score` is Stockfish's.
# `own_score` and `result` (-1 to 1) are of the game that the line branches from. All are White's.
POSITION = np.dtype(
    [
        ("men", "<u8", 4),
        ("black_to_move", "?"),
        ("score", "<i2"),
        ("own_score", "<i2"),
        ("result", "i1"),
    ]
)
LINE = re.compile(r"score cp (-?\d+) nodes .* pv (.*)")


@dataclass(frozen=True)
class Setting:
    """What all batches share. `openings` has the place and the moves of each line of a table."""

    stockfish: str
    openings: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Branch:
    """A position of a game, with the moves to be scored and the search's score for White."""

    board: chess.Board
    moves: set[int]
    score: int


def batch(setting: Setting, seed: str) -> bytes:
    """Play and label a batch of games, and return the content of its file."""
    random, kernel = Random(seed), Board()
    searcher = AlphaBeta(kernel, Evaluator(kernel), None, TranspositionTable(1))
    searcher.node_limit = 1 << 62
    games = [play(random, searcher, setting.openings) for _ in range(GAMES)]
    branches = [(branch, result) for branches, result in games for branch in branches]
    answers = ask(setting.stockfish, [branch for branch, _ in branches])
    generator = MoveGenerator(kernel)
    rows = [
        (men(board), not board.turn, score, branch.score, result)
        for (branch, result), answer in zip(branches, answers, strict=True)
        for board, score in ends(branch.board, answer)
        if is_quiet(board, kernel, generator)
    ]
    content = BytesIO()
    np.savez_compressed(content, positions=np.array(rows, POSITION))
    return content.getvalue()


def best_move(searcher: AlphaBeta, moves: list[int]) -> tuple[int, int]:
    """Return a move and its score, after a far shorter search than `Search` is made for."""
    searcher.nodes = 0
    searcher.table.next_age()
    for depth in range(1, 7):
        score, line = searcher.search_root(moves, depth, -Value.INFINITE, Value.INFINITE)
        moves.insert(0, moves.pop(moves.index(line[0])))
        if searcher.nodes >= NODES:
            break
    return moves[0], score


def opening(random: Random, searcher: AlphaBeta, table: Sequence[tuple[str, str]]) -> chess.Board:
    """Return a position that is not yet decided, and set the searcher's board to it."""
    while True:
        board, plies = chess.Board(), random.randint(*RANDOM_PLIES)
        if table and random.random() < TABLE_SHARE:
            board, plies = from_line(*random.choice(table)), random.randint(1, 2)
        arrange(searcher.board, board)
        while (moves := searcher.ordered_moves()) and plies:
            board.push(decode(random.choice(moves)))
            arrange(searcher.board, board)
            plies -= 1
        if moves and abs(best_move(searcher, moves)[1]) < LOPSIDED:
            return board


def play(
    random: Random, searcher: AlphaBeta, table: Sequence[tuple[str, str]]
) -> tuple[list[Branch], int]:
    """Return some positions of a new game, and its result."""
    board, kernel = opening(random, searcher, table), searcher.board
    is_played_out = random.random() < PLAYED_OUT
    branches: list[Branch] = []
    scores: list[int] = []
    while board.halfmove_clock < MAX_CLOCK and len(scores) < MAX_PLIES:
        if kernel.lacks_material() or kernel.earlier_keys().count(kernel.key) > 1:
            break
        if not (moves := searcher.ordered_moves()):
            return branches, (-1 if board.turn else 1) * board.is_check()
        move, score = best_move(searcher, moves)
        scores.append(score if board.turn else -score)
        lead = max(min(scores[-WON_PLIES:]), -max(scores[-WON_PLIES:]))
        if lead >= (Value.MATE_BOUND if is_played_out else WON):
            return branches, 1 if scores[-1] > 0 else -1
        if random.random() < LABELLED * LOPSIDED / (LOPSIDED + abs(score)):
            others = random.sample(moves[1:], min(len(moves), TRIED) - 1)
            branches.append(Branch(board.copy(stack=False), {move, *others}, scores[-1]))
        board.push(decode(move))
        if board.halfmove_clock:
            kernel.make(move)
        else:
            arrange(kernel, board)
    return branches, 0


def ask(stockfish: str, branches: Sequence[Branch]) -> list[str]:
    """Return what Stockfish prints about each branch. It ends a search before it starts another."""
    commands = ["setoption name Hash value 1", f"setoption name MultiPV value {LINES}"]
    for branch in branches:
        moves = " ".join(decode(move).uci() for move in sorted(branch.moves))
        commands += [f"position fen {branch.board.epd()} 0 1", f"go depth 1 searchmoves {moves}"]
    commands += ["ucinewgame", "quit", ""]  # the first waits for the last search
    run = subprocess.run([stockfish], input="\n".join(commands), capture_output=True, text=True)
    answers = run.stdout.split("bestmove")[:-1]
    if len(answers) != len(branches):
        raise click.ClickException(f"{stockfish} stopped early, with status {run.returncode}")
    return answers


def ends(start: chess.Board, answer: str) -> Iterator[tuple[chess.Board, int]]:
    """Yield the position at the end of each line, with its score for White."""
    for score, line in LINE.findall(answer):
        board = start.copy(stack=False)
        for move in line.split():
            board.push(chess.Move.from_uci(move))
        yield board, int(score) if start.turn else -int(score)


def is_quiet(board: chess.Board, kernel: Board, generator: MoveGenerator) -> bool:
    """Stockfish's table may cut a line short, with a piece still to be taken."""
    arrange(kernel, board)
    captures = filter(kernel.victim, generator.legal_moves())
    return not board.is_check() and all(static_exchange(kernel, move) <= LOOSE for move in captures)


def men(board: chess.Board) -> tuple[int, int, int, int]:
    return (
        board.occupied_co[chess.BLACK],
        board.pawns | board.bishops | board.queens,
        board.knights | board.bishops | board.kings,
        board.rooks | board.queens | board.kings,
    )
