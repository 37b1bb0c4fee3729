"""The predicate that loads a table."""

from dataclasses import replace
from typing import TYPE_CHECKING

from inference.errors import domain_error
from inference.program.arguments import need_atom, need_bound, need_list
from inference.program.builtins import Result, builtin
from kb.clauses import unqualified
from kb.sources import DataSource
from kb.terms import Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


@builtin("load_facts(:File, +Name)")
@builtin("load_facts(:File, +Name, +Options)")
def load_facts(runtime: "Runtime", file: Term, name: Term, options: Term | None = None) -> Result:
    """Each row of the table in File is a fact of Name; with `key(Column)`, each cell is a fact."""
    from kb.formats.tables.options import BadOption, read_options

    module, spec = unqualified(file, "user")
    try:
        chosen = read_options([] if options is None else [*map(need_bound, need_list(options))])
    except BadOption as bad:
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
