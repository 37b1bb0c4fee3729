"""The linker decides which predicate a name means in a module.

A name is looked for in its own module, then among that module's imports, then in `user` unless
the module is closed, and last in the library. The decision is kept as a link in the undefined
record, so a later definition in the module takes over at once.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from inference.errors import existence_error, indicator, permission_error
from inference.kernel.constants.layout import Pred, Route
from inference.kernel.fast_paths.registry import fast_path
from inference.kernel.python_predicates import Foreign
from inference.kernel.store_access import Store
from inference.program import library
from inference.program.builtin_registry import Builtin, Effect, find_builtin
from inference.program.library import PROTECTED
from inference.program.modules import Modules
from inference.program.origins import Origins
from inference.program.transactions import Transactions
from kb.clauses import Key
from kb.terms import Term

META_BITS = 60


class Owner(Protocol):
    """The runtime, which is given to the builtins that ask for it."""

    def notify(self, note: str) -> None: ...


class Linker:
    """Resolves each name to a predicate, and keeps the declarations of each predicate."""

    load_library: Callable[[str], None]  # the loader sets this

    def __init__(
        self,
        store: Store,
        modules: Modules,
        origins: Origins,
        transactions: Transactions,
        owner: Owner,
    ) -> None:
        self.store, self._modules, self._origins = store, modules, origins
        self._transactions, self._owner = transactions, owner
        self.metas: dict[int, Sequence[Term]] = {}
        self.table_modes: dict[int, list[Term]] = {}  # empty where all answers are kept
        self.imported: set[int] = set()
        self.dynamic: set[int] = set()
        self.discontiguous: set[int] = set()
        self.pure_functions: set[int] = set()  # Python predicates whose answers never change
        self.reads_outside = False  # some predicate reaches Python, a file or the clock
        self.unlocked: set[str] = set()  # the library modules that are being loaded
        self.library_seconds = 0.0  # that loading them has taken
        self.is_reading = False  # the clause being added is from a source, not from a goal
        self.on_redefined: list[Callable[[int], None]] = []

    def redefined(self, record: int) -> None:
        """Tell the listeners that a record now means another predicate, or is run another way."""
        for listener in self.on_redefined:
            listener(record)

    def resolve(self, pred: int) -> int:
        """Link an undefined predicate, and return its target, or 0 if a call to it fails."""
        target = self._link(pred)
        if target:
            return target
        action = self._modules.unknown(self.store.module(pred))
        error = existence_error("procedure", self.store.indicator(pred))
        if action == "error":
            raise error
        if action == "warning":
            self._owner.notify(f"warning: {error}")
        return 0

    def find(self, pred: int) -> int:
        """Return the predicate that a record stands for, loading the library if need be, or 0."""
        while pred and self.store.routed(pred, Route.UNDEFINED):
            pred = self.store.get(pred, Pred.TARGET) or self._link(pred)
        return pred

    def own(self, pred: int) -> int:
        """Return the program's own predicate that a record stands for, or 0. Nothing is loaded."""
        store, pred = self.store, pred and self.last_link(pred)
        is_own = pred and not (store.routed(pred, Route.UNDEFINED) or store.is_library(pred))
        return pred if is_own else 0

    def last_link(self, pred: int) -> int:
        """Follow a record's links without loading anything. The result may be undefined."""
        store = self.store
        while store.routed(pred, Route.UNDEFINED) and (
            following := store.get(pred, Pred.TARGET) or self._in_user(pred)
        ):
            pred = following
        return pred

    def _in_user(self, pred: int) -> int:
        name = self.store.module(pred)
        module = self._modules[name]
        if module.closed or name == "user" or (name in library.files() and not module.declared):
            return 0
        return self.store.record(module.parent, *self.store.key(pred))

    def _link(self, pred: int) -> int:
        store = self.store
        target = self._in_user(pred)
        if target:
            target = target if self.find(target) else 0
        elif store.is_library(pred) or not store.key(pred)[0].startswith("$"):
            target = self._in_library(store.key(pred))
        if target and store.routed(pred, Route.UNDEFINED):
            if target == pred:
                return 0
            store.set(pred, Pred.TARGET, target)
        return target

    def _in_library(self, key: Key) -> int:
        store = self.store
        if file := library.file_of(key):
            self.load_library(file)
            return store.record(f"${file}", *key)
        pred = store.record("system", *key)
        if not store.routed(pred, Route.UNDEFINED):
            return pred
        if key[0] == "call" and key[1] > 0:
            store.define(pred)
            store.reroute(pred, add=Route.CALLS)
            self.metas[pred] = (key[1] - 1, *"?" * (key[1] - 1))
        elif entry := find_builtin(key):
            self._install(pred, entry)
        else:
            return 0
        store.set(pred, Pred.LOCKED, 1)
        return pred

    def _install(self, pred: int, entry: Builtin) -> None:
        function, arity = entry.function, self.store.key(pred)[1]
        if entry.kind == "runtime":
            function = partial(function, self._owner)
        self.attach(
            pred,
            function
            if entry.kind == "kernel"
            else Foreign(function, arity, entry.finite, fast_path(self.store.key(pred))),
        )
        self.set_meta(pred, entry.meta)
        self.reads_outside |= Effect.READS_OUTSIDE in entry.effect
        if entry.kind == "kernel" and self.store.key(pred) != ("catch", 3):
            self.store.reroute(pred, remove=Route.QUALIFIES)  # they read the module themselves
        if entry.needs_values:
            self.store.reroute(pred, add=Route.STRICT)
        if not entry.pure:
            self.store.reroute(pred, add=Route.EFFECT)

    def attach(self, pred: int, function: Callable[[Any], bool] | Foreign) -> None:
        """Make a predicate a builtin."""
        self.store.define(pred)
        self.store.set(pred, Pred.TARGET, len(self.store.db.builtins))
        self.store.reroute(pred, add=Route.BUILTIN)
        self.store.db.builtins.append(function)

    def set_meta(self, pred: int, marks: Sequence[Term]) -> None:
        mask = 0
        for number, mark in enumerate(marks[:META_BITS]):
            if isinstance(mark, int) or mark in (":", "^", "//"):
                mask |= 1 << number
        self.store.set(pred, Pred.META, mask)
        if mask:
            self.metas[pred] = marks
            self.store.reroute(pred, add=Route.QUALIFIES)
            if not self.store.is_library(pred):
                self.redefined(pred)

    def declare_table(self, pred: int, modes: list[Term]) -> None:
        self.table_modes[pred] = modes
        ways = Route.TABLED | Route.MODED | Route.WATCHED
        self.store.reroute(pred, add=Route.MODED if modes else Route.TABLED, remove=ways)
        self.store.touch(pred)
        self.redefined(pred)

    def writable(self, pred: int) -> int:
        """Return the predicate to which a record's clauses are added, defining it if need be."""
        store = self.store
        while pred in self.imported and store.routed(pred, Route.UNDEFINED):
            if self.is_reading:
                self.imported.discard(pred)  # a source's own definition wins over an import
            else:
                pred = store.get(pred, Pred.TARGET)
        key = store.key(pred)
        if store.is_library(pred):
            allowed = store.module(pred) in self.unlocked or pred in self.dynamic
        else:
            allowed = key not in PROTECTED and not store.routed(pred, Route.BUILTIN)
        if not allowed:
            raise permission_error("modify", "static_procedure", indicator(*key))
        if store.routed(pred, Route.UNDEFINED):
            store.define(pred)
            store.set(pred, Pred.LOCKED, store.is_library(pred))
            store.touch(pred)
            self.redefined(pred)
        return pred

    def readable(self, pred: int, retracting: bool) -> int:
        """Return the predicate whose clauses `clause/2` or `retract/1` sees for a record, or 0."""
        store = self.store
        found = pred if pred in self.dynamic else self.own(pred)
        if found and not store.routed(found, Route.BUILTIN):
            return found
        if found or store.key(pred) in PROTECTED or (store.is_library(pred) and self.find(pred)):
            denied = (
                ("modify", "static_procedure") if retracting else ("access", "private_procedure")
            )
            raise permission_error(*denied, indicator(*store.key(pred)))
        return 0

    def is_dynamic(self, pred: int) -> bool:
        """Tell whether a program's predicate is declared dynamic, or came from no source."""
        if pred in self.dynamic:
            return True
        if pred in self.discontiguous or pred in self.table_modes:
            return False
        return all(pred not in file.preds for file in reversed(self._origins.files))

    def declare(self, module: str, name: str, arity: int) -> int:
        pred = self.store.record(module, name, arity)
        self.imported.discard(pred)
        return self.writable(pred)

    def forget(self, pred: int) -> None:
        """Make a predicate that has no clauses undefined, and drop what was declared of it."""
        store = self.store
        declared = [each for each in (self.dynamic, self.discontiguous) if pred in each]
        modes = self.table_modes.get(pred)
        routes = store.get(pred, Pred.ROUTE) & (Route.QUALIFIES | Route.MODED)

        def restore() -> None:
            if store.routed(pred, Route.BUILTIN):
                return
            store.define(pred)
            store.reroute(pred, add=routes)
            for each in declared:
                each.add(pred)
            if modes is not None:
                self.declare_table(pred, modes)
            store.touch(pred)
            self.redefined(pred)

        if not store.is_library(pred):
            self._transactions.if_undone(restore)
        for each in declared:
            each.remove(pred)
        self.table_modes.pop(pred, None)
        store.undefine(pred)
        self.redefined(pred)

    def import_(self, module: str, alias: str, source: str, key: Key) -> None:
        """Import a predicate of `source` into a module as `alias`, unless it has its own."""
        store = self.store
        pred, target = store.record(module, alias, key[1]), store.record(source, *key)
        step = target
        while step and step != pred and store.routed(step, Route.UNDEFINED):
            step = store.get(step, Pred.TARGET) or self._in_user(step)
        if step != pred and store.routed(pred, Route.UNDEFINED):
            store.set(pred, Pred.TARGET, target)
            store.touch(pred)
            self.imported.add(pred)
            self.redefined(pred)
