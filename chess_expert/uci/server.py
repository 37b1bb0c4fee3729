"""A conversation with a chess program: each command, and what answers it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from time import monotonic

import chess

from chess_expert.errors import quoted
from chess_expert.rulebook import Rulebook
from chess_expert.search import Line, Thinker
from chess_expert.uci import options
from chess_expert.uci.clock import UNTIMED_REASON_SECONDS, allowance
from chess_expert.uci.inbox import END, UNKNOWN, Command, Inbox
from chess_expert.uci.reasons import Commentator
from chess_expert.uci.requests import played_on, read_board, read_go
from chess_expert.uci.turn import Turn
from kb.errors import HornbookError


class Server:
    """Obeys the commands in `inbox`, and hands each line of its answers to `send`."""

    def __init__(
        self, name: str, rulebook: Rulebook, inbox: Inbox, send: Callable[[str], None]
    ) -> None:
        self._name = name
        self._inbox = inbox
        self._send = send
        self._settings = {option: option.default for option in options.OPTIONS}
        self._thinker = Thinker(options.HASH.default)
        self._commentator = Commentator(rulebook)
        self._tablebases = rulebook.endings.tablebases
        self._board: chess.Board | None = chess.Board()  # None after a position that was refused
        self._position: list[str] = []  # the words that set it up
        self._idle_since = monotonic()

    def serve(self) -> None:
        """Return at `quit`, or at the end of the input."""
        try:
            self._warm_up()
            while (command := self._inbox.take()).name not in ("quit", END):
                try:
                    self._obey(command)
                except HornbookError as error:
                    self._tell([f"error: {error}"])
        finally:
            self._commentator.close()

    def _warm_up(self) -> None:
        """Rules are compiled when they first run, which should not be on the clock."""
        line = Line((chess.Move(chess.E2, chess.E4),), 0)
        self._commentator.remarks(chess.Board(), line, UNTIMED_REASON_SECONDS)
        self._idle_since = monotonic()

    def _obey(self, command: Command) -> None:
        """`debug` and `register` need no answer, nor do `stop` and `ponderhit` between searches."""
        if command.name == UNKNOWN:
            raise HornbookError(f"unknown command {quoted(command.words[0])}")
        match command.name:
            case "uci":
                self._send(f"id name {self._name}")
                self._send("id author the Hornbook project")
                for option in options.OPTIONS:
                    self._send(option.declaration())
                self._send("uciok")
            case "isready":
                self._send("readyok")
            case "setoption":
                self._set(*options.read_option(command.words))
            case "ucinewgame":
                self._thinker.clear()
                self._board, self._position = chess.Board(), []
            case "position":
                self._arrange(list(command.words))
            case "go":
                self._go(command)
                self._idle_since = monotonic()

    def _arrange(self, words: list[str]) -> None:
        """A game is sent whole before each move, but only its new moves need to be read."""
        board, known = self._board, self._position
        self._board, self._position = None, words
        if board and "moves" in known and words[: len(known)] == known:
            self._board = played_on(board, words[len(known) :])
        else:
            self._board, notes = read_board(words)
            self._tell(notes)

    def _set(self, option: options.Option, value: int) -> None:
        if option is options.CLEAR_HASH:
            self._thinker.clear()
        elif option is options.HASH and value != self._settings[option]:
            try:
                self._thinker = Thinker(value)
            except MemoryError:
                raise HornbookError(f"this machine cannot spare {value} MB for Hash") from None
        self._settings[option] = value

    def _go(self, command: Command) -> None:
        board, settings = self._board, self._settings
        go, notes = read_go(command.words, board or chess.Board())
        self._tell(
            notes if board else ["error: the last position was refused, so there is no move"]
        )
        if board and self._tablebases and not go.moves and settings[options.MULTI_PV] == 1:
            best = self._tablebases.best_move(board)
            go = replace(go, moves=(best,) if best else ())
        overhead = settings[options.OVERHEAD] / 1000
        time = allowance(go, overhead, explain=bool(settings[options.REASONS]))
        turn = Turn(go, time, max(command.arrived, self._idle_since), self._inbox, self._send)
        line = None
        if board is None:
            turn.wait()
        else:
            line = turn.play(self._thinker, board, settings[options.MULTI_PV])
        if board is None or line is None:
            self._send("bestmove (none)")
            return
        if time.reason:
            self._tell(self._commentator.remarks(board, line, time.reason))
        self._send("bestmove " + " ponder ".join(move.uci() for move in line.moves[:2]))

    def _tell(self, notes: Iterable[str]) -> None:
        """Keep each note on one line, or its rest would be read as a command."""
        for note in notes:
            self._send(f"info string {' '.join(note.split())}")
