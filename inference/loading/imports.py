"""What a module gets from a source or a library that it names."""

from typing import TYPE_CHECKING

from inference import library
from inference.bodies import Key, operands
from inference.builtins.arguments import need_bound, need_indicator, need_list
from inference.errors import existence_error
from inference.modules import Module
from inference.origins import Loaded
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime import Runtime


def use(
    runtime: "Runtime", spec: Term, module: str, *, again: bool, imports: Term | None = None
) -> Module | None:
    """Load what a program names, and import from it. Return the module that it declares."""
    if isinstance(spec, Compound) and spec.functor == "library" and len(spec.args) == 1:
        _use_library(runtime, spec, module)
        return None
    loader = runtime.loader
    source = loader.find(spec)
    loaded = loader.loaded(source)
    if loaded is None or (again and all(other.loaded is not loaded for other in loader.open)):
        loaded = loader.load(source, module)
    return import_from(runtime, loaded, module, imports)


def _use_library(runtime: "Runtime", spec: Compound, module: str) -> None:
    """The library loads on first use, so naming a part of it only brings its operators."""
    name = "_".join(str(need_bound(piece)) for piece in operands(spec.args[0], "/"))
    if name in library.files():
        runtime.loader.load_library(name)
        for operator in runtime.modules[f"${name}"].operators:
            runtime.modules.define_operator(module, *operator)
            for reading in runtime.loader.open[-1:]:
                reading.own_syntax.operators.define(*operator)
        if name == "forward":
            runtime.chain_forward(module)
    elif name not in library.BUILT_IN:
        raise existence_error("source_sink", spec)


def import_from(
    runtime: "Runtime", loaded: Loaded, module: str, imports: Term | None = None
) -> Module | None:
    if loaded.module is None:
        return None
    exporter = runtime.modules[loaded.module]
    for key, alias in _chosen(exporter.exports, imports).items():
        runtime.linker.import_(module, alias, exporter.name, key)
    for operator in exporter.operators:
        runtime.modules.define_operator(module, *operator)
    return exporter


def _chosen(exports: list[Key], imports: Term | None) -> dict[Key, str]:
    """Return the exports that an import list asks for, each with its name in the importer."""
    chosen = {key: key[0] for key in exports}
    if imports is None:
        return chosen
    excepting = isinstance(imports, Compound) and imports.functor == "except"
    named: dict[Key, str | None] = {}
    for item in need_list(
        imports.args[0] if isinstance(imports, Compound) and excepting else imports
    ):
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
