"""The state that an engine's queries and builtins share. It is also the kernel's `Host`."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, TextIO

from inference.kernel import queries
from inference.kernel.clauses.bulk_loading import add_facts
from inference.kernel.database import Database
from inference.kernel.store import Store
from inference.kernel.tabling.table_store import TableStore
from inference.program.auto_tabling import Analysis
from inference.program.decimals import Decimals
from inference.program.linker import Linker
from inference.program.modules import Module, Modules
from inference.program.origins import Origins
from inference.program.tables import Tables
from inference.program.transactions import if_undone, transaction
from inference.runtime.limits import Limits
from inference.runtime.loading.loader import Loader
from inference.runtime.search import Pool, Search
from kb.terms import Number, Term, Var

if TYPE_CHECKING:
    from datetime import date
    from random import Random

    from inference.builtins.streams.table import Streams
    from inference.expert.expertise import Expertise
    from inference.explain.people import People
    from inference.forward.chainer import Chainer
    from inference.tools.check.joins import Joins
    from inference.tools.test.coverage import Coverage
    from kb.clauses import Key
    from kb.formats.batches import Value

Progress = Callable[[str, int, int], None]  # gets a source's label, how much is done, and of what


class Console(NamedTuple):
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
        self.hear = notify or (lambda line: print(line, file=console.error))
        self.limits = limits
        self.safe = safe
        self.today: date | None = None  # if it is pinned
        self.progress: Progress = lambda label, done, total: None
        self.folder = ""  # the working folder, once the program has left the process's
        self.lock = threading.RLock()
        self.undoings: list[Callable[[], None]] = []  # see `transactions.if_undone`
        self.flags: dict[str, Term] = {}  # those that a program has set
        self.flag_options: dict[str, dict[str, Term]] = {}  # of those that it has made
        self._warned: set[str] = set()
        self.started = time.time()
        # The order in which Python first gave the named values of each predicate's rows
        self.row_keys: dict[tuple[str, frozenset[object]], list[object]] = {}
        self.readings: dict[str, int] = {}  # what statistics/2 last gave, by key
        self.people: People | None = None  # as `labels.people_of` last saw them
        self.chainer: Chainer | None = None  # once a program has asked for forward rules
        self.holds_chaining = False
        self.expertise: Expertise | None = None  # once a program has askables or factors
        self.joins: Joins | None = None  # once a program has a table
        self.coverage: Coverage | None = None
        self.is_testing = False  # tests are being run, so run_tests/0 has nothing to add
        self.db: Database = Database(self)
        self.store: Store = Store(self.db)
        self.modules: Modules = Modules(partial(getattr, self.db, "is_exact"))
        self.decimals = Decimals(self)
        self.origins: Origins = Origins()
        self.linker: Linker = Linker(self)
        self.analysis = Analysis(self, enabled=not standard)
        self.tables = Tables(self)
        self.loader = Loader(self, is_embedded=notify is None)
        self.pool: Pool = Pool(self)
        self.running: list[Search] = self.pool.running
        self.search: Callable[..., Search] = self.pool.search
        self._called: set[Key] | None = None  # until a rule changes
        self._code: dict[int, int] = {}  # the clause of each block of code

    @cached_property
    def streams(self) -> "Streams":
        from inference.builtins.streams.table import Streams

        return Streams(self)

    @property
    def own_generation(self) -> int:
        """The number of changes to the program, which loading the library is not among."""
        return self.db.generation - self.db.library_changes

    @property
    def source_module(self) -> Module:
        """The module that is being loaded, or else `user`: text is read in its syntax."""
        return self.modules[self.loader.open[-1].module if self.loader.open else "user"]

    def notify(self, note: str) -> None:
        self.db.pass_on_printed()
        self.hear(note)

    def warn_once(self, words: str) -> None:
        if words not in self._warned:
            self._warned.add(words)
            self.notify(f"warning: {words}")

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
        if self.joins and not origin:
            self.joins.admit(term, module)
        clause = queries.store(self.pool.scribe, self.db.atom(module), term, False, origin)
        if self.db.exact_names and not origin:
            self.decimals.take_clause(clause, term)
        return clause

    def add_facts(
        self, name: str, rows: "Iterable[Sequence[Value]]", origins: Iterable[int], module: str
    ) -> int:
        """Add a fact for each row, and return the predicate of the last, or 0 if there is none."""
        atom = self.db.atom
        with self.loading_facts():
            return add_facts(self.pool.scribe, atom(module), atom(name), rows, origins)

    @contextmanager
    def loading_facts(self) -> Iterator[None]:
        """Have new atoms packed meanwhile, since most will never be spelled."""
        self.db.is_loading = True
        try:
            yield
        finally:
            self.db.is_loading = False

    def transaction(self) -> AbstractContextManager[None]:
        """Return a block whose changes to the clauses are undone if it raises."""
        return transaction(self)

    def poll(self, inferences: int) -> int:
        """Check the limits of the running queries, and return the inferences until next time."""
        self.check_time()
        return self.running[-1].watchdog.check_inferences(inferences)

    def check_time(self) -> None:
        if not self.linker.unlocked:
            for search in self.running:
                search.check_time()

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

        arguments, body = self.store.contents(clause, as_read=True)
        if self.coverage is not None:
            body = self.coverage.marked(clause, body)
        code = compile_clause(self.store, clause, arguments, body)
        self._code[code] = clause
        return code

    def forget_code(self, address: int) -> None:
        del self._code[address]

    def analyse(self, pred: int) -> None:
        self.analysis.analyse(pred)

    def chain_forward(self, module: str) -> None:
        """Take the clauses of `==>/2` in a module as forward rules."""
        from inference.forward.chainer import Chainer

        self.chainer = self.chainer or Chainer(self)
        self.chainer.enable(module)

    @contextmanager
    def chaining(self, *, is_held: bool) -> Iterator[None]:
        """Forward rules wait while sources are being read, but not for a goal that one runs."""
        outer, self.holds_chaining = self.holds_chaining, is_held
        try:
            yield
        finally:
            self.holds_chaining = outer

    def settle(self) -> None:
        is_held = self.holds_chaining or self.loader.inspection or self.db.is_settling
        if not self.chainer or is_held:
            return
        if self.db.is_unsettled or self.chainer.surroundings.have_changed:
            self.chainer.settle()

    def note_table(self, pred: int) -> None:
        """Note a predicate that gets the rows of a table."""
        self.watched_joins()
        self.decimals.hold(pred)
        self.note_change()

    def watched_joins(self) -> "Joins":
        from inference.tools.check.joins import Joins

        self.joins = self.joins or Joins(self)
        return self.joins

    def note_change(self) -> None:
        """Have the joins with tables checked before the next question, also after an undoing."""
        if self.joins:
            self.pool.is_unchecked = True
            if_undone(self, self.note_change)

    def check_joins(self) -> None:
        """Raise SourceError if a value in a table just misses one that it is compared with."""
        is_whole = not (self.loader.open or self.loader.inspection)
        if self.joins and self.pool.is_unchecked and is_whole:
            self.joins.check_program()
            self.pool.is_unchecked = False

    def called(self) -> "set[Key]":
        """Return the name and arity of every goal in the program's rules."""
        from inference.tools.check.stored import stored_rules

        if self._called is None:
            self._called = {call.key for rule in stored_rules(self) for call in rule.calls}
        return self._called

    def rule_changed(self, clause: int, added: bool) -> None:
        self._called = None
        self.analysis.rule_changed(clause, added)

    @cached_property
    def evaluate(self) -> Callable[[str, Sequence[Term]], Number]:
        from inference.builtins.arithmetic import evaluate

        return partial(evaluate, self)

    @cached_property
    def random(self) -> "Random":
        from random import Random

        return Random()

    def divides_exactly(self) -> bool:
        """A whole amount is an integer, so where decimals are exact, division is too."""
        flag = self.flags.get("prefer_rationals")
        return flag == "true" if flag else self.db.is_exact

    def evaluate_leaf(self, term: Term) -> Number:
        from inference.builtins.arithmetic import evaluate_leaf

        return evaluate_leaf(self, term)

    def as_term(self, value: object) -> Term:
        from inference.runtime.python.values import as_result

        return as_result(self, value)

    @staticmethod
    def as_value(term: Term) -> object:
        from inference.runtime.python.values import as_value

        return as_value(term)

    def table_space(self, pred: int, stamp: int, effects: int) -> TableStore:
        return self.tables.space(pred, stamp, effects)

    def unstratified(self, preds: list[int]) -> Exception:
        return self.tables.unstratified(preds)
