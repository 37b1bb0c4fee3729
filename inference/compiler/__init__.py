"""Compile a clause to the kernel's instructions, when it is first run.

`terms`, `guards` and `control` emit `intermediate_code` over as many registers as they like,
`register_allocation` fits those to the machine's, and `assembler` writes the result into the store.
`recording` has the modes for a query that records its proof or is traced.
"""

from inference.compiler.assembler import assemble
from inference.compiler.control import ClauseCompiler
from inference.compiler.recording import LibraryRecorder, ProgramRecorder, Tracer
from inference.compiler.register_allocation import allocate
from inference.kernel.clauses.exact_decimals import generation_of
from inference.kernel.constants.layout import Clause, Code
from inference.kernel.store_access import Store
from kb.terms import Term


def compile_clause(
    store: Store, clause: int, arguments: list[Term], body: Term, mode: int, has_sentence: bool
) -> int:
    """Return the address of new code for a clause, given its contents.

    The `mode` is 0 for plain code, or else that of a `Code`.
    """
    pred = store.get(clause, Clause.OWNER)
    is_library = store.is_library(pred)
    compiler = ClauseCompiler(store, is_library)
    if mode == Code.RECORDING:
        compiler = LibraryRecorder(store) if is_library else ProgramRecorder(store, has_sentence)
    elif mode == Code.TRACING and not is_library:
        compiler = Tracer(store, library=False)
    compiler.generation = generation_of(store.db, clause)
    compiler.clause(arguments, body, store.module(pred))
    return assemble(store.db, allocate(compiler.code, compiler.fixed, compiler.count))
