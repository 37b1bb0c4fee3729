"""Give each position of a game one score, from which what each move lost follows.

The game is a tree with one long branch. A position's score is the better of two: that of the
position which the game's move leads to, and that of the best other move, which a search finds. So
the best move loses nothing, and no side's score rises by its own move.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import TYPE_CHECKING

import chess

from chess_expert.advice.options import Budget
from chess_expert.search.constants import Value
from chess_expert.search.endings.outcomes import ENDINGS, drawn_or_mated, known_results
from chess_expert.search.scores import Line, value_before, winning_chance
from chess_expert.search.verifiers.choice import Deadline, Searcher

if TYPE_CHECKING:
    from chess_expert.search.endings.tablebases import Tablebases

FIRST_SHARE = 0.35  # of a move's effort, for a first look at every position
SECOND_SHARE = 0.42  # pooled over the game for the positions in doubt; the rules take the rest
MAX_SECOND_SHARE = 3  # for one second look
LENGTHENING_SHARE = 0.04  # for going on from the end of a line that is too short
IN_DOUBT = 3.5  # points of winning chance lost, from which a move gets a second look
SHORTEST_LINE = 8  # plies that a line needs to show its point
LONGEST_LINE = 40  # plies that are kept of a line that follows the game, unless it mates

DRAWN, MATED = Line((), Value.DRAW), Line((), -Value.MATE)

Turn = tuple[chess.Board, chess.Move]


@dataclass(frozen=True)
class ScoredMove:
    """The line of the move that was played, and the best line, which may be the same.

    `best` has the score of the position before the move, and `played` that of the one after it,
    both for the side that moves. `other` is the best line that starts with another move.
    """

    board: chess.Board
    played: Line
    best: Line
    other: Line | None = None

    @property
    def chance(self) -> float:
        """The winning chance after the move."""
        return round(winning_chance(self.played), 1)

    @property
    def lost(self) -> float:
        return round(round(winning_chance(self.best), 1) - self.chance, 1)


@dataclass
class Node:
    """A position of the game, with the `move` that was played there, unless play stopped.

    `other` is the best line of the other moves, and `best` the position's own.
    """

    board: chess.Board
    move: chess.Move | None
    other: Line | None = None
    best: Line = DRAWN
    has_second_look: bool = False


class GameScorer:
    """Scores the positions of one game. `budget` is for an average move."""

    def __init__(
        self, searcher: Searcher, budget: Budget, tablebases: "Tablebases | None" = None
    ) -> None:
        self._searcher, self._budget, self._tablebases = searcher, budget, tablebases
        self._nodes: list[Node] = []

    def score(
        self, turns: Sequence[Turn], is_notable: Callable[[ScoredMove], object] = lambda move: False
    ) -> list[ScoredMove]:
        """Score the moves from the last to the first, so that each search knows what came next.

        The positions around a move that seems bad, or `is_notable`, get a second, longer search.
        """
        self._nodes = nodes_of(turns)
        moves = [at for at, node in enumerate(self._nodes) if node.move]
        for at in reversed(range(len(self._nodes))):
            self._look(at, FIRST_SHARE)
        self._look_again(moves, lambda move: move.lost >= IN_DOUBT or is_notable(move))
        return [self._scored(at) for at in moves]

    def _look_again(self, moves: list[int], is_in_doubt: Callable[[ScoredMove], object]) -> None:
        """Share the second looks. One may put the move before it in doubt, or clear it."""
        waiting = {at + step for at in moves if is_in_doubt(self._scored(at)) for step in (0, 1)}
        left = SECOND_SHARE * len(self._nodes)
        for at in reversed(moves):
            if is_in_doubt(self._scored(at)):
                waiting.update(x for x in (at, at + 1) if not self._nodes[x].has_second_look)
                for each in (at + 1, at):
                    if each in waiting:
                        share = max(min(left / len(waiting), MAX_SECOND_SHARE), FIRST_SHARE)
                        self._look(each, share, is_second=True)
                        waiting.remove(each)
                        left -= share
            waiting.discard(at + 1)
            self._back_up(at)

    def _look(self, at: int, share: float, *, is_second: bool = False) -> None:
        node = self._nodes[at]
        moves = [move for move in node.board.legal_moves if move != node.move]
        if moves and (node.move or not drawn_or_mated(node.board)):
            line = self._by_known_endings(node.board, moves, self._search(node.board, share, moves))
            node.other = self._lengthened(node.board, line) if is_second else line
        node.has_second_look = is_second
        self._back_up(at)

    def _back_up(self, at: int) -> None:
        """Give a position its score, from the next one's. The game's move wins a tie."""
        node = self._nodes[at]
        lines = [self._played(at)] if node.move else []
        lines += [node.other] if node.other else []
        over = MATED if node.board.is_checkmate() else DRAWN
        node.best = max(lines, key=lambda line: line.value, default=over)

    def _played(self, at: int) -> Line:
        move, rest = self._nodes[at].move, self._nodes[at + 1].best
        assert move is not None
        moves = (move, *(rest.moves if rest.mate else rest.moves[: LONGEST_LINE - 1]))
        return Line(moves, value_before(rest.value), rest.depth + 1)

    def _scored(self, at: int) -> ScoredMove:
        self._back_up(at)
        node = self._nodes[at]
        return ScoredMove(node.board, self._played(at), node.best, node.other)

    def _search(self, board: chess.Board, share: float, moves: Sequence[chess.Move] = ()) -> Line:
        nodes, seconds = self._budget.nodes, self._budget.seconds or math.inf
        found = self._searcher.best_lines(
            board,
            moves=moves or None,
            nodes=nodes and max(int(nodes * share), 1),
            should_stop=Deadline(monotonic() + seconds * share),
        )
        if not found.lines:  # however little the effort, a position needs a score
            found = self._searcher.best_lines(board, moves=moves or None, depth=1)
        return found.lines[0]

    def _by_known_endings(self, board: chess.Board, moves: list[chess.Move], line: Line) -> Line:
        """Return the best line among `moves`, where known endings overrule the search's."""
        known = known_results(board, self._tablebases, checked=1)
        results = {move: known.results[move] for move in moves if move in known.results}
        if not any(each.cause in ENDINGS for each in results.values()):
            return line
        surest = max(results, key=lambda move: results[move].value)
        lines = filter(None, [known.line_of(line.moves[0], line), known.line_of(surest, None)])
        best = max(lines, key=lambda each: each.value)
        return replace(best, moves=known.continued(best.moves))

    def _lengthened(self, board: chess.Board, line: Line) -> Line:
        """Go on with a line that the search cut short."""
        while len(line.moves) < SHORTEST_LINE and abs(line.value) <= Value.WON_BOUND:
            end = game_after(board, line.moves)
            if drawn_or_mated(end) or (line.value == Value.DRAW and end.is_repetition(2)):
                break
            line = replace(line, moves=line.moves + self._search(end, LENGTHENING_SHARE).moves)
        return line


def game_after(board: chess.Board, moves: Sequence[chess.Move]) -> chess.Board:
    """Return a new board with `moves` played, which still knows what would be a repetition."""
    after = board.copy()
    for move in moves:
        after.push(move)
    return after


def nodes_of(turns: Sequence[Turn]) -> list[Node]:
    """Return each turn's position, and also the one after it where a pass or the end follows."""
    nodes = []
    for at, (board, move) in enumerate(turns, 1):
        nodes.append(Node(board, move))
        if at == len(turns) or turns[at][0].ply() != board.ply() + 1:
            nodes.append(Node(game_after(board, [move]), None))
    return nodes


def score_move(
    searcher: Searcher,
    board: chess.Board,
    move: chess.Move,
    budget: Budget,
    tablebases: "Tablebases | None" = None,
) -> ScoredMove:
    """Score one move and the best one, as a game of a single move."""
    return GameScorer(searcher, budget, tablebases).score([(board, move)])[0]
