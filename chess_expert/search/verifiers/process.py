"""Run a UCI engine as a process that cannot hold Hornbook up, and cannot outlive it.

python-chess speaks the protocol, on an event loop in a thread of its own. The caller's thread only
waits, and never without a limit.
"""

import asyncio
import logging
import os
import shlex
import signal
import subprocess
import sys
import weakref
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Thread, current_thread
from time import monotonic
from typing import Any, TypeVar

import chess.engine

from chess_expert.errors import VerifierError, quoted

Result = TypeVar("Result")

START_SECONDS = 10.0  # to answer `uci`, and `isready` after a change of options
QUIT_SECONDS = 0.3
REAP_SECONDS = 2.0  # for a process that has been killed to go
LAST_WORDS_SECONDS = 0.05  # for what a dead process wrote to arrive
TICK_SECONDS = 0.25
LONGEST_LINE = 1 << 16  # bytes
LONGEST_NAME = 60  # characters

ANSWERS = (b"id", b"uciok", b"readyok", b"info", b"bestmove")
# A book move has no score, and the other two would take time from Hornbook as an engine.
SETTINGS = {"OwnBook": False, "Reasons": False, "Move Overhead": 0}
KNOWN_OPTIONS = tuple(
    f"option name {name} type ".lower().encode()
    for name in (*SETTINGS, "Threads", "MultiPV", "UCI_AnalyseMode")
)

# Its input closes however Hornbook ends, even by SIGKILL.
GUARD = "import os, signal; os.read(0, 1); os.killpg(0, signal.SIGKILL)"

logging.getLogger("chess.engine").addHandler(logging.NullHandler())  # or it writes to stderr


class Stopwatch:
    """Counts the seconds of a wait, without those for which this process was suspended."""

    def __init__(self) -> None:
        self._seconds, self._last = 0.0, monotonic()

    def seconds(self) -> float:
        last, self._last = self._last, monotonic()
        self._seconds += min(self._last - last, 2 * TICK_SECONDS)
        return self._seconds


class Connection(chess.engine.UciProtocol):
    """python-chess's side of the protocol, shown only the lines that matter here.

    It would give up on an engine that declares any option wrongly.
    """

    def __init__(self) -> None:
        super().__init__()
        self.exited = asyncio.Event()
        self.last_words = ""  # on standard error
        self._unfinished = {1: b"", 2: b""}

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes)
        *lines, rest = (self._unfinished[fd] + data).split(b"\n")
        self._unfinished[fd] = rest[:LONGEST_LINE]
        for words in filter(None, map(bytes.split, lines)):
            line = b" ".join(words)
            if fd == 2:
                self.last_words = line.decode(errors="replace")
            elif words[0] in ANSWERS or line.lower().startswith(KNOWN_OPTIONS):
                super().pipe_data_received(fd, line.decode(errors="replace").encode() + b"\n")

    def process_exited(self) -> None:
        self.exited.set()


