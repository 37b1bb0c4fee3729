"""What a module gets from a source or a library that it names."""

from typing import TYPE_CHECKING

from inference.errors import existence_error
from inference.program import library
from inference.program.arguments import need_bound, need_indicator, need_list
from inference.program.homes import homes
from inference.program.modules import Module
from inference.program.origins import Loaded
from kb.clauses import Key, key_of, operands
from kb.reader import Syntax
from kb.terms import Compound, Term, Var

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

Operator = tuple[int, str, str]


def use(
    runtime: "Runtime", spec: Term, module: str, *, again: bool, imports: Term | None = None
) -> Module | None:
    """Load what a program names, and import from it. Return the module that it declares."""
    if isinstance(spec, Compound) and spec.functor == "library" and len(spec.args) == 1:
        return _use_library(runtime, spec, module, imports)
    loader = runtime.loader
    source = loader.find(spec)
    loaded = loader.loaded(source)
    if loaded is None or (again and all(other.loaded is not loaded for other in loader.open)):
        loaded = loader.load(source, module)
    return import_from(runtime, loaded, module, imports)


def _use_library(runtime: "Runtime", spec: Compound, module: str, imports: Term | None) -> Module:
    """The library loads on first use, so this brings only operators and other names."""
    name = "_".join(str(need_bound(piece)) for piece in operands(spec.args[0], "/"))
    exporter = Module(name, Syntax(), closed=True)
    if name in library.files():
        runtime.loader.load_library(name)
        exporter.operators = runtime.modules[f"${name}"].operators
        for operator in _chosen_operators(exporter.operators, imports):
            runtime.modules.define_operator(module, *operator)
            for reading in runtime.loader.open[-1:]:
                reading.own_syntax.operators.define(*operator)
        if name == "forward":
            runtime.chain_forward(module)
    elif name not in library.BUILT_IN:
        raise existence_error("source_sink", spec)
    exporter.exports = [key for key, home in homes().items() if home == name]
    for key, alias in _chosen(exporter.exports, imports).items():
        if alias == key[0]:
            runtime.modules[module].from_library.add(key)
        else:
            runtime.linker.import_(module, alias, "system", key)
    return exporter


def import_from(
    runtime: "Runtime", loaded: Loaded, module: str, imports: Term | None = None
) -> Module | None:
    if loaded.module is None:
        return None
    exporter = runtime.modules[loaded.module]
    for key, alias in _chosen(exporter.exports, imports).items():
        runtime.linker.import_(module, alias, exporter.name, key)
    for operator in _chosen_operators(exporter.operators, imports):
        runtime.modules.define_operator(module, *operator)
    return exporter


def _listed(imports: Term | None) -> tuple[bool, list[Term]]:
    """Return whether an import list names what to leave out, and its items."""
    match imports:
        case None | "all":
            return True, []
        case Compound("except", (items,)):
            return True, need_list(items)
    return False, need_list(imports)


def _chosen_operators(exported: list[Operator], imports: Term | None) -> list[Operator]:
    """Return the operators that an import list asks for. Its `op/3` terms may have variables."""
    excepting, items = _listed(imports)
    patterns = [x.args for x in items if isinstance(x, Compound) and key_of(x) == ("op", 3)]

    def is_named(operator: Operator) -> bool:
        pairs = (zip(pattern, operator, strict=True) for pattern in patterns)
        return any(all(isinstance(a, Var) or a == b for a, b in each) for each in pairs)

    chosen = [operator for operator in exported if is_named(operator) != excepting]
    for pattern in [] if excepting else patterns:
        match pattern:
            case int(priority), str(kind), str(name):
                chosen.append((priority, kind, name))
    return chosen


def _chosen(exports: list[Key], imports: Term | None) -> dict[Key, str]:
    """Return the exports that an import list asks for, each with its name in the importer."""
    chosen = {key: key[0] for key in exports}
    excepting, items = _listed(imports)
    named: dict[Key, str | None] = {}
    for item in items:
        match item:
            case Compound("as", (indicator, str(alias))):
                named[need_indicator(indicator, "")[1:]] = alias
            case Compound("op", _):
                pass
            case _:
                named[need_indicator(item, "")[1:]] = None
    if not excepting:
        return {key: alias or key[0] for key, alias in named.items()}
    return {key: name for key in chosen if (name := named.get(key, key[0]))}


def pass_on(runtime: "Runtime", exporter: Module, module: str, imports: Term | None) -> None:
    """Have a module export what it has imported."""
    chosen = _chosen(exporter.exports, imports)
    runtime.modules[module].exports += [(alias, key[1]) for key, alias in chosen.items()]
    runtime.modules[module].operators += _chosen_operators(exporter.operators, imports)
