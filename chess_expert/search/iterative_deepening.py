"""Iterative deepening with aspiration windows: the search as its callers see it.

`Search.best_lines` finds the best lines of a position, as an engine does. `Search.analyse` finds a
line for each of some given moves, which is what advice and reviews need.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import chess

from chess_expert.search.analysis import Analysis
from chess_expert.search.candidates import CandidateSearch
from chess_expert.search.conversion import decode, encode
from chess_expert.search.endings.best_play import played_out
from chess_expert.search.evaluation.weights import Weights
from chess_expert.search.root_search import RootSearch
from chess_expert.search.scores import Line

if TYPE_CHECKING:
    from chess_expert.search.endings.tablebases import Tablebases

MAX_DEPTH = 64  # plies
MATE_MARGIN = 8  # plies searched past a mate's length, since reductions can hide a shorter one
EXHAUSTIVE = 3  # plies that advice searches in full, so that it misses no mate in two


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
    Each `should_stop` is called about once a millisecond. Only a search on one thread can be
    repeated exactly, and one that is limited by nodes uses no more.
    """

    def __init__(
        self,
        megabytes: int = 16,
        weights: Weights | None = None,
        *,
        threads: int = 1,
        tablebases: "Tablebases | None" = None,
    ) -> None:
        self._threads = threads
        self._tablebases = tablebases
        self._megabytes = megabytes
        self._weights = weights
        self.clear()

    def clear(self) -> None:
        """Forget all earlier searches."""
        self._root = RootSearch(self._megabytes, self._weights, self._threads, self._tablebases)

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
        root = self._root
        legal = root.start(board, EXHAUSTIVE if depth else 0, parallel=nodes is None)
        order = [move for move in legal if not moves or decode(move) in moves]
        found: list[Line] = []
        reached = 0
        while order and reached < min(depth or MAX_DEPTH, MAX_DEPTH):
            deeper: list[Line] = []
            for rank in range(min(lines, len(order))):
                rest = order[rank:]
                line, _ = root.best_of(rest, reached + 1, found[rank] if found else None)
                order[rank:] = rest
                if line:
                    deeper.append(played_out(board, line))
                if root.stopped:
                    break
            if root.stopped:  # keep a better move that the unfinished depth has found
                if deeper and deeper[0].moves[0] != found[0].moves[0]:
                    others = [line for line in found if line.moves[0] != deeper[0].moves[0]]
                    found = [deeper[0], *others][:lines]
                break
            found = sorted(deeper, key=lambda line: -line.value)
            order[: len(found)] = [encode(line.moves[0]) for line in found]
            reached += 1
            focus = root.spent[order[0]] / root.spent.total()
            root.spent.clear()
            on_depth(SearchResult(tuple(found), reached, root.nodes, focus))
            root.limit(nodes, should_stop)
            if should_stop() or (depth is None and all(is_shortest_mate(x) for x in found)):
                break
        return SearchResult(tuple(found), reached, root.nodes)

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
        more than `margin` centipawns or mates sooner. The candidates in `focus` are searched as
        deeply as the best move, and with `depth` all of them are.
        """
        root = self._root
        legal = root.start(board, EXHAUSTIVE, parallel=nodes is None)
        root.limit(nodes, should_stop)
        others = [move for move in legal if decode(move) not in candidates]
        search = CandidateSearch(root, candidates, others, candidates if depth else focus, margin)
        while legal and not root.stopped and search.depth < min(depth or MAX_DEPTH, MAX_DEPTH):
            search.deepen()
            if depth is None and search.best and is_shortest_mate(search.best):
                break
        search.catch_up()
        found = search.analysis()
        lines = {move: played_out(board, line) for move, line in found.lines.items()}
        return replace(found, best=found.best and played_out(board, found.best), lines=lines)


def is_shortest_mate(line: Line) -> bool:
    """Is the result a forced mate that a deeper search is unlikely to shorten?"""
    return line.mate is not None and line.depth >= 2 * abs(line.mate) + MATE_MARGIN
