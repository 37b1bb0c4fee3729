"""Deciding which predicate a name means in a module.

A name is looked for in its own module, then among that module's imports, then in `user` unless
the module is closed, and last in the library. The decision is kept as a link in the undefined
record, so a later definition in the module takes over at once.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from inference.errors import existence_error, indicator, permission_error
from inference.kernel.constants.layout import Pred, Route
from inference.kernel.fast_paths.registry import fast_path
from inference.kernel.python_predicates import Foreign
from inference.program import library
from inference.program.builtins import Builtin, find_builtin
from inference.program.transactions import if_undone
from kb.clauses import Key
from kb.terms import Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

META_BITS = 60
# The predicates of the ISO standard, which no program may redefine.
STANDARD = """
    ,/2 ;/2 |/2 ->/2 *->/2 \\+/1 !/0 :/2 true/0 fail/0 false/0 catch/3 throw/1 once/1 repeat/0
    =/2 \\=/2 ==/2 \\==/2 @</2 @>/2 @=</2 @>=/2 compare/3 is/2 </2 >/2 =</2 >=/2 =:=/2 =\\=/2
    var/1 nonvar/1 atom/1 number/1 atomic/1 compound/1 callable/1 integer/1 float/1 ground/1
    functor/3 arg/3 =../2 copy_term/2 term_variables/2 unify_with_occurs_check/2 subsumes_term/2
    acyclic_term/1 sort/2 keysort/2 findall/3 bagof/3 setof/3 clause/2 current_predicate/1
    asserta/1 assertz/1 retract/1 retractall/1 abolish/1 dynamic/1 discontiguous/1 multifile/1
    initialization/1 atom_length/2 atom_concat/3 sub_atom/5 atom_chars/2 atom_codes/2 char_code/2
    number_chars/2 number_codes/2 op/3 current_op/3 char_conversion/2 current_char_conversion/2
    set_prolog_flag/2 current_prolog_flag/2 halt/0 halt/1 open/3 open/4 close/1 close/2
    current_input/1 current_output/1 set_input/1 set_output/1 flush_output/0 flush_output/1
    stream_property/2 set_stream_position/2 at_end_of_stream/0 at_end_of_stream/1 nl/0 nl/1
    get_char/1 get_char/2 peek_char/1 peek_char/2 put_char/1 put_char/2 get_code/1 get_code/2
    peek_code/1 peek_code/2 put_code/1 put_code/2 get_byte/1 get_byte/2 peek_byte/1 peek_byte/2
    put_byte/1 put_byte/2 read/1 read/2 read_term/2 read_term/3 write/1 write/2 writeq/1 writeq/2
    write_canonical/1 write_canonical/2 write_term/2 write_term/3
