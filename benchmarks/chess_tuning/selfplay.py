"""Games of the search against itself, kept as their quiet positions."""

from dataclasses import dataclass
from random import Random

import chess

from chess_expert.search.evaluation.weights import Weights
from chess_expert.search.iterative_deepening import Search

OPENING_PLIES = (4, 9)  # played at random
LOPSIDED = 250  # centipawns after the opening, at which another is drawn
WON, WON_PLIES = 900, 4  # a game ends once a side has led by so much for so long
LEVEL, LEVEL_PLIES, LEVEL_FROM = 10, 12, 70  # or, from this ply on, neither has
MAX_PLIES = 300


@dataclass(frozen=True)
class Game:
    """White's points, and each quiet position's FEN with the search's score for White."""

    result: float
    positions: list[tuple[str, int]]


def opening(random: Random, searcher: Search, nodes: int) -> chess.Board:
    while True:
        board = chess.Board()
        for _ in range(random.randint(*OPENING_PLIES)):
            if moves := sorted(board.legal_moves, key=chess.Move.uci):
                board.push(random.choice(moves))
        if board.is_game_over():
            continue
        if abs(searcher.best_lines(board, nodes=nodes).lines[0].value) < LOPSIDED:
            return board


def play(seed: str, weights: Weights, nodes: int) -> Game:
    """Play one game, which depends on nothing but the arguments and the search."""
    searcher = Search(megabytes=1, weights=weights)
    board = opening(Random(seed), searcher, nodes)
    positions: list[tuple[str, int]] = []
    scores: list[int] = []
    while board.ply() < MAX_PLIES and not is_drawn(board, scores):
        if not any(board.legal_moves):
            return Game(float(not board.turn) if board.is_check() else 0.5, positions)
        line = searcher.best_lines(board, nodes=nodes).lines[0]
        move, score = line.moves[0], line.value if board.turn else -line.value
        scores.append(score)
        if min(scores[-WON_PLIES:]) >= WON or max(scores[-WON_PLIES:]) <= -WON:
            return Game(float(score > 0), positions)
        if abs(score) < WON and not (board.is_check() or board.is_capture(move) or move.promotion):
            positions.append((board.fen(), score))
        board.push(move)
    return Game(0.5, positions)


def is_drawn(board: chess.Board, scores: list[int]) -> bool:
    if len(scores) >= LEVEL_FROM and max(map(abs, scores[-LEVEL_PLIES:])) <= LEVEL:
        return True
    clock = board.halfmove_clock
    return (
        clock >= 100 or board.is_insufficient_material() or (clock >= 8 and board.is_repetition())
    )
