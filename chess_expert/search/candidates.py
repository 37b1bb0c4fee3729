"""Share a search among the candidate moves of advice, by how much is in doubt about each.

At each depth the best move is searched in full, and so are those in focus. The rest are only shown
to be no better. They need lines of their own too, and get them at lesser depths, from a fixed share
of the nodes. Where a deeper search puts one of those lines in doubt, that move is searched again at
once. And while the best move has not settled, the others wait.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import chess

from chess_expert.search.analysis import MOVING, Analysis
from chess_expert.search.constants import Value
from chess_expert.search.conversion import encode
from chess_expert.search.root_search import RootSearch
from chess_expert.search.scores import Line, chance_at, value_to_beat, winning_chance

EVEN_DEPTH = 6  # plies, up to which every candidate keeps pace with the best move
ALTERNATIVES_SHARE = 0.2  # of the nodes, for the lines of candidates that are not in focus
CLOSE = 5  # points of winning chance behind the best move, within which a verdict is in doubt
SWING = 2  # points of winning chance by which a change of the best move must shift the score
FAR_LAG = 3  # plies by which a candidate further behind trails those that are close


class CandidateSearch:
    """Iterative deepening over some `candidates` and the `others`, which must win by `margin`."""

    def __init__(
        self,
        root: RootSearch,
        candidates: Sequence[chess.Move],
        others: list[int],
        focus: Collection[chess.Move],
        margin: int,
    ) -> None:
        self._root, self._focus, self._margin = root, focus, margin
        self._candidates = candidates
        self._groups = list(map(encode, candidates)), others  # each with its best move in front
        self._lines: dict[chess.Move, list[Line]] = {move: [] for move in candidates}
        self._bounds: dict[int, int] = {}  # the most that each move is worth at the last depth
        self._spent_on_alternatives = 0
        self._best_before: Line | None = None  # at the depth before the best line's
        self.best: Line | None = None
        self.depth = 0  # the last that was finished

    def deepen(self) -> None:
        """Search one ply deeper. What is found before a stop is kept."""
        before, depth = self.best, self.depth + 1
        self._find_best(depth)
        for move in self._candidates:
            was_best = before is not None and move == before.moves[0]
            if depth <= EVEN_DEPTH or move in self._focus or was_best:
                self._search(move, depth)
        if self._root.stopped:
            return
        self.depth = depth
        for move in self._candidates:
            if self._is_contradicted(move) or self._is_outpaced(move):
                self._search(move, depth)
        if self.best and self.analysis().is_settled(self.best.moves[0]):
            self._search_alternatives()

    def catch_up(self) -> None:
        """Bring every candidate to the last depth."""
        for move in self._candidates:
            self._search(move, self.depth)

    def analysis(self) -> Analysis:
        """Return what is known. No line is worth more than a deeper search has allowed."""
        best, nodes = self.best, self._root.nodes
        if best is None or not self.depth:
            return Analysis(None, {}, 0, nodes)
        doubted = set(filter(self._is_contradicted, self._lines))
        lines = {move: self._lines[move][-1] for move in self._candidates}
        if best.moves[0] in doubted:  # the search stopped while it looked for a better move
            bound = self._bounds[encode(best.moves[0])]
            hopes = [x for move, x in lines.items() if move not in doubted and x.value > bound]
            best = max(hopes, key=lambda line: line.value, default=best)
            doubted.update(self._lines)
        elif self._is_choice_moving(best):
            doubted.add(best.moves[0])
        ceiling = self._floor(best, is_candidate=True)
        for move, line in lines.items():
            if line.value > ceiling and line.mate is None:
                lines[move] = replace(line, value=ceiling if best.mate is None else -Value.WON)
        earlier = {move: [x.value for x in past[:-1]] for move, past in self._lines.items()}
        return Analysis(best, lines, best.depth, nodes, earlier, doubted)

    def _find_best(self, depth: int) -> None:
        """Search first the group that has the best move, and then the other for a better one."""
        root, before, (candidates, others) = self._root, self.best, self._groups
        is_candidate = before is None or before.moves[0] in self._candidates
        leader = None
        for group in (candidates, others) if is_candidate else (others, candidates):
            if group:
                floor = self._floor(leader, is_candidate=group is candidates)
                line, is_whole = root.best_of(group, depth, None if leader else before, floor)
                leader = line if is_whole else leader
        self._bounds = dict(root.scores)
        if leader is None:
            return
        move = leader.moves[0]
        if root.stopped and before and before.moves[0] == move and self._is_contradicted(move):
            return  # it has fallen, and its rivals have not had their turn
        self._keep(leader)
        self._best_before, self.best = before, leader

    def _floor(self, leader: Line | None, *, is_candidate: bool) -> int:
        """Return what a move must exceed to take the lead. Of two mates, the sooner leads."""
        if leader is None:
            return -Value.INFINITE
        if (leader.moves[0] in self._candidates) == is_candidate:
            return leader.value
        if is_candidate:  # which also wins a tie
            return value_to_beat(leader, -self._margin) - 1
        return value_to_beat(leader, self._margin)

    def _search(self, move: chess.Move, depth: int) -> None:
        """Give a candidate a line at `depth`, unless it has one."""
        last = self._lines[move][-1] if self._lines[move] else None
        if last and last.depth >= depth:
            return
        line, is_whole = self._root.best_of([encode(move)], depth, last)
        if line and is_whole and self.best:
            self._keep(line)
            order, leader = self._candidates, self.best.moves[0]
            wins_tie = leader in order and order.index(move) < order.index(leader)
            to_beat = self._floor(self.best, is_candidate=True) - wins_tie
            if depth >= self.best.depth and line.value > to_beat:
                self.best, group = line, self._groups[0]
                group.insert(0, group.pop(group.index(encode(move))))

    def _keep(self, line: Line) -> None:
        self._lines.setdefault(line.moves[0], []).append(line)
        if line.depth >= self.depth:
            self._bounds[encode(line.moves[0])] = line.value

    def _is_contradicted(self, move: chess.Move) -> bool:
        """Has a deeper search shown that the move is worth much less than its line says?"""
        line, bound = self._lines[move][-1], self._bounds[encode(move)]
        is_lost = bound < -Value.WON_BOUND <= line.value
        return is_lost or winning_chance(line) - chance_at(bound) >= MOVING

    def _is_choice_moving(self, best: Line) -> bool:
        """Did the last depth choose another move? Among moves that are alike, that means little."""
        before = self._best_before
        if before is None or before.moves[0] == best.moves[0] or best.mate is not None:
            return False
        return abs(winning_chance(best) - winning_chance(before)) >= SWING

    def _is_outpaced(self, move: chess.Move) -> bool:
        """Has the move fallen behind only since the best was searched deeper? It may rise too."""
        if self.best is None:
            return False
        line = self._lines[move][-1]
        past = [each for each in self._lines[self.best.moves[0]] if each.depth <= line.depth]
        return bool(past) and is_far_behind(line, self.best) and not is_far_behind(line, past[-1])

    def _search_alternatives(self) -> None:
        """Deepen the candidates that trail, the shallowest first, while their share lasts."""
        root = self._root
        while not root.stopped and self._spent_on_alternatives < ALTERNATIVES_SHARE * root.nodes:
            lines = (self._lines[move][-1] for move in self._candidates)
            trailing = [line for line in lines if line.depth < self.depth]
            if not trailing:
                return
            line, nodes = min(trailing, key=self._turn), root.nodes
            self._search(line.moves[0], line.depth + 1)
            self._spent_on_alternatives += root.nodes - nodes

    def _turn(self, line: Line) -> int:
        return line.depth + FAR_LAG * (self.best is not None and is_far_behind(line, self.best))


def is_far_behind(line: Line, best: Line) -> bool:
    return winning_chance(best) - winning_chance(line) > CLOSE
