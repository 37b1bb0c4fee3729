"""The search of some root moves to one depth: in aspiration windows, and on several threads.

All threads search the same moves in the same window, and `work_sharing.py` has them share the work.
The first to finish gives the result and stops the others.
"""

import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

import chess

from chess_expert.search.alpha_beta import AlphaBeta
from chess_expert.search.board import COMPILED, Board
from chess_expert.search.constants import Value
from chess_expert.search.conversion import decode, replay
from chess_expert.search.endings.recognizer import Recognizer
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.evaluation.network import Network, bundled_network
from chess_expert.search.evaluation.weights import Weights
from chess_expert.search.scores import Line
from chess_expert.search.transposition import TranspositionTable

if TYPE_CHECKING:
    from chess_expert.search.endings.tablebases import Tablebases

WINDOW = 12  # centipawns on each side of the score expected, at first
WIDEST_WINDOW = 600
WINDOW_DEPTH = 5  # plies, below which scores swing too much for a narrow window
PARALLEL_DEPTH = 7  # plies, below which waking a thread takes longer than the search


class RootSearch:
    """The searchers of one position, one for each thread, with the table that they share.

    `scores` has the last score of each move: exact for the best, and mostly a bound from above for
    the others. `spent` counts the nodes of each.
    """

    def __init__(
        self, megabytes: int, weights: Weights | None, threads: int, tablebases: "Tablebases | None"
    ) -> None:
        table = TranspositionTable(megabytes)
        self._main = new_searcher(table, weights, tablebases)
        self._spare = [  # interpreted, threads would only take turns
            new_searcher(TranspositionTable(megabytes, table.memory), weights, tablebases)
            for _ in range(threads - 1 if COMPILED else 0)
        ]
        for helper in self._spare:
            helper.team_up(self._main)
        self._pool = ThreadPoolExecutor(max(len(self._spare), 1), "search")
        self._helpers: list[AlphaBeta] = []
        self._is_out_of_time = False
        self.scores: dict[int, int] = {}
        self.spent: Counter[int] = Counter()

    def start(self, board: chess.Board, exhaustive: int, *, parallel: bool) -> list[int]:
        """Set up a position, with no limit yet, and return its moves, likeliest first."""
        self._helpers = self._spare if parallel else []
        for searcher in (self._main, *self._spare):
            replay(searcher.board, board)
            searcher.table.next_age()
            searcher.exhaustive, searcher.nodes, searcher.stopped = exhaustive, 0, False
            searcher.node_limit = sys.maxsize
        self._main.should_stop, self._is_out_of_time = None, False
        self.scores.clear()
        self.spent.clear()
        return self._main.ordered_moves()

    def limit(self, nodes: int | None, should_stop: Callable[[], bool]) -> None:
        def poll() -> bool:
            self._is_out_of_time = should_stop()
            return self._is_out_of_time

        self._main.node_limit = sys.maxsize if nodes is None else min(nodes, sys.maxsize)
        self._main.should_stop = poll

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in (self._main, *self._helpers))

    @property
    def stopped(self) -> bool:
        return self._main.stopped

    def best_of(
        self, moves: list[int], depth: int, expected: Line | None, floor: int = -Value.INFINITE
    ) -> tuple[Line | None, bool]:
        """Return the best line above `floor`, and bring its move to the front of `moves`.

        The search starts in a narrow window, and widens it on the side where the score falls out.
        If it is stopped, the line is the best so far. The flag tells whether that line is whole;
        if not, its value is only a bound from below.
        """
        alpha, beta, width = floor, int(Value.INFINITE), WINDOW
        if expected and abs(expected.value) < Value.WON_BOUND and depth >= WINDOW_DEPTH:
            alpha = max(floor, expected.value - width)
            beta = max(floor, expected.value) + width
        elif floor > -Value.INFINITE:
            beta = floor + 1  # most often nothing beats the floor, which a null window shows
        found = None
        while True:
            value, line = self._search(moves, depth, alpha, beta)
            if line:
                moves.insert(0, moves.pop(moves.index(line[0])))
                found = Line(tuple(map(decode, line)), value, depth)
            if self.stopped or alpha < value < beta:
                return found, alpha < value < beta
            width *= 2
            if line:
                beta = min(value + width if width < WIDEST_WINDOW else sys.maxsize, Value.INFINITE)
            elif alpha > floor:
                alpha = max(value - width, floor) if width < WIDEST_WINDOW else floor
                found = None
            else:
                return None, False

    def _search(self, moves: list[int], depth: int, alpha: int, beta: int) -> tuple[int, list[int]]:
        """Return what `AlphaBeta.search_root` does."""
        helpers = self._helpers if depth >= PARALLEL_DEPTH and not self.stopped else []
        team = [self._main, *helpers]
        finished: list[tuple[AlphaBeta, tuple[int, list[int]]]] = []

        def search(searcher: AlphaBeta) -> None:
            try:
                result = searcher.search_root(moves, depth, alpha, beta)
                if not searcher.stopped or searcher is self._main:
                    finished.append((searcher, result))
            finally:
                for other in team:
                    if other is not searcher:
                        other.stopped = True

        for searcher in team:
            searcher.is_shared = bool(helpers)
        for helper in helpers:
            helper.stopped = False
        running = [self._pool.submit(search, helper) for helper in helpers]
        try:
            search(self._main)
        finally:
            wait(running)
        for each in running:
            each.result()
        if helpers:
            self._main.stopped = self._is_out_of_time
        first, result = finished[0]
        scores = zip(moves, first.root_scores, strict=False)
        self.scores.update((move, score) for move, score in scores if score != Value.UNKNOWN)
        for searcher in team:
            self.spent.update(dict(zip(moves, searcher.root_nodes, strict=False)))
        return result


def new_searcher(
    table: TranspositionTable, weights: Weights | None, tablebases: "Tablebases | None"
) -> AlphaBeta:
    board = Board()
    network = Network(board, bundled_network()) if weights is None else None
    return AlphaBeta(
        board, Evaluator(board, weights), network, table, Recognizer(board, tablebases)
    )
