"""Searching a game: minimax, alpha-beta, retrograde analysis, and iterative deepening.

The search keeps a stack of its own, so that a game may be of any length. Scores are one player's,
who takes the highest. Whoever else moves takes the lowest, so turns need not alternate.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import count
from time import monotonic

from inference.games.definition import GameError, GameTooLarge
from inference.games.search_tree import NodeKind, TreeNode, TreeRecorder
from inference.games.state_space import (
    BEST,
    DRAW,
    ENDLESS,
    LONGEST_GAME,
    WORST,
    Position,
    Score,
    StateSpace,
    at_end,
    delayed,
)
from kb.terms import Number, Term

TICK_NODES = 1024  # between two looks at the limits
NARROW_TRIES = 3  # then a state is searched in full, or a long game would come back without end

Line = tuple[int, "Line"] | None


@dataclass(frozen=True)
class SearchOptions:
    """How to search: whether to prune, whether to remember positions, and how deep to go.

    With `guesses`, a game that has no estimate/3 is taken as even where the search stops.
    """

    prunes: bool = True
    remembers: bool = True
    depth: int | None = None
    guesses: bool = False


@dataclass(frozen=True)
class SearchResult:
    """What a search found: the score for `player`, and the best play.

    `line` is the best play of both sides, each move with the position that it is made in. `scores`
    has each move's score, if that was asked for. Unless `is_certain`, the result rests on
    estimates.
    """

    player: Term
    score: Score
    line: list[tuple[Position, int]]
    scores: list[Score]
    nodes: int
    cuts: int
    depth: int | None
    is_certain: bool
    is_backwards: bool
    tree: TreeNode | None


class _Repetition(Exception):
    """A state has come again within one line."""


class _Bounds:
    """Bounds on a score, counted from its own position. An exact one has its `line`."""

    __slots__ = ("high", "is_exact", "line", "low", "tries")

    def __init__(self) -> None:
        self.low, self.high, self.is_exact, self.tries = WORST, BEST, False, 0
        self.line: Line = None


class _Frame:
    """A position whose moves are being tried. `low` and `high` are its window as it began."""

    def __init__(
        self, position: Position, alpha: Score, beta: Score, node: TreeNode | None, first: int
    ) -> None:
        self.position, self.node, self.first = position, node, first
        self.low = self.alpha = alpha
        self.high = self.beta = beta
        self.move = 0
        self.best: Score | None = None
        self.line: Line = None


class Searcher:
    """Searches a game for one player. What it remembers serves its later searches too."""

    def __init__(self, space: StateSpace, player: Term, options: SearchOptions) -> None:
        self.space, self.player, self.options = space, player, options
        self.nodes = 0
        self._cuts = 0
        self._players = 0  # how many there were when the scores were found
        self._known: dict[object, _Bounds] = {}
        self._backwards: dict[Position, tuple[Score, int | None]] = {}
        self._estimates: dict[Position, Number] = {}

    def solve(
        self, root: Position, *, every: bool = False, recorder: TreeRecorder | None = None
    ) -> SearchResult:
        """Return the best play from `root`. With `every`, all of its moves get exact scores."""
        while True:
            if self._players != len(self.space.players):  # a newcomer may change who has won
                self._players, self._known, self._backwards = len(self.space.players), {}, {}
            try:
                frame, scores = self._search(root, every, recorder)
            except _Repetition:
                self._backwards |= solve_backwards(self.space, root, self.player)
                frame, scores = self._search(root, every, recorder)
                self.nodes = len(self._backwards)
            if self._players == len(self.space.players):
                break
        assert frame.best
        line = self._moves_of(root, frame.line)
        return SearchResult(
            self.player,
            frame.best,
            line,
            scores if every else [],
            self.nodes,
            self._cuts,
            self.options.depth,
            frame.best[0] != DRAW or not self._estimates,
            bool(self._backwards),
            recorder.finish([move for _, move in line]) if recorder else None,
        )

    def _search(
        self, root: Position, every: bool, recorder: TreeRecorder | None
    ) -> tuple[_Frame, list[Score]]:
        space, player, options = self.space, self.player, self.options
        self.nodes, self._cuts = 1, 0
        frame = _Frame(root, WORST, BEST, recorder.begin(root) if recorder else None, 0)
        if root.is_over:
            frame.best = at_end(space.ending(root, player), 0)
            if frame.node:
                frame.node.kind, frame.node.score = "end", frame.best
            return frame, []
        space.actions(root)
        stack, on_line = [frame], {root}
        scores: list[Score] = []
        line: Line
        while True:
            position, ply = frame.position, len(stack)
            if frame.move < len(position.actions) and frame.alpha < frame.beta:
                # 1. Make the next move.
                child = position.next[frame.move] or space.after(position, frame.move)
                self.nodes += 1
                if not self.nodes % TICK_NODES:
                    space.tick()
                node = None
                if recorder and frame.node:
                    node = recorder.add(frame.node, position.actions[frame.move])
                # 2. Score it at once if that can be done, and otherwise go down into it.
                found = self._score_at_once(child, ply, frame, on_line)
                if found is None:
                    frame = self._open(child, ply, frame, node)
                    stack.append(frame)
                    on_line.add(child)
                    continue
                score, line, kind, bound = found
                if node:
                    node.position, node.score, node.kind, node.bound = child, score, kind, bound
            else:
                # 3. The moves have run out, or the rest cannot matter.
                self._close(frame, ply - 1, recorder)
                stack.pop()
                if not stack:
                    return frame, scores
                on_line.discard(position)
                assert frame.best
                score, line, frame = frame.best, frame.line, stack[-1]
            # 4. Hand the score to the player who chose the move.
            is_own, narrows = frame.position.player is player, options.prunes
            if every and len(stack) == 1:
                scores.append(score)
                narrows = False
            if frame.best is None or (score > frame.best if is_own else score < frame.best):
                frame.best, frame.line = score, (frame.move, line)
                if narrows and is_own:
                    frame.alpha = max(frame.alpha, score)
                elif narrows:
                    frame.beta = min(frame.beta, score)
            frame.move += 1

    def _score_at_once(
        self, position: Position, ply: int, parent: _Frame, on_line: set[Position]
    ) -> tuple[Score, Line, NodeKind, int] | None:
        if position.is_over:
            return at_end(self.space.ending(position, self.player), ply), None, "end", 0
        options = self.options
        if options.depth is not None:
            if ply >= options.depth:
                return (DRAW, self._estimate(position), 0), None, "estimate", 0
        elif position in self._backwards:
            return delayed(self._backwards[position][0], ply), None, "remembered", 0
        elif position in on_line:
            if options.remembers:
                raise _Repetition
            return ENDLESS, None, "repeated", 0
        if options.remembers and (known := self._known.get(self._key(position, ply))):
            low, high = delayed(known.low, ply), delayed(known.high, ply)
            if known.is_exact:
                return low, known.line, "remembered", 0
            if known.low is not WORST and low >= parent.beta:
                return low, None, "remembered", 1
            if known.high is not BEST and high <= parent.alpha:
                return high, None, "remembered", -1
        return None

    def _open(self, position: Position, ply: int, parent: _Frame, node: TreeNode | None) -> _Frame:
        if ply >= LONGEST_GAME:
            raise GameTooLarge.of(
                "moves", f"the search met a line of {LONGEST_GAME:,} moves, which may never end"
            )
        self.space.actions(position)
        known = self._known.get(self._key(position, ply)) if self._known else None
        if known and known.tries >= NARROW_TRIES:
            return _Frame(position, WORST, BEST, node, self.nodes - 1)
        return _Frame(position, parent.alpha, parent.beta, node, self.nodes - 1)

    def _close(self, frame: _Frame, ply: int, recorder: TreeRecorder | None) -> None:
        position, score, node = frame.position, frame.best, frame.node
        assert score
        self._cuts += len(position.actions) - frame.move
        bound = (score >= frame.high) - (score <= frame.low)
        if self.options.remembers:
            known = self._known.setdefault(self._key(position, ply), _Bounds())
            known.tries += 1
            if bound >= 0:
                known.low = delayed(score, -ply)
            if bound <= 0:
                known.high = delayed(score, -ply)
            if not bound:
                known.is_exact, known.line = True, frame.line
        if recorder and node:
            node.position, node.score, node.kind, node.bound = position, score, "searched", bound
            node.size = self.nodes - frame.first
            for action in position.actions[frame.move :]:
                recorder.add(node, action)

    def _key(self, position: Position, ply: int) -> object:
        depth = self.options.depth
        return position if depth is None else (position, depth - ply)

    def _estimate(self, position: Position) -> Number:
        if position not in self._estimates:
            rules = self.space.rules
            if rules.has("estimate"):
                self._estimates[position] = rules.number("estimate", position.state, self.player)
            elif self.options.guesses:
                self._estimates[position] = 0
            else:
                raise GameError(
                    "the game lacks estimate/3, which the search needs where it stops, as"
                    f" in the state {rules.show(position.state)}\n"
                    "add estimate(State, Player, Value); estimate(_, _, 0) calls every game even"
                )
        return self._estimates[position]

    def _moves_of(self, position: Position, line: Line) -> list[tuple[Position, int]]:
        """Follow a line, and then the moves found backwards until they go round."""
        moves: list[tuple[Position, int]] = []
        while line:
            move, line = line
            moves.append((position, move))
            position = self.space.after(position, move)
        seen = {each for each, _ in moves}
        while position in self._backwards and position not in seen:
            if (best := self._backwards[position][1]) is None:
                break
            seen.add(position)
            moves.append((position, best))
            position = self.space.after(position, best)
        return moves


def solve_backwards(
    space: StateSpace, start: Position, player: Term
) -> dict[Position, tuple[Score, int | None]]:
    """Return the score for `player` and the best move in each position that play can reach.

    This is retrograde analysis, for a game whose states repeat. A search cannot remember such
    states, since what it finds depends on the line that led there.
    """
    positions = space.reachable(start) or []
    parents: dict[Position, list[tuple[Position, int]]] = {each: [] for each in positions}
    for position in positions:
        for move, child in enumerate(space.children(position)):
            parents[child].append((position, move))
    solved: dict[Position, tuple[Score, int | None]] = {}
    ends = {each: at_end(space.ending(each, player), 0) for each in positions if each.is_over}

    # Each side in turn takes what it can force that is better than playing on for ever, the best
    # first. It needs one good move, and the other side must have run out of alternatives.
    for sign in (1, -1):
        untried = {each: len(each.actions) for each in positions}
        queue: list[tuple[object, int, Position, Score, int | None]] = [
            (_urgency(score, sign), number, end, score, None)
            for number, (end, score) in enumerate(ends.items())
            if (score > ENDLESS) - (score < ENDLESS) == sign
        ]
        heapify(queue)
        number = len(ends)
        while queue:
            space.tick()
            _, _, position, score, best = heappop(queue)
            if position in solved:
                continue
            solved[position] = score, best
            score = delayed(score, 1)
            for parent, move in parents[position]:
                untried[parent] -= 1
                if (parent.player is player) == (sign == 1) or not untried[parent]:
                    number += 1
                    heappush(queue, (_urgency(score, sign), number, parent, score, move))

    forced = set(solved)
    for position in positions:
        if position not in forced:
            level = (move for move, child in enumerate(position.next) if child not in forced)
            solved[position] = ends.get(position, ENDLESS), next(level, None)
    return solved


def _urgency(score: Score, sign: int) -> object:
    return -sign * score[0], -sign * score[1], -sign * score[2]


class MoveChooser:
    """Chooses a move by looking `depth` moves ahead, or else as far as `seconds` allow.

    Half of the time goes on a search to the end, and the rest on iterative deepening.
    """

    def __init__(self, space: StateSpace, seconds: float, depth: int | None) -> None:
        self._space, self._seconds, self._depth = space, seconds, depth
        self._searchers: dict[int, Searcher] = {}  # by player

    def choose(self, position: Position, history: Iterable[Position]) -> SearchResult:
        """Return the best play with every move's score. Positions in `history` stay valid."""
        space, player = self._space, position.player
        kept = [position, *history]
        self._make_room(kept)
        if self._depth:
            return self._to_depth(position, self._depth)
        whole = self._searchers.setdefault(id(player), Searcher(space, player, SearchOptions()))
        with self._half_the_time():
            return whole.solve(position, every=True)
        self._make_room(kept)
        best = self._to_depth(position, 1)
        with self._half_the_time():
            for depth in count(2):
                if best.is_certain:
                    break
                best = self._to_depth(position, depth)
        return best

    def _to_depth(self, position: Position, depth: int) -> SearchResult:
        options = SearchOptions(depth=depth, guesses=True)
        return Searcher(self._space, position.player, options).solve(position, every=True)

    def _make_room(self, kept: list[Position]) -> None:
        if self._space.make_room(kept):
            self._searchers.clear()

    @contextmanager
    def _half_the_time(self) -> Iterator[None]:
        before, self._space.deadline = self._space.deadline, monotonic() + self._seconds / 2
        try:
            with suppress(GameTooLarge):
                yield
        finally:
            self._space.deadline = before
