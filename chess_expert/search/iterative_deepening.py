"""Iterative deepening with aspiration windows: the search as its callers see it.

`Search.best_lines` finds the best lines of a position, as an engine does. `Search.analyse` finds a
line for each of some given moves, which is what advice and reviews need.
"""

import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import chess

from chess_expert.search.alpha_beta import AlphaBeta
from chess_expert.search.analysis import Analysis
from chess_expert.search.board import Board
from chess_expert.search.constants import Value
from chess_expert.search.conversion import decode, encode, replay
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.evaluation.network import Network, bundled_network
from chess_expert.search.evaluation.weights import Weights
from chess_expert.search.scores import Line
from chess_expert.search.transposition import TranspositionTable

MAX_DEPTH = 64  # plies
MATE_MARGIN = 8  # plies searched past a mate's length, since reductions can hide a shorter one
EXHAUSTIVE = 3  # plies that advice searches in full, so that it misses no mate in two
WINDOW = 20  # centipawns on each side of the score expected, at first
WIDEST_WINDOW = 600


@dataclass(frozen=True)
class SearchResult:
    """The best lines, best first. There are none if there is no legal move."""

    lines: tuple[Line, ...]
    depth: int
    nodes: int
    focus: float = field(default=0, compare=False)  # the best move's share of the depth's nodes


