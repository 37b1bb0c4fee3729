"""The Datalog subset of a program, evaluated bottom up.

A call passes through these stages:

    clauses, translation   the clauses that it reaches become Datalog rules, or are refused
    strata                 the rules are grouped by what depends on what
    magic_sets             they are guarded, so that they derive only what is asked for
    join_order, plans      each becomes a chain of the kernel's steps (see `kernel/relations`)
    derivations            a row's record becomes the steps of a proof

`bottom_up` holds all this for an engine. `pydatalog` runs the same guarded rules on pyDatalog.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.datalog.bottom_up import BottomUp as BottomUp
    from inference.datalog.pydatalog.query import DatalogQuery as DatalogQuery
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.datalog.bottom_up": "BottomUp",
            "inference.datalog.pydatalog.query": "DatalogQuery",
        },
    )
