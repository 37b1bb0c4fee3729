"""Alpha-beta search to one depth.

`lines` has a row of `Size.PLIES` moves for each ply: the best line from there, which ends at
`line_ends[ply]`. Claims are checked against that line, so it must be whole. Hence only a move's
first, null-window try may be cut short by the table, and the line runs on through quiescence.
"""

from array import array
from collections.abc import Callable

import cython

if not cython.compiled:
    from chess_expert.search.board import Board
    from chess_expert.search.codes import Bound, Score, Size
    from chess_expert.search.evaluation import evaluate
    from chess_expert.search.generator import Generator
    from chess_expert.search.ordering import Picker
    from chess_expert.search.transposition import Table

POLL_MASK = 2047 if cython.compiled else 31  # about a millisecond of nodes between polls
FIFTY_MOVES = 100  # plies
FREE_CAPTURES = 8  # plies of quiescence, after which only recaptures are tried


class Searcher:
    """Once `stopped` is set, scores mean nothing and the search only unwinds."""

    def __init__(
        self, board: "Board", table: "Table", should_stop: Callable[[], bool], node_limit: int
    ) -> None:
        self.board = board
        self.table = table
        self.generator = Generator(board)
        self.picker = Picker(self.generator)
        self.should_stop = should_stop
        self.node_limit = node_limit
        self.nodes = 0
        self.stopped = False
        self.lines = array("i", [0]) * (Size.PLIES * (Size.PLIES + 1))
        self.line_ends = array("i", [0]) * (Size.PLIES + 1)

    def search_root(self, moves: list[int], depth: int, alpha: int) -> tuple[int, list[int]]:
        """Return the score and line of the best of `moves`; no line if none beats `alpha`."""
        self.line_ends[0] = 0
        for move in moves:
            first = alpha == -Score.INFINITE
            score = self.try_move(move, first, depth, 0, alpha, Score.INFINITE)
            if self.stopped:
                break
            if score > alpha:
                alpha = score
                self.extend_line(move, 0)
        return alpha, [self.lines[index] for index in range(self.line_ends[0])]

    def try_move(self, move: int, first: bool, depth: int, ply: int, alpha: int, beta: int) -> int:
        """Score a move. Any but the first must beat `alpha` in a null window to be looked at."""
        if not self.count_node():
            return 0
        self.board.make(move)
        score = -self.search(depth - 1, ply + 1, -beta if first else -alpha - 1, -alpha)
        if not first and alpha < score < beta:
            score = -self.search(depth - 1, ply + 1, -beta, -alpha)
        self.board.unmake(move)
        return score

    def search(self, depth: int, ply: int, alpha: int, beta: int) -> int:
        self.line_ends[ply] = ply
        principal = beta - alpha > 1

        # 1. Draws by rule.
        if self.is_drawn(ply):
            return Score.DRAW

        # 2. The horizon, which a check pushes back by a ply.
        in_check = self.board.checkers() != 0
        if in_check:
            depth += 1
        if depth <= 0 or ply >= Size.PLIES - 1:
            return self.quiesce(0, ply, alpha, beta, 0)

        # 3. No mate from here can be shorter than one already found.
        if alpha >= Score.MATE - ply - 1:
            return alpha

        # 4. The transposition table.
        favourite = 0
        if self.table.probe(self.board.key, ply):
            if not principal and self.table.settles(depth, alpha, beta):
                return self.table.score
            favourite = self.table.move

        # 5. Mate and stalemate.
        start = ply * Size.MOVES
        end = self.picker.prepare(ply, True, favourite)
        if end == start:
            return ply - Score.MATE if in_check else Score.DRAW

        # 6. The moves, likeliest first.
        best = -Score.INFINITE
        best_move = 0
        bound: int = Bound.UPPER
        for index in range(start, end):
            move = self.picker.pick(index, end)
            score = self.try_move(move, index == start, depth, ply, alpha, beta)
            if self.stopped:
                return 0
            best = max(best, score)
            if score >= beta:
                best_move = move
                bound = Bound.LOWER
                self.picker.reward(move, ply, depth)
                break
            if score > alpha:
                alpha = score
                best_move = move
                bound = Bound.EXACT
                self.extend_line(move, ply)

        # 7. Remember the result.
        self.table.store(self.board.key, ply, best_move, bound, depth, best)
        return best

    def quiesce(self, captures: int, ply: int, alpha: int, beta: int, last_move: int) -> int:
        """Play out captures and answers to check, so that only quiet positions are evaluated."""
        self.line_ends[ply] = ply
        if self.board.lacks_material():
            return Score.DRAW
        if ply >= Size.PLIES - 1:
            return evaluate(self.board)
        in_check = self.board.checkers() != 0
        best = ply - Score.MATE if in_check else evaluate(self.board)
        if best >= beta:
            return best
        alpha = max(alpha, best)
        end = self.picker.prepare(ply, in_check, 0)
        for index in range(ply * Size.MOVES, end):
            move = self.picker.pick(index, end)
            if not in_check:
                if self.picker.loses_material(index):
                    break
                if captures >= FREE_CAPTURES and (move ^ last_move) >> 6 & 63:
                    continue
            if not self.count_node():
                return 0
            self.board.make(move)
            score = -self.quiesce(captures + 1, ply + 1, -beta, -alpha, move)
            self.board.unmake(move)
            best = max(best, score)
            if score >= beta:
                break
            if score > alpha:
                alpha = score
                self.extend_line(move, ply)
        return best

    def is_drawn(self, ply: int) -> bool:
        if self.board.clock >= FIFTY_MOVES:  # unless the move that got here gave mate
            return (
                not self.board.checkers() or self.generator.generate(ply, True) > ply * Size.MOVES
            )
        return self.board.repeats(ply) or self.board.lacks_material()

    def extend_line(self, move: int, ply: int) -> None:
        """The best line at `ply` is now `move` and the best line after it."""
        row = ply * Size.PLIES
        self.lines[row + ply] = move
        for index in range(ply + 1, self.line_ends[ply + 1]):
            self.lines[row + index] = self.lines[row + Size.PLIES + index]
        self.line_ends[ply] = self.line_ends[ply + 1]

    def count_node(self) -> bool:
        """Count a move about to be made, or return False if the search must stop."""
        if self.stopped or self.nodes >= self.node_limit:
            self.stopped = True
            return False
        self.nodes += 1
        if not self.nodes & POLL_MASK and self.should_stop():
            self.stopped = True
        return True
