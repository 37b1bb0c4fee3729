"""One search by another engine, from `go` to `bestmove`: keep it to its limits, and read its score.

An engine need only know `position`, `go` and `bestmove`. It is stopped if it passes a limit.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from time import monotonic

import chess
from chess.engine import INFO_BASIC, INFO_PV, INFO_SCORE, InfoDict, Limit, Score

from chess_expert.search.constants import Value
from chess_expert.search.iterative_deepening import MAX_DEPTH
from chess_expert.search.scores import Line
from chess_expert.search.verifiers.process import START_SECONDS, EngineProcess, Stopwatch

POLL_SECONDS = 0.002
LATE_SECONDS = 0.01  # past its time, when an engine is told to stop
STOP_SECONDS = 3.0  # for it to obey
SILENT_SECONDS = 4.0  # without progress, when it is told to stop as well
SILENT_FACTOR = 5  # times as long as it has made progress is added, as each depth takes longer
SLOW_NODES = 100_000  # a second: the time for its nodes at this speed is added too

MOST_CENTIPAWNS = 10_000  # far below `Value.WON_BOUND`: no score of an engine's proves a win
LONGEST_MATE = 400  # moves


@dataclass(frozen=True)
class Report:
    """A score from an `info` line. `bound` is 1 if the true one may be higher, and -1 if lower."""

    line: Line
    bound: int


@dataclass(frozen=True)
class Thought:
    """What an engine made of a position. It may have given no `move`, or no score and so no `line`.

    `earlier` has the position's values at the depths before the line's.
    """

    move: chess.Move | None
    line: Line | None
    earlier: tuple[int, ...]
    nodes: int
    fell_silent: bool


class Thinking:
    """A search within `limit`, which also ends at `should_stop`. `on_line` gets exact scores."""

    def __init__(
        self,
        process: EngineProcess,
        limit: Limit,
        should_stop: Callable[[], bool] = lambda: False,
        on_line: Callable[[Line, int], object] = lambda line, nodes: None,
    ) -> None:
        self._process, self._limit = process, limit
        self._should_stop, self._on_line = should_stop, on_line
        self._infos: SimpleQueue[InfoDict] = SimpleQueue()
        self._reports: list[Report] = []
        self._depth = self._nodes = 0
        self._is_past_limit = False  # of depth or nodes: what comes later would not be repeatable
        self._fell_silent = False
        self._has_begun = False

    def run(
        self, board: chess.Board, game: object, moves: Sequence[chess.Move] | None = None
    ) -> Thought:
        """Search `board`. A new `game` makes the engine forget its earlier searches."""
        process, limit = self._process, self._limit
        end = monotonic() + (limit.time or math.inf) + LATE_SECONDS
        work = process.submit(self._follow(with_sendable_past(board), game, moves))
        work.add_done_callback(lambda _: self._infos.put({}))
        watch, stopped, progressed, progress = Stopwatch(), None, 0.0, (0, 0)
        patience = SILENT_SECONDS + (limit.nodes or 0) / SLOW_NODES
        while not (process.has_finished(work) and self._infos.empty()):
            with suppress(Empty):
                self._read(self._infos.get(timeout=POLL_SECONDS))
            now = watch.seconds()
            if progress != (latest := (0 if limit.nodes else self._depth, self._nodes)):
                progress, progressed = latest, now
            if work.done():
                continue
            if not self._has_begun:
                if now > START_SECONDS:
                    raise process.error(f"stalled: no answer to `isready` in {START_SECONDS:g} s")
                progressed = now
            elif stopped is None:
                self._fell_silent = now - progressed > patience + SILENT_FACTOR * progressed
                is_over = self._is_past_limit or monotonic() >= end or self._should_stop()
                if is_over or self._fell_silent:
                    process.stop()
                    stopped = now
            elif now - stopped > STOP_SECONDS:
                raise process.error(f"stalled: it gave no move {STOP_SECONDS:g} s after `stop`")
        return self._conclusion(work.result())

    async def _follow(
        self, board: chess.Board, game: object, moves: Sequence[chess.Move] | None
    ) -> chess.Move | None:
        """Pass the engine's words on to the caller's thread, and return its move."""
        connection = self._process.connection
        await connection.ping()  # past whatever it still had to say of the last position
        analysis = await connection.analysis(
            board, self._limit, game=game, info=INFO_BASIC | INFO_SCORE | INFO_PV, root_moves=moves
        )
        self._has_begun = True
        async for info in analysis:
            self._infos.put(info)
        return (await analysis.wait()).move or None

    def _read(self, info: InfoDict) -> None:
        limit, reports = self._limit, self._reports
        if self._is_past_limit or info.get("multipv", 1) > 1:
            return
        depth = info.get("depth", self._depth)
        if reports and limit.depth and depth > limit.depth:
            self._is_past_limit = True
            return
        self._depth, self._nodes = depth, max(info.get("nodes", 0), self._nodes)
        moves = tuple(info.get("pv", ()))
        moves = moves[: moves.index(chess.Move.null())] if not all(moves) else moves
        if "score" in info:
            line = Line(moves, value_of(info["score"].relative), min(max(depth, 1), MAX_DEPTH))
            bound = info.get("lowerbound", False) - info.get("upperbound", False)
            reports.append(Report(line, bound))
            self._is_past_limit = self._nodes >= (limit.nodes or math.inf)
            if moves and not bound:
                self._on_line(line, self._nodes)
        elif moves and reports and not reports[-1].line.moves:  # they came on a line of their own
            reports[-1] = replace(reports[-1], line=replace(reports[-1].line, moves=moves))

    def _conclusion(self, move: chess.Move | None) -> Thought:
        """Take the last score of the engine's move, or of the position if its move had none."""
        reports = self._reports
        if reports and (self._is_past_limit or move is None):
            move = next(iter(reports[-1].line.moves), move)
        if not reports:
            return Thought(move, None, (), self._nodes, self._fell_silent)
        exact = [each.line for each in reports if not each.bound]
        own = [each for each in reports if each.line.moves[:1] in ((), (move,))]
        last = (own or reports)[-1]
        line = last.line
        if last.bound and exact and exact[-1].moves[:1] == (move,):
            # A bound only corrects the last exact score, and comes with little of a line.
            value = (max if last.bound > 0 else min)(exact[-1].value, line.value)
            line = exact[-1] if value == exact[-1].value else replace(line, value=value)
            if line.mate is None:
                line = replace(line, moves=exact[-1].moves)
        if line.moves[:1] != (move,):
            line = replace(line, moves=(move,) if move else ())
        earlier = {each.depth: each.value for each in exact if each.depth < line.depth}
        return Thought(move, line, tuple(earlier.values()), self._nodes, self._fell_silent)


def value_of(score: Score) -> int:
    """Return an engine's score on the search's scale."""
    mate = score.mate()
    if mate is None or not 0 < abs(mate) <= LONGEST_MATE:
        centipawns = score.score(mate_score=Value.MATE)
        return max(-MOST_CENTIPAWNS, min(centipawns, MOST_CENTIPAWNS))
    return Value.MATE - (2 * mate - 1) if mate > 0 else -Value.MATE - 2 * mate


def with_sendable_past(board: chess.Board) -> chess.Board:
    """Return a copy with the moves since the last pass, which UCI cannot express."""
    passes = [count for count, move in enumerate(reversed(board.move_stack)) if not move]
    return board.copy(stack=passes[0]) if passes else board.copy()
