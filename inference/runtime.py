"""The state that an engine's queries and builtins share. It is also the kernel's `Host`."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, TextIO

from inference.analysis import Analysis
from inference.coverage import Coverage
from inference.kernel import queries
from inference.kernel.codes.layout import Clause
from inference.kernel.database import Database
from inference.kernel.machine import Machine
from inference.kernel.reclaiming import reclaim
from inference.kernel.spaces import Space
from inference.limits import Limits
from inference.linker import Linker
from inference.loader import Loader
from inference.modules import Modules
from inference.origins import Origins
from inference.search import Search
from inference.store import Store
from inference.tables import Tables
from kb.terms import Compound, Number, Term, Var

if TYPE_CHECKING:
    from datetime import date
    from random import Random

    from inference.labels import People
    from inference.streams.table import Streams

Progress = Callable[[str, int, int], None]  # gets a source's label, how much is done, and of what
POOLED_MACHINES = 4
POOLED_CELLS = 1 << 20  # a machine that has grown larger is dropped, to give its memory back


@dataclass(frozen=True)
class Console:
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


class Runtime:
    def __init__(
        self,
        console: Console,
        notify: Callable[[str], None] | None,
        limits: Limits,
        safe: bool,
        standard: bool,
    ) -> None:
        self.console = console
        self.notify = notify or (lambda line: print(line, file=console.error))
        self.limits = limits
        self.safe = safe
        self.today: date | None = None  # if it is pinned
        self.progress: Progress = lambda label, done, total: None
        self.folder = ""  # the working folder, once the program has left the process's
        self.lock = threading.RLock()
        self.flags: dict[str, Term] = {}  # those that a program has set
        self.started = time.time()
        self.inferences = 0  # of the queries that have ended
        self.readings: dict[str, int] = {}  # what statistics/2 last gave, by key
        self.running: list[Search] = []  # the innermost is last
        self.collect_every = 0  # cells; tests of the garbage collector set it
        self.people: People | None = None  # as `labels.people_of` last saw them
        self.coverage: Coverage | None = None
        self.is_testing = False  # tests are being run, so run_tests/0 has nothing to add
        self.db = Database(self)
        self.store = Store(self.db)
        self.modules = Modules()
        self.origins = Origins()
        self.linker = Linker(self)
        self.analysis = Analysis(self, enabled=not standard)
        self.tables = Tables(self)
        self.loader = Loader(self, is_embedded=notify is None)
        self._idle: list[Machine] = []
        self._abandoned: list[Machine] = []
        self._scribe = Machine(self.db)  # on whose heap clauses are built to be stored
        self._code: dict[int, int] = {}  # the clause of each block of code

    @cached_property
    def streams(self) -> "Streams":
        from inference.streams.table import Streams

        return Streams(self)

    @property
    def own_generation(self) -> int:
        """The number of changes to the program, which loading the library is not among."""
        return self.db.generation - self.loader.library_changes

    def search(
        self, goal: Term, module: str, wanted: Sequence[Var], limits: Limits, given: dict[Var, Term]
    ) -> Search:
        """Return the search for a goal, some of whose variables are `given` values."""
        with self.lock:
            machine = self._idle.pop() if self._idle else Machine(self.db)
            queries.force_collections(machine, self.collect_every)
            # The machine has no reference to the search, so that an abandoned one is freed.
            name, words = self.db.atom(module), limits.memory // 8
            queries.start(machine, name, goal, list(wanted), given, words, self.poll)
            self.db.machines.append(machine)
            return Search(self, machine, limits)

    def once(
        self, goal: Term, module: str = "user", wanted: Sequence[Var] = ()
    ) -> list[Term] | None:
        """Return the values of the wanted variables in a goal's first answer, or None."""
        search = self.search(goal, module, wanted, self.limits, {})
        try:
            return search.next()
        finally:
            search.close()

    def add_clause(self, term: Term, module: str, origin: int = 0) -> int:
        """Add a clause after the others, and return its address."""
        return queries.store(self._scribe, self.db.atom(module), term, False, origin)

    def add_facts(
        self, name: str, rows: Iterable[Sequence[Term]], origins: Iterable[int], module: str
    ) -> int:
        """Add a fact for each row, and return the predicate of the last, or 0 if there is none."""
        clause = 0
        for row, origin in zip(rows, origins, strict=False):
            clause = self.add_clause(Compound(name, tuple(row)), module, origin)
        return clause and self.store.get(clause, Clause.OWNER)

    def return_machine(self, machine: Machine) -> None:
        self.inferences += queries.inferences(machine)
        self.db.machines.remove(machine)
        machine.reset()
        if len(self._idle) < POOLED_MACHINES and queries.is_small(machine, POOLED_CELLS):
            self._idle.append(machine)

    def abandon(self, machine: Machine) -> None:
        """Take back the machine of a dropped query, at whatever moment and on any thread."""
        self._abandoned.append(machine)

    def begin_query(self) -> None:
        """Tidy up, while no query is running."""
        while self._abandoned:
            Search(self, self._abandoned.pop(), self.limits).close()
        self.tables.begin_query()
        reclaim(self.db)

    def poll(self, inferences: int) -> int:
        """Check the limits of the running queries, and return the inferences until next time."""
        if not self.linker.unlocked:
            for search in self.running:
                search.check_time()
        return self.running[-1].watchdog.check_inferences(inferences)

    def clause_at(self, address: int) -> int:
        """Return the clause whose code holds an address, or 0."""
        for code, clause in self._code.items():
            if code <= address < code + self.store.get(code, -1):
                return clause
        return 0

    def resolve(self, pred: int) -> int:
        return self.linker.resolve(pred)

    def writable(self, pred: int) -> int:
        return self.linker.writable(pred)

    def readable(self, pred: int, retracting: bool) -> int:
        return self.linker.readable(pred, retracting)

    def compile(self, clause: int) -> int:
        from inference.compiler import compile_clause

        arguments, body = self.store.contents(clause)
        if self.coverage is not None:
            body = self.coverage.marked(clause, body)
        code = compile_clause(self.store, self.store.get(clause, Clause.OWNER), arguments, body)
        self._code[code] = clause
        return code

    def forget_code(self, address: int) -> None:
        del self._code[address]

    def analyse(self, pred: int) -> None:
        self.analysis.analyse(pred)

    def rule_changed(self, clause: int, added: bool) -> None:
        self.analysis.rule_changed(clause, added)

    @cached_property
    def evaluate(self) -> Callable[[str, Sequence[Term]], Number]:
        from inference.functions import evaluate

        return partial(evaluate, self)

    @cached_property
    def random(self) -> "Random":
        from random import Random

        return Random()

    def evaluate_leaf(self, term: Term) -> Number:
        from inference.functions import evaluate_leaf

        return evaluate_leaf(self, term)

    def table_space(self, pred: int) -> Space:
        return self.tables.space(pred)

    def unstratified(self, preds: list[int]) -> Exception:
        return self.tables.unstratified(preds)
