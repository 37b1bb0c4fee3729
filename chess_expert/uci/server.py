"""The UCI engine: obey each command, search while listening for `stop`, and give the reason."""

import math
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from threading import Thread
from time import monotonic
from typing import Unpack

import chess

from chess_expert.advice.explain import Explainer
from chess_expert.advice.options import Knowledge, KnowledgeFiles
from chess_expert.advice.results import NO_SIMPLE_REASON
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.suggest import RuleRun
from chess_expert.errors import VerifierError, check_function, check_type, quoted
from chess_expert.search.endings.outcomes import known_results
from chess_expert.search.endings.retrograde import three_man_tables
from chess_expert.search.iterative_deepening import MAX_DEPTH, SearchResult
from chess_expert.search.scores import Line
from chess_expert.search.verifiers.choice import Program, Searcher, Verifier
from chess_expert.uci import commands as options
from chess_expert.uci.commands import (
    END,
    UNKNOWN,
    Command,
    CommandQueue,
    Go,
    played_on,
    read_board,
    read_go,
)
from chess_expert.uci.time_control import (
    UNTIMED_REASON_SECONDS,
    TimeLimits,
    instability,
    time_limits,
)
from kb.errors import HornbookError

MATE_SLACK = 8  # plies beyond a mate's length, since the search reduces quiet lines


class Server:
    """Obeys the commands in `queue`, and hands each line of its answers to `send`."""

    def __init__(
        self,
        name: str,
        rulebook: Rulebook,
        verifier: Verifier,
        queue: CommandQueue,
        send: Callable[[str], None],
    ) -> None:
        self._name = name
        self._queue = queue
        self._send = send
        self._settings = {option: option.default for option in options.OPTIONS}
        self._settings[options.THREADS] = verifier.threads or options.THREADS.default
        self._declared = [
            replace(option, default=value) for option, value in self._settings.items()
        ]
        self._searchers, self._verifier = rulebook.searchers, verifier
        self._search = self._open_search(self._settings)
        self._reasons = ReasonThread(rulebook)
        self._tablebases = rulebook.tablebases
        self._board: chess.Board | None = chess.Board()  # None after a position that was refused
        self._position: list[str] = []  # the words that set it up
        self._idle_since = monotonic()

    def serve(self) -> None:
        """Obey commands until `quit`, or the end of the input."""
        try:
            self._warm_up()
            while (command := self._queue.take()).name not in ("quit", END):
                try:
                    self._execute(command)
                except HornbookError as error:
                    self._send_info([f"error: {error}"])
                    if isinstance(error, VerifierError):  # no move will come
                        raise
        finally:
            self._searchers.close()
            self._reasons.close()

    def _open_search(self, settings: dict[options.Option, int]) -> Searcher:
        megabytes, threads = settings[options.HASH], settings[options.THREADS]
        try:
            return self._searchers.open(replace(self._verifier, threads=threads), megabytes)
        except MemoryError:
            raise HornbookError(f"this machine cannot spare {megabytes} MB for Hash") from None

    def _warm_up(self) -> None:
        """Run the rules and work out the three-man endings, so that neither is on the clock."""
        three_man_tables()
        line = Line((chess.Move(chess.E2, chess.E4),), 0)
        self._reasons.remarks(chess.Board(), line, UNTIMED_REASON_SECONDS)
        self._idle_since = monotonic()

    def _execute(self, command: Command) -> None:
        """Obey a command. `debug`, `register`, and an idle `stop` or `ponderhit` do nothing."""
        if command.name == UNKNOWN:
            raise HornbookError(f"unknown command {quoted(command.words[0])}")
        match command.name:
            case "uci":
                self._send(f"id name {self._name}")
                self._send("id author the Hornbook project")
                for option in self._declared:
                    self._send(option.declaration())
                self._send("uciok")
            case "isready":
                self._send("readyok")
            case "setoption":
                self._set(*options.read_option(command.words))
            case "ucinewgame":
                self._search.clear()
                self._board, self._position = chess.Board(), []
            case "position":
                self._set_position(list(command.words))
            case "go":
                self._go(command)
                self._idle_since = monotonic()

    def _set_position(self, words: list[str]) -> None:
        """Set the board up. A game is sent whole each time, but only its new moves are read."""
        board, known = self._board, self._position
        self._board, self._position = None, words
        if board and "moves" in known and words[: len(known)] == known:
            self._board = played_on(board, words[len(known) :])
        else:
            self._board, notes = read_board(words)
            self._send_info(notes)

    def _set(self, option: options.Option, value: int) -> None:
        if option is options.CLEAR_HASH:
            self._search.clear()
        elif option in (options.HASH, options.THREADS) and value != self._settings[option]:
            self._search = self._open_search(self._settings | {option: value})
        self._settings[option] = value

    def _go(self, command: Command) -> None:
        board, settings = self._board, self._settings
        go, notes = read_go(command.words, board or chess.Board())
        self._send_info(
            notes if board else ["error: the last position was refused, so there is no move"]
        )
        if board and self._tablebases and not go.moves and settings[options.MULTI_PV] == 1:
            known = known_results(board, self._tablebases, checked=1)
            go = replace(go, moves=tuple(known.best_moves()) if known.is_tabled else ())
        overhead = settings[options.OVERHEAD] / 1000
        time = time_limits(go, overhead, explain=bool(settings[options.REASONS]))
        search = RunningSearch(
            go, time, max(command.arrived, self._idle_since), self._queue, self._send
        )
        line = None
        if board is None:
            search.wait()
        else:
            line = search.run(self._search, board, settings[options.MULTI_PV])
        if board is None or line is None:
            self._send("bestmove (none)")
            return
        if time.reason:
            self._send_info(self._reasons.remarks(board, line, time.reason))
        self._send("bestmove " + " ponder ".join(move.uci() for move in line.moves[:2]))

    def _send_info(self, notes: Iterable[str]) -> None:
        """Send notes as `info string`, each on one line, or its rest would be read as a command."""
        for note in notes:
            self._send(f"info string {' '.join(note.split())}")


