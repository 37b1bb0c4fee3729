"""A loaded program: its clauses, its modules and what is known about them. Nothing here runs it."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from inference.compiler import compile_clause
from inference.compiler.recording import reporting_its_end
from inference.error_messages import cycle_of_calls, predicate_name
from inference.errors import standard_error
from inference.kernel.constants.layout import Clause, Code, Pred, Shape
from inference.kernel.database import Database
from inference.kernel.host import Host
from inference.kernel.store_access import Store
from inference.kernel.tabling.table_store import TableStore
from inference.program.auto_tabling import AutoTabling
from inference.program.call_graph import CallGraph
from inference.program.decimals import Decimals
from inference.program.effects import EffectAnalysis
from inference.program.extensions import Hooks
from inference.program.linker import Linker
from inference.program.modules import Modules
from inference.program.origins import Origins
from inference.program.swi_libraries import homes
from inference.program.table_invalidation import Tables
from inference.program.transactions import Transactions
from inference.program.uncertain_clauses import UncertainClauses
from inference.program.unknowns import Unknowns
from kb.terms import Compound, Term, Var


class Program:
    """A program's clauses, modules and analyses, without the means to run it.

    It answers the kernel's questions about predicates; `Runtime` supplies the rest of the kernel's
    `Host`. Notes and warnings go to `on_note`. A `standard` program has no automatic tabling.
    """

    def __init__(self, on_note: Callable[[str], None], standard: bool) -> None:
        self.on_note = on_note
        self.standard = standard
        self.hooks = Hooks()
        self.extensions: dict[type, Any] = {}  # see `Extension`
        self.flags: dict[str, Term] = {}  # those that a program has set
        self.flag_options: dict[str, dict[str, Term]] = {}  # of those that it has made
        self.db: Database = Database(cast(Host, self))
        self.store: Store = Store(self.db)
        transactions = Transactions(self.store)
        self.lock, self.transaction = transactions.lock, transactions.begin
        self.if_undone = transactions.if_undone
        self.modules: Modules = Modules(partial(getattr, self.db, "is_exact"))
        self.origins: Origins = Origins()
        self.unknowns = Unknowns(self.store)
        self.decimals = Decimals(self.store, self.modules, transactions, self.hooks)
        self.linker = Linker(self.store, self.modules, self.origins, transactions, self)
        self.graph = CallGraph(self.linker, self.hooks)
        self.effects = EffectAnalysis(self.linker, self.graph)
        self.auto_tabling = AutoTabling(self.linker, enabled=not standard)
        self.uncertain = UncertainClauses(self.linker, lambda: self.unknowns)
        self.tables = Tables(self.linker, self.graph, self.effects)
        self.is_unchecked = False  # rules or tables have changed since `check_program`
        self._warned: set[str] = set()
        self._looped: set[int] = set()  # the predicates of which the user has been told so
        self._code: dict[int, int] = {}  # the clause of each block of code

    @property
    def own_generation(self) -> int:
        """The number of changes to the program, not counting the loading of the library."""
        return self.db.generation - self.db.library_changes

    def notify(self, note: str) -> None:
        self.db.pass_on_printed()
        self.on_note(note)

    def warn_once(self, words: str) -> None:
        if words not in self._warned:
            self._warned.add(words)
            self.notify(f"warning: {words}")

    def note_change(self) -> None:
        """Have the program checked before the next question, also if this change is undone."""
        if self.hooks.check_program:
            self.is_unchecked = True
            self.if_undone(self.note_change)

    def check_program(self) -> None:
        """Run the checks whose failure stops a program from answering.

        They run only if it has changed, and no source is being read or inspected.
        """
        if self.is_unchecked and not (self.origins.open or self.origins.inspection):
            for check in self.hooks.check_program:
                check()
            self.is_unchecked = False

    def refresh(self) -> None:
        """Run the `after_change` hooks, so that features catch up with changes to the clauses."""
        for follow in self.hooks.after_change:
            follow()

    def clause_at(self, address: int) -> int:
        """Return the clause whose code holds an address, or 0."""
        for code, clause in self._code.items():
            if code <= address < code + self.store.get(code, Code.CODE_SIZE):
                return clause
        return 0

    # The rest is for the kernel. `Host` describes each method.

    def resolve(self, pred: int) -> int:
        return self.linker.resolve(pred)

    def writable(self, pred: int) -> int:
        return self.linker.writable(pred)

    def readable(self, pred: int, retracting: bool) -> int:
        return self.linker.readable(pred, retracting)

    def compile(self, clause: int, mode: int) -> int:
        arguments, body = self.store.contents(clause, as_read=True)
        rank = self.store.get(clause, Clause.RANK)
        if self.hooks.reports_its_end and self.hooks.reports_its_end(clause):
            body = reporting_its_end(body, rank)
        note = self.origins.notes.get(rank)
        code = compile_clause(self.store, clause, arguments, body, mode, bool(note and note.reason))
        self._code[code] = clause
        return code

    def forget_code(self, address: int) -> None:
        del self._code[address]

    def analyse(self, pred: int) -> None:
        self.auto_tabling.analyse(pred)

    def is_finite(self, pred: int, ground: tuple[bool, ...]) -> bool:
        return self.auto_tabling.is_finite(pred, ground)

    def note_loop(self, pred: int) -> None:
        if pred not in self._looped:
            self._looped.add(pred)
            named = predicate_name(self.store.indicator(pred))
            words = "would loop in standard Prolog, so it was solved with tables"
            self.notify(f"note: {named} {words}")

    def rule_changed(self, clause: int, added: bool) -> None:
        pred = self.store.get(clause, Clause.OWNER)
        if not self.store.get(pred, Pred.LOCKED):
            is_rule = self.store.shape(clause) == Shape.RULE
            if is_rule or self.hooks.form_of(pred):
                self.graph.advance(pred)
            self.auto_tabling.rule_changed(pred, clause, is_rule, added)

    def check_read(self, pred: int) -> None:
        for check in self.hooks.unsettled_call:
            check(pred)

    def has_library_home(self, name: str, arity: int) -> bool:
        return (name, arity) in homes()

    def divides_exactly(self) -> bool:
        flag = self.flags.get("prefer_rationals")
        return flag == "true" if flag else self.db.is_exact

    def table_space(self, name: int, stamp: int, effects: int) -> TableStore:
        return self.tables.current_tables(name, stamp, effects)

    def question(self, pred: int, bound: int, variety: int) -> object:
        bottom_up = self.db.bottom_up or self.hooks.start_bottom_up()
        self.db.bottom_up = bottom_up
        return bottom_up.question(pred, bound, variety)

    def drop_tables(self) -> None:
        """Forget every table and relation, since anything may have changed."""
        self.db.drop_relations()
        self.drop_answers()

    def drop_answers(self) -> None:
        """Forget every table and relation, but keep a translation that has yielded none."""
        self.db.spaces.clear()
        self.db.verdicts.clear()
        if self.db.bottom_up and self.db.bottom_up.has_answers():
            self.db.drop_relations()

    def unstratified(self, preds: list[int], calls: list[tuple[int, Term]]) -> Exception:
        cycle = [self.store.indicator(pred) for pred in dict.fromkeys(preds) if pred]
        goals = [self._tabled_goal(pred, variant) for pred, variant in calls]
        return standard_error(Compound("unstratified", (cycle,)), cycle_of_calls(goals))

    def _tabled_goal(self, pred: int, variant: Term) -> Term:
        modes = self.linker.table_modes.get(pred)
        if not modes or not isinstance(variant, list):
            return variant
        given = iter(variant)
        arguments = tuple(next(given) if mode == "index" else Var() for mode in modes)
        return Compound(self.store.key(pred)[0], arguments)
