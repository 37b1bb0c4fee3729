"""Another engine in the search's place: a whole `Analysis`, made of plain UCI searches.

The best move comes from a search of the position, and each candidate's line from a search of the
position after it. That asks nothing of an engine but a move and a score: no MultiPV, and no
`searchmoves`. Hornbook's own search finishes the lines that the engine leaves short.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from threading import RLock, Timer
from time import monotonic

import chess
from chess.engine import Limit

from chess_expert.search.analysis import Analysis
from chess_expert.search.iterative_deepening import MAX_DEPTH, Search, SearchResult
from chess_expert.search.scores import Line, value_before, value_to_beat
from chess_expert.search.verifiers.choice import Deadline
from chess_expert.search.verifiers.process import EngineProcess
from chess_expert.search.verifiers.thinking import MOST_CENTIPAWNS, Thinking, Thought
from chess_expert.search.verifiers.whole_lines import final_value, whole_line

BEST_SHARE = 0.5  # of the time or nodes, for the position itself
GLANCE_SHARE = 0.35  # of the rest, for all candidates that are not in focus
FINISH_SECONDS = 0.008  # kept back for finishing the last line, at least
OVERDUE_SECONDS = 0.25  # of overrun, after which an engine is not asked past the deadline
FIRST_DEPTH_SECONDS = 0.05
STAND_IN_DEPTH, STAND_IN_NODES = 8, 50_000  # for a move that the engine does not score
NEVER = Deadline()


class EngineSearch:
    """A UCI engine as a `Searcher`. It is started when it is needed, and again after an error.

    Like a `Search`, it uses one of its `threads` where nodes are the limit.
    """

    def __init__(self, command: tuple[str, ...], note: Callable[[str], None]) -> None:
        self.command, self.note = command, note
        self.name = ""
        self.threads = 1
        self.idle_seconds: float | None = None
        self.own = Search(megabytes=1)
        self._process: EngineProcess | None = None
        self._game = object()
        self._lock = RLock()  # against the timer
        self._timer: Timer | None = None

    def clear(self) -> None:
        """Forget all earlier searches, and get ready, so that starting is not on the clock."""
        self._game = object()
        self.own.clear()
        with self._running(self.threads):
            pass

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process:
                process.close()

    @contextmanager
    def _running(self, threads: int) -> Iterator[EngineProcess]:
        """Give the engine for a block. An error ends it, as it may still be searching."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
            try:
                self._process = self._process or EngineProcess(self.command)
                self.name = self._process.name
                self._process.configure(threads)
                yield self._process
            except BaseException:
                self.close()
                raise
            if self.idle_seconds:
                self._timer = Timer(self.idle_seconds, self.close)
                self._timer.daemon = True
                self._timer.start()

    def analyse(
        self,
        board: chess.Board,
        candidates: Sequence[chess.Move] = (),
        *,
        focus: Collection[chess.Move] = (),
        margin: int = 0,
        depth: int | None = None,
        nodes: int | None = None,
        should_stop: Deadline = NEVER,
    ) -> Analysis:
        """Do as `Search.analyse` does. However short the time, every candidate gets a line."""
        if not any(board.legal_moves):
            return Analysis(None, {}, 0, 0)
        with self._running(1 if nodes else self.threads) as process:
            inquiry = Inquiry(self, process, self._game, board, Limit(depth=depth, nodes=nodes))
            return inquiry.run(candidates, focus, margin, should_stop)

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
        """Do as `Search.best_lines` does, but find one line, however many are asked for."""
        if not any(board.legal_moves):
            return SearchResult((), 0, 0)
        if lines > 1:
            self.note("another engine gives only its best line")

        def report(line: Line, count: int) -> None:
            if not moves or line.moves[0] in moves:
                on_depth(SearchResult((line,), line.depth, count, focus=0.5))

        with self._running(1 if nodes else self.threads) as process:
            limit = Limit(depth=depth or (None if nodes else MAX_DEPTH), nodes=nodes)
            thought = Thinking(process, limit, should_stop, report).run(board, self._game, moves)
            if thought.move is None:
                raise process.error(f"gave no move in {board.fen()}")
        is_allowed = not moves or thought.move in moves  # it may not know `searchmoves`
        if thought.line and is_allowed:
            line = whole_line(self.own, board, thought.line, should_stop)
        else:
            line = self.stand_in(board, [thought.move] if is_allowed else moves, should_stop)
        return SearchResult((line,), line.depth, thought.nodes)

    def stand_in(
        self,
        board: chess.Board,
        moves: Sequence[chess.Move] | None,
        should_stop: Callable[[], bool],
        depth: int = STAND_IN_DEPTH,
    ) -> Line:
        """Return the best line of Hornbook's own search, among `moves`."""
        found = self.own.best_lines(
            board, moves=moves, depth=depth, nodes=STAND_IN_NODES, should_stop=should_stop
        )
        return found.lines[0]


