"""Iterative deepening: the best line of a position, and the line of each move asked about."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import chess

from chess_expert.search.bridge import decode, encode, kernel_board
from chess_expert.search.codes import Score
from chess_expert.search.searcher import Searcher
from chess_expert.search.transposition import Table

MAX_DEPTH = 64  # plies
TABLE_BITS = 19  # 8 MB
MATE_MARGIN = 2  # plies searched past a mate's length before the search is content


@dataclass(frozen=True)
class Line:
    """Best play from a position, and its worth to the side that starts it."""

    moves: tuple[chess.Move, ...]
    value: int

    @property
    def mate(self) -> int | None:
        """Return the moves to mate, negative if the side that starts is the one mated."""
        if abs(self.value) <= Score.MATE_BOUND:
            return None
        moves = (Score.MATE - abs(self.value) + 1) // 2
        return moves if self.value > 0 else -moves

    def rest(self) -> "Line":
        """Return the line after its first move, as the other side sees it."""
        nearer = 0 if self.mate is None else 1 if self.value > 0 else -1
        return Line(self.moves[1:], -(self.value + nearer))


@dataclass(frozen=True)
class Analysis:
    """All lines come from the same depth, so their values can be compared."""

    best: Line | None  # None if the search stopped before it finished depth 1
    lines: Mapping[chess.Move, Line]
    depth: int
    nodes: int


def analyse(
    board: chess.Board,
    candidates: Sequence[chess.Move] = (),
    *,
    margin: int = 0,
    depth: int | None = None,
    nodes: int | None = None,
    should_stop: Callable[[], bool] = lambda: False,
) -> Analysis:
    """Score each of the legal `candidates`, and look among the rest for a better move.

    The best line is a candidate's, the first among equals, unless another move is better by more
    than `margin` centipawns or mates sooner.
    `should_stop` is called about once a millisecond. A depth left unfinished is thrown away.
    """
    limit = sys.maxsize if nodes is None else min(nodes, sys.maxsize)
    searcher = Searcher(kernel_board(board), Table(TABLE_BITS), should_stop, limit)
    others = [encode(move) for move in board.legal_moves if move not in candidates]
    best: Line | None = None
    lines: dict[chess.Move, Line] = {}
    reached = 0
    while reached < min(depth or MAX_DEPTH, MAX_DEPTH):
        deeper = {}
        for move in candidates:
            deeper[move] = search(searcher, [encode(move)], reached + 1, -Score.INFINITE)
        leader = max(deeper.values(), key=lambda line: line.value, default=None)
        rival = search(searcher, others, reached + 1, value_to_beat(leader, margin))
        if searcher.stopped:
            break
        if rival.moves:
            leader = rival
            others.remove(encode(rival.moves[0]))
            others.insert(0, encode(rival.moves[0]))
        best, lines, reached = leader, deeper, reached + 1
        if best is None or (depth is None and is_settled(best, reached)):
            break
    return Analysis(best, lines, reached, searcher.nodes)


def search(searcher: Searcher, moves: list[int], depth: int, alpha: int) -> Line:
    value, line = searcher.search_root(moves, depth, alpha)
    return Line(tuple(map(decode, line)), value)


def value_to_beat(leader: Line | None, margin: int) -> int:
    if leader is None:
        return -Score.INFINITE
    return leader.value + (margin if leader.mate is None else 0)


def is_settled(best: Line, depth: int) -> bool:
    """Is the result a forced mate that no deeper search can shorten?"""
    return best.mate is not None and depth >= 2 * abs(best.mate) + MATE_MARGIN