"""
PROTECTED = frozenset(
    (name, int(arity)) for name, _, arity in (item.rpartition("/") for item in STANDARD.split())
) | {("call", arity) for arity in range(1, 9)}


class Linker:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._store = runtime.store
        self.metas: dict[int, Sequence[Term]] = {}
        self.imported: set[int] = set()
        self.dynamic: set[int] = set()
        self.scattered: set[int] = set()
        self.unlocked: set[str] = set()  # the library modules that are being loaded

    def resolve(self, pred: int) -> int:
        """Link an undefined predicate, and return its target, or 0 if a call to it fails."""
        target = self._link(pred)
        if target:
            return target
        action = self._runtime.modules.unknown(self._store.module(pred))
        error = existence_error("procedure", self._store.indicator(pred))
        if action == "error":
            raise error
        if action == "warning":
            self._runtime.notify(f"warning: {error}")
        return 0

    def find(self, pred: int) -> int:
        """Return the predicate that a record stands for, loading the library if need be, or 0."""
        while pred and self._store.routed(pred, Route.UNDEFINED):
            pred = self._store.get(pred, Pred.TARGET) or self._link(pred)
        return pred

    def own(self, pred: int) -> int:
        """Return the program's own predicate that a record stands for, or 0. Nothing is loaded."""
        store = self._store
        while pred and store.routed(pred, Route.UNDEFINED):
            pred = store.get(pred, Pred.TARGET) or self._in_user(pred)
        return 0 if pred and store.is_library(pred) else pred

    def _in_user(self, pred: int) -> int:
        name = self._store.module(pred)
        module = self._runtime.modules[name]
        if module.closed or name == "user" or (name in library.files() and not module.declared):
            return 0
        return self._store.record(module.parent, *self._store.key(pred))

    def _link(self, pred: int) -> int:
        store = self._store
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
        store = self._store
        if file := library.file_of(key):
            self._runtime.loader.load_library(file)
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
        function, arity = entry.function, self._store.key(pred)[1]
        if entry.kind == "runtime":
            function = partial(function, self._runtime)
        self.attach(
            pred,
            function
            if entry.kind == "kernel"
            else Foreign(function, arity, entry.finite, fast_path(self._store.key(pred))),
        )
        self.set_meta(pred, entry.meta)
        self._runtime.tables.has_outside |= entry.reads_outside
        if entry.kind == "kernel" and self._store.key(pred) != ("catch", 3):
            self._store.reroute(pred, remove=Route.QUALIFIES)  # they read the module themselves
        if not entry.pure:
            self._store.reroute(pred, add=Route.EFFECT)

    def attach(self, pred: int, function: Callable[[Any], bool] | Foreign) -> None:
        """Make a predicate a builtin."""
        self._store.define(pred)
        self._store.set(pred, Pred.TARGET, len(self._runtime.db.builtins))
        self._store.reroute(pred, add=Route.BUILTIN)
        self._runtime.db.builtins.append(function)

    def set_meta(self, pred: int, marks: Sequence[Term]) -> None:
        mask = 0
        for number, mark in enumerate(marks[:META_BITS]):
            if isinstance(mark, int) or mark in (":", "^", "//"):
                mask |= 1 << number
        self._store.set(pred, Pred.META, mask)
        if mask:
            self.metas[pred] = marks
            self._store.reroute(pred, add=Route.QUALIFIES)

    def writable(self, pred: int) -> int:
        """Return the predicate that gets the clauses for a record, defining it if need be."""
        store = self._store
        while pred in self.imported and store.routed(pred, Route.UNDEFINED):
            if self._runtime.loader.is_reading:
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
            self._runtime.analysis.redefined(pred)
        return pred

    def readable(self, pred: int, retracting: bool) -> int:
        """Return the predicate that shows the clauses for a record, or 0."""
        store = self._store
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
        """Tell whether one of the program's predicates is declared so, or came from no source."""
        if pred in self.dynamic:
            return True
        if pred in self.scattered or pred in self._runtime.tables.modes:
            return False
        return all(pred not in file.preds for file in reversed(self._runtime.origins.files))

    def declare(self, module: str, name: str, arity: int) -> int:
        pred = self._store.record(module, name, arity)
        self.imported.discard(pred)
        return self.writable(pred)

    def forget(self, pred: int) -> None:
        """Make a predicate that has no clauses undefined, and drop what was declared of it."""
        runtime, store = self._runtime, self._store
        declared = [each for each in (self.dynamic, self.scattered) if pred in each]
        modes = runtime.tables.modes.get(pred)
        routes = store.get(pred, Pred.ROUTE) & (Route.QUALIFIES | Route.MODED)

        def restore() -> None:
            if store.routed(pred, Route.BUILTIN):
                return
            store.define(pred)
            store.reroute(pred, add=routes)
            for each in declared:
                each.add(pred)
            if modes is not None:
                runtime.tables.declare(pred, modes)
            store.touch(pred)
            runtime.analysis.redefined(pred)

        if not store.is_library(pred):
            if_undone(runtime, restore)
        for each in declared:
            each.remove(pred)
        runtime.tables.undeclare(pred)
        store.undefine(pred)
        runtime.analysis.redefined(pred)

    def import_(self, module: str, alias: str, source: str, key: Key) -> None:
        """Let `alias` in a module mean another's predicate, unless the module defines it."""
        store = self._store
        pred, target = store.record(module, alias, key[1]), store.record(source, *key)
        step = target
        while step and step != pred and store.routed(step, Route.UNDEFINED):
            step = store.get(step, Pred.TARGET) or self._in_user(step)
        if step != pred and store.routed(pred, Route.UNDEFINED):
            store.set(pred, Pred.TARGET, target)
            store.touch(pred)
            self.imported.add(pred)
            self._runtime.analysis.redefined(pred)
