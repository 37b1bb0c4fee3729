"""A program that can run goals and take clauses. Loading is built on this."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple, TextIO

from inference.errors import limit_error
from inference.kernel import queries
from inference.kernel.clauses.bulk_loading import add_facts
from inference.program.program import Program
from inference.runtime.limits import GRACE_SECONDS, Limits
from inference.runtime.search import Pool, Search
from inference.runtime.undecided import UndecidedError
from kb.clauses import key_of
from kb.support.time_checks import CHECK
from kb.terms import Term, Var
from kb.writer import show

if TYPE_CHECKING:
    from kb.formats.batches import Value

Progress = Callable[[str, int, int], None]  # gets a source's label, how much is done, and of what


class StandardStreams(NamedTuple):
    """An engine's standard streams. One that is None is the process's own at the time of use."""

    stdin: TextIO | None = None
    stdout: TextIO | None = None
    stderr: TextIO | None = None

    @property
    def input(self) -> TextIO:
        return self.stdin or sys.stdin

    @property
    def error(self) -> TextIO:
        return self.stderr or sys.stderr


class RuntimeBase(Program):
    """A program with its machines and the settings under which they run."""

    def __init__(
        self,
        console: StandardStreams,
        notify: Callable[[str], None] | None,
        limits: Limits,
        safe: bool,
        standard: bool,
    ) -> None:
        super().__init__(notify or (lambda line: print(line, file=console.error)), standard)
        self.console = console
        self.limits = limits
        self.safe = safe
        self.today: date | None = None  # if it is pinned
        self.progress: Progress = lambda label, done, total: None
        self.folder = ""  # the working folder, once the program has left the process's
        self.started = time.time()
        self.pool: Pool = Pool(self, limits)
        self.running: list[Search] = self.pool.running
        self.search: Callable[..., Search] = self.pool.search
        self._is_settling_held = False

    def day(self) -> date:
        """Return what `today/1` gives."""
        return self.today or date.today()

    def once(
        self, goal: Term, module: str = "user", wanted: Sequence[Var] = ()
    ) -> list[Term] | None:
        """Return the values of the wanted variables in a goal's first answer, or None.

        Raises UndecidedError if there is no firm answer, and yet may be one.
        """
        search = self.search(goal, module, wanted, self.limits, {})
        try:
            values = search.next()
        finally:
            search.close()
        if values is None and search.undecided:
            raise UndecidedError.about(show(goal), search.undecided)
        return values

    def add_clause(self, term: Term, module: str, origin: int = 0) -> int:
        """Add a clause after the others, and return its address."""
        for admit in self.hooks.before_clause:
            admit(term, module, origin)
        stored = self.uncertain.as_stored(term) if key_of(term) == (":-", 2) else term
        machine = self.pool.scratch_machine
        clause = queries.store(machine, self.db.atom(module), stored, False, origin)
        if self.db.exact_names and not origin:
            self.decimals.note_told_clause(clause, term)
        return clause

    def add_facts(
        self,
        name: str,
        rows: "Iterable[Sequence[Value]]",
        module: str = "user",
        origins: Iterable[int] | None = None,
    ) -> None:
        """Add a fact for each row."""
        atom = self.db.atom
        with self.loading_facts():
            add_facts(
                self.pool.scratch_machine, atom(module), atom(name), rows, origins or repeat(0)
            )

    @contextmanager
    def timed(self) -> Iterator[None]:
        """Have the time limit cover the Python work of a whole block, at its safepoints."""
        limits, started = self.limits, query_clock(self)

        def check() -> None:
            if query_clock(self) - started > (limits.seconds or 0) + GRACE_SECONDS:
                raise limit_error("time", limits.words_for("time"))

        outer = CHECK.set(CHECK.get() if limits.seconds is None else check)
        try:
            yield
        finally:
            CHECK.reset(outer)

    @contextmanager
    def loading_facts(self) -> Iterator[None]:
        """Have atoms that are created in a block stored as packed text.

        This suits bulk loading, since most atoms of a data file are never needed as Python strings.
        """
        self.db.is_loading = True
        try:
            yield
        finally:
            self.db.is_loading = False

    @contextmanager
    def settling(self, *, is_held: bool) -> Iterator[None]:
        """Postpone the updating of derived facts during a block if `is_held`, or else allow it.

        It is postponed while sources are read, but allowed for a goal that one of them runs.
        """
        outer, self._is_settling_held = self._is_settling_held, is_held
        try:
            yield
        finally:
            self._is_settling_held = outer

    def settle(self) -> None:
        """Bring derived facts, such as the conclusions of forward rules, up to date."""
        if not (self._is_settling_held or self.origins.inspection or self.db.is_settling):
            for settle in self.hooks.settle:
                settle()


def query_clock(program: Program) -> float:
    """Return the time that counts towards a limit, which stands still while the library loads."""
    return time.monotonic() - program.linker.library_seconds