class Supervisor:
    """The event loop of an engine, and a process group that holds it and all that it starts.

    The group's leader is a guard, which kills the group if Hornbook ends without doing so.
    `failure` gets what went wrong with the engine, as the rest of a sentence about it.
    """

    def __init__(self, command: tuple[str, ...]) -> None:
        self.loop = asyncio.new_event_loop()
        self.connection: Future[Connection] = Future()
        self.failure: Future[str] = Future()
        self._closing = asyncio.Event()
        self._owner = os.getpid()
        self._guard: subprocess.Popen[bytes] | None = None
        if sys.platform != "win32":
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", GUARD],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
        self._thread = Thread(target=self._run, args=[command], daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Ask the engine to quit, kill what is left, and wait until it has gone."""
        if os.getpid() == self._owner:
            self.loop.call_soon_threadsafe(self._closing.set)
            if current_thread() is not self._thread:  # as the garbage collector's may be
                self._thread.join(QUIT_SECONDS + 2 * REAP_SECONDS)

    def _run(self, command: tuple[str, ...]) -> None:
        self.loop.set_exception_handler(self._on_exception)
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._serve(command))

    async def _serve(self, command: tuple[str, ...]) -> None:
        group: dict[str, Any] = {"process_group": self._guard.pid} if self._guard else {}
        try:
            transport, connection = await Connection.popen(list(command), **group)
        except OSError as error:
            self._fail(f"cannot be started: {why_not_started(command[0], error)}")
            await self._closing.wait()
            self._kill_group()
            return
        self.connection.set_result(connection)
        watching = asyncio.create_task(self._watch(transport, connection))
        await self._closing.wait()
        watching.cancel()
        connection.send_line("quit")
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.exited.wait(), QUIT_SECONDS)
        self._kill_group()
        if not self._guard:
            transport.close()  # which kills the engine alone
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.exited.wait(), REAP_SECONDS)
        transport.close()

    async def _watch(self, transport: asyncio.SubprocessTransport, connection: Connection) -> None:
        await connection.exited.wait()
        await asyncio.sleep(LAST_WORDS_SECONDS)
        code = transport.get_returncode() or 0
        how = f"exit status {code}" if code >= 0 else f"signal {-code}"
        said = f", saying {quoted(connection.last_words)}" if connection.last_words else ""
        if connection.initialized:
            self._fail(f"died ({how}){said}")
        else:
            self._fail(f"ended before it answered as a UCI engine ({how}){said}")

    def _on_exception(self, _loop: object, context: dict[str, Any]) -> None:
        """Take the errors that python-chess has no caller for, and keep asyncio from printing."""
        error = context.get("exception")
        if type(error) is chess.engine.EngineError:
            self._fail(f"broke the UCI protocol: {error!s:.200}")

    def _fail(self, what: str) -> None:
        if not self.failure.done():
            self.failure.set_result(what)

    def _kill_group(self) -> None:
        if self._guard and sys.platform != "win32":
            with self._guard, suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)


def why_not_started(program: str, error: OSError) -> str:
    if not os.path.exists(program):
        return "there is no such program"
    if os.path.isdir(program):
        return "it is a folder"
    if isinstance(error, FileNotFoundError):
        return "the interpreter that it needs is missing"
    if isinstance(error, PermissionError):
        return "it is not executable"
    return (error.strerror or str(error)).lower()


class EngineProcess:
    """A running engine, which has answered `uci`. Whatever goes wrong raises `VerifierError`.

    It is ended by `close`, when nothing refers to it any more, or when Python exits.
    """

    def __init__(self, command: tuple[str, ...]) -> None:
        self._title = shlex.join(command)
        self._supervisor = Supervisor(command)
        self.close = weakref.finalize(self, self._supervisor.close)
        try:
            self.connection = self._result(self._supervisor.connection, "did not start")
            self._result(self.submit(self.connection.initialize()), "did not answer `uci`")
        except BaseException:
            self.close()
            raise
        name = "".join(filter(str.isprintable, self.connection.id.get("name", "")))
        self.name = name[:LONGEST_NAME] or os.path.basename(command[0])

    def configure(self, threads: int) -> None:
        """Set those of our options that the engine has, and wait until it is ready."""
        self._result(self.submit(self._configure(threads)), "did not answer `isready`")

    async def _configure(self, threads: int) -> None:
        for name, value in {"Threads": threads, **SETTINGS}.items():
            if option := self.connection.options.get(name):
                allowed = max(min(value, option.max or value), option.min or value)
                with suppress(chess.engine.EngineError):  # it means something else by the name
                    await self.connection.configure({name: allowed})
        await self.connection.ping()

    def submit(self, coroutine: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._supervisor.loop)

    def stop(self) -> None:
        self._supervisor.loop.call_soon_threadsafe(self.connection.send_line, "stop")

    def has_finished(self, work: Future[Any]) -> bool:
        """Tell whether `work` has its result. Raise an error if it never will."""
        error = work.exception() if work.done() else None
        if work.done() and error is None:
            return True
        if error and not isinstance(error, chess.engine.EngineTerminatedError):
            raise self.error(f"broke the UCI protocol: {error!s:.200}")
        if self._supervisor.failure.done():
            raise self.error(self._supervisor.failure.result())
        return False

    def error(self, what: str) -> VerifierError:
        return VerifierError(f"the verifier {' '.join(self._title.splitlines())} {what}")

    def _result(self, work: Future[Result], complaint: str) -> Result:
        waited = Stopwatch()
        while not self.has_finished(work):
            if waited.seconds() > START_SECONDS:
                raise self.error(f"{complaint} in {START_SECONDS:g} s: is it a UCI engine?")
            awaited: Future[Any] = self._supervisor.failure if work.done() else work
            wait([awaited], LAST_WORDS_SECONDS)
        return work.result()
