"""The program that is loaded: its predicates and modules, where they came from, what calls what."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.program.catalogue import (
        ClauseInfo as ClauseInfo,
        PredicateInfo as PredicateInfo,
        clauses as clauses,
        own_doc as own_doc,
        predicates as predicates,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.program.catalogue": ("ClauseInfo PredicateInfo clauses own_doc predicates"),
        },
    )
