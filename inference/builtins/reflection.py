"""Builtins that inspect predicates and modules, such as `predicate_property/2`, and `abolish/1`."""

from collections.abc import Iterator

from inference.errors import type_error
from inference.kernel.clauses.updates import erase
from inference.kernel.constants.instructions import Register
from inference.kernel.constants.layout import Clause, Pred, Route, Shape
from inference.program.builtin_registry import Effect, Result, builtin
from inference.program.swi_libraries import homes
from inference.runtime.argument_checks import (
    need_atom,
    need_bound,
    need_indicator,
    need_integer,
    need_natural,
)
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, most_general, unqualified
from kb.terms import Compound, Term, Var, compound

Named = tuple[str, str, int]  # a module, a name and an arity


def _modules(runtime: Runtime) -> list[str]:
    """Return the program's modules, with those that were made by asserting into them."""
    names = dict.fromkeys(["user", *runtime.modules, *runtime.store.modules()])
    return [name for name in names if name != "system" and not name.startswith("$")]


def _split(term: Term) -> tuple[Term, Term]:
    """Return the module of a qualified term, which may be a variable, and the rest."""
    module, plain = unqualified(term, "user")
    match plain:
        case Compound(":", (Var() as unknown, inner)):
            return unknown, inner
    return module, plain


def _own(runtime: Runtime, module: str, name: str, arity: int) -> int:
    if not 0 <= arity <= Register.MAX_ARITY:
        return 0
    return runtime.linker.own(runtime.store.record(module, name, arity))


def _matching(runtime: Runtime, module: Term, name: Term, arity: Term) -> list[Named]:
    """Return the program's predicates that fit. Each of the three may be a variable."""
    store = runtime.store
    if isinstance(module, str) and isinstance(name, str) and isinstance(arity, int):
        return [(module, name, arity)] if _own(runtime, module, name, arity) else []
    found = []
    for each in [module] if isinstance(module, str) else _modules(runtime):
        imports = [
            store.key(pred) for pred in runtime.linker.imported if store.module(pred) == each
        ]
        for key in dict.fromkeys([*store.defined(each), *sorted(imports)]):
            fits = (isinstance(name, Var) or name == key[0]) and (
                isinstance(arity, Var) or arity == key[1]
            )
            if fits and _own(runtime, each, *key):
                found.append((each, *key))
    return found


def _built_in(runtime: Runtime, module: Term, name: Term, arity: Term) -> list[Named]:
    """Return the system's predicates of a name, and those that were imported from the library."""
    if not isinstance(name, str):
        return []
    keys = [(name, arity)] if isinstance(arity, int) else [x for x in homes() if x[0] == name]
    found = []
    for key in sorted(key for key in keys if key in homes()):
        home = homes()[key]
        asking = module if isinstance(module, str) else home
        imports = (
            runtime.modules[each].from_library
            for each in ("user", asking)
            if each in runtime.modules
        )
        if (home == "system" or any(key in each for each in imports)) and not _own(
            runtime, asking, *key
        ):
            found.append((asking, *key))
    return found


def _qualified_like(given: Term, module: str, plain: Term) -> Term:
    """Return `plain` with as many module prefixes as `given` has, so that the two can unify."""
    prefixes: list[Term] = []
    while isinstance(given, Compound) and given.functor == ":" and len(given.args) == 2:
        prefixes.append(given.args[0])
        given = given.args[1]
    for prefix in [module, *reversed(prefixes[:-1])]:
        plain = compound(":", prefix, plain)
    return plain


@builtin("'$is_defined'(+Module, +Name, +Arity)", pure=True)
def is_defined(runtime: Runtime, module: Term, name: Term, arity: Term) -> Result:
    return _own(runtime, need_atom(module), need_atom(name), need_integer(arity)) != 0


@builtin("current_predicate(:Indicator)", pure=True)
def current_predicate(runtime: Runtime, indicator: Term) -> Result:
    """The predicate Indicator, written Name/Arity, is the program's, built in or imported.

    With no Name, only the program's are given.
    """
    module, plain = _split(indicator)
    match compound("/", Var(), Var()) if isinstance(plain, Var) else plain:
        case Compound("/" | "//" as slash, (qualified, Var() | int() as count)):
            prefixed = isinstance(qualified, Compound)
            owner, name = (
                _split(compound(":", module, qualified)) if prefixed else (module, qualified)
            )
        case _:
            raise type_error("predicate_indicator", plain)
    if not isinstance(name, str | Var):
        raise type_error("predicate_indicator", plain)
    if isinstance(count, int):
        need_natural(count)
    hidden = 2 if slash == "//" else 0
    rows: list[tuple[Term | None, ...]] = []
    wanted = owner, name, count + hidden if isinstance(count, int) else count
    for home, found, arity in _matching(runtime, *wanted) + _built_in(runtime, *wanted):
        if arity >= hidden:
            left = _qualified_like(qualified, home, found) if prefixed else found
            outer = module if prefixed and isinstance(module, str) else home
            rows.append((_qualified_like(indicator, outer, compound(slash, left, arity - hidden)),))
    return rows


