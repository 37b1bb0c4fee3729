"""Compile a clause to the kernel's instructions, when it is first run.

`terms`, `guards` and `control` emit `intermediate_code` over as many registers as they like,
`register_allocation` fits those to the machine's, and `assembler` writes the result into the store.
"""

from inference.compiler.assembler import assemble
from inference.compiler.control import ClauseCompiler
from inference.compiler.register_allocation import allocate
from inference.kernel.clauses.exact_decimals import generation_of
from inference.kernel.constants.layout import Clause
from inference.kernel.store_access import Store
from kb.terms import Term


def compile_clause(store: Store, clause: int, arguments: list[Term], body: Term) -> int:
    """Return the address of new code for a clause, given its contents."""
    pred = store.get(clause, Clause.OWNER)
    compiler = ClauseCompiler(store, store.is_library(pred))
    compiler.generation = generation_of(store.db, clause)
    compiler.clause(arguments, body, store.module(pred))
    return assemble(store.db, allocate(compiler.code, compiler.fixed, compiler.count))