class Inquiry:
    """The searches of one analysis, which share its time and nodes."""

    def __init__(
        self,
        engine: EngineSearch,
        process: EngineProcess,
        game: object,
        board: chess.Board,
        limit: Limit,
    ) -> None:
        self._engine, self._process, self._game = engine, process, game
        self._board, self._limit = board, limit
        self._deadline = NEVER
        self._nodes = 0
        self._overrun = 0.0  # seconds that the engine has taken beyond those it was given
        self._lines: dict[chess.Move, Line] = {}
        self._earlier: dict[chess.Move, tuple[int, ...]] = {}
        self._finishing = FINISH_SECONDS  # the longest that a line has taken
        self._is_scored = True  # the engine has scored its own move

    def run(
        self,
        candidates: Sequence[chess.Move],
        focus: Collection[chess.Move],
        margin: int,
        deadline: Deadline,
    ) -> Analysis:
        self._deadline, lines = deadline, self._lines
        is_shared = bool(self._limit.nodes) or deadline.end < math.inf  # else all go equally deep

        # 1. The engine chooses its move.
        chosen = self._search_position(BEST_SHARE if candidates else 1)

        # 2. It glances at the candidates that are not in focus.
        others = [move for move in candidates if move != chosen and move not in focus]
        for done, move in enumerate(others):
            self._search_move(move, GLANCE_SHARE / (len(others) - done * GLANCE_SHARE))

        # 3. The rest goes to the moves in focus and to a close rival, or else to the position.
        deep = [move for move in candidates if move != chosen and move in focus]
        rival = max(others, key=lambda move: lines[move].value, default=None)
        if is_shared and rival and lines[chosen].value <= value_to_beat(lines[rival], margin):
            deep.append(rival)
        for done, move in enumerate(deep):
            self._search_move(move, 1 / (len(deep) - done))
        deep.append(chosen)
        if is_shared and others and deep == [chosen] and self._is_worth_more(lines[chosen]):
            chosen = self._search_position(1)
            deep = [chosen]

        # 4. A glance does not overrule a deeper search, unless it has found a mate.
        if is_shared and self._is_scored:
            ceiling = max(max(lines[move].value for move in deep), -MOST_CENTIPAWNS)
            for move in candidates:
                if move not in deep and lines[move].value > ceiling:
                    if lines[move].mate is None:
                        lines[move] = replace(lines[move], value=ceiling)
                    else:
                        deep.append(move)
        else:
            deep += others
        contenders = (lines[move] for move in candidates if move in deep)
        best = max(contenders, key=lambda line: line.value, default=None)
        if best is None or (
            chosen not in candidates and lines[chosen].value > value_to_beat(best, margin)
        ):
            best = lines[chosen]
        found = {move: lines[move] for move in candidates}
        return Analysis(best, found, best.depth, self._nodes, self._earlier)

    def _is_worth_more(self, line: Line) -> bool:
        is_deep_enough = line.depth >= (self._limit.depth or MAX_DEPTH)
        return self._is_scored and line.mate is None and not (is_deep_enough or self._deadline())

    def _search_position(self, share: float) -> chess.Move:
        """Return the engine's move, and keep its line. A second search must go as deep to count."""
        board, thought = self._board, self._think(self._board, share, self._limit.depth)
        if thought.move is None:
            raise self._process.error(f"gave no move in {board.fen()}")
        first = next(iter(self._lines.values()), None)
        if first and (thought.line is None or thought.line.depth < first.depth):
            return first.moves[0]
        if thought.line:
            self._keep(thought.line, thought.earlier)
        else:  # as for a move that is forced or in its book
            self._is_scored = False
            self._search_move(thought.move, share)
        return thought.move

    def _search_move(self, move: chess.Move, share: float) -> None:
        """Find the line of a move, from the position after it."""
        after, depth = self._board.copy(), self._limit.depth
        after.push(move)
        if (value := final_value(after)) is not None:
            reached = max((line.depth for line in self._lines.values()), default=1)
            self._lines[move] = Line((move,), value_before(value), reached)
            return
        if self._overrun > OVERDUE_SECONDS and self._deadline():
            self._stand_in(move, "was too slow to score every move")
            return
        thought = self._think(after, share, depth and max(depth - 1, 1))
        if thought.line is None:
            self._stand_in(move, "gave no score for some moves")
            return
        reached = min(thought.line.depth + 1, depth or MAX_DEPTH)
        line = Line((move, *thought.line.moves), value_before(thought.line.value), reached)
        if move not in self._lines or reached >= self._lines[move].depth:
            self._keep(line, tuple(map(value_before, thought.earlier)))

    def _stand_in(self, move: chess.Move, why: str) -> None:
        engine, depth = self._engine, min(self._limit.depth or MAX_DEPTH, STAND_IN_DEPTH)
        if move not in self._lines:
            engine.note(f"{engine.name} {why}, so Hornbook's own search scored those")
            self._lines[move] = engine.stand_in(self._board, [move], self._deadline, depth)

    def _think(self, board: chess.Board, share: float, depth: int | None) -> Thought:
        """Let the engine search with a share of the time and the nodes that are left."""
        seconds, nodes = self._deadline.end - monotonic() - self._finishing, self._limit.nodes
        limit = Limit(
            time=max(seconds * share, 0.001) if seconds < math.inf else None,
            depth=depth or (MAX_DEPTH if seconds == math.inf and not nodes else None),
            nodes=nodes and max(int((nodes - self._nodes) * share), 1),
        )
        due = monotonic() + (limit.time or math.inf)
        thought = Thinking(self._process, limit).run(board, self._game)
        self._overrun += max(monotonic() - due, 0)
        if thought.line is None and (limit.time or math.inf) < FIRST_DEPTH_SECONDS:
            limit = Limit(time=FIRST_DEPTH_SECONDS, depth=1)  # it had no time to find a score
            thought = Thinking(self._process, limit).run(board, self._game)
        self._nodes += thought.nodes
        if thought.fell_silent:
            self._engine.note(f"{self._engine.name} reported no progress, and was stopped early")
        return thought

    def _keep(self, line: Line, earlier: tuple[int, ...]) -> None:
        move, start = line.moves[0], monotonic()
        self._lines[move] = whole_line(self._engine.own, self._board, line, self._deadline)
        self._earlier[move] = earlier
        self._finishing = max(self._finishing, monotonic() - start)