def _heads(runtime: Runtime, head: Term, name: Term) -> list[Named]:
    module, plain = _split(head)
    if isinstance(plain, Var):
        return _matching(runtime, module, name, Var())
    if key := key_of(plain):
        return _matching(runtime, module, *key)
    raise type_error("callable", plain)


@builtin("current_predicate(?Name, :Head)", pure=True, finite=False)
def current_head(runtime: Runtime, name: Term, head: Term) -> Result:
    """Head is a goal of a predicate called Name. With no Head, only the program's are given."""
    owner, plain = _split(head)
    named = _heads(runtime, head, name if isinstance(name, str) else Var())
    if not named and (key := key_of(plain)) and key in homes():
        named = [(owner if isinstance(owner, str) else homes()[key], *key)]
    return [
        (found, _qualified_like(head, home, most_general(found, arity)))
        for home, found, arity in named
    ]


def _properties(runtime: Runtime, module: str, pred: int) -> Iterator[Term]:
    store, linker = runtime.store, runtime.linker
    home, key = store.module(pred), store.key(pred)
    yield from ("visible", "defined")
    if pred in linker.metas:
        yield compound("meta_predicate", Compound(key[0], tuple(linker.metas[pred])))
    if store.is_library(pred):
        yield from ("built_in", "system", "static")
        return
    if home != module:
        yield compound("imported_from", home)
    if key in runtime.modules[home].exports:
        yield "exported"
    if store.routed(pred, Route.BUILTIN):
        yield from ("foreign", "static")
        return
    yield "dynamic" if linker.is_dynamic(pred) else "static"
    yield "interpreted"
    if pred in runtime.linker.table_modes:
        yield "tabled"
    yield compound("number_of_clauses", store.get(pred, Pred.LIVE))


def _clause_properties(runtime: Runtime, pred: int) -> Iterator[Term]:
    """Yield the properties that take a walk over the clauses to find."""
    store = runtime.store
    if store.is_library(pred) or store.routed(pred, Route.BUILTIN):
        return
    yield compound("number_of_rules", len(store.clauses(pred, Shape.RULE)))
    for clause in store.clauses(pred)[:1]:
        if place := runtime.origins.cite(store.get(clause, Clause.ORIGIN)):
            file, _, line = place.rpartition(":")
            yield from (compound("file", file), compound("line_count", int(line)))


@builtin("predicate_property(:Head, ?Property)", pure=True, finite=False)
def predicate_property(runtime: Runtime, head: Term, wanted: Term) -> Result:
    """The predicate of Head has Property, such as dynamic, built_in or number_of_clauses(Count)."""
    module, plain = _split(head)
    key, kind = key_of(plain), key_of(wanted)
    if not isinstance(plain, Var) and (key is None or key[1] > Register.MAX_ARITY):
        return False
    named = [(module, *key)] if key and isinstance(module, str) else _heads(runtime, head, Var())
    rows: list[tuple[Term | None, ...]] = []
    for home, name, arity in named:
        pred = runtime.linker.find(runtime.store.record(home, name, arity))
        found = list(_properties(runtime, home, pred)) if pred else []
        if pred and (kind is None or kind[0] in ("number_of_rules", "file", "line_count")):
            found += _clause_properties(runtime, pred)
        general = _qualified_like(head, home, most_general(name, arity))
        rows += [(general, each) for each in found if kind in (None, key_of(each))]
    return rows


@builtin("current_module(?Module)", pure=True)
def current_module(runtime: Runtime, module: Term) -> Result:
    """Module is a module."""
    names = [*_modules(runtime), "system"]
    return [(name,) for name in names] if isinstance(module, Var) else module in names


@builtin("abolish(:Indicator)", also=Effect.CHANGES_PROGRAM)
def abolish(runtime: Runtime, indicator: Term) -> Result:
    """The predicate Indicator no longer exists."""
    module, plain = unqualified(indicator, "user")
    store, linker = runtime.store, runtime.linker
    pred = linker.writable(store.record(*need_indicator(plain, module)))
    for clause in store.clauses(pred):
        erase(store.db, clause)
    linker.forget(pred)
    return True


@builtin("abolish(:Name, +Arity)", also=Effect.CHANGES_PROGRAM)
def abolish_named(runtime: Runtime, name: Term, arity: Term) -> Result:
    """The predicate with Name and Arity no longer exists."""
    return abolish(runtime, compound("/", name, need_bound(arity)))