class RunningSearch:
    """One search, from `go` until its move is due. Unrelated commands wait until it is over."""

    def __init__(
        self,
        go: Go,
        limits: TimeLimits,
        start: float,
        queue: CommandQueue,
        send: Callable[[str], None],
    ) -> None:
        self._go = go
        self._limits = limits
        self._queue = queue
        self._send = send
        self._start = start
        self._pondering = go.ponder
        self._deadline = math.inf if go.ponder else start + limits.hard
        self._satisfied = False  # another depth is not worth its time
        self._forced = False
        self._best_lines: list[Line] = []
        self._reported: SearchResult | None = None

    def run(self, searcher: Searcher, board: chess.Board, lines: int) -> Line | None:
        """Return the best line, or None if there is no legal move."""
        go = self._go
        self._forced = (len(go.moves) or board.legal_moves.count()) == 1
        depth = MAX_DEPTH if go.infinite and not go.depth else go.depth  # also past a mate
        if go.mate:
            depth = min(depth or MAX_DEPTH, 2 * go.mate + MATE_SLACK)
        result = searcher.best_lines(
            board,
            moves=list(go.moves) or None,
            lines=lines,
            depth=depth,
            nodes=go.nodes,
            should_stop=self._should_stop,
            on_depth=self._on_depth,
        )
        if not result.lines:
            self._send(f"info depth 0 score {'mate' if board.is_check() else 'cp'} 0")
        elif result != self._reported:
            self._report(result)
        self.wait()
        return result.lines[0] if result.lines else None

    def wait(self) -> None:
        """Hold the move back for as long as the protocol forbids giving it."""
        while self._is_open_ended() and not self._is_stopped():
            self._receive(self._queue.take_new())

    def _is_open_ended(self) -> bool:
        return self._go.infinite or self._pondering

    def _is_stopped(self) -> bool:
        """Tell whether the search must stop.

        An open-ended one also ends once no later `stop` could be meant for it.
        """
        if self._queue.has_postponed("stop", "quit"):
            return True
        return self._is_open_ended() and self._queue.has_postponed("go", END)

    def _should_stop(self) -> bool:
        while self._queue.has_new() and not self._is_stopped():
            self._receive(self._queue.take_new())
        if self._is_stopped():
            return True
        return not self._is_open_ended() and (self._satisfied or monotonic() >= self._deadline)

    def _receive(self, command: Command) -> None:
        if command.name == "isready":
            self._send("readyok")
        elif command.name == "ponderhit" and self._pondering:
            self._pondering = False
            self._deadline = command.arrived + self._limits.hard
        else:
            self._queue.postpone(command)

    def _on_depth(self, result: SearchResult) -> None:
        self._report(result)
        best = result.lines[0]
        self._best_lines.append(best)
        self._satisfied = 0 < (best.mate or 0) <= (self._go.mate or 0)
        if self._go.clock is not None:
            self._satisfied |= (
                self._forced
                or monotonic() - self._start
                >= self._limits.soft * instability(self._best_lines, result.focus)
            )

    def _report(self, result: SearchResult) -> None:
        self._reported = result
        seconds = max(monotonic() - self._start, 0.001)
        effort = f"nodes {result.nodes} nps {result.nodes / seconds:.0f} time {seconds * 1e3:.0f}"
        for rank, line in enumerate(result.lines, 1):
            score = f"cp {line.value}" if line.mate is None else f"mate {line.mate}"
            moves = " ".join(move.uci() for move in line.moves)
            self._send(
                f"info depth {result.depth} multipv {rank} score {score} {effort} pv {moves}"
            )


