"""Builtins that declare things: `dynamic`, `discontiguous`, `meta_predicate`, `table` and `op`."""

from inference.builtins.streams.option_lists import unsupported
from inference.errors import domain_error, instantiation_error, permission_error, type_error
from inference.kernel.constants.layout import Pred, Route
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import (
    each_named,
    need_atom,
    need_indicator,
    need_integer,
    need_list,
)
from inference.runtime.runtime import Runtime
from kb.clauses import operands, parts, qualified_like, unqualified
from kb.operators import MAX_PRIORITY, POSITIONS, OperatorError
from kb.terms import Compound, Term, Var

TABLE_MODES = ("first", "-", "last", "min", "max", "sum")
IDLE_OPTIONS: list[Term] = [
    *("variant", "subsumptive", "incremental", "opaque", "monotonic", "lazy", "dynamic"),
    *("shared", "private", "local", "multifile", "discontiguous", "volatile"),
    Compound("abstract", (0,)),
]


def _without_options(term: Term) -> Term:
    """Drop `as incremental` and the like: every table follows changes."""
    module, inner = unqualified(term, "user")
    while isinstance(inner, Compound) and inner.functor == "as" and len(inner.args) == 2:
        for option in operands(inner.args[1], ","):
            if option not in IDLE_OPTIONS:
                raise unsupported(option)
        inner = inner.args[0]
    return Compound(":", (module, inner))


def _declared(runtime: Runtime, declaration: Term) -> list[int]:
    found = []
    for module, item in each_named(_without_options(declaration)):
        for inner_module, indicator in each_named(_without_options(Compound(":", (module, item)))):
            found.append(runtime.linker.declare(*need_indicator(indicator, inner_module)))
    return found


@builtin("dynamic(:Predicates)")
@builtin("thread_local(:Predicates)")
def dynamic(runtime: Runtime, predicates: Term) -> Result:
    """Predicates exist, even with no clauses."""
    for pred in _declared(runtime, predicates):
        runtime.linker.dynamic.add(pred)
        runtime.store.set(pred, Pred.LOCKED, 0)  # or each change to the library's would ask Python
    return True


@builtin("'$ensure_dynamic'(+Module, +Name, +Arity)")
def ensure_dynamic(runtime: Runtime, module: Term, name: Term, arity: Term) -> Result:
    pred = runtime.store.record(need_atom(module), need_atom(name), need_integer(arity))
    if runtime.store.routed(pred, Route.UNDEFINED) and not runtime.linker.own(pred):
        runtime.linker.dynamic.add(runtime.linker.writable(pred))
    return True


@builtin("discontiguous(:Predicates)")
@builtin("multifile(:Predicates)")
def discontiguous(runtime: Runtime, predicates: Term) -> Result:
    """The clauses of Predicates may be scattered."""
    runtime.linker.discontiguous.update(_declared(runtime, predicates))
    return True


@builtin("meta_predicate(:Heads)")
def meta_predicate(runtime: Runtime, heads: Term) -> Result:
    """The arguments that Heads mark with a number, `:`, `^` or `//` need the caller's module."""
    for module, head in each_named(heads):
        if not isinstance(head, Compound):
            raise type_error("compound", head)
        pred = runtime.store.record(module, head.functor, len(head.args))
        runtime.linker.set_meta(runtime.linker.writable(pred), head.args)
    return True


@builtin("table(:Predicates)")
def table(runtime: Runtime, predicates: Term) -> Result:
    """Predicates remember their answers. A head such as `path(_, _, min)` keeps only the best."""
    for outer, item in each_named(_without_options(predicates)):
        for module, spec in each_named(_without_options(Compound(":", (outer, item)))):
            found = parts(spec)
            if found is None or (found[0] in ("/", "//") and len(found[1]) == 2):
                pred, modes = runtime.linker.declare(*need_indicator(spec, module)), []
            else:
                modes = [_table_mode(mode, module) for mode in found[1]]
                pred = runtime.linker.declare(module, found[0], len(modes))
            runtime.linker.declare_table(pred, modes if set(map(str, modes)) - {"index"} else [])
    return True


def _table_mode(mode: Term, module: str) -> Term:
    match mode:
        case Var() | "index" | "+":
            return "index"
        case str() if mode in TABLE_MODES:
            return "first" if mode == "-" else mode
        case Compound("lattice" | "po" as kind, (how,)):
            module, how = unqualified(how, module)
            if found := parts(how):
                name = need_indicator(how, module)[1] if found[0] == "/" else found[0]
                return Compound(kind, (Compound(":", (module, name)),))
    raise domain_error("tabled_mode", mode)


@builtin("'$table_modes'(+Module, +Name, +Arity, -Modes)", pure=True)
def table_modes(runtime: Runtime, module: Term, name: Term, arity: Term, _: Term) -> Result:
    pred = runtime.store.record(need_atom(module), need_atom(name), need_integer(arity))
    return None, None, None, runtime.linker.table_modes.get(pred, [])


@builtin("abolish_all_tables")
def abolish_all_tables(runtime: Runtime) -> Result:
    """Every table is forgotten."""
    runtime.drop_answers()
    return True


@builtin("op(+Priority, +Type, +Names)")
def op(runtime: Runtime, priority: Term, kind: Term, names: Term) -> Result:
    """Names are operators of Type and Priority. Priority 0 takes that away."""
    module, names = unqualified(names, runtime.source_module.name)
    if any(isinstance(term, Var) for term in (priority, kind, names)):
        raise instantiation_error()
    if not 0 <= need_integer(priority) <= MAX_PRIORITY:
        raise domain_error("operator_priority", priority)
    if need_atom(kind) not in POSITIONS:
        raise domain_error("operator_specifier", kind)
    before = [each.syntax.operators.uses for each in runtime.modules.values()]
    for item in [names] if isinstance(names, str) else need_list(names):
        inner, name = unqualified(item, module)
        try:
            runtime.modules.define_operator(
                inner, need_integer(priority), str(kind), need_atom(name)
            )
        except OperatorError as error:
            raise permission_error(error.reason, "operator", name) from None
    is_own = not runtime.linker.unlocked
    if is_own and before != [each.syntax.operators.uses for each in runtime.modules.values()]:
        runtime.db.spaces.clear()  # any table may rest on how terms are read and written
    return True


@builtin("current_op(?Priority, ?Type, ?Name)", pure=True)
def current_op(runtime: Runtime, priority: Term, kind: Term, name: Term) -> Result:
    """Name is an operator of Type and Priority."""
    module, plain = unqualified(name, runtime.source_module.name)
    if not isinstance(priority, Var) and not 1 <= need_integer(priority) <= MAX_PRIORITY:
        raise domain_error("operator_priority", priority)
    if not isinstance(kind, Var) and need_atom(kind) not in POSITIONS:
        raise domain_error("operator_specifier", kind)
    wanted = None if isinstance(plain, Var) else need_atom(plain)
    return [
        (level, form, qualified_like(name, operator))
        for level, form, operator in runtime.modules[module].syntax.operators
        if wanted is None or operator == wanted
    ]
