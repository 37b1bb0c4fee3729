"""Builtins that load sources: `consult/1`, `use_module/1`, `load_facts/2` and their kin."""

import os
from dataclasses import replace

from inference.builtins.streams.option_lists import LOADING, need_boolean, need_choice, read_options
from inference.errors import PrologError, domain_error, existence_error
from inference.program import library
from inference.program.builtin_registry import Result, builtin
from inference.program.modules import Module
from inference.program.swi_libraries import homes
from inference.runtime.argument_checks import (
    each_named,
    need_atom,
    need_bound,
    need_indicator,
    need_list,
)
from inference.runtime.loading.module_imports import (
    chosen_exports,
    chosen_operators,
    import_from,
    pass_on,
)
from inference.runtime.runtime import Runtime
from kb import formats
from kb.clauses import key_of, operands, unqualified
from kb.reader import Syntax
from kb.sources import DataSource, reopen
from kb.terms import Compound, Term

CONDITIONS = ("true", "changed", "not_loaded", "exists")
MOMENTS = ("now", "after_load", "main", "program")
OF_SAVED_STATES = ("prepare_state", "restore_state")  # of which there are none


def use(
    runtime: Runtime, spec: Term, module: str, *, again: bool, imports: Term | None = None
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


def _use_library(runtime: Runtime, spec: Compound, module: str, imports: Term | None) -> Module:
    """Import from a library file.

    Its predicates load on first use anyway, so this only adds its operators and any names under
    which predicates are imported.
    """
    name = "_".join(str(need_bound(piece)) for piece in operands(spec.args[0], "/"))
    exporter = Module(name, Syntax(), closed=True)
    if name in library.files():
        runtime.loader.load_library(name)
        exporter.operators = runtime.modules[f"${name}"].operators
        for operator in chosen_operators(exporter.operators, imports):
            runtime.modules.define_operator(module, *operator)
            for reading in runtime.loader.open[-1:]:
                reading.own_syntax.operators.define(*operator)
        for note in runtime.hooks.library_imported:
            note(name, module)
    elif name not in library.BUILT_IN:
        raise existence_error("source_sink", spec)
    exporter.exports = [key for key, home in homes().items() if home == name]
    for key, alias in chosen_exports(exporter.exports, imports).items():
        if alias == key[0]:
            runtime.modules[module].from_library.add(key)
        else:
            runtime.linker.import_(module, alias, "system", key)
    return exporter


@builtin("consult(:Files)")
@builtin("reconsult(:Files)")
def consult(runtime: Runtime, files: Term) -> Result:
    """Files are loaded, in place of what they gave before."""
    for module, spec in each_named(files):
        use(runtime, spec, module, again=True)
    return True


@builtin("'[|]'(:File, +Files)")
def consult_list(runtime: Runtime, file: Term, files: Term) -> Result:
    """File and Files are loaded, as by consult/1."""
    module, first = unqualified(file, "user")
    return consult(runtime, Compound(":", (module, [first, *need_list(files)])))


@builtin("ensure_loaded(:Files)")
@builtin("use_module(:Files)")
def use_module(runtime: Runtime, files: Term) -> Result:
    """Files are loaded unless they have been, and what they export is imported."""
    for module, spec in each_named(files):
        use(runtime, spec, module, again=False)
    return True


@builtin("load_files(:Files, +Options)")
def load_files(runtime: Runtime, files: Term, options: Term) -> Result:
    """Files are loaded as Options say: if, imports, reexport and must_be_module."""
    given = read_options(runtime, options, LOADING)
    when = need_choice(given.get("if", "true"), "load_condition", CONDITIONS)
    for module, spec in each_named(files):
        is_library = key_of(spec) == ("library", 1)
        try:
            source = None if is_library else runtime.loader.find(spec)
        except PrologError:
            if when == "exists":
                continue
            raise
        loaded = runtime.loader.loaded(source) if source else None
        has_changed = loaded is not None and reopen(loaded.source) != loaded.source
        again = when == "true" or (when != "not_loaded" and has_changed)
        exporter = use(runtime, spec, module, again=again, imports=given.get("imports"))
        if exporter and need_boolean(given.get("reexport", "false")):
            pass_on(runtime, exporter, module, given.get("imports"))
        if not exporter and need_boolean(given.get("must_be_module", "false")):
            raise domain_error("module_file", spec)
    return True


@builtin("make")
def make(runtime: Runtime) -> Result:
    """The files that have changed since they were loaded are loaded again."""
    runtime.loader.reload()
    return True


@builtin("use_module(:File, +Imports)")
def use_module_only(runtime: Runtime, file: Term, imports: Term) -> Result:
    """File is loaded unless it has been, and the list Imports, or all `except(List)`, imported."""
    module, spec = unqualified(file, "user")
    use(runtime, spec, module, again=False, imports=imports)
    return True


@builtin("reexport(:Files)")
@builtin("reexport(:Files, +Imports)")
def reexport(runtime: Runtime, files: Term, imports: Term = "all") -> Result:
    """Files are imported, as by use_module/2, and this module exports all that."""
    for module, spec in each_named(files):
        if exporter := use(runtime, spec, module, again=False, imports=imports):
            pass_on(runtime, exporter, module, imports)
    return True


@builtin("export(:Predicates)")
def export(runtime: Runtime, predicates: Term) -> Result:
    """This module exports Predicates."""
    for outer, indicator in each_named(predicates):
        module, name, arity = need_indicator(indicator, outer)
        runtime.modules[module].exports.append((name, arity))
    return True


@builtin("initialization(0Goal)")
@builtin("initialization(0Goal, +When)")
def initialization(runtime: Runtime, goal: Term, when: Term = "after_load") -> Result:
    """Goal runs once its file is loaded. When may be `now`, or `main` for a script's main goal."""
    if need_choice(when, "initialization_type", MOMENTS + OF_SAVED_STATES) in MOMENTS:
        runtime.loader.initialize(goal, when)
    return True


@builtin("'$load_context'(-Pairs)")
def load_context(runtime: Runtime, _: Term) -> Result:
    reading = [each for each in runtime.loader.open if not each.module.startswith("$")]
    if not reading:
        return False
    pairs = {"module": reading[-1].module, "dialect": "swi"}
    main, included = reading[-1].loaded.source.path, reading[-1].source.path
    if main and included and not runtime.safe:
        pairs["source"], pairs["file"] = os.path.abspath(main), os.path.abspath(included)
        pairs["directory"] = os.path.dirname(pairs["source"])
    return ([Compound("-", pair) for pair in pairs.items()],)


@builtin("load_facts(:File, +Name)")
@builtin("load_facts(:File, +Name, +Options)")
def load_facts(runtime: Runtime, file: Term, name: Term, options: Term | None = None) -> Result:
    """Each row of the table in File is a fact of Name; with `key(Column)`, each cell is a fact."""
    module, spec = unqualified(file, "user")
    try:
        chosen = formats.read_options(
            [] if options is None else [*map(need_bound, need_list(options))]
        )
    except formats.BadOption as bad:
        error = domain_error("load_facts_option", bad.option)
        error.remedy = str(bad)
        raise error from None
    source = runtime.loader.find(spec, is_data=True)
    if not isinstance(source, DataSource) or source.form == ".ged":
        error = domain_error("table", spec)
        error.remedy = "load it with consult/1"
        raise error
    runtime.loader.load_table(replace(source, name=need_atom(name), options=chosen), module)
    return True