class Search:
    """A search that keeps its transposition table and histories from one position to the next.

    It judges positions by the network, unless it is given `weights` for the named features.
    Each `should_stop` is called about once a millisecond.
    """

    def __init__(
        self, megabytes: int = 16, weights: Weights | None = None, *, threads: int = 1
    ) -> None:
        self._threads = threads
        self._megabytes = megabytes
        self._weights = weights
        self.clear()

    def clear(self) -> None:
        """Forget all earlier searches."""
        board = Board()
        network = Network(board, bundled_network()) if self._weights is None else None
        self._searcher = AlphaBeta(
            board, Evaluator(board, self._weights), network, TranspositionTable(self._megabytes)
        )

    def best_lines(
        self,
        board: chess.Board,
        *,
        moves: Sequence[chess.Move] | None = None,
        lines: int = 1,
        depth: int | None = None,
        nodes: int | None = None,
        should_stop: Callable[[], bool] = lambda: False,
        on_depth: Callable[[SearchResult], object] = lambda result: None,
    ) -> SearchResult:
        """Find the best `lines` that start with one of `moves`. Depth 1 is always finished."""
        searcher = self._start(board, EXHAUSTIVE if depth else 0)
        order = [move for move in searcher.ordered_moves() if not moves or decode(move) in moves]
        for move in order:
            searcher.take_root_nodes(move)
        found: list[Line] = []
        reached = 0
        while order and reached < min(depth or MAX_DEPTH, MAX_DEPTH):
            deeper: list[Line] = []
            for rank in range(min(lines, len(order))):
                rest = order[rank:]
                line = self._aspiration_search(rest, reached + 1, found[rank] if found else None)
                order[rank:] = rest
                if line:
                    deeper.append(line)
                if searcher.stopped:
                    break
            if searcher.stopped:  # keep a better move that the unfinished depth has found
                if deeper and deeper[0].moves[0] != found[0].moves[0]:
                    others = [line for line in found if line.moves[0] != deeper[0].moves[0]]
                    found = [deeper[0], *others][:lines]
                break
            found = sorted(deeper, key=lambda line: -line.value)
            order[: len(found)] = [encode(line.moves[0]) for line in found]
            reached += 1
            node_counts = [searcher.take_root_nodes(move) for move in order]
            on_depth(
                SearchResult(
                    tuple(found), reached, searcher.nodes, node_counts[0] / sum(node_counts)
                )
            )
            self._limit(nodes, should_stop)
            if should_stop() or (depth is None and all(is_settled(x, reached) for x in found)):
                break
        return SearchResult(tuple(found), reached, searcher.nodes)

    def analyse(
        self,
        board: chess.Board,
        candidates: Sequence[chess.Move] = (),
        *,
        focus: Collection[chess.Move] = (),
        margin: int = 0,
        depth: int | None = None,
        nodes: int | None = None,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> Analysis:
        """Score each of the legal `candidates`, and look among the rest for a better move.

        The best line is a candidate's, the first among equals, unless another move is better by
        more than `margin` centipawns or mates sooner. A depth left unfinished is thrown away.
        """
        searcher = self._start(board, EXHAUSTIVE)
        self._limit(nodes, should_stop)
        others = [move for move in searcher.ordered_moves() if decode(move) not in candidates]
        best: Line | None = None
        lines: dict[chess.Move, Line] = {}
        reached = 0
        while reached < min(depth or MAX_DEPTH, MAX_DEPTH):
            deeper = {}
            for move in candidates:
                if line := self._aspiration_search([encode(move)], reached + 1, lines.get(move)):
                    deeper[move] = line
            leader = max(deeper.values(), key=lambda line: line.value, default=None)
            if others:
                expected = best if best and best.moves[0] not in candidates else None
                rival = self._aspiration_search(
                    others, reached + 1, expected, value_to_beat(leader, margin)
                )
                leader = rival or leader
            if searcher.stopped:
                break
            best, lines, reached = leader, deeper, reached + 1
            if best is None or (depth is None and is_settled(best, reached)):
                break
        return Analysis(best, lines, reached, searcher.nodes)

    def _start(self, board: chess.Board, exhaustive: int) -> AlphaBeta:
        searcher = self._searcher
        searcher.exhaustive = exhaustive
        replay(searcher.board, board)
        searcher.table.next_age()
        searcher.nodes, searcher.stopped = 0, False
        self._limit(None, lambda: False)
        return searcher

    def _limit(self, nodes: int | None, should_stop: Callable[[], bool]) -> None:
        self._searcher.node_limit = sys.maxsize if nodes is None else min(nodes, sys.maxsize)
        self._searcher.should_stop = should_stop

    def _aspiration_search(
        self, moves: list[int], depth: int, expected: Line | None, floor: int = -Value.INFINITE
    ) -> Line | None:
        """Return the best line above `floor`, and bring its move to the front of `moves`.

        The search starts in a narrow window, and widens it on the side where the score falls out.
        If it is stopped, the line is the best so far, and its value may be only a lower bound.
        """
        alpha, beta, width = floor, int(Value.INFINITE), WINDOW
        if expected and expected.mate is None and depth >= 5:
            alpha = max(floor, expected.value - width)
            beta = max(floor, expected.value) + width
        elif floor > -Value.INFINITE:
            beta = floor + 1  # most often nothing beats the floor, which a null window shows
        found = None
        while True:
            value, line = self._searcher.search_root(moves, depth, alpha, beta)
            if line:
                moves.insert(0, moves.pop(moves.index(line[0])))
                found = Line(tuple(map(decode, line)), value, depth)
            if self._searcher.stopped or alpha < value < beta:
                return found
            width *= 2
            if line:
                beta = min(value + width if width < WIDEST_WINDOW else sys.maxsize, Value.INFINITE)
            elif alpha > floor:
                alpha = max(value - width, floor) if width < WIDEST_WINDOW else floor
                found = None
            else:
                return None


def analyse(
    board: chess.Board,
    candidates: Sequence[chess.Move] = (),
    *,
    margin: int = 0,
    depth: int | None = None,
    nodes: int | None = None,
    should_stop: Callable[[], bool] = lambda: False,
) -> Analysis:
    """Analyse with empty tables, so that a limit of depth or nodes always gives the same result."""
    return Search(megabytes=8).analyse(
        board, candidates, margin=margin, depth=depth, nodes=nodes, should_stop=should_stop
    )


def value_to_beat(leader: Line | None, margin: int) -> int:
    if leader is None:
        return -Value.INFINITE
    return leader.value + (margin if leader.mate is None else 0)


def is_settled(line: Line, depth: int) -> bool:
    """Is the result a forced mate that a deeper search is unlikely to shorten?"""
    return line.mate is not None and depth >= 2 * abs(line.mate) + MATE_MARGIN
