"""The state of a REPL session, whose engine outlives every error, and its paged output."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol

import inference
from inference import Engine, PrologError, Query, Workspace
from kb.clauses import Key
from kb.diagnostics import SourceError
from kb.sources import Source, open_source
from kb.terms import Compound, Term
from repl.console import Console

if TYPE_CHECKING:
    from inference import Explanation, Interview


PagerChoice = Literal["page", "all", "stop"]


class Screen:
    """The user's screen. This base class is a pipe's: it never pauses, and asks nothing."""

    is_terminal = False

    def room(self) -> tuple[int, int] | None:
        """Return the lines and the columns of a screenful, if output has to fit one."""
        return None

    def more(self) -> PagerChoice:
        """Pause after a screenful, and return how the user wants to go on."""
        return "all"

    def confirm(self, question: str) -> bool:
        return False


class ChessPosition(Protocol):
    """What the rest of the REPL needs of the chess position, once there is one."""

    def keep_up(self) -> None:
        """Follow the changes that the last entry made to the program."""

    def give_way(self, key: Key) -> None:
        """Remove a chess short form, because the user is defining a predicate of its name."""

    def retell(self, explanation: "Explanation") -> "Explanation":
        """Return an explanation in the words of chess."""


@dataclass
class LastQuestion:
    """The latest question, with its first answers."""

    text: str
    query: Query
    answers: list[dict[str, Term]] = field(default_factory=list)
    finished: bool = False  # it ran to its end, stopped by neither an error nor the user


@dataclass
class Session:
    """The state of a REPL session, which questions and commands act on.

    With `repeats`, repeated answers are not hidden.
    """

    engine: Engine
    console: Console
    repeats: bool = False
    screen: Screen = field(default_factory=Screen)
    tracing: bool = False
    tabular: bool = False
    reads_clauses: bool = False  # after `[user]`, when every entry is a clause
    last_question: LastQuestion | None = None
    folded: list["Explanation"] = field(default_factory=list)  # in the latest explanation
    shows_steps: bool = False  # that explanation was asked for with --steps
    failed_files: dict[str, int] = field(default_factory=dict)  # each with a line at fault, or 0
    saved_as: str | None = None
    has_lost_output: bool = False  # a save, or a write to a file, has failed
    interview: "Interview | None" = None  # the latest, whose answers are remembered
    interview_goal: str | None = None  # its goal, if one was typed
    unread_line: str | None = None  # a piped line that an interview has read and left
    chessboard: ChessPosition | None = None  # once a chess command has been typed

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace.of(self.engine.runtime)

    @cached_property
    def saver(self) -> "inference.Saver":
        return inference.Saver(self.workspace)

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Report an error or Ctrl-C and carry on. Only a closed output ends the session."""
        try:
            yield
            self.workspace.runtime.settle()
        except BrokenPipeError:
            raise
        except (Exception, KeyboardInterrupt) as error:
            self.has_lost_output |= _is_failed_write(error)
            self.console.error(error)

    @contextmanager
    def loading(self, source: Source | None = None) -> Iterator[None]:
        """Remember which files have errors, so that they can be edited and tried again."""
        before = {loaded.number for loaded in self.workspace.runtime.loader.sources()}
        try:
            with self.workspace.loading():
                yield
        except SourceError as error:
            places = (each.place for each in reversed(error.diagnostics))
            self.failed_files |= {at.file: at.line for at in places if os.path.isfile(at.file)}
            if source and any(each.code == "bad_data" for each in error.diagnostics):
                self.failed_files.setdefault(source.label, 0)  # which may be what loads the table
            error.add_note("Nothing was taken from a file with an error. :edit opens it there.")
            raise
        finally:
            for loaded in self.workspace.runtime.loader.sources():
                if loaded.number not in before:
                    self.failed_files.pop(loaded.source.label, None)

    def load(self, sources: Iterable[str]) -> None:
        """Load each source that can be loaded, and report the others."""
        opened = []
        for name in sources:
            with self.reporting_errors():
                opened.append(open_source(name))
        loader = self.workspace.runtime.loader
        with self.reporting_errors(), loader.given(opened) as ordered:
            for number, source in enumerate(ordered, 1):
                with self.reporting_errors(), self.loading(source):
                    # One source may call what the next defines, so the warnings wait for the last.
                    loader.load_given(source, "user", len(ordered) - number)
                    self.failed_files.pop(source.label, None)
                    self.confirm(f"Loaded {source.label}.")
        with self.reporting_errors():
            self.workspace.runtime.check_program()

    def may_ask(self, goal: Term) -> bool:
        """Tell whether a goal can be seen to lead to a question for the user."""
        expert_system = self.workspace.expert_system
        return expert_system is not None and expert_system.may_ask("user", goal)

    def confirm(self, text: str) -> None:
        """Say that something was done. On a pipe, say nothing."""
        if self.screen.is_terminal:
            self.console.note(text)


def _is_failed_write(error: BaseException) -> bool:
    match error.term if isinstance(error, PrologError) else None:
        case Compound("error", (Compound("io_error", ("write", _)), _)):
            return True
    return isinstance(error, OSError)


class PagingStopped(Exception):
    """The user wants to see no more of the output."""


class Pager:
    """Counts the lines of one command's output, and pauses after each screenful."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._room = session.screen.room()
        self._lines = 0

    @property
    def counts(self) -> bool:
        return self._room is not None

    @property
    def is_full(self) -> bool:
        return self._room is not None and self._lines >= self._room[0]

    def count(self, characters: int) -> None:
        """Note that a line of this length has been shown."""
        if self._room:
            self._lines += 1 + characters // self._room[1]

    def wait(self) -> None:
        """If the screen is full, wait for the user. Raises PagingStopped."""
        if self.is_full:
            self._session.console.end_line()
            choice, self._lines = self._session.screen.more(), 0
            if choice == "stop":
                raise PagingStopped
            self._room = None if choice == "all" else self._session.screen.room()

    def write(self, line: str) -> None:
        self.wait()
        self._session.console.result(line)
        self.count(len(line))


def page(session: Session, text: str) -> None:
    """Show a text a screenful at a time."""
    pager = Pager(session)
    try:
        for line in text.split("\n"):
            pager.write(line)
    except PagingStopped:
        return


def own_sources(session: Session) -> list[Source]:
    """Return the user's sources as they are now, also those with errors, and what is unsaved."""
    return inference.program_sources(session.engine.runtime, session.failed_files)
