"""Minimax and alpha-beta, on a stack of their own so that a game may be of any length.

Scores are one player's, who takes the highest. Whoever else moves takes the lowest, so turns need
not alternate.
"""

from dataclasses import dataclass

from inference.games.game import DRAW, LONGEST_GAME, Game, Position, TooLarge
from inference.games.retrograde import solve_backwards
from inference.games.rules import GameError
from inference.games.scores import BEST, ENDLESS, WORST, Score, at_end, delayed
from inference.games.trees import Kind, Node, Recorder
from kb.terms import Number, Term

TICK_NODES = 1024  # between two looks at the limits
NARROW_TRIES = 3  # then a state is searched in full, or a long game would come back without end

Line = tuple[int, "Line"] | None


@dataclass(frozen=True)
class Method:
    """With `guesses`, a game that has no estimate/3 is taken as even where the search stops."""

    prunes: bool = True
    remembers: bool = True
    depth: int | None = None
    guesses: bool = False


@dataclass(frozen=True)
class Solution:
    """`line` is the best play of both sides, each move with the position that it is made in.

    `scores` has each move's score, if that was asked for. Unless `is_certain`, it rests on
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
    tree: Node | None


class _Repetition(Exception):
    """A state has come again within one line."""


class _Known:
    """Bounds on a score, counted from its own position. An exact one has its `line`."""

    __slots__ = ("high", "is_exact", "line", "low", "tries")

    def __init__(self) -> None:
        self.low, self.high, self.is_exact, self.tries = WORST, BEST, False, 0
        self.line: Line = None


class _Frame:
    """A position whose moves are being tried. `low` and `high` are its window as it began."""

    def __init__(
        self, position: Position, alpha: Score, beta: Score, node: Node | None, first: int
    ) -> None:
        self.position, self.node, self.first = position, node, first
        self.low = self.alpha = alpha
        self.high = self.beta = beta
        self.move = 0
        self.best: Score | None = None
        self.line: Line = None


class Searcher:
    """Searches for one player. What it remembers serves its later searches too."""

    def __init__(self, game: Game, player: Term, method: Method) -> None:
        self.game, self.player, self.method = game, player, method
        self.nodes = 0
        self._cuts = 0
        self._players = 0  # how many there were when the scores were found
        self._known: dict[object, _Known] = {}
        self._backwards: dict[Position, tuple[Score, int | None]] = {}
        self._estimates: dict[Position, Number] = {}

    def solve(
        self, root: Position, *, every: bool = False, recorder: Recorder | None = None
    ) -> Solution:
        """Return the best play from `root`. With `every`, all of its moves get exact scores."""
        while True:
            if self._players != len(self.game.players):  # a newcomer may change who has won
                self._players, self._known, self._backwards = len(self.game.players), {}, {}
            try:
                frame, scores = self._search(root, every, recorder)
            except _Repetition:
                self._backwards |= solve_backwards(self.game, root, self.player)
                frame, scores = self._search(root, every, recorder)
                self.nodes = len(self._backwards)
            if self._players == len(self.game.players):
                break
        assert frame.best
        line = self._spelt_out(root, frame.line)
        return Solution(
            self.player,
            frame.best,
            line,
            scores if every else [],
            self.nodes,
            self._cuts,
            self.method.depth,
            frame.best[0] != DRAW or not self._estimates,
            bool(self._backwards),
            recorder.finish([move for _, move in line]) if recorder else None,
        )

    def _search(
        self, root: Position, every: bool, recorder: Recorder | None
    ) -> tuple[_Frame, list[Score]]:
        game, player, method = self.game, self.player, self.method
        self.nodes, self._cuts = 1, 0
        frame = _Frame(root, WORST, BEST, recorder.begin(root) if recorder else None, 0)
        if root.is_over:
            frame.best = at_end(game.ending(root, player), 0)
            if frame.node:
                frame.node.kind, frame.node.score = "end", frame.best
            return frame, []
        game.actions(root)
        stack, on_line = [frame], {root}
        scores: list[Score] = []
        line: Line
        while True:
            position, ply = frame.position, len(stack)
            if frame.move < len(position.actions) and frame.alpha < frame.beta:
                # 1. Make the next move.
                child = position.next[frame.move] or game.after(position, frame.move)
                self.nodes += 1
                if not self.nodes % TICK_NODES:
                    game.tick()
                node = None
                if recorder and frame.node:
                    node = recorder.add(frame.node, position.actions[frame.move])
                # 2. Score it at once if that can be done, and otherwise go down into it.
                found = self._at_once(child, ply, frame, on_line)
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
            is_own, narrows = frame.position.player is player, method.prunes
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

    def _at_once(
        self, position: Position, ply: int, parent: _Frame, on_line: set[Position]
    ) -> tuple[Score, Line, Kind, int] | None:
        if position.is_over:
            return at_end(self.game.ending(position, self.player), ply), None, "end", 0
        method = self.method
        if method.depth is not None:
            if ply >= method.depth:
                return (DRAW, self._estimate(position), 0), None, "estimate", 0
        elif position in self._backwards:
            return delayed(self._backwards[position][0], ply), None, "remembered", 0
        elif position in on_line:
            if method.remembers:
                raise _Repetition
            return ENDLESS, None, "repeated", 0
        if method.remembers and (known := self._known.get(self._key(position, ply))):
            low, high = delayed(known.low, ply), delayed(known.high, ply)
            if known.is_exact:
                return low, known.line, "remembered", 0
            if known.low is not WORST and low >= parent.beta:
                return low, None, "remembered", 1
            if known.high is not BEST and high <= parent.alpha:
                return high, None, "remembered", -1
        return None

    def _open(self, position: Position, ply: int, parent: _Frame, node: Node | None) -> _Frame:
        if ply >= LONGEST_GAME:
            raise TooLarge(f"the search met a line of {LONGEST_GAME:,} moves, which may never end")
        self.game.actions(position)
        known = self._known.get(self._key(position, ply)) if self._known else None
        if known and known.tries >= NARROW_TRIES:
            return _Frame(position, WORST, BEST, node, self.nodes - 1)
        return _Frame(position, parent.alpha, parent.beta, node, self.nodes - 1)

    def _close(self, frame: _Frame, ply: int, recorder: Recorder | None) -> None:
        position, score, node = frame.position, frame.best, frame.node
        assert score
        self._cuts += len(position.actions) - frame.move
        bound = (score >= frame.high) - (score <= frame.low)
        if self.method.remembers:
            known = self._known.setdefault(self._key(position, ply), _Known())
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
        depth = self.method.depth
        return position if depth is None else (position, depth - ply)

    def _estimate(self, position: Position) -> Number:
        if position not in self._estimates:
            rules = self.game.rules
            if rules.has("estimate"):
                self._estimates[position] = rules.number("estimate", position.state, self.player)
            elif self.method.guesses:
                self._estimates[position] = 0
            else:
                raise GameError(
                    "the game lacks estimate/3, which the search needs where it stops, as"
                    f" in the state {rules.written(position.state)}\n"
                    "add estimate(State, Player, Value); estimate(_, _, 0) calls every game even"
                )
        return self._estimates[position]

    def _spelt_out(self, position: Position, line: Line) -> list[tuple[Position, int]]:
        """Follow a line, and then the moves found backwards until they go round."""
        moves: list[tuple[Position, int]] = []
        while line:
            move, line = line
            moves.append((position, move))
            position = self.game.after(position, move)
        seen = {each for each, _ in moves}
        while position in self._backwards and position not in seen:
            if (best := self._backwards[position][1]) is None:
                break
            seen.add(position)
            moves.append((position, best))
            position = self.game.after(position, best)
        return moves
