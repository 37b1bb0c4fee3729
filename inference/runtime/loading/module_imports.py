"""Import a module's predicates and operators into another, as an import list says."""

from inference.program.modules import Module
from inference.program.origins import LoadedSource
from inference.program.program import Program
from inference.runtime.argument_checks import need_indicator, need_list
from kb.clauses import Key, key_of
from kb.terms import Compound, Term, Var

Operator = tuple[int, str, str]


def import_from(
    program: Program, loaded: LoadedSource, module: str, imports: Term | None = None
) -> Module | None:
    if loaded.module is None:
        return None
    exporter = program.modules[loaded.module]
    for key, alias in chosen_exports(exporter.exports, imports).items():
        program.linker.import_(module, alias, exporter.name, key)
    for operator in chosen_operators(exporter.operators, imports):
        program.modules.define_operator(module, *operator)
    return exporter


def _read_import_list(imports: Term | None) -> tuple[bool, list[Term]]:
    """Return whether an import list is a list of exceptions, and its items."""
    match imports:
        case None | "all":
            return True, []
        case Compound("except", (items,)):
            return True, need_list(items)
    return False, need_list(imports)


def chosen_operators(exported: list[Operator], imports: Term | None) -> list[Operator]:
    """Return the operators that an import list asks for. Its `op/3` terms may have variables."""
    excepting, items = _read_import_list(imports)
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


def chosen_exports(exports: list[Key], imports: Term | None) -> dict[Key, str]:
    """Return the exports that an import list asks for, each with its name in the importer."""
    chosen = {key: key[0] for key in exports}
    excepting, items = _read_import_list(imports)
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


def pass_on(program: Program, exporter: Module, module: str, imports: Term | None) -> None:
    """Re-export from `module` the predicates and operators that it imports from `exporter`."""
    chosen = chosen_exports(exporter.exports, imports)
    program.modules[module].exports += [(alias, key[1]) for key, alias in chosen.items()]
    program.modules[module].operators += chosen_operators(exporter.operators, imports)
