"""One search, from `go` until its move is due."""

import math
from collections.abc import Callable
from time import monotonic

import chess

from chess_expert.search import MAX_DEPTH, Line, Thinker, Thought
from chess_expert.uci.clock import Allowance, unrest
from chess_expert.uci.inbox import END, Command, Inbox
from chess_expert.uci.requests import Go

MATE_SLACK = 8  # plies beyond a mate's length, since the search reduces quiet lines


class Turn:
    """Searches while it listens. Commands that are not about this search wait until it is over."""

    def __init__(
        self, go: Go, allowance: Allowance, start: float, inbox: Inbox, send: Callable[[str], None]
    ) -> None:
        self._go = go
        self._allowance = allowance
        self._inbox = inbox
        self._send = send
        self._start = start
        self._pondering = go.ponder
        self._deadline = math.inf if go.ponder else start + allowance.hard
        self._satisfied = False  # another depth is not worth its time
        self._forced = False
        self._best_lines: list[Line] = []
        self._reported: Thought | None = None

    def play(self, thinker: Thinker, board: chess.Board, lines: int) -> Line | None:
        """Return the best line, or None if there is no legal move."""
        go = self._go
        self._forced = (len(go.moves) or board.legal_moves.count()) == 1
        depth = MAX_DEPTH if go.infinite and not go.depth else go.depth  # also past a mate
        if go.mate:
            depth = min(depth or MAX_DEPTH, 2 * go.mate + MATE_SLACK)
        thought = thinker.think(
            board,
            moves=list(go.moves) or None,
            lines=lines,
            depth=depth,
            nodes=go.nodes,
            should_stop=self._should_stop,
            on_depth=self._on_depth,
        )
        if not thought.lines:
            self._send(f"info depth 0 score {'mate' if board.is_check() else 'cp'} 0")
        elif thought != self._reported:
            self._report(thought)
        self.wait()
        return thought.lines[0] if thought.lines else None

    def wait(self) -> None:
        """Hold the move back for as long as the protocol forbids giving it."""
        while self._is_open_ended() and not self._is_stopped():
            self._hear(self._inbox.take_new())

    def _is_open_ended(self) -> bool:
        return self._go.infinite or self._pondering

    def _is_stopped(self) -> bool:
        """An open-ended search also ends once no `stop` can be meant for it any more."""
        if self._inbox.has_postponed("stop", "quit"):
            return True
        return self._is_open_ended() and self._inbox.has_postponed("go", END)

    def _should_stop(self) -> bool:
        while self._inbox.has_new() and not self._is_stopped():
            self._hear(self._inbox.take_new())
        if self._is_stopped():
            return True
        return not self._is_open_ended() and (self._satisfied or monotonic() >= self._deadline)

    def _hear(self, command: Command) -> None:
        if command.name == "isready":
            self._send("readyok")
        elif command.name == "ponderhit" and self._pondering:
            self._pondering = False
            self._deadline = command.arrived + self._allowance.hard
        else:
            self._inbox.postpone(command)

    def _on_depth(self, thought: Thought) -> None:
        self._report(thought)
        best = thought.lines[0]
        self._best_lines.append(best)
        self._satisfied = 0 < (best.mate or 0) <= (self._go.mate or 0)
        if self._go.clock is not None:
            self._satisfied |= (
                self._forced
                or monotonic() - self._start
                >= self._allowance.soft * unrest(self._best_lines, thought.focus)
            )

    def _report(self, thought: Thought) -> None:
        self._reported = thought
        seconds = max(monotonic() - self._start, 0.001)
        effort = f"nodes {thought.nodes} nps {thought.nodes / seconds:.0f} time {seconds * 1e3:.0f}"
        for rank, line in enumerate(thought.lines, 1):
            score = f"cp {line.centipawns}" if line.mate is None else f"mate {line.mate}"
            moves = " ".join(move.uci() for move in line.moves)
            self._send(
                f"info depth {thought.depth} multipv {rank} score {score} {effort} pv {moves}"
            )
