"""The seven levels of play, from a random mover to the full search, and their comparison."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from time import monotonic

import chess

from chess_expert.advice.options import Budget
from chess_expert.errors import PositionError, check_type, quoted
from chess_expert.notation.fen import require_possible_check
from chess_expert.notation.positions import AnyPosition, read_position
from chess_expert.play.textbook_search import (
    CutOff,
    GameTree,
    PieceValue,
    alpha_beta,
    material,
    minimax,
    piece_square,
)
from chess_expert.search.conversion import decode
from chess_expert.search.iterative_deepening import Search
from chess_expert.search.scores import Json, Line, Score, score_of
from chess_expert.search.verifiers.choice import Program, Searcher, Verifier
from chess_expert.search.verifiers.searchers import Searchers
from kb.errors import UsageError

FULL = "full"  # the level of Hornbook's own search
COMPARE_SECONDS = 20  # for each level
DEFAULT_DEPTH = 3  # plies; minimax needs about thirty times as long for each one more
Stop = Callable[[], bool]
TreeSearch = Callable[[GameTree, int], tuple[int, int]]

ordered = partial(alpha_beta, ordered=True)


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
class Level:
    """A way to choose a move. `idea` is what it adds to the level below."""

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
        Budget(depth=depth)  # refuses a depth that makes no sense
        if not any(board.legal_moves):
            ending = "checkmate" if board.is_check() else "stalemate"
            raise PositionError(f"there is no move to choose: it is {ending}")
        return self.method(board, depth, Random(seed), should_stop)


def random_move(board: chess.Board, _depth: int, random: Random, _should_stop: Stop) -> Choice:
    return Choice(random.choice(sorted(board.legal_moves, key=chess.Move.uci)), None, 0, 0)


def greedy_move(board: chess.Board, _depth: int, random: Random, should_stop: Stop) -> Choice:
    return searched_move(minimax, material, board, 1, random, should_stop)


def searched_move(
    search: TreeSearch,
    piece_value: PieceValue,
    board: chess.Board,
    depth: int,
    random: Random,
    should_stop: Stop,
) -> Choice:
    tree = GameTree(board, piece_value, random, should_stop)
    try:
        value, move = search(tree, depth)
    except CutOff:
        return Choice(None, None, depth, tree.nodes, cut_off=True)
    mate = Line((), int(value)).mate
    score = Score(cp=int(value)) if mate is None else Score(mate=mate)
    return Choice(decode(move), score, depth, tree.nodes)


def full_search_move(
    board: chess.Board,
    depth: int,
    _random: Random,
    should_stop: Stop,
    searcher: Searcher | None = None,
) -> Choice:
    result = (searcher or Search()).best_lines(board, depth=depth, should_stop=should_stop)
    line = result.lines[0]
    is_cut_off = result.depth < depth and should_stop()  # an engine may end early at a mate
    return Choice(line.moves[0], score_of(line), result.depth, result.nodes, is_cut_off)


LEVELS = {
    level.name: level
    for level in (
        Level("random", "any legal move", random_move),
        Level("greedy", "most material now", greedy_move),
        Level("minimax", "tries every line", partial(searched_move, minimax, material)),
        Level("alpha-beta", "skips refuted lines", partial(searched_move, alpha_beta, material)),
        Level("ordered", "captures first", partial(searched_move, ordered, material)),
        Level("piece-square", "values squares too", partial(searched_move, ordered, piece_square)),
        Level(FULL, "Hornbook's search", full_search_move),
    )
}
NUMBERED_LEVELS = {str(number): name for number, name in enumerate(LEVELS, 1)}


def level_named(level: str | int) -> str:
    """Return the name of a level that is given by its name, in either case, or its number."""
    text = str(level)
    name = NUMBERED_LEVELS.get(text, text.lower())
    if name not in LEVELS:
        known = ", ".join(f"{number} {each}" for number, each in NUMBERED_LEVELS.items())
        raise UsageError(f"there is no level {quoted(text)}; the levels are {known}")
    return name


@dataclass(frozen=True)
class LevelResult(Choice):
    """A level's choice in a comparison, with the time that it took."""

    level: str = ""
    idea: str = ""
    san: str | None = None
    seconds: float = 0.0

    def to_json(self) -> Json:
        return {
            "step": self.level,
            "move": self.move.uci() if self.move else None,
            "san": self.san,
            "score": self.score and self.score.to_json(),
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
            "cut_off": self.cut_off,
        }


def compare_levels(
    position: AnyPosition = chess.STARTING_FEN,
    *,
    depth: int = DEFAULT_DEPTH,
    seed: int | None = 1,
    time: float = COMPARE_SECONDS,
    threads: int | None = None,
    verifier: Program | None = None,
) -> Iterator[LevelResult]:
    """Let each level choose a move, lazily and from the weakest up. Each has `time` seconds.

    `verifier` is a UCI engine to play the full level. It has a depth, so `threads` go unused.
    """
    check_type("depth", depth, int, "a whole number")
    check_type("seed", seed, int | None, "a whole number")
    check_type("time", time, int | float, "a number of seconds")
    budget = Budget(time, depth, verifier=Verifier.of(verifier, threads))
    board = read_position(position).board
    require_possible_check(board)

    def results() -> Iterator[LevelResult]:
        with closing(Searchers()) as searchers:
            method = partial(full_search_move, searcher=searchers.open(budget.searching))
            idea = searchers.name_of(budget.verifier) or LEVELS[FULL].idea
            for level in (
                LEVELS | {FULL: replace(LEVELS[FULL], idea=idea, method=method)}
            ).values():
                yield timed_choice(level, board, depth, seed, time)

    return results()


def timed_choice(
    level: Level, board: chess.Board, depth: int, seed: int | None, seconds: float
) -> LevelResult:
    start = monotonic()
    choice = level.choose(
        board, depth=depth, seed=seed, should_stop=lambda: monotonic() - start >= seconds
    )
    return LevelResult(
        **vars(choice),
        level=level.name,
        idea=level.idea,
        san=board.san(choice.move) if choice.move else None,
        seconds=monotonic() - start,
    )
