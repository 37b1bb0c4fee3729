"""The seven steps by name, each with its way to choose a move."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

import chess

from chess_expert.errors import PositionError
from chess_expert.narration import score_of
from chess_expert.search import MAX_DEPTH, Line, Thinker
from chess_expert.search.bridge import decode
from chess_expert.steps.searches import alpha_beta, minimax
from chess_expert.steps.tree import CutOff, Tree
from chess_expert.steps.values import Worth, material, piece_square
from chess_expert.suggestion import Score
from kb.errors import HornbookError

DEFAULT_DEPTH = 3  # plies; minimax needs about thirty times as long for each one more
Stop = Callable[[], bool]
Search = Callable[[Tree, int], tuple[int, int]]


@dataclass(frozen=True)
class Choice:
    """A move, with its score for the mover. `depth` is that of the search that chose it.

    A simple search that was cut off has no move. The full search has that of a lesser depth.
    """

    move: chess.Move | None
    score: Score | None
    depth: int
    nodes: int
    cut_off: bool = False


@dataclass(frozen=True)
class Step:
    name: str
    idea: str
    method: Callable[[chess.Board, int, Random, Stop], Choice]

    def choose(
        self,
        board: chess.Board,
        *,
        depth: int = DEFAULT_DEPTH,
        seed: int | None = None,
        should_stop: Stop = lambda: False,
    ) -> Choice:
        """Choose a move in a valid position. `seed` decides among moves that seem equally good."""
        if not 1 <= depth <= MAX_DEPTH:
            raise HornbookError(f"the depth must be 1 to {MAX_DEPTH}, not {depth}")
        if not any(board.legal_moves):
            ending = "checkmate" if board.is_check() else "stalemate"
            raise PositionError(f"there is no move to choose: it is {ending}")
        return self.method(board, depth, Random(seed), should_stop)


def at_random(board: chess.Board, _depth: int, random: Random, _should_stop: Stop) -> Choice:
    return Choice(random.choice(sorted(board.legal_moves, key=chess.Move.uci)), None, 0, 0)


def greedily(board: chess.Board, _depth: int, random: Random, should_stop: Stop) -> Choice:
    return by_search(minimax, material, board, 1, random, should_stop)


def by_search(
    search: Search, worth: Worth, board: chess.Board, depth: int, random: Random, should_stop: Stop
) -> Choice:
    tree = Tree(board, worth, random, should_stop)
    try:
        value, move = search(tree, depth)
    except CutOff:
        return Choice(None, None, depth, tree.nodes, cut_off=True)
    mate = Line((), int(value)).mate
    score = Score(cp=int(value)) if mate is None else Score(mate=mate)
    return Choice(decode(move), score, depth, tree.nodes)


def in_full(board: chess.Board, depth: int, _random: Random, should_stop: Stop) -> Choice:
    thought = Thinker().think(board, depth=depth, should_stop=should_stop)
    line = thought.lines[0]
    return Choice(
        line.moves[0], score_of(line), thought.depth, thought.nodes, thought.depth < depth
    )


ordered = partial(alpha_beta, ordered=True)
STEPS = {
    step.name: step
    for step in (
        Step("random", "any legal move", at_random),
        Step("greedy", "most material now", greedily),
        Step("minimax", "tries every line", partial(by_search, minimax, material)),
        Step("alpha-beta", "skips refuted lines", partial(by_search, alpha_beta, material)),
        Step("ordered", "captures first", partial(by_search, ordered, material)),
        Step("piece-square", "values squares too", partial(by_search, ordered, piece_square)),
        Step("full", "Hornbook's search", in_full),
    )
}