def explain_move(rulebook: Rulebook, board: chess.Board, line: Line, deadline: float) -> str:
    """Word the point of the line's first move."""
    move, run = line.moves[0], RuleRun(rulebook, board, deadline)
    if reasons := Explainer(run, [line], deadline).reasons(move):
        citation = ", ".join(filter(None, [reasons[0].idea, reasons[0].source]))
        return f"{board.san(move)}: {reasons[0].text} ({citation})"
    return f"{board.san(move)}: {NO_SIMPLE_REASON}"


class ReasonThread:
    """Asks the rules in a thread of their own, so that no rule can hold up a move."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._work: Future[list[str]] | None = None

    def remarks(self, board: chess.Board, line: Line, seconds: float) -> list[str]:
        """Return notes on faulty rules and then the reason, or nothing if they come too late."""
        if self._work and not self._work.done():
            return []
        self._work = self._worker.submit(self._ask_rules, board.copy(), line, monotonic() + seconds)
        return self._work.result() if wait([self._work], seconds).done else []

    def close(self) -> None:
        self._worker.shutdown()

    def _ask_rules(self, board: chess.Board, line: Line, deadline: float) -> list[str]:
        try:
            text = explain_move(self._rulebook, board, line, deadline)
        except HornbookError as error:
            text = f"the rules failed: {error}"
        return [*self._rulebook.take_notes(), text]


def serve_uci(
    commands: Iterable[str],
    send: Callable[[str], None],
    *,
    name: str = "Hornbook",
    threads: int | None = None,
    verifier: Program | None = None,
    notify: Callable[[str], None] = lambda note: None,
    **files: Unpack[KnowledgeFiles],
) -> None:
    """Obey UCI `commands` until `quit` or their end, and hand each line of the answers to `send`.

    A thread reads the commands, so that `stop` is heard during a search. `notify` gets the notes on
    loading the rules. `threads` is the default of the option `Threads`, and `verifier` a UCI engine
    that finds the moves, for which the rules then give the reasons.
    """
    check_type("commands", commands, Iterable, "text or an iterable of lines")
    check_type("name", name, str, "text")
    check_function("send", send)
    check_function("notify", notify)
    if isinstance(commands, str):
        commands = commands.splitlines()
    for line in commands if isinstance(commands, Collection) else ():
        check_type("a command", line, str, "text")
    choice, rulebook = Verifier.of(verifier, threads), Rulebook(Knowledge.of(**files))
    for note in rulebook.take_notes():
        notify(note)
    queue = CommandQueue()
    Thread(target=queue.read, args=[commands], daemon=True).start()
    Server(name, rulebook, choice, queue, send).serve()
